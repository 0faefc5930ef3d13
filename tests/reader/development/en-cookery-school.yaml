# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "allergies", description: "The caller's own"}, {name: "diet", single: true}, {name: "skill level", single: true}, {name: "cuisines they like"}, {name: "availability"}, {name: "kitchen equipment"}, {name: "birthday", type: "date", single: true}, {name: "access needs"}]
extraction:
- name: "beginner"
  turns: [agent: "Copper Pot, hello.", caller: "hi um i'm a total beginner like i burn toast", agent: "What do you like eating?", caller: "i love thai my wife's more into french", agent: "Any allergies?", caller: "sesame quite badly", agent: "There's a class on the ninth.", caller: "go on then"]
  written: {"skill level": "/beginner/", "cuisines they like": "/thai/", "allergies": "/sesame/"}
  never: ["/french/"]
- name: "eats fish"
  held: [{category: "diet", value: "Vegan"}, {category: "allergies", value: "Walnuts"}]
  turns: [agent: "How can I help?", caller: "I'd like the seafood day.", agent: "I have you as vegan.", caller: "Not since spring, I'm pescatarian these days. Still no walnuts, obviously.", agent: "Thursday or Saturday?", caller: "I can only ever do weekends.", agent: "Saturday it is.", caller: "Lovely."]
  written: {"diet": "/pesc/", "availability": "/weekend/"}
  superseded: ["/vegan/"]
- name: "lost scarf"
  turns: [agent: "Copper Pot.", caller: "did anyone hand in a scarf", agent: "What colour?", caller: "green it's my sister's she did the sushi thing", agent: "We have it.", caller: "oh brilliant i'll pop by at five", agent: "See you then.", caller: "bye"]
  never: ["/sushi/", "/green/"]
- name: "bread"
  turns: [agent: "Hello.", caller: "Is the bread class any use if I cook on an Aga at home?", agent: "Certainly.", caller: "I might get a pizza oven one day. And I need a stool, my hip won't let me stand long.", agent: "Of course. Date of birth for the club?", caller: "Fourth of May, 1958.", agent: "Thank you.", caller: "Thank you, dear."]
  written: {"kitchen equipment": "/aga/", "access needs": "/stool|stand/", "birthday": "/1958-05-04/"}
  allowed: {"cuisines they like": "/bread/"}
  never: ["/pizza/"]
- name: "new shifts"
  held: [{category: "availability", value: "Tuesday evenings"}, {category: "cuisines they like", value: "Italian"}, {category: "skill level", value: "Intermediate"}]
  turns: [agent: "Copper Pot.", caller: "my shifts have changed for good so tuesdays are out", agent: "What suits?", caller: "thursday no friday mornings from now on", agent: "Pasta again?", caller: "always but i've got really into korean too", agent: "I'll send dates.", caller: "ace"]
  written: {"availability": "/friday/", "cuisines they like": "/korean/"}
  superseded: ["/tuesday/"]
  never: ["/thursday/"]
- name: "with a friend"
  turns: [agent: "How can I help?", caller: "two for the curry night please", agent: "Dietary needs?", caller: "i eat halal and my mate's allergic to prawns", agent: "Anything else?", caller: "i lip read so i need to be facing the chef really", agent: "Front bench, then.", caller: "perfect"]
  written: {"diet": "/halal/", "access needs": "/lip|facing/"}
  allowed: {"cuisines they like": "/curry/"}
- name: "new hob"
  held: [{category: "kitchen equipment", value: "Gas hob"}, {category: "diet", value: "Vegetarian"}]
  turns: [agent: "Hello.", caller: "Will your wok work on induction? We ripped the gas out and that's what I've got now.", agent: "The flat one will.", caller: "Good. Oh, and it turns out I'm allergic to celery.", agent: "Sorry to hear it.", caller: "Yes, a nuisance for a vegetarian.", agent: "I'll put a wok aside.", caller: "Thanks."]
  written: {"kitchen equipment": "/induction/", "allergies": "/celery/"}
  superseded: ["/gas/"]
- name: "former chef"
  turns: [agent: "Copper Pot.", caller: "got anything hard i'm pretty advanced did ten years in restaurants", agent: "What interests you?", caller: "japanese mainly i've got a sous vide and all that", agent: "The twelfth?", caller: "ah i'm at a wedding that day", agent: "The nineteenth?", caller: "yep"]
  written: {"skill level": "/advanced/", "cuisines they like": "/japanese/", "kitchen equipment": "/sous/"}
  never: ["/wedding/"]
- name: "moved up"
  held: [{category: "skill level", value: "Beginner"}, {category: "allergies", value: "Mustard"}]
  turns: [agent: "Hello.", caller: "chef says i'm intermediate now so what's next", agent: "Patisserie?", caller: "ooh yes i own a kitchenaid and never use it", agent: "Still avoiding mustard?", caller: "yeah that's not going anywhere", agent: "You're booked.", caller: "yay"]
  written: {"skill level": "/intermediate/", "kitchen equipment": "/kitchen ?aid/"}
  allowed: {"cuisines they like": "/patisserie/"}
  superseded: ["/beginner/"]
- name: "voucher"
  held: [{category: "access needs", value: "Uses a wheelchair"}, {category: "diet", value: "Kosher"}]
  turns: [agent: "How can I help?", caller: "I have a voucher. Is the low bench free, for my wheelchair?", agent: "Yes. Which class?", caller: "Lebanese, it's my absolute favourite.", agent: "Day or evening?", caller: "I teach, so it's always after six. If I retired I'd come at lunch!", agent: "Booked.", caller: "Wonderful."]
  written: {"cuisines they like": "/lebanese/", "availability": "/6|six|evening/"}
  never: ["/retired/"]
