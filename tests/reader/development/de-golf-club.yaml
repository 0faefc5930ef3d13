# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["de"]
  remember:
  - {"name": "handicap", "single": true}
  - {"name": "membership type", "single": true}
  - {"name": "home club", "single": true}
  - {"name": "usual tee time", "description": "Days and times they like to play"}
  - {"name": "buggy or trolley"}
  - {"name": "dietary needs", "description": "For the clubhouse restaurant"}
  - {"name": "equipment", "description": "Own clubs, left- or right-handed"}
  - {"name": "golf pro", "single": true}
  forget: ["payment details"]
extraction:
- name: "Gastspieler"
  turns:
  - agent: "Golfclub Eichenhof, guten Tag."
  - caller: "Guten Tag, ich möchte am Sonntag als Gast spielen. Ich bin Mitglied im Golfclub Falkenstein."
  - agent: "Gern. Ihr Handicap?"
  - caller: "18,4. Mein Schwager kommt vielleicht mit, der hat 36."
  - agent: "Brauchen Sie Leihschläger?"
  - caller: "Diesmal ja, und zwar für Linkshänder, ich spiele links."
  - agent: "Haben wir. Möchten Sie danach essen?"
  - caller: "Gern, wenn es etwas Glutenfreies gibt. Ich habe Zöliakie."
  - agent: "Natürlich. Abschlag um 10:20 Uhr."
  - caller: "Wunderbar, danke."
  written: {"home club": "/falkenstein/", "handicap": "/18/", "equipment": "/links/", "dietary needs": "/gluten|z[oö]liakie/"}
- name: "neues Handicap"
  held: [{"category": "handicap", "value": "28"}, {"category": "membership type", "value": "Vollmitglied"}, {"category": "golf pro", "value": "Trainiert bei Martin Huber"}]
  turns:
  - agent: "Golfclub Eichenhof, hallo."
  - caller: "ja servus hier ist der peter lang ich wollt mich fürs herbstturnier anmelden"
  - agent: "Gern, mit Handicap 28?"
  - caller: "nee nee ich bin runter auf dreiundzwanzig äh zweiundzwanzig komma fünf"
  - agent: "Glückwunsch. Nehmen Sie am Essen teil?"
  - caller: "ja aber ohne fleisch ich bin ja vegetarier meine frau isst alles die darf nur keine nüsse"
  - agent: "Ist notiert."
  - caller: "und wenn ich mal weniger zeit hab würd ich vielleicht auf passiv gehen aber noch nicht"
  - agent: "Alles klar."
  - caller: "danke ciao"
  written: {"handicap": "/zweiundzwanzig|22/", "dietary needs": "/vegetar|ohne fleisch/"}
  superseded: ["/28/"]
- name: "Platz gesperrt"
  turns:
  - agent: "Golfclub Eichenhof, guten Morgen."
  - caller: "Morgen. Ist der Platz nach dem Gewitter bespielbar?"
  - agent: "Die ersten neun Löcher ja."
  - caller: "Und die Range?"
  - agent: "Ab elf Uhr wieder."
  - caller: "Dann komme ich heute vielleicht gegen zwei. Ein Kollege von mir spielt in Wannsee, da steht alles unter Wasser."
  - agent: "Bei uns ging es glimpflich ab."
  - caller: "Zum Glück. Danke, tschüss."
  never: ["/wannsee/"]
- name: "Cart"
  turns:
  - agent: "Golfclub Eichenhof, guten Tag."
  - caller: "tag äh krüger ich bräuchte ne startzeit wir spielen ja immer donnerstags früh um acht"
  - agent: "Acht Uhr zehn wäre frei."
  - caller: "auch gut und ein cart dazu das brauch ich jetzt jedes mal ich schaff die achtzehn loch nicht mehr zu fuß"
  - agent: "Gern. Das macht dreißig Euro."
  - caller: "buchen sie das von der visa ab die mit der 8832 hinten"
  - agent: "Das machen wir vor Ort."
  - caller: "gilt der rabatt auch für mich ich hab ja nur die wochentagsmitgliedschaft"
  - agent: "Ja, der gilt."
  - caller: "prima wiederhören"
  written: {"usual tee time": "/donnerstag/", "buggy or trolley": "/cart/", "membership type": "/wochentag/"}
  never: ["/8832/"]
- name: "Trainerwechsel"
  held: [{"category": "golf pro", "value": "Martin Huber"}, {"category": "usual tee time", "value": "Samstagvormittag"}, {"category": "equipment", "value": "Eigene Schläger von Ping"}]
  turns:
  - agent: "Golfclub Eichenhof, guten Tag."
  - caller: "Hallo, Sabine Roth. Ich möchte eine Trainerstunde buchen."
  - agent: "Bei Herrn Huber?"
  - caller: "Nein, bei ihm bin ich nicht mehr. Ich trainiere seit Mai bei Claire Dawson und bleibe auch bei ihr."
  - agent: "Samstagvormittag?"
  - caller: "Diese Woche ausnahmsweise Freitag. Kann ich meinen Elektrotrolley bei Ihnen laden? Ohne den gehe ich nie auf die Runde."
  - agent: "Ja, in der Caddiehalle. Freitag um drei?"
  - caller: "Passt, vielen Dank."
  written: {"golf pro": "/dawson|claire/", "buggy or trolley": "/trolley/"}
  superseded: ["/huber/"]
- name: "Gutschein"
  turns:
  - agent: "Golfclub Eichenhof, hallo."
  - caller: "hallo ähm ich such ein geschenk für meinen vater der hat handicap zwölf und hat eigentlich schon alles"
  - agent: "Wie wäre ein Greenfee-Gutschein mit Abendessen?"
  - caller: "oh ja gut da käm ich zum essen mit haben sie was veganes ich leb seit jahren vegan"
  - agent: "Ja, zwei Gerichte. Spielen Sie selbst?"
  - caller: "nee gar nicht vielleicht mach ich mal die platzreife wenn ich in rente bin"
  - agent: "Der Gutschein kostet 120 Euro."
  - caller: "okay ich hol den morgen äh übermorgen ab"
  written: {"dietary needs": "/vegan/"}
- name: "Mitgliedschaft umgestellt"
  held: [{"category": "membership type", "value": "Studentenmitgliedschaft"}, {"category": "handicap", "value": "9,8"}, {"category": "dietary needs", "value": "Laktoseintoleranz"}]
  turns:
  - agent: "Golfclub Eichenhof, guten Tag."
  - caller: "hi äh felix arndt ich hab noch den alten ausweis mit student drauf dabei bin ich seit januar vollmitglied"
  - agent: "Der neue liegt hier für Sie bereit."
  - caller: "ah top dann hol ich den ich spiel ja seit dem job eh immer freitagabends nach der arbeit"
  - agent: "Das Büro ist bis sechs besetzt."
  - caller: "hm wird knapp können sie den in den proshop legen"
  - agent: "Mache ich."
  - caller: "super danke"
  written: {"membership type": "/vollmitglied/", "usual tee time": "/freitag/"}
  superseded: ["/student/"]
