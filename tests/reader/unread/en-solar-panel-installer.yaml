# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "roof", description: "Material, direction, shading"}
    - {name: "number of panels", description: "Already installed", type: "number", single: true}
    - {name: "inverter and battery"}
    - {name: "energy supplier", single: true}
    - {name: "electric car"}
    - {name: "heating", single: true}
    - {name: "owns the home", type: "boolean", single: true}
    - {name: "site notes", description: "Things engineers need to know on every visit"}
    - {name: "planning restrictions"}
extraction:
  - name: "call 1"
    turns: [agent: "Brightside Solar.", caller: "hi were thinking about panels", agent: "Do you own the house?", caller: "yeah we do", agent: "What's the roof like?", caller: "slate and it faces south east i think no south west", agent: "Any restrictions?", caller: "were in a conservation area next door got sixteen panels through though", agent: "I'll book a survey.", caller: "great"]
    written: {"owns the home": ["/true/"], "roof": ["/slate/"], "planning restrictions": ["/conservation/"]}
    allowed: {"roof": ["/south.?west/"]}
  - name: "call 2"
    held: [{category: "energy supplier", value: "British Gas"}, {category: "number of panels", value: "12"}, {category: "inverter and battery", value: "SolarEdge inverter"}]
    turns: [agent: "Brightside, hello.", caller: "Hi, I need my certificate. We've left British Gas for Octopus and they want it.", agent: "I'll send it today.", caller: "Thanks. We switched because we've bought a Kia Niro, the electric one.", agent: "Thinking of a battery?", caller: "If I won the lottery I'd have a Powerwall.", agent: "Ha. Let us know.", caller: "Will do."]
    written: {"energy supplier": ["/octopus/"], "electric car": ["/kia|niro/"]}
    superseded: ["/british gas/"]
    never: ["/powerwall/"]
  - name: "call 3"
    turns: [agent: "Brightside Solar.", caller: "Our installer's gone bust and there's a red light on the inverter.", agent: "What make?", caller: "Growatt. We've ten panels.", agent: "Where is it?", caller: "In the loft, and there's no loft ladder, so whoever comes always needs their own.", agent: "Thursday morning?", caller: "Yes, I'll work from home that day."]
    written: {"inverter and battery": ["/growatt/"], "number of panels": ["/^10/"], "site notes": ["/ladder/"]}
    allowed: {"site notes": ["/loft/"], "inverter and battery": ["/loft/"]}
  - name: "call 4"
    turns: [agent: "Brightside Solar.", caller: "hi im doing a school project how long do panels last", agent: "Twenty-five years or more.", caller: "do they work when its cloudy", agent: "Yes, just less.", caller: "could you put them on a thatched roof", agent: "Not really.", caller: "ok thanks thats all"]
    never: ["/thatch/"]
  - name: "call 5"
    held: [{category: "heating", value: "Oil boiler"}, {category: "roof", value: "Concrete tiles, south facing"}, {category: "site notes", value: "Geese loose in the yard"}]
    turns: [agent: "Brightside, good morning.", caller: "morning our usage has shot up cos we had the oil boiler ripped out its a heat pump now", agent: "That would do it. Who supplies you?", caller: "edf same as always", agent: "I'll send someone to look. Still got the geese?", caller: "afraid so", agent: "I'll warn him.", caller: "you do that"]
    written: {"heating": ["/heat pump/"], "energy supplier": ["/edf/"]}
    allowed: {"site notes": ["/geese/"]}
    superseded: ["/oil/"]
  - name: "call 6"
    turns: [agent: "Brightside Solar.", caller: "um so i rent but my landlord said i could ask", agent: "Sure. Tell me about the building.", caller: "flat roof and its grade two listed which i know is a pain", agent: "How's it heated?", caller: "storage heaters costs a fortune", agent: "We'd need to talk to your landlord.", caller: "ill get him to ring"]
    written: {"owns the home": ["/false/"], "roof": ["/flat/"], "planning restrictions": ["/listed/"], "heating": ["/storage/"]}
    allowed: {"planning restrictions": ["/landlord/"]}
  - name: "call 7"
    held: [{category: "number of panels", value: "8"}, {category: "electric car", value: "Nissan Leaf"}]
    turns: [agent: "Brightside, hello.", caller: "Hello, the app's wrong. Since your lads added six we have fourteen panels.", agent: "I'll fix it. Did they fit a battery too?", caller: "Yes, a GivEnergy. That's showing fine.", agent: "And the Leaf's charging?", caller: "Beautifully.", agent: "Give it an hour.", caller: "Thanks."]
    written: {"number of panels": ["/^14/"], "inverter and battery": ["/givenergy/"]}
    allowed: {"electric car": ["/leaf/"]}
    superseded: ["/^8/"]
  - name: "call 8"
    turns: [agent: "Brightside Solar.", caller: "yeah about the survey theres a big oak shades the roof all afternoon is it even worth it", agent: "Often, yes. Do you use much power?", caller: "well i charge a polestar every night", agent: "Then probably. Anything for the surveyor?", caller: "never ring the bell my wife works nights just come round the side", agent: "Noted.", caller: "cheers"]
    written: {"roof": ["/oak|shad/"], "electric car": ["/polestar/"], "site notes": ["/bell/"]}
    allowed: {"site notes": ["/side|nights|oak/"]}
