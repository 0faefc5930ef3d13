# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["de"]
  remember: [{name: "Allergien", description: "Nur die eigenen"}, {name: "Ernährungsweise", single: true}, {name: "Kocherfahrung", single: true}, {name: "Lieblingsküchen"}, {name: "Verfügbarkeit"}, {name: "Küchenausstattung"}, {name: "Geburtsdatum", type: "date", single: true}]
extraction:
- name: "Anfänger"
  turns: [agent: "Kochschule Löffel, guten Tag.", caller: "ja hallo äh ich bin totaler anfänger also wirklich nur nudeln", agent: "Was essen Sie gern?", caller: "am liebsten indisch meine frau eher griechisch", agent: "Allergien?", caller: "haselnüsse", agent: "Am Neunten ist etwas frei.", caller: "ja passt"]
  written: {"Kocherfahrung": "/anf[aä]nger/", "Lieblingsküchen": "/indisch/", "Allergien": "/hasel/"}
  never: ["/griechisch/"]
- name: "jetzt vegan"
  held: [{category: "Ernährungsweise", value: "Vegetarisch"}, {category: "Allergien", value: "Sellerie"}]
  turns: [agent: "Guten Tag.", caller: "Ich lebe seit dem Sommer vegan. Haben Sie da was?", agent: "Ja. Weiterhin ohne Sellerie?", caller: "Unbedingt.", agent: "Wann können Sie?", caller: "Grundsätzlich nur am Wochenende.", agent: "Dann Samstag.", caller: "Prima."]
  written: {"Ernährungsweise": "/vegan/", "Verfügbarkeit": "/wochenende/"}
  superseded: ["/vegetarisch/"]
- name: "Verspätung"
  turns: [agent: "Kochschule Löffel.", caller: "ich komm heute bisschen später die s-bahn steht", agent: "Wie lange etwa?", caller: "so ne viertelstunde", agent: "Kein Problem.", caller: "schürze gibt's da oder", agent: "Ja, natürlich.", caller: "super bis gleich"]
  never: ["/s-bahn/"]
- name: "Thermomix"
  turns: [agent: "Was kann ich tun?", caller: "Ich habe einen Thermomix und liebe die französische Küche. Passt der Saucenkurs?", agent: "Sehr gut sogar.", caller: "Vielleicht kaufe ich irgendwann einen Dampfgarer, mal sehen.", agent: "Ihr Geburtsdatum für die Kundenkarte?", caller: "Dritter April 1971.", agent: "Danke.", caller: "Wiederhören."]
  written: {"Küchenausstattung": "/thermomix/", "Lieblingsküchen": "/franz/", "Geburtsdatum": "/1971-04-03/"}
  never: ["/dampfgarer/"]
- name: "neue Schicht"
  held: [{category: "Verfügbarkeit", value: "Montagabends"}, {category: "Lieblingsküchen", value: "Italienisch"}]
  turns: [agent: "Guten Tag.", caller: "montags geht bei mir gar nicht mehr ab jetzt immer mittwochs nee quatsch donnerstags", agent: "Wieder italienisch?", caller: "gerne und vietnamesisch find ich inzwischen auch total toll", agent: "Ich schicke Termine.", caller: "ja mach das äh machen sie das", agent: "Gern.", caller: "tschüss"]
  written: {"Verfügbarkeit": "/donnerstag/", "Lieblingsküchen": "/vietnam/"}
  superseded: ["/montag/"]
  never: ["/mittwoch/"]
- name: "neuer Herd"
  held: [{category: "Küchenausstattung", value: "Gasherd"}, {category: "Kocherfahrung", value: "Fortgeschritten"}]
  turns: [agent: "Kochschule Löffel.", caller: "Der Gasherd ist raus, wir haben jetzt Induktion. Geht Ihre Pfanne da?", agent: "Ja, die geht.", caller: "Gut. Und für den Kurs: Bei mir wurde eine Sojaallergie festgestellt.", agent: "Ist notiert.", caller: "Mein Kollege hat ja Zöliakie, das ist schlimmer.", agent: "Bis bald.", caller: "Bis dann."]
  written: {"Küchenausstattung": "/induktion/", "Allergien": "/soja/"}
  superseded: ["/gasherd/"]
  never: ["/liakie/"]
- name: "gelernter Koch"
  turns: [agent: "Guten Tag.", caller: "habt ihr was anspruchsvolles ich bin gelernter koch", agent: "Den Wildkurs etwa.", caller: "ich ess halt nur halal", agent: "Dann Fisch, am Zwölften?", caller: "da bin ich auf ner hochzeit aber sonst geht vormittags immer", agent: "Dann am Neunzehnten.", caller: "top"]
  written: {"Kocherfahrung": "/koch|profi/", "Ernährungsweise": "/halal/", "Verfügbarkeit": "/vormittag/"}
  never: ["/hochzeit/"]
- name: "Gutschein"
  held: [{category: "Allergien", value: "Krebstiere"}, {category: "Verfügbarkeit", value: "Freitags"}]
  turns: [agent: "Was kann ich tun?", caller: "Ich habe einen Gutschein. Japanisch ist meine große Liebe, nur eben ohne Krebstiere.", agent: "Sushi am Freitag?", caller: "Freitag wie immer.", agent: "Möchten Sie einen Reiskocher dazukaufen?", caller: "Nein, einen Reiskocher habe ich längst.", agent: "Gebucht.", caller: "Danke schön."]
  written: {"Lieblingsküchen": "/japan/", "Küchenausstattung": "/reiskocher/"}
