# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{name: "site address"}, {name: "lift make", description: "Manufacturer and type"}, {name: "number of lifts", type: "number", single: true}, {name: "access", description: "How our engineer gets in"}, {name: "job title", single: true}, {name: "visit times"}, {name: "contract", single: true}, {name: "hazards"}]
  forget: ["payments"]
extraction:
- name: "care home"
  turns: [agent: "Apex Lifts, hello.", caller: "hi yeah i'm the facilities manager at a care home and our lift's juddering", agent: "Where are you?", caller: "fourteen no sorry forty alder road", agent: "Do you know the make?", caller: "it's a stannah um my brother reckons it's the belt but he's a plumber", agent: "We'll come at three.", caller: "lovely i'll leave a cone out for the van"]
  written: {"job title": "/facilities/", "site address": "/alder/", "lift make": "/stannah/"}
  never: ["/plumber/", "/cone/"]
- name: "key moved"
  held: [{category: "access", value: "Motor room key at reception"}, {category: "lift make", value: "Otis Gen2"}]
  turns: [agent: "Service desk.", caller: "It's about the Otis, the service next week.", agent: "Key at reception as usual?", caller: "No, they've done away with that. It lives in a lockbox by the bins now.", agent: "Anything else?", caller: "Oh, the survey found asbestos in the shaft lining, so tell your lads.", agent: "I will.", caller: "Cheers."]
  written: {"access": "/lockbox/", "hazards": "/asbestos/"}
  superseded: ["/reception/"]
- name: "hotel"
  turns: [agent: "How can I help?", caller: "i need a quote we've got three lifts all kone", agent: "Any limits on visits?", caller: "well it's a hotel so never before eleven because of checkout", agent: "Understood.", caller: "if we ever build the annexe there might be a schindler but who knows", agent: "I'll send a quote.", caller: "ta"]
  written: {"number of lifts": "/3/", "lift make": "/kone/", "visit times": "/11|eleven/"}
  never: ["/schindler/"]
- name: "upgrade"
  held: [{category: "contract", value: "Bronze"}, {category: "site address", value: "8 Quay Street"}, {category: "job title", value: "Caretaker"}]
  turns: [agent: "Apex Lifts.", caller: "caretaker at quay street here the board's signed so we're on gold now", agent: "I see it, yes.", caller: "paid it on the mastercard", agent: "Anything for the engineer?", caller: "yeah the pit floods whenever it rains so uh wellies", agent: "Noted.", caller: "right bye"]
  written: {"contract": "/gold/", "hazards": "/flood/"}
  superseded: ["/bronze/"]
  never: ["/mastercard/"]
- name: "running late"
  turns: [agent: "Service desk.", caller: "Is your man still coming today?", agent: "In about twenty minutes.", caller: "Ah, I'm just nipping out for a sandwich.", agent: "Shall he wait?", caller: "Five minutes, tops.", agent: "I'll tell him.", caller: "Thanks."]
  never: ["/sandwich/"]
- name: "promotion"
  held: [{category: "job title", value: "Porter"}, {category: "number of lifts", value: "2"}]
  turns: [agent: "Hello, Apex.", caller: "Can you resend the report? I'm building manager now, so it falls to me.", agent: "Congratulations. Both lifts?", caller: "Both, yes.", agent: "And the next visit?", caller: "Make them all Wednesdays, that's our quiet day. Next door use Thyssen and they just turn up.", agent: "Done.", caller: "Great."]
  written: {"job title": "/manager/", "visit times": "/wednesday/"}
  superseded: ["/porter/"]
  never: ["/thyssen/"]
- name: "school"
  turns: [agent: "Which site is it?", caller: "the school on birch lane", agent: "What's wrong?", caller: "the platform lift the aritco it's just beeping and beeping", agent: "How do we get in?", caller: "contractors always sign in at the lodge with photo id i'm at the dentist tomorrow but someone'll be there", agent: "Tomorrow, then.", caller: "okay"]
  written: {"site address": "/birch/", "lift make": "/aritco/", "access": "/lodge|photo/"}
  never: ["/dentist/"]
- name: "hazard gone"
  held: [{category: "hazards", value: "Loose ladder to the motor room"}, {category: "contract", value: "Silver"}, {category: "visit times", value: "Mornings only"}]
  turns: [agent: "Apex Lifts.", caller: "just to say that dodgy ladder's gone we've had proper stairs put in", agent: "Good. Still mornings?", caller: "still mornings yeah", agent: "Anything else?", caller: "we've taken on a second block at nine mill wharf that's got an orona in it", agent: "I'll add it.", caller: "smashing"]
  written: {"site address": "/mill wharf/", "lift make": "/orona/"}
  allowed: {"access": "/stairs/"}
  superseded: ["/ladder/"]
- name: "warehouse"
  turns: [agent: "How can I help?", caller: "Our goods lift is stuck. It's the only lift we have, so it's chaos.", agent: "Anyone inside?", caller: "Just pallets. Mind, forklifts run past those doors all day, so it's hi-vis.", agent: "And you are?", caller: "The shift supervisor. Put it on my Visa.", agent: "On our way.", caller: "Good."]
  written: {"number of lifts": "/1/", "hazards": "/forklift/", "job title": "/supervisor/"}
  allowed: {"lift make": "/goods/", "access": "/vis\\b/"}
  never: ["/visa/"]
- name: "restated"
  held: [{category: "site address", value: "2 Castle Parade"}, {category: "lift make", value: "Mitsubishi"}]
  turns: [agent: "Service desk.", caller: "castle parade here the mitsubishi's due isn't it", agent: "It is. Monday?", caller: "we're shut every monday so never then", agent: "Tuesday?", caller: "fine and it's always the rear gate for you lot the front's pedestrian", agent: "Booked.", caller: "thanks"]
  written: {"visit times": "/monday/", "access": "/rear/"}
