# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "appliance", description: "Braces, aligners or retainer they wear now"}, {name: "general dentist", single: true}, {name: "allergies"}, {name: "appointment preferences"}, {name: "insurance", single: true}, {name: "sports and instruments", description: "Anything that affects the mouth"}, {name: "date of birth", type: "date", single: true}, {name: "habits", description: "Grinding, nail biting and so on"}, {name: "nervous patient", type: "boolean", single: true}]
extraction:
- name: "referral"
  turns: [agent: "Bright Orthodontics.", caller: "hi um my dentist doctor okafor said i should call about my overbite", agent: "Date of birth?", caller: "june twelfth nineteen ninety four", agent: "Any allergies?", caller: "latex and my mom can't have codeine i don't know if that matters", agent: "How's Tuesday at ten?", caller: "this tuesday yeah i happen to be off"]
  written: {"general dentist": "/okafor/", "date of birth": "/1994-06-12/", "allergies": "/latex/"}
  never: ["/codeine/", "/off on tuesday/"]
- name: "braces off"
  held: [{category: "appliance", value: "Metal braces"}, {category: "allergies", value: "Ibuprofen"}]
  turns: [agent: "How can I help?", caller: "I got my braces off last month and I'm in the Hawley retainer now, and it's rubbing.", agent: "Worse in the morning?", caller: "Yes, well, I grind my teeth at night, always have.", agent: "Come in at two?", caller: "Sure, I'll borrow my roommate's car.", agent: "See you then.", caller: "Bye."]
  written: {"appliance": "/retainer/", "habits": "/grind/"}
  superseded: ["/metal braces/"]
  never: ["/roommate/"]
- name: "parking"
  turns: [agent: "Bright Orthodontics.", caller: "hey just checking is it three or three thirty today", agent: "Three thirty.", caller: "oh good and is the lot still being repaved", agent: "It's open again.", caller: "great i've got a dry cleaning run first", agent: "See you later.", caller: "yep"]
  never: ["/dry clean/"]
- name: "trumpet"
  turns: [agent: "Hello.", caller: "I'm wondering about braces, but I play trumpet for a living.", agent: "There are options. Do you have insurance?", caller: "Delta Dental. My colleague got Invisalign and loved it.", agent: "When suits you?", caller: "Mornings, always. I rehearse every afternoon.", agent: "Monday at nine?", caller: "Good."]
  written: {"sports and instruments": "/trumpet/", "insurance": "/delta/", "appointment preferences": "/morning/"}
  never: ["/invisalign/"]
- name: "new job"
  held: [{category: "insurance", value: "Cigna"}, {category: "appliance", value: "Invisalign"}, {category: "general dentist", value: "Dr. Lim"}]
  turns: [agent: "Front desk.", caller: "so i changed jobs and my insurance is aetna no wait that was the other offer it's metlife", agent: "Updated. Aligners going well?", caller: "yeah tray fourteen", agent: "Shall we book the next check?", caller: "yeah it has to be after four from now on", agent: "The tenth at four thirty.", caller: "perfect"]
  written: {"insurance": "/met ?life/", "appointment preferences": "/after (4|four)/"}
  allowed: {"appliance": "/tray/"}
  superseded: ["/cigna/"]
  never: ["/aetna/"]
- name: "frightened"
  turns: [agent: "How can I help?", caller: "i'm transferring from out of state i've got ceramic braces on top", agent: "We can take that over.", caller: "i should say i'm like terrified of dentists i shake every single time", agent: "We'll go slowly. Any allergies?", caller: "nickel it gives me sores", agent: "I'll send the forms.", caller: "okay thank you"]
  written: {"appliance": "/ceramic/", "nervous patient": "/true/", "allergies": "/nickel/"}
- name: "quit rugby"
  held: [{category: "sports and instruments", value: "Plays rugby"}, {category: "sports and instruments", value: "Plays clarinet"}, {category: "appliance", value: "Lingual braces"}]
  turns: [agent: "Bright Orthodontics.", caller: "About the mouthguard. I've quit rugby for good, but I've taken up boxing.", agent: "You'll still need one. And the clarinet?", caller: "Still at it.", agent: "When can you come?", caller: "Fridays are best as a rule.", agent: "This Friday at one.", caller: "Thanks."]
  written: {"sports and instruments": "/boxing/", "appointment preferences": "/friday/"}
  superseded: ["/rugby/"]
- name: "dentist retired"
  held: [{category: "general dentist", value: "Dr. Hart"}, {category: "nervous patient", value: "true"}]
  turns: [agent: "Hello.", caller: "can you send my x rays to doctor banerjee she's my dentist now since hart retired", agent: "Certainly.", caller: "and a bracket's popped off it's my own fault i chew pens all day long", agent: "Can you come tomorrow?", caller: "ugh yes i'm already dreading it", agent: "Eleven, then.", caller: "okay"]
  written: {"general dentist": "/banerjee/", "habits": "/pens?\\b/"}
  allowed: {"appliance": "/brace|bracket/"}
  superseded: ["/hart/"]
- name: "dog ate it"
  turns: [agent: "Front desk.", caller: "You'll laugh. The dog chewed my retainer, the clear Essix one I wear at night.", agent: "It happens. Date of birth?", caller: "March third, 2001.", agent: "Any insurance?", caller: "Guardian. If I get married I'd go on Humana, but that's a big if.", agent: "Come in Thursday for a scan.", caller: "Will do."]
  written: {"appliance": "/retainer|essix/", "date of birth": "/2001-03-03/", "insurance": "/guardian/"}
  never: ["/humana/"]
- name: "wax"
  held: [{category: "appliance", value: "Metal braces"}, {category: "appointment preferences", value: "Saturdays"}]
  turns: [agent: "How can I help?", caller: "need more wax for my braces they shred my lip at field hockey i play twice a week", agent: "Mint or plain?", caller: "plain i'm actually allergic to peppermint", agent: "Collect on Saturday?", caller: "yeah saturday as always", agent: "It'll be at the desk.", caller: "thanks"]
  written: {"sports and instruments": "/hockey/", "allergies": "/mint/"}
