# Model-labelled. Everyone in it is invented.
- business: clinic
  language: en
  people: {p1: Margaret Ellwood}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Birch Lane Surgery, this is Holly. How can I help?"
        - "c: Good morning. My name is Margaret Ellwood and I've just moved to the area."
        - "a: Welcome. Could I have your date of birth and any regular medicines?"
        - "c: Ninth of February 1954. I take amlodipine, five milligrams."
        - "a: Thank you. Dr. Rao can see you on Monday at ten."
        - "c: That will do nicely."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Birch Lane Surgery, how can I help?"
        - "c: hello dear it's maggie ellwood i'm due a blood pressure check"
        - "a: Is there someone you usually see?"
        - "c: dr rao and after half nine please because of my bus pass"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Good afternoon, Birch Lane Surgery."
        - "c: The hospital told me to let you know I came out in a rash from trimethoprim."
        - "a: I'll record that as an allergy. Has it settled?"
        - "c: Yes, it's all gone now, thank you."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Birch Lane Surgery. Who's calling, please?"
        - "c: Margaret."
        - "a: What can I do for you, Margaret?"
        - "c: I need a repeat of the atorvastatin I started last month."
        - "a: I'll pass that to the doctor today."
- business: salon
  language: en
  people: {p1: Denise Okafor, p2: Chiamaka Okafor}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Crown and Coil, how can I help?"
        - "c: Hi, this is Denise. Can I get my silk press with Tasha on Saturday?"
        - "a: She has nine or two."
        - "c: Nine. I always like the first slot of the day."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Hi Denise, welcome back to Crown and Coil."
        - "c: oh no that's my mom this is chiamaka"
        - "a: Sorry about that. What would you like to book?"
        - "c: knotless braids i can only do after four because of school"
        - "a: Any sensitivities?"
        - "c: tea tree oil makes my scalp burn"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Crown and Coil, good morning."
        - "c: I need another silk press with Tasha before my conference."
        - "a: Saturday at nine?"
        - "c: Perfect. And please note that I'm allergic to shea butter, I just found out."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Crown and Coil, how can I help?"
        - "c: can i get my braids redone with renee she's the one i want from now on"
        - "a: Sure. What name is it under?"
        - "c: amaka"
        - "a: You're booked for Thursday at four thirty."
- business: garage
  language: en
  people: {p1: Tomasz Wieczorek}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halden Motors, what can we do for you?"
        - "c: hi my name is tomasz i have a 2016 skoda octavia and the clutch is slipping"
        - "a: We can look on Wednesday. How should we reach you?"
        - "c: text is best i work on a building site and can't hear the phone"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halden Motors, Gary speaking."
        - "c: hi gary it's thomas with the octavia it needs an mot"
        - "a: When can you bring it?"
        - "c: i always drop it before seven and put the key through the door"
        - "a: Friday, then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halden Motors. Can I take your name?"
        - "c: Tomasz Wieczorek. W, I, E, C, Z, O, R, E, K."
        - "a: Thanks. What's the job?"
        - "c: Front brakes. I'd like Neil to do it, he does all the work on my car."
- business: clinic
  language: es
  people: {p1: Francisco Beltrán, p2: Rosario Quesada}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Los Olmos, ¿en qué puedo ayudarle?"
        - "c: Buenos días, soy Francisco Beltrán. Quería cita con la doctora Vidal, que es la que me lleva."
        - "a: ¿Su fecha de nacimiento?"
        - "c: El tres de mayo de 1961. Y necesito receta de la metformina."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica Los Olmos. ¿Hablo con Francisco?"
        - "c: no soy su mujer rosario quesada llamo para una cita para mí"
        - "a: Disculpe. ¿Tiene alguna alergia?"
        - "c: al nolotil y prefiero ir por la tarde"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Los Olmos, dígame."
        - "c: hola soy paco beltrán me toca la analítica del azúcar"
        - "a: ¿Algún cambio en la medicación?"
        - "c: sí ahora tomo también enalapril"
        - "a: Anotado. El martes a las ocho, en ayunas."
- business: salon
  language: en
  people: {p1: Siobhan Keane}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Copper Room, how can I help?"
        - "c: Hi, my friend Laura recommended you. I'm after half a head of highlights."
        - "a: Lovely. What's your name?"
        - "c: Siobhan. S, I, O, B, H, A, N."
        - "a: And when suits you?"
        - "c: Thursday evenings are always best."
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Copper Room, hello."
        - "c: hiya it's shivon can i get my highlights topped up"
        - "a: With anyone in particular?"
        - "c: marco please i'm sticking with him"
    - speaker: p1
      gives_name: false
      turns:
        - "a: The Copper Room, how can I help?"
        - "c: I'm in with Marco on Thursday. Could he use nitrile gloves? I've a latex allergy."
        - "a: Of course, I'll make a note."
        - "c: Thanks a million."
- business: garage
  language: en
  people: {p1: Raymond Tuttle, p2: Colleen Tuttle}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeside Auto, how can I help?"
        - "c: Ray Tuttle here. My 2014 Silverado needs an oil change."
        - "a: Will you leave it with us?"
        - "c: No, I always wait. And put Hector on it, he knows that truck."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lakeside Auto. Is this about the Silverado?"
        - "c: No, that's my husband's. This is Colleen. I drive a 2020 Subaru Forester."
        - "a: What does it need?"
        - "c: A tire rotation. I'll need the shuttle, I always go on to work."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Lakeside Auto, good morning."
        - "c: hi the check engine light's on in my forester"
        - "a: Bring it tomorrow. Shall we call with the result?"
        - "c: email me instead i'm a teacher so i can never pick up"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeside Auto, who am I speaking with?"
        - "c: raymond tuttle"
        - "a: What can we do for you?"
        - "c: need a price on shocks for the pickup and call me i don't do email"
- business: clinic
  language: en
  people: {p1: Anjali Deshmukh}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Maple Dental, how can I help?"
        - "c: Hello, I'm Anjali Deshmukh, I'd like to book a cleaning."
        - "a: Date of birth, and any allergies?"
        - "c: July twenty-first, 1986. I'm allergic to sulfa drugs."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Maple Dental, good afternoon."
        - "c: I'm calling for my son. His name is Vihaan, he's six, and he's chipped a tooth."
        - "a: Does he have any allergies?"
        - "c: He's allergic to amoxicillin."
        - "a: Bring him at four today."
        - "c: Thank you so much."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Maple Dental, how can I help?"
        - "c: hi this is angeli deshmukh i need to move my filling with dr lowe"
        - "a: Was that Angela?"
        - "c: no anjali a n j a l i"
        - "a: Thank you. What time works?"
        - "c: lunchtimes are always easiest for me"
- business: salon
  language: fr
  people: {p1: Hélène Marchais}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Belle Rive, bonjour."
        - "c: Bonjour, je m'appelle Hélène Marchais, je voudrais une couleur et un brushing."
        - "a: Avez-vous des allergies ?"
        - "c: Je ne supporte pas l'ammoniaque."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Belle Rive, Camille à votre écoute."
        - "c: bonjour camille c'est elene j'appelle pour mes racines"
        - "a: Avec qui souhaitez-vous le rendez-vous ?"
        - "c: avec bastien comme d'habitude"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Salon Belle Rive, bonjour."
        - "c: Je dois déplacer ma couleur avec Bastien. Désormais je ne suis libre que le vendredi matin."
        - "a: Vendredi à dix heures ?"
        - "c: Parfait, merci."
- business: clinic
  language: en
  people: {p1: Daniel Rosenthal, p2: Danielle Rosenthal}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Parkview Family Medicine, how can I help?"
        - "c: This is Daniel Rosenthal, born March 4th, 1991. I need my albuterol refilled."
        - "a: Who's your doctor?"
        - "c: Dr. Feeney."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Parkview Family Medicine, good morning."
        - "c: hi it's danielle rosenthal i need to book a physical"
        - "a: Date of birth?"
        - "c: october twelfth ninety three"
        - "a: Any medications?"
        - "c: just sertraline and i see dr abara"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Parkview Family Medicine. Is this Danielle?"
        - "c: No, it's Dan, her husband. I know, it confuses everybody."
        - "a: How can I help, Dan?"
        - "c: An asthma review, please. Early mornings are best for me."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Parkview Family Medicine, how can I help?"
        - "c: Could you add codeine to my allergies? I had a bad reaction at urgent care."
        - "a: Certainly. Your name?"
        - "c: Danielle Rosenthal."
- business: garage
  language: de
  people: {p1: Jürgen Haberland, p2: Lena Haberland}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Autohaus Krenz, guten Tag."
        - "c: Guten Tag, Jürgen Haberland hier. Mein Passat, Baujahr 2017, muss zur Inspektion."
        - "a: Wie erreichen wir Sie am besten?"
        - "c: Bitte immer anrufen, SMS lese ich nicht."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Autohaus Krenz. Guten Tag, Herr Haberland."
        - "c: nee hier ist die lena die tochter ich hab einen opel corsa und der quietscht beim bremsen"
        - "a: Wann können Sie ihn bringen?"
        - "c: bei mir geht es immer nur samstags"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Autohaus Krenz, was kann ich für Sie tun?"
        - "c: Haberland. Ich brauche die Winterreifen auf den Passat."
        - "a: Passt Ihnen Dienstag?"
        - "c: Ja. Und bitte bei Herrn Yildiz, der macht das immer bei mir."
- business: garage
  language: en
  people: {p1: Keisha Barnwell}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Fifth Street Tire and Lube."
        - "c: how much are two front tires for a 2019 nissan rogue"
        - "a: About three hundred fitted. Shall I send a quote?"
        - "c: yes text it i prefer texts"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fifth Street Tire and Lube, how can I help?"
        - "c: I got a quote for my Rogue a couple of weeks ago and I'd like to go ahead."
        - "a: Great. Dropping off or waiting?"
        - "c: I like to drop off the night before. The name's Keisha Barnwell."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Fifth Street Tire and Lube, this is Sam."
        - "c: Hey Sam, the Rogue's pulling to the left."
        - "a: We'll check the alignment Monday."
        - "c: Give it to Luis, please. He's my guy."
- business: salon
  language: en
  people: {p1: Mei Ling Tan, p2: Freya Lindqvist}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Nine, hello."
        - "c: Hi, it's Mei Ling. I'd like my usual bob trim with Jo."
        - "a: Tuesday at one?"
        - "c: Great, lunch hour is always good for me."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Studio Nine, how can I help?"
        - "c: hi my flatmate mei ling goes to you and i wanted to try a bleach and tone"
        - "a: Of course. Your name?"
        - "c: freya"
        - "a: Any sensitivities, Freya?"
        - "c: i get eczema from anything perfumed"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Nine. Hello Freya."
        - "c: it's may ling actually we share the house phone"
        - "a: My apologies. What can I book?"
        - "c: trim with jo and i want a gloss every time from now on"
- business: clinic
  language: en
  people: {p1: Abdullahi Warsame}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cedar Health Centre. May I have your name?"
        - "c: Abdullahi Warsame."
        - "a: And date of birth?"
        - "c: First of January 1979. I need more omeprazole."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cedar Health Centre, how can I help?"
        - "c: hello it's abdi warsame my stomach is still bad i want to see dr patel my usual doctor"
        - "a: Friday at one?"
        - "c: never friday midday please i am at the mosque"
        - "a: Monday at eleven, then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cedar Health Centre, good morning."
        - "c: this is abdullah he warsame the pharmacy said to tell you i am allergic to clarithromycin"
        - "a: What happened when you took it?"
        - "c: my lips swelled up last week it's fine now"
        - "a: I'll tell the doctor this morning."
- business: salon
  language: pt
  people: {p1: Beatriz Nogueira}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Espaço Flor, boa tarde."
        - "c: Boa tarde, meu nome é Beatriz Nogueira. Queria marcar hidratação e corte."
        - "a: Tem alguma alergia?"
        - "c: Tenho alergia a formol."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Espaço Flor, em que posso ajudar?"
        - "c: oi aqui é a bia queria horário com a simone que sempre me atende"
        - "a: Pode ser sábado?"
        - "c: pode sábado de manhã é sempre melhor pra mim"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Espaço Flor, bom dia."
        - "c: Bom dia, quero agendar a minha hidratação de todo mês."
        - "a: No nome de quem?"
        - "c: Beatriz."
- business: clinic
  language: en
  people: {p1: Walter Brandt, p2: Precious Moyo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oakfield Medical, how can I help?"
        - "c: Walter Brandt speaking. Born the sixth of June 1938. I need my warfarin checked."
        - "a: Do you have a usual doctor?"
        - "c: Dr. Simmons. Downstairs, please, I can't manage the stairs."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Oakfield Medical. Good morning, Walter."
        - "c: This is Precious, I'm Mr. Brandt's carer. I'm ringing on his phone."
        - "a: How can I help?"
        - "c: The hospital has started him on furosemide and he needs a review."
        - "a: Thursday at eleven is free."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Oakfield Medical, how can I help?"
        - "c: hello i'd like to register myself as i live in now my name is precious moyo"
        - "a: Date of birth and any allergies?"
        - "c: seventeenth of august eighty two and i'm allergic to aspirin"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Oakfield Medical, good afternoon."
        - "c: i've nearly run out of my warfarin and precious is away this week"
        - "a: Would you like it delivered?"
        - "c: yes please and no more early appointments i'm not up till ten"
- business: garage
  language: en
  people: {p1: Hyun-woo Baek, p2: Hyun-jin Baek}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northgate Auto Care."
        - "c: Hi, my name's Hyun-woo Baek. I have a 2018 Kia Stinger that needs brake pads."
        - "a: How should we contact you?"
        - "c: Email, please."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northgate Auto Care, how can I help?"
        - "c: hi this is hyun jin my brother brought his kia to you i've got a 2012 honda fit that won't start in the cold"
        - "a: Can you get it here tomorrow?"
        - "c: yeah afternoons are best for me to drop off i work nights"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Northgate Auto Care. Calling about the Fit?"
        - "c: No, the Stinger. I need an oil change."
        - "a: Any preferred mechanic?"
        - "c: Dale, every time if you can."
- business: salon
  language: en
  people: {p1: Robert Ashby}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Blade and Barrel, how can I help?"
        - "c: alright it's rob can i get a skin fade and beard trim that's what i always have"
        - "a: Who with?"
        - "c: kemal usually does it"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Blade and Barrel. Name for the booking?"
        - "c: Robert Ashby."
        - "a: And when would you like to come?"
        - "c: Any weekday after six. That's the only time I can ever do."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Blade and Barrel, hello."
        - "c: can kemal fit my lad in alongside me he's called alfie just scissors for him"
        - "a: Yes, Wednesday at six fifteen."
        - "c: cheers and no menthol aftershave on me it brings me out in a rash"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Blade and Barrel, how can I help?"
        - "c: I'm running ten minutes late, sorry."
        - "a: No problem, I'll tell Kemal."
        - "c: Ta."
- business: garage
  language: es
  people: {p1: Ximena Arrieta}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Taller San Marcos, buenos días."
        - "c: Buenos días, habla Ximena Arrieta. Tengo un Nissan Versa 2018 que necesita afinación."
        - "a: ¿Cómo prefiere que le avisemos?"
        - "c: Por WhatsApp, por favor."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Taller San Marcos, a sus órdenes."
        - "c: hola soy jimena la del versa no enfría el aire"
        - "a: ¿Cuándo lo puede traer?"
        - "c: siempre lo dejo a las ocho antes de entrar a la oficina"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Taller San Marcos, buenas tardes."
        - "c: ¿Está don Chuy esta semana? Es el que siempre ve mi carro."
        - "a: Sí, a partir del miércoles."
        - "c: Entonces el miércoles le llevo el Versa."
- business: clinic
  language: en
  people: {p1: Lorraine Pickett, p2: Tyler Pickett, p3: Glenn Pickett}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Summit Dental, how can I help?"
        - "c: Hi, Lorraine Pickett. I need my crown checked by Dr. Huang, my regular dentist."
        - "a: Any medications?"
        - "c: Levothyroxine."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Summit Dental, good morning."
        - "c: I'm calling for my son Tyler. His wisdom teeth are bothering him."
        - "a: His date of birth?"
        - "c: May 30th, 2007."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Summit Dental. Hi, Lorraine."
        - "c: uh it's tyler my mom made me an appointment and i have practice then"
        - "a: When are you free?"
        - "c: only mondays really and she said to tell you i take accutane"
    - speaker: p3
      gives_name: true
      turns:
        - "a: Summit Dental, how can I help?"
        - "c: I lost a filling. My wife and boy come to you, but I never have."
        - "a: Let me take your details."
        - "c: Glenn Pickett, two N's. November 2nd, 1972. Allergic to penicillin."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Summit Dental, good afternoon."
        - "c: i need my six month cleaning with dr huang"
        - "a: Do you have a preferred day?"
        - "c: wednesdays that's my day off now"
- business: clinic
  language: de
  people: {p1: Katharina Vogelsang}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Praxis am Lindenplatz, guten Morgen."
        - "c: Guten Morgen, mein Name ist Katharina Vogelsang. Ich brauche ein Rezept für L-Thyroxin."
        - "a: Ihr Geburtsdatum, bitte?"
        - "c: Vierzehnter April 1988."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Praxis am Lindenplatz, was kann ich für Sie tun?"
        - "c: hallo hier ist kathi vogelsang ich möchte zu frau doktor seidel bei der bin ich immer"
        - "a: Vormittags oder nachmittags?"
        - "c: am liebsten immer ganz früh"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Praxis am Lindenplatz, guten Tag."
        - "c: Vogelsang, guten Tag. Ich habe morgen die Blutabnahme und wollte sagen, dass ich gegen Pflaster allergisch bin."
        - "a: Danke, das notiere ich."
        - "c: Gut, bis morgen."
- business: salon
  language: en
  people: {p1: Yolanda Prewitt}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Polished, this is Ava. How can I help?"
        - "c: Hi Ava, I'm Yolanda. I get a gel manicure every three weeks and my old place closed."
        - "a: We'd love to have you. Any allergies?"
        - "c: Yes, HEMA. It has to be HEMA-free."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Polished, how can I help?"
        - "c: i need my gels redone with linh she's the only one i want"
        - "a: She has Sunday at noon."
        - "c: sundays are perfect for me always"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Polished, good morning."
        - "c: This is Yolanda Prewitt. My sister Gwen is visiting, could you fit us both in?"
        - "a: Yes. What would each of you like?"
        - "c: My usual gel, and Gwen wants a pedicure."
- business: clinic
  language: fr
  people: {p1: Karim Bensalem, p2: Nadia Bensalem}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Cabinet des Tilleuls, bonjour."
        - "c: Bonjour, Nadia Bensalem à l'appareil. Je voudrais voir le docteur Perrin, mon médecin traitant."
        - "a: Votre date de naissance ?"
        - "c: Le huit septembre 1984."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet des Tilleuls, je vous écoute."
        - "c: bonjour il me faudrait un renouvellement de ventoline"
        - "a: C'est à quel nom ?"
        - "c: bensalem karim né le vingt janvier quatre-vingt-un"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Cabinet des Tilleuls, bonjour."
        - "c: J'appelle pour ma fille Inès, elle a de la fièvre. Mon mari Karim l'amènera."
        - "a: A-t-elle des allergies ?"
        - "c: Oui, elle est allergique à l'amoxicilline."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Cabinet des Tilleuls. Monsieur Bensalem ?"
        - "c: non c'est nadia sa femme je voudrais un rendez-vous pour mes migraines"
        - "a: Vous prenez un traitement ?"
        - "c: du zolmitriptan et je préfère toujours le mercredi"
- business: garage
  language: en
  people: {p1: Stephen Mulgrew}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Quayside Garage, how can I help?"
        - "c: Stephen Mulgrew, Stephen with a PH. I've a 2019 Ford Transit due a service."
        - "a: Will you need a courtesy vehicle?"
        - "c: Always, I can't work without a van."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Quayside Garage."
        - "c: morning it's steve the side door on the transit's jammed"
        - "a: We can take a look on Tuesday."
        - "c: grand ring me when it's done i never see texts"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Quayside Garage, who's calling?"
        - "c: steven mulgrew"
        - "a: What can we do for you?"
        - "c: i've sold the transit and got a vauxhall vivaro i want big davy to look it over he's my usual man"
- business: salon
  language: en
  people: {p1: Farida Hosseini, p2: Farah Hosseini}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Willow Beauty, how can I help?"
        - "c: Hello, Farida speaking. I'd like my regular henna colour with Sunita."
        - "a: When suits you?"
        - "c: Weekday mornings, as always."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Willow Beauty. Is that Farida?"
        - "c: Farah. Farida's my mum."
        - "a: Sorry, Farah. What can I book?"
        - "c: Brow threading, I get it monthly. No wax, it lifts my skin."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Willow Beauty, hello."
        - "c: hey it's farrah can i get my brows done saturday"
        - "a: With anyone in particular?"
        - "c: bex she always gets the shape right"
- business: garage
  language: en
  people: {p1: Andre Thibodeaux, p2: Paul Kessler}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Magnolia Motor Works."
        - "c: hey this is andre i've got a 2015 jeep wrangler leaking coolant"
        - "a: Can you bring it in the morning?"
        - "c: i'd rather use the night drop that's what i always do"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Magnolia Motor Works, how can I help?"
        - "c: Hi, I'm Andre's partner, Paul. My own car needs a service, a 2021 Prius."
        - "a: What's the best way to reach you?"
        - "c: A phone call, on this number."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Magnolia Motor Works, good afternoon."
        - "c: My Wrangler's got that wobble again. Is Curtis around? He's the one who works on it."
        - "a: He's in on Thursday."
        - "c: Thursday's good. Paul will follow me over."
