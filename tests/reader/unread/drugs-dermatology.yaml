# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "allergies", description: "Drugs and substances the patient reacts to"}
    - {name: "current medication", description: "Tablets, creams and injections they use"}
    - {name: "skin conditions"}
    - {name: "other conditions"}
    - {name: "consultant", single: true}
    - {name: "pharmacy", single: true}
    - {name: "occupation", single: true}
extraction:
  - name: "call 1"
    turns: [agent: "Dermatology clinic.", caller: "hi im new its for my acne", agent: "What are you using?", caller: "lymecycline every morning and um adapalene gel at night", agent: "Any allergies?", caller: "benzoyl peroxide my eyes swelled shut and penicillin", agent: "Tuesday at two.", caller: "ok thanks"]
    written: {"current medication": ["/lymecycline/", "/adapalene/"], "allergies": ["/benzoyl/", "/penicillin/"]}
    allowed: {"skin conditions": ["/acne/"]}
  - name: "call 2"
    held: [{category: "current medication", value: "Methotrexate weekly"}, {category: "current medication", value: "Dovobet gel"}, {category: "allergies", value: "Latex"}]
    turns: [agent: "Dermatology, hello.", caller: "Do I still need bloods? I'm off the methotrexate and on adalimumab now.", agent: "Yes, less often. Still on Dovobet?", caller: "Yes. And my GP's added ramipril.", agent: "I'll book them.", caller: "No chlorhexidine wipes, please. I've turned out to be allergic.", agent: "Noted.", caller: "Thanks."]
    written: {"current medication": ["/adalimumab/", "/ramipril/"], "allergies": ["/chlorhexidine/"]}
    allowed: {"current medication": ["/dovobet/"]}
    superseded: ["/methotrexate/"]
  - name: "call 3"
    turns: [agent: "Dermatology clinic.", caller: "my patch tests came back im allergic to nickel lanolin and ppd which is great for a hairdresser", agent: "I'll tell the nurse.", caller: "can i keep on with the tacrolimus ointment i use it twice a week", agent: "She'll ring you about that.", caller: "my sister gets dupixent injections for hers", agent: "You can ask at your review.", caller: "ok"]
    written: {"allergies": ["/nickel/", "/lanolin/", "/ppd|phenylenediamine/"], "current medication": ["/tacrolimus/"]}
    allowed: {"occupation": ["/hairdress/"]}
    never: ["/dupixent/"]
  - name: "call 4"
    turns: [agent: "Dermatology.", caller: "Hello, does your clinic prescribe isotretinoin? I'm writing an article.", agent: "Our consultants can.", caller: "And if someone were allergic to soya, would that matter?", agent: "You'd need the press office.", caller: "Can you put me through?", agent: "One moment.", caller: "Thanks."]
    never: ["/isotretinoin/", "/soya/"]
  - name: "call 5"
    turns: [agent: "Dermatology clinic.", caller: "I'm having a mole off on Friday and thought I should say I take clopidogrel.", agent: "Thank you. Anything else?", caller: "Levothyroxine, and atorvastatin. Sorry, rosuvastatin.", agent: "I'll pass it on.", caller: "Lidocaine's fine, but Elastoplast blisters me and codeine gives me hives.", agent: "We'll avoid both.", caller: "Good."]
    written: {"current medication": ["/clopidogrel/", "/levothyroxine/", "/rosuvastatin/"], "allergies": ["/elastoplast/", "/codeine/"]}
    allowed: {"skin conditions": ["/mole/"]}
    never: ["/atorvastatin/"]
  - name: "call 6"
    held: [{category: "current medication", value: "Doxycycline"}, {category: "skin conditions", value: "Rosacea"}, {category: "allergies", value: "Aspirin"}]
    turns: [agent: "Dermatology, good morning.", caller: "hi the hospital stopped my doxycycline i came up in welts they said its an allergy", agent: "Are you all right now?", caller: "yeah fine theyve put me on soolantra cream instead", agent: "Anything else?", caller: "just the sertraline ive been on for years", agent: "I'll tell the doctor.", caller: "ta"]
    written: {"allergies": ["/doxycycline/"], "current medication": ["/soolantra|ivermectin/", "/sertraline/"]}
    superseded: ["/doxycycline/"]
  - name: "call 7"
    turns: [agent: "Dermatology clinic.", caller: "i need my repeat sent to boots thats my chemist", agent: "Which items?", caller: "fexofenadine and montelukast and im on the xolair jab monthly for the urticaria", agent: "Done.", caller: "dont let them swap in anything with ibuprofen im allergic and kiwi too not that youd prescribe that", agent: "No indeed.", caller: "cheers"]
    written: {"current medication": ["/fexofenadine/", "/montelukast/", "/xolair|omalizumab/"], "allergies": ["/ibuprofen/", "/kiwi/"]}
    allowed: {"pharmacy": ["/boots/"], "skin conditions": ["/urticaria/"]}
  - name: "call 8"
    held: [{category: "current medication", value: "Hydroxychloroquine"}, {category: "allergies", value: "Sulfa drugs"}, {category: "consultant", value: "Dr Rahman"}]
    turns: [agent: "Dermatology.", caller: "I'm ringing to update my list before I see Dr Rahman.", agent: "Go ahead.", caller: "Still hydroxychloroquine, plus mycophenolate now, and clobetasol for my scalp.", agent: "Allergies?", caller: "Sulfa, as you know, and neomycin. He mentioned rituximab if things ever got worse, but they haven't.", agent: "Updated.", caller: "Thank you."]
    written: {"current medication": ["/mycophenolate/", "/clobetasol/"], "allergies": ["/neomycin/"]}
    allowed: {"current medication": ["/hydroxychloroquine/"], "allergies": ["/sulfa/"]}
    never: ["/rituximab/"]
