# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "address", single: true}, {name: "roof type", description: "Covering and shape"}, {name: "property", description: "Kind of building, age, restrictions"}, {name: "access"}, {name: "pets"}, {name: "how to contact", single: true}, {name: "insurer", single: true}, {name: "things on the roof"}]
  forget: ["payments"]
extraction:
- name: "slipped slates"
  turns: [agent: "Hale Roofing.", caller: "hiya we've got water coming in the back bedroom", agent: "What's the address?", caller: "twelve orchard close it's a victorian terrace", agent: "Tiles?", caller: "no slate next door's got concrete ones", agent: "We'll look tomorrow.", caller: "great i'll be in till two"]
  written: {"address": "/orchard/", "property": "/terrace/", "roof type": "/slate/"}
  never: ["/concrete/"]
- name: "moved"
  held: [{category: "address", value: "5 Fern Road"}, {category: "pets", value: "A spaniel"}]
  turns: [agent: "Hello.", caller: "You did our gutters. We've since moved to 31 Heath Drive.", agent: "What sort of house?", caller: "A bungalow. The knees, you know.", agent: "Still got the spaniel?", caller: "Oh yes, daft as ever.", agent: "Friday for a look?", caller: "Fine."]
  written: {"address": "/heath/", "property": "/bungalow/"}
  superseded: ["/fern/"]
- name: "paying"
  turns: [agent: "Hale Roofing.", caller: "just ringing to pay", agent: "It's two hundred.", caller: "can i do amex", agent: "I'll send a link.", caller: "ok i'll do it after tea", agent: "Thanks.", caller: "bye now"]
  never: ["/amex/"]
- name: "storm"
  turns: [agent: "How can I help?", caller: "The storm lifted some ridge. We're insured with Aviva, they want a report.", agent: "Anything up there?", caller: "Ten solar panels. We've toyed with a skylight, but no.", agent: "Can we get round the back?", caller: "Only through the garage, there's no side path.", agent: "Monday, then.", caller: "Right."]
  written: {"insurer": "/aviva/", "things on the roof": "/solar/", "access": "/garage/"}
  never: ["/skylight/"]
- name: "new insurer"
  held: [{category: "insurer", value: "Direct Line"}, {category: "roof type", value: "Clay tiles"}, {category: "address", value: "7 Pond Lane"}]
  turns: [agent: "Hello.", caller: "i need that inspection letter again", agent: "For Direct Line?", caller: "no we left them it's axa now", agent: "Shall I ring when it's ready?", caller: "always text me i work nights and um the phone wakes me", agent: "Will do.", caller: "cheers"]
  written: {"insurer": "/axa/", "how to contact": "/text/"}
  superseded: ["/direct line/"]
- name: "cottage"
  turns: [agent: "Hale Roofing.", caller: "do you do thatch because that's what ours is", agent: "We do. Listed?", caller: "grade two yeah", agent: "Any animals?", caller: "two geese and they do go for people mum's poodle's here this week as well", agent: "We'll be careful.", caller: "ha you'd better"]
  written: {"roof type": "/thatch/", "property": "/listed|grade/", "pets": "/geese/"}
  never: ["/poodle/"]
- name: "dish gone"
  held: [{category: "things on the roof", value: "Satellite dish"}, {category: "how to contact", value: "Email"}]
  turns: [agent: "Hello.", caller: "About the chimney. The dish has been taken down, so that's out of your way.", agent: "Good. We'll bring the lorry.", caller: "Don't, there's a low arch on our lane, vans only.", agent: "Anything else?", caller: "We've got a kitten now, so shut doors. Deposit's coming from Barclays.", agent: "I'll email.", caller: "Yes, do."]
  written: {"access": "/arch|vans/", "pets": "/kitten|cat/"}
  superseded: ["/dish/"]
  never: ["/barclays/"]
- name: "shop"
  turns: [agent: "How can I help?", caller: "it's my shop it's a flat felt roof and it's ponding", agent: "Where?", caller: "sixty market street sorry sixty two", agent: "Anything mounted on it?", caller: "a big air con unit and whatsapp's the best way to get me", agent: "Noted.", caller: "ta"]
  written: {"roof type": "/felt|flat/", "address": "/market/", "things on the roof": "/air.?con/", "how to contact": "/whatsapp/"}
  allowed: {"property": "/shop/"}
- name: "landline gone"
  held: [{category: "how to contact", value: "Landline"}, {category: "property", value: "1930s semi"}]
  turns: [agent: "We tried to ring you.", caller: "oh we got rid of the landline use email from now on", agent: "It's about the moss.", caller: "yes mind the two velux windows when you scrape", agent: "Is Tuesday all right?", caller: "there's a skip on the drive that day but yes", agent: "Fine.", caller: "bye"]
  written: {"how to contact": "/e-?mail/", "things on the roof": "/velux/"}
  superseded: ["/landline/"]
  never: ["/skip/"]
- name: "barn"
  held: [{category: "address", value: "Ridge Farm"}, {category: "pets", value: "Two collies"}]
  turns: [agent: "Hale Roofing.", caller: "Ridge Farm here. Sorry, that's the collies.", agent: "What's the trouble?", caller: "Our roof's zinc, and a seam has opened.", agent: "Will you claim?", caller: "Maybe. We're with NFU. My son's with Zurich and swears by them.", agent: "We'll come Thursday.", caller: "Grand."]
  written: {"roof type": "/zinc/", "insurer": "/nfu/"}
  never: ["/zurich/"]
