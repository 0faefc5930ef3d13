# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "manual or automatic", single: true}
    - {name: "instructor", single: true}
    - {name: "pickup address", description: "Where we normally collect them", single: true}
    - {name: "passed theory", type: "boolean", single: true}
    - {name: "lesson times", description: "When they are regularly free"}
    - {name: "learning needs", examples: ["dyslexia", "hard of hearing"]}
    - {name: "driving experience"}
    - {name: "worries", description: "Parts of driving that make them nervous"}
extraction:
  - name: "call 1"
    turns: [agent: "Green Light Driving School.", caller: "hi um i wanna start lessons automatic only", agent: "Have you passed your theory?", caller: "yeah last month", agent: "Where would we collect you?", caller: "home its forty two no twenty four larch avenue", agent: "Anything else we should know?", caller: "im dyspraxic so left and right takes me a sec", agent: "No problem. First lesson Monday at two?", caller: "ok cool"]
    written: {"manual or automatic": ["/automatic/"], "passed theory": ["/true/"], "pickup address": ["/larch/"], "learning needs": ["/dysprax/"]}
    allowed: {"learning needs": ["/left/"]}
  - name: "call 2"
    held: [{category: "manual or automatic", value: "Manual"}, {category: "instructor", value: "Baz"}, {category: "pickup address", value: "8 Mill Lane"}]
    turns: [agent: "Green Light, hello.", caller: "Hi. I've decided the clutch has beaten me. I'm going automatic from here on.", agent: "Baz has both cars, so you can stay with him.", caller: "Oh good. Can we do more roundabouts? They terrify me, always have.", agent: "I'll tell him.", caller: "And this Thursday only, could he get me from the dentist's?", agent: "Yes, fine.", caller: "Thanks."]
    written: {"manual or automatic": ["/automatic/"], "worries": ["/roundabout/"]}
    allowed: {"worries": ["/clutch/"], "instructor": ["/baz/"]}
    superseded: ["/manual/"]
    never: ["/dentist/"]
  - name: "call 3"
    turns: [agent: "Green Light Driving School.", caller: "Hello. I drove for twelve years in Nigeria, but I need a British licence.", agent: "Manual or automatic?", caller: "Manual, please.", agent: "Theory done?", caller: "Not yet. My wife has passed hers, and doesn't let me forget it.", agent: "When are you free?", caller: "Sundays only. I work the other six days.", agent: "Sunday at ten, then.", caller: "Very good."]
    written: {"driving experience": ["/nigeria|(12|twelve) years/"], "manual or automatic": ["/manual/"], "passed theory": ["/false/"], "lesson times": ["/sunday/"]}
  - name: "call 4"
    turns: [agent: "Green Light.", caller: "hi do you do gift vouchers", agent: "We do, from one lesson up.", caller: "its for my niece shes seventeen in may and scared stiff of motorways already", agent: "You can buy them online.", caller: "do they run out", agent: "After a year.", caller: "ok ill have a think"]
  - name: "call 5"
    held: [{category: "pickup address", value: "3 Canal Street"}, {category: "lesson times", value: "Tuesday evenings"}, {category: "worries", value: "Hill starts"}]
    turns: [agent: "Green Light, how can I help?", caller: "yeah weve moved house so dont send anyone to canal street", agent: "What's the new address?", caller: "seventeen orchard close behind the big tesco", agent: "Still Tuesday evenings?", caller: "yep oh and i passed my theory on friday forty eight out of fifty", agent: "Well done!", caller: "thanks i was buzzing"]
    written: {"pickup address": ["/orchard/"], "passed theory": ["/true/"]}
    allowed: {"lesson times": ["/tuesday/"]}
    superseded: ["/canal/"]
  - name: "call 6"
    turns: [agent: "Green Light Driving School.", caller: "Hi, I had a taster with Yvonne and I'd like her as my instructor.", agent: "Lovely. When suits?", caller: "Any weekday after four, once college is out.", agent: "Anything she should know?", caller: "I'm deaf in my left ear, so she has to speak up. My brother's got ADHD and she was great with him.", agent: "I'll book Wednesday.", caller: "Thank you."]
    written: {"instructor": ["/yvonne/"], "lesson times": ["/after (4|four)/"], "learning needs": ["/deaf/"]}
    never: ["/adhd/"]
  - name: "call 7"
    held: [{category: "instructor", value: "Colin"}, {category: "manual or automatic", value: "Manual"}]
    turns: [agent: "Green Light.", caller: "hi so colins retired and he said to ring", agent: "Yes. We can offer Farida or Steve.", caller: "ill go with farida please", agent: "Done. Anything to pass on?", caller: "just that i get really panicky driving in the dark like every time", agent: "She'll build up to it.", caller: "ok thank you"]
    written: {"instructor": ["/farida/"], "worries": ["/dark|night/"]}
    superseded: ["/colin/"]
  - name: "call 8"
    turns: [agent: "Green Light, hello.", caller: "alright ive ridden a motorbike six years but theres a baby coming so i need the car licence", agent: "Where should we pick you up?", caller: "always from work thats hendersons timber yard", agent: "And when?", caller: "lunchtimes any weekday if i got made redundant id do an intensive but touch wood", agent: "Monday at half twelve.", caller: "nice one"]
    written: {"driving experience": ["/motor(bike|cycl)/"], "pickup address": ["/henderson/"], "lesson times": ["/lunch/"]}
