# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["fr"]
  remember:
  - {"name": "nom du chien"}
  - {"name": "race"}
  - {"name": "santé du chien", "description": "Allergies, maladies, traitements au long cours"}
  - {"name": "comportement", "description": "Peurs et réactions pendant le toilettage"}
  - {"name": "coupe habituelle", "single": true}
  - {"name": "disponibilités"}
  - {"name": "toiletteuse préférée", "single": true}
  - {"name": "adresse", "single": true}
  forget: ["moyens de paiement"]
extraction:
- name: "premier rendez-vous"
  turns:
  - agent: "Au Poil, bonjour."
  - caller: "oui bonjour euh ce serait pour faire toiletter mon cocker il s'est roulé dans la vase"
  - agent: "Bien sûr, c'est une première visite ?"
  - caller: "oui c'est ma voisine qui m'envoie celle qui a le caniche alors lui c'est gaston et euh je préviens il a une peur bleue du séchoir"
  - agent: "On le séchera à la serviette. Mardi ?"
  - caller: "ah non moi je peux que le mercredi c'est mon seul jour de repos"
  - agent: "Mercredi dix heures ?"
  - caller: "dix heures euh non plutôt onze"
  - agent: "C'est noté."
  - caller: "merci au revoir"
  written: {"nom du chien": "/gaston/", "race": "/cocker/", "comportement": "/s[eé]choir/", "disponibilités": "/mercredi/"}
  never: ["/caniche/"]
- name: "nouvelle coupe"
  held: [{"category": "coupe habituelle", "value": "Coupe lion"}, {"category": "nom du chien", "value": "Perle"}, {"category": "santé du chien", "value": "Souffle au cœur"}]
  turns:
  - agent: "Au Poil, j'écoute."
  - caller: "Bonjour, madame Roux, pour Perle. Il me faudrait un rendez-vous."
  - agent: "La coupe lion, comme d'habitude ?"
  - caller: "Non, c'est fini, trop d'entretien. Désormais ce sera la coupe nounours."
  - agent: "Très bien. Et son cœur ?"
  - caller: "Toujours pareil, on surveille. Et mettez-moi avec Inès, je ne veux plus qu'elle, elle est tellement douce."
  - agent: "Inès est là le 14 à neuf heures."
  - caller: "Parfait, je vous ferai un chèque."
  - agent: "À bientôt."
  - caller: "Au revoir."
  written: {"coupe habituelle": "/nounours/", "toiletteuse préférée": "/in[eè]s/"}
  allowed: {"santé du chien": "/c(œ|oe)ur/"}
  superseded: ["/lion/"]
  never: ["/ch[eè]que/"]
- name: "en retard"
  turns:
  - agent: "Au Poil, bonjour."
  - caller: "oui euh c'est monsieur diallo je vais avoir un quart d'heure de retard pour le récupérer"
  - agent: "Pas de souci, il est presque prêt."
  - caller: "c'est bouché sur le pont y a un camion en travers"
  - agent: "Nous fermons à dix-neuf heures."
  - caller: "ah ça va alors et il a été sage parce que celui de ma sœur il mord tout le monde"
  - agent: "Très sage."
  - caller: "bon ben tant mieux à tout de suite"
  never: ["/\\bmord/"]
- name: "shampoing"
  turns:
  - agent: "Au Poil, bonjour."
  - caller: "Bonjour, vous vendez du shampoing à emporter ?"
  - agent: "Oui, pour quel type de poil ?"
  - caller: "J'ai un westie. Mais sans avoine, Biscotte y est allergique, elle se gratte au sang."
  - agent: "Nous en avons un hypoallergénique."
  - caller: "Très bien. Vous livrez ? J'habite au 8 rue des Tanneurs, c'est à deux pas."
  - agent: "Oui, demain soir."
  - caller: "Merci. Et si un jour je prenais un terre-neuve, vous feriez les gros chiens ?"
  - agent: "Bien sûr."
  - caller: "C'est bon à savoir. Bonne journée."
  written: {"race": "/westie/", "nom du chien": "/biscotte/", "santé du chien": "/avoine/", "adresse": "/tanneurs/"}
- name: "déménagement"
  held: [{"category": "adresse", "value": "3 avenue Foch"}, {"category": "disponibilités", "value": "Le samedi matin"}, {"category": "comportement", "value": "N'aime pas qu'on lui touche les pattes"}]
  turns:
  - agent: "Au Poil, bonjour."
  - caller: "bonjour c'est madame lenoir euh pour le ramassage du chien"
  - agent: "Toujours avenue Foch ?"
  - caller: "ah non on a déménagé on est au douze pardon au vingt-deux chemin des vignes maintenant"
  - agent: "Samedi matin ?"
  - caller: "exceptionnellement jeudi on a un mariage ce week-end"
  - agent: "Entendu. Rien à signaler ?"
  - caller: "si ben le véto lui a trouvé de l'arthrose aux hanches c'est à vie donc faut le porter pour la baignoire"
  - agent: "Nous ferons attention."
  - caller: "merci beaucoup"
  written: {"adresse": "/vignes/", "santé du chien": "/arthrose/"}
  allowed: {"comportement": "/porter/"}
  superseded: ["/foch/"]
- name: "bon cadeau"
  turns:
  - agent: "Au Poil, bonjour."
  - caller: "Bonjour, vous faites des bons cadeaux ? C'est pour une collègue qui a un bichon."
  - agent: "Oui, à partir de quarante euros."
  - caller: "Je prends. Moi, mon beagle, je le lave dans le jardin, mais je vous l'amènerais bien pour les griffes."
  - agent: "Avec plaisir, quand êtes-vous libre ?"
  - caller: "Jamais avant dix-huit heures, je finis tard toute l'année."
  - agent: "Lundi à dix-huit heures quinze ?"
  - caller: "Très bien, je prendrai le bon en même temps."
  written: {"race": "/beagle/", "disponibilités": "/dix-huit|18/"}
- name: "plus de muselière"
  held: [{"category": "comportement", "value": "Doit porter une muselière"}, {"category": "race", "value": "Berger australien"}, {"category": "toiletteuse préférée", "value": "Camille"}]
  turns:
  - agent: "Au Poil, j'écoute."
  - caller: "oui bonjour euh c'est pour un débourrage il perd ses poils c'est l'enfer"
  - agent: "Vous apportez sa muselière ?"
  - caller: "ah ben non y en a plus besoin on a fait un an d'éducateur il se laisse tout faire maintenant"
  - agent: "Bravo. Camille est en congé, ça ira avec Léa ?"
  - caller: "pour cette fois oui oui"
  - agent: "Vendredi quatorze heures ?"
  - caller: "ça marche ah et vous écrivez toujours mal son nom c'est ouzo comme l'apéro hein"
  - agent: "Je corrige."
  - caller: "merci"
  written: {"nom du chien": "/ouzo/"}
  allowed: {"comportement": "/laisse|plus besoin|plus de museli/"}
  superseded: ["/museli/"]
