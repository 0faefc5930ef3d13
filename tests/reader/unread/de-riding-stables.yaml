# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["de"]
  remember:
    - {name: "Reiterfahrung"}
    - {name: "eigenes Pferd"}
    - {name: "liebstes Schulpferd", single: true}
    - {name: "Disziplin", examples: ["Dressur", "Springen"]}
    - {name: "Gesundheit des Reiters", description: "Allergien, Verletzungen, Ängste"}
    - {name: "Gewicht in kg", type: "number", single: true}
    - {name: "feste Reitzeiten"}
    - {name: "Notfallkontakt", single: true}
extraction:
  - name: "Anruf 1"
    turns: [agent: "Reiterhof Eichengrund.", caller: "hallo ich möchte reiten lernen ich bin totale anfängerin", agent: "Darf ich nach Ihrem Gewicht fragen?", caller: "so achtundsechzig kilo", agent: "Gesundheitlich etwas?", caller: "ich bin allergisch gegen wespen mein freund hat asthma aber der guckt nur zu", agent: "Samstag um zehn zur Probe?", caller: "ja gerne"]
    written: {"Reiterfahrung": ["/anf.nger/"], "Gewicht in kg": ["/68/"], "Gesundheit des Reiters": ["/wespe/"]}
    never: ["/asthma/"]
  - name: "Anruf 2"
    held: [{category: "feste Reitzeiten", value: "Montags 18 Uhr"}, {category: "liebstes Schulpferd", value: "Fanny"}, {category: "Disziplin", value: "Dressur"}]
    turns: [agent: "Eichengrund, guten Tag.", caller: "Montags klappt bei mir nicht mehr. Kann ich dauerhaft auf Donnerstag wechseln?", agent: "Ja, um neunzehn Uhr. Mit Fanny?", caller: "Unbedingt.", agent: "Mir fehlt noch ein Notfallkontakt.", caller: "Meine Schwester, Birgit Lohmann.", agent: "Danke.", caller: "Tschüss."]
    written: {"feste Reitzeiten": ["/donnerstag/"], "Notfallkontakt": ["/birgit/"]}
    allowed: {"liebstes Schulpferd": ["/fanny/"]}
    superseded: ["/montag/"]
  - name: "Anruf 3"
    turns: [agent: "Reiterhof Eichengrund.", caller: "Haben Sie eine Box frei? Für meinen Hannoveraner, Caruso.", agent: "Ab März. Was reiten Sie?", caller: "Springen. Ich sitze seit zwanzig Jahren im Sattel.", agent: "Möchten Sie den Stall ansehen?", caller: "Gern, diese Woche ginge es Mittwoch.", agent: "Dann um drei.", caller: "Schön."]
    written: {"eigenes Pferd": ["/caruso/"], "Disziplin": ["/spring/"], "Reiterfahrung": ["/zwanzig|20/"]}
  - name: "Anruf 4"
    turns: [agent: "Eichengrund.", caller: "hallo kann man bei ihnen pferdemist holen für den garten", agent: "Ja, kostenlos.", caller: "auch heute noch", agent: "Bis sechs.", caller: "muss ich säcke mitbringen", agent: "Ja, bitte.", caller: "alles klar danke"]
  - name: "Anruf 5"
    held: [{category: "liebstes Schulpferd", value: "Moritz"}, {category: "Notfallkontakt", value: "Ehemann Jens"}]
    turns: [agent: "Reiterhof Eichengrund.", caller: "du ich wollt sagen ich reit jetzt am liebsten die luna der moritz ist mir zu flott geworden", agent: "Trage ich ein.", caller: "ich hab ja seit dem sommer nen bandscheibenvorfall", agent: "Dann ist sie besser für dich.", caller: "genau wenn ich geld hätte würd ich mir nen isländer kaufen", agent: "Wer nicht!", caller: "ha bis dann"]
    written: {"liebstes Schulpferd": ["/luna/"], "Gesundheit des Reiters": ["/bandscheibe/"]}
    superseded: ["/moritz/"]
    never: ["/isl.nder/"]
  - name: "Anruf 6"
    turns: [agent: "Eichengrund, hallo.", caller: "ja moin ich reite western und such was festes immer sonntags vormittags", agent: "Das geht. Ihr Gewicht?", caller: "neunzig nee ehrlich gesagt vierundneunzig", agent: "Wen rufen wir im Notfall an?", caller: "meinen vater horst", agent: "Dann bis Sonntag.", caller: "jo"]
    written: {"Disziplin": ["/western/"], "feste Reitzeiten": ["/sonntag/"], "Gewicht in kg": ["/94/"], "Notfallkontakt": ["/horst/"]}
    allowed: {"Reiterfahrung": ["/western/"]}
  - name: "Anruf 7"
    held: [{category: "eigenes Pferd", value: "Stute Bella"}, {category: "feste Reitzeiten", value: "Dienstags 17 Uhr"}]
    turns: [agent: "Reiterhof Eichengrund.", caller: "Hallo, ich komme nur diese Woche am Freitag statt Dienstag, mit Bella.", agent: "Geht klar. Wie war die Prüfung?", caller: "Bestanden! Ich habe jetzt das Reitabzeichen vier.", agent: "Glückwunsch!", caller: "Danke. Und damit ihr es wisst: Ich habe Diabetes, Traubenzucker ist in meiner Jacke.", agent: "Gut zu wissen.", caller: "Bis Freitag."]
    written: {"Reiterfahrung": ["/abzeichen/"], "Gesundheit des Reiters": ["/diabet/"]}
    allowed: {"Gesundheit des Reiters": ["/traubenzucker/"]}
