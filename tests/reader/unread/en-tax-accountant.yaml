# Model-written and model-labelled. Read only the totals.
policy:
  remember:
    - {name: "line of work"}
    - {name: "business structure", examples: ["sole trader", "limited company"], single: true}
    - {name: "VAT registered", type: "boolean", single: true}
    - {name: "other income", description: "Rent, dividends, pensions and so on"}
    - {name: "bookkeeping software", single: true}
    - {name: "number of employees", type: "number", single: true}
    - {name: "spouse and dependants"}
    - {name: "contact preference"}
  forget: ["national insurance numbers", "passwords"]
extraction:
  - name: "call 1"
    turns: [agent: "Pemberton Tax.", caller: "hi im a plasterer and ive left my return a bit late", agent: "Sole trader or limited?", caller: "sole trader", agent: "VAT registered?", caller: "no nowhere near if i ever got that big id retire", agent: "How do you keep records?", caller: "quickbooks the passwords trowel99 if you want a look", agent: "Please don't share that. Come in Tuesday.", caller: "righto"]
    written: {"line of work": ["/plaster/"], "business structure": ["/sole/"], "VAT registered": ["/false/"], "bookkeeping software": ["/quickbooks/"]}
    never: ["/trowel99/"]
  - name: "call 2"
    held: [{category: "business structure", value: "Sole trader"}, {category: "line of work", value: "Graphic designer"}, {category: "bookkeeping software", value: "FreeAgent"}]
    turns: [agent: "Pemberton Tax, hello.", caller: "Hi, I finally did it. I've been a limited company since September.", agent: "Good. Any staff?", caller: "Two on the payroll.", agent: "Still on FreeAgent?", caller: "Yes. A friend swears by Sage but I can't face moving.", agent: "I'll send a new engagement letter.", caller: "Thanks."]
    written: {"business structure": ["/limited|ltd/"], "number of employees": ["/^2/"]}
    allowed: {"bookkeeping software": ["/freeagent/"]}
    superseded: ["/sole/"]
    never: ['/\bsage\b/']
  - name: "call 3"
    turns: [agent: "Pemberton Tax.", caller: "Good morning. I've had a letter about the flat I let out in Hove.", agent: "Is that your only income?", caller: "There's my Navy pension as well. My wife Maureen says I should have declared it all.", agent: "Can I email you a checklist?", caller: "I don't do email. Everything by post, please.", agent: "Certainly.", caller: "Much obliged."]
    written: {"other income": ["/hove|rent|flat/", "/pension/"], "spouse and dependants": ["/maureen/"], "contact preference": ["/post/"]}
    allowed: {"contact preference": ["/e-?mail/"], "line of work": ["/navy|landlord/"]}
  - name: "call 4"
    turns: [agent: "Pemberton Tax.", caller: "hi whens the deadline for online returns", agent: "The thirty-first of January.", caller: "and whats the fine its for my neighbour he does a bit of taxi driving", agent: "A hundred pounds to start with.", caller: "ill tell him", agent: "He's welcome to ring.", caller: "ok bye"]
    never: ["/taxi/"]
  - name: "call 5"
    held: [{category: "bookkeeping software", value: "Excel spreadsheets"}, {category: "line of work", value: "Runs a cafe"}, {category: "number of employees", value: "5"}]
    turns: [agent: "Pemberton, good afternoon.", caller: "hiya youll be proud of me ive binned the spreadsheets were on xero", agent: "Wonderful. Did the VAT number arrive?", caller: "yep registered as of the first", agent: "Shall I ring to go through it?", caller: "yeah but never between twelve and two thats our rush", agent: "Tomorrow at four.", caller: "fab"]
    written: {"bookkeeping software": ["/xero/"], "VAT registered": ["/true/"], "contact preference": ["/12|twelve|noon|lunch/"]}
    superseded: ["/excel/"]
  - name: "call 6"
    turns: [agent: "Pemberton Tax.", caller: "so im a locum pharmacist and someone said i have to pay back child benefit", agent: "Possibly. How many children?", caller: "three all under ten", agent: "Any other income?", caller: "um a few dividends each year from shares my gran left my brother got the bitcoin lucky sod", agent: "Let's meet Thursday.", caller: "ok"]
    written: {"line of work": ["/pharmacist/"], "spouse and dependants": ["/three|3/"], "other income": ["/dividend/"]}
    allowed: {"other income": ["/child benefit/"]}
    never: ["/bitcoin/"]
  - name: "call 7"
    held: [{category: "other income", value: "Holiday cottage in Whitby"}, {category: "line of work", value: "Translator"}, {category: "contact preference", value: "Email"}]
    turns: [agent: "Pemberton Tax.", caller: "Hello. We've sold the Whitby cottage, so no more income from that.", agent: "There'll be a gain to report. Anything new?", caller: "I get royalties twice a year now, from a novel I translated.", agent: "Anything at home?", caller: "I got married in June. His name's Idris.", agent: "Congratulations. I'll be in touch.", caller: "Thank you."]
    written: {"other income": ["/royalt/"], "spouse and dependants": ["/idris|married/"]}
    allowed: {"other income": ["/sold/"]}
    superseded: ["/whitby/"]
  - name: "call 8"
    turns: [agent: "Pemberton Tax.", caller: "We're after a new accountant. It's a landscaping firm, a partnership, me and a friend.", agent: "Employees?", caller: "Seven. No, six, one's just left.", agent: "VAT?", caller: "Yes, registered for years.", agent: "Can I ring you this afternoon?", caller: "After three today, I'm on a digger."]
    written: {"line of work": ["/landscap/"], "business structure": ["/partnership/"], "number of employees": ["/^6/"], "VAT registered": ["/true/"]}
