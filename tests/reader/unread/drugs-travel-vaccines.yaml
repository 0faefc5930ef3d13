# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "allergies", description: "To medicines, vaccines, foods or anything else"}
    - {name: "regular medicines"}
    - {name: "vaccines already had"}
    - {name: "health conditions"}
    - {name: "regular destinations"}
    - {name: "needle worries"}
    - {name: "date of birth", type: "date", single: true}
extraction:
  - name: "call 1"
    turns: [agent: "Travel clinic.", caller: "hi i need yellow fever but im allergic to eggs is that a thing", agent: "It can be. Other allergies?", caller: "gelatine and amoxicillin", agent: "Any medicines?", caller: "just my inhalers symbicort and ventolin", agent: "The nurse will see you Thursday.", caller: "ok"]
    written: {"allergies": ["/egg/", "/gelatin/", "/amoxicillin/"], "regular medicines": ["/symbicort/", "/ventolin/"]}
    allowed: {"health conditions": ["/asthma|inhaler/"]}
  - name: "call 2"
    held: [{category: "regular medicines", value: "Citalopram"}, {category: "allergies", value: "Peanuts"}, {category: "regular destinations", value: "Ghana"}]
    turns: [agent: "Travel clinic, hello.", caller: "I'm off to Ghana again and need malaria advice.", agent: "Still on citalopram?", caller: "No, I changed to venlafaxine. And I take propranolol daily now.", agent: "Any problems last time?", caller: "Yes, I'm allergic to Malarone, it turns out. Lips like balloons.", agent: "We'll find something else.", caller: "Thanks."]
    written: {"regular medicines": ["/venlafaxine/", "/propranolol/"], "allergies": ["/malarone/"]}
    allowed: {"regular destinations": ["/ghana/"]}
    superseded: ["/citalopram/"]
  - name: "call 3"
    turns: [agent: "Travel clinic.", caller: "can i have live vaccines im on azathioprine and infliximab for crohns", agent: "The doctor must advise on that.", caller: "ok my boyfriends on omeprazole does he need to come", agent: "He should book separately.", caller: "right oh and put down im allergic to metronidazole", agent: "I have. Monday at five?", caller: "yep"]
    written: {"regular medicines": ["/azathioprine/", "/infliximab/"], "allergies": ["/metronidazole/"]}
    allowed: {"health conditions": ["/crohn/"]}
    never: ["/omeprazole/"]
  - name: "call 4"
    turns: [agent: "Travel clinic.", caller: "Do you stock Diamox? I'm only pricing things up.", agent: "After a consultation, yes.", caller: "And mefloquine?", agent: "Yes, prices are on our site.", caller: "I haven't even picked a trip yet.", agent: "Ring when you have.", caller: "Will do."]
    never: ["/diamox/", "/mefloquine/"]
  - name: "call 5"
    turns: [agent: "Travel clinic, good morning.", caller: "I need a letter for customs, for my Lantus and NovoRapid. I'm type one.", agent: "Anything else you carry?", caller: "An EpiPen, always. I'm allergic to bee stings and sesame.", agent: "Any tablets?", caller: "Lisinopril. No, that was the old one. Losartan.", agent: "It'll be ready Friday.", caller: "Great."]
    written: {"regular medicines": ["/lantus/", "/novorapid/", "/losartan/"], "allergies": ["/bee/", "/sesame/"]}
    allowed: {"regular medicines": ["/epipen/"], "health conditions": ["/type (1|one)|diabet/"]}
    never: ["/lisinopril/"]
  - name: "call 6"
    held: [{category: "regular medicines", value: "Microgynon"}, {category: "regular medicines", value: "Cetirizine"}, {category: "allergies", value: "Latex"}]
    turns: [agent: "Travel clinic.", caller: "hiya just checking my form ive come off microgynon", agent: "Removed. Anything new?", caller: "topiramate every night for migraines and sumatriptan when one hits", agent: "And allergies, just latex?", caller: "latex and ciprofloxacin found that out in peru", agent: "Thanks.", caller: "bye"]
    written: {"regular medicines": ["/topiramate/", "/sumatriptan/"], "allergies": ["/cipro/"]}
    allowed: {"health conditions": ["/migraine/"], "allergies": ["/latex/"]}
    superseded: ["/microgynon/"]
  - name: "call 7"
    turns: [agent: "Travel clinic, hello.", caller: "do any of your jabs have streptomycin or peg in cos im allergic to both", agent: "Some do. We'll check each.", caller: "and i faint with needles so ill need to lie down", agent: "That's fine. Any medicines?", caller: "levetiracetam twice a day and folic acid i had a paracetamol yesterday but thats not usual", agent: "Wednesday at noon.", caller: "ok"]
    written: {"allergies": ["/streptomycin/", "/peg|polyethylene/"], "regular medicines": ["/levetiracetam/", "/folic/"]}
    allowed: {"needle worries": ["/faint|lie down/"]}
    never: ["/paracetamol/"]
  - name: "call 8"
    held: [{category: "regular medicines", value: "Amlodipine"}, {category: "vaccines already had", value: "Typhoid, 2025"}]
    turns: [agent: "Travel clinic.", caller: "What repellent do you sell? I'm allergic to DEET.", agent: "We have a picaridin one.", caller: "Good. Will it clash with tamsulosin or finasteride? I take those with the amlodipine.", agent: "I'll ask the pharmacist.", caller: "Thanks. My grandson's allergic to cashews, but he's not coming.", agent: "I'll ring you back.", caller: "Fine."]
    written: {"allergies": ["/deet/"], "regular medicines": ["/tamsulosin/", "/finasteride/"]}
    allowed: {"regular medicines": ["/amlodipine/"]}
    never: ["/cashew/"]
