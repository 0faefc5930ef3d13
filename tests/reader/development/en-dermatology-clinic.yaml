# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "skin conditions"}, {name: "current medication", description: "Including creams"}, {name: "allergies"}, {name: "usual doctor", single: true}, {name: "pharmacy", single: true}, {name: "family history", description: "Skin disease in blood relatives"}, {name: "sun exposure", description: "Outdoor work, hobbies, tanning"}, {name: "contact preference", single: true}]
  forget: ["payments"]
extraction:
- name: "mole check"
  turns: [agent: "Lakeside Dermatology.", caller: "yeah hi my wife's been on at me to get a skin check because my dad had melanoma", agent: "Are you in the sun much?", caller: "all day i'm a landscaper", agent: "Any drug allergies?", caller: "uh sulfa drugs she's the one with the penicillin thing", agent: "The eighth at nine?", caller: "that works"]
  written: {"family history": "/melanoma/", "sun exposure": "/landscap|all day|outdoor/", "allergies": "/sulfa/"}
  never: ["/penicillin/"]
- name: "new drug"
  held: [{category: "current medication", value: "Methotrexate"}, {category: "skin conditions", value: "Psoriasis"}, {category: "usual doctor", value: "Dr. Shah"}]
  turns: [agent: "How can I help?", caller: "I need a refill. Dr. Shah took me off methotrexate and I'm on Humira now.", agent: "How's the psoriasis?", caller: "Much calmer, thanks.", agent: "Which pharmacy?", caller: "I always use the Walgreens on Fifth. And the copay goes on my HSA card.", agent: "Sent.", caller: "Thank you."]
  written: {"current medication": "/humira/", "pharmacy": "/walgreens/"}
  superseded: ["/methotrexate/"]
  never: ["/hsa/"]
- name: "reschedule"
  turns: [agent: "Lakeside Dermatology.", caller: "i've got to move tomorrow i got called for jury duty", agent: "The week after?", caller: "um yeah any day", agent: "Wednesday at two.", caller: "hang on let me find a pen okay got it", agent: "See you then.", caller: "bye"]
  never: ["/jury/"]
- name: "rosacea"
  turns: [agent: "Hello.", caller: "I'm new. I've had rosacea for ten years and I use metronidazole gel.", agent: "Anything else you take?", caller: "No. I read about Accutane, but I've never tried it.", agent: "How should we reach you?", caller: "The portal, please. I never pick up the phone.", agent: "I'll send times.", caller: "Great."]
  written: {"skin conditions": "/rosacea/", "current medication": "/metronidazole/", "contact preference": "/portal/"}
  never: ["/accutane/"]
- name: "pharmacy closed"
  held: [{category: "pharmacy", value: "Rite Aid"}, {category: "current medication", value: "Tretinoin cream"}]
  turns: [agent: "Front desk.", caller: "so my rite aid shut down and everything needs to go to costco now", agent: "Including the tretinoin?", caller: "yeah still using that", agent: "Anything else?", caller: "oh for the biopsy i'm allergic to the um the sticky tape the adhesive i blister", agent: "Good to know.", caller: "thanks"]
  written: {"pharmacy": "/costco/", "allergies": "/adhesive|tape/"}
  superseded: ["/rite aid/"]
- name: "eczema"
  turns: [agent: "How can I help?", caller: "my eczema's flaring again i normally see doctor novak", agent: "She's away. Dr. Reed could see you.", caller: "just this once then", agent: "What are you using?", caller: "tacro tacrolimus twice a day and my neighbour's got shingles can i catch that", agent: "Ask the doctor on Friday.", caller: "okay"]
  written: {"skin conditions": "/eczema/", "usual doctor": "/novak/", "current medication": "/tacrolimus/"}
  never: ["/shingles/"]
- name: "stopped tanning"
  held: [{category: "sun exposure", value: "Uses tanning beds weekly"}, {category: "allergies", value: "Lidocaine"}]
  turns: [agent: "Lakeside Dermatology.", caller: "I want a full check. My sister's just been diagnosed with basal cell carcinoma.", agent: "I'm sorry. Do you still use tanning beds?", caller: "No, I gave those up entirely. I do sail every weekend, though.", agent: "And the lidocaine allergy?", caller: "Still there.", agent: "You're in on the third.", caller: "Thanks."]
  written: {"family history": "/basal/", "sun exposure": "/sail/"}
  superseded: ["/tanning/"]
- name: "switch doctor"
  held: [{category: "usual doctor", value: "Dr. Reed"}, {category: "skin conditions", value: "Acne"}]
  turns: [agent: "Hello.", caller: "nothing against doctor reed but i wanna see doctor alvarez from here on", agent: "That's changed. Any new medication?", caller: "my gp started me on spironolactone like daily", agent: "Shall I call to confirm?", caller: "text is always better", agent: "Will do.", caller: "cool"]
  written: {"usual doctor": "/alvarez/", "current medication": "/spironolactone/", "contact preference": "/text/"}
  superseded: ["/reed/"]
- name: "vitiligo"
  turns: [agent: "Front desk.", caller: "do you do the light therapy i have vitiligo on my hands my mother had it too", agent: "We do. Any medication?", caller: "just levothyroxine every morning and i took a tylenol today", agent: "There's a consultation fee.", caller: "fine i'll write a check", agent: "Monday at four?", caller: "good"]
  written: {"skin conditions": "/vitiligo/", "family history": "/mother|vitiligo/", "current medication": "/levothyroxine/"}
  never: ["/tylenol/"]
- name: "golfer"
  held: [{category: "pharmacy", value: "CVS on Main"}, {category: "skin conditions", value: "Actinic keratosis"}]
  turns: [agent: "How can I help?", caller: "Which sunscreen did she recommend? I golf four days a week.", agent: "A mineral one. Any sensitivities?", caller: "I'm allergic to lanolin.", agent: "Should your prescription go to CVS?", caller: "Normally yes, but send this one to the Publix in Tampa, we're there till Sunday.", agent: "Done.", caller: "Obliged."]
  written: {"sun exposure": "/golf/", "allergies": "/lanolin/"}
