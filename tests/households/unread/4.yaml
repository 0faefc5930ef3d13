# Model-labelled. Everyone in it is invented.
- business: clinic
  language: en
  people: {p1: Imani Rutledge}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fairmount Health, how can I help?"
        - "c: Hi, I'm Imani Rutledge, born April 2nd, 1994. I need a new patient visit."
        - "a: Any allergies or medications?"
        - "c: I'm allergic to doxycycline, and I take cetirizine every day."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fairmount Health, good morning."
        - "c: hey this is amani rutledge i need a follow up with dr castillo"
        - "a: Is she your regular doctor?"
        - "c: yes she is and before nine is always best for me"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Fairmount Health, how can I help?"
        - "c: Hi, I just found out I'm pregnant and I've started prenatal vitamins."
        - "a: Congratulations. Shall I book a first visit?"
        - "c: Please. My husband Darius will come too."
- business: garage
  language: fr
  people: {p1: Michel Aubry, p2: Françoise Aubry}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage Lemoine, bonjour."
        - "c: Bonjour, ici Michel Aubry. Mon Renault Scénic a besoin d'une vidange."
        - "a: Vous nous le laissez ?"
        - "c: Non, j'attends toujours sur place."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Garage Lemoine. C'est pour le Scénic ?"
        - "c: non ça c'est mon mari moi j'ai une twingo je suis françoise aubry"
        - "a: Que se passe-t-il ?"
        - "c: elle démarre mal et il me faut toujours une voiture de prêt"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Garage Lemoine, j'écoute."
        - "c: C'est monsieur Aubry, pour les plaquettes du Scénic."
        - "a: Mardi à neuf heures ?"
        - "c: Oui, avec Pascal, c'est toujours lui qui s'en occupe."
- business: salon
  language: en
  people: {p1: Victoria Szabo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Blush and Brush, how can I help?"
        - "c: hi it's vicky i'd like a keratin treatment i have one every few months"
        - "a: Any allergies?"
        - "c: i'm sensitive to formaldehyde so it has to be the free one"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Blush and Brush. Is that Nicky?"
        - "c: Vicky, with a V. Victoria Szabo."
        - "a: Sorry about that. What can I book?"
        - "c: A trim with Hannah, my usual stylist."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Blush and Brush, good morning."
        - "c: has hannah got anything for a keratin before christmas"
        - "a: The eighteenth at four."
        - "c: perfect late afternoon always suits me"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Blush and Brush, hello."
        - "c: I think I left a green scarf there yesterday."
        - "a: We have it. Whose name shall I put on it?"
        - "c: Victoria. I'll pop by tomorrow."
- business: clinic
  language: en
  people: {p1: Ahmed Mansour, p2: Amira Mansour, p3: Amir Mansour}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeshore Family Clinic, how can I help?"
        - "c: This is Ahmed Mansour, born October 1st, 1966. I need my rosuvastatin renewed."
        - "a: Who's your doctor?"
        - "c: Dr. Tremblay."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lakeshore Family Clinic, good morning."
        - "c: Hi, it's Amira Mansour. I need an appointment for a sore throat."
        - "a: Date of birth and allergies?"
        - "c: June 6th, 2000. Penicillin."
    - speaker: p3
      gives_name: true
      turns:
        - "a: Lakeshore Family Clinic, hello."
        - "c: hi this is amir mansour i hurt my wrist at basketball"
        - "a: Born June 2000?"
        - "c: no that's my sister i'm february eleventh two thousand four"
        - "a: Thanks. Any medications?"
        - "c: vyvanse"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeshore Family Clinic, how can I help?"
        - "c: hello ahmad mansour i need my cholesterol test"
        - "a: When would you like to come?"
        - "c: i always prefer the earliest one because of the fasting"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Lakeshore Family Clinic, good afternoon."
        - "c: My throat's bad again, same as in the spring. Could I see Dr. Wong? I'd like her as my regular doctor."
        - "a: She has five fifteen tomorrow."
        - "c: Great, after five is always best."
- business: garage
  language: en
  people: {p1: Darlene Hoskins, p2: Travis Hoskins}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Big Oak Auto, how can I help?"
        - "c: Hi hon, this is Darlene Hoskins. My 2015 Chevy Equinox is burning oil."
        - "a: We can see it Thursday. How do we reach you?"
        - "c: Call and leave a voicemail, that's the best way."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Big Oak Auto."
        - "c: my son travis says my equinox needs new tires"
        - "a: Can you bring it Monday?"
        - "c: yes i always drop it on my lunch break"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Big Oak Auto, good morning."
        - "c: it's darleen i finally traded the equinox i've got a 2022 hyundai tucson now"
        - "a: Congratulations. First oil change?"
        - "c: yep and i still want wayne working on it"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Big Oak Auto, how can I help?"
        - "c: My 2013 Mustang needs an alignment. I can only ever drop off after five."
        - "a: Wednesday works. Is this under Darlene?"
        - "c: That's my mom. Put it under Travis."
- business: salon
  language: de
  people: {p1: Ursula Reinhardt, p2: Franziska Reinhardt}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Friseur Schnittpunkt, guten Tag."
        - "c: Guten Tag, Ursula Reinhardt. Waschen und Legen wie immer, bei Frau Petrovic."
        - "a: Wann passt es Ihnen?"
        - "c: Immer mittwochs vormittags."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Friseur Schnittpunkt, hallo."
        - "c: hi hier ist franzi meine mutter kommt immer zu euch ich hätte gern eine tönung"
        - "a: Gern. Gibt es Allergien?"
        - "c: ja ich vertrage keine duftstoffe"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Friseur Schnittpunkt. Spreche ich mit Ursula Reinhardt?"
        - "c: Nein, mit Franziska, der Tochter."
        - "a: Entschuldigung. Was darf es sein?"
        - "c: Wieder die Tönung, und ab jetzt bitte immer bei Jonas."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Friseur Schnittpunkt, guten Morgen."
        - "c: reinhardt hier ich komme mittwoch zum legen"
        - "a: Ja, um zehn Uhr."
        - "c: bitte die haube nicht so heiß meine kopfhaut ist sehr empfindlich"
- business: clinic
  language: en
  people: {p1: Xiaoming Zhou}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Gateway Dental, may I have your name?"
        - "c: Xiaoming Zhou. X, I, A, O, M, I, N, G. Family name Z, H, O, U."
        - "a: Thank you. Date of birth?"
        - "c: November 23rd, 1987. I'd like a check-up."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Gateway Dental, how can I help?"
        - "c: hi this is shao ming joe my gum is swollen"
        - "a: Any allergies to medication?"
        - "c: yes metronidazole"
        - "a: Dr. Park can see you at three."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Gateway Dental, good morning."
        - "c: Hello, I'd like a cleaning, and to stay with Dr. Park."
        - "a: Any preferred day?"
        - "c: Fridays. I work from home then."
- business: salon
  language: en
  people: {p1: Nicole Ferraro, p2: Anthony Ferraro}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Vita, how can I help?"
        - "c: Hey, it's Nicole. I need my full foil with Gabby, same as always."
        - "a: Friday at noon?"
        - "c: Perfect."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Vita, good morning."
        - "c: hi it's nikki i'm booking for my husband anthony he needs a cut before a wedding"
        - "a: Thursday at six. Anything for you?"
        - "c: a blowout and remember i'm allergic to argan oil"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Salon Vita. Hi, Nicole."
        - "c: it's tony her husband i liked that cut i wanna make it a regular thing"
        - "a: Great. With whom?"
        - "c: vince thursdays after work"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Salon Vita, how can I help?"
        - "c: I've got Vince on Thursday. Can he add a beard trim from now on?"
        - "a: Yes, I've added it."
        - "c: Appreciate it."
- business: clinic
  language: es
  people: {p1: Yesenia Portillo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica La Esperanza, buenos días."
        - "c: Buenos días, mi nombre es Yesenia Portillo, nací el cinco de julio del ochenta y cinco."
        - "a: ¿En qué le ayudo?"
        - "c: Necesito más salbutamol para el asma."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica La Esperanza, dígame."
        - "c: le habla jessenia portillo es para mi niña camila que trae tos"
        - "a: ¿La niña tiene alergias?"
        - "c: ella no la alérgica a la aspirina soy yo"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Clínica La Esperanza, buenas tardes."
        - "c: Quisiera mi control del asma con el doctor Mejía, que es mi médico."
        - "a: ¿Qué día puede?"
        - "c: Solo los lunes, que es cuando descanso."
- business: garage
  language: en
  people: {p1: Pieter van Rensburg, p2: Annelie van Rensburg}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Crossroads Motors, how can I help?"
        - "c: Morning, Pieter van Rensburg speaking. My 2017 Hilux needs a major service."
        - "a: When will you bring it?"
        - "c: Seven sharp. I always drop off at opening."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Crossroads Motors, hello."
        - "c: ja it's peter van rensburg i want a tow bar on the hilux"
        - "a: I'll get you a quote."
        - "c: send it on whatsapp that's what i use"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Crossroads Motors, good afternoon."
        - "c: The aircon in my Suzuki Swift has packed up."
        - "a: I have a Hilux for this number. Is that a new car?"
        - "c: No, the Hilux is Pieter's. I'm Annelie. And please phone me rather than message."
- business: salon
  language: pt
  people: {p1: Conceição Barroso}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabeleireiro Avenida, bom dia."
        - "c: Bom dia, daqui fala a Conceição Barroso. Queria pintar a raiz, como faço todos os meses."
        - "a: Com quem?"
        - "c: Com a Lurdes, é sempre ela."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Cabeleireiro Avenida, boa tarde."
        - "c: olhe a última tinta fez-me comichão sou sensível ao amoníaco"
        - "a: Lamento. Fica registado."
        - "c: diga à lurdes por favor"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabeleireiro Avenida, quem fala?"
        - "c: é a conceição"
        - "a: Em que posso ajudar?"
        - "c: queria marcar a raiz e agora só posso às terças de tarde"
- business: clinic
  language: en
  people: {p1: Theodore Blackwood}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kingsway Surgery, how can I help?"
        - "c: Theodore Blackwood, born the twenty-eighth of August 1949. I need a repeat of my bisoprolol."
        - "a: That will be ready on Friday."
        - "c: Much obliged."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kingsway Surgery, this is Amy."
        - "c: hello amy ted blackwood here i'd like to see dr okonjo he's my usual"
        - "a: Would a phone call do?"
        - "c: face to face always please i'm rather deaf"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Kingsway Surgery, good morning."
        - "c: My daughter Helen says I must tell you that morphine gave me a rash in hospital."
        - "a: I'll note the allergy. Any new medicines?"
        - "c: Apixaban, twice a day."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kingsway Surgery, hello."
        - "c: I'd like my flu jab, please."
        - "a: Saturday at ten. What name?"
        - "c: Blackwood. First name Theodore."
- business: salon
  language: en
  people: {p1: Priyanka Nair, p2: Divya Nair}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lotus Hair and Beauty, how can I help?"
        - "c: Hi, Priyanka here. I'd like my monthly facial with Reema."
        - "a: Any sensitivities?"
        - "c: Salicylic acid, it burns."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lotus Hair and Beauty, hello."
        - "c: hi my name's divya i'm priyanka's sister i want a hair spa"
        - "a: When suits you?"
        - "c: sunday afternoons are the only time i get"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lotus Hair and Beauty. Is that Divya?"
        - "c: no it's priya"
        - "a: Sorry. Another facial?"
        - "c: yes please and weekday mornings are better for me now"
- business: garage
  language: en
  people: {p1: Mustafa Haidari}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Airport Road Autos, how can I help?"
        - "c: my friend jawad gave me your number i have a 2016 prius it needs brakes"
        - "a: Tomorrow at ten?"
        - "c: okay i always wait with the car i drive for work"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Airport Road Autos, good morning."
        - "c: Hello, this is Mustafa with the Prius. I need an oil change."
        - "a: How should we send the reminder?"
        - "c: Text message. I can't answer with passengers."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Airport Road Autos, who's calling?"
        - "c: mostafa haidari"
        - "a: What can we do for you?"
        - "c: the hybrid warning came on i want colin to check he is my mechanic"
- business: clinic
  language: de
  people: {p1: Wolfgang Eckert}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hausarztpraxis Nordstadt, guten Morgen."
        - "c: Eckert, Wolfgang, geboren am neunten März 1956. Ich brauche mein Marcumar."
        - "a: Bei wem sind Sie in Behandlung?"
        - "c: Bei Doktor Brehm."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Hausarztpraxis Nordstadt, guten Tag."
        - "c: ja eckert hier ich muss zur blutkontrolle"
        - "a: Wann passt es Ihnen?"
        - "c: immer montags da kann mich meine frau gisela fahren"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hausarztpraxis Nordstadt, was kann ich für Sie tun?"
        - "c: Hier ist Wolfgang Eckert. Im Krankenhaus wurde eine Jodallergie festgestellt."
        - "a: Danke, das trage ich ein."
        - "c: Gut, auf Wiederhören."
- business: clinic
  language: en
  people: {p1: Tanya Brubaker, p2: Madison Brubaker}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Prairie Dental, how can I help?"
        - "c: This is Tanya Brubaker. I'm calling for my daughter Madison, her retainer cracked."
        - "a: Her date of birth?"
        - "c: July 14th, 2008. She sees Dr. Olsen."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Prairie Dental, good morning."
        - "c: hi it's tonya brubaker i need a cleaning for myself"
        - "a: Any medications or allergies?"
        - "c: i take hydrochlorothiazide and i'm allergic to codeine"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Prairie Dental, how can I help?"
        - "c: hi um this is maddie brubaker i lost my retainer"
        - "a: We can take a new mold. When are you free?"
        - "c: always after three fifteen and i'm allergic to latex"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Prairie Dental, good afternoon."
        - "c: Is my new retainer ready? My mom told me to call."
        - "a: Yes, you can pick it up any time."
        - "c: Okay, cool, thanks."
- business: salon
  language: fr
  people: {p1: Maëlle Le Goff}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: L'Instant Coiffure, bonjour."
        - "c: Bonjour, je voudrais un balayage, j'en fais un tous les trois mois."
        - "a: Votre prénom ?"
        - "c: Maëlle. M, A, E tréma, deux L, E."
    - speaker: p1
      gives_name: true
      turns:
        - "a: L'Instant Coiffure, j'écoute."
        - "c: bonjour c'est maël le goff je voudrais revoir sonia c'est ma coiffeuse maintenant"
        - "a: Quel moment préférez-vous ?"
        - "c: toujours entre midi et deux"
    - speaker: p1
      gives_name: false
      turns:
        - "a: L'Instant Coiffure, bonjour."
        - "c: Bonjour. Avant mon balayage, je vous préviens que je suis sensible aux huiles essentielles."
        - "a: Je le note pour Sonia."
        - "c: Merci beaucoup."
- business: garage
  language: en
  people: {p1: Winston Clarke, p2: Delroy Clarke}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Archway Autos, how can I help?"
        - "c: Winston Clarke here. My Honda Jazz is due its MOT."
        - "a: Will you bring it in?"
        - "c: I prefer you collect it. My knees aren't good for the walk back."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Archway Autos, good morning."
        - "c: i'm ringing about my dad's jazz is it ready"
        - "a: Yes, it passed."
        - "c: nice one while i'm on i've got a golf gti myself that needs a cambelt"
        - "a: We can do that on the twentieth."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Archway Autos. Mr. Winston Clarke?"
        - "c: It's his son, Delroy. The Golf needs tyres."
        - "a: How shall we send the price?"
        - "c: Email's best for me. And I want Kieran on it, as usual."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Archway Autos, hello."
        - "c: good afternoon it's winston the jazz has a flat battery"
        - "a: We'll come out tomorrow."
        - "c: ring the house first always ring i don't have a mobile"
- business: salon
  language: en
  people: {p1: Hope Adair}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Juniper Salon, how can I help?"
        - "c: Hi, this is Hope. I'd like a shag cut, that's what I always get."
        - "a: Any allergies?"
        - "c: Coconut, in any product."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Juniper Salon, this is Eli."
        - "c: hi i'm hoping to get in with autumn she's my stylist"
        - "a: She has Tuesday at five thirty."
        - "c: great after five is always best"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Juniper Salon, good morning."
        - "c: hey hope adair here can i bring my son wyatt for his first haircut when i come in"
        - "a: Of course. Your usual for you?"
        - "c: yes the shag with autumn"
- business: garage
  language: pt
  people: {p1: Eduardo Sampaio, p2: Renata Sampaio}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Auto Center Paulista, bom dia."
        - "c: Bom dia, sou o Eduardo Sampaio. Meu Onix 2020 precisa de alinhamento."
        - "a: Como prefere ser avisado?"
        - "c: Pelo WhatsApp."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Auto Center Paulista. É sobre o Onix?"
        - "c: Não, esse é do meu marido. Aqui é a Renata, eu tenho um Jeep Renegade."
        - "a: Do que ele precisa?"
        - "c: Troca de óleo. Eu sempre prefiro que busquem o carro em casa."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Auto Center Paulista, boa tarde."
        - "c: opa é o edu o onix tá com barulho na suspensão"
        - "a: Pode trazer na quarta?"
        - "c: posso passa pro valdir que é ele que sempre mexe"
- business: clinic
  language: en
  people: {p1: Ana Lucia Figueroa}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mission Street Clinic, how can I help?"
        - "c: Hello, my name is Ana Lucia Figueroa. I need a refill of my glipizide."
        - "a: Date of birth?"
        - "c: December 13th, 1973."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mission Street Clinic, good morning."
        - "c: hi it's anna figueroa i need to see dr brennan my regular doctor"
        - "a: What time works?"
        - "c: saturdays if you can i clean houses all week"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Mission Street Clinic, how can I help?"
        - "c: The tape from my blood test gave me blisters. I think I'm allergic to the adhesive."
        - "a: I'll note it and have the nurse call."
        - "c: Thank you."
- business: salon
  language: en
  people: {p1: Zainab Qureshi, p2: Hattie Marlowe}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Parlour Twelve, how can I help?"
        - "c: Hi, I'm Zainab. I'd like a cut and blow-dry in the private room, I always need that as I wear hijab."
        - "a: Of course. Leah has Friday at five."
        - "c: Leah's my usual, so that's perfect."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Parlour Twelve, hello."
        - "c: hiya my housemate comes to you do you do vivid colours i always have mine pink"
        - "a: We do. You'd need a patch test."
        - "c: okay i'll pop in i'm only ever free mondays"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Parlour Twelve. Hello, Zainab."
        - "c: Oh, wrong one! Hattie speaking. I had the patch test for the pink."
        - "a: How was it?"
        - "c: Fine. It's only lanolin I'm allergic to."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Parlour Twelve, good afternoon."
        - "c: hi can i book leah again in the private room"
        - "a: Friday at five?"
        - "c: yes friday after work is always best"
- business: garage
  language: en
  people: {p1: Giuseppe Marino}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbour Auto, how can I help?"
        - "c: Giuseppe Marino, but everyone calls me Joe. I've got a 2014 Fiat Ducato with a noisy exhaust."
        - "a: When can you drop it off?"
        - "c: Mondays only. The bakery's shut Mondays."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbour Auto, good morning."
        - "c: it's joe from the bakery the ducato needs a service"
        - "a: Shall we text when it's done?"
        - "c: no call me my hands are always covered in flour"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbour Auto. Name for the booking?"
        - "c: Giuseppe Marino."
        - "a: And the job?"
        - "c: New clutch on the van. With Mick, he always does it."
- business: clinic
  language: en
  people: {p1: Ewa Kowalczyk, p2: Graham Tilley}
  calls:
    - speaker: p2
      gives_name: false
      turns:
        - "a: Meadow Health Centre, how can I help?"
        - "c: I've done my back in again. I normally see Dr. Hale."
        - "a: Are you taking anything for it?"
        - "c: Naproxen, I have it on repeat."
        - "a: Come to the walk-in session at two and check in at the desk."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Meadow Health Centre, good morning."
        - "c: hello this is eva kowalczyk e w a i need a prescription for my lamotrigine"
        - "a: Date of birth?"
        - "c: twenty sixth of october eighty four"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Meadow Health Centre. Is that Ewa?"
        - "c: No, you've got Graham Tilley, her other half."
        - "a: Sorry. Your date of birth?"
        - "c: Fifth of May 1979. It's my back again. Evening appointments are best for me."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Meadow Health Centre, how can I help?"
        - "c: I need my epilepsy review. And please check it says I'm allergic to carbamazepine."
        - "a: Certainly. Who's calling?"
        - "c: Ewa Kowalczyk."
- business: garage
  language: en
  people: {p1: Jesse Lindgren, p2: Jessica Lindgren}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Timberline Auto, how can I help?"
        - "c: hey it's jesse lindgren my 2018 ram 1500 needs ball joints"
        - "a: When can you drop it off?"
        - "c: night before is always easiest"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Timberline Auto, good morning."
        - "c: Hi, this is Jessica Lindgren. I need an oil change on my 2021 RAV4."
        - "a: How should we let you know it's done?"
        - "c: Text, please. I always prefer that."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Timberline Auto, how can I help?"
        - "c: hi it's jess my rav4 has a cracked windshield"
        - "a: Friday at ten?"
        - "c: sure i'll wait there i always bring my laptop"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Timberline Auto, hello."
        - "c: The Ram's due for a transmission flush. Is Pete working? He's my regular guy."
        - "a: He's in on Wednesday."
        - "c: Book it. My wife will run me home."
