# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "handicap", type: "number", single: true}
    - {name: "membership type", single: true}
    - {name: "preferred tee times"}
    - {name: "regular playing partners"}
    - {name: "buggy or trolley", description: "What they always need to get round"}
    - {name: "dietary needs"}
    - {name: "left-handed", type: "boolean", single: true}
    - {name: "locker", single: true}
extraction:
  - name: "call 1"
    turns: [agent: "Ashdown Golf Club.", caller: "morning put me down for the medal would you im a seven day member", agent: "Handicap?", caller: "fourteen point two", agent: "Staying for the meal?", caller: "yes but im coeliac remember and my guest is vegan", agent: "I'll tell chef.", caller: "good man"]
    written: {"membership type": ["/(seven|7).day/"], "handicap": ['/14\.2/'], "dietary needs": ["/coeliac|celiac|gluten/"]}
    never: ["/vegan/"]
  - name: "call 2"
    held: [{category: "handicap", value: "22"}, {category: "regular playing partners", value: "Sheila Grant"}, {category: "membership type", value: "Five-day"}]
    turns: [agent: "Ashdown, pro shop.", caller: "Hello, a tee for Sheila and me on Wednesday, please.", agent: "Ten past ten. Still off twenty-two?", caller: "I am not! Nineteen point six now.", agent: "Congratulations.", caller: "And I'll need a buggy every round from now on. Surgeon's orders.", agent: "Reserved.", caller: "Thank you."]
    written: {"handicap": ['/19\.6/'], "buggy or trolley": ["/buggy/"]}
    allowed: {"regular playing partners": ["/sheila/"]}
    superseded: ["/22/"]
  - name: "call 3"
    turns: [agent: "Ashdown Golf Club.", caller: "Hi, I've just joined on the flexi membership. Have you demo drivers for a lefty? I'm left-handed.", agent: "A couple. When do you play?", caller: "Twilight, nearly always. After the kids are fed.", agent: "I'll leave them out tonight.", caller: "Great. My boss plays off three, so I need help.", agent: "We'll do our best.", caller: "Ha, thanks."]
    written: {"membership type": ["/flexi/"], "left-handed": ["/true/"], "preferred tee times": ["/twilight|evening/"]}
  - name: "call 4"
    turns: [agent: "Ashdown.", caller: "is the course open after all that rain", agent: "Front nine only.", caller: "buggies allowed", agent: "Not today.", caller: "when are you inspecting again", agent: "At noon.", caller: "ill try then"]
  - name: "call 5"
    held: [{category: "membership type", value: "Full member"}, {category: "locker", value: "Locker 41"}, {category: "dietary needs", value: "Shellfish allergy"}]
    turns: [agent: "Ashdown, office.", caller: "yes hello i signed the form last week so im a country member now not full", agent: "That's gone through. Keeping your locker?", caller: "oh yes hang on to that", agent: "When will we see you?", caller: "sunday mornings is when i play now always with my old pal des whitlock", agent: "Very good.", caller: "cheerio"]
    written: {"membership type": ["/country/"], "preferred tee times": ["/sunday/"], "regular playing partners": ['/\bdes\b|whitlock/']}
    superseded: ["/full/"]
  - name: "call 6"
    turns: [agent: "Ashdown Golf Club.", caller: "ive lost my locker key its number sixty no sixty three", agent: "There's a spare at the bar.", caller: "ta and i hire an electric trolley every time can you just put that on my bookings", agent: "Yes. Usual group?", caller: "me and priya every week yeah though my cousin rolf is making up the numbers tomorrow", agent: "All booked.", caller: "cheers"]
    written: {"locker": ["/63|sixty.three/"], "buggy or trolley": ["/trolley/"], "regular playing partners": ["/priya/"]}
    never: ["/rolf/"]
  - name: "call 7"
    held: [{category: "preferred tee times", value: "Saturday at 7am"}, {category: "handicap", value: "9"}]
    turns: [agent: "Ashdown, hello.", caller: "Hi, cancel my standing Saturday, would you? I coach football then now, so that's finished.", agent: "Would another slot suit?", caller: "Friday afternoons from here on.", agent: "Done. Coming to the dinner?", caller: "Yes. I've gone vegetarian, by the way. A year now.", agent: "Noted.", caller: "Thanks."]
    written: {"preferred tee times": ["/friday/"], "dietary needs": ["/vegetarian/"]}
    superseded: ["/saturday/"]
  - name: "call 8"
    turns: [agent: "Ashdown Golf Club.", caller: "Hello, can student members enter the club championship? That's what I'm on.", agent: "Yes, depending on handicap.", caller: "Five point eight. If I got to scratch I'd try for county.", agent: "You're in. Lunch is included.", caller: "Is there halal? I only eat halal.", agent: "We can arrange it.", caller: "Perfect."]
    written: {"membership type": ["/student/"], "handicap": ['/5\.8/'], "dietary needs": ["/halal/"]}
