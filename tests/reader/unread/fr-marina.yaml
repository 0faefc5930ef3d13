# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["fr"]
  remember:
    - {name: "bateau", description: "Nom et modèle", single: true}
    - {name: "longueur en mètres", type: "number", single: true}
    - {name: "place de port", single: true}
    - {name: "assureur", single: true}
    - {name: "vit à bord", type: "boolean", single: true}
    - {name: "personnes autorisées"}
    - {name: "hivernage", description: "Où le bateau passe l'hiver", single: true}
    - {name: "carburant", single: true}
extraction:
  - name: "appel 1"
    turns: [agent: "Capitainerie, bonjour.", caller: "bonjour je voudrais une place à l'année pour mon voilier l'albatros", agent: "Quelle longueur ?", caller: "neuf mètres euh neuf mètres cinquante", agent: "Votre assureur ?", caller: "la maif", agent: "Vous vivez à bord ?", caller: "ah non non j'ai un appartement"]
    written: {"bateau": ["/albatros/"], "longueur en mètres": ['/9\.5/'], "assureur": ["/maif/"], "vit à bord": ["/false/"]}
  - name: "appel 2"
    held: [{category: "assureur", value: "Generali"}, {category: "bateau", value: "Marie-Lou, un Antarès 8"}, {category: "place de port", value: "C12"}]
    turns: [agent: "Capitainerie.", caller: "Bonjour, je vous envoie l'attestation. J'ai quitté Generali pour Pantaenius.", agent: "Merci. Autre chose ?", caller: "Mon gendre Loïc peut prendre le bateau quand il veut.", agent: "Je l'ajoute.", caller: "Et demain je me mettrai une heure au quai d'accueil.", agent: "Entendu.", caller: "Bonne journée."]
    written: {"assureur": ["/pantaenius/"], "personnes autorisées": ["/lo.c/"]}
    superseded: ["/generali/"]
  - name: "appel 3"
    turns: [agent: "Port de plaisance, bonjour.", caller: "Il n'y a plus de courant à ma place, la F27. Et j'habite sur le bateau toute l'année.", agent: "J'envoie quelqu'un.", caller: "Merci. La pompe est ouverte ? Mon moteur est au gazole.", agent: "Jusqu'à midi.", caller: "Bien. Le catamaran du voisin, le Zéphyr, est dans le noir aussi.", agent: "On regarde tout le ponton.", caller: "Parfait."]
    written: {"place de port": ["/f.?27/"], "vit à bord": ["/true/"], "carburant": ["/gazole|diesel/"]}
    never: ["/z.phyr/"]
  - name: "appel 4"
    turns: [agent: "Capitainerie.", caller: "bonjour c'est à quelle heure la pleine mer", agent: "Seize heures dix.", caller: "et la digue est ouverte aux piétons", agent: "Oui, aujourd'hui.", caller: "si un jour j'achète un bateau y a de l'attente", agent: "Environ trois ans.", caller: "ah quand même merci"]
  - name: "appel 5"
    held: [{category: "bateau", value: "Le Goéland, un First 27"}, {category: "place de port", value: "B4"}, {category: "assureur", value: "AXA"}]
    turns: [agent: "Capitainerie, bonjour.", caller: "voilà j'ai vendu le goéland et j'ai racheté un dufour il s'appelle sirocco", agent: "Il fait combien ?", caller: "dix mètres trente", agent: "Ça passe en B4. Même assureur ?", caller: "oui oui pareil", agent: "Je mets à jour.", caller: "merci bien"]
    written: {"bateau": ["/sirocco/"], "longueur en mètres": ['/10\.3/']}
    allowed: {"assureur": ["/axa/"], "place de port": ["/b4/"]}
    superseded: ["/go.land/"]
  - name: "appel 6"
    turns: [agent: "Capitainerie.", caller: "oui c'est pour la grue je mets mon bateau à sec sur le terre-plein tous les hivers", agent: "Son nom ?", caller: "la belle étoile", agent: "Vous serez là ?", caller: "non mais mon mécano yann le goff a les clés il est autorisé en permanence", agent: "Mardi huit heures.", caller: "nickel"]
    written: {"hivernage": ["/sec|terre.plein/"], "bateau": ["/belle .toile/"], "personnes autorisées": ["/yann|goff/"]}
  - name: "appel 7"
    held: [{category: "place de port", value: "A9"}, {category: "personnes autorisées", value: "Son frère Marc"}]
    turns: [agent: "Port de plaisance.", caller: "Bonjour, le changement est fait, je suis définitivement en D15.", agent: "Très bien, je libère l'ancienne. Et pour l'hiver ?", caller: "Il reste à flot, comme chaque année.", agent: "Marc est toujours autorisé ?", caller: "Oui, bien sûr.", agent: "C'est noté.", caller: "Merci."]
    written: {"place de port": ["/d.?15/"], "hivernage": ["/flot|eau/"]}
    allowed: {"personnes autorisées": ["/marc/"]}
    superseded: ["/A9/"]
