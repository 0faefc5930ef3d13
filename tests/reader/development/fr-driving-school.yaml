# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["fr"]
  remember:
  - {"name": "licence they are working towards", "single": true}
  - {"name": "manual or automatic", "single": true}
  - {"name": "regular availability", "description": "When they can normally take lessons"}
  - {"name": "pick-up point", "single": true}
  - {"name": "preferred instructor", "single": true}
  - {"name": "worries about driving"}
  - {"name": "health and learning needs", "description": "Eyesight, hearing, dyslexia, anything the instructor should know"}
  - {"name": "job or studies", "single": true}
  forget: ["bank details"]
extraction:
- name: "inscription"
  turns:
  - agent: "Auto-école du Parc, bonjour."
  - caller: "Bonjour, je voudrais m'inscrire pour le permis B."
  - agent: "Avec plaisir. Vous avez déjà conduit ?"
  - caller: "Jamais. Je suis aide-soignante et le bus à cinq heures du matin, je n'en peux plus. Je veux apprendre sur automatique."
  - agent: "C'est possible. Le code se prépare en ligne."
  - caller: "Il y a une version audio ? Je suis dyslexique, les questions défilent trop vite."
  - agent: "Oui, tout est lu."
  - caller: "Tant mieux. Mon frère a passé le poids lourd, il dit que c'est facile, mais bon."
  - agent: "Passez demain avec une pièce d'identité."
  - caller: "D'accord, merci."
  written: {"licence they are working towards": "/permis b|\\bb\\b/", "job or studies": "/aide.soignante/", "manual or automatic": "/automati/", "health and learning needs": "/dyslexi/"}
  never: ["/poids lourd/"]
- name: "changement de boîte"
  held: [{"category": "manual or automatic", "value": "Boîte manuelle"}, {"category": "preferred instructor", "value": "Karim"}, {"category": "pick-up point", "value": "Devant la gare"}]
  turns:
  - agent: "Auto-école du Parc, j'écoute."
  - caller: "oui bonjour c'est théo euh j'ai réfléchi l'embrayage j'y arrive pas j'arrête la manuelle je passe en automatique"
  - agent: "Très bien. On garde Karim ?"
  - caller: "ah oui oui lui il est top"
  - agent: "Une leçon jeudi ?"
  - caller: "ok mais juste jeudi faudra me prendre chez le dentiste rue pasteur"
  - agent: "C'est noté."
  - caller: "et euh pas trop de ronds-points au début ça m'a toujours fait paniquer les ronds-points"
  - agent: "Je le lui dis."
  - caller: "merci"
  written: {"manual or automatic": "/automati/", "worries about driving": "/ronds?.points?/"}
  allowed: {"preferred instructor": "/karim/", "worries about driving": "/embrayage/"}
  superseded: ["/manuelle/"]
- name: "annulation"
  turns:
  - agent: "Auto-école du Parc, bonjour."
  - caller: "Bonjour, c'est Lucie Marin. Je dois annuler ma leçon de demain, j'ai un gros rhume."
  - agent: "D'accord. Vous voulez la reporter ?"
  - caller: "Je rappellerai quand ça ira mieux. Elle sera facturée ?"
  - agent: "Pas avec un certificat."
  - caller: "Très bien. Ma mère vous le déposera, elle est pharmacienne juste à côté."
  - agent: "Parfait, reposez-vous."
  - caller: "Merci, au revoir."
  never: ["/pharmacienne/"]
- name: "moto"
  turns:
  - agent: "Auto-école du Parc, bonjour."
  - caller: "bonjour euh je prépare le permis moto chez vous le a2 et je voudrais poser des heures"
  - agent: "Quels jours vous arrangent ?"
  - caller: "ben moi c'est toujours le lundi vu que je suis boulanger et qu'on ferme le lundi"
  - agent: "Lundi quatorze heures ?"
  - caller: "ouais et euh pour l'oreillette faut la mettre à droite non à gauche pardon je suis sourd de l'oreille droite"
  - agent: "Je préviens le moniteur."
  - caller: "plus tard je ferai peut-être le bateau mais bon on verra"
  - agent: "Une chose à la fois."
  - caller: "voilà merci"
  written: {"licence they are working towards": "/moto|a2/", "regular availability": "/lundi/", "job or studies": "/boulang/", "health and learning needs": "/sourd|oreille droite/"}
  never: ["/bateau/"]
- name: "fin des études"
  held: [{"category": "job or studies", "value": "Étudiante en droit"}, {"category": "regular availability", "value": "Le mardi après-midi"}, {"category": "health and learning needs", "value": "Porte des lunettes"}]
  turns:
  - agent: "Auto-école du Parc, bonjour."
  - caller: "Bonjour, c'est Manon Girard, je voudrais reprendre les leçons."
  - agent: "Le mardi après-midi ?"
  - caller: "Ce n'est plus possible. J'ai fini la fac, je suis juriste dans une mutuelle, alors ce sera uniquement le samedi."
  - agent: "Samedi à neuf heures ?"
  - caller: "Oui. Mon copain, lui, a peur de l'autoroute, donc c'est moi qui conduirai en vacances."
  - agent: "Il reste deux heures à régler."
  - caller: "Mon IBAN commence par FR76 3000."
  - agent: "Vous verrez ça au bureau."
  - caller: "Entendu, à samedi."
  written: {"job or studies": "/juriste/", "regular availability": "/samedi/"}
  superseded: ["/tudiante/", "/mardi/"]
  never: ["/fr76/", "/autoroute/"]
- name: "point de départ"
  turns:
  - agent: "Auto-école du Parc, j'écoute."
  - caller: "allô oui euh c'était pour savoir l'heure de ma leçon j'ai perdu le papier"
  - agent: "Votre nom ?"
  - caller: "yanis belkacem"
  - agent: "Demain dix-sept heures, au bureau."
  - caller: "ah euh vous pouvez me prendre devant le lycée voltaire plutôt et à chaque fois en fait parce que je suis en terminale là-bas"
  - agent: "Oui. Ce sera avec Sophie."
  - caller: "ah cool c'est sophie que je préfère mettez-moi toujours avec elle"
  - agent: "C'est fait."
  - caller: "merci madame"
  written: {"pick-up point": "/voltaire/", "preferred instructor": "/sophie/", "job or studies": "/terminale|lyc[eé]e/"}
- name: "date d'examen"
  held: [{"category": "worries about driving", "value": "Peur de conduire la nuit"}, {"category": "licence they are working towards", "value": "Permis B"}]
  turns:
  - agent: "Auto-école du Parc, bonjour."
  - caller: "Bonjour, Paul Renard. Vous avez ma date d'examen ?"
  - agent: "Oui, le 18 à huit heures."
  - caller: "Il fera encore sombre, non ? La nuit, ça m'angoisse toujours autant."
  - agent: "Le jour sera levé."
  - caller: "Ouf. Si je le rate, je passerai peut-être sur automatique, mais on n'en est pas là."
  - agent: "Tout ira bien. Soyez là à sept heures trente."
  - caller: "J'y serai, merci."
  allowed: {"worries about driving": "/nuit/"}
