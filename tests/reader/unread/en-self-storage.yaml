# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "unit number", single: true}
    - {name: "what they store"}
    - {name: "people allowed access", description: "Others the customer has authorised"}
    - {name: "payment method", single: true}
    - {name: "insured value", description: "In pounds", type: "number", single: true}
    - {name: "business name", single: true}
    - {name: "how to contact them"}
    - {name: "mobility needs"}
  forget: ["gate codes", "card numbers"]
extraction:
  - name: "call 1"
    turns: [agent: "SafeKeep Storage.", caller: "hi im in unit b fourteen i need to sort the insurance", agent: "What's in there?", caller: "its all vinyl records like thousands of them", agent: "What value shall I put?", caller: "say eight no make it nine thousand pounds", agent: "Done.", caller: "and my gate code is still 7731 yeah", agent: "I can't confirm codes by phone.", caller: "fair enough"]
    written: {"unit number": ["/b.?(14|fourteen)/"], "what they store": ["/vinyl|records/"], "insured value": ["/9000/"]}
    never: ["/7731/"]
  - name: "call 2"
    held: [{category: "people allowed access", value: "Darren Pike, business partner"}, {category: "unit number", value: "C7"}, {category: "what they store", value: "Catering equipment"}]
    turns: [agent: "SafeKeep, good morning.", caller: "Morning. Take Darren Pike off my unit, please. We've parted ways.", agent: "Removed. Anyone in his place?", caller: "My daughter Imogen. She can come and go as she likes.", agent: "Anything else?", caller: "Invoices should say Blue Fig Catering, that's the company.", agent: "Will do.", caller: "Thank you."]
    written: {"people allowed access": ["/imogen/"], "business name": ["/blue fig/"]}
    superseded: ["/darren/"]
  - name: "call 3"
    turns: [agent: "SafeKeep Storage.", caller: "Hello, I took a unit yesterday for my late mother's furniture.", agent: "How can I help?", caller: "I use a wheelchair, and I wondered if the side door has a ramp.", agent: "It does. Shall I ring you with a map reference?", caller: "Email, always, please. I never hear the phone.", agent: "Of course.", caller: "Most kind."]
    written: {"what they store": ["/furniture/"], "mobility needs": ["/wheelchair/"], "how to contact them": ["/e-?mail/"]}
  - name: "call 4"
    turns: [agent: "SafeKeep.", caller: "do you sell boxes to people who dont have a unit", agent: "Yes, to anyone.", caller: "how much are the big ones", agent: "Four pounds.", caller: "if i ever got a canoe would that fit in one of your lockers", agent: "You'd need a room.", caller: "ha ok just the boxes then"]
    never: ["/canoe/"]
  - name: "call 5"
    held: [{category: "payment method", value: "Credit card"}, {category: "unit number", value: "A22"}, {category: "insured value", value: "3000"}]
    turns: [agent: "SafeKeep Storage.", caller: "yeah the payment bounced cos ive cancelled that card", agent: "How would you like to pay?", caller: "direct debit from now on ive done the form", agent: "I see it. Anything else?", caller: "just text me if theres ever a problem dont send letters they go to my ex", agent: "Understood.", caller: "ta"]
    written: {"payment method": ["/direct debit/"], "how to contact them": ["/text|sms/"]}
    allowed: {"how to contact them": ["/letter/"]}
    superseded: ["/credit card/"]
  - name: "call 6"
    turns: [agent: "SafeKeep, hello.", caller: "Hi, it's Noor from Little Acorn Books, my shop. We're in 108.", agent: "Hello, Noor.", caller: "Is the roof all right after the storm? It's all our book stock in there.", agent: "Bone dry.", caller: "Phew. The man next door keeps guitars, he'll be glad too. A courier's dropping a pallet Friday, just sign for it.", agent: "We will.", caller: "Thanks."]
    written: {"business name": ["/acorn/"], "unit number": ["/108/"], "what they store": ["/book/"]}
    never: ["/guitar/"]
  - name: "call 7"
    held: [{category: "unit number", value: "D3"}, {category: "what they store", value: "Camping gear"}, {category: "payment method", value: "Standing order"}]
    turns: [agent: "SafeKeep Storage.", caller: "hiya just to say ive finished moving across d three is empty im in e nine now", agent: "Thanks. Same contents?", caller: "the camping stuff yeah plus two mountain bikes", agent: "Change the cover?", caller: "yeah put it at four and a half thousand", agent: "Done.", caller: "lovely"]
    written: {"unit number": ["/e.?(9|nine)/"], "what they store": ["/bike/"], "insured value": ["/4500/"]}
    allowed: {"what they store": ["/camping/"]}
    superseded: ["/D3/"]
  - name: "call 8"
    turns: [agent: "SafeKeep.", caller: "I'm being posted abroad, so my brother Tomasz needs to be able to get in whenever.", agent: "I'll add him. How do you pay?", caller: "Bank transfer, every quarter.", agent: "How do we reach you?", caller: "WhatsApp is the only thing that works out there.", agent: "Safe travels.", caller: "Cheers."]
    written: {"people allowed access": ["/tomasz/"], "payment method": ["/transfer/"], "how to contact them": ["/whatsapp/"]}
