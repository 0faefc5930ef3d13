# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["de"]
  remember:
  - {"name": "Dauerbeschwerden", "description": "Chronische Erkrankungen und Schmerzen"}
  - {"name": "Operationen und Implantate"}
  - {"name": "Medikamente"}
  - {"name": "Allergien"}
  - {"name": "Krankenkasse", "single": true}
  - {"name": "Beruf", "single": true}
  - {"name": "Sport"}
  - {"name": "Wunschtherapeut", "single": true}
  - {"name": "Terminzeiten", "description": "Wann es grundsätzlich passt"}
  forget: ["Bankverbindung"]
extraction:
- name: "neues Rezept"
  turns:
  - agent: "Physiotherapie am Markt, guten Tag."
  - caller: "ja hallo äh ich hab ein rezept über sechsmal krankengymnastik"
  - agent: "Gern. Worum geht es?"
  - caller: "ums knie ich hab seit jahren arthrose ist ja kein wunder als fliesenleger"
  - agent: "Wo sind Sie versichert?"
  - caller: "bei der aok äh nee quatsch bei der barmer die aok ist meine frau"
  - agent: "Passt Dienstag um zehn?"
  - caller: "nee vor siebzehn uhr geht bei mir grundsätzlich nix"
  - agent: "Dann Dienstag halb sechs."
  - caller: "jo passt danke"
  written: {"Dauerbeschwerden": "/arthrose/", "Beruf": "/fliesenleger/", "Krankenkasse": "/barmer/", "Terminzeiten": "/siebzehn|17/"}
  allowed: {"Dauerbeschwerden": "/knie/"}
  never: ["/\\baok\\b/"]
- name: "Kasse gewechselt"
  held: [{"category": "Krankenkasse", "value": "DAK"}, {"category": "Sport", "value": "Schwimmen"}, {"category": "Wunschtherapeut", "value": "Frau Lindner"}]
  turns:
  - agent: "Physiotherapie am Markt, guten Morgen."
  - caller: "Guten Morgen, Seidel hier. Ich bräuchte Folgetermine."
  - agent: "Gern. Noch bei der DAK?"
  - caller: "Nein, seit Januar bin ich bei der Techniker."
  - agent: "Frau Lindner hat nächste Woche Urlaub."
  - caller: "Dann gehe ich ausnahmsweise zu Herrn Koch. Sagen Sie ihm bitte, dass ich auf Latex allergisch bin, wegen der Bänder."
  - agent: "Mache ich. Mittwoch um neun?"
  - caller: "Gut. Das Schwimmen lasse ich an dem Tag dann mal ausfallen."
  - agent: "Bis Mittwoch."
  - caller: "Auf Wiederhören."
  written: {"Krankenkasse": "/techniker|\\btk\\b/", "Allergien": "/latex/"}
  superseded: ["/dak/"]
- name: "Jacke vergessen"
  turns:
  - agent: "Physiotherapie am Markt, hallo."
  - caller: "hallo äh ich glaub ich hab gestern meine jacke bei ihnen hängen lassen"
  - agent: "Eine blaue?"
  - caller: "ja genau so ne dunkelblaue"
  - agent: "Die liegt am Empfang."
  - caller: "super dann holt die nachher mein nachbar ab der ist eh unterwegs der joggt da jeden tag vorbei"
  - agent: "Wir sind bis sieben da."
  - caller: "alles klar danke tschüss"
  never: ["/jogg/"]
- name: "Massage"
  turns:
  - agent: "Physiotherapie am Markt, guten Tag."
  - caller: "Guten Tag, kann man bei Ihnen auch ohne Rezept eine Massage bekommen?"
  - agent: "Ja, dreißig Minuten kosten 35 Euro."
  - caller: "Schön. Nur bitte nicht zu fest, ich nehme dauerhaft Marcumar und bekomme sofort blaue Flecken."
  - agent: "Gut zu wissen. Geht Bauchlage?"
  - caller: "Ja, trotz meiner künstlichen Hüfte. Ich spiele damit sogar jede Woche Tischtennis. Meine Schwester mit ihrem Rheuma beneidet mich."
  - agent: "Freitag um elf?"
  - caller: "Sehr gern, danke."
  written: {"Medikamente": "/marcumar/", "Operationen und Implantate": "/h[uü]ft/", "Sport": "/tischtennis/"}
  never: ["/rheuma/"]
- name: "Handball aufgehört"
  held: [{"category": "Sport", "value": "Handball im Verein"}, {"category": "Medikamente", "value": "Nimmt täglich Ibuprofen"}, {"category": "Beruf", "value": "Erzieherin"}]
  turns:
  - agent: "Physiotherapie am Markt, guten Tag."
  - caller: "hi hier ist jana wolf ich müsste äh meinen termin am montag schieben wir haben elternabend"
  - agent: "Geht Donnerstag um vier?"
  - caller: "ja das geht"
  - agent: "Wie läuft es beim Handball?"
  - caller: "ach damit hab ich ganz aufgehört ich geh jetzt zweimal die woche rudern und äh das ibuprofen hab ich auch abgesetzt brauch ich nicht mehr"
  - agent: "Das freut mich."
  - caller: "ja vielleicht probier ich irgendwann noch klettern mal gucken"
  - agent: "Bis Donnerstag."
  - caller: "bis dann"
  written: {"Sport": "/ruder/"}
  allowed: {"Medikamente": "/abgesetzt|nicht mehr/"}
  superseded: ["/handball/", "/ibuprofen/"]
  never: ["/klettern/"]
- name: "Rechnung"
  turns:
  - agent: "Physiotherapie am Markt, guten Tag."
  - caller: "Brandt, guten Tag. Ich brauche eine Kopie der Rechnung, ich bin privat bei der Debeka."
  - agent: "Schicke ich Ihnen. Sonst noch etwas?"
  - caller: "Die Erstattung bitte aufs Konto DE44 5001."
  - agent: "Das klären Sie mit der Versicherung."
  - caller: "Ach so. Und tragen Sie mich künftig immer bei Herrn Yilmaz ein, der versteht meinen Rücken am besten."
  - agent: "Gern. Gleich einen Termin?"
  - caller: "Nein, diese Woche bin ich erkältet. Ich melde mich."
  written: {"Krankenkasse": "/debeka/", "Wunschtherapeut": "/yilmaz/"}
  allowed: {"Dauerbeschwerden": "/r[uü]cken/"}
  never: ["/de44/"]
- name: "Reizstrom"
  turns:
  - agent: "Physiotherapie am Markt, hallo."
  - caller: "ja grüß gott äh auf meinem rezept steht was von elektrotherapie"
  - agent: "Ja, das ist Reizstrom."
  - caller: "geht das denn ich hab doch einen herzschrittmacher seit zweitausendacht äh achtzehn"
  - agent: "Das klären wir erst mit Ihrem Arzt."
  - caller: "gut und termine bitte immer vormittags nachmittags hab ich die enkel und zucker hab ich auch also diabetes da muss ich pünktlich mittagessen"
  - agent: "Wir rufen Sie morgen zurück."
  - caller: "ist recht danke"
  written: {"Operationen und Implantate": "/schrittmacher/", "Terminzeiten": "/vormittag/", "Dauerbeschwerden": "/diabetes|zucker/"}
