# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["de"]
  remember:
    - {name: "Instrument", description: "Marke und Bauart"}
    - {name: "Stimmton in Hertz", type: "number", single: true}
    - {name: "Adresse", single: true}
    - {name: "Stimmintervall", single: true}
    - {name: "Standort und Raumklima"}
    - {name: "wer spielt"}
    - {name: "passende Zeiten"}
    - {name: "Zahlungsart", single: true}
extraction:
  - name: "Anruf 1"
    turns: [agent: "Klavierservice Brandt.", caller: "ja hallo unser klavier müsste mal gestimmt werden ein schimmel", agent: "Wo wohnen Sie?", caller: "lindenstraße zwölf äh nee vierzehn", agent: "Wer spielt darauf?", caller: "meine tochter jeden tag und es steht halt auf fußbodenheizung", agent: "Dienstag um zehn?", caller: "ja passt"]
    written: {"Instrument": ["/schimmel/"], "Adresse": ["/linden/"], "wer spielt": ["/tochter/"], "Standort und Raumklima": ["/bodenheizung/"]}
  - name: "Anruf 2"
    held: [{category: "Stimmton in Hertz", value: "440"}, {category: "Instrument", value: "Bechstein-Flügel"}, {category: "Zahlungsart", value: "Rechnung"}]
    turns: [agent: "Brandt, guten Tag.", caller: "Guten Tag. Bitte stimmen Sie den Flügel künftig immer auf 443, wegen der Streicher.", agent: "Gern. Wann passt es?", caller: "Bei mir geht grundsätzlich nur freitags.", agent: "Freitag um elf. Auf Rechnung?", caller: "Wie immer.", agent: "Bis dann.", caller: "Auf Wiederhören."]
    written: {"Stimmton in Hertz": ["/443/"], "passende Zeiten": ["/freitag/"]}
    allowed: {"Zahlungsart": ["/rechnung/"]}
    superseded: ["/440/"]
  - name: "Anruf 3"
    turns: [agent: "Klavierservice Brandt.", caller: "Ich bin Klavierlehrerin, auf meinem Yamaha spielen täglich meine Schüler.", agent: "Wie oft lassen Sie stimmen?", caller: "Alle sechs Monate. Ein Steinway wäre schön, aber dafür müsste ich erben.", agent: "Und wie zahlen Sie?", caller: "Immer bar.", agent: "Montag um neun?", caller: "Gut."]
    written: {"Instrument": ["/yamaha/"], "wer spielt": ["/sch.ler|lehrerin/"], "Stimmintervall": ["/sechs|6|halbj/"], "Zahlungsart": ['/\bbar/']}
    never: ["/steinway/"]
  - name: "Anruf 4"
    turns: [agent: "Brandt.", caller: "hallo reparieren sie auch akkordeons", agent: "Leider nein.", caller: "schade ist für einen kollegen", agent: "Versuchen Sie es beim Musikhaus Seidel.", caller: "haben die heute auf", agent: "Bis achtzehn Uhr.", caller: "super danke"]
    never: ["/akkordeon/"]
  - name: "Anruf 5"
    held: [{category: "Adresse", value: "Gartenweg 3"}, {category: "Instrument", value: "Seiler-Klavier"}, {category: "Stimmintervall", value: "Jährlich"}]
    turns: [agent: "Klavierservice Brandt.", caller: "wir sind umgezogen und das klavier klingt furchtbar", agent: "Wie ist die neue Adresse?", caller: "mozartplatz acht", agent: "Wo steht es jetzt?", caller: "im wintergarten ich weiß nicht ideal aber anders gehts nicht", agent: "Ich komme Donnerstag.", caller: "prima da hab ich ausnahmsweise frei"]
    written: {"Adresse": ["/mozartplatz/"], "Standort und Raumklima": ["/wintergarten/"]}
    superseded: ["/gartenweg/"]
  - name: "Anruf 6"
    turns: [agent: "Brandt, guten Morgen.", caller: "morgen ich hab einen alten blüthner von meiner oma", agent: "Wissen Sie, wie hoch er steht?", caller: "der wird immer auf vierhundertfünfunddreißig gestimmt mehr verträgt er nicht", agent: "Wann sind Sie da?", caller: "immer erst nach siebzehn uhr", agent: "Mittwoch halb sechs.", caller: "jo danke"]
    written: {"Instrument": ["/bl(ü|u|ue)thner/"], "Stimmton in Hertz": ["/435/"], "passende Zeiten": ["/17|siebzehn/"]}
  - name: "Anruf 7"
    held: [{category: "Instrument", value: "Petrof-Klavier"}, {category: "Adresse", value: "Am Hang 21"}]
    turns: [agent: "Klavierservice Brandt.", caller: "Das Petrof haben wir verkauft. Jetzt steht hier ein Kawai-Flügel.", agent: "Glückwunsch! Soll ich regelmäßig kommen?", caller: "Ja, einmal im Jahr, bitte.", agent: "Gleiche Adresse?", caller: "Ja. Diesmal macht Ihnen die Nachbarin auf.", agent: "In Ordnung.", caller: "Danke."]
    written: {"Instrument": ["/kawai/"], "Stimmintervall": ["/j.hr/"]}
    superseded: ["/petrof/"]
