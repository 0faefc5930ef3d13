# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["fr"]
  remember:
    - {name: "famille", description: "Conjoint et enfants"}
    - {name: "style préféré", single: true}
    - {name: "tirages", description: "Format et finition habituels"}
    - {name: "accord pour publier les photos", type: "boolean", single: true}
    - {name: "profession", single: true}
    - {name: "date de mariage", type: "date", single: true}
    - {name: "disponibilités"}
    - {name: "à savoir pour les séances"}
extraction:
  - name: "appel 1"
    turns: [agent: "Studio Lumen, bonjour.", caller: "bonjour euh je voudrais une séance avec ma fille léonie", agent: "Quel style aimez-vous ?", caller: "le noir et blanc j'adore ça depuis toujours", agent: "Quand êtes-vous libre ?", caller: "que le mercredi en fait je suis institutrice", agent: "Mercredi quinze heures ?", caller: "parfait"]
    written: {"famille": ["/l.onie/"], "style préféré": ["/noir et blanc/"], "disponibilités": ["/mercredi/"], "profession": ["/institutrice|enseignante/"]}
  - name: "appel 2"
    held: [{category: "accord pour publier les photos", value: "true"}, {category: "famille", value: "Un fils, Hugo"}, {category: "tirages", value: "Papier mat"}]
    turns: [agent: "Studio Lumen.", caller: "Bonjour. Je retire mon accord, je ne veux plus aucune photo de nous en ligne.", agent: "Je les enlève ce soir.", caller: "Merci. Et on reviendra bientôt, notre petite Inès est née en novembre.", agent: "Félicitations ! Toujours en mat ?", caller: "Oui, toujours.", agent: "À bientôt.", caller: "Au revoir."]
    written: {"accord pour publier les photos": ["/false/"], "famille": ["/in.s/"]}
    allowed: {"tirages": ["/mat/"]}
    superseded: ["/true/"]
  - name: "appel 3"
    turns: [agent: "Studio Lumen, j'écoute.", caller: "Je voudrais des photos de couple avec mon mari, Karim.", agent: "Pour un anniversaire ?", caller: "Oui, on s'est mariés le douze, non, le treize septembre 2014.", agent: "Quelque chose à savoir ?", caller: "Jamais de flash, ça me donne des migraines. Ma sœur avait pris du sépia chez vous, elle était ravie.", agent: "C'est noté.", caller: "Merci."]
    written: {"famille": ["/karim/"], "date de mariage": ["/2014-09-13/"], "à savoir pour les séances": ["/flash/"]}
    never: ["/s.pia/"]
  - name: "appel 4"
    turns: [agent: "Studio Lumen.", caller: "bonjour vous faites les photos d'identité", agent: "Oui, sans rendez-vous.", caller: "c'est combien", agent: "Douze euros.", caller: "bon je passe tout à l'heure alors", agent: "Nous fermons à dix-neuf heures.", caller: "ça marche"]
  - name: "appel 5"
    held: [{category: "profession", value: "Avocate"}, {category: "style préféré", value: "Lumière naturelle"}]
    turns: [agent: "Studio Lumen, bonjour.", caller: "oui il me faut de nouveaux portraits j'ai quitté le barreau je suis fleuriste maintenant", agent: "Quel changement ! Quand venez-vous ?", caller: "ben le lundi c'est mon seul jour de fermeture", agent: "En lumière naturelle ?", caller: "oui comme d'hab", agent: "Lundi dix heures.", caller: "super"]
    written: {"profession": ["/fleuriste/"], "disponibilités": ["/lundi/"]}
    allowed: {"style préféré": ["/naturelle/"]}
    superseded: ["/avocate/"]
  - name: "appel 6"
    turns: [agent: "Studio Lumen.", caller: "alors pour ma commande moi je prends toujours du trente quarante brillant", agent: "Bien. Puis-je montrer vos photos sur mon site ?", caller: "ah oui allez-y sans souci", agent: "Merci. Et pour la prochaine séance ?", caller: "pensez que je suis en fauteuil roulant donc pas d'escaliers", agent: "Bien sûr.", caller: "voilà merci"]
    written: {"tirages": ["/brillant/"], "accord pour publier les photos": ["/true/"], "à savoir pour les séances": ["/fauteuil/"]}
    allowed: {"tirages": ["/30|trente/"], "à savoir pour les séances": ["/escalier/"]}
  - name: "appel 7"
    held: [{category: "disponibilités", value: "Le samedi matin"}, {category: "famille", value: "Jumeaux, Paul et Jules"}, {category: "profession", value: "Infirmier"}]
    turns: [agent: "Studio Lumen, bonjour.", caller: "Bonjour, c'est pour la photo annuelle des jumeaux.", agent: "Un samedi matin ?", caller: "Non, c'est fini, le samedi. Désormais, c'est le dimanche uniquement.", agent: "D'accord. Des poses classiques ?", caller: "Surtout pas, ce que j'aime, c'est les photos sur le vif.", agent: "Dimanche onze heures.", caller: "Très bien."]
    written: {"disponibilités": ["/dimanche/"], "style préféré": ["/vif|spontan/"]}
    superseded: ["/samedi/"]
