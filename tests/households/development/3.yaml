# Model-labelled. Everyone in it is invented.
- business: salon
  language: en
  people: {p1: Niamh Costello}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Copper and Co, how can I help?"
        - "c: hi my name's neve i'm after a copper gloss i get it done every six weeks"
        - "a: Have you been to us before?"
        - "c: no first time my sister aoife sent me"
        - "a: Come for a patch test on Monday."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Copper and Co. Hello, Neve."
        - "c: Hi. It's actually spelled N-I-A-M-H, Niamh. Your text had it wrong."
        - "a: I'll fix that. Anything else?"
        - "c: Yes, book me with Frankie. I'd like her every time."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Copper and Co, good evening."
        - "c: Niamh Costello here, for my gloss."
        - "a: When would you like?"
        - "c: Your late night. Thursday evenings are the only ones that work for me."

- business: clinic
  language: en
  people: {p1: Rajesh Menon, p2: Anita Menon}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fairview Internal Medicine, how can I help?"
        - "c: Good morning, Rajesh Menon this side. I need my A1C done."
        - "a: Are you on medication for it?"
        - "c: Metformin, twice daily. Dr. Goldberg is my doctor."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Fairview Internal Medicine, good afternoon."
        - "c: I'd like to schedule a mammogram."
        - "a: Is this for Rajesh Menon?"
        - "c: Hardly! That's my husband. I'm Anita."
        - "a: I'm sorry. Your date of birth?"
        - "c: May 25, 1972. And I'm allergic to adhesive tape."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fairview Internal Medicine."
        - "c: hi it's raj can we make my follow up a video visit i prefer those generally"
        - "a: Yes. Please confirm your date of birth."
        - "c: january eighteenth sixty nine"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Fairview Internal Medicine, how can I help?"
        - "c: anitha menon here i need a refill on my alendronate"
        - "a: Who prescribes it?"
        - "c: dr lee she's my primary"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Fairview Internal Medicine, good morning."
        - "c: Dr. Goldberg added Jardiance to my metformin, and the insurance wants a form."
        - "a: I'll pass that to his nurse."
        - "c: Thank you kindly."

- business: garage
  language: de
  people: {p1: Wolfgang Maier}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kfz-Service Huber, grüß Gott."
        - "c: Grüß Gott, Maier Wolfgang. Mein Mercedes Vito verliert Öl."
        - "a: Können Sie ihn morgen bringen?"
        - "c: Ja, aber ich brauche immer einen Ersatzwagen."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Kfz-Service Huber."
        - "c: ja meyer hier ist der vito schon fertig"
        - "a: Heute Nachmittag. Sollen wir anrufen?"
        - "c: lieber eine sms das ist mir immer lieber"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kfz-Service Huber, guten Morgen."
        - "c: servus da ist der wolfgang ich bräuchte einen kundendienst beim sepp der macht meinen wagen immer"
        - "a: Am Zwölften hätte er Zeit."
        - "c: passt"

- business: garage
  language: en
  people: {p1: Samuel Oyelaran, p2: Samantha Oyelaran}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Kingsway Autos, how can I help?"
        - "c: Hi, Samantha Oyelaran. I've got a Fiat 500 and the clutch is slipping."
        - "a: We'll take a look. Best way to reach you?"
        - "c: Text, please."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kingsway Autos, good morning."
        - "c: Good morning. My name is Samuel Oyelaran, you fixed my wife's Fiat. I drive a Lexus RX."
        - "a: What does it need?"
        - "c: A full service. I always prefer to wait on site."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Kingsway Autos."
        - "c: hi it's sam the fiat's due its mot"
        - "a: When can you drop it off?"
        - "c: eight ish i always drop it on my way to the train"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Kingsway Autos, how can I help?"
        - "c: This is Mr. Oyelaran. The Lexus needs new discs, and I'd like Martin, who usually does it."
        - "a: Martin is free on Friday."
        - "c: Friday will do."

- business: clinic
  language: en
  people: {p1: William Tsosie}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mesa Community Clinic, how can I help?"
        - "c: yeah this is bill tsosie i need somebody to look at my shoulder"
        - "a: Date of birth?"
        - "c: eleven six sixty three"
        - "a: Are you taking anything?"
        - "c: naproxen every day"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mesa Community Clinic, good morning."
        - "c: I'm calling for my X-ray results."
        - "a: Full name, please?"
        - "c: William Tsosie. T-S-O-S-I-E."
        - "a: The doctor would like to go over them with you."
        - "c: Make it afternoon. It's a two hour drive, so I always need afternoons."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Mesa Community Clinic."
        - "c: they want to give me a shot in that shoulder and i should tell you i'm allergic to lidocaine"
        - "a: Thank you. Who is your doctor?"
        - "c: dr harmon"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mesa Community Clinic, this is June."
        - "c: Hi June, Bill again. Just checking it's Thursday at two."
        - "a: That's right."
        - "c: See you then."

- business: salon
  language: de
  people: {p1: Sabine Krüger, p2: Sabrina Krüger}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Schnittpunkt, guten Tag."
        - "c: Sabine Krüger, guten Tag. Ich möchte wie immer den Ansatz färben lassen, bei Petra."
        - "a: Mittwoch um zehn?"
        - "c: Gern, vormittags passt mir immer."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Salon Schnittpunkt. Hallo, Sabine!"
        - "c: Nein, hier ist Sabrina, die Tochter."
        - "a: Oh, Entschuldigung. Was darf es sein?"
        - "c: Strähnchen, die mache ich regelmäßig. Ich kann aber nur nach siebzehn Uhr."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Schnittpunkt."
        - "c: hallo hier ist die bine sagen sie der petra bitte dass ich kein ammoniak mehr vertrage"
        - "a: Das richte ich aus."
        - "c: danke schön"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Salon Schnittpunkt, guten Abend."
        - "c: hi ich bräuchte wieder strähnchen und ab jetzt bitte immer bei marco"
        - "a: Donnerstag um halb sechs?"
        - "c: ja perfekt"

- business: garage
  language: en
  people: {p1: Deborah Nkosi}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Summit Motors, how can I help?"
        - "c: Hello, you're speaking to Deborah Nkosi. I'd like a service for my VW Polo."
        - "a: Shall we phone when it's ready?"
        - "c: WhatsApp me, rather. That's always easiest."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Summit Motors, good day."
        - "c: hi it's debbie my son sipho borrowed the polo and hit a pothole"
        - "a: We can check the rim tomorrow."
        - "c: thanks ask johan to do it he's my usual"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Summit Motors."
        - "c: I need a new battery. I always need a lift to the office after I drop off, is that still possible?"
        - "a: It is. Who shall I tell the driver to expect?"
        - "c: Debra Nkosi."

- business: clinic
  language: pt
  people: {p1: Conceição Almeida, p2: Rafael Almeida}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica São Lucas, bom dia."
        - "c: Bom dia, sou a Conceição Almeida. Preciso da receita da sinvastatina."
        - "a: Quem é o seu médico?"
        - "c: O doutor Moura, há muitos anos."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica São Lucas. Dona Conceição?"
        - "c: não aqui é o filho dela rafael queria uma consulta pra mim"
        - "a: Data de nascimento?"
        - "c: vinte de janeiro de noventa e oito e sou alérgico a amoxicilina"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Clínica São Lucas, boa tarde."
        - "c: Queria remarcar com o doutor Moura. Só posso à tarde, que é quando o Rafael me leva."
        - "a: Terça às três?"
        - "c: Está ótimo."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica São Lucas, bom dia."
        - "c: Oi, é o Rafa Almeida. Comecei a tomar escitalopram e preciso marcar o retorno."
        - "a: Quinta às oito?"
        - "c: Pode ser."

- business: salon
  language: en
  people: {p1: Ji-woo Han}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glasshouse Hair, how can I help?"
        - "c: Hi, I'd like a digital perm. I get one twice a year."
        - "a: Can I get your first name?"
        - "c: Ji-woo. J-I, W-O-O."
        - "a: You're in for Sunday with Naomi."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glasshouse Hair."
        - "c: hi this is jiwoo han can i get a bang trim with naomi she's my stylist"
        - "a: Sunday at one?"
        - "c: yes sundays are always good"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glasshouse Hair, who's calling?"
        - "c: it's gee woo"
        - "a: How can I help?"
        - "c: i have eczema on my scalp now so only fragrance free shampoo for my perm please"

- business: clinic
  language: en
  people: {p1: Eleanor Marsh, p2: Judith Marsh}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: St Anne's Surgery, how can I help?"
        - "c: It's Eleanor Marsh. I need my eye drops, the latanoprost."
        - "a: Date of birth, please?"
        - "c: Second of February, 1946."
    - speaker: p2
      gives_name: false
      turns:
        - "a: St Anne's Surgery. Is that Eleanor?"
        - "c: No, this is her sister. We share the house. I want to see Dr. Okoro, he's my doctor."
        - "a: Any allergies I should note?"
        - "c: Erythromycin."
    - speaker: p2
      gives_name: true
      turns:
        - "a: St Anne's Surgery, good morning."
        - "c: judith marsh here dr okoro wanted to see me again about the bisoprolol i'm taking"
        - "a: And your date of birth?"
        - "c: thirtieth of june forty nine"
    - speaker: p1
      gives_name: true
      turns:
        - "a: St Anne's Surgery, how can I help?"
        - "c: Hello, it's Nell Marsh. Judy and I would both like our flu jabs."
        - "a: Is four o'clock all right?"
        - "c: Earlier, please. I always need daylight appointments, with my eyes."

- business: garage
  language: es
  people: {p1: Mario Salcedo, p2: María Salcedo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Taller Hermanos Ruiz, buenos días."
        - "c: Buenos días, le habla Mario Salcedo. Mi Nissan Frontier necesita afinación."
        - "a: ¿Quién se la atiende?"
        - "c: Don Chuy, de toda la vida."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Taller Hermanos Ruiz, a sus órdenes."
        - "c: hola soy maría salcedo la hermana de mario tengo un chevrolet aveo que se calienta"
        - "a: ¿Cómo le avisamos?"
        - "c: por mensaje porque en el trabajo nunca puedo contestar"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Taller Hermanos Ruiz."
        - "c: oiga es para las balatas de la frontier"
        - "a: ¿Cuándo la trae?"
        - "c: el sábado yo siempre la llevo en sábado y ahí espero"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Taller Hermanos Ruiz. ¿Don Mario?"
        - "c: No, María, la del Aveo. Le toca cambio de aceite."
        - "a: ¿Mañana le queda?"
        - "c: Sí. Yo prefiero dejarlo siempre por la tarde."

- business: clinic
  language: en
  people: {p1: Marcus Delacroix}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Magnolia Dental, how can I help?"
        - "c: Hi, I need checkups for my twins, Zoe and Miles. I'm their dad, Marcus Delacroix."
        - "a: When works for you?"
        - "c: We always need Wednesdays, that's when I have them."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Magnolia Dental, good morning."
        - "c: hi miles knocked a tooth at soccer"
        - "a: What's the patient's full name?"
        - "c: miles delacroix"
        - "a: Any allergies?"
        - "c: he's allergic to red dye"
        - "a: Bring him straight in."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Magnolia Dental. Is this Miles?"
        - "c: Ha, no, Miles is nine. This is Marcus. I need a cleaning myself."
        - "a: Your date of birth and any medications?"
        - "c: December 2, 1981, and I take Lexapro."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Magnolia Dental."
        - "c: hey it's markus delacroix i need that night guard fitted with dr pham she's who i see"
        - "a: Wednesday at three?"
        - "c: works for me"

- business: salon
  language: en
  people: {p1: Leila Farahani, p2: Darius Farahani, p3: Roya Farahani}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Saffron Hair, how can I help?"
        - "c: Hello, it's Leila. My weekly blow-dry, please, with Carmen as always."
        - "a: Friday at ten?"
        - "c: Yes. And a trim for my daughter Roya, if you have room."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Saffron Hair, good afternoon."
        - "c: Darius Farahani speaking. I'd like a hot towel shave, I have one every fortnight."
        - "a: Any sensitivities?"
        - "c: Sandalwood brings me out in a rash."
    - speaker: p3
      gives_name: true
      turns:
        - "a: Saffron Hair, how can I help?"
        - "c: hi um can i book a lash lift i can only do saturdays because of school"
        - "a: Is this Leila?"
        - "c: no that's my mum i'm roya"
        - "a: Saturday at noon, Roya."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Saffron Hair."
        - "c: hi it's layla i need to change my blow dry with carmen to thursdays permanently"
        - "a: Thursdays at ten, done."
        - "c: you're an angel"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Saffron Hair, good morning."
        - "c: A shave on Monday, please. With Omar, I've settled on him."
        - "a: Half past five?"
        - "c: Very good."

- business: clinic
  language: fr
  people: {p1: Frédéric Lemaire}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet dentaire Pasteur, bonjour."
        - "c: Bonjour, je voudrais un détartrage."
        - "a: Votre nom et votre date de naissance ?"
        - "c: Lemaire, Frédéric, né le vingt-sept septembre 1977."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet Pasteur, j'écoute."
        - "c: bonjour c'est fred lemaire j'ai un abcès je suis suivi par le docteur roux"
        - "a: Des allergies ?"
        - "c: oui à l'amoxicilline"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Cabinet Pasteur, bonjour."
        - "c: Monsieur Lemaire à l'appareil. Je dois déplacer la pose de ma couronne."
        - "a: Quand êtes-vous disponible ?"
        - "c: Entre midi et deux, c'est toujours le mieux pour moi."

- business: garage
  language: en
  people: {p1: Terrence Boyd}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Route 9 Auto, how can I help?"
        - "c: how much for front brakes on a 2014 dodge charger"
        - "a: About three hundred. Would you like to book?"
        - "c: yeah friday i always drop off on my lunch break"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Route 9 Auto, this is Max."
        - "c: Max, hey. Terrence Boyd, with the Charger. Who did my brakes?"
        - "a: That was Eddie."
        - "c: He's good. Make him my regular."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Route 9 Auto."
        - "c: it's terry i'm returning your call"
        - "a: Your sensor is in."
        - "c: cool just text me in future it's easier"

- business: clinic
  language: en
  people: {p1: Ana Pereira, p2: Hannah Lindqvist}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: University Health Centre, how can I help?"
        - "c: Hi, I'm Ana Pereira, one N. I need a repeat of my pill, Microgynon."
        - "a: Date of birth?"
        - "c: Thirteenth of March, 2002."
    - speaker: p2
      gives_name: true
      turns:
        - "a: University Health Centre, good morning."
        - "c: Hello, this is Hannah Lindqvist. My EpiPen has expired, I have a peanut allergy."
        - "a: I have a different patient on this number."
        - "c: That'll be my flatmate, it's the flat phone. I was born on the sixth of October, 2001."
    - speaker: p1
      gives_name: true
      turns:
        - "a: University Health Centre."
        - "c: hi it's anna pereira can i see dr walsh she's my usual"
        - "a: Wednesday at two?"
        - "c: great wednesday afternoons are always free for me"
    - speaker: p2
      gives_name: false
      turns:
        - "a: University Health Centre, how can I help?"
        - "c: i picked up the epipen thanks and i've started taking fexofenadine daily should that go on my record"
        - "a: Yes, I'll add it."
        - "c: cheers bye"

- business: salon
  language: pt
  people: {p1: Gabriela Siqueira}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Cachos, boa tarde."
        - "c: Oi, me chamo Gabriela. A Paula me indicou vocês. Faço hidratação todo mês."
        - "a: Tem alguma alergia?"
        - "c: Óleo de argan me dá coceira."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Cachos, bom dia."
        - "c: bom dia é a gabi queria marcar com a dani que já virou minha cabeleireira"
        - "a: Quinta às sete da noite?"
        - "c: perfeito"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Cachos, pois não?"
        - "c: Preciso desmarcar amanhã. Daqui pra frente só consigo aos sábados."
        - "a: Qual é o nome?"
        - "c: Gabriella Siqueira."
        - "a: Remarquei para sábado às dez."

- business: garage
  language: en
  people: {p1: Mohammed Iqbal, p2: Bilal Iqbal}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Victoria Street Garage, how can I help?"
        - "c: Hello, Mohammed Iqbal. My Toyota Avensis needs an MOT."
        - "a: Tuesday is free. Shall we text you?"
        - "c: No, ring me please. I always prefer to talk."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Victoria Street Garage."
        - "c: it's muhammad iqbal the avensis has a light on is stuart there he always looks after it"
        - "a: He can see it at three."
        - "c: thank you"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Victoria Street Garage. Hello, Mr. Iqbal, is it the Avensis?"
        - "c: That's my dad's. I'm Bilal, I've got a Golf GTI."
        - "a: What does it need?"
        - "c: Oil and filter. I'd always be dropping it after six, if there's a key box."
        - "a: There is."

- business: clinic
  language: en
  people: {p1: Rebecca Thornton}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Meadow Lane Practice, how can I help?"
        - "c: Hi, my name's Rebecca Hale, date of birth twenty-first of May, 1991."
        - "a: What do you need?"
        - "c: A thyroid test. I'm on carbimazole."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Meadow Lane Practice, good morning."
        - "c: hi are my thyroid results back"
        - "a: They are, and the doctor would like a word. Who do you see?"
        - "c: dr ahmed usually"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Meadow Lane Practice."
        - "c: Hi, it's Becky. I got married, so I'm not Hale any more, I'm Rebecca Thornton."
        - "a: Congratulations! I'll update that."
        - "c: Thanks. Everything else is the same."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Meadow Lane Practice, how can I help?"
        - "c: becca thornton here i need bloods again first thing if you can i always prefer before work"
        - "a: Ten past eight on Monday."
        - "c: brilliant"

- business: salon
  language: es
  people: {p1: Dolores Echeverría}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salón Nuria, buenos días."
        - "c: Buenos días, hija. Soy Dolores Echeverría. Para lavar y marcar, como todas las semanas."
        - "a: ¿El viernes?"
        - "c: Sí, yo siempre los viernes."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Salón Nuria, dígame."
        - "c: mira que la laca nueva me hace toser mucho no me la pongáis más"
        - "a: Lo apunto ahora mismo."
        - "c: gracias guapa hasta el viernes"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salón Nuria, ¿quién llama?"
        - "c: Lola, la de los viernes. ¿Ha vuelto ya Maite? Es la que me peina."
        - "a: Sí, ya está aquí."
        - "c: Pues con ella."

- business: salon
  language: en
  people: {p1: Tracey Holloway, p2: Megan Holloway}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Serenity Hair and Beauty, how can I help?"
        - "c: Hi, I'd like to book my daughter Megan in for a prom updo."
        - "a: Certainly. Anything for yourself?"
        - "c: Go on, then. My usual full head of foils, with Steph."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Serenity Hair and Beauty, hello."
        - "c: hi it's megan my mum booked me for prom can i add lashes"
        - "a: Any allergies?"
        - "c: yeah latex so not the normal glue"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Serenity Hair and Beauty. Hi, Megan."
        - "c: It's Tracey, love, Megan's mum. Foils again, please."
        - "a: When suits?"
        - "c: Mondays. I'm always off Mondays."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Serenity Hair and Beauty, how can I help?"
        - "c: hiya it's meg can i have a cut with jordan i want her as my regular"
        - "a: Saturday at three?"
        - "c: yep"

- business: clinic
  language: en
  people: {p1: Tesfaye Alemu}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Riverbend Clinic, how can I help?"
        - "c: hello my name is test fay alemu i want to see a doctor for my stomach"
        - "a: Could you spell your first name?"
        - "c: t e s f a y e"
        - "a: Thank you. Date of birth?"
        - "c: january first nineteen seventy eight"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Riverbend Clinic, good morning."
        - "c: Good morning, this is Tesfaye. The pantoprazole is helping and I need more."
        - "a: Who prescribed it?"
        - "c: Dr. Nielsen. I would like to keep him as my doctor."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Riverbend Clinic."
        - "c: I have to change my visit with Dr. Nielsen. I drive a bus, so I can only come between ten and one."
        - "a: Tuesday at eleven?"
        - "c: That is good."

- business: garage
  language: en
  people: {p1: Nicole Tremblay, p2: Jonathan Reyes}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Maple Leaf Auto, how can I help?"
        - "c: Hi, it's Nicole Tremblay. We need the snow tires on our Mazda CX-5."
        - "a: How should we let you know it's done?"
        - "c: Email is best for me."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Maple Leaf Auto, good afternoon."
        - "c: hey this is jon nicole dropped off our cx5 this morning"
        - "a: Yes, it needs a cabin filter too."
        - "c: go ahead and if you ever need me just phone i don't read email"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Maple Leaf Auto."
        - "c: Time to switch the tires back on the Mazda. We always go with Luc."
        - "a: April tenth?"
        - "c: Sure. Jon will bring it in."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Maple Leaf Auto, who's calling?"
        - "c: Jonathan Reyes. I've bought a Tacoma of my own and I'd like it inspected."
        - "a: When can you drop it off?"
        - "c: Evenings are always easier for me."

- business: clinic
  language: en
  people: {p1: Gurdeep Sandhu, p2: Simran Sandhu}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Westgate Dental, how can I help?"
        - "c: Hello, Gurdeep Sandhu. My denture is rubbing."
        - "a: Who's your dentist?"
        - "c: Dr. Clarke. And I take clopidogrel, he always asks."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Westgate Dental, good morning."
        - "c: hi i'm ringing for my father in law gurdeep sandhu he can't make tomorrow"
        - "a: Would next Tuesday suit?"
        - "c: yes he needs mornings always he gets tired later"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Westgate Dental, how can I help?"
        - "c: I'd like to join the practice myself. I'm Simran Sandhu."
        - "a: Date of birth and any allergies?"
        - "c: Eighth of August, 1989, and metronidazole."

- business: garage
  language: en
  people: {p1: Geoffrey Pemberton}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Old Forge Garage, how can I help?"
        - "c: Geoffrey Pemberton. I have a 1998 Jaguar XK8 that wants a service."
        - "a: Does anyone here know the car?"
        - "c: Alan does. Nobody but Alan, please."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Old Forge Garage."
        - "c: morning it's jeff pemberton about the jag"
        - "a: Alan has a quote for the roof."
        - "c: email it would you i prefer everything by email"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Old Forge Garage, good afternoon."
        - "c: MOT time. I'll bring it on the day, I never leave it overnight."
        - "a: Thursday at ten?"
        - "c: Capital. Tell Alan it's Geoff and he'll know."
