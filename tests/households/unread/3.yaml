# Model-labelled. Everyone in it is invented.
- business: salon
  language: en
  people: {p1: Jacqueline Mbeki-Shaw}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Gloss, how can I help?"
        - "c: Hello, this is Jacqueline Mbeki-Shaw. I'd like a standing blow-dry each week."
        - "a: Which day?"
        - "c: Monday at eight, before work."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Gloss, good morning."
        - "c: morning it's jackie is antoine back from holiday he's my usual"
        - "a: He's back on Monday."
        - "c: oh thank goodness keep my slot then"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Gloss, how can I help?"
        - "c: That lavender spray Antoine used made my eyes stream. Can you note I'm sensitive to it?"
        - "a: I'm sorry. It's noted."
        - "c: Thank you. See you Monday."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Gloss, who's calling please?"
        - "c: jacklyn"
        - "a: How can I help?"
        - "c: i need to switch my weekly blow dry to tuesdays for good"
- business: clinic
  language: en
  people: {p1: Dimitri Papadakis, p2: Eleni Papadakis}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Bayview Dental, how can I help?"
        - "c: Hi, my name's Eleni Papadakis. I'm due for a cleaning."
        - "a: Date of birth and allergies?"
        - "c: March 25th, 1982. I'm allergic to nickel."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bayview Dental, good afternoon."
        - "c: hi dimitri papadakis i've got a toothache bottom left"
        - "a: Are you taking any medication?"
        - "c: clopidogrel since my stent"
        - "a: Dr. Reyes can see you at five."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Bayview Dental, how can I help?"
        - "c: hi it's elaine e papadakis i'm booking for our son niko"
        - "a: How old is he?"
        - "c: nine and can you do mine straight after i always want saturdays"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Bayview Dental, hello."
        - "c: I had a root canal started on the bottom left and need the second visit."
        - "a: With Dr. Reyes?"
        - "c: Yes, keep me with her from now on. Evenings only, please."
- business: garage
  language: de
  people: {p1: Matthias Oberle}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kfz-Service Brandl, grüß Gott."
        - "c: Grüß Gott, Matthias Oberle. Mein BMW 320d braucht TÜV."
        - "a: Wann bringen Sie ihn?"
        - "c: Ich stelle ihn immer am Vorabend hin und werfe den Schlüssel ein."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kfz-Service Brandl, guten Tag."
        - "c: servus hier ist der mathias oberle ich bräuchte ein angebot für neue bremsen"
        - "a: Wie sollen wir es schicken?"
        - "c: bitte immer per mail"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Kfz-Service Brandl, was kann ich tun?"
        - "c: Ist der Toni nächste Woche da? Der macht immer meinen BMW."
        - "a: Ja, ab Dienstag."
        - "c: Dann bitte Dienstag zum Ölwechsel."
- business: garage
  language: en
  people: {p1: Harold Jessup, p2: Cody Jessup}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Miller's Garage, how can I help?"
        - "c: This is Harold Jessup. My 2006 Ford Ranger's running rough."
        - "a: Can you bring it Tuesday?"
        - "c: I'll be there when you open, like always. Have Earl look at it, he's my mechanic."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Miller's Garage. Hello, Harold."
        - "c: nah this is cody his grandson i just bought a 2009 civic and it needs a muffler"
        - "a: How can we reach you?"
        - "c: email's best this is grandpa's landline"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Miller's Garage, good morning."
        - "c: harry jessup the ranger needs wipers and an oil change"
        - "a: Shall we email when it's ready?"
        - "c: that's the boy's email you just telephone me"
- business: clinic
  language: en
  people: {p1: Nasrin Tavakoli}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hillcrest Medical, how can I help?"
        - "c: I'd like to book an appointment about my arthritis. I take methotrexate."
        - "a: Tuesday at ten is free. And your name?"
        - "c: Nasrin Tavakoli, born the thirtieth of September 1964."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hillcrest Medical, this is Ben."
        - "c: hello ben nazrin tavakoli i need my monthly bloods"
        - "a: Is nine all right?"
        - "c: afternoons are better always my hands are stiff in the morning"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Hillcrest Medical, good afternoon."
        - "c: Could you leave a message for Dr. Lindgren? She's my GP."
        - "a: Certainly. What is it?"
        - "c: The rheumatologist has added folic acid, once a week."
- business: salon
  language: pt
  people: {p1: Juliana Prado, p2: Mariana Prado}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Bela, boa tarde."
        - "c: Oi, é a Juliana. Queria fazer minhas luzes de sempre com o Rafa."
        - "a: Qual o melhor dia?"
        - "c: Quinta à noite é sempre o melhor."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Studio Bela. Oi, Juliana!"
        - "c: não é a mariana irmã dela queria marcar pé e mão"
        - "a: Desculpe. Alguma alergia?"
        - "c: tenho alergia a esmalte comum só uso hipoalergênico"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Studio Bela, bom dia."
        - "c: oi preciso retocar as luzes"
        - "a: Quinta às sete?"
        - "c: fechado e avisa que meu couro cabeludo é sensível a descolorante"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Studio Bela, em que posso ajudar?"
        - "c: Queria pé e mão com a Cida, que é a minha manicure."
        - "a: Sábado às dez?"
        - "c: Ótimo, eu só posso aos sábados mesmo."
- business: garage
  language: en
  people: {p1: Tevita Fonua}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Southside Mechanical, how can I help?"
        - "c: Hi, Tevita here. I need a warrant on my 2012 Toyota Hiace."
        - "a: Sorry, could you spell your name?"
        - "c: T, E, V, I, T, A. And just text me when it's done, that's easiest."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Southside Mechanical."
        - "c: yeah the hiace is blowing smoke my cousin sione reckons it's the injectors"
        - "a: When can you drop it in?"
        - "c: always before six thirty on my way to the yard"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Southside Mechanical, good morning."
        - "c: morning it's to vita fonua van's due a service"
        - "a: Any preferred mechanic?"
        - "c: wiremu he's done it the last few times"
- business: clinic
  language: en
  people: {p1: Joan Hartigan, p2: John Hartigan}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Abbey Road Medical, how can I help?"
        - "c: Joan Hartigan here, twelfth of January 1950. I need my inhaler, the Symbicort."
        - "a: Who's your doctor?"
        - "c: Dr. Costello."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Abbey Road Medical, good morning."
        - "c: this is john hartigan i'm after a repeat of my tamsulosin"
        - "a: Date of birth?"
        - "c: fourth of july forty seven i'm with dr singh"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Abbey Road Medical. Is that John?"
        - "c: Joan. J, O, A, N. John's out in the garden."
        - "a: I beg your pardon. How can I help?"
        - "c: I've a chest infection coming. And remember I'm allergic to erythromycin."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Abbey Road Medical, hello."
        - "c: I had a letter about my prostate check. Joan's been on at me to ring."
        - "a: When would suit?"
        - "c: Any day but Tuesday. I never do Tuesdays, that's golf."
- business: salon
  language: es
  people: {p1: Concepción Lorente}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peluquería Azahar, dígame."
        - "c: Buenos días. Me ha hablado de ustedes mi vecina Amparo. Yo me hago siempre lavar y marcar."
        - "a: ¿A nombre de quién?"
        - "c: Concepción Lorente."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peluquería Azahar, buenos días."
        - "c: hola guapa soy concha quería hora con inma que ya es mi peluquera"
        - "a: ¿El viernes a las once?"
        - "c: sí los viernes me vienen siempre bien"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Peluquería Azahar, ¿en qué le ayudo?"
        - "c: Soy Conchi. Dile a Inma que la laca me da alergia, que no me la ponga más."
        - "a: Lo dejo anotado."
        - "c: Gracias, hija."
- business: salon
  language: en
  people: {p1: Alexander Reith, p2: Jamal Whitlock}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Union Barbers, how can I help?"
        - "c: hey it's alex i need my usual scissor cut with nico"
        - "a: Thursday at seven?"
        - "c: yep evenings always work"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Union Barbers, hello."
        - "c: Hi, I'm borrowing my roommate's phone. I get a taper and line-up every two weeks and need a new barber."
        - "a: Happy to help. Name?"
        - "c: Jamal. And no straight razor on my neck, I get bumps."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Union Barbers. Is this Jamal?"
        - "c: No, Alexander Reith. It's my phone, he just uses it."
        - "a: Got it. What do you need?"
        - "c: A cut with Nico. And skip the talc, I'm sensitive to it."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Union Barbers, how can I help?"
        - "c: what's up i need a line up with dre he's my barber now"
        - "a: Saturday at ten?"
        - "c: saturday mornings are always good"
- business: clinic
  language: fr
  people: {p1: Mathieu Lacombe}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet dentaire Saint-Roch, bonjour."
        - "c: Bonjour, je suis Mathieu Lacombe, avec un seul T. Je voudrais un détartrage."
        - "a: Date de naissance et allergies ?"
        - "c: Le deux juin 1979. Allergique au latex."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet Saint-Roch, je vous écoute."
        - "c: bonjour matthieu lacombe j'appelle pour mon fils léo il a une dent qui bouge après une chute"
        - "a: Qui est votre dentiste ?"
        - "c: on voit tous les deux le docteur garnier"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Cabinet Saint-Roch, bonjour."
        - "c: Avant mon extraction, je dois vous signaler que je prends du Kardégic."
        - "a: Merci. On garde jeudi à huit heures ?"
        - "c: Oui, je préfère toujours le premier créneau."
- business: clinic
  language: en
  people: {p1: Christopher Nakamura}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Westlake Primary Care, who am I speaking with?"
        - "c: Christopher Nakamura."
        - "a: Date of birth?"
        - "c: Eight, sixteen, ninety-two. I need a refill on my escitalopram."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Westlake Primary Care, how can I help?"
        - "c: hey it's chris i need a follow up with dr bell she's my primary"
        - "a: In person or video?"
        - "c: video whenever possible"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Westlake Primary Care, good morning."
        - "c: the allergist said to update my chart i tested positive for shellfish"
        - "a: I'll add it. Anything else?"
        - "c: nope that's it"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Westlake Primary Care, this is Dana."
        - "c: Hi Dana, Chris Nakamura. I've come off escitalopram and I'm on bupropion now."
        - "a: Would you like a check-in with the doctor?"
        - "c: Yes, sometime next month."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Westlake Primary Care, how can I help?"
        - "c: hi i need to move friday i can't do fridays anymore"
        - "a: Monday at noon?"
        - "c: works for me"
- business: garage
  language: es
  people: {p1: Antonio Maldonado, p2: Antonia Maldonado}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Talleres Rivas, buenos días."
        - "c: Buenas, soy Antonio Maldonado. Tengo una Citroën Berlingo que pierde aceite."
        - "a: ¿Cuándo nos la trae?"
        - "c: Yo siempre la dejo a primera hora. Que la mire Julián, que es el que la conoce."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Talleres Rivas, dígame."
        - "c: hola soy antonia la hija de antonio tengo un seat ibiza y le toca la itv"
        - "a: ¿Cómo le avisamos?"
        - "c: por correo mejor que en el trabajo no puedo coger el teléfono"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Talleres Rivas. ¿Llama por el Ibiza?"
        - "c: No, ese es de mi hija. Lo mío es la Berlingo, que necesita ruedas."
        - "a: ¿Le mandamos el presupuesto por correo?"
        - "c: A mí llámenme siempre, que yo de correos no entiendo."
- business: salon
  language: en
  people: {p1: Leilani Kahale}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sea Glass Spa, how can I help?"
        - "c: Hi, I'm Leilani. I'd like a lash fill, I get them monthly."
        - "a: Any sensitivities?"
        - "c: Regular lash glue makes me swell, so I need the sensitive one."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sea Glass Spa, good morning."
        - "c: hi it's lani can i get in with brooke she's my lash girl"
        - "a: Wednesday at two?"
        - "c: yes early afternoon is always best"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Sea Glass Spa, hello."
        - "c: i want to buy a gift card for my mom her name is noelani"
        - "a: Lovely. For how much?"
        - "c: a hundred i'll grab it when i come for my lashes"
- business: clinic
  language: en
  people: {p1: Svetlana Orlova, p2: Anastasia Orlova}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northfield Clinic, how can I help?"
        - "c: Good day. Svetlana Orlova, born May 7th, 1971. I need to see Dr. Grant, my doctor."
        - "a: Are you on any medication?"
        - "c: Sumatriptan, for migraine."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northfield Clinic, good morning."
        - "c: hi i need a vaccine form for college"
        - "a: Is this Svetlana?"
        - "c: no her daughter anastasia orlova january ninth two thousand six"
        - "a: Any allergies?"
        - "c: cephalexin"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Northfield Clinic, hello."
        - "c: i must change my migraine appointment with dr grant"
        - "a: What time is better?"
        - "c: always after two i teach in the mornings"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northfield Clinic, how can I help?"
        - "c: Hi, it's Stasia Orlova. I'm home for break and need a refill on my spironolactone."
        - "a: Who prescribes it?"
        - "c: Dr. Mehta. I see her, not my mom's doctor."
- business: garage
  language: en
  people: {p1: Geoffrey Pargeter}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Castle Garage, how can I help?"
        - "c: Good morning. Pargeter, Geoffrey Pargeter. I run a 2004 Jaguar XJ and it wants a service."
        - "a: Would you like it collected?"
        - "c: Yes, always, if you would."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Castle Garage, good afternoon."
        - "c: jeff pargeter here the jag's sagging at the back"
        - "a: That may be the air suspension. Thursday?"
        - "c: only if clive's in he's the one who looks after it"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Castle Garage, how can I help?"
        - "c: Mr. Pargeter here. You keep sending me text messages."
        - "a: Would you prefer something else?"
        - "c: A telephone call, please, in future."
- business: clinic
  language: de
  people: {p1: Emre Kaya, p2: Sabine Kaya}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Zahnarztpraxis Dr. Winter, guten Tag."
        - "c: Guten Tag, hier spricht Sabine Kaya. Ich möchte zur Zahnreinigung."
        - "a: Geburtsdatum und Allergien?"
        - "c: Sechster Dezember 1980. Ich bin gegen Penicillin allergisch."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Zahnarztpraxis Dr. Winter. Frau Kaya?"
        - "c: nein ihr mann emre kaya mir ist eine füllung rausgefallen"
        - "a: Nehmen Sie Medikamente?"
        - "c: ja ramipril und ich kann immer erst ab siebzehn uhr"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Zahnarztpraxis Dr. Winter, guten Morgen."
        - "c: Ich rufe für unsere Tochter Elif an, sie muss zur Kontrolle. Mein Mann bringt sie."
        - "a: Zu wem soll sie?"
        - "c: Zu Frau Doktor Roth, bei der bin ich auch immer."
- business: salon
  language: en
  people: {p1: Bronwyn Pryce}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Cutting Room, how can I help?"
        - "c: hiya bronwyn here i've got a pixie cut that needs doing every five weeks"
        - "a: Who do you see?"
        - "c: cerys"
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Cutting Room, this is Megan."
        - "c: Hi Megan, can I move my cut? I'm on shifts now, so Wednesdays are my only day."
        - "a: Of course. Name?"
        - "c: Bronwyn Pryce, with a Y in both."
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Cutting Room, hello."
        - "c: it's bron i fancy a colour this time"
        - "a: Have you ever reacted to dye?"
        - "c: yes to black henna once so i'm allergic to ppd"
        - "a: Then Cerys will talk you through the options first."
- business: garage
  language: en
  people: {p1: Kwame Boateng, p2: Abena Boateng, p3: Kofi Boateng}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ridgeway Motors, how can I help?"
        - "c: Good morning, my name is Kwame Boateng. My Mercedes E220 needs a service."
        - "a: How do you like to be contacted?"
        - "c: By phone, please."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Ridgeway Motors, good afternoon."
        - "c: Hello, it's Abena, Kwame's wife. My Nissan Juke has a slow puncture."
        - "a: Can you leave it with us?"
        - "c: I prefer to wait, always. I bring my knitting."
    - speaker: p3
      gives_name: true
      turns:
        - "a: Ridgeway Motors. Is it the Mercedes or the Juke?"
        - "c: neither i've got a 2011 polo my parents use you"
        - "a: And your name?"
        - "c: coffee boateng k o f i"
        - "a: Thanks, Kofi. What does it need?"
        - "c: an mot and i can only drop it off saturdays"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Ridgeway Motors, hello."
        - "c: the adblue light has come on in my mercedes"
        - "a: We can see it on Monday."
        - "c: good give it to stefan he is my usual mechanic"
- business: clinic
  language: pt
  people: {p1: Luiza Cavalcanti}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica São Lucas, bom dia."
        - "c: Bom dia, eu me chamo Luiza Cavalcanti, Luiza com Z. Quero marcar uma consulta."
        - "a: Data de nascimento?"
        - "c: Vinte e dois de agosto de 1990. Eu tomo levotiroxina."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Clínica São Lucas, boa tarde."
        - "c: estou ligando pro meu filho davi ele tá com dor de ouvido"
        - "a: Ele tem alguma alergia?"
        - "c: ele é alérgico a amoxicilina"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica São Lucas, em que posso ajudar?"
        - "c: oi é a luísa cavalcante queria retorno com a doutora helena que é minha médica"
        - "a: Qual período?"
        - "c: sempre de manhã por favor"
- business: salon
  language: en
  people: {p1: Christine Aldous, p2: Kirsten Aldous}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mirror Mirror, how can I help?"
        - "c: It's Christine Aldous. I'd like my usual cut and lowlights with Paolo."
        - "a: Tuesday at eleven?"
        - "c: Yes, that's fine."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Mirror Mirror, good afternoon."
        - "c: hi it's kirsten i'd like to book a balayage"
        - "a: Christine, with Paolo as usual?"
        - "c: no kirsten christine's my mother i go to jade"
        - "a: Sorry. When suits you?"
        - "c: late nights only i commute"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mirror Mirror, hello."
        - "c: hello it's chris lowlights again please"
        - "a: Any changes we should know about?"
        - "c: i've got psoriasis on my scalp now so only the gentle shampoo"
- business: clinic
  language: en
  people: {p1: Eamon Devlin}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Orchard Dental, how can I help?"
        - "c: Are you taking new patients? I use a wheelchair, so I always need a ground-floor room."
        - "a: We are, and we have one."
        - "c: Grand. I'll get my details together and ring back."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Orchard Dental, good morning."
        - "c: i rang about the ground floor room i'm aiman devlin"
        - "a: Could you spell the first name?"
        - "c: e a m o n"
        - "a: Date of birth and medicines?"
        - "c: eighteenth of march sixty eight and i take baclofen"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Orchard Dental, hello."
        - "c: Eamon Devlin. I'm due a check-up with Dr. Farooq, she's my dentist."
        - "a: Morning or afternoon?"
        - "c: Afternoon. My carer Tony can only drive me after one."
- business: garage
  language: en
  people: {p1: Samantha Rourke, p2: Bethany Coles}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ironwood Auto, how can I help?"
        - "c: hi this is sam rourke i've got a 2016 subaru outback with a bad wheel bearing"
        - "a: How should we update you?"
        - "c: text me"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Ironwood Auto, good morning."
        - "c: My wife brought her Outback in last month. Do you work on electrics? I drive a Chevy Bolt."
        - "a: We do. Would you like to book?"
        - "c: Yes, a tire rotation. I always need a ride to the train after I drop off."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Ironwood Auto. Hi, Sam."
        - "c: This is Beth, not Sam. It's about the Bolt."
        - "a: What does it need, Beth?"
        - "c: A cabin filter. And I'd like Marcy as my regular mechanic."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Ironwood Auto, name please?"
        - "c: Samantha Rourke."
        - "a: What can we do for you?"
        - "c: Oil change on the Outback. I like to use the key drop."
- business: garage
  language: en
  people: {p1: Venkatesh Iyer}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Precision Auto, how can I help?"
        - "c: Hello, myself Venkatesh Iyer. I have a 2020 Toyota Camry hybrid due for service."
        - "a: How would you like the report?"
        - "c: By email, always, so I have a record."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Precision Auto, this is Jordan."
        - "c: hi jordan venkat here there is a rattle in the camry"
        - "a: Could you come Saturday?"
        - "c: yes saturday drop off is best for me generally"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Precision Auto, good morning."
        - "c: I'd like the forty thousand mile service, with Oscar as usual."
        - "a: Saturday at nine. Under what name?"
        - "c: Venky Iyer."
- business: salon
  language: en
  people: {p1: Dolores Finch, p2: Agnieszka Mazur}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Silver Scissors, how can I help?"
        - "c: This is Dolores Finch. I'd like my perm with Maureen, she's always done it."
        - "a: Thursday at eleven?"
        - "c: Yes, late morning is best for me."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Silver Scissors, good morning."
        - "c: hello i am agnieszka i look after mrs finch she cannot lean back at the basin any more"
        - "a: We'll wash forwards. Anything else?"
        - "c: yes for me a fringe trim at the same time i have it every month"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Silver Scissors, hello."
        - "c: When is my next perm? Agnieszka's moved the calendar."
        - "a: The fourteenth at eleven."
        - "c: Thank you. Tell Maureen the blue setting lotion stings, I mustn't have it."
