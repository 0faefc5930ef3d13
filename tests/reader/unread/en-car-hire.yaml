# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "preferred car", description: "Size or model they normally want", single: true}
    - {name: "gearbox", single: true}
    - {name: "usual branch", single: true}
    - {name: "licence", description: "Country of issue, points, restrictions"}
    - {name: "date of birth", type: "date", single: true}
    - {name: "company account", single: true}
    - {name: "regular extras", examples: ["child seat", "sat nav"]}
    - {name: "additional drivers"}
  forget: ["payment card details"]
extraction:
  - name: "call 1"
    turns: [agent: "Swift Car Hire.", caller: "hi i need a car friday has to be automatic i cant drive stick", agent: "Where's your licence from?", caller: "canada ontario", agent: "Date of birth?", caller: "october twenty first nineteen eighty seven", agent: "I'll text a payment link.", caller: "ok itll be the visa ending 4417"]
    written: {"gearbox": ["/automatic/"], "licence": ["/canad|ontario/"], "date of birth": ["/1987-10-21/"]}
    never: ["/4417/"]
  - name: "call 2"
    held: [{category: "company account", value: "Norland Engineering"}, {category: "usual branch", value: "Leeds station"}, {category: "gearbox", value: "Manual"}]
    turns: [agent: "Swift, good morning.", caller: "Morning. Three days from Monday, Leeds station as usual.", agent: "On Norland's account?", caller: "No, I've left. All my hires go on Brackwell Foods now.", agent: "Any licence changes?", caller: "Three points for speeding, I'm afraid.", agent: "That's fine. Booked.", caller: "Thanks."]
    written: {"company account": ["/brackwell/"], "licence": ["/points/"]}
    allowed: {"usual branch": ["/leeds/"]}
    superseded: ["/norland/"]
  - name: "call 3"
    turns: [agent: "Swift Car Hire.", caller: "Hello, we come over every month and always collect at Bristol Airport.", agent: "What do you like to drive?", caller: "An estate, every time. And we always need a booster seat.", agent: "Just you driving?", caller: "My husband Anders too. He's on every booking.", agent: "All set.", caller: "Lovely."]
    written: {"usual branch": ["/bristol/"], "preferred car": ["/estate/"], "regular extras": ["/booster/"], "additional drivers": ["/anders/"]}
  - name: "call 4"
    turns: [agent: "Swift Car Hire.", caller: "which side is the fuel cap on this thing", agent: "There's an arrow on the gauge.", caller: "oh yeah and can i drop it at luton just this once", agent: "Yes, for twenty pounds.", caller: "fine ill be there by six", agent: "Drive safely.", caller: "ta"]
  - name: "call 5"
    held: [{category: "preferred car", value: "Small hatchback"}, {category: "additional drivers", value: "Wife, Carmen"}, {category: "usual branch", value: "Croydon"}]
    turns: [agent: "Swift, hello.", caller: "hiya can you change my profile weve had twins so no more little hatchbacks its a people carrier from now on", agent: "Congratulations. Seats?", caller: "yeah two baby seats every time", agent: "Carmen still driving?", caller: "she is yeah", agent: "Updated.", caller: "brilliant"]
    written: {"preferred car": ["/people carrier|mpv/"], "regular extras": ["/seat/"]}
    allowed: {"additional drivers": ["/carmen/"]}
    superseded: ["/hatchback/"]
  - name: "call 6"
    turns: [agent: "Swift Car Hire.", caller: "I need a van on Saturday, a one-off, to shift a sofa.", agent: "Date of birth?", caller: "Second of February, 2001.", agent: "Any points?", caller: "No, clean UK licence. My mate was banned last year so he's only lifting.", agent: "Booked for nine.", caller: "Cheers."]
    written: {"date of birth": ["/2001-02-02/"], "licence": ["/clean|uk|no points/"]}
    never: ["/banned/"]
  - name: "call 7"
    held: [{category: "usual branch", value: "Glasgow Central"}, {category: "regular extras", value: "Sat nav"}, {category: "preferred car", value: "Saloon"}]
    turns: [agent: "Swift, how can I help?", caller: "aye ive moved so ill be using your perth branch from now on", agent: "Changed. Anything else?", caller: "make it automatics only my left knees done for", agent: "Saloon and sat nav still?", caller: "aye same", agent: "Done.", caller: "grand"]
    written: {"usual branch": ["/perth/"], "gearbox": ["/automatic/"]}
    allowed: {"preferred car": ["/saloon/"], "regular extras": ["/sat.?nav/"]}
    superseded: ["/glasgow/"]
  - name: "call 8"
    turns: [agent: "Swift Car Hire.", caller: "hi im on the meridian films account we do location scouting", agent: "What do you need?", caller: "i always take a four by four and always with roof bars for the kit", agent: "I have one tomorrow.", caller: "great id love a convertible one day but not on a moor", agent: "Eight o'clock?", caller: "yep"]
    written: {"company account": ["/meridian/"], "preferred car": ["/4 ?x ?4|four.by.four|4wd|4 by 4/"], "regular extras": ["/roof/"]}
    never: ["/convertible/"]
