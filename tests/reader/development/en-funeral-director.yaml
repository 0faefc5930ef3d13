# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "bereavements", "description": "Who they have lost and their relationship"}, {"name": "faith", "description": "The caller's religion or beliefs"}, {"name": "own funeral wishes", "description": "Burial, cremation and so on for the caller", "single": true}, {"name": "funeral plan", "single": true}, {"name": "family grave"}, {"name": "address", "single": true}, {"name": "how to contact", "single": true}, {"name": "access needs"}, {"name": "next of kin", "single": true}]
extraction:
- name: "first call"
  turns: [agent: "harper and sons", caller: "hello um my husband died this morning gerald the nurse said to ring you", agent: "i'm so sorry where is he now", caller: "at the hospice room four", agent: "we'll come at two and where do you live", caller: "nine no sorry i can't think nineteen chapel street", agent: "would you like a minister", caller: "a priest we're catholic both of us", agent: "we'll arrange it", caller: "thank you my neighbour's sitting with me"]
  written: {"bereavements": "/gerald|husband/", "address": "/(nineteen|19) chapel/", "faith": "/catholic/"}
  never: ["/room four|neighbour/"]
- name: "planning ahead"
  turns: [agent: "Harper and Sons.", caller: "Nobody's died, I just want things in order.", agent: "Very sensible. What did you have in mind?", caller: "Put me in a wood, in a wicker box. My brother wants to be shot out of a firework, but that's him.", agent: "Any service?", caller: "Nothing religious, I've been a humanist all my life.", agent: "And who would we deal with?", caller: "My daughter Frances. She's all the family I have nearby, and she's my next of kin.", agent: "Could you come on Monday?", caller: "Yes, after my haircut."]
  written: {"own funeral wishes": "/wood|wicker/", "faith": "/humanist/", "next of kin": "/frances/"}
  never: ["/firework|haircut/"]
- name: "changed wishes"
  held: [{"category": "own funeral wishes", "value": "Wants to be cremated"}, {"category": "funeral plan", "value": "Golden Charter prepaid plan"}, {"category": "bereavements", "value": "Wife Jean died in 2021"}]
  turns: [agent: "harper and sons good morning", caller: "morning i've been thinking and i don't want the crematorium after all i want to be buried in with jean", agent: "of course where is she resting", caller: "st mary's it's a double plot we've got by the yew", agent: "your plan can be amended", caller: "good i'm keeping that going", agent: "i'll post the form", caller: "ta i'm at my son's till friday so no rush"]
  written: {"own funeral wishes": "/buried|burial/", "family grave": "/mary|double plot/"}
  allowed: {"bereavements": "/jean/", "funeral plan": "/golden/"}
  superseded: ["/cremated/"]
  never: ["/friday/"]
- name: "service time"
  turns: [agent: "Harper and Sons.", caller: "I'm ringing from the florist's. What time is Mr. Abbott's funeral?", agent: "Eleven on Thursday, at the Methodist church.", caller: "And is it a burial?", agent: "Yes, at Northfield afterwards.", caller: "His widow ordered the spray. Can we drop it at nine?", agent: "Side door, please.", caller: "Lovely, thanks."]
  never: ["/methodist|northfield|side door/"]
- name: "visiting the chapel"
  turns: [agent: "harper and sons", caller: "hi it's about coming to see my mum we lost her on sunday", agent: "of course would tomorrow at three suit", caller: "yeah um are there steps cause i use a wheelchair", agent: "there's a ramp at the side", caller: "okay and could you text rather than ring in general i'm really struggling with my hearing on the phone these days", agent: "we will", caller: "thanks my uncle might come he's a buddhist he may want to light something"]
  written: {"bereavements": "/mum|mother/", "access needs": "/wheelchair/", "how to contact": "/text/"}
  allowed: {"access needs": "/hearing/"}
  never: ["/buddhist/"]
- name: "moved to sheltered housing"
  held: [{"category": "address", "value": "6 Larch Avenue"}, {"category": "next of kin", "value": "Brother, Alan"}, {"category": "faith", "value": "Church of England"}]
  turns: [agent: "Harper and Sons, Ruth speaking.", caller: "Your letter went to the old house. I'm at Flat 2, Abbey Court, for good now.", agent: "I'll correct it. Is Alan still your next of kin?", caller: "No, dear, Alan passed away in February, out in Canada. It's my niece Judith now.", agent: "I'm very sorry.", caller: "Thank you. The vicar's been very kind.", agent: "I'll send a fresh copy.", caller: "Second class will do."]
  written: {"address": "/abbey court/", "next of kin": "/judith/", "bereavements": "/alan|brother/"}
  superseded: ["/larch/", "/alan/"]
  never: ["/second class/"]
- name: "ashes"
  held: [{"category": "bereavements", "value": "Father died in March"}, {"category": "how to contact", "value": "Email"}, {"category": "address", "value": "22 Station Road"}]
  turns: [agent: "harper and sons", caller: "hi um are dad's ashes ready to collect", agent: "they are whenever you wish", caller: "i'll come saturday can you ring me just today to confirm my laptop's playing up", agent: "certainly", caller: "we might scatter them in cornwall or maybe keep them we haven't decided", agent: "there's no hurry", caller: "okay thank you"]
  allowed: {"bereavements": "/dad|father/"}
  never: ["/laptop|saturday/"]
- name: "headstone"
  turns: [agent: "Harper and Sons.", caller: "I'd like to have a headstone cleaned.", agent: "Which cemetery?", caller: "Northfield, row K. All our family go in there, it's been ours since 1930.", agent: "We can do it next week.", caller: "Good. While I think of it, I took out a Co-op plan for myself years ago. Do you honour those?", agent: "We'd need to see the papers.", caller: "I'll dig them out tonight."]
  written: {"family grave": "/northfield/", "funeral plan": "/co-?op/"}
  never: ["/tonight/"]
