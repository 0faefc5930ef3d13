# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "medication", description: "Everything they take regularly, blood thinners and supplements included"}
    - {name: "allergies"}
    - {name: "medical conditions"}
    - {name: "target INR", single: true}
    - {name: "GP surgery", single: true}
    - {name: "carer"}
    - {name: "transport needs"}
extraction:
  - name: "call 1"
    turns: [agent: "Anticoagulation clinic.", caller: "hello ive been referred im on warfarin for my af", agent: "What else do you take?", caller: "bisoprolol digoxin and the water one furosemide", agent: "Any allergies?", caller: "erythromycin", agent: "Come Monday at nine.", caller: "right you are"]
    written: {"medication": ["/warfarin/", "/bisoprolol/", "/digoxin/", "/furosemide/"], "allergies": ["/erythromycin/"]}
    allowed: {"medical conditions": ['/\baf\b|fibrillation/']}
  - name: "call 2"
    held: [{category: "medication", value: "Warfarin"}, {category: "medication", value: "Metformin"}, {category: "allergies", value: "Penicillin"}]
    turns: [agent: "Anticoagulation, hello.", caller: "The cardiologist has taken me off warfarin. It's apixaban twice a day now.", agent: "Any other changes?", caller: "He started dapagliflozin too. Metformin's the same.", agent: "Thank you.", caller: "Oh, and I had an allergic reaction to the contrast dye at the scan.", agent: "I'll record that.", caller: "Goodbye."]
    written: {"medication": ["/apixaban/", "/dapagliflozin/"], "allergies": ["/contrast/"]}
    allowed: {"medication": ["/metformin/"]}
    superseded: ["/warfarin/"]
  - name: "call 3"
    turns: [agent: "Anticoagulation clinic.", caller: "quick one is turmeric all right with rivaroxaban cos i take both every day", agent: "I'll ask the pharmacist to ring.", caller: "ta my wife has naproxen for her knee but i dont touch it", agent: "Good.", caller: "and tell him im allergic to tramadol and trimethoprim before he suggests anything", agent: "I will.", caller: "cheers"]
    written: {"medication": ["/turmeric/", "/rivaroxaban/"], "allergies": ["/tramadol/", "/trimethoprim/"]}
    never: ["/naproxen/"]
  - name: "call 4"
    turns: [agent: "Anticoagulation clinic.", caller: "hi i found a box of edoxaban on the bus with your sticker on", agent: "Thank you for ringing.", caller: "what do i do with it", agent: "Hand it to any pharmacy.", caller: "theres one by my work", agent: "That's perfect.", caller: "ok will do"]
    never: ["/edoxaban/"]
  - name: "call 5"
    turns: [agent: "Anticoagulation, good morning.", caller: "I've a hip operation coming, and they must know I'm allergic to heparin.", agent: "Very important. What are you on?", caller: "Dabigatran. And lansoprazole, and alendronic acid on Sundays.", agent: "Anything else you react to?", caller: "Iodine, and morphine brings me out in a rash.", agent: "I'll write to the surgeon.", caller: "Thank you."]
    written: {"allergies": ["/heparin/", "/iodine/", "/morphine/"], "medication": ["/dabigatran/", "/lansoprazole/", "/alendron/"]}
    allowed: {"medical conditions": ["/hip/"]}
  - name: "call 6"
    held: [{category: "medication", value: "Amiodarone"}, {category: "medication", value: "Acenocoumarol"}, {category: "target INR", value: "2.5"}]
    turns: [agent: "Anticoagulation clinic.", caller: "you said to ring if my tablets changed well theyve stopped the amiodarone", agent: "Anything in its place?", caller: "diltiazem and im on allopurinol now for the gout thats for life apparently", agent: "Acenocoumarol as before?", caller: "yes same", agent: "Let's test you on Friday.", caller: "ok my neighbour can run me in that day"]
    written: {"medication": ["/diltiazem/", "/allopurinol/"]}
    allowed: {"medication": ["/acenocoumarol/"], "medical conditions": ["/gout/"]}
    superseded: ["/amiodarone/"]
  - name: "call 7"
    turns: [agent: "Anticoagulation, hello.", caller: "I need a new sharps bin. I inject tinzaparin every day, long term.", agent: "Of course. Any other medicines?", caller: "Letrozole and gabapentin. They talked about pregabalin but decided against it.", agent: "We'll post one.", caller: "Could you add paper tape? I'm allergic to zinc oxide plasters, and latex.", agent: "Yes.", caller: "Lovely."]
    written: {"medication": ["/tinzaparin/", "/letrozole/", "/gabapentin/"], "allergies": ["/zinc|plaster/", "/latex/"]}
    never: ["/pregabalin/"]
  - name: "call 8"
    held: [{category: "medication", value: "Warfarin"}, {category: "allergies", value: "Shellfish"}, {category: "medical conditions", value: "Mechanical heart valve"}]
    turns: [agent: "Anticoagulation clinic.", caller: "my readings all over the place could it be the carbamazepine i started last month", agent: "It could. Still taking warfarin?", caller: "oh yes and cod liver oil every morning always have", agent: "Why the new tablet?", caller: "they tried lamotrigine first but i was allergic awful rash", agent: "Please come in today.", caller: "on my way"]
    written: {"medication": ["/carbamazepine/", "/cod liver/"], "allergies": ["/lamotrigine/"]}
    allowed: {"medication": ["/warfarin/"]}
