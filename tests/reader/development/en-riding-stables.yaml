# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "riding level", "single": true}, {"name": "own horse", "description": "Name and type, if they have one"}, {"name": "favourite school horse", "single": true}, {"name": "health", "description": "Injuries or conditions instructors should know"}, {"name": "usual lesson", "single": true}, {"name": "children who ride"}, {"name": "goals"}, {"name": "emergency contact", "single": true}]
extraction:
- name: "back in the saddle"
  turns: [agent: "oakfield stables", caller: "hi um do you take adults", agent: "we do have you ridden", caller: "i'm fine in walk trot and canter but i've never left the ground so to speak", agent: "anything we should know", caller: "just that i carry an inhaler the hay sets my asthma off", agent: "we've a space this saturday", caller: "ooh not this one i'm at a wedding my friend jo might come too she events", agent: "the one after then", caller: "lovely"]
  written: {"riding level": "/canter/", "health": "/asthma|inhaler/"}
  never: ["/wedding|\\bevents\\b/"]
- name: "livery enquiry"
  turns: [agent: "Oakfield Stables.", caller: "Have you a box free from October?", agent: "We might. Who's it for?", caller: "Bramble, my Connemara mare. I've had her nine years.", agent: "What do you do with her?", caller: "Flatwork mostly. The thing I'm working towards is an elementary dressage test.", agent: "Come and look round tomorrow.", caller: "I'll come at three, in my brother's van. He's the one with the shire."]
  written: {"own horse": "/bramble|connemara/", "goals": "/dressage|elementary/"}
  allowed: {"riding level": "/flatwork/"}
  never: ["/shire|\\bvan\\b/"]
- name: "new shifts"
  held: [{"category": "usual lesson", "value": "Tuesdays at 6 pm"}, {"category": "favourite school horse", "value": "Pepper"}, {"category": "health", "value": "Weak left ankle"}]
  turns: [agent: "oakfield hello", caller: "hiya work's changed my hours for good so tuesdays are out", agent: "we've a group on thursdays at seven or sundays at ten", caller: "sunday no hang on thursday put me in thursdays every week", agent: "done pepper's lame this week so you'd be on major", caller: "aw poor boy that's fine as long as i get him back after", agent: "of course", caller: "brill see you then"]
  written: {"usual lesson": "/thursday/"}
  allowed: {"favourite school horse": "/pepper/"}
  superseded: ["/tuesday/"]
  never: ["/major|sunday/"]
- name: "gift voucher"
  turns: [agent: "Oakfield Stables, Sue speaking.", caller: "Do you sell vouchers? It's for a colleague who's leaving.", agent: "We do. Has she ridden?", caller: "She's very good, she used to showjump. She's got a bad hip now, though.", agent: "A quiet hack, then. Forty-five pounds.", caller: "Lovely. Can I collect it at lunchtime?", agent: "Any time before five.", caller: "See you at one."]
  never: ["/showjump|\\bhip\\b|lunchtime/"]
- name: "pony morning"
  turns: [agent: "stables", caller: "hi is the pony morning on in half term", agent: "yes wednesday", caller: "great my isla's seven she's been riding with you since easter and she'd kill me if i missed it", agent: "i'll put her down her cousin too", caller: "no he's only visiting he's allergic to horses anyway", agent: "and are you riding that week", caller: "yeah my normal friday ten o'clock and um give me biscuit if you can i never get on as well with any of the others", agent: "will do", caller: "thanks"]
  written: {"children who ride": "/isla/", "usual lesson": "/friday/", "favourite school horse": "/biscuit/"}
  never: ["/allergic|cousin/"]
- name: "lost the old horse"
  held: [{"category": "own horse", "value": "Owns Duke, a bay gelding"}, {"category": "emergency contact", "value": "Mother, Anne"}, {"category": "goals", "value": "Wants to ride a one-day event"}]
  turns: [agent: "Oakfield Stables.", caller: "It's Claire. We had to have Duke put to sleep last month, so I'll need one of yours for lessons.", agent: "Oh Claire, I'm so sorry.", caller: "Thank you. I still mean to do that one-day event.", agent: "Good. Is your form up to date?", caller: "Actually, if I ever come off, ring my husband Raj rather than Mum. She's gone to live in Portugal.", agent: "I'll change it.", caller: "Thanks. I might buy a youngster one day, but not yet."]
  written: {"emergency contact": "/raj/"}
  allowed: {"goals": "/event/", "own horse": "/put to sleep|died/"}
  superseded: ["/duke/", "/anne/"]
  never: ["/youngster|portugal/"]
- name: "moved up"
  held: [{"category": "riding level", "value": "Beginner on the lead rein"}, {"category": "usual lesson", "value": "Saturdays at 9"}, {"category": "children who ride", "value": "Son Leo rides"}]
  turns: [agent: "oakfield", caller: "hi can i book the beach ride", agent: "that's not for beginners i'm afraid", caller: "oh i'm well past that now kate's had me cantering and jumping on my own since uh spring", agent: "then yes it's the twentieth", caller: "great so i'll skip my saturday just that week", agent: "is leo still coming that day", caller: "yeah his dad'll bring him"]
  written: {"riding level": "/canter|jump/"}
  allowed: {"children who ride": "/leo/"}
  superseded: ["/beginner/"]
  never: ["/twentieth/"]
- name: "mounting block"
  turns: [agent: "Good morning, Oakfield.", caller: "I'm booked on Sunday's hack. Is there a mounting block?", agent: "Yes, in the yard.", caller: "Good. My right knee's titanium, so I can't spring up from the ground.", agent: "No trouble. Have you a hat?", caller: "I'll borrow one. What if it rains?", agent: "We go anyway.", caller: "Then I'll bring a coat. My wife's staying in the car, she's terrified of them."]
  written: {"health": "/knee/"}
  never: ["/terrified|coat/"]
