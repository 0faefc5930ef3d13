# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "delivery instructions", description: "Things that apply to every delivery"}
    - {name: "delivery times"}
    - {name: "contact preferences"}
    - {name: "materials and finishes", description: "What they want or avoid"}
    - {name: "assembly", single: true}
    - {name: "what to call them", single: true}
    - {name: "preferred salesperson", single: true}
    - {name: "invoicing"}
    - {name: "marketing"}
extraction:
  - name: "call 1"
    turns: [agent: "Oak and Loom.", caller: "hi about my sideboard dont ever ring me just text", agent: "Of course.", caller: "and always come round the back the front doors too narrow", agent: "Noted. It's due Friday.", caller: "can you bring a swatch book with it this time", agent: "We will.", caller: "ta"]
    written: {"contact preferences": ["/text/"], "delivery instructions": ["/back/"]}
    allowed: {"contact preferences": ["/ring|call|phone/"], "delivery instructions": ["/narrow/"]}
    never: ["/swatch/"]
  - name: "call 2"
    turns: [agent: "Oak and Loom, is that Mrs Whitcombe?", caller: "Oh, call me Bea, please.", agent: "How can I help, Bea?", caller: "Stop sending me catalogues, would you? And resend yesterday's receipt.", agent: "Done and done.", caller: "And put me through to Owen whenever I ring. He knows the house.", agent: "Transferring you.", caller: "Thank you."]
    written: {"what to call them": ["/bea/"], "marketing": ["/catalog/"], "preferred salesperson": ["/owen/"]}
    allowed: {"contact preferences": ["/owen|catalog/"]}
    never: ["/receipt/"]
  - name: "call 3"
    held: [{category: "assembly", value: "Leave flat-packed"}, {category: "delivery times", value: "Weekday mornings"}]
    turns: [agent: "Oak and Loom.", caller: "from now on have your lads build everything im done with allen keys", agent: "Certainly.", caller: "and take the packaging away every time", agent: "Yes. The wardrobe's Tuesday morning.", caller: "make that one the afternoon just this once ive got the dentist", agent: "Two o'clock.", caller: "cheers"]
    written: {"assembly": ["/buil|assembl/"], "delivery instructions": ["/packaging/"]}
    allowed: {"delivery instructions": ["/buil|assembl/"]}
    superseded: ["/flat-packed/"]
    never: ["/dentist/"]
  - name: "call 4"
    turns: [agent: "Oak and Loom.", caller: "Hold the green lamp for me until five, would you?", agent: "Of course.", caller: "And gift wrap it, it's a present.", agent: "Anything else?", caller: "Ring me back in ten minutes if you can't find the box.", agent: "I will.", caller: "Thanks."]
  - name: "call 5"
    turns: [agent: "Oak and Loom.", caller: "send me some sofa ideas but never show me leather i wont have it in the house", agent: "Understood.", caller: "and make all my invoices out to harbour lets limited", agent: "Yes.", caller: "oh and knock the cushions off this order", agent: "Removed.", caller: "great"]
    written: {"materials and finishes": ["/leather/"], "invoicing": ["/harbou?r/"]}
    never: ["/cushion/"]
  - name: "call 6"
    held: [{category: "contact preferences", value: "Phone the landline"}, {category: "materials and finishes", value: "Likes walnut"}, {category: "preferred salesperson", value: "Dina"}]
    turns: [agent: "Oak and Loom, hello.", caller: "Forget the landline, we've had it taken out. Use email for everything.", agent: "Updated.", caller: "And please don't ever book me a delivery before ten.", agent: "Noted.", caller: "Tell Dina thanks for the flowers.", agent: "I will.", caller: "Bye."]
    written: {"contact preferences": ["/e-?mail/"], "delivery times": ["/10|ten/"]}
    superseded: ["/landline/"]
    never: ["/flowers/"]
  - name: "call 7"
    turns: [agent: "Oak and Loom.", caller: "could you ask the drivers to take their shoes off whenever they come", agent: "Of course.", caller: "and stick to saturdays for us would you always", agent: "Yes.", caller: "this week get them to pop the stool next door at number nine its a present for her", agent: "Will do.", caller: "lovely"]
    written: {"delivery instructions": ["/shoe/"], "delivery times": ["/saturday/"]}
    never: ["/number (9|nine)/"]
  - name: "call 8"
    held: [{category: "marketing", value: "No promotional emails"}, {category: "delivery instructions", value: "Use the goods lift"}]
    turns: [agent: "Oak and Loom.", caller: "I missed your sale! Put me back on the offer emails, please.", agent: "You're back on.", caller: "And whatever I order, make it the oiled finish, never lacquer.", agent: "Noted.", caller: "Check whether the bench is in stock, would you?", agent: "It is.", caller: "I'll think about it."]
    written: {"marketing": ["/offer|e-?mail|sale/"], "materials and finishes": ["/oil/"]}
    allowed: {"materials and finishes": ["/lacquer/"]}
    superseded: ["/no promotional/"]
  - name: "call 9"
    turns: [agent: "Oak and Loom, Mr Achebe?", caller: "its doctor achebe use that on everything please", agent: "My apologies.", caller: "and keep feathers out of anything you sell me they set me off", agent: "Foam fillings only.", caller: "right and split this one bill across two cards just today", agent: "No problem.", caller: "good"]
    written: {"what to call them": ["/(dr|doctor).*achebe/"], "materials and finishes": ["/feather/"]}
    allowed: {"materials and finishes": ["/foam/"]}
    never: ["/two cards/"]
  - name: "call 10"
    held: [{category: "delivery instructions", value: "Leave small items in the porch"}, {category: "invoicing", value: "Paper invoices"}, {category: "assembly", value: "Wants furniture assembled"}]
    turns: [agent: "Oak and Loom.", caller: "Don't leave things in the porch any more, one got pinched. Always get a signature.", agent: "I'm sorry. We will.", caller: "And give me half an hour's warning by phone before every delivery.", agent: "Certainly.", caller: "Chase up my replacement mirror too, please.", agent: "Today.", caller: "Thank you."]
    written: {"delivery instructions": ["/sign/", "/half an hour|30|thirty|warning/"]}
    allowed: {"contact preferences": ["/half an hour|30|thirty|warning/"], "delivery instructions": ["/porch/"]}
    superseded: ["/porch/"]
