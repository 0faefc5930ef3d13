# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "children", description: "Names and ages of their campers"}, {name: "child's allergies"}, {name: "child's medication"}, {name: "swimming ability"}, {name: "authorised pickup", description: "Who may regularly collect"}, {name: "bus stop", single: true}, {name: "favourite activities"}, {name: "school", single: true}]
extraction:
- name: "first summer"
  turns: [agent: "Camp Pinewood.", caller: "hi i want to sign up my daughter maya she's eight no nine", agent: "Any allergies?", caller: "peanuts and i get hay fever but that's me", agent: "Can she swim?", caller: "not at all she needs floats", agent: "I'll send the form.", caller: "thanks"]
  written: {"children": "/maya/", "child's allergies": "/peanut/", "swimming ability": "/not|float|non|can't/"}
  never: ["/hay fever/"]
- name: "new stop"
  held: [{category: "bus stop", value: "Library"}, {category: "children", value: "Leo, 10"}]
  turns: [agent: "Hello.", caller: "We've moved, so Leo will get the bus at Elm Park from now on.", agent: "Changed. Anything else?", caller: "He's been put on an inhaler, Ventolin.", agent: "Please pack it.", caller: "I will. His cousin's on Ritalin and it's a whole saga.", agent: "Ours is one form.", caller: "Good."]
  written: {"bus stop": "/elm/", "child's medication": "/ventolin|inhaler/"}
  superseded: ["/library/"]
  never: ["/ritalin/"]
- name: "rain"
  turns: [agent: "Camp Pinewood.", caller: "is the cookout still on with this rain", agent: "Yes, in the barn.", caller: "ok i might be ten minutes late", agent: "No problem.", caller: "traffic's awful by the stadium", agent: "Drive safely.", caller: "will do"]
  never: ["/stadium/"]
- name: "archer"
  turns: [agent: "How can I help?", caller: "Any room in July for my son Omar? He's twelve and mad about archery.", agent: "Yes. Which school?", caller: "Hillcrest Middle.", agent: "Who collects?", caller: "Me, or his grandma Nadia every Friday.", agent: "All set.", caller: "Great."]
  written: {"children": "/omar/", "favourite activities": "/archery/", "school": "/hillcrest/", "authorised pickup": "/nadia/"}
- name: "nanny left"
  held: [{category: "authorised pickup", value: "Nanny, Clara"}, {category: "child's allergies", value: "Ella is allergic to egg"}, {category: "children", value: "Ella, 7"}]
  turns: [agent: "Hello.", caller: "can you take clara off the list she doesn't work for us anymore", agent: "Who instead?", caller: "my brother tom he'll do it all summer", agent: "How's Ella getting on?", caller: "oh she lives for the pottery it's all we hear", agent: "Lovely.", caller: "yeah thanks"]
  written: {"authorised pickup": "/tom/", "favourite activities": "/pottery/"}
  superseded: ["/clara/"]
- name: "twins"
  turns: [agent: "Camp Pinewood.", caller: "i've got twins ben and ava they're eleven", agent: "Do they swim?", caller: "both really strong swimmers", agent: "Medical needs?", caller: "ben takes insulin ava's just got a cold this week", agent: "Our nurse will call.", caller: "okay"]
  written: {"children": ["/ben/", "/ava/"], "swimming ability": "/strong/", "child's medication": "/insulin/"}
  never: ["/cold/"]
- name: "learned to swim"
  held: [{category: "swimming ability", value: "Sam is a non-swimmer"}, {category: "bus stop", value: "Town Hall"}]
  turns: [agent: "Hello.", caller: "Big news, Sam can swim fifty metres now.", agent: "Wonderful!", caller: "Less good, we found out he's allergic to wasp stings.", agent: "Noted. Same bus stop?", caller: "Yes, only tomorrow I'll drop him at the marina.", agent: "Fine.", caller: "Bye."]
  written: {"swimming ability": "/50|fifty/", "child's allergies": "/wasp/"}
  allowed: {"children": "/sam/"}
  superseded: ["/non-swimmer/"]
- name: "horses"
  turns: [agent: "How can I help?", caller: "do you have riding because my girl priya adores horses", agent: "We do.", caller: "if her friend goes she might try sailing i doubt it", agent: "Which stop would she use?", caller: "um station road that's ours", agent: "I'll hold a place.", caller: "brilliant"]
  written: {"children": "/priya/", "favourite activities": "/horse|riding/", "bus stop": "/station/"}
  never: ["/sailing/"]
- name: "off melatonin"
  held: [{category: "child's medication", value: "Jack takes melatonin"}, {category: "children", value: "Jack, 13"}]
  turns: [agent: "Camp Pinewood.", caller: "updating jack's form he's off the melatonin completely", agent: "Anything else?", caller: "he's at westfield academy these days", agent: "Activity choices?", caller: "kayaking that's always been his favourite", agent: "Done.", caller: "cheers"]
  written: {"school": "/westfield/", "favourite activities": "/kayak/"}
  superseded: ["/melatonin/"]
- name: "sibling"
  held: [{category: "children", value: "Zoe, 10"}, {category: "school", value: "St Anne's"}]
  turns: [agent: "Hello.", caller: "Zoe's coming back, and her little brother Finn is six, so he's joining.", agent: "Also at St Anne's?", caller: "That's right.", agent: "Allergies?", caller: "Finn's allergic to kiwi. Not dairy, we had that ruled out.", agent: "Thank you.", caller: "Thanks."]
  written: {"children": "/finn/", "child's allergies": "/kiwi/"}
