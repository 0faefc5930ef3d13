# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "membership plan", single: true}
    - {name: "contract length", single: true}
    - {name: "home location", description: "Which of our buildings they mainly use", single: true}
    - {name: "other locations used"}
    - {name: "preferred floor", single: true}
    - {name: "desk number", single: true}
    - {name: "desk type", examples: ["standing", "corner"]}
    - {name: "chair needs"}
    - {name: "monitor needs"}
    - {name: "locker number", single: true}
    - {name: "car parking space", single: true}
    - {name: "bike storage"}
    - {name: "preferred meeting room", single: true}
    - {name: "meeting room layout"}
    - {name: "meeting room equipment"}
    - {name: "meeting catering"}
    - {name: "own dietary needs"}
    - {name: "food allergies"}
    - {name: "usual drink"}
    - {name: "company name", single: true}
    - {name: "industry", single: true}
    - {name: "job title", single: true}
    - {name: "team size", type: "number", single: true}
    - {name: "billing contact", single: true}
    - {name: "billing address", single: true}
    - {name: "billing frequency", single: true}
    - {name: "payment method", single: true}
    - {name: "mail forwarding address", single: true}
    - {name: "letter handling"}
    - {name: "parcel handling"}
    - {name: "emergency contact", single: true}
    - {name: "regular guests"}
    - {name: "usual days"}
    - {name: "usual arrival time", single: true}
    - {name: "noise preference"}
    - {name: "temperature preference"}
    - {name: "lighting preference"}
    - {name: "accessibility needs"}
    - {name: "contact channel", single: true}
    - {name: "event interests"}
extraction:
  - name: "call 1"
    turns: [agent: "Hive Workspace.", caller: "hi i just signed up online and it asked me to ring", agent: "Welcome. What's the company?", caller: "fernlight studio im the creative director", agent: "How many of you?", caller: "five no six with the new starter", agent: "Which building will be your base?", caller: "kings cross", agent: "All set.", caller: "cool"]
    written: {"company name": ["/fernlight/"], "job title": ["/creative director/"], "team size": ["/^6/"], "home location": ["/king/"]}
  - name: "call 2"
    held: [{category: "billing contact", value: "Moira Chen"}, {category: "emergency contact", value: "Husband, Luis"}, {category: "billing address", value: "4 Dock Road"}]
    turns: [agent: "Hive, accounts.", caller: "Moira's left, so invoices go to Sanjay Patel now.", agent: "Same address?", caller: "For bills, yes. But forward my post to 22 Heath Rise from now on.", agent: "Anything else?", caller: "Bill us quarterly, going forward.", agent: "Done.", caller: "Thanks."]
    written: {"billing contact": ["/sanjay/"], "mail forwarding address": ["/heath rise/"], "billing frequency": ["/quarter/"]}
    allowed: {"letter handling": ["/forward/"]}
    superseded: ["/moira/"]
  - name: "call 3"
    turns: [agent: "Hive Workspace.", caller: "I'd like the Orwell room on Tuesday. It's always my first choice.", agent: "How shall we set it up?", caller: "Horseshoe, for all my sessions. And I always need a flip chart.", agent: "Food?", caller: "Not this time. I'm pescatarian myself, for future reference.", agent: "Booked.", caller: "Lovely."]
    written: {"preferred meeting room": ["/orwell/"], "meeting room layout": ["/horseshoe/"], "meeting room equipment": ["/flip/"], "own dietary needs": ["/pescatarian/"]}
  - name: "call 4"
    turns: [agent: "Hive Workspace.", caller: "is the wifi down or is it me", agent: "It's down for five minutes.", caller: "ok can i nip in a phone booth for this one call", agent: "Number two is free.", caller: "ta the guy next to me says he likes it colder by the way", agent: "He can let us know.", caller: "ha ok"]
  - name: "call 5"
    held: [{category: "desk number", value: "Desk 31"}, {category: "locker number", value: "Locker 12"}, {category: "usual drink", value: "Flat white"}]
    turns: [agent: "Hive, front desk.", caller: "hi ive swapped desks for good im at forty eight now", agent: "Same locker?", caller: "yeah same i moved cos i need it really quiet to work", agent: "Is it better?", caller: "loads and its away from the strip lights i can only work in natural light", agent: "Updated.", caller: "thanks"]
    written: {"desk number": ["/48|forty.eight/"], "noise preference": ["/quiet/"], "lighting preference": ["/natural/"]}
    superseded: ["/31/"]
  - name: "call 6"
    turns: [agent: "Hive Workspace.", caller: "so about my post can you always scan letters and email them", agent: "Yes. And parcels?", caller: "just hold those at reception", agent: "When are you in?", caller: "tuesdays and thursdays usually about half seven", agent: "Noted.", caller: "great"]
    written: {"letter handling": ["/scan/"], "parcel handling": ["/reception|hold/"], "usual days": ["/tuesday/"], "usual arrival time": ["/7.30|half (past )?(seven|7)|seven.thirty/"]}
    allowed: {"usual days": ["/thursday/"]}
  - name: "call 7"
    held: [{category: "membership plan", value: "Hot desk"}, {category: "payment method", value: "Amex"}, {category: "home location", value: "Shoreditch"}]
    turns: [agent: "Hive, hello.", caller: "I've signed for the dedicated desk plan, so no more hot desking.", agent: "I see it. What do you need?", caller: "A standing desk, and two monitors.", agent: "And the chair?", caller: "One with lumbar support. If we raise money I'll want a private office, but that's a dream.", agent: "Ready Monday.", caller: "Super."]
    written: {"membership plan": ["/dedicated/"], "desk type": ["/standing/"], "monitor needs": ["/two|2|dual/"], "chair needs": ["/lumbar/"]}
    allowed: {"desk type": ["/dedicated/"]}
    superseded: ["/hot desk/"]
  - name: "call 8"
    turns: [agent: "Hive Workspace.", caller: "hi is there food at the social im allergic to walnuts", agent: "We'll label everything. Who's your emergency contact?", caller: "my mum grace okoro", agent: "Thanks.", caller: "and is the roof step free i use crutches permanently", agent: "Yes, by lift.", caller: "good i love the pitch nights i go to all of them"]
    written: {"food allergies": ["/walnut/"], "emergency contact": ["/grace/"], "accessibility needs": ["/crutch|step.free/"], "event interests": ["/pitch/"]}
    allowed: {"own dietary needs": ["/walnut/"]}
  - name: "call 9"
    held: [{category: "car parking space", value: "Bay 6"}, {category: "company name", value: "Tallis Legal"}, {category: "contact channel", value: "Slack"}]
    turns: [agent: "Hive, front desk.", caller: "You can have bay six back. I've sold the car.", agent: "How are you getting in?", caller: "Cycling. I keep the bike in the basement rack every day.", agent: "Anything else?", caller: "My coach, Helen Voss, visits every week, so let her straight up. And a plumber's calling for my keys today.", agent: "Will do.", caller: "Thanks."]
    written: {"bike storage": ["/basement|rack/"], "regular guests": ["/helen/"]}
    superseded: ["/bay 6/"]
    never: ["/plumber/"]
  - name: "call 10"
    turns: [agent: "Hive Workspace.", caller: "hi im on a twelve month contract can i still use other buildings", agent: "Yes. Which ones?", caller: "im based at bristol but im in the cardiff one every other week", agent: "No problem. What do you do?", caller: "were in insurance", agent: "Your pass will work in both.", caller: "tidy"]
    written: {"contract length": ["/12|twelve|year/"], "home location": ["/bristol/"], "other locations used": ["/cardiff/"], "industry": ["/insurance/"]}
