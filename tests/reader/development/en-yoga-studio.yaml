# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  remember: [{"name": "injuries and conditions"}, {"name": "experience", "single": true}, {"name": "favourite styles"}, {"name": "preferred teacher", "single": true}, {"name": "usual class"}, {"name": "membership", "single": true}, {"name": "reasons for practising"}, {"name": "adjustments", "description": "Whether hands-on assists are OK", "single": true}, {"name": "sensitivities", "description": "Scents, heat and so on"}]
extraction:
- name: "first visit"
  turns: [agent: "still point yoga", caller: "hi um i've just moved here and i'm looking for a class", agent: "have you practised before", caller: "oh yeah about ten years on and off", agent: "what do you enjoy", caller: "yin's my thing my boyfriend's the hot yoga nut", agent: "there's one tonight at seven", caller: "great do you burn incense only it gives me a migraine every time", agent: "not in that room", caller: "perfect i might be five minutes late"]
  written: {"experience": "/(ten|10) years/", "favourite styles": "/yin/", "sensitivities": "/incense/"}
  allowed: {"injuries and conditions": "/migraine/"}
  never: ["/hot yoga|late\\b/"]
- name: "sent by the doctor"
  turns: [agent: "Still Point Yoga.", caller: "Hello. I've never set foot on a mat in my life, I should say.", agent: "Everyone starts somewhere. What brings you?", caller: "I just want to be able to sleep. My head never switches off.", agent: "Any injuries?", caller: "A disc in my lower back that's been bulging for years. And I'd rather nobody put their hands on me to correct things.", agent: "That's fine. Try Wednesday at six?", caller: "I'll try it this once and see."]
  written: {"experience": "/never|beginner/", "reasons for practising": "/sleep/", "injuries and conditions": "/disc|back/", "adjustments": "/hands|touch/"}
  never: ["/wednesday/"]
- name: "downgrading"
  held: [{"category": "membership", "value": "Unlimited monthly"}, {"category": "preferred teacher", "value": "Anika"}, {"category": "usual class", "value": "Monday 7 am vinyasa"}]
  turns: [agent: "still point", caller: "hey so i swapped from the unlimited to the ten class pass last week and the app's not showing it", agent: "let me refresh it there you go", caller: "ah brilliant", agent: "still coming mondays", caller: "yeah wouldn't miss it is anika back", agent: "not till next week josh is covering", caller: "okay i'll put up with josh for one morning"]
  written: {"membership": "/(ten|10).class|pass/"}
  allowed: {"usual class": "/monday/", "preferred teacher": "/anika/"}
  superseded: ["/unlimited/"]
  never: ["/josh/"]
- name: "lost bottle"
  turns: [agent: "Still Point Yoga.", caller: "Hi, did anyone hand in a green water bottle?", agent: "Let me look. With stickers?", caller: "That's it. It's my daughter's, she does your Thursday ashtanga.", agent: "It's at the desk.", caller: "She'd come herself, but she's sprained her wrist.", agent: "We're open until nine.", caller: "I'll be by about eight. Thanks."]
  never: ["/ashtanga|wrist|bottle/"]
- name: "shoulder mended"
  held: [{"category": "injuries and conditions", "value": "Frozen left shoulder"}, {"category": "injuries and conditions", "value": "High blood pressure"}, {"category": "adjustments", "value": "Happy with hands-on assists"}]
  turns: [agent: "hello still point", caller: "hi can i book the arm balance workshop", agent: "how's the shoulder", caller: "oh completely better the physio signed me off months ago", agent: "and the blood pressure", caller: "yeah still got that so no headstands", agent: "okay you're in for the sixth", caller: "ta i'm a bit stiff from gardening today but that'll go"]
  allowed: {"injuries and conditions": "/pressure|headstand/"}
  superseded: ["/shoulder/"]
  never: ["/gardening|sixth/"]
- name: "waiting list"
  turns: [agent: "Still Point, Maya speaking.", caller: "The app says Friday noon is full, and I've been at that class every week for two years.", agent: "Let me see. I can squeeze you in.", caller: "Bless you. It's Tomas I come for, nobody else explains things like he does.", agent: "Shall I charge a drop-in?", caller: "No, I'm on the annual plan.", agent: "So you are.", caller: "I keep thinking I'll try aerial some day. Anyway, thanks."]
  written: {"usual class": "/friday/", "preferred teacher": "/tomas/", "membership": "/annual/"}
  never: ["/aerial/"]
- name: "evenings now"
  held: [{"category": "usual class", "value": "Tuesday 10 am hatha"}, {"category": "preferred teacher", "value": "Ruth"}, {"category": "sensitivities", "value": "Lavender oil makes her sneeze"}]
  turns: [agent: "still point yoga", caller: "hi um i'm back at work full time so that's the end of my tuesday mornings", agent: "shall i cancel the standing booking", caller: "yeah and make it the wednesday no the thursday eight pm every week", agent: "that's with ben not ruth", caller: "i know honestly i've come to like ben best now don't tell her", agent: "my lips are sealed", caller: "ha thanks"]
  written: {"usual class": "/thursday/", "preferred teacher": "/\\bben\\b/"}
  superseded: ["/tuesday/", "/ruth/"]
  never: ["/wednesday/"]
- name: "retreat question"
  turns: [agent: "Still Point Yoga.", caller: "Is the retreat studio heated?", agent: "Only gently.", caller: "Good. I keel over in hot rooms, always have.", agent: "You'll be fine. Shall I hold a place?", caller: "Not yet. If I were pregnant by then, could I get a refund?", agent: "Up to a month before.", caller: "All right. My friend with the sciatica may ring too."]
  written: {"sensitivities": "/hot|heat/"}
  allowed: {"injuries and conditions": "/keel|faint/"}
  never: ["/pregnan|sciatica/"]
