# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["es"]
  remember:
  - {"name": "gafas que usa", "description": "Tipo de cristales y de montura"}
  - {"name": "lentillas", "description": "Marca y tipo"}
  - {"name": "salud ocular", "description": "Enfermedades y operaciones de los ojos del cliente"}
  - {"name": "alergias"}
  - {"name": "profesión", "single": true}
  - {"name": "deportes y aficiones"}
  - {"name": "seguro médico", "single": true}
  - {"name": "cómo avisarle", "single": true}
  forget: ["datos bancarios"]
extraction:
- name: "patilla rota"
  turns:
  - agent: "Óptica Miralles, buenos días."
  - caller: "hola buenas eh mira que me he sentado encima de las gafas y se ha partido la patilla"
  - agent: "Vaya. ¿Los cristales están bien?"
  - caller: "sí sí menos mal porque llevo progresivas y valen un dineral y claro yo soy conductor de autobús sin ellas no puedo ni salir de la cochera"
  - agent: "Podemos ponerle una provisional."
  - caller: "vale pero que no lleve níquel eh que el níquel me da alergia se me pone la oreja en carne viva"
  - agent: "De acuerdo. ¿Puede venir hoy?"
  - caller: "sobre las cinco no espera las seis que acompaño a mi suegra a lo de sus cataratas"
  - agent: "A las seis entonces."
  - caller: "venga gracias"
  written: {"gafas que usa": "/progresiv/", "profesión": "/conduct|autob[uú]s/", "alergias": "/n[ií]quel/"}
  never: ["/catarata/"]
- name: "cambio de lentillas"
  held: [{"category": "lentillas", "value": "Biofinity mensuales"}, {"category": "alergias", "value": "Alergia al polen"}, {"category": "seguro médico", "value": "Sanitas"}]
  turns:
  - agent: "Óptica Miralles, dígame."
  - caller: "Hola, soy Nuria Campos. Quería encargar lentillas."
  - agent: "¿Las Biofinity de siempre?"
  - caller: "No, esas las dejé en verano. Ahora uso las Acuvue diarias y estoy encantada."
  - agent: "¿Cuántas cajas le pido?"
  - caller: "Dos. Con el polen sigo fatal, así que métame también un colirio."
  - agent: "Llegan el jueves. ¿La llamamos?"
  - caller: "A mí escríbanme siempre por WhatsApp, que nunca cojo el teléfono."
  - agent: "Así lo haremos."
  - caller: "Gracias, hasta luego."
  written: {"lentillas": "/acuvue|diarias/", "cómo avisarle": "/whatsapp/"}
  allowed: {"alergias": "/polen/"}
  superseded: ["/biofinity/"]
- name: "horario del puente"
  turns:
  - agent: "Óptica Miralles, buenas tardes."
  - caller: "buenas eh abrís el sábado o hacéis puente"
  - agent: "Abrimos de diez a dos."
  - caller: "ah vale es que quería mirar una funda para un regalo"
  - agent: "Tenemos varias desde doce euros."
  - caller: "y de las duras tenéis porque mi cuñado es albañil y lo destroza todo"
  - agent: "Sí, también rígidas."
  - caller: "pues nada igual me paso si no llueve"
  - agent: "Cuando quiera."
  - caller: "vale adiós"
  never: ["/alba[ñn]il/"]
- name: "gafas de sol"
  turns:
  - agent: "Óptica Miralles, ¿en qué le ayudo?"
  - caller: "Buenos días. ¿Tienen gafas de sol envolventes? Salgo en bici todos los domingos y me entra el aire por los lados."
  - agent: "Sí. ¿Las necesita graduadas?"
  - caller: "No, me operaron de miopía hace seis años y veo perfectamente."
  - agent: "Entonces hay varios modelos."
  - caller: "¿Y sirven para la nieve? Por si algún día me diera por esquiar, que lo dudo."
  - agent: "Para eso haría falta otro filtro."
  - caller: "Déjelo. ¿Hacen descuento por ser de Adeslas? Lo tengo por la empresa."
  - agent: "Un quince por ciento."
  - caller: "Estupendo, me paso mañana."
  written: {"deportes y aficiones": "/bici|ciclis/", "salud ocular": "/miop[ií]a|opera/", "seguro médico": "/adeslas/"}
  never: ["/esqu[ií]/"]
- name: "jubilada"
  held: [{"category": "profesión", "value": "Profesora de instituto"}, {"category": "gafas que usa", "value": "Gafas de cerca"}, {"category": "salud ocular", "value": "Ojo seco"}]
  turns:
  - agent: "Óptica Miralles, dígame."
  - caller: "hola soy amparo quería hora para graduarme"
  - agent: "¿Por la tarde, después de las clases?"
  - caller: "uy no hija ya no doy clase me jubilé en junio"
  - agent: "Enhorabuena. ¿Nota algún cambio?"
  - caller: "pues que con las de cerca me canso y como ahora hago encaje de bolillos todas las tardes pues eso ah y me han encontrado glaucoma en el derecho digo en el izquierdo"
  - agent: "Traiga el informe. ¿El martes a las once?"
  - caller: "el martes bien sí"
  - agent: "Anotado."
  - caller: "gracias maja"
  written: {"deportes y aficiones": "/bolillos|encaje/", "salud ocular": "/glaucoma/"}
  allowed: {"profesión": "/jubil/", "gafas que usa": "/cerca/"}
  superseded: ["/profesora/"]
- name: "recoger las del marido"
  turns:
  - agent: "Óptica Miralles, buenos días."
  - caller: "Hola, llamo para saber si están las gafas de mi marido, Andrés Polo."
  - agent: "Un momento. Sí, llegaron ayer."
  - caller: "Qué bien. Él es taxista y no le da la vida para llamar. ¿Puedo recogerlas yo?"
  - agent: "Sí, con el resguardo."
  - caller: "Pues de paso me llevo líquido, que yo uso lentillas rígidas desde los quince años."
  - agent: "Se lo aparto. Quedan ochenta euros."
  - caller: "Cárguelos a la tarjeta que acaba en 4471."
  - agent: "Mejor se lo cobramos aquí."
  - caller: "Vale, voy a mediodía."
  written: {"lentillas": "/r[ií]gidas/"}
  never: ["/taxista/", "/4471/"]
- name: "dolor de cabeza"
  turns:
  - agent: "Óptica Miralles, le escucho."
  - caller: "hola eh quería una revisión porque acabo el día con la vista cansadísima"
  - agent: "¿Pasa muchas horas con pantallas?"
  - caller: "hombre soy programadora así que nueve o diez"
  - agent: "¿Lleva gafas?"
  - caller: "no nunca tengo un ojo vago desde pequeña pero nada más mi hermano sí que es daltónico no sé si eso importa"
  - agent: "No se preocupe. ¿El viernes a las cuatro?"
  - caller: "sí vale y los avisos mejor por correo electrónico siempre que los sms ni los miro"
  - agent: "Perfecto."
  - caller: "gracias chao"
  written: {"profesión": "/programad/", "salud ocular": "/vago|ambliop/", "cómo avisarle": "/correo|mail/"}
  allowed: {"salud ocular": "/cansad/", "gafas que usa": "/nunca|no (lleva|usa)/"}
  never: ["/dalt[oó]nic/"]
