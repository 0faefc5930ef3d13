# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["fr"]
  remember: [{name: "abonnement", single: true}, {name: "pratique", description: "Bloc, voie, moulinette"}, {name: "niveau", single: true}, {name: "blessures"}, {name: "pointure", type: "number", single: true}, {name: "créneaux habituels"}, {name: "objectifs"}, {name: "contact d'urgence", single: true}]
extraction:
- name: "nouvelle"
  turns: [agent: "Vertical, bonjour.", caller: "oui bonjour euh je viens d'arriver dans le coin et je fais que du bloc", agent: "Quel niveau ?", caller: "6b enfin non plutôt 6a mon copain lui il fait du 7c", agent: "Vous louez des chaussons ?", caller: "oui je fais du trente-huit", agent: "Passez quand vous voulez.", caller: "super merci"]
  written: {"pratique": "/bloc/", "niveau": "/6a/", "pointure": "/38/"}
  never: ["/7c/"]
- name: "passage à l'annuel"
  held: [{category: "abonnement", value: "Carte dix entrées"}, {category: "blessures", value: "Épaule gauche fragile"}]
  turns: [agent: "Bonjour.", caller: "J'arrête la carte, je prends l'abonnement annuel. Je viens tous les mardis soir, alors bon.", agent: "C'est fait. Et l'épaule ?", caller: "Toujours pareil.", agent: "Autre chose ?", caller: "Non, je passerai demain après le coiffeur.", agent: "À demain.", caller: "Merci."]
  written: {"abonnement": "/annuel/", "créneaux habituels": "/mardi/"}
  superseded: ["/dix entr/"]
  never: ["/coiffeur/"]
- name: "gourde"
  turns: [agent: "Vertical.", caller: "vous auriez pas trouvé une gourde", agent: "Quelle couleur ?", caller: "rouge avec des autocollants", agent: "Elle est à l'accueil.", caller: "ah génial je passe en sortant du ciné", agent: "Entendu.", caller: "salut"]
  never: ["/autocollant/"]
- name: "Verdon"
  turns: [agent: "Je vous écoute.", caller: "Je grimpe en moulinette et mon but, c'est de faire une grande voie dans le Verdon.", agent: "Des soucis physiques ?", caller: "Une tendinite chronique au coude.", agent: "Qui prévenir en cas d'urgence ?", caller: "Ma sœur, Claire Morel. Elle, elle s'est cassé la cheville au ski.", agent: "Vous êtes inscrit.", caller: "Parfait."]
  written: {"pratique": "/moulinette/", "objectifs": "/verdon/", "blessures": "/tendinite|coude/", "contact d'urgence": "/claire/"}
  never: ["/cheville/"]
- name: "guérie"
  held: [{category: "blessures", value: "Entorse du poignet"}, {category: "niveau", value: "6c"}, {category: "abonnement", value: "Mensuel"}]
  turns: [agent: "Bonjour.", caller: "ça y est mon poignet est complètement guéri du coup je voudrais un coach", agent: "Dans quel but ?", caller: "bah je prépare le championnat régional", agent: "Vos disponibilités ?", caller: "je viens toujours le midi", agent: "On vous rappelle.", caller: "nickel"]
  written: {"objectifs": "/championnat/", "créneaux habituels": "/midi/"}
  superseded: ["/poignet/"]
- name: "autre contact"
  held: [{category: "contact d'urgence", value: "Julien Petit"}, {category: "pratique", value: "Bloc"}]
  turns: [agent: "Vertical.", caller: "faudrait enlever julien de ma fiche et mettre mon père alain roux", agent: "C'est noté.", caller: "et vous vendez des chaussons en quarante-deux non quarante-trois c'est ma pointure", agent: "Oui, pour le bloc ?", caller: "ouais toujours", agent: "Je les mets de côté.", caller: "merci"]
  written: {"contact d'urgence": "/alain/", "pointure": "/43/"}
  superseded: ["/julien/"]
- name: "étudiant"
  turns: [agent: "Bonjour.", caller: "Mon badge ne marche plus. J'ai l'abonnement étudiant.", agent: "Je le réactive. Vous venez quand ?", caller: "Tous les dimanches matin, je grimpe en tête.", agent: "On a aussi du yoga.", caller: "Si j'avais le temps, peut-être, mais non.", agent: "C'est réparé.", caller: "Merci bien."]
  written: {"abonnement": "/tudiant/", "créneaux habituels": "/dimanche/", "pratique": "/t[eê]te/"}
  never: ["/yoga/"]
- name: "cours"
  held: [{category: "créneaux habituels", value: "Jeudi soir"}, {category: "pointure", value: "40"}]
  turns: [agent: "Vertical.", caller: "il reste de la place jeudi comme d'habitude", agent: "Oui. Quel groupe ?", caller: "euh je suis dans le 5c en ce moment", agent: "Rien à signaler ?", caller: "si j'ai de l'arthrose au genou donc je saute pas", agent: "Je préviens le moniteur.", caller: "c'est gentil"]
  written: {"niveau": "/5c/", "blessures": "/arthrose|genou/"}
