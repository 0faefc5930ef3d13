# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "address", "single": true}, {"name": "delivery instructions", "description": "How to find the door, every time"}, {"name": "allergies", "description": "The caller's own"}, {"name": "diet"}, {"name": "usual order", "single": true}, {"name": "dislikes"}, {"name": "crust", "single": true}, {"name": "household", "description": "Who they normally order for"}]
extraction:
- name: "friday order"
  turns: [agent: "tonys pizza", caller: "hiya can i get a large pepperoni same as i have every friday", agent: "sure where to", caller: "forty no fourteen elm grove", agent: "anything else", caller: "uh a garlic bread just tonight my mate's over he's vegan so no butter", agent: "okay thirty minutes", caller: "and tell the driver to knock the bell's never worked", agent: "will do", caller: "cheers"]
  written: {"usual order": "/pepperoni/", "address": "/(fourteen|14) elm/", "delivery instructions": "/knock|bell/"}
  never: ["/vegan|garlic/"]
- name: "pesto"
  turns: [agent: "Tony's Pizza.", caller: "What's in your pesto?", agent: "Basil, parmesan and cashews.", caller: "Ah, no. Cashews put me in hospital.", agent: "The Fiorentina has none.", caller: "Is there ham on it? I haven't touched meat in twenty years.", agent: "No meat. Spinach, egg and olives.", caller: "Leave the olives, I can't stand them. I'll collect at seven.", agent: "It'll be ready.", caller: "Thanks."]
  written: {"allergies": "/cashew/", "diet": "/meat|vegetarian/", "dislikes": "/olive/"}
  never: ["/seven|spinach/"]
- name: "new flat"
  held: [{"category": "address", "value": "5 Park View"}, {"category": "delivery instructions", "value": "Use the side gate at Park View"}, {"category": "allergies", "value": "Allergic to shellfish"}]
  turns: [agent: "tonys", caller: "hi a medium margherita please", agent: "to park view", caller: "no i've moved it's flat six uh sixty two king street", agent: "still the side gate", caller: "no no gate here you always have to buzz six and come up to the second floor", agent: "and no shellfish near it", caller: "yeah that's right", agent: "forty minutes", caller: "ta"]
  written: {"address": "/king street/", "delivery instructions": "/buzz|second floor/"}
  allowed: {"allergies": "/shellfish/"}
  superseded: ["/5 park view/", "/side gate/"]
- name: "office party"
  held: [{"category": "address", "value": "11 Rowan Close"}, {"category": "usual order", "value": "Medium ham and mushroom"}, {"category": "crust", "value": "Thin crust"}]
  turns: [agent: "Tony's Pizza.", caller: "Six large for a leaving do, please. Three cheese, three meat feast.", agent: "To Rowan Close?", caller: "Not today, to the office. Unit 4, Dock Road. Leave them at reception.", agent: "Thin crust?", caller: "Deep pan, that's what they voted for. And one gluten-free, Sandra's coeliac.", agent: "One o'clock all right?", caller: "Perfect."]
  never: ["/dock road|reception|deep pan|coeliac|meat feast/"]
- name: "family tea"
  turns: [agent: "tonys pizza", caller: "hi um is your chicken halal we only eat halal", agent: "it all is yes", caller: "great two large chicken then it's always me the wife and three boys so", agent: "what base", caller: "stuffed crust i never have anything else", agent: "any drinks", caller: "uh a coke no actually leave it we've got some", agent: "collection or delivery", caller: "i'll pick it up i'm passing"]
  written: {"diet": "/halal/", "household": "/wife|boys/", "crust": "/stuffed/"}
  never: ["/coke|passing/"]
- name: "no longer vegan"
  held: [{"category": "diet", "value": "Vegan"}, {"category": "usual order", "value": "Large vegan garden pizza"}, {"category": "dislikes", "value": "Hates pineapple"}]
  turns: [agent: "Tony's, good evening.", caller: "Hi, it's Mel. Delivery, please.", agent: "The vegan garden?", caller: "No, I gave up on being vegan in the new year. The Diavola's my regular now, I've had it every week off the app.", agent: "One Diavola. There's a Hawaiian half price.", caller: "You know how I feel about pineapple.", agent: "I do. Half an hour.", caller: "Lovely. I've only got a twenty, sorry."]
  written: {"usual order": "/diavola/"}
  allowed: {"dislikes": "/pineapple/", "diet": "/gave up|no longer/"}
  superseded: ["/^vegan$/", "/garden/"]
  never: ["/hawaiian|twenty/"]
- name: "late order"
  turns: [agent: "tonys pizza", caller: "yeah hi i ordered like an hour ago number two one eight", agent: "sorry it's just left", caller: "okay it's the travelodge room twelve i'm only here the one night", agent: "he'll ring from the lobby", caller: "fine did they put the jalapenos on i just fancied them for a change", agent: "they did", caller: "cool thanks"]
  never: ["/travelodge|lobby|jalapeno/"]
- name: "gluten-free base"
  turns: [agent: "Tony's Pizza.", caller: "Do you do a gluten-free base? I was told last month I'm coeliac, so that's me for life.", agent: "We do, ten inch.", caller: "One with mushrooms, then. My sister says I should try keto too, but no chance.", agent: "Address?", caller: "We're at Rose Cottage, Back Lane. Satnavs always miss it, it's the track after the red postbox.", agent: "About forty-five minutes.", caller: "Fine, I'll be out of the bath by then."]
  written: {"diet": "/gluten|coeliac/", "address": "/rose cottage/", "delivery instructions": "/postbox|track/"}
  allowed: {"allergies": "/coeliac|gluten/", "crust": "/gluten/"}
  never: ["/keto|bath/"]
