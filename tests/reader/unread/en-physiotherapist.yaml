# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "injuries and conditions", description: "Ongoing problems the patient has"}
    - {name: "past operations"}
    - {name: "sport and exercise"}
    - {name: "job", single: true}
    - {name: "health insurer", single: true}
    - {name: "usual physio", single: true}
    - {name: "treatment preferences", description: "What they like or will not have"}
    - {name: "availability"}
extraction:
  - name: "call 1"
    turns: [agent: "Riverside Physio, how can I help?", caller: "yeah so ive had plantar fasciitis for about a year and im sick of it", agent: "Are you on your feet a lot?", caller: "im a postman so yeah like eleven miles a day", agent: "Are you paying yourself?", caller: "no im with bupa no sorry axa bupa is the wifes", agent: "I have Wednesday at four.", caller: "thatll do"]
    written: {"injuries and conditions": ["/plantar/"], "job": ["/post/"], "health insurer": ["/axa/"]}
    allowed: {"sport and exercise": ["/miles/"]}
    never: ["/bupa/"]
  - name: "call 2"
    held: [{category: "health insurer", value: "Vitality"}, {category: "usual physio", value: "Hannah"}, {category: "sport and exercise", value: "Plays netball"}]
    turns: [agent: "Riverside Physio.", caller: "Hi, can I book with Hannah as usual?", agent: "Friday at nine. Bill Vitality?", caller: "Ah, no, work moved us all to Aviva in October.", agent: "I'll update that.", caller: "And tell her no more acupuncture, ever. I nearly fainted.", agent: "Noted.", caller: "Thanks so much."]
    written: {"health insurer": ["/aviva/"], "treatment preferences": ["/acupuncture|needle/"]}
    allowed: {"usual physio": ["/hannah/"]}
    superseded: ["/vitality/"]
  - name: "call 3"
    turns: [agent: "Hello, Riverside.", caller: "Hello. I had my right hip replaced in 2022 and I'd like to get it moving better.", agent: "What do you do to keep active?", caller: "I swim twice a week. My husband plays squash but that's beyond me.", agent: "Any other conditions?", caller: "Osteoporosis, so they tell me.", agent: "Tuesday at eleven?", caller: "Could it be twelve? The boiler man's coming.", agent: "Twelve it is.", caller: "Thank you."]
    written: {"past operations": ["/hip/"], "sport and exercise": ["/swim/"], "injuries and conditions": ["/osteoporosis/"]}
    allowed: {"injuries and conditions": ["/hip/"]}
    never: ["/squash/"]
  - name: "call 4"
    turns: [agent: "Riverside Physio.", caller: "hi im stuck behind a tractor im gonna be ten minutes late", agent: "For the two o'clock?", caller: "yeah sorry", agent: "That's fine.", caller: "can i leave the car out front just today", agent: "Yes, there's a space.", caller: "cheers see you in a bit"]
  - name: "call 5"
    held: [{category: "sport and exercise", value: "Road running"}, {category: "injuries and conditions", value: "Arthritis in left knee"}, {category: "job", value: "Solicitor"}]
    turns: [agent: "Riverside, good morning.", caller: "morning im due a review on the knee", agent: "How's the running?", caller: "ive given it up for good to be honest i row now three times a week down at the club", agent: "When suits you?", caller: "i can only ever do before eight because of court", agent: "Half seven on Monday?", caller: "perfect"]
    written: {"sport and exercise": ["/row/"], "availability": ["/before (8|eight)/"]}
    allowed: {"sport and exercise": ["/(gave|given|stopped|longer|quit).*run/"]}
    superseded: ["/running/"]
  - name: "call 6"
    turns: [agent: "Riverside Physio.", caller: "Hi. I've got a frozen shoulder, which isn't ideal for a hairdresser.", agent: "No. Have you a preference who you see?", caller: "Anyone, as long as it's a woman. I always ask for that.", agent: "Of course. Thursday at two?", caller: "Yes. If it came to surgery, would you do the rehab?", agent: "We would.", caller: "Hopefully it won't. Bye."]
    written: {"injuries and conditions": ["/shoulder/"], "job": ["/hairdress/"], "treatment preferences": ["/woman|female/"]}
    allowed: {"usual physio": ["/woman|female/"]}
  - name: "call 7"
    held: [{category: "usual physio", value: "Marek"}, {category: "injuries and conditions", value: "Sciatica"}]
    turns: [agent: "Hello, Riverside.", caller: "hi its the sciatica again same old", agent: "Marek's away this week. Would Joy do?", caller: "just this once yeah then back to marek", agent: "Anything she should know?", caller: "erm i dont think i ever said i had a hernia repair in twenty nineteen and i do pilates every sunday now", agent: "Thanks. Tomorrow at five.", caller: "smashing"]
    written: {"past operations": ["/hernia/"], "sport and exercise": ["/pilates/"]}
    allowed: {"injuries and conditions": ["/sciatica/"], "usual physio": ["/marek/"]}
  - name: "call 8"
    turns: [agent: "Riverside Physio.", caller: "do you see climbers i boulder most nights and my elbows grumbling", agent: "We do. Has it been diagnosed?", caller: "yeah tennis elbow the gp said its been months never played tennis in my life", agent: "Which days work?", caller: "fridays are my day off so always fridays really", agent: "This Friday at ten.", caller: "sound"]
    written: {"sport and exercise": ["/climb|boulder/"], "injuries and conditions": ["/elbow/"], "availability": ["/friday/"]}
