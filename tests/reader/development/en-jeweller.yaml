# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "ring size", description: "The caller's own", single: true}, {name: "preferred metal", single: true}, {name: "favourite stones"}, {name: "metal allergies"}, {name: "partner", description: "Name, sizes and tastes, for gifts"}, {name: "wedding date", type: "date", single: true}, {name: "pieces owned"}, {name: "how to contact", single: true}]
extraction:
- name: "anniversary"
  turns: [agent: "Marlow Jewellers.", caller: "hello um i need something for my wife anna and i'm hopeless at this", agent: "What does she like?", caller: "she's mad on emeralds", agent: "Is it an anniversary?", caller: "yeah we got married ninth of february twenty ten and only ever email me she sees my texts", agent: "I'll send ideas.", caller: "lifesaver"]
  written: {"partner": ["/anna/", "/emerald/"], "wedding date": "/2010-02-09/", "how to contact": "/e-?mail/"}
- name: "resized"
  held: [{category: "ring size", value: "P"}, {category: "preferred metal", value: "Yellow gold"}]
  turns: [agent: "Good morning.", caller: "I've lost rather a lot of weight and I've been measured as a size M now.", agent: "What needs resizing?", caller: "My signet ring. I've worn it thirty years.", agent: "Yellow gold?", caller: "Naturally, I wear nothing else.", agent: "Bring it any time.", caller: "After the barber's, then."]
  written: {"ring size": "/\\bM\\b/", "pieces owned": "/signet/"}
  superseded: ["/^P$/"]
  never: ["/barber/"]
- name: "window"
  turns: [agent: "Marlow Jewellers.", caller: "how much is that clock in the window my boss asked me to ring", agent: "Four hundred.", caller: "blimey ok", agent: "Shall I hold it?", caller: "no no i'll just tell him", agent: "We close at five.", caller: "right ta"]
  never: ["/boss/"]
- name: "earrings"
  turns: [agent: "How can I help?", caller: "i'm after studs but i'm allergic to nickel my ears go like tomatoes", agent: "Which metal do you like?", caller: "platinum's what i always go for", agent: "Any stone?", caller: "i love opals my friend says they're bad luck and to get rubies but whatever", agent: "We have two pairs.", caller: "ooh i'll come in"]
  written: {"metal allergies": "/nickel/", "preferred metal": "/platinum/", "favourite stones": "/opal/"}
  never: ["/rub(y|ies)/"]
- name: "sold the watch"
  held: [{category: "pieces owned", value: "Omega Seamaster"}, {category: "pieces owned", value: "Onyx cufflinks"}, {category: "how to contact", value: "Phone call"}]
  turns: [agent: "Good afternoon.", caller: "You sent a service reminder for the Omega, but I sold it. I've a Tudor Black Bay now.", agent: "Very nice.", caller: "One day a Patek, eh? Also, my husband Marc's birthday is coming, and he only wears silver.", agent: "Shall I ring with ideas?", caller: "Yes, ring as usual.", agent: "I will.", caller: "Splendid."]
  written: {"pieces owned": "/tudor/", "partner": "/marc|silver/"}
  superseded: ["/omega/"]
  never: ["/patek/"]
- name: "wedding bands"
  turns: [agent: "Marlow Jewellers.", caller: "we need bands the wedding's the fourteenth no the twenty first of august twenty twenty seven", agent: "Congratulations. Your size?", caller: "i'm a size k", agent: "And your partner?", caller: "that's jo and she's a size n", agent: "Come in on Saturday.", caller: "can't wait"]
  written: {"wedding date": "/2027-08-21/", "ring size": "/\\bk\\b/", "partner": "/\\bjo\\b/"}
  allowed: {"partner": "/\\bn\\b/"}
  never: ["/2027-08-14/"]
- name: "gone off silver"
  held: [{category: "preferred metal", value: "Silver"}, {category: "favourite stones", value: "Amethyst"}]
  turns: [agent: "We have new silver in.", caller: "do you know i've gone right off silver it's all rose gold with me now", agent: "With amethyst?", caller: "still love it and i've got a real thing for tourmaline too", agent: "I'll pull some pieces.", caller: "lovely i'm passing on thursday", agent: "See you then.", caller: "bye love"]
  written: {"preferred metal": "/rose/", "favourite stones": "/tourmaline/"}
  superseded: ["/silver/"]
- name: "heirloom"
  turns: [agent: "Good morning.", caller: "I inherited a pearl necklace and it needs restringing. My cousin got the tiara.", agent: "Shall we replace the clasp?", caller: "Yes, but nothing with cobalt in it, I'm allergic.", agent: "How shall we let you know?", caller: "By post, always. I'm too deaf for much of this.", agent: "Certainly.", caller: "Good day."]
  written: {"pieces owned": "/pearl/", "metal allergies": "/cobalt/", "how to contact": "/post|letter/"}
  never: ["/tiara/"]
- name: "whatsapp"
  held: [{category: "how to contact", value: "Email"}, {category: "partner", value: "Wife, Mei"}]
  turns: [agent: "Hello.", caller: "your emails all go to junk so just whatsapp me from now on", agent: "Of course. Something for Mei?", caller: "yeah she collects jade so anything like that", agent: "And for yourself?", caller: "just a battery for my seiko i've had it forever", agent: "Ten minutes, that.", caller: "great"]
  written: {"how to contact": "/whatsapp/", "partner": "/jade/", "pieces owned": "/seiko/"}
  superseded: ["/email/"]
- name: "valuation"
  held: [{category: "ring size", value: "L"}, {category: "metal allergies", value: "Nickel"}]
  turns: [agent: "Marlow Jewellers.", caller: "I need my diamond tennis bracelet valued for the insurers.", agent: "Certainly. Anything else?", caller: "I might look at rings. Sapphires are my weakness.", agent: "Still an L?", caller: "Yes. My daughter's a Q, she has her father's hands.", agent: "Friday at noon?", caller: "Perfect."]
  written: {"pieces owned": "/bracelet/", "favourite stones": "/sapphire/"}
  never: ["/\\bQ\\b/"]
