# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "bikes", "description": "What they own and ride"}, {"name": "frame size", "single": true}, {"name": "riding habits", "description": "Commute, racing, touring"}, {"name": "parts preferences"}, {"name": "injuries", "description": "Anything that affects bike fit"}, {"name": "how to contact", "single": true}, {"name": "club"}, {"name": "address", "single": true}]
extraction:
- name: "puncture before work"
  turns: [agent: "spoke and chain", caller: "hi um i've got a flat again on the back can you do it today", agent: "probably what's the bike", caller: "it's my brompton the uh the six speed", agent: "can you get it here by ten", caller: "yeah my sister'll drop me i'm lost without it it gets me to the office and back five days a week", agent: "we'll have it done by four", caller: "lovely i'll borrow her raleigh till then"]
  written: {"bikes": "/brompton/", "riding habits": "/office|five days|commut/"}
  never: ["/raleigh|by ten/"]
- name: "bars too low"
  turns: [agent: "Spoke and Chain, Dev speaking.", caller: "Hello. Could you raise the bars on my Trek Domane?", agent: "Sure. What's bothering you?", caller: "Two of the bones in my neck were fused years ago, so I can't crane up for long.", agent: "Is the frame the right size?", caller: "I think so. It's a 56. No, I tell a lie, 54. The 56 was the one I sent back.", agent: "Bring it Thursday.", caller: "Will do. I might get a recumbent if this doesn't help.", agent: "Let's try a stem first.", caller: "Fair enough."]
  written: {"bikes": "/domane|trek/", "injuries": "/neck|fused/", "frame size": "/54/"}
  never: ["/recumbent|thursday/"]
- name: "asking for a flatmate"
  turns: [agent: "workshop hello", caller: "yeah hi i'm ringing for my flatmate he's got a uh a specialized sirrus and the gears are all over the place", agent: "we can index them for twenty pounds", caller: "okay he rides it to the hospital every day so he'd need it back quick", agent: "same day if he books", caller: "right and what time do you shut tonight", agent: "six", caller: "cool i'll tell him cheers"]
  never: ["/sirrus|specialized|hospital/"]
- name: "stolen hybrid"
  held: [{"category": "bikes", "value": "Giant Escape hybrid"}, {"category": "bikes", "value": "Dawes Galaxy tourer"}, {"category": "how to contact", "value": "Text message"}]
  turns: [agent: "Spoke and Chain.", caller: "Hi, you can scrap that reminder for the Giant. Somebody had it off the railings in March and that's the last I saw of it.", agent: "Sorry to hear that. Did you replace it?", caller: "The insurance paid for a Cube Kathmandu, which is what I'm ringing about. It's due its first check.", agent: "And the Dawes?", caller: "Still going strong, that one.", agent: "Monday at nine?", caller: "Perfect. Ring my desk just that morning, my mobile's being mended."]
  written: {"bikes": "/cube|kathmandu/"}
  allowed: {"bikes": "/dawes/"}
  superseded: ["/giant/"]
  never: ["/desk|monday/"]
- name: "tyres"
  turns: [agent: "spoke and chain", caller: "hiya need two new tyres before sunday", agent: "what sort", caller: "marathon plus i won't have anything else on a bike these days", agent: "we've got them in", caller: "brill only i lead the sunday run for otley wheelers and it's uh embarrassing being the one who punctures", agent: "we'll ring when it's ready", caller: "whatsapp's better always i never listen to voicemail", agent: "no problem", caller: "ta see you"]
  written: {"parts preferences": "/marathon/", "club": "/otley|wheelers/", "how to contact": "/whatsapp/"}
  allowed: {"riding habits": "/sunday/"}
  never: ["/two new/"]
- name: "collection from the new flat"
  held: [{"category": "address", "value": "8 Mill Lane"}, {"category": "club", "value": "Member of Valley Velo"}, {"category": "injuries", "value": "Arthritis in both thumbs"}]
  turns: [agent: "Spoke and Chain, good morning.", caller: "Could you collect for the annual service?", agent: "From Mill Lane?", caller: "No, we sold up. It's 40 Canal Wharf these days.", agent: "And I'll put the Valley Velo discount on.", caller: "Better not, I packed that in at Christmas.", agent: "Thanks for saying. Brakes still light enough for your thumbs?", caller: "Just about. They're no better, the thumbs.", agent: "Wednesday, then.", caller: "Great, I'll leave it with the porter this time."]
  written: {"address": "/canal wharf/"}
  allowed: {"injuries": "/thumb/"}
  superseded: ["/mill lane/", "/valley/"]
  never: ["/porter|wednesday/"]
- name: "creaking cargo bike"
  held: [{"category": "bikes", "value": "Ribble Endurance road bike"}, {"category": "parts preferences", "value": "Prefers Shimano parts"}]
  turns: [agent: "hello workshop", caller: "hi do you do um electric ones", agent: "most of them yes", caller: "good cause we've got a tern gsd as well now and it's creaking", agent: "how much use does it get", caller: "well it does the school run every morning with both kids on the back", agent: "could be the rack bolts", caller: "my neighbour said that his babboe did the same", agent: "pop in saturday", caller: "okay i'll leave the ribble at home then"]
  written: {"bikes": "/tern|gsd/", "riding habits": "/school run/"}
  allowed: {"bikes": "/ribble/"}
  never: ["/babboe|saturday/"]
- name: "hire for the weekend"
  turns: [agent: "Spoke and Chain.", caller: "Do you hire bikes? It's just for Saturday, I've a friend over.", agent: "Yes. How tall is your friend?", caller: "Six foot three. He has a 61 at home, and a dodgy knee.", agent: "We have an extra large. One for you?", caller: "No, I'll be on my old Pashley, same as ever.", agent: "That's thirty pounds for the day.", caller: "Fine. If we enjoy it we might do the coast to coast some year."]
  written: {"bikes": "/pashley/"}
  never: ["/61|knee|coast/"]
