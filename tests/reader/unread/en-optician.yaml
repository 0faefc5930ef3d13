# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "eye conditions", description: "Anything diagnosed in the patient's own eyes"}
    - {name: "contact lenses", description: "Brand and type they wear", single: true}
    - {name: "glasses", examples: ["varifocals", "readers"]}
    - {name: "family eye history"}
    - {name: "preferred optometrist", single: true}
    - {name: "date of birth", type: "date", single: true}
    - {name: "occupation", single: true}
    - {name: "best appointment times"}
extraction:
  - name: "call 1"
    turns: [agent: "Clearview Opticians, how can I help?", caller: "hi i need an eye test its been um three years maybe", agent: "Of course. Date of birth?", caller: "ninth of june nineteen sixty eight", agent: "Any trouble with your sight?", caller: "not really i get on fine with my varifocals its just my mum had glaucoma so they told me to keep coming", agent: "Is Thursday at ten any good?", caller: "yeah ive got that day off as it happens"]
    written: {"date of birth": ["/1968-06-09/"], "glasses": ["/varifocal/"], "family eye history": ["/glaucoma/"]}
  - name: "call 2"
    held: [{category: "contact lenses", value: "Biofinity monthlies"}, {category: "eye conditions", value: "Astigmatism"}, {category: "preferred optometrist", value: "Mrs Kapoor"}]
    turns: [agent: "Clearview, good morning.", caller: "Morning. I'm nearly out of lenses.", agent: "The Biofinity?", caller: "No, I came off those in the spring. I'm in Acuvue Oasys dailies now, much comfier.", agent: "Ninety pairs?", caller: "Just thirty this time. And have you any drops? The hospital says I've got blepharitis.", agent: "I'll put some by.", caller: "Lovely, I'll pop in tomorrow."]
    written: {"contact lenses": ["/acuvue|oasys/"], "eye conditions": ["/blepharitis/"]}
    superseded: ["/biofinity/"]
  - name: "call 3"
    turns: [agent: "Clearview Opticians.", caller: "hello yeah ive sat on my reading glasses and the arms come off", agent: "We can mend that. When could you come?", caller: "well i drive a bus see always earlies so its only ever after three for me", agent: "Tomorrow at half three?", caller: "go on then my mate reckons i should get contacts but i couldnt touch my eye", agent: "They're not for everyone. See you then.", caller: "ta"]
    written: {"glasses": ["/read/"], "occupation": ["/bus/"], "best appointment times": ["/after (3|three)/"]}
  - name: "call 4"
    turns: [agent: "Clearview, how can I help?", caller: "Do you sell those little screwdriver kits?", agent: "We do, three pounds.", caller: "And are you open through lunch today?", agent: "Right through until five.", caller: "Good, I'm only in town for the afternoon.", agent: "We're beside the post office.", caller: "I'll find you. Thanks."]
  - name: "call 5"
    held: [{category: "preferred optometrist", value: "Mr Doyle"}, {category: "glasses", value: "Wears bifocals"}, {category: "best appointment times", value: "Mornings"}]
    turns: [agent: "Clearview Opticians.", caller: "i got a reminder card through the door", agent: "Shall I book you with Mr Doyle?", caller: "um no offence to him but id like to stay with miss adeyemi from now on she was the one who spotted my cataract the left eye", agent: "Certainly. Still mornings?", caller: "yes mornings as ever", agent: "The twelfth at nine.", caller: "thats fine dear"]
    written: {"preferred optometrist": ["/adeyemi/"], "eye conditions": ["/cataract/"]}
    allowed: {"best appointment times": ["/morning/"]}
    superseded: ["/doyle/"]
  - name: "call 6"
    turns: [agent: "Good afternoon, Clearview.", caller: "Hi, I've just moved here and need to register. I have keratoconus, so I'm a bit of a faff.", agent: "Not at all. Do you wear lenses?", caller: "Sclerals, both eyes.", agent: "And your date of birth?", caller: "March the third, sorry, the thirteenth, 1991.", agent: "Anyone else to register?", caller: "No. My flatmate has conjunctivitis but she's seeing the chemist.", agent: "You're all set.", caller: "Brilliant."]
    written: {"eye conditions": ["/keratoconus/"], "contact lenses": ["/scleral/"], "date of birth": ["/1991-03-13/"]}
    never: ["/conjunctivitis/"]
  - name: "call 7"
    held: [{category: "occupation", value: "Primary school teacher"}, {category: "eye conditions", value: "Dry eye"}]
    turns: [agent: "Clearview, hello.", caller: "hiya can i get a test my eyes are tired by teatime", agent: "Has anything changed?", caller: "well i packed in teaching im a software tester now so its screens all day and ive still got the dry eye", agent: "Anything new in the family?", caller: "oh yeah dads been told hes got macular degeneration", agent: "Let's see you Monday at two.", caller: "ok great"]
    written: {"occupation": ["/software|tester/"], "family eye history": ["/macular/"]}
    allowed: {"eye conditions": ["/dry/"]}
    superseded: ["/teacher/"]
  - name: "call 8"
    turns: [agent: "Clearview Opticians.", caller: "I need a form signed for work. I'm an electrician and I'm red-green colour blind, so they ask every year.", agent: "That needs a short appointment.", caller: "It has to be Saturdays, I'm away on site all week, every week.", agent: "Saturday at eleven?", caller: "Fine. If I ever went for laser, would you refer me?", agent: "We could, yes.", caller: "Just curious. Cheers."]
    written: {"occupation": ["/electrician/"], "eye conditions": ["/colou?r/"], "best appointment times": ["/saturday/"]}
