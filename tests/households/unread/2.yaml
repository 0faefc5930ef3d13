# Model-labelled. Everyone in it is invented.
- business: garage
  language: en
  people: {p1: Gurpreet Sandhu, p2: Manpreet Sandhu}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Station Road Autos, how can I help?"
        - "c: Hi, it's Gurpreet Sandhu. My Toyota Corolla estate needs its taxi inspection."
        - "a: Can you leave it for the day?"
        - "c: No, I always wait with it, it's my living."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Station Road Autos, good morning."
        - "c: hi my name's manpreet i've got a 2017 audi a3 with a warning light on"
        - "a: We have a Corolla on this number."
        - "c: that's my brother's"
        - "a: Understood. How shall we update you?"
        - "c: whatsapp is best"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Station Road Autos."
        - "c: two new tyres on the corolla please"
        - "a: Today at two?"
        - "c: yes with imran he always does mine"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Station Road Autos, how can I help?"
        - "c: My A3 is due its MOT."
        - "a: When would you like to bring it?"
        - "c: Could you collect it from my office? I'd prefer that every time."
- business: clinic
  language: en
  people: {p1: Elizabeth Carmody}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbor Dental, this is Nina."
        - "c: Hi, I'd like to become a patient. My coworker Joanne speaks highly of you."
        - "a: Wonderful. Name and date of birth?"
        - "c: Elizabeth Carmody, December 5th, 1977."
        - "a: Any allergies?"
        - "c: Latex."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbor Dental, how can I help?"
        - "c: hi it's liz carmody i need to reschedule with dr oyelaran"
        - "a: What works better?"
        - "c: last appointment of the day is always best for me"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbor Dental, good morning."
        - "c: Before my extraction, you should know I've started taking alendronate."
        - "a: Thank you, that matters. Who am I speaking with?"
        - "c: Oh, sorry, it's Liz."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Harbor Dental, how can I help?"
        - "c: are you open the day after thanksgiving"
        - "a: No, we reopen on Monday."
        - "c: okay i'll call back then"
- business: salon
  language: es
  people: {p1: Guadalupe Serrano, p2: Valeria Serrano}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Estética Luna, buenas tardes."
        - "c: Buenas, soy Guadalupe Serrano. Quiero mi tinte de siempre con Maribel."
        - "a: ¿Qué día le acomoda?"
        - "c: Los martes en la mañana, siempre."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Estética Luna. Hola, Guadalupe."
        - "c: no habla valeria su hija quiero cita para uñas de gel"
        - "a: Claro. ¿Alguna alergia?"
        - "c: la acetona me irrita mucho"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Estética Luna, ¿en qué le ayudo?"
        - "c: habla lupe ya se me ven las canas"
        - "a: ¿El martes a las diez?"
        - "c: sí y anote que soy alérgica al aceite de almendras"
- business: salon
  language: en
  people: {p1: Niamh Gallagher}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fringe Benefits, hello."
        - "c: hi it's neve i'm looking for a curly cut"
        - "a: Is that N, E, V, E?"
        - "c: no it's the irish way n i a m h"
        - "a: Got it. Anything we should avoid?"
        - "c: sulphates they make my scalp itch"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fringe Benefits, how can I help?"
        - "c: Hi, Niamh Gallagher here. Another curly cut, please, and I'd like to stay with Rosa."
        - "a: She has the twelfth at three."
        - "c: Lovely."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fringe Benefits, good morning."
        - "c: it's neeve i've changed jobs so it has to be saturdays from now on"
        - "a: Rosa has Saturday at eleven."
        - "c: brilliant put me down"
- business: clinic
  language: en
  people: {p1: Thanh Pham, p2: Kevin Pham}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Eastside Clinic, how can I help?"
        - "c: hello my name thanh pham i need refill for losartan"
        - "a: Your date of birth?"
        - "c: april ten nineteen fifty eight my doctor is dr le"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Eastside Clinic, good morning."
        - "c: Hi, this is Kevin Pham. I'm calling for my father, Thanh. He needs a Vietnamese interpreter at his visits."
        - "a: I'll arrange that. Anything else?"
        - "c: Yes, a flu shot for me. My birthday's June 19th, 1990, and I'm allergic to eggs."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Eastside Clinic. Is this Kevin?"
        - "c: no kevin my son i am tan pham"
        - "a: Sorry, Mr. Pham. How can I help?"
        - "c: i want see dr le morning only please afternoon i watch grandchildren"
- business: garage
  language: fr
  people: {p1: Jean-Baptiste Roussel}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage du Pont, bonjour."
        - "c: Bonjour, Jean-Baptiste Roussel. J'ai une Peugeot 308 de 2019 à faire réviser."
        - "a: Comment préférez-vous être prévenu ?"
        - "c: Par SMS."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Garage du Pont, j'écoute."
        - "c: bonjour j'ai un voyant moteur allumé sur ma 308"
        - "a: Vous pouvez passer jeudi ?"
        - "c: oui je la dépose toujours la veille au soir"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage du Pont, bonjour."
        - "c: oui c'est jean baptiste pour la courroie de distribution"
        - "a: Lundi, cela vous convient ?"
        - "c: si c'est mehdi qui s'en occupe oui c'est mon mécano habituel"
- business: clinic
  language: en
  people: {p1: Marcus Delacroix}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenway Family Practice."
        - "c: Hi, I'm Marcus Delacroix, calling about my daughter Zoe. She needs a school physical."
        - "a: Her date of birth and any allergies?"
        - "c: September 9th, 2016. She has a peanut allergy."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenway Family Practice. Is this for Zoe?"
        - "c: No, for me this time. Marcus, born January 28th, 1983."
        - "a: What do you need?"
        - "c: A lisinopril refill. Dr. Whitaker's my doctor."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Greenway Family Practice, how can I help?"
        - "c: it's zoe's dad her epipen's about to expire"
        - "a: We'll need a short visit. When suits you?"
        - "c: after three thirty is always best for us"
- business: salon
  language: en
  people: {p1: Patricia Lomax, p2: Patrick Lomax}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Headlines, how can I help?"
        - "c: Hello, it's Patricia Lomax. My weekly shampoo and set with Carol, please."
        - "a: Friday at ten?"
        - "c: Yes, Friday mornings suit me best."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Headlines, good morning."
        - "c: morning patrick lomax here the wife says i need a haircut"
        - "a: What do you normally have?"
        - "c: short back and sides dry cut young liam does it"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Headlines, who's calling?"
        - "c: It's Pat, love. About my set with Carol."
        - "a: Yes, what can I do?"
        - "c: Tell her no lacquer from now on. It sets off my asthma."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Headlines, hello."
        - "c: Mr. Lomax here. Has Liam got a slot for a trim?"
        - "a: Tuesday at two?"
        - "c: Fine. Afternoons are always better, I'm at the allotment in the mornings."
- business: clinic
  language: pt
  people: {p1: José Carlos Teixeira, p2: Marlene Teixeira}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Boa Vista, bom dia."
        - "c: Bom dia, aqui é José Carlos Teixeira. Preciso de retorno com o doutor Amaral, meu médico."
        - "a: O senhor toma algum remédio?"
        - "c: Tomo losartana todo dia."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica Boa Vista, em que posso ajudar?"
        - "c: queria marcar uma consulta pra mim"
        - "a: Qual o nome e a data de nascimento?"
        - "c: marlene teixeira doze de março de sessenta e seis sou alérgica a dipirona"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Boa Vista. Dona Marlene?"
        - "c: não é o zé carlos marido dela preciso remarcar"
        - "a: Qual o melhor horário?"
        - "c: pra mim é sempre depois das cinco"
- business: garage
  language: en
  people: {p1: Ingrid Solheim, p2: Russell Amundsen}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Pinecrest Automotive, how can I help?"
        - "c: This is Ingrid Solheim. I have a 2013 Volvo XC70 and the heater's quit."
        - "a: We can see it Monday. Do you need a ride?"
        - "c: I always need a loaner, I live twenty miles out."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Pinecrest Automotive."
        - "c: Anders told me to call when the Volvo hit a hundred and fifty thousand. He's my regular mechanic."
        - "a: That's the timing belt. How about the ninth?"
        - "c: The ninth is fine."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Pinecrest Automotive, good morning."
        - "c: time to get my snow tires off"
        - "a: Wednesday at nine?"
        - "c: good and send reminders by email from now on this is ingrid by the way"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Pinecrest Automotive. Is this about the Volvo?"
        - "c: Not today. I'm Russ Amundsen, I live with Ingrid. My 2015 Tundra needs a water pump."
        - "a: Shall we email the estimate?"
        - "c: No, I always prefer a call."
- business: salon
  language: de
  people: {p1: Maike Brodersen}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Haarmonie, guten Tag."
        - "c: Hallo, ich heiße Maike Brodersen, Maike mit A I. Ich lasse immer Strähnchen machen."
        - "a: Haben Sie Allergien?"
        - "c: Ja, gegen PPD."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Haarmonie, hier ist Sandra."
        - "c: hallo hier ist meike ich bräuchte wieder strähnchen"
        - "a: Bei wem denn?"
        - "c: bei aylin zu der gehe ich jetzt immer"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Haarmonie, was kann ich tun?"
        - "c: Ich muss meinen Termin verschieben. Ich kann nur noch donnerstags abends."
        - "a: Wie ist Ihr Name?"
        - "c: Brodersen, Maike."
- business: clinic
  language: en
  people: {p1: Oluwaseun Adeyemi, p2: Bartek Nowicki, p3: Callum Frith}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: University Health Centre, how can I help?"
        - "c: Hi, my name is Oluwaseun Adeyemi. I need a repeat of my hydroxycarbamide."
        - "a: Date of birth?"
        - "c: Third of November 2002. I'm under Dr. Marsh."
    - speaker: p2
      gives_name: true
      turns:
        - "a: University Health Centre. Is that Oluwaseun?"
        - "c: no this is the flat phone i'm bartek nowicki"
        - "a: How can I help, Bartek?"
        - "c: i twisted my ankle and i can't take ibuprofen i'm allergic"
    - speaker: p3
      gives_name: false
      turns:
        - "a: University Health Centre, hello."
        - "c: hi i've just moved in with two of your patients can i get my insulin through you i'm on novorapid"
        - "a: Yes, once you've registered. Shall we do it now?"
        - "c: i've got a lecture i'll ring back"
    - speaker: p3
      gives_name: true
      turns:
        - "a: University Health Centre, how can I help?"
        - "c: I rang about registering for my insulin. Callum Frith, born the twentieth of July 2003."
        - "a: Any preference for appointments?"
        - "c: Wednesday afternoons, there's no teaching then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: University Health Centre, good morning."
        - "c: hi it's seun adeyemi i need a review with dr marsh"
        - "a: In person or by phone?"
        - "c: i always prefer phone appointments"
- business: salon
  language: en
  people: {p1: Thandiwe Khumalo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Roots Studio, how can I help?"
        - "c: Hello, I'm Thandiwe. I need a loc retwist, I have one every six weeks."
        - "a: Any products to avoid?"
        - "c: Beeswax. I react to it."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Roots Studio, hello."
        - "c: hi it's tandy can i book my retwist with joel"
        - "a: Sandy, was it?"
        - "c: thandi short for thandiwe"
        - "a: Sorry. Joel has Monday."
        - "c: mondays are always good"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Roots Studio, good afternoon."
        - "c: Thandi Khumalo here. I'd like cornrows for my little girl, Lindiwe, while I have my retwist."
        - "a: Is she sensitive to anything?"
        - "c: She's very tender-headed, that's all."
- business: garage
  language: en
  people: {p1: Frank DiNapoli, p2: Gina DiNapoli}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Route Nine Service, how can I help?"
        - "c: Yeah, I need an inspection on my 2011 Buick LaCrosse."
        - "a: Tomorrow at eight?"
        - "c: Good. Sal does my car. Nobody else."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Route Nine Service, good morning."
        - "c: hi this is gina dinapoli my dad brings his buick there i have a mazda cx5 that needs brakes"
        - "a: How should we reach you?"
        - "c: email please if you call the house he forgets to tell me"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Route Nine Service. Hi, Gina."
        - "c: Do I sound like Gina? It's Frank."
        - "a: Sorry, Frank. What do you need?"
        - "c: Battery for the Buick. I'll wait there, I always do."
- business: clinic
  language: es
  people: {p1: Ignacio Urrutia}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Dental Alameda, buenos días."
        - "c: Hola, me llamo Ignacio Urrutia y quería una limpieza."
        - "a: ¿Fecha de nacimiento y alergias?"
        - "c: Diecisiete de octubre del ochenta y nueve. Soy alérgico a la penicilina."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Dental Alameda, le atiende Marta."
        - "c: hola marta soy nacho urrutia se me ha caído un empaste"
        - "a: ¿Quién es su dentista?"
        - "c: el doctor ferrer siempre voy con él"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Dental Alameda, dígame."
        - "c: Llamo para pedir revisión para mi hijo Mateo, que tiene cinco años, y otra para mí."
        - "a: ¿Qué horario prefiere?"
        - "c: Siempre los viernes por la tarde."
- business: clinic
  language: en
  people: {p1: Yusuf Demirci}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mill Street Surgery, can I take your name?"
        - "c: Yusuf Demirci. D, E, M, I, R, C, I."
        - "a: And your date of birth?"
        - "c: Twenty-fifth of May 1970. It's about my gout, I'm on allopurinol."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mill Street Surgery, how can I help?"
        - "c: hello it's yousef demirji i need a blood test"
        - "a: When can you come?"
        - "c: before ten always i open my shop after"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Mill Street Surgery, good morning."
        - "c: my wife ayla says you rang about my results"
        - "a: Yes, the doctor would like a word. Who do you normally see?"
        - "c: dr kerr"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Mill Street Surgery, hello."
        - "c: Dr. Kerr put me on ramipril as well and I need a repeat."
        - "a: It will be at the pharmacy on Thursday."
        - "c: Very good, thanks."
- business: salon
  language: fr
  people: {p1: Aminata Diallo, p2: Fatou Diallo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Atelier Nappy, bonjour."
        - "c: Bonjour, c'est Aminata. Je voudrais mes tresses habituelles avec Awa."
        - "a: Quel jour vous arrange ?"
        - "c: Toujours le samedi matin."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Atelier Nappy, bonjour Aminata."
        - "c: ah non moi c'est fatou sa sœur je voudrais un lissage"
        - "a: Pardon. Des sensibilités ?"
        - "c: oui je suis allergique à l'huile de coco"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Atelier Nappy, je vous écoute."
        - "c: je voudrais refaire mon lissage avec chloé je ne veux plus qu'elle"
        - "a: Mardi à dix-huit heures ?"
        - "c: oui le soir c'est toujours mieux pour moi"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Atelier Nappy, bonjour."
        - "c: Aminata Diallo. Il faut refaire mes tresses, mais sans mèches synthétiques, elles me donnent des boutons."
        - "a: C'est noté. Samedi à neuf heures ?"
        - "c: Très bien."
- business: garage
  language: en
  people: {p1: William Strachan}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glen Motors, how can I help?"
        - "c: The name's William Strachan. I've a 2008 Land Rover Defender needing welding."
        - "a: How shall we send the estimate?"
        - "c: Phone the house. There's no signal up here."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glen Motors, good morning."
        - "c: aye it's bill strachan the defender's due its mot"
        - "a: Which day?"
        - "c: i always drop it on a thursday when i'm down for the market"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Glen Motors."
        - "c: Is that Fiona? It's Bill. Can Hamish look at my gearbox? He's the one that knows it."
        - "a: This is the automated assistant, but I can book Hamish for Thursday."
        - "c: That'll do."
- business: salon
  language: en
  people: {p1: Rebecca Stroud, p2: Imogen Stroud}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halo Hair, how can I help?"
        - "c: Hi, it's Rebecca Stroud. Root tint with Dean, my usual."
        - "a: Anything else?"
        - "c: Yes, a trim for my daughter Imogen. She's fifteen."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Halo Hair, hello."
        - "c: um my mum booked me a trim and i was wondering if i can have layers instead"
        - "a: Of course. Any allergies?"
        - "c: nuts so no almond oil or anything"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halo Hair, good morning."
        - "c: hiya it's becky roots again please"
        - "a: What time suits?"
        - "c: always just after the school run about half nine"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Halo Hair. Hi, Becky."
        - "c: It's Imogen, actually."
        - "a: Sorry, Imogen. What would you like?"
        - "c: My layers done again. With Priya, she's my favourite."
- business: garage
  language: pt
  people: {p1: Tiago Figueiredo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oficina Central, bom dia."
        - "c: Bom dia, fala o Tiago Figueiredo. Tenho um Renault Clio de 2015 para a revisão."
        - "a: Como prefere ser contactado?"
        - "c: Por mensagem, se faz favor."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oficina Central, boa tarde."
        - "c: boa tarde é o thiago do clio os travões estão a chiar"
        - "a: Quando o pode deixar?"
        - "c: deixo sempre à hora de almoço"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Oficina Central, em que posso ajudar?"
        - "c: Queria preparar o Clio para a inspeção com o senhor Armando, que é o meu mecânico."
        - "a: Pode ser na terça?"
        - "c: Pode, obrigado."
- business: clinic
  language: en
  people: {p1: Esther Kaplan, p2: Miriam Feld}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Brookside Internal Medicine."
        - "c: This is Mrs. Esther Kaplan. I need to see Dr. Novak, I've been with him for years."
        - "a: Your date of birth?"
        - "c: August 3rd, 1941. And I'm low on my Eliquis."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Brookside Internal Medicine, how can I help?"
        - "c: I'm calling for my mother, Esther Kaplan. She forgot to tell you she's allergic to contrast dye."
        - "a: Thank you. And you are?"
        - "c: Her daughter. I've moved in with her."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Brookside Internal Medicine. Is this about Esther?"
        - "c: no it's for me miriam feld i'd like to transfer to your practice"
        - "a: Date of birth and medications?"
        - "c: february fourteenth sixty nine i take metoprolol and i'd prefer a woman doctor"
- business: salon
  language: en
  people: {p1: Akiko Morishita}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Lumen Salon, how can I help?"
        - "c: Do you do straightening? I have it done twice a year."
        - "a: We do. Would you like a consultation?"
        - "c: I'll check my calendar. It would have to be a Sunday, it's my only day off."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lumen Salon, this is Grace."
        - "c: hello i called about straightening my name is akiko"
        - "a: Any sensitivities?"
        - "c: my scalp is sensitive to heat"
        - "a: I've booked you with Theo on Sunday."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lumen Salon, good afternoon."
        - "c: Hello, Akiko Morishita. I'd like a trim, and please make Theo my regular stylist."
        - "a: Done. Sunday at one?"
        - "c: Yes, thank you."
- business: garage
  language: en
  people: {p1: Luis Carranza, p2: Marisol Carranza}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Valley Auto Repair, how can I help?"
        - "c: Hi, Marisol Carranza. The sliding door on my 2018 Honda Odyssey is stuck."
        - "a: When can you drop it off?"
        - "c: Right after eight thirty. That's always my window."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Valley Auto Repair."
        - "c: hey this is louis carranza i need a smog check on my tacoma it's a 2010"
        - "a: Sure. Call or text when it's ready?"
        - "c: always text"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Valley Auto Repair, good morning."
        - "c: luis said i should call about the noise in my van"
        - "a: Who am I speaking with?"
        - "c: his wife marisol and i'd like benny on it he's who i usually get"
- business: clinic
  language: en
  people: {p1: Katherine Voss}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Elm Court Dental, how can I help?"
        - "c: hi my name is catherine voss i need a checkup"
        - "a: Catherine with a C?"
        - "c: with a k"
        - "a: Thanks. Date of birth?"
        - "c: eleventh of june ninety five"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Elm Court Dental, good morning."
        - "c: It's Kate Voss. I'm nervous about this filling, could I always have a double appointment?"
        - "a: Of course. Are you taking anything?"
        - "c: Propranolol, for anxiety."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Elm Court Dental, hello."
        - "c: Hi. That chlorhexidine mouthwash gave me hives, my GP says it's an allergy."
        - "a: I'll record it. Who's your dentist?"
        - "c: Dr. Aziz."
- business: clinic
  language: en
  people: {p1: Mohammed Rahman, p2: Shirin Akhtar}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Canal Side Practice, how can I help?"
        - "c: Mohammed Rahman, date of birth second of December 1975. I need my diabetes review."
        - "a: What are you taking at present?"
        - "c: Metformin and gliclazide."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Canal Side Practice, good morning."
        - "c: i need an appointment for myself with a lady doctor please always a lady doctor"
        - "a: Dr. Ellis is free at eleven. Any medicines?"
        - "c: only iron tablets my husband will bring me"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Canal Side Practice, hello."
        - "c: hello it's muhammad rahman i missed my foot check"
        - "a: When is best to rebook?"
        - "c: early afternoon always i work in a restaurant at night"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Canal Side Practice. Is that Mohammed?"
        - "c: No, I'm Shirin. Shirin Akhtar, his wife."
        - "a: Your date of birth, please?"
        - "c: Ninth of April 1980. I'd like Dr. Ellis again, she's my doctor now."
