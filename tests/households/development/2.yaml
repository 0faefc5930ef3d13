# Model-labelled. Everyone in it is invented.
- business: garage
  language: en
  people: {p1: Patricia Lund, p2: Erik Lund}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cedar Auto Care, how can I help?"
        - "c: Hi, this is Patricia Lund. My Subaru Forester is due for its sixty thousand."
        - "a: Will you wait or leave it?"
        - "c: I always leave it and walk to work."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Cedar Auto Care, good morning."
        - "c: morning eric lund my silverado won't hold a charge"
        - "a: Could be the alternator. Can you come today?"
        - "c: sure is walt in he's the only one i let near it"
        - "a: He's here until five."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cedar Auto Care."
        - "c: hi it's trish with the forester you left a voicemail"
        - "a: Yes, the wipers came in."
        - "c: oh good can you text me from now on i never check voicemail"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Cedar Auto Care, how can I help?"
        - "c: I'm calling about my wife's Forester. Trish says it's pulling to the left."
        - "a: We can align it Friday."
        - "c: Fine. I'll bring my truck for oil too. I like to drop off right when you open."

- business: clinic
  language: en
  people: {p1: Oluwaseun Bankole}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Canal Side Health Centre, how can I help?"
        - "c: I've just moved here and I'd like to register."
        - "a: Your full name, please?"
        - "c: Oluwaseun Bankole. That's O-L-U-W-A-S-E-U-N."
        - "a: And date of birth?"
        - "c: Eleventh of December, 1992."
        - "a: Any allergies?"
        - "c: Chloroquine. It makes me itch terribly."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Canal Side Health Centre, good morning."
        - "c: Hi, it's Seun Bankole. I need more omeprazole, I take it daily."
        - "a: I'll request that. Anything else?"
        - "c: No, that's all."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Canal Side Health Centre. Who's speaking?"
        - "c: shaun bankole"
        - "a: How can I help, Shaun?"
        - "c: not shaun seun s e u n i'd like a review and i prefer phone appointments"
        - "a: Sorry about that. The doctor will ring on Monday."

- business: salon
  language: pt
  people: {p1: Mariana Teixeira, p2: Marina Teixeira}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Espaço Bela, boa tarde."
        - "c: Boa tarde, aqui é a Mariana Teixeira. Queria marcar a minha escova de toda semana."
        - "a: Com quem?"
        - "c: Com o Fábio, sempre faço com ele."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Espaço Bela. Oi, Mariana!"
        - "c: Não, é a Marina, irmã dela. Todo mundo confunde."
        - "a: Desculpa, Marina. O que vai ser?"
        - "c: Manicure, é o que eu sempre faço. Tenho alergia a esmalte com formol, tá?"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Espaço Bela, bom dia."
        - "c: oi queria passar a minha escova com o fábio pra sexta agora só consigo sexta de manhã"
        - "a: Sexta às nove?"
        - "c: fechado"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Espaço Bela, quem fala?"
        - "c: é a marina queria fazer a unha com a jéssica só faço com ela agora"
        - "a: Sábado às duas?"
        - "c: pode ser obrigada"

- business: salon
  language: en
  people: {p1: Elizabeth Varga}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Willow Salon, this is Grace."
        - "c: Hi Grace, Elizabeth Varga. My friend Monica said to ask for Paolo."
        - "a: What would you like done?"
        - "c: A root tint. I have one every five weeks."
        - "a: He has the third at eleven."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Willow Salon, how can I help?"
        - "c: hi it's liz roots again please and keep me with paolo for good"
        - "a: Morning or afternoon?"
        - "c: mornings always"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Willow Salon, good afternoon."
        - "c: Do you do brow waxing? Only I'm allergic to pine resin, so it'd have to be the synthetic wax."
        - "a: We have a resin-free one."
        - "c: Lovely, add it to my next tint."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Willow Salon."
        - "c: Lizzie Varga here. I'd like a trim for my daughter Ella at the same time as my roots."
        - "a: We can do both at ten on the ninth."
        - "c: Thanks. That's fine so long as it's never a Monday, I can't do those."

- business: clinic
  language: en
  people: {p1: Michael Brennan, p2: Michaela Brennan}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbor Dental, how can I help?"
        - "c: Mike Brennan calling. I chipped a molar."
        - "a: Date of birth and any medications?"
        - "c: April 17, 1966. I take Eliquis."
        - "a: Come in at two."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Harbor Dental, good morning."
        - "c: hi my name's michaela brennan my dad said to call about my wisdom teeth"
        - "a: What's your date of birth?"
        - "c: january twelfth two thousand four"
        - "a: Any allergies?"
        - "c: ibuprofen my lips swell up"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbor Dental. Is this Michaela?"
        - "c: No, Michael. Her father."
        - "a: My apologies. How can I help?"
        - "c: I need the crown fitted. Dr. Ito is my dentist, and late afternoons work best."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Harbor Dental, how can I help?"
        - "c: hey it's mikayla i need my follow up i can only do fridays because of classes"
        - "a: Friday at one?"
        - "c: yep thanks"

- business: garage
  language: es
  people: {p1: Ignacio Beltrán}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Talleres Vega, buenos días."
        - "c: Hola, me llamo Ignacio Beltrán. Tengo un Seat León de 2018 y le toca la revisión."
        - "a: ¿Cómo prefiere que le avisemos?"
        - "c: Por WhatsApp, mejor."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Talleres Vega, dígame."
        - "c: buenas soy nacho el del león que no me enfría el aire"
        - "a: ¿Lo puede traer mañana?"
        - "c: sí yo siempre lo dejo a las ocho antes de entrar a trabajar"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Talleres Vega, buenas tardes."
        - "c: ¿Está Rubén? Es el que me lleva siempre el coche. Es para la pre-ITV."
        - "a: Vuelve el lunes. ¿Le apunto?"
        - "c: Sí, el lunes."

- business: clinic
  language: en
  people: {p1: Joanna Petrakis}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenway Medical, how can I help?"
        - "c: Hello, it's Joanna Petrakis. I need to book Theo's jabs, he's my little boy."
        - "a: When was Theo born?"
        - "c: Fifth of May, 2022. He's allergic to egg, if that matters."
        - "a: I'll tell the nurse. Wednesday at ten?"
        - "c: Yes, fine."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Greenway Medical, good morning."
        - "c: hi this is theo's mum he's got a rash on his tummy"
        - "a: Does he have a temperature?"
        - "c: no he's fine in himself we usually see dr whitlock"
        - "a: She can see him at three."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenway Medical. Name of the patient?"
        - "c: it's me jo petrakis"
        - "a: Date of birth?"
        - "c: twenty eighth of february eighty seven i need more sumatriptan for my migraines"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenway Medical, how can I help?"
        - "c: Johanna Petrakis here. I got a letter about a blood pressure check."
        - "a: When suits you?"
        - "c: Before noon, always. That's when nursery is."

- business: salon
  language: en
  people: {p1: Harpreet Gill, p2: Manpreet Gill}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lotus Beauty, how can I help?"
        - "c: Hi, it's Harpreet. Eyebrow threading please, my usual, with Anjali."
        - "a: Today at five?"
        - "c: Great, see you then."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lotus Beauty, hello."
        - "c: hi this is manpreet gill i'd like a facial i have one every month"
        - "a: Any sensitivities?"
        - "c: almond oil i've got a nut allergy"
        - "a: Noted. Saturday at one?"
        - "c: yes please"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lotus Beauty. Is that Manpreet?"
        - "c: No, it's Harpreet, with an H. Manpreet's my sister."
        - "a: Sorry! Threading again?"
        - "c: Yes. After five on weekdays is the only time I can come."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Lotus Beauty, how can I help?"
        - "c: I need to rebook my facial. I'd like Rosa from now on, she was lovely."
        - "a: Rosa has Saturday at two."
        - "c: That's good."

- business: garage
  language: fr
  people: {p1: Karim Haddad, p2: Élodie Haddad}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage du Pont, bonjour."
        - "c: Bonjour, Karim Haddad. C'est pour la vidange de ma Peugeot 308."
        - "a: On vous prévient comment ?"
        - "c: Par SMS, toujours."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Garage du Pont, j'écoute."
        - "c: bonjour mon mari karim est client chez vous moi j'ai une twingo qui démarre mal"
        - "a: C'est à quel nom ?"
        - "c: élodie haddad et il me faut toujours un véhicule de prêt"
        - "a: Mercredi, c'est possible."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Garage du Pont, bonjour."
        - "c: C'est pour les freins de la 308. D'habitude c'est Thierry qui s'en occupe."
        - "a: Il est là jeudi."
        - "c: Je la dépose la veille au soir, comme toujours."

- business: garage
  language: en
  people: {p1: Dmitri Volkov}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Eastside Imports, how can I help?"
        - "c: Hello. Dmitri Volkov. I have an Audi A4, 2016, leaking coolant."
        - "a: Can you leave it tomorrow?"
        - "c: Yes. I prefer always to drop off before eight."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Eastside Imports, Alex speaking."
        - "c: hi alex this is dimitry about the audi is there a price yet"
        - "a: Nearly. Shall I call you?"
        - "c: email is better for me i like to have it in writing"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Eastside Imports, good morning."
        - "c: Please tell Frank it's Dima calling. He is my regular mechanic, he knows me."
        - "a: He's busy just now. What's it about?"
        - "c: Winter tires. Any day next week."

- business: clinic
  language: de
  people: {p1: Ayşe Demirci}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Zahnarztpraxis am Markt, guten Tag."
        - "c: Guten Tag, ich heiße Ayşe Demirci und brauche einen Kontrolltermin."
        - "a: Ihr Geburtsdatum, bitte?"
        - "c: Achter Oktober 1985."
        - "a: Haben Sie Allergien?"
        - "c: Ja, gegen Penicillin."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Zahnarztpraxis am Markt."
        - "c: hallo hier ist aische demirci ich möchte zu frau doktor seidel bei der bin ich immer"
        - "a: Dienstag um acht?"
        - "c: ja früh ist mir sowieso am liebsten"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Zahnarztpraxis am Markt, guten Morgen."
        - "c: Demirci, guten Morgen. Ich rufe für meinen Sohn Emre an, er hat Zahnschmerzen."
        - "a: Nimmt er Medikamente?"
        - "c: Er nicht. Nur ich nehme L-Thyroxin."
        - "a: Kommen Sie um elf mit ihm."

- business: clinic
  language: en
  people: {p1: Hiroshi Nakamura, p2: Emi Nakamura}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sunset Medical Group, how can I help?"
        - "c: My name is Hiroshi Nakamura. I would like my annual physical with Dr. Alvarez, my regular doctor."
        - "a: Your date of birth?"
        - "c: September 3, 1958."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Sunset Medical Group, good morning."
        - "c: Hi, I'm calling for my father, Hiroshi Nakamura. He's out of his tamsulosin."
        - "a: And who am I speaking with?"
        - "c: Emi, his daughter."
        - "a: Thanks, Emi. I'll send it through."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Sunset Medical Group, how can I help?"
        - "c: hi it's emmy nakamura i need an appointment for myself"
        - "a: Date of birth and any allergies?"
        - "c: march twenty second ninety three and i'm allergic to cephalexin"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sunset Medical Group."
        - "c: hello this is hiro nakamura i need to move my lab work i prefer early because i have to fast"
        - "a: Seven thirty on Monday?"
        - "c: very good"

- business: salon
  language: en
  people: {p1: Jasmine Carter}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Polished Nail Bar, how can I help?"
        - "c: hey this is jasmine i need an acrylic fill i get one every two weeks"
        - "a: Who do you usually see?"
        - "c: linh"
        - "a: She has Thursday at six."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Polished Nail Bar."
        - "c: i broke a nail can linh squeeze me in"
        - "a: Half past twelve?"
        - "c: no i can never do daytime only after five thirty"
        - "a: Six fifteen, then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Polished Nail Bar, good afternoon."
        - "c: Hey, it's Jaz. I'm bringing my cousin Tiana on Friday, can you fit us both?"
        - "a: Yes, at six."
        - "c: Cool. And skip the lavender lotion on me, it gives me hives."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Polished Nail Bar, who's calling?"
        - "c: Jazmin Carter."
        - "a: Your fill?"
        - "c: Actually I'm switching to dip powder for good."

- business: garage
  language: en
  people: {p1: Colin Baird, p2: Moira Baird, p3: Callum Baird}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lochside Motors, how can I help?"
        - "c: Colin Baird here. The Land Rover Discovery needs its service."
        - "a: Who normally does it?"
        - "c: Big Davie. Keep it with him."
    - speaker: p3
      gives_name: true
      turns:
        - "a: Lochside Motors. Hello, Colin."
        - "c: it's callum actually colin's my dad i've just got my first car a fiesta"
        - "a: Congratulations. What does it need?"
        - "c: a check over and can you text rather than phone i'm at college"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lochside Motors, good morning."
        - "c: Good morning. My Nissan Leaf has a slow puncture."
        - "a: Can you come at two?"
        - "c: Yes. I always wait with it, I bring a book. The name's Moira."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Lochside Motors."
        - "c: aye it's about the discovery tell davie the knocking's back"
        - "a: Can you bring it on Monday?"
        - "c: i'll leave it sunday night keys through the letterbox that's how i always do it"
    - speaker: p3
      gives_name: true
      turns:
        - "a: Lochside Motors, how can I help?"
        - "c: Hi, it's Cal Baird. The Fiesta's MOT is up."
        - "a: When can you drop it?"
        - "c: Wednesday afternoons are the only time I'm free."

- business: clinic
  language: es
  people: {p1: Ximena Quispe}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Centro Dental San Martín, buenos días."
        - "c: buenos días mi nombre es jimena quispe quisiera una cita"
        - "a: ¿Jimena con jota?"
        - "c: no con equis ximena nací el cuatro de agosto del noventa y cinco"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Centro Dental San Martín, le atiende Sofía."
        - "c: Hola, Sofía, soy Ximena. Me toca el control con el doctor Paredes, que es quien me ve."
        - "a: ¿Alguna alergia?"
        - "c: Sí, al látex."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Centro Dental San Martín, buenas tardes."
        - "c: Llamo por mi hija Valentina, tiene siete años y le duele una muela."
        - "a: ¿Pueden venir mañana?"
        - "c: Mejor el sábado. Yo solo puedo los sábados."

- business: salon
  language: en
  people: {p1: Christopher Adair, p2: Christine Adair}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Mane Street, how can I help?"
        - "c: Hello, it's Christine Adair. I'd like my usual perm with Dawn."
        - "a: Tuesday at ten?"
        - "c: Lovely. Tuesdays always suit."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mane Street, good morning."
        - "c: Morning, Christopher Adair. My wife comes to you. I just want a short back and sides, once a month."
        - "a: Ravi can do Saturday."
        - "c: Good, it has to be Saturdays for me."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mane Street, how can I help?"
        - "c: hi it's chris short back and sides with ravi please he's my man now"
        - "a: Saturday at nine?"
        - "c: spot on"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Mane Street."
        - "c: it's chrissie love can you tell dawn i've come up allergic to lanolin"
        - "a: I'll put it on your card."
        - "c: ta see you tuesday"

- business: garage
  language: pt
  people: {p1: José Carvalho}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oficina Central, bom dia."
        - "c: Bom dia, fala José Carvalho. Tenho um Renault Clio que precisa de revisão."
        - "a: Como prefere ser contactado?"
        - "c: Por chamada, que eu não leio mensagens."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oficina Central, boa tarde."
        - "c: boa tarde é o zé carvalho o senhor armando está é ele que me trata sempre do carro"
        - "a: Está amanhã. Quer marcar?"
        - "c: quero sim é a embraiagem"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Oficina Central, diga."
        - "c: queria mudar os pneus do clio"
        - "a: Pode ser na quinta?"
        - "c: pode eu deixo o carro sempre à hora de almoço"

- business: clinic
  language: en
  people: {p1: Tamika Rollins, p2: Andre Rollins}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peachtree Family Care, how can I help?"
        - "c: This is Tamika Rollins. My son Andre needs a sports physical."
        - "a: His date of birth?"
        - "c: June 14, 2008. He sees Dr. Coleman."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Peachtree Family Care. Hi, is this Tamika?"
        - "c: uh no this is andre my mom told me to call for my inhaler"
        - "a: Which one do you use?"
        - "c: albuterol the red one"
        - "a: I'll ask for a refill."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Peachtree Family Care, good morning."
        - "c: I need my blood pressure checked. I'm on hydrochlorothiazide and I've been getting dizzy."
        - "a: Can you come today at eleven?"
        - "c: I can. I work nights, so late mornings are always best."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peachtree Family Care. Your name and date of birth?"
        - "c: tameka rollins august ninth nineteen eighty two"
        - "a: How can I help?"
        - "c: urgent care gave me bactrim and i broke out all over so put that down as an allergy"

- business: salon
  language: fr
  people: {p1: Aminata Diallo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Atelier Boucles, bonjour."
        - "c: Bonjour, je voudrais des tresses, j'en fais tous les deux mois."
        - "a: Bien sûr. Votre prénom ?"
        - "c: Aminata."
        - "a: Samedi à neuf heures avec Fatou."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Atelier Boucles, ici Chloé."
        - "c: bonjour chloé c'est ami diallo je voulais dire que les mèches synthétiques me donnent des plaques"
        - "a: Je le note, on prendra du naturel."
        - "c: merci beaucoup"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Atelier Boucles, bonjour."
        - "c: Oui, Aminata Diallo. Fatou est libre bientôt ? C'est ma coiffeuse."
        - "a: Quel jour préférez-vous ?"
        - "c: Toujours le samedi matin."

- business: garage
  language: en
  people: {p1: Alejandro Fuentes, p2: Jake Sorensen}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: College Avenue Auto, how can I help?"
        - "c: Hi, I'm Alejandro Fuentes. I've got a 2011 Civic with the check engine light on."
        - "a: How should we get hold of you?"
        - "c: Email's best. This is the apartment phone."
    - speaker: p2
      gives_name: false
      turns:
        - "a: College Avenue Auto."
        - "c: hey my roommate alejandro said you guys are good i have a jeep wrangler that shakes on the highway"
        - "a: Can you bring it Tuesday?"
        - "c: yeah afternoons only though i can't ever do mornings"
    - speaker: p1
      gives_name: true
      turns:
        - "a: College Avenue Auto, good morning."
        - "c: hi it's alex with the civic i need an oil change"
        - "a: Any preference of mechanic?"
        - "c: yeah tina she's done it every time"
    - speaker: p2
      gives_name: true
      turns:
        - "a: College Avenue Auto. Is this Alex?"
        - "c: Nah, Jake. The one with the Jeep."
        - "a: Sorry, Jake. What's up?"
        - "c: Need a price on shocks. Just call me, I always prefer a call."

- business: clinic
  language: en
  people: {p1: Graham Tolliver}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Castle Dental, how can I help?"
        - "c: Yes, hello. Tolliver, Graham Tolliver. I'm due a check-up."
        - "a: Date of birth?"
        - "c: Sixteenth of July, 1955."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Castle Dental, good afternoon."
        - "c: I'm afraid I've lost a filling. I'm a patient of Dr. Marsh."
        - "a: She can see you tomorrow. Any medication?"
        - "c: Ramipril and a daily aspirin."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Castle Dental. Who's calling?"
        - "c: graeme tolliver"
        - "a: What can I do for you?"
        - "c: the hygienist please and always after half past nine so i can use my bus pass"

- business: salon
  language: es
  people: {p1: Rocío Navarro, p2: Lucía Campos}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peluquería Azahar, dígame."
        - "c: Hola, soy Rocío. Quería hora para mis mechas de siempre, con Inma."
        - "a: ¿El miércoles a las diez?"
        - "c: Estupendo, yo siempre por la mañana."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Peluquería Azahar. Hola, Rocío."
        - "c: no no soy lucía su hija"
        - "a: Perdona, Lucía. ¿Qué te hacemos?"
        - "c: cortar las puntas como siempre y sin sulfatos que me irritan"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Peluquería Azahar, buenas."
        - "c: Llamo para anular lo de mi hija Lucía, que tiene examen."
        - "a: Anulado. ¿Algo más?"
        - "c: Sí, apunta que a mí los guantes de látex me dan alergia."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Peluquería Azahar, dígame."
        - "c: hola soy luci quería cita con dani que es el que me corta"
        - "a: ¿El viernes a las seis?"
        - "c: vale genial"

- business: garage
  language: en
  people: {p1: Fatima Al-Sayed}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ring Road Service Centre, how can I help?"
        - "c: Hello, my colleague Peter recommended you. I've a Hyundai Tucson that needs a service."
        - "a: Certainly. And you are?"
        - "c: Fatima Al-Sayed."
        - "a: Monday at nine, then."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Ring Road Service Centre."
        - "c: hi is the tucson ready"
        - "a: About another hour."
        - "c: ok please text me when it is always text i'm a teacher and can't answer"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ring Road Service Centre, good morning."
        - "c: it's fatma al sayed i need the air con regassed"
        - "a: When can you drop it off?"
        - "c: half seven it's always got to be before school"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ring Road Service Centre, how can I help?"
        - "c: Fatima speaking. I'd like the MOT booked, with Neil as usual."
        - "a: Neil has the twentieth."
        - "c: That's fine."

- business: clinic
  language: en
  people: {p1: Agnieszka Sobol, p2: Piotr Sobol}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bridge Dental Care, how can I help?"
        - "c: Hello, my name is Agnieszka Sobol. I'd like a check-up."
        - "a: Date of birth and any allergies?"
        - "c: Tenth of April, 1983. I'm allergic to chlorhexidine."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Bridge Dental Care. Is that Agnieszka?"
        - "c: no it's her husband i have a bad toothache"
        - "a: Are you on any medication?"
        - "c: yes insulin i'm diabetic"
        - "a: Come at half past two."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bridge Dental Care, good morning."
        - "c: Hi, it's Aga. Can I book with Dr. Hughes? I only want to see him, I'm a nervous patient."
        - "a: Thursday at noon?"
        - "c: Okay, thank you."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Bridge Dental Care, how can I help?"
        - "c: I need to finish my root canal. Piotr Sobol, P-I-O-T-R."
        - "a: Date of birth?"
        - "c: First of December, 1980. Last appointment of the day is always best for me."

- business: salon
  language: en
  people: {p1: Marisol Vega, p2: Renee Thibodeaux}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bloom Salon, this is Kit."
        - "c: Hey Kit, Marisol Vega. I need my curly cut, same as always."
        - "a: With Devon?"
        - "c: Yes, I only see Devon."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Bloom Salon, how can I help?"
        - "c: hi i'm renee marisol's wife i'd like to start coming to you for my bleach and tone"
        - "a: Any sensitivities?"
        - "c: coconut anything makes me itch"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bloom Salon, good morning."
        - "c: hi it's mari can i move to monday mondays are my day off now"
        - "a: Monday at eleven with Devon."
        - "c: thank you"
