# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "current address", single: true}
    - {name: "moving to", single: true}
    - {name: "bedrooms", description: "Number in the present home", type: "number", single: true}
    - {name: "special items", description: "Heavy, fragile or valuable things they own"}
    - {name: "access and parking"}
    - {name: "pets"}
    - {name: "packing preference", single: true}
    - {name: "how they heard of us", single: true}
extraction:
  - name: "call 1"
    turns: [agent: "Hartley Removals.", caller: "hi after a quote were at six beech road and were going to shrewsbury", agent: "How many bedrooms?", caller: "three well four with the loft yeah four", agent: "Anything awkward?", caller: "an upright piano the hot tubs the landlords so thats staying", agent: "I'll send a surveyor Tuesday.", caller: "great"]
    written: {"current address": ["/beech/"], "moving to": ["/shrewsbury/"], "bedrooms": ["/^4/"], "special items": ["/piano/"]}
    never: ["/hot tub/"]
  - name: "call 2"
    held: [{category: "moving to", value: "Exeter"}, {category: "special items", value: "Grandfather clock"}, {category: "bedrooms", value: "2"}]
    turns: [agent: "Hartley Removals, hello.", caller: "Hello. The Exeter house fell through, and we've bought in Taunton instead.", agent: "I'll requote. What's the access like?", caller: "It's up a single-track lane. You won't get a big lorry down it.", agent: "We'll use vans. Clock still coming?", caller: "Oh yes, the grandfather clock goes where I go.", agent: "I'll ring tomorrow.", caller: "Thank you."]
    written: {"moving to": ["/taunton/"], "access and parking": ["/lane|single.track/"]}
    allowed: {"special items": ["/clock/"], "access and parking": ["/lorry/"]}
    superseded: ["/exeter/"]
  - name: "call 3"
    turns: [agent: "Hartley Removals.", caller: "Hi, I found you on Checkatrade. I'm on the fourth floor with no lift, is that a deal-breaker?", agent: "Not at all. Want us to pack?", caller: "No, I always pack myself, I'm fussy.", agent: "Fine.", caller: "Sorry about the noise, that's my parrot. He thinks he's the phone.", agent: "I'll email a form.", caller: "Thanks."]
    written: {"how they heard of us": ["/checkatrade/"], "access and parking": ["/lift|fourth|4th/"], "packing preference": ["/self|own/"], "pets": ["/parrot/"]}
  - name: "call 4"
    turns: [agent: "Hartley Removals.", caller: "one of your vans is across my drive", agent: "I'm sorry. Is it the blue one?", caller: "yeah theyre loading next doors pool table", agent: "I'll ring the driver now.", caller: "i need to be out in ten minutes", agent: "He's moving it.", caller: "right thanks"]
    never: ["/pool table/"]
  - name: "call 5"
    held: [{category: "packing preference", value: "Packs themselves"}, {category: "pets", value: "Two cats"}, {category: "current address", value: "19 Quay Street"}]
    turns: [agent: "Hartley, good afternoon.", caller: "hi i said wed do our own boxes but honestly no we want the full packing service", agent: "No problem.", caller: "and i forgot theres a gun safe in the cupboard weighs about two hundred kilos", agent: "We'll bring a stair climber.", caller: "the cats are at my sisters on the day", agent: "Good idea.", caller: "ok bye"]
    written: {"packing preference": ["/full/"], "special items": ["/safe/"]}
    superseded: ["/themselves/"]
  - name: "call 6"
    turns: [agent: "Hartley Removals.", caller: "My dentist recommended you. You took her to Leeds.", agent: "That's nice to hear. Where are you off to?", caller: "Inverness. It's only a one-bedroom cottage I'm leaving.", agent: "Anything delicate?", caller: "A pottery kiln. Heavy and delicate, worst of both.", agent: "We can manage that.", caller: "Wonderful."]
    written: {"how they heard of us": ["/dentist/"], "moving to": ["/inverness/"], "bedrooms": ["/^1/"], "special items": ["/kiln/"]}
  - name: "call 7"
    held: [{category: "special items", value: "Slate snooker table"}, {category: "special items", value: "Oil paintings"}, {category: "moving to", value: "Ludlow"}]
    turns: [agent: "Hartley Removals.", caller: "good news for your lads ive sold the snooker table its gone", agent: "They'll be thrilled. Paintings still going?", caller: "yep", agent: "Anything about parking?", caller: "our streets permit only all day and mind the gate cos weve got a greyhound now and she bolts", agent: "Noted.", caller: "cheers"]
    written: {"access and parking": ["/permit/"], "pets": ["/greyhound/"]}
    allowed: {"access and parking": ["/gate/"], "special items": ["/painting/"]}
    superseded: ["/snooker/"]
  - name: "call 8"
    turns: [agent: "Hartley, hello.", caller: "yeah heard your ad on the radio can someone come and look", agent: "What's the address?", caller: "flat two regent court", agent: "Anything large?", caller: "a five foot aquarium empty dont worry if we had the money wed go to spain but we havent picked anywhere yet", agent: "Friday at three?", caller: "yep"]
    written: {"how they heard of us": ["/radio/"], "current address": ["/regent/"], "special items": ["/aquarium/"]}
    never: ["/spain/"]
