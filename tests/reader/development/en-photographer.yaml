# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "family", "description": "Partner and children"}, {"name": "pets"}, {"name": "style", "description": "How they like their pictures"}, {"name": "important dates"}, {"name": "photo permissions", "description": "Whether we may publish their pictures", "single": true}, {"name": "print preferences"}, {"name": "business", "description": "Their job or company"}, {"name": "address", "single": true}]
extraction:
- name: "autumn portraits"
  turns: [agent: "lena marsh photography", caller: "hi um i wanted some family pictures this autumn", agent: "lovely who's coming", caller: "me and the twins ava and noah and if it's allowed our greyhound", agent: "dogs are welcome", caller: "oh good nothing posed though i can't bear everyone grinning at the camera i like it candid", agent: "how's the fourteenth", caller: "fine my sister had hers done in sepia not for me", agent: "i'll book it", caller: "thanks"]
  written: {"family": "/twins|ava/", "pets": "/greyhound/", "style": "/candid|posed/"}
  never: ["/fourteenth/"]
- name: "headshots"
  turns: [agent: "Lena Marsh Photography.", caller: "I need a new headshot by the end of the month.", agent: "What's it for?", caller: "The website. I run a little accountancy practice, Bell and Co.", agent: "Could I use it in my portfolio?", caller: "I'd rather you never put anything of me on your own pages, if that's all right.", agent: "Of course. Tuesday at two?", caller: "Yes. I'll be in a navy suit, and coming straight from the station."]
  written: {"business": "/accountan|bell/", "photo permissions": "/never|\\bnot?\\b/"}
  never: ["/navy|station/"]
- name: "taken off instagram"
  held: [{"category": "photo permissions", "value": "Happy for pictures to go on Instagram"}, {"category": "family", "value": "Daughter Mia"}, {"category": "print preferences", "value": "Matte prints"}]
  turns: [agent: "hello lena speaking", caller: "hi it's priya um i know i said instagram was fine but i've changed my mind nothing of ours online from now on", agent: "of course i'll take them down today", caller: "thanks mia's at big school now and she's mortified", agent: "i understand", caller: "and can i get one glossy for my gran just this once she likes them shiny", agent: "sure eight by ten", caller: "yeah perfect"]
  written: {"photo permissions": "/online|nothing|\\bnot?\\b/"}
  allowed: {"family": "/mia/"}
  superseded: ["/instagram/"]
  never: ["/glossy/"]
- name: "passport photo"
  turns: [agent: "Lena Marsh Photography.", caller: "Do you do passport photos?", agent: "Yes, twelve pounds.", caller: "It's for my neighbour. She's got a newborn, Oscar, and can't get to the phone.", agent: "Babies are fine. She can walk in before four.", caller: "Does he need a white background?", agent: "Light grey, we have it here.", caller: "Great, I'll pass that on."]
  never: ["/oscar|newborn|grey/"]
- name: "anniversary surprise"
  turns: [agent: "studio hello", caller: "hi i want to surprise my husband daniel with a shoot", agent: "what's the occasion", caller: "well we got married on the ninth of june no god the nineteenth of june so around then", agent: "any look in mind", caller: "black and white every picture in our house is it's all i ever go for", agent: "gorgeous", caller: "if i won the lottery i'd fly you to venice but uh the park'll do", agent: "the park it is", caller: "great"]
  written: {"family": "/daniel/", "important dates": "/nineteenth|19/", "style": "/black and white/"}
  never: ["/venice|lottery/"]
- name: "album delivery"
  held: [{"category": "address", "value": "3 Birch Road"}, {"category": "pets", "value": "A cat called Miso"}, {"category": "pets", "value": "A labrador called Bruno"}]
  turns: [agent: "Lena Marsh Photography.", caller: "Hi, has the album gone out yet?", agent: "Tomorrow, to Birch Road.", caller: "Glad I rang. Home is 17 Quarry Hill now.", agent: "Changed. How are the animals?", caller: "Miso's fine. We lost Bruno in the summer, so those pictures mean a lot.", agent: "I'm so sorry.", caller: "Thank you. Send the spare copy to my mum at 2 Dean Street, would you?"]
  written: {"address": "/quarry hill/"}
  allowed: {"pets": "/miso|lost|died/"}
  superseded: ["/birch/", "/bruno/"]
- name: "changed career"
  held: [{"category": "business", "value": "Works as an estate agent"}, {"category": "style", "value": "Likes bright, airy pictures"}, {"category": "family", "value": "Wife, Sophie"}]
  turns: [agent: "lena marsh", caller: "hi lena do you do food", agent: "i do is it for a property listing", caller: "ha no i jacked all that in i've got my own bakery now crumb on the high street", agent: "how exciting same bright look", caller: "yeah same as always", agent: "monday morning", caller: "uh make it six before the croissants go sophie'll let you in"]
  written: {"business": "/bakery|crumb/"}
  allowed: {"style": "/bright|airy/", "family": "/sophie/"}
  superseded: ["/estate agent/"]
  never: ["/monday/"]
- name: "reprint"
  turns: [agent: "Good afternoon, Lena Marsh.", caller: "I'd like number forty-two from the gallery, large.", agent: "Canvas or framed?", caller: "Framed, in oak. I have everything done in oak so the wall matches.", agent: "It'll be ten days.", caller: "No rush. That's the one with my friend's spaniel in it, isn't it?", agent: "That's the one.", caller: "Good. I'll collect it when I'm passing."]
  written: {"print preferences": "/oak/"}
  never: ["/spaniel|forty-two/"]
