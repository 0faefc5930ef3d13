# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "boat", "description": "Name, make and length", "single": true}, {"name": "draught", "single": true}, {"name": "berth", "single": true}, {"name": "engine"}, {"name": "insurer", "single": true}, {"name": "berthing needs", "description": "Power, access, which side to"}, {"name": "who may use the boat"}, {"name": "how to contact", "single": true}, {"name": "winter plans"}]
extraction:
- name: "new berth holder"
  turns: [agent: "harbour office", caller: "morning um i'm after an annual berth", agent: "what's the boat", caller: "kittiwake she's a westerly konsort twenty nine foot", agent: "what does she draw", caller: "one point four no sorry one point six metres", agent: "any requirements", caller: "i always need shore power there's a dehumidifier going all year", agent: "come and see us tomorrow", caller: "will do i'm alongside my mate's bavaria tonight"]
  written: {"boat": "/kittiwake|westerly/", "draught": "/one point six|1\\.6/", "berthing needs": "/power/"}
  never: ["/bavaria/"]
- name: "keys for a nephew"
  turns: [agent: "Marina office.", caller: "Hello, it's Mr. Doyle on C14.", agent: "What can I do for you?", caller: "If you see a young man aboard, that's my nephew Callum. He can take her out whenever he likes.", agent: "I'll tell the dockmasters.", caller: "And a parcel's coming Friday, filters for my Yanmar 3YM.", agent: "We'll keep it behind the desk.", caller: "Thanks. The Sunseeker opposite has a fender adrift, by the way."]
  written: {"berth": "/c14/", "who may use the boat": "/callum/", "engine": "/yanmar/"}
  never: ["/sunseeker|parcel/"]
- name: "traded up"
  held: [{"category": "boat", "value": "Puffin, a Sadler 26"}, {"category": "berth", "value": "B7"}, {"category": "insurer", "value": "Pantaenius"}]
  turns: [agent: "marina", caller: "hi yeah so puffin's gone to a chap in wales and i've bought a moody thirty one called halcyon", agent: "congratulations she'll still fit on b seven", caller: "oh good i was hoping to stay put", agent: "same insurer", caller: "yeah same lot i did get a quote off gjw but it was dearer", agent: "when does she arrive", caller: "uh sunday on the afternoon tide"]
  written: {"boat": "/halcyon|moody/"}
  allowed: {"berth": "/b ?(7|seven)/", "insurer": "/pantaenius/"}
  superseded: ["/puffin/"]
  never: ["/gjw|sunday/"]
- name: "fuel hours"
  turns: [agent: "Harbour office.", caller: "What time does the fuel pontoon close?", agent: "Six tonight.", caller: "I'm just delivering somebody's Princess 42 round the coast, never been in before.", agent: "Come in on the port side of the beacon.", caller: "The owner says she draws about a metre. Enough water at five?", agent: "Plenty.", caller: "Thanks, we'll only be twenty minutes."]
  never: ["/princess|metre|port side/"]
- name: "lift out"
  turns: [agent: "boatyard", caller: "hi can i get on the list for the crane", agent: "for a scrub", caller: "no she comes ashore every november and goes back at easter that's how i've always done it", agent: "the twelfth is free", caller: "grand um and email me about anything i'm on the rigs half the year and the phone's useless", agent: "will do is the insurance current", caller: "yep just renewed with navigators and general", agent: "you're booked", caller: "cheers"]
  written: {"winter plans": "/ashore|november/", "how to contact": "/email/", "insurer": "/navigators/"}
  never: ["/twelfth/"]
- name: "swapped berths"
  held: [{"category": "berth", "value": "F22"}, {"category": "who may use the boat", "value": "Friend Pete Lawson"}, {"category": "who may use the boat", "value": "Daughter Emma"}, {"category": "engine", "value": "Volvo Penta D1"}]
  turns: [agent: "Marina office.", caller: "My invoice says F22, but you moved us to A3 for good in May.", agent: "So we did, sorry.", caller: "We have to be near the ramp, you see, now I'm on two sticks.", agent: "Of course. Anything else?", caller: "Yes, Pete Lawson isn't to have the keys any more. Emma's fine, obviously.", agent: "I'll see to it.", caller: "Much obliged."]
  written: {"berth": "/a3/", "berthing needs": "/ramp/"}
  allowed: {"who may use the boat": "/emma/"}
  superseded: ["/f22/", "/pete/"]
- name: "dredging week"
  held: [{"category": "berth", "value": "D9"}, {"category": "insurer", "value": "Haven Knox-Johnston"}, {"category": "how to contact", "value": "Phone the mobile"}]
  turns: [agent: "harbour office", caller: "hi got your note about the dredging where do you want me", agent: "on the visitors pontoon for a week then back to d nine", caller: "okay fine and you wanted the new certificate", agent: "yes please", caller: "it'll look different we've gone over to craftinsure", agent: "that's fine", caller: "i'll drop it in and uh if the engine packs up again i might go electric who knows"]
  written: {"insurer": "/craftinsure/"}
  superseded: ["/haven/"]
  never: ["/visitors|electric/"]
- name: "tide on the sill"
  turns: [agent: "Marina, good evening.", caller: "When can I get over the sill on Saturday?", agent: "Depends on your keel.", caller: "She needs two metres to float, worse luck.", agent: "Then between ten and two.", caller: "Right. My brother's coming as crew, just for the day. His own boat's a catamaran, so he never thinks about it.", agent: "Call on channel 80 as you leave.", caller: "Will do."]
  written: {"draught": "/two met|2 ?m/"}
  never: ["/catamaran|brother/"]
