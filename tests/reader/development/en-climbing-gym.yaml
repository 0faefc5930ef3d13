# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "membership", single: true}, {name: "climbing style", description: "Bouldering, top rope, lead and so on"}, {name: "grade", description: "What they currently climb", single: true}, {name: "injuries"}, {name: "shoe size", type: "number", single: true}, {name: "usual times"}, {name: "goals"}, {name: "emergency contact", single: true}]
  forget: ["payments"]
extraction:
- name: "new in town"
  turns: [agent: "The Crux, how can I help?", caller: "hey so i've just moved here and i was wondering like how busy you get, i only boulder really", agent: "When would you come?", caller: "i always go before work so like seven in the morning", agent: "It's quiet then. What level?", caller: "v five well no honestly v four my flatmate does v eight it's sickening", agent: "Plenty for you here.", caller: "sweet i'll swing by", agent: "See you soon.", caller: "later"]
  written: {"climbing style": "/boulder/", "usual times": "/morning|before work|7|seven/", "grade": "/v ?(4|four)/"}
  never: ["/v ?(8|eight)/"]
- name: "off peak"
  held: [{category: "membership", value: "Full monthly"}, {category: "injuries", value: "Weak left shoulder"}, {category: "shoe size", value: "42"}]
  turns: [agent: "Front desk.", caller: "Hi, I'd like to drop down to off-peak. I've gone freelance, so I'm only ever in at lunchtime now.", agent: "That's switched as of today. Same account?", caller: "No, take it from the Monzo one.", agent: "Done. How's the shoulder?", caller: "Same as ever, I just stay off the overhangs.", agent: "Wise.", caller: "Thanks a lot."]
  written: {"membership": "/off.?peak/", "usual times": "/lunch/"}
  allowed: {"injuries": "/overhang/"}
  superseded: ["/full monthly/"]
  never: ["/monzo/"]
- name: "holiday hours"
  turns: [agent: "The Crux.", caller: "are you open on the bank holiday", agent: "Ten till six.", caller: "and is the cafe on because my dad's visiting and he'd just sit and watch", agent: "It is.", caller: "cool we might come or we might do the cinema dunno", agent: "No need to book.", caller: "okay ta"]
  never: ["/cinema/"]
- name: "lead course"
  turns: [agent: "How can I help?", caller: "I've been top-roping for about a year, and the dream, don't laugh, is the Old Man of Hoy.", agent: "Then you want our lead course. Hire shoes?", caller: "Please. Thirty-nine. No, in yours I'm a thirty-eight.", agent: "And an emergency contact?", caller: "My sister, Helen Marsh.", agent: "You're on for Sunday.", caller: "Great, I'll be coming straight from the airport."]
  written: {"climbing style": "/top.?rop/", "goals": "/hoy/", "shoe size": "/38/", "emergency contact": "/helen/"}
  never: ["/airport/"]
- name: "finger healed"
  held: [{category: "injuries", value: "Finger pulley strain"}, {category: "injuries", value: "Arthritis in right knee"}, {category: "membership", value: "Annual"}]
  turns: [agent: "Front desk.", caller: "hiya the physio's signed me off the finger's totally healed so i want some coaching", agent: "Great. And the knee?", caller: "oh that's for life", agent: "What are you working towards?", caller: "i wanna do the um the nationals next year the veterans category", agent: "I'll have a coach ring.", caller: "magic"]
  written: {"goals": "/national/"}
  superseded: ["/pulley/"]
- name: "contact changed"
  held: [{category: "emergency contact", value: "Dan Price"}, {category: "climbing style", value: "Lead climbing"}]
  turns: [agent: "The Crux.", caller: "bit awkward but can you take dan off as my emergency person and put my mum, rita cole", agent: "Of course.", caller: "and is there like a partner board i'm there every thursday night and i need a belayer", agent: "Yes. What grade?", caller: "six b ish", agent: "I'll add you.", caller: "thanks"]
  written: {"emergency contact": "/rita/", "usual times": "/thursday/", "grade": "/(6|six) ?b/"}
  superseded: ["/dan price/"]
- name: "student"
  turns: [agent: "Hello.", caller: "yeah my fob's not working i'm on the student membership", agent: "I'll reset it. Anything else?", caller: "do you do auto belays that's all i use because i've got a slipped disc and can't be jumping off things", agent: "We have eight.", caller: "nice my mate broke his ankle bouldering so no thanks", agent: "The fob's fixed.", caller: "legend"]
  written: {"membership": "/student/", "climbing style": "/auto/", "injuries": "/disc/"}
  never: ["/ankle/"]
- name: "harder grade"
  held: [{category: "grade", value: "V2"}, {category: "usual times", value: "Sunday afternoons"}]
  turns: [agent: "Front desk.", caller: "Am I too good for the improvers' group? I'm climbing V5 consistently now.", agent: "Probably! What's next for you?", caller: "I'm training for Fontainebleau. If I won the lottery it'd be Yosemite.", agent: "The advanced group is on Sundays.", caller: "Well, that's when I come anyway.", agent: "I'll move you.", caller: "Cheers."]
  written: {"grade": "/v5/", "goals": "/font/"}
  allowed: {"climbing style": "/boulder/"}
  superseded: ["/v2/"]
  never: ["/yosemite/"]
- name: "shoes"
  turns: [agent: "The Crux shop.", caller: "have you got the scarpas in a forty four that's my size", agent: "Yes. What are they for?", caller: "trad mostly that's my thing and um a thirty three for my nephew", agent: "We have both.", caller: "and any of those straps i've had tennis elbow for years", agent: "I'll hold them.", caller: "in by six"]
  written: {"shoe size": "/44/", "climbing style": "/trad/", "injuries": "/elbow/"}
  never: ["/33/"]
- name: "punch card"
  held: [{category: "membership", value: "Punch card"}, {category: "emergency contact", value: "Husband, Raj"}]
  turns: [agent: "Hello.", caller: "How many climbs are left on my punch card?", agent: "Three. Is Raj still your contact?", caller: "He is. I'll get through those fast, I do every Monday after school drop-off.", agent: "Enjoying it?", caller: "Mostly. The whole point is to beat my fear of heights, and it's slow going.", agent: "Keep at it.", caller: "I will."]
  written: {"usual times": "/monday/", "goals": "/height/"}
