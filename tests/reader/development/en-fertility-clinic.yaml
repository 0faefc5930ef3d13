# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "consultant", "single": true}, {"name": "allergies"}, {"name": "medical conditions", "description": "The patient's own diagnoses"}, {"name": "medication", "description": "What they take regularly"}, {"name": "partner", "description": "Name and involvement"}, {"name": "treatment history", "description": "Past cycles and anything in storage"}, {"name": "contact preferences"}, {"name": "appointment preferences"}, {"name": "funding", "single": true}]
extraction:
- name: "moving a scan"
  turns: [agent: "willow fertility how can i help", caller: "hi um i need to move my scan on tuesday my car's in the garage", agent: "of course who are you under", caller: "dr patel no sorry dr prasad patel's my gp", agent: "would thursday at eleven do", caller: "is there anything earlier i teach so it's always got to be before eight really", agent: "seven thirty", caller: "perfect oh and can they have the other gloves out latex brings me up in welts", agent: "i'll note that", caller: "thanks so much"]
  written: {"consultant": "/prasad/", "appointment preferences": "/before (eight|8)|early/", "allergies": "/latex/"}
  never: ["/garage|tuesday/"]
- name: "first enquiry"
  turns: [agent: "Willow Fertility.", caller: "Hello, we're thinking of moving our care to you.", agent: "Have you had treatment before?", caller: "We went through two rounds of IVF in Leeds and neither took.", agent: "I'm sorry. Any diagnosis?", caller: "They found endometriosis when I was twenty-six. My sister has PCOS, but I don't.", agent: "Will anyone be coming with you?", caller: "My wife, Hannah. She comes to everything.", agent: "I'll send the forms today.", caller: "Thank you. We might look at Spain if the wait is long."]
  written: {"treatment history": "/two rounds|ivf/", "medical conditions": "/endometriosis/", "partner": "/hannah/"}
  never: ["/spain/"]
- name: "tablets changed"
  held: [{"category": "medication", "value": "Takes metformin"}, {"category": "medication", "value": "Takes folic acid daily"}, {"category": "allergies", "value": "Allergic to penicillin"}]
  turns: [agent: "nurses line", caller: "hi i'm doing the form and it's got metformin printed on it but they took me off that for good in june", agent: "i'll correct it anything new", caller: "yeah um levothyroxine every morning turns out my thyroid's underactive", agent: "still on the folic acid", caller: "yep religiously", agent: "anything else", caller: "i had a paracetamol last night for a headache does that count", agent: "no that's fine", caller: "okay great bye"]
  written: {"medication": "/levothyroxine/", "medical conditions": "/thyroid/"}
  allowed: {"medication": "/folic/"}
  superseded: ["/metformin/"]
  never: ["/paracetamol|headache/"]
- name: "parking"
  turns: [agent: "Willow Fertility, good afternoon.", caller: "Hi, I'm driving my friend in tomorrow. Where do I park?", agent: "Behind the building, it's free.", caller: "She's with Dr. Lund, for an egg collection. How long should I allow?", agent: "Usually about three hours.", caller: "She's coeliac, so should I bring her something to eat?", agent: "That would be kind.", caller: "Right, I will. Thanks."]
  never: ["/lund|coeliac|egg collection/"]
- name: "discretion"
  turns: [agent: "willow fertility", caller: "hi sorry i'm whispering i got a letter from you", agent: "is something wrong with it", caller: "no it's just my mother in law lives with us and she doesn't know so please nothing through the post ever just email", agent: "of course i'm sorry", caller: "it's fine um it was about the storage for our three frozen embryos", agent: "yes the consent needs renewing", caller: "okay i'll sign it friday on my way to the dentist"]
  written: {"contact preferences": "/email|post/", "treatment history": "/embryo/"}
  never: ["/dentist/"]
- name: "funding ran out"
  held: [{"category": "funding", "value": "NHS funded"}, {"category": "consultant", "value": "Dr. Lund"}, {"category": "partner", "value": "Husband, Marek"}]
  turns: [agent: "Willow Fertility, accounts.", caller: "Hello, could you send me the price list?", agent: "I have you down as NHS.", caller: "That's all used up. From here on we're paying for it ourselves.", agent: "I see. Still with Dr. Lund?", caller: "Yes. I saw Dr. Amin last week, but only because she was off sick.", agent: "I'll send it over.", caller: "Thanks. Marek will want to go through it line by line."]
  written: {"funding": "/ourselves|self|paying|private/"}
  allowed: {"partner": "/marek/"}
  superseded: ["/nhs/"]
  never: ["/amin/"]
- name: "going it alone"
  held: [{"category": "partner", "value": "Partner is Tom"}, {"category": "consultant", "value": "Dr. Prasad"}, {"category": "medical conditions", "value": "Has PCOS"}]
  turns: [agent: "good morning willow", caller: "hi um a couple of things tom and i have split up so can you take him off everything", agent: "i'm sorry yes we'll need a form from you", caller: "okay and i'm with dr okafor now since dr prasad retired i need a review with her", agent: "is the ninth all right", caller: "uh yeah the ninth's fine", agent: "would you like to see the counsellor too", caller: "maybe i'll think about it"]
  written: {"consultant": "/okafor/"}
  allowed: {"partner": "/split|separat|single/"}
  superseded: ["/tom/", "/prasad/"]
  never: ["/ninth/"]
- name: "blood test"
  turns: [agent: "Willow Fertility.", caller: "Do I need to fast for Monday's bloods?", agent: "No, eat as normal.", caller: "Good, because with my type 1 diabetes that takes some planning.", agent: "Understood. Anything else?", caller: "Could I have a female nurse? That goes for every visit, really.", agent: "Certainly.", caller: "And I've a bit of a sniffle. If it turned out to be flu, should I stay away?", agent: "Yes, just ring us.", caller: "Will do."]
  written: {"medical conditions": "/diabet|type 1/", "appointment preferences": "/female/"}
  never: ["/sniffle|\\bflu\\b/"]
