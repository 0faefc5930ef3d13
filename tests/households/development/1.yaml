# Model-labelled. Everyone in it is invented.
- business: clinic
  language: en
  people: {p1: Katherine Doyle}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Elm Street Dental, this is Ava. How can I help?"
        - "c: Hi Ava, I'd like to register as a new patient. My name is Katherine Doyle."
        - "a: Welcome. What's your date of birth?"
        - "c: The ninth of March, 1984."
        - "a: Any allergies?"
        - "c: Just latex. It gives me a rash."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Elm Street Dental, how can I help?"
        - "c: hi its kate i need to book that filling"
        - "a: Sure. Is there a dentist you prefer?"
        - "c: dr nair please i always want her and mornings are best"
        - "a: Dr. Nair has Tuesday at nine."
        - "c: lovely thanks"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Elm Street Dental, good afternoon."
        - "c: Hello, I was told to ring if my medication changed. I've started on sertraline, fifty milligrams."
        - "a: Thank you, I'll note that. Anything else?"
        - "c: No, that was all."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Elm Street Dental. Who's calling, please?"
        - "c: catherine doyle"
        - "a: How can I help?"
        - "c: i'm due a check up only i can't do fridays any more i've changed jobs"
        - "a: How about Wednesday at half past eight?"
        - "c: yes that's fine"

- business: salon
  language: en
  people: {p1: Denise Okafor, p2: Amara Okafor}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Crown and Comb, how can I help?"
        - "c: Hello, this is Denise Okafor. I'd like my usual silk press with Tanya."
        - "a: When suits you?"
        - "c: Saturday mornings are always best for me."
        - "a: Saturday at ten is yours."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Crown and Comb. Hi, is that Denise?"
        - "c: no it's her daughter amara"
        - "a: Sorry, Amara. What can I book for you?"
        - "c: knotless braids that's what i always get and it has to be after four because of school"
        - "a: Thursday at half past four?"
        - "c: yeah ok"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Crown and Comb, good morning."
        - "c: Morning. Could you tell Tanya the tea tree shampoo made my scalp burn? I can't have that again."
        - "a: I'm sorry about that. I'll put it down as a sensitivity."
        - "c: Thank you. I'll see her Saturday."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Crown and Comb, how can I help?"
        - "c: Can I get my braids redone? With Keisha, I want to stay with her from now on."
        - "a: She has Monday at five. What name is it?"
        - "c: Amara."
        - "a: You're booked."

- business: garage
  language: en
  people: {p1: Robert Kowalczyk}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Millbrook Auto, how can I help?"
        - "c: yeah bob kowalczyk here i need an oil change on my 2017 ford f150"
        - "a: We can do Thursday. How should we reach you when it's done?"
        - "c: just call me i don't do texts"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Millbrook Auto, this is Sam."
        - "c: The truck's squealing when I brake. Can Hector look at it? He's the one who always works on it."
        - "a: Hector is in on Monday."
        - "c: Monday's good."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Millbrook Auto, good morning."
        - "c: Morning, I need a state inspection."
        - "a: Can I have a name for the ticket?"
        - "c: Robert Kowalczyk. K-O-W-A-L-C-Z-Y-K."
        - "a: Will you wait with it?"
        - "c: No, I always leave it the night before and use the key slot."

- business: clinic
  language: es
  people: {p1: Carmen Ibáñez, p2: Francisco Robledo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Los Olivos, ¿en qué puedo ayudarle?"
        - "c: Buenos días, soy Carmen Ibáñez. Quería cita con la doctora Salas, que es mi médica."
        - "a: ¿Me dice su fecha de nacimiento?"
        - "c: El doce de junio de 1961."
        - "a: ¿Toma alguna medicación?"
        - "c: Levotiroxina, todas las mañanas."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica Los Olivos. ¿Hablo con Carmen?"
        - "c: no soy su marido francisco robledo"
        - "a: Disculpe. Dígame."
        - "c: necesito renovar la receta de la metformina a mí me lleva el doctor prieto"
        - "a: Se lo paso al doctor."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Clínica Los Olivos, buenas tardes."
        - "c: Hola, soy Paco. Llamo para lo del análisis."
        - "a: ¿Tiene alguna alergia?"
        - "c: Al yodo. Y póngame siempre a primera hora, si puede ser."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Clínica Los Olivos, dígame."
        - "c: quería cambiar la cita con la doctora salas es que por las mañanas ya no puedo nunca cuido a mi nieto"
        - "a: ¿El jueves a las cinco?"
        - "c: muy bien gracias"

- business: clinic
  language: en
  people: {p1: Priya Raghavan}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oakfield Family Practice, how can I help?"
        - "c: Hi, it's Priya Raghavan. I need an asthma review, I use a Ventolin inhaler."
        - "a: Who do you normally see?"
        - "c: Dr. Bennett."
        - "a: He has the fourteenth at noon."
        - "c: That works."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Oakfield Family Practice, good morning."
        - "c: hi i'm ringing for my son arjun he's six and he's had an earache since sunday"
        - "a: Is Arjun allergic to anything?"
        - "c: yes he's allergic to amoxicillin"
        - "a: Bring him at twenty past eleven."
        - "c: thank you so much"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oakfield Family Practice. Can I take your name?"
        - "c: prea ragavan"
        - "a: And your date of birth, Prea?"
        - "c: second of november eighty eight and it's priya p r i y a"
        - "a: Thank you, Priya. What do you need?"
        - "c: just a flu jab lunchtimes are easiest for me"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Oakfield Family Practice, how can I help?"
        - "c: Priya here. The hospital has put me on montelukast, could you add it to my repeats?"
        - "a: I'll send that to the doctor."
        - "c: Great, thanks."

- business: garage
  language: en
  people: {p1: Daniel Mercer, p2: Danielle Mercer}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northgate Motors, how can I help?"
        - "c: Hi, Daniel Mercer. My Skoda Octavia needs its MOT."
        - "a: Friday is free. How do you like to be contacted?"
        - "c: Email, please. I'm in meetings all day."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Northgate Motors, good morning."
        - "c: hi this is danielle mercer i've got a warning light on my mini cooper"
        - "a: Can you bring it tomorrow?"
        - "c: yes i always drop off after the school run about quarter past nine and texts are best for me"
        - "a: See you then."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Northgate Motors, this is Robin."
        - "c: hiya robin it's dan the octavia's due a service"
        - "a: Any mechanic in particular?"
        - "c: gareth he's always done it"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Northgate Motors, how can I help?"
        - "c: I need two front tyres for the Mini. And I'll need a courtesy car, I do whenever I leave it."
        - "a: We have one on Wednesday."
        - "c: Wednesday, then. Thanks."

- business: salon
  language: fr
  people: {p1: Mathilde Garnier}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Belle Mèche, bonjour."
        - "c: Bonjour, je m'appelle Mathilde Garnier. C'est mon amie Inès qui m'a parlé de vous."
        - "a: Bienvenue ! Ce serait pour quoi ?"
        - "c: Un balayage, j'en fais un tous les trois mois. Attention, je ne supporte pas l'ammoniaque."
        - "a: C'est noté. Mardi à quatorze heures avec Julien ?"
        - "c: Parfait."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Salon Belle Mèche, j'écoute."
        - "c: oui bonjour c'est matilde je voudrais reprendre avec julien je ne veux plus que lui"
        - "a: Jeudi à dix heures ?"
        - "c: très bien merci"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Salon Belle Mèche, bonjour."
        - "c: Bonjour, je dois décaler mon balayage. Désormais je ne suis libre qu'après dix-huit heures."
        - "a: Vendredi à dix-huit heures quinze ?"
        - "c: Oui, ça me va."

- business: clinic
  language: en
  people: {p1: Harold Finch, p2: Blessing Adeyemi}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Abbey Road Surgery, how can I help?"
        - "c: Good morning. Harold Finch speaking. I need my warfarin checked."
        - "a: Your date of birth, Mr. Finch?"
        - "c: Fourth of January, 1941. I'm under Dr. Lomax."
        - "a: The nurse can see you on Monday."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Abbey Road Surgery. Is that Harold?"
        - "c: no my name is blessing i'm mr finch's carer i'm using his phone"
        - "a: Hello, Blessing. What does he need?"
        - "c: he needs ground floor appointments from now on he can't manage the stairs"
        - "a: I'll let the team know."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Abbey Road Surgery, good afternoon."
        - "c: Blessing said I ought to tell you that codeine makes me dreadfully ill. I'm allergic, the hospital says."
        - "a: Thank you, that's important. Are you all right now?"
        - "c: Right as rain."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Abbey Road Surgery, how can I help?"
        - "c: I'd like to register myself this time, as I live in now. Blessing Adeyemi."
        - "a: Date of birth?"
        - "c: Twenty-third of August, 1979."
        - "a: Any regular medication?"
        - "c: Amlodipine, five milligrams."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Abbey Road Surgery."
        - "c: hello dear it's harry finch could i have my blood test later on i'm no good before eleven these days"
        - "a: Half past eleven on Thursday?"
        - "c: splendid"

- business: salon
  language: en
  people: {p1: Siobhan Gallagher}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Loft Hair Studio, how can I help?"
        - "c: hi it's shavon i'd like a half head of highlights same as i always have"
        - "a: Thanks, Shavon. Did I get that right?"
        - "c: it's spelled s i o b h a n it's irish"
        - "a: Got it. Wednesday at two with Marcus?"
        - "c: grand"
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Loft, good morning."
        - "c: Hi, Siobhan Gallagher here. Is Marcus free next week? He's my regular now."
        - "a: He has Wednesday at three."
        - "c: Perfect, Wednesday's my day off so that always suits."
    - speaker: p1
      gives_name: true
      turns:
        - "a: The Loft, who am I speaking with?"
        - "c: chevonne"
        - "a: How can I help?"
        - "c: i've highlights with marcus on wednesday and i've just found out i'm allergic to nickel in case it's in the clips"
        - "a: I'll tell him to use plastic ones."
    - speaker: p1
      gives_name: false
      turns:
        - "a: The Loft, how can I help?"
        - "c: I'm running ten minutes late for Marcus, sorry."
        - "a: No problem, I'll let him know."
        - "c: Thanks a million."

- business: garage
  language: de
  people: {p1: Jürgen Brandt, p2: Lukas Brandt}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Autohaus Keller, guten Tag."
        - "c: Guten Tag, Jürgen Brandt hier. Mein VW Passat muss zur Inspektion."
        - "a: Gern. Haben Sie einen festen Mechaniker?"
        - "c: Ja, das macht immer Herr Yilmaz. Und bitte anrufen, keine SMS."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Autohaus Keller. Spreche ich mit Jürgen Brandt?"
        - "c: nee hier ist der lukas der sohn ich hab einen opel corsa und der auspuff klappert"
        - "a: Wie erreichen wir Sie am besten?"
        - "c: am liebsten per whatsapp"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Autohaus Keller, was kann ich für Sie tun?"
        - "c: Brandt, guten Morgen. Die Winterreifen müssten auf den Passat."
        - "a: Wann möchten Sie ihn bringen?"
        - "c: Ich bringe ihn grundsätzlich um sieben, vor der Arbeit."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Autohaus Keller, guten Tag."
        - "c: Hallo, der Corsa braucht TÜV. Ich kann ihn immer nur samstags abgeben."
        - "a: Auf welchen Namen?"
        - "c: Lucas Brandt."
        - "a: Samstag um neun ist eingetragen."

- business: garage
  language: en
  people: {p1: Mei Ling Tan}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bayside Tire and Service, how can I help?"
        - "c: Hi, my name's Mei Ling Tan. I have a 2020 Toyota Prius that needs a rotation."
        - "a: Tomorrow at ten?"
        - "c: Sure. I like to wait in the lobby while it's done, I can work from there."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bayside Tire and Service."
        - "c: hi this is may ling calling about the prius did the part come in"
        - "a: Not yet. Shall we call when it does?"
        - "c: text is better i never pick up"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Bayside Tire and Service, good afternoon."
        - "c: I traded in the Prius, so I'm driving a Kia Niro now. Can Luis keep being my mechanic?"
        - "a: Of course. Anything else?"
        - "c: No, just tell him Mei Ling said thanks for the advice."

- business: salon
  language: en
  people: {p1: Hannah Brooks, p2: Zofia Wrona}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fringe Benefits, how can I help?"
        - "c: Hiya, it's Hannah. Could I get a cut and blow-dry with Leo? I always go to him."
        - "a: Thursday at six?"
        - "c: Brilliant, evenings are best for me."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Fringe Benefits, hello."
        - "c: Hello, my flatmate Hannah comes to you and said you do gel nails. I get them every three weeks."
        - "a: We do. What's your name?"
        - "c: Zofia, with a Z."
        - "a: Any allergies, Zofia?"
        - "c: Yes, HEMA. I need the HEMA-free gel."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Fringe Benefits, how can I help?"
        - "c: hi it's sofia i need my gels done again with mina please she's my favourite"
        - "a: Monday at eleven?"
        - "c: yes good"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fringe Benefits. Is that Zofia?"
        - "c: ha no hannah this time"
        - "a: Sorry, Hannah. What can I do?"
        - "c: just a trim and can you note that perfumed hairspray sets off my asthma"
        - "a: Noted."

- business: clinic
  language: pt
  people: {p1: Thiago Nogueira}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Sorriso, bom dia."
        - "c: Bom dia, meu nome é Thiago Nogueira, queria marcar uma limpeza."
        - "a: Qual é a sua data de nascimento?"
        - "c: Quinze de abril de 1990."
        - "a: Alguma alergia?"
        - "c: Tenho alergia a dipirona."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Clínica Sorriso, aqui é a Bia."
        - "c: oi bia é o tiago queria marcar o retorno com a doutora renata que é a minha dentista"
        - "a: Pode ser quarta às seis?"
        - "c: pode fim de tarde é sempre melhor pra mim"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Clínica Sorriso, boa tarde."
        - "c: Boa tarde. Antes da extração eu queria avisar que comecei a tomar losartana."
        - "a: Obrigada, vou avisar a doutora."
        - "c: Valeu, até sexta."

- business: clinic
  language: en
  people: {p1: Yusuf Rahman, p2: Nasreen Rahman, p3: Yasmin Rahman}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Parkview Medical, how can I help?"
        - "c: Hello, I am Yusuf Rahman. I need more of my atorvastatin."
        - "a: Date of birth, please?"
        - "c: Seventh of May, 1968."
        - "a: It will be ready on Thursday."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Parkview Medical, good morning."
        - "c: good morning i'd like an appointment with a lady doctor i usually see dr shah"
        - "a: Who is it for?"
        - "c: for myself nasreen rahman"
        - "a: Any allergies?"
        - "c: sulfa drugs"
    - speaker: p3
      gives_name: true
      turns:
        - "a: Parkview Medical, how can I help?"
        - "c: Hi, um, it's Yasmin Rahman. I think you have my mum and dad on this number. I need to see someone about my skin."
        - "a: What's your date of birth?"
        - "c: Nineteenth of September, 2005. I'm on lymecycline for it already."
        - "a: Friday at four?"
        - "c: Yes, please."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Parkview Medical."
        - "c: this is yousef rahman you gave me friday at one but i can never do friday afternoons"
        - "a: Would Monday at one do?"
        - "c: yes thank you"
    - speaker: p2
      gives_name: false
      turns:
        - "a: Parkview Medical, good afternoon."
        - "c: Dr. Shah started me on iron tablets, ferrous fumarate. Can my husband Yusuf collect them for me?"
        - "a: Yes, that's fine."
        - "c: He'll come after work."

- business: salon
  language: en
  people: {p1: Anthony Russo}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fifth Street Barbers, how can I help?"
        - "c: hey it's tony i need a skin fade and beard trim the usual"
        - "a: With anyone in particular?"
        - "c: dre always dre"
        - "a: Friday at five."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Fifth Street Barbers."
        - "c: I booked online and never got a confirmation. It'd be under Anthony Russo, that's me."
        - "a: I see it, Saturday at eight."
        - "c: Good. First slot of the day is what I like."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Fifth Street Barbers, good morning."
        - "c: Can I bring my boy Nico along Saturday? He's eight, just needs a buzz."
        - "a: Sure, right after yours."
        - "c: Great. And no menthol aftershave for me, I break out from it."

- business: garage
  language: en
  people: {p1: Gwen Pritchard, p2: Owen Pritchard}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Valley Garage, how can I help?"
        - "c: It's Gwen Pritchard. My Honda Jazz is making a grinding noise."
        - "a: Can you bring it in?"
        - "c: I'd rather you collected it, as you usually do. I don't like the bypass."
    - speaker: p2
      gives_name: false
      turns:
        - "a: Valley Garage, good morning."
        - "c: alright my mum uses you i've got a transit van 2015 needs a clutch"
        - "a: We could do the twelfth. How should we send the quote?"
        - "c: text it i'm up a ladder most days"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Valley Garage. Hello, Gwen."
        - "c: It's Owen, actually. About the Transit."
        - "a: Sorry, Owen. Go ahead."
        - "c: Rhys did a cracking job on the clutch, so put me with him every time. It needs a service next."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Valley Garage, how can I help?"
        - "c: gwen here love is the jazz ready"
        - "a: By four. We did send a text."
        - "c: oh i never see those always ring me on the house phone"

- business: clinic
  language: en
  people: {p1: Nguyen Van Minh}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeshore Dental, how can I help?"
        - "c: I have a broken tooth. I'm a new patient."
        - "a: What's your name?"
        - "c: Family name Nguyen, first name Minh. M-I-N-H."
        - "a: And date of birth?"
        - "c: February 20, 1975."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Lakeshore Dental, good morning."
        - "c: hello this is min win i am calling about my crown"
        - "a: It's arrived. Are you taking any medication?"
        - "c: only allopurinol for gout"
        - "a: We'll see you Tuesday."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Lakeshore Dental, how can I help?"
        - "c: Hello, it's Mr. Nguyen. I need a cleaning. Monday is always best, my restaurant is closed."
        - "a: Monday the sixth with Dr. Feld?"
        - "c: Yes, he's my dentist."

- business: salon
  language: es
  people: {p1: Guadalupe Ortega}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Estética Marisol, buenas tardes."
        - "c: Buenas tardes, habla Guadalupe Ortega. Quiero mi retoque de raíz de cada mes."
        - "a: ¿Con quién se atiende?"
        - "c: Siempre con Karla."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Estética Marisol, ¿en qué le ayudo?"
        - "c: hola soy lupe oiga el tinte me dio comezón y dice el doctor que soy alérgica al ppd"
        - "a: Lo siento mucho. Usaremos uno sin PPD."
        - "c: ándele gracias"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Estética Marisol, buenos días."
        - "c: ¿Tiene lugar Karla el martes? A mí me acomodan los martes temprano."
        - "a: A las nueve. ¿A nombre de quién?"
        - "c: De Lupita Ortega, servidora."

- business: clinic
  language: en
  people: {p1: Rachel Stein, p2: David Stein}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Maple Family Dental, how can I help?"
        - "c: Hi, this is Rachel Stein, I'm calling for my daughter Maya. She needs a checkup."
        - "a: Maya's date of birth?"
        - "c: July 8, 2016. And we always need after three thirty."
        - "a: Tuesday at four."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Maple Family Dental, good morning."
        - "c: hi this is maya's dad david she's got a loose filling"
        - "a: Does she have any allergies?"
        - "c: she doesn't no i'm the one with the penicillin allergy"
        - "a: Bring her at four today."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Maple Family Dental."
        - "c: It's Rachel, for me this time. I'd like a cleaning with Dr. Osei, she's my regular."
        - "a: Any medications?"
        - "c: Synthroid."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Maple Family Dental. Am I speaking with Rachel?"
        - "c: Nope, Dave. Rachel told me I'm overdue."
        - "a: Can I have your date of birth?"
        - "c: October 30, 1980. Earliest slot you have, I always prefer that."

- business: garage
  language: en
  people: {p1: Stephen Achterberg}
  calls:
    - speaker: p1
      gives_name: false
      turns:
        - "a: Precision Auto, how can I help?"
        - "c: do you work on volvos i've got a 2012 xc70"
        - "a: We do. Would you like to book?"
        - "c: yeah a timing belt whenever you can next week"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Precision Auto. Who's calling?"
        - "c: Steven Achterberg, with the Volvo."
        - "a: Is that Steven with a V?"
        - "c: No, P-H. And please send all the estimates by email."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Precision Auto, good morning."
        - "c: Hey, it's Steve. Is Paul around? He's my usual guy."
        - "a: He's under a car. Can I book you in?"
        - "c: Oil change, Thursday. I'll need the shuttle to the station like always."

- business: clinic
  language: fr
  people: {p1: Jean-Pierre Morel, p2: Jeanne Morel}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet médical des Tilleuls, bonjour."
        - "c: Bonjour, Jean-Pierre Morel à l'appareil. Il faut renouveler mon Kardégic."
        - "a: Qui est votre médecin traitant ?"
        - "c: Le docteur Benali."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Cabinet des Tilleuls, bonjour."
        - "c: bonjour c'est jeanne morel je voudrais un rendez-vous pour mon genou"
        - "a: Votre date de naissance ?"
        - "c: le trois mars cinquante-six et je suis allergique à l'aspirine"
        - "a: Lundi à dix heures."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Cabinet des Tilleuls. C'est madame Morel ?"
        - "c: ah non c'est son mari jean pierre"
        - "a: Pardon. Je vous écoute."
        - "c: c'est pour ma prise de sang je préfère toujours venir tôt le matin"

- business: salon
  language: de
  people: {p1: Katharina Vogt}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Haarwerk, guten Tag."
        - "c: Hallo, mein Name ist Katharina Vogt. Ich hätte gern wie immer Waschen, Schneiden, Föhnen."
        - "a: Bei wem denn?"
        - "c: Bei Melanie, da bin ich immer."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Haarwerk, hier ist Lena."
        - "c: hi lena hier ist die kathi ich muss verschieben mir passt eigentlich nur noch freitagnachmittag"
        - "a: Freitag um drei?"
        - "c: super danke"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Haarwerk, guten Morgen."
        - "c: Ich komme morgen zu Melanie. Bitte notieren Sie, dass ich auf Duftstoffe allergisch reagiere."
        - "a: Ist notiert."
        - "c: Danke, bis morgen."

- business: garage
  language: en
  people: {p1: Kwame Boateng, p2: Kwesi Boateng}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Union Road Autos, how can I help?"
        - "c: Afternoon, my name is Kwame Boateng. I drive a Toyota Corolla, it's a taxi, and it needs pads."
        - "a: When can you bring it?"
        - "c: Always between ten and two. That's my quiet time."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Union Road Autos, hello."
        - "c: hi i'm kwesi my brother kwame brings his cab to you i've got a bmw 320d that's smoking a bit"
        - "a: We can look on Tuesday. Best way to reach you?"
        - "c: whatsapp please"
    - speaker: p1
      gives_name: true
      turns:
        - "a: Union Road Autos."
        - "c: it's kwami with the corolla i need the taxi test done"
        - "a: Thursday at eleven?"
        - "c: good and give it to imran he's my mechanic"

- business: clinic
  language: en
  people: {p1: Margaret Ellison}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hillcrest Clinic, how may I help?"
        - "c: This is Margaret Ellison, born June 1, 1949. I need a refill of my lisinopril."
        - "a: I'll send that to your doctor. Who do you see?"
        - "c: Dr. Susan Park."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hillcrest Clinic, good morning."
        - "c: hi hon it's peggy ellison i need to change my appointment"
        - "a: What would suit you?"
        - "c: tuesdays are best that's when my neighbor joan can drive me"
    - speaker: p1
      gives_name: false
      turns:
        - "a: Hillcrest Clinic, how may I help?"
        - "c: I'm calling about my scan. They asked about allergies and I forgot to say shellfish."
        - "a: I'll add it now."
        - "c: Thank you. I'm forgetting everything lately."
    - speaker: p1
      gives_name: true
      turns:
        - "a: Hillcrest Clinic. Is this Margaret?"
        - "c: Yes, this is Margaret."
        - "a: How can I help?"
        - "c: Dr. Park took me off the lisinopril and I'm on losartan now. The pharmacy hasn't got it."
        - "a: I'll resend it."

- business: salon
  language: en
  people: {p1: Lucia Ferraro, p2: Tom Haskell}
  calls:
    - speaker: p1
      gives_name: true
      turns:
        - "a: Studio Nine, how can I help?"
        - "c: Hi, I'm Lucia. I get a keratin treatment every few months and I'm looking for a new place."
        - "a: Bianca does those. When is good?"
        - "c: Sundays, ideally."
    - speaker: p2
      gives_name: true
      turns:
        - "a: Studio Nine. Hi, Lucia!"
        - "c: Ah, this is Tom, her partner. Do you do men's cuts?"
        - "a: We do."
        - "c: Great. I only ever have a scissor cut, and weekday lunchtimes suit me."
    - speaker: p1
      gives_name: false
      turns:
        - "a: Studio Nine, hello."
        - "c: hi time for my keratin again with bianca and it has to be the formaldehyde free one the other makes my eyes swell"
        - "a: Sunday at noon?"
        - "c: perfect"
    - speaker: p2
      gives_name: true
      turns:
        - "a: Studio Nine, how can I help?"
        - "c: can i get a cut with joel on wednesday i'm sticking with him"
        - "a: One o'clock is free."
        - "c: that'll do oh it's tom by the way"
