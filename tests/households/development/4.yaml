# Model-labelled. Everyone in it is invented.
- business: clinic
  language: en
  people: {p1: Carlos Medina, p2: Carla Medina}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Valley Oak Medical, how can I help?"
        - "c: Hi, Carlos Medina, birthday's July 19, 1974. My back went out again."
        - "a: Are you taking anything?"
        - "c: Gabapentin, every night."
        - "a: We can see you at four."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Valley Oak Medical, good morning."
        - "c: hi this is carla medina i need a tb test for my new job"
        - "a: Is that July 19, 1974?"
        - "c: no that's my dad mine's february fifth two thousand one"
        - "a: Thanks. Any allergies?"
        - "c: just doxycycline"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Valley Oak Medical."
        - "c: yeah i need a follow up on my back with dr wu he's my regular"
        - "a: Monday at seven thirty?"
        - "c: good early is always better for me"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Valley Oak Medical, how can I help?"
        - "c: It's Karla. Could I switch to Dr. Abrams as my main doctor?"
        - "a: Yes, she's taking patients."
        - "c: Awesome, thank you."

- business: salon
  language: en
  people: {p1: Victoria Ashby}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Number Twelve Hair, this is Olivia."
        - "c: Hello Olivia, I'm Victoria Ashby. I'd like a balayage, it's what I always have."
        - "a: Any allergies?"
        - "c: PPD, so please be careful with the toner."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Number Twelve Hair."
        - "c: hi it's vicky is hugo in on friday he's the one i see"
        - "a: He is, at two."
        - "c: fab"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Number Twelve Hair, how can I help?"
        - "c: I'd like a gift voucher for my mother. Her name is Rosemary."
        - "a: Of course. Anything else?"
        - "c: Move my balayage to a Saturday, would you? It's weekends only for me now."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Number Twelve Hair, good morning."
        - "c: vikki ashby here just confirming saturday with hugo"
        - "a: Yes, at eleven."
        - "c: super see you then"

- business: garage
  language: fr
  people: {p1: Gaëlle Le Goff}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage de l'Océan, bonjour."
        - "c: Bonjour, ici Gaëlle Le Goff. J'ai un Citroën Berlingo à faire réviser."
        - "a: Comment vous joindre ?"
        - "c: Par mail, de préférence."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Garage de l'Océan, j'écoute."
        - "c: oui c'est gaël le goff pour le berlingo il y a un voyant allumé"
        - "a: Vous pouvez passer demain ?"
        - "c: oui je le dépose toujours à l'ouverture"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Garage de l'Océan, bonjour."
        - "c: Bonjour, Yann est là ? C'est mon mécanicien habituel. C'est pour la courroie."
        - "a: Il a de la place mardi."
        - "c: Va pour mardi."

- business: salon
  language: en
  people: {p1: Thandiwe Moyo, p2: Rudo Moyo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Roots and Crowns, how can I help?"
        - "c: Hi, this is Thandiwe Moyo. I need my locs retwisted, I do it every six weeks."
        - "a: With whom?"
        - "c: Marcia, always."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Roots and Crowns."
        - "c: hi it's tandy can marcia do sunday i only get sundays off"
        - "a: Sunday at one."
        - "c: thanks"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Roots and Crowns. Hello, Thandiwe."
        - "c: Oh, I'm not Thandi, I'm Rudo. I'm staying with my sister."
        - "a: Welcome, Rudo. What would you like?"
        - "c: Cornrows, that's my usual. And no shea butter, I react to it."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Roots and Crowns, good morning."
        - "c: rudo here i need my cornrows redone weekday mornings suit me best"
        - "a: Tuesday at ten?"
        - "c: perfect"

- business: clinic
  language: en
  people: {p1: Edward Lisowski}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Grand Avenue Dental, how can I help?"
        - "c: The name's Edward Lisowski. My doctor, Dr. Patel, said I should get my gums looked at."
        - "a: Date of birth?"
        - "c: March 30, 1952."
        - "a: Any medications?"
        - "c: Metoprolol and Xarelto."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Grand Avenue Dental."
        - "c: hi ted lisowski i need the second half of that deep cleaning"
        - "a: Would Thursday morning do?"
        - "c: never mornings i take my wife helen to dialysis"
        - "a: Thursday at three, then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Grand Avenue Dental, good afternoon."
        - "c: That antibiotic gave me hives. Clindamycin. The ER said to list it as an allergy."
        - "a: I'm sorry. Who am I speaking with?"
        - "c: Ed. Ed Lisowski."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Grand Avenue Dental, how can I help?"
        - "c: i got your postcard for the six month checkup put me with dr romano as usual"
        - "a: The ninth at two?"
        - "c: that's fine"

- business: clinic
  language: de
  people: {p1: Johannes Albrecht, p2: Johanna Albrecht}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hausarztpraxis Lindenhof, guten Tag."
        - "c: Guten Tag, hier spricht Johannes Albrecht. Ich brauche ein Rezept für mein Ramipril."
        - "a: Ihr Geburtsdatum?"
        - "c: Vierzehnter Februar 1959."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Hausarztpraxis Lindenhof, guten Morgen."
        - "c: guten morgen johanna albrecht ich hätte gern einen termin bei doktor winter das ist meine hausärztin"
        - "a: Gibt es Allergien?"
        - "c: ja gegen novalgin"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hausarztpraxis Lindenhof. Frau Albrecht?"
        - "c: Nein, der Ehemann, Hannes. Ich soll zur Blutabnahme kommen."
        - "a: Wann passt es Ihnen?"
        - "c: Montags ist es bei mir immer am besten."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Hausarztpraxis Lindenhof."
        - "c: albrecht hier frau doktor winter hat mir pantoprazol verschrieben das nehme ich jetzt dauerhaft"
        - "a: Brauchen Sie ein Folgerezept?"
        - "c: ja bitte mein mann holt es ab"

- business: garage
  language: en
  people: {p1: Aroha Ngata}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbour Automotive, how can I help?"
        - "c: Kia ora, it's Aroha Ngata. My Suzuki Swift needs a warrant."
        - "a: Wednesday's free. How do we reach you?"
        - "c: Flick me a text, that's always best."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Harbour Automotive."
        - "c: hi it's aloha about the swift"
        - "a: Hello, Aloha."
        - "c: aroha with an r can wiremu do the tyres he's my usual"
        - "a: Sorry, Aroha. Yes, on Friday."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Harbour Automotive, good morning."
        - "c: Morning. The Swift's due a service, and I'll want the loan bike, I take it every time."
        - "a: It's yours on the fifth."
        - "c: Sweet as."

- business: salon
  language: fr
  people: {p1: Nathalie Perrin, p2: Camille Perrin}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Coiffure Saint-Michel, bonjour."
        - "c: Bonjour, c'est Nathalie Perrin, pour ma couleur habituelle avec Sandrine."
        - "a: Jeudi matin ?"
        - "c: Oui, le jeudi me convient toujours."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Coiffure Saint-Michel. Bonjour, Nathalie."
        - "c: ah non moi c'est camille sa fille"
        - "a: Pardon ! Que puis-je faire pour vous ?"
        - "c: un carré comme d'habitude et je peux seulement le mercredi après-midi"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Coiffure Saint-Michel, j'écoute."
        - "c: c'est nath vous pouvez dire à sandrine que je suis allergique à la résorcine"
        - "a: Je l'ajoute à votre fiche."
        - "c: merci à jeudi"

- business: clinic
  language: en
  people: {p1: Shauna McBride}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Little Oaks Family Clinic, how can I help?"
        - "c: Hi, I need a well visit for my daughter. Her name is Harper McBride."
        - "a: Her date of birth?"
        - "c: April 4, 2020. She sees Dr. Kim."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Little Oaks Family Clinic, good morning."
        - "c: hi it's shawna harper's mom she needs her zyrtec refilled"
        - "a: I'll send it. Anything else?"
        - "c: yeah for appointments i always need before two i work second shift"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Little Oaks Family Clinic, how can I help?"
        - "c: I think I caught Harper's strep. This is Shauna McBride."
        - "a: Your date of birth and any allergies?"
        - "c: September 15, 1994. I'm allergic to penicillin."
        - "a: Come at ten thirty."

- business: garage
  language: en
  people: {p1: Frank DiNapoli, p2: Gina DiNapoli}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Tri-County Auto, how can I help?"
        - "c: frank dinapoli my buick enclave's got a rattle"
        - "a: Can you come Monday?"
        - "c: sure give it to sal he's been my mechanic twenty years"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Tri-County Auto. Hi, Frank."
        - "c: It's his wife. My car this time, the Camry. It needs an inspection."
        - "a: Will you wait?"
        - "c: No, I always drop it off and take your shuttle."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Tri-County Auto, good afternoon."
        - "c: Hi, Gina DiNapoli. Did the mirror for the Camry come in?"
        - "a: Tomorrow, we think."
        - "c: Text me when it does. Always text, Frank never passes on messages."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Tri-County Auto."
        - "c: Yeah, it's Frankie. Tell Sal I traded the Buick. I've got a Cadillac XT5 now."
        - "a: Very nice. Does it need anything?"
        - "c: Just an oil change, next week."

- business: salon
  language: pt
  people: {p1: Eduardo Pacheco}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Barbearia do Largo, boa tarde."
        - "c: Boa tarde, daqui fala o Eduardo Pacheco. Queria corte e barba, o costume."
        - "a: Com quem?"
        - "c: Com o Nuno, é sempre ele."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Barbearia do Largo."
        - "c: olá é o edu o nuno tem vaga amanhã eu só posso depois das seis"
        - "a: Às seis e meia."
        - "c: combinado"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Barbearia do Largo, bom dia."
        - "c: Bom dia. Posso levar o meu filho Tomás quando for cortar?"
        - "a: Claro que sim."
        - "c: Ótimo. E a mim não ponham loção com álcool, que me irrita a pele."

- business: clinic
  language: en
  people: {p1: Wei Zhang, p2: Li Na Chen}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northpoint Dental, how can I help?"
        - "c: Hello, I'm Wei Zhang. I want to ask about an implant."
        - "a: Your date of birth?"
        - "c: August 12, 1979."
        - "a: Any allergies?"
        - "c: Aspirin."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northpoint Dental, good morning."
        - "c: Good morning. My husband Wei is your patient, and I'd like a cleaning too."
        - "a: May I have your name?"
        - "c: Li Na Chen. Chen is the last name. I prefer Saturday appointments."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northpoint Dental."
        - "c: hi this is way zhang about my implant i want to stay with dr sorensen for all of it"
        - "a: Of course. The eighteenth at nine?"
        - "c: okay"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northpoint Dental, how can I help?"
        - "c: hi it's lina chen i'm pregnant so no x rays and i'm taking labetalol now"
        - "a: Congratulations, I'll note both."
        - "c: thank you"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Northpoint Dental, good afternoon."
        - "c: Do you validate parking? I'm coming on Saturday."
        - "a: Yes, bring your ticket to the desk."
        - "c: Great, thanks."

- business: garage
  language: en
  people: {p1: Ibrahim Conteh}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Depot Lane Commercials, how can I help?"
        - "c: Good morning, Ibrahim Conteh. I've a Mercedes Sprinter in limp mode."
        - "a: When can you get it here?"
        - "c: Six thirty. I always need the earliest drop-off, I do deliveries."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Depot Lane Commercials."
        - "c: any news on the sprinter"
        - "a: We sent you an email."
        - "c: no no always phone me i'm driving all day"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Depot Lane Commercials, Charlie speaking."
        - "c: charlie it's ibra the van needs a service with kev as usual"
        - "a: Saturday?"
        - "c: saturday is good"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Depot Lane Commercials, how can I help?"
        - "c: I've added a second van, a Ford Transit Custom. It needs an MOT."
        - "a: What name is the account in?"
        - "c: My own, Ebrahim Conteh."

- business: clinic
  language: es
  people: {p1: Alejandra Montoya, p2: Alejandro Montoya}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Consultorio Santa Fe, buenos días."
        - "c: Buenos días, con Alejandra Montoya. Necesito una cita para mi hijo Alejandro."
        - "a: Claro. ¿Algo para usted?"
        - "c: Sí, la fórmula del enalapril que tomo. A mí me ve la doctora Restrepo."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Consultorio Santa Fe. ¿Doña Alejandra?"
        - "c: no habla alejandro el hijo es para cambiar mi cita"
        - "a: ¿Su fecha de nacimiento?"
        - "c: nueve de mayo de dos mil seis y solo puedo por las tardes"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Consultorio Santa Fe, buenas tardes."
        - "c: Hola, soy Alejo Montoya. Se me olvidó decir que soy alérgico al ibuprofeno."
        - "a: Queda anotado."
        - "c: Listo, gracias."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Consultorio Santa Fe, a la orden."
        - "c: para el control de la presión con la doctora restrepo a mí me sirve siempre temprano"
        - "a: ¿El lunes a las siete?"
        - "c: sí señora gracias"

- business: salon
  language: en
  people: {p1: Caitlin Oduya}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halo Brow and Lash, how can I help?"
        - "c: hi i'm katelyn i'd like a brow lamination i get it every couple of months"
        - "a: Any sensitivities?"
        - "c: i use tretinoin so no wax on my skin"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halo Brow and Lash."
        - "c: Hi, Caitlin Oduya. That's Caitlin with a C. Can I rebook with Yara? She's the only one I want."
        - "a: Tuesday at twelve?"
        - "c: Perfect."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Halo Brow and Lash, good morning."
        - "c: hey it's cait my friend bree wants to come with me next time"
        - "a: I can do you both at half past twelve."
        - "c: great lunchtime's always best for me"

- business: garage
  language: pt
  people: {p1: Antônio Barros, p2: Luciana Barros}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Auto Center Paulista, bom dia."
        - "c: Bom dia, quem fala é Antônio Barros. Minha Fiat Strada está puxando pro lado."
        - "a: Tem mecânico de preferência?"
        - "c: O Marcão, sempre."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Auto Center Paulista, boa tarde."
        - "c: boa tarde eu tenho um honda fit e queria trocar o óleo"
        - "a: É o senhor Antônio?"
        - "c: não é a esposa dele luciana e comigo é sempre por whatsapp tá"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Auto Center Paulista."
        - "c: opa é o toninho da strada preciso ver o freio"
        - "a: Quando pode trazer?"
        - "c: amanhã às sete eu sempre deixo cedinho"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Auto Center Paulista, pois não?"
        - "c: É sobre a revisão do Fit. Vocês buscam em casa? Eu prefiro sempre assim."
        - "a: Buscamos, sim. Quarta-feira?"
        - "c: Pode ser."

- business: clinic
  language: en
  people: {p1: Miriam Katz}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Brookside Health, this is Daniel, the virtual assistant."
        - "c: Hello Daniel, this is Miriam Katz. I need a rheumatology referral."
        - "a: Are you on any medication?"
        - "c: Methotrexate, weekly, and folic acid."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Brookside Health, how can I help?"
        - "c: You've given me a Saturday for my labs, and I can never do Saturdays or late Fridays."
        - "a: Would Monday at nine work?"
        - "c: Yes, that's much better."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Brookside Health. Name and date of birth, please?"
        - "c: mariam katz october tenth nineteen sixty seven"
        - "a: How can I help?"
        - "c: i want to go over my labs with dr joseph he's my regular doctor"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Brookside Health, good afternoon."
        - "c: Hi, it's Miriam. It turns out I'm allergic to contrast dye. They found out at the scan."
        - "a: I'll add that right away."
        - "c: Thank you."

- business: salon
  language: en
  people: {p1: Doreen Platt, p2: Joy Villanueva}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Pauline's Hair Salon, how can I help?"
        - "c: Hello dear, it's Doreen. My shampoo and set, please."
        - "a: With Pauline?"
        - "c: Oh yes, always Pauline."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Pauline's Hair Salon. Hello, Doreen."
        - "c: hello this is joy i look after doreen she has a cold and can't come today"
        - "a: Shall I move her to next week?"
        - "c: yes please afternoons are better for her now"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Pauline's Hair Salon, good morning."
        - "c: Hi, it's Joy, Doreen's carer. Could I have a dry trim myself while she's under the dryer? That's all I ever have."
        - "a: Of course. Any allergies?"
        - "c: Henna, but I don't colour anyway."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Pauline's Hair Salon."
        - "c: joy's dialled for me dear tell pauline that blue setting lotion stings my head and i don't want it again"
        - "a: I'll make a note."
        - "c: bless you"

- business: salon
  language: de
  people: {p1: Maximilian Roth}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kopfsache, guten Tag."
        - "c: Hallo, ich bräuchte einen Maschinenschnitt, wie alle drei Wochen."
        - "a: Wie ist der Name?"
        - "c: Maximilian Roth."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kopfsache, hallo."
        - "c: hi max hier hat der deniz morgen was frei zu dem geh ich immer"
        - "a: Um achtzehn Uhr."
        - "c: top abends ist bei mir eh am besten"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Kopfsache, guten Morgen."
        - "c: Hallo, ich bin's, der Maxi. Von dem Haarwachs habe ich Ausschlag bekommen, ich vertrage kein Bienenwachs."
        - "a: Das notiere ich für Deniz."
        - "c: Danke dir."

- business: garage
  language: en
  people: {p1: Andrew Kessler, p2: Andrea Kessler, p3: Tyler Kessler}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Lakeview Service, how can I help?"
        - "c: Hi, this is Andrea Kessler. The sliding door on my Honda Odyssey is stuck."
        - "a: Can you leave it tomorrow?"
        - "c: Yes, but I always need a loaner."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeview Service, good morning."
        - "c: morning andrew kessler i need tires for my ram 1500"
        - "a: How should we send the quote?"
        - "c: email always email"
    - speaker: p3
      gives_name: false
      turns:
        - "a: Lakeview Service."
        - "c: uh hi my parents come here i drive a 2009 corolla and it's making a clicking noise"
        - "a: Can you bring it by?"
        - "c: only after three i have school"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeview Service, how can I help?"
        - "c: Hey, it's Drew. The Ram's due for oil. Put me with Curtis, he's my guy."
        - "a: Thursday at eight?"
        - "c: Done."
    - speaker: p3
      gives_name: true
      turns:
        - "a: Lakeview Service. Is this Andrew?"
        - "c: No, it's Tyler. Is my Corolla done?"
        - "a: Almost. Shall we call you?"
        - "c: Text me. I pretty much only text."

- business: clinic
  language: en
  people: {p1: Zainab Hussain}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mill Road Dental, how can I help?"
        - "c: Hi, I'm really nervous about dentists, but I need to see someone."
        - "a: We'll look after you. What's your name?"
        - "c: Zainab Hussain. Born the seventeenth of January, 1997."
        - "a: Anything that would make it easier?"
        - "c: Always the first appointment of the day, so I'm not sat waiting."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Mill Road Dental."
        - "c: hi it's zaynab hussein i'd like to stay with dr evans she was really kind"
        - "a: Of course. Any medication?"
        - "c: propranolol"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Mill Road Dental, good afternoon."
        - "c: i'm seeing dr evans on monday and i forgot to put on the form that i'm allergic to clove oil"
        - "a: Thanks, I'll tell her."
        - "c: ok thanks bye"

- business: clinic
  language: en
  people: {p1: Patrick Sweeney, p2: Bernadette Sweeney}
  calls:
    - speaker: p2
      gives_name: true
      turns:
        - "a: Quayside Medical Centre, how can I help?"
        - "c: It's Bernadette Sweeney. I'm ringing for my husband Patrick, he needs his chest listened to."
        - "a: Is he on any medication?"
        - "c: He's on Spiriva. He goes to Dr. Nolan."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Quayside Medical Centre, good morning."
        - "c: paddy sweeney here herself says i've to come back in"
        - "a: Your date of birth?"
        - "c: seventeenth of march fifty four and make it after lunch i've the cattle in the mornings"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Quayside Medical Centre."
        - "c: Hello, it's Bernie. For myself, now. I'm nearly out of my Eltroxin."
        - "a: Any allergies on file?"
        - "c: Tramadol. It doesn't agree with me at all."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Quayside Medical Centre, how can I help?"
        - "c: Dr. Nolan changed me from the Spiriva to Trelegy, and the chemist needs the script."
        - "a: I'll send it today."
        - "c: Good woman."

- business: garage
  language: en
  people: {p1: Jennifer Albright}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sunrise Auto Repair, how can I help?"
        - "c: Hi there, Jennifer Albright. My Chevy Equinox has no heat."
        - "a: Can you leave it with us?"
        - "c: Yes, I like using the night drop, I do that every time."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sunrise Auto Repair."
        - "c: hey it's jen i got a message from someone named mike about the equinox"
        - "a: Yes, it's the thermostat."
        - "c: ok go ahead and i'd rather get texts than calls going forward"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sunrise Auto Repair, good morning."
        - "c: I need an oil change before a road trip. With Mike, please, he's my go-to now."
        - "a: Wednesday works. And this is?"
        - "c: Oh, sorry! Jenny Albright."

- business: salon
  language: en
  people: {p1: Nikos Andreou, p2: Stavros Andreou}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sharp's Barbers, how can I help?"
        - "c: hi it's nikos number two all over like always"
        - "a: With anyone in particular?"
        - "c: jamal he does mine"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Sharp's Barbers, good afternoon."
        - "c: Hi, I'm on my brother's phone. Stavros is my name. I get a beard shape-up every couple of weeks."
        - "a: When's good?"
        - "c: Sunday mornings, generally."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Sharp's Barbers."
        - "c: Nick Andreou here. Is Jamal free tonight? It's always after work for me."
        - "a: Quarter past six."
        - "c: Sorted."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Sharp's Barbers. Hi, Nick."
        - "c: wrong brother it's stav"
        - "a: Sorry! Beard on Sunday?"
        - "c: yeah and no talc it makes me wheeze"

- business: garage
  language: en
  people: {p1: Ingrid Solberg, p2: Tunde Afolabi}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Greenline Motors, how can I help?"
        - "c: Hello, my name is Ingrid Solberg. I have a Volvo V60 that needs a brake fluid change."
        - "a: Will you wait for it?"
        - "c: Yes, I always do."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Greenline Motors."
        - "c: hi the v60 is asking for a service can i have priya again she's my usual mechanic"
        - "a: She has Monday."
        - "c: monday's fine"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Greenline Motors, good morning."
        - "c: Morning. Ingrid gave me your number, I'm her lodger. My Peugeot 208 won't start."
        - "a: We can recover it. What's your name?"
        - "c: Tunde Afolabi. And it's best to email me, I sleep days."
