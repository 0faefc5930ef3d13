# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "their dogs", description: "Name and breed"}
    - {name: "usual cut", single: true}
    - {name: "dog's health and allergies"}
    - {name: "behaviour", description: "Fears, biting, handling tips"}
    - {name: "favourite groomer", single: true}
    - {name: "vet", single: true}
    - {name: "weeks between grooms", type: "number", single: true}
    - {name: "drop-off times"}
extraction:
  - name: "call 1"
    turns: [agent: "Muddy Paws.", caller: "hi ive got a cockapoo called biscuit and hes a right state", agent: "How do you like him done?", caller: "we always have the teddy bear cut", agent: "Anything we should know?", caller: "hes petrified of the dryer and oatmeal shampoo brings him out in a rash", agent: "Thursday at ten?", caller: "yes please"]
    written: {"their dogs": ["/biscuit/"], "usual cut": ["/teddy/"], "behaviour": ["/dryer/"], "dog's health and allergies": ["/oatmeal/"]}
    allowed: {"their dogs": ["/cockapoo/"]}
  - name: "call 2"
    held: [{category: "their dogs", value: "Mabel, a Westie"}, {category: "weeks between grooms", value: "8"}, {category: "favourite groomer", value: "Chloe"}]
    turns: [agent: "Muddy Paws, hello.", caller: "Hello, Mabel's getting matted between visits. Let's make it every six weeks from now on.", agent: "Sure. With Chloe?", caller: "Yes. And she's been diagnosed with arthritis, Mabel, not Chloe, so go gently on the back legs.", agent: "We will. The ninth?", caller: "Fine. My son will bring her that day.", agent: "See you then.", caller: "Bye."]
    written: {"weeks between grooms": ["/^6/"], "dog's health and allergies": ["/arthritis/"]}
    allowed: {"behaviour": ["/legs/"], "favourite groomer": ["/chloe/"]}
    superseded: ["/^8/"]
  - name: "call 3"
    turns: [agent: "Muddy Paws.", caller: "Do you take big dogs? Odin's a Newfoundland.", agent: "We do. Who's your vet?", caller: "Parkside. No, sorry, that was the old place. Willow Vets.", agent: "Any issues?", caller: "He snaps if you touch his paws. My sister's spaniel has epilepsy but he's fit as a fiddle.", agent: "Monday at nine?", caller: "Great."]
    written: {"their dogs": ["/odin/"], "vet": ["/willow/"], "behaviour": ["/paws/"]}
    allowed: {"their dogs": ["/newfoundland/"]}
    never: ["/epilep/", "/parkside/"]
  - name: "call 4"
    turns: [agent: "Muddy Paws.", caller: "hi did i leave an umbrella there this morning", agent: "A green one?", caller: "thats it", agent: "It's behind the desk.", caller: "ill grab it about five", agent: "We're here until six.", caller: "star thank you"]
  - name: "call 5"
    held: [{category: "their dogs", value: "Rufus, a Labrador"}, {category: "their dogs", value: "Pip, a Jack Russell"}, {category: "vet", value: "Abbey Vets"}]
    turns: [agent: "Muddy Paws, good morning.", caller: "hi um its just pip this time we lost rufus in november", agent: "Oh, I'm so sorry.", caller: "thanks he was fourteen weve taken on a little whippet though called fern", agent: "Bring her along. What time?", caller: "it always has to be before nine cos of work", agent: "Friday, half eight.", caller: "ok thanks"]
    written: {"their dogs": ["/fern/"], "drop-off times": ["/before (9|nine)/"]}
    allowed: {"their dogs": ["/pip/", "/whippet/", "/rufus.*(died|passed)|lost rufus/"]}
    superseded: ["/rufus/"]
  - name: "call 6"
    turns: [agent: "Muddy Paws.", caller: "I'd like Jamal again, and always, please. He's the only one Duchess will stand still for.", agent: "Remind me of her breed?", caller: "Standard poodle.", agent: "And the style?", caller: "Lamb clip, same as ever. Could you add a bow this once? It's for a wedding.", agent: "Of course.", caller: "Splendid."]
    written: {"favourite groomer": ["/jamal/"], "their dogs": ["/duchess/"], "usual cut": ["/lamb/"]}
    allowed: {"behaviour": ["/still/"], "their dogs": ["/poodle/"]}
  - name: "call 7"
    held: [{category: "their dogs", value: "Alfie, a schnauzer"}, {category: "usual cut", value: "Hand strip"}, {category: "behaviour", value: "Barks at other dogs"}]
    turns: [agent: "Muddy Paws, hello.", caller: "hiya booking alfie in", agent: "Hand strip as usual?", caller: "yeah same and he still barks at everything on four legs", agent: "Any news?", caller: "hes got a heart murmur they found it at our new vets thats highfield", agent: "We'll keep him calm. Tuesday?", caller: "tuesdays fine this week"]
    written: {"dog's health and allergies": ["/murmur/"], "vet": ["/highfield/"]}
    allowed: {"usual cut": ["/strip/"], "behaviour": ["/bark/"]}
  - name: "call 8"
    turns: [agent: "Muddy Paws.", caller: "hello i want a regular slot for my shih tzu mochi like every four weeks", agent: "Sure. Any health problems?", caller: "shes blind in one eye thats all", agent: "We'll take care.", caller: "and if i got a husky one day would that cost more", agent: "A fair bit more.", caller: "thought so ha"]
    written: {"their dogs": ["/mochi/"], "weeks between grooms": ["/^4/"], "dog's health and allergies": ["/blind/"]}
    allowed: {"their dogs": ["/shih/"]}
    never: ["/husky/"]
