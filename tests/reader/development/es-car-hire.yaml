# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["es"]
  remember:
  - {"name": "gearbox preference", "single": true}
  - {"name": "usual car", "description": "The size or kind of car they normally want"}
  - {"name": "usual pick-up office", "single": true}
  - {"name": "employer", "single": true}
  - {"name": "extras they always need", "description": "Child seats, racks, sat nav and so on"}
  - {"name": "driving licence", "description": "Country, class and restrictions"}
  - {"name": "accessibility needs"}
  - {"name": "where they live", "single": true}
  forget: ["card details"]
extraction:
- name: "viaje de trabajo"
  turns:
  - agent: "Autos Levante, buenos días."
  - caller: "Hola, necesito un coche del lunes al miércoles."
  - agent: "¿Dónde lo recoge?"
  - caller: "En la estación de Atocha, como siempre. Vivo en Zaragoza y bajo en el AVE cada dos semanas."
  - agent: "¿Alguna preferencia?"
  - caller: "Automático, yo ya solo conduzco automáticos. El color me da igual."
  - agent: "¿Factura a particular?"
  - caller: "No, trabajo en Ferrovial, va a nombre de ellos. Mi jefe, el de Bilbao, siempre pide descapotable, pero a mí no me lo aprobarían."
  - agent: "Reservado."
  - caller: "Muchas gracias."
  written: {"gearbox preference": "/autom[aá]tic/", "usual pick-up office": "/atocha/", "where they live": "/zaragoza/", "employer": "/ferrovial/"}
  never: ["/descapotable/", "/bilbao/"]
- name: "furgoneta por un día"
  turns:
  - agent: "Autos Levante, dígame."
  - caller: "hola eh cuánto sale una furgoneta el sábado es solo para llevar un sofá"
  - agent: "Sesenta euros el día."
  - caller: "y con eh con gasolina incluida o no"
  - agent: "Se devuelve con el depósito lleno."
  - caller: "vale es que mi primo el que vive en cuenca dice que le cobraron aparte"
  - agent: "Solo si falta combustible. ¿Se la reservo?"
  - caller: "no no deja que lo mire y ya llamo"
  - agent: "Muy bien."
  - caller: "hasta luego"
  never: ["/cuenca/"]
- name: "nueva empresa"
  held: [{"category": "employer", "value": "Indra"}, {"category": "gearbox preference", "value": "Manual"}, {"category": "usual pick-up office", "value": "Aeropuerto de Valencia"}]
  turns:
  - agent: "Autos Levante, buenas tardes."
  - caller: "buenas soy óscar vidal quería un coche para el doce no el trece"
  - agent: "¿En el aeropuerto de Valencia?"
  - caller: "esta vez en alicante pero solo esta vez que tengo una feria"
  - agent: "¿Facturamos a Indra?"
  - caller: "no no de ahí me fui en enero ahora estoy en mercadona en las oficinas"
  - agent: "Lo cambio. ¿Algo más?"
  - caller: "que sea grandecito yo siempre cojo un suv porque en los pequeños no me caben las piernas"
  - agent: "Hecho."
  - caller: "gracias eh"
  written: {"employer": "/mercadona/", "usual car": "/suv/"}
  allowed: {"accessibility needs": "/piernas/"}
  superseded: ["/indra/"]
- name: "maletero para la silla"
  turns:
  - agent: "Autos Levante, ¿en qué puedo ayudarle?"
  - caller: "Quería un coche para Semana Santa. Voy en silla de ruedas, así que necesito que quepa plegada."
  - agent: "Claro. ¿Conduce usted?"
  - caller: "Sí, con mandos manuales en el volante, los necesito siempre."
  - agent: "Tenemos dos adaptados. ¿Su carné es español?"
  - caller: "No, mi carné es argentino, aunque llevo un año viviendo en Málaga."
  - agent: "Tendremos que revisar su validez."
  - caller: "De acuerdo. Le doy la tarjeta: 4539 2210..."
  - agent: "No hace falta todavía."
  - caller: "Ah, bien. Espero su llamada."
  written: {"accessibility needs": "/silla de ruedas/", "driving licence": "/argentin/", "where they live": "/m[aá]laga/"}
  allowed: {"accessibility needs": "/mandos/", "extras they always need": "/mandos/"}
  never: ["/4539/"]
- name: "ya sin sillita"
  held: [{"category": "extras they always need", "value": "Silla infantil"}, {"category": "extras they always need", "value": "GPS"}, {"category": "where they live", "value": "Getafe"}]
  turns:
  - agent: "Autos Levante, buenos días."
  - caller: "Hola, soy Marta Sanz. Quería reservar la primera semana de agosto."
  - agent: "¿Con silla infantil y GPS?"
  - caller: "La silla infantil quítela de mi ficha, que la niña ya mide metro y medio. El GPS sí, por favor."
  - agent: "¿Qué categoría?"
  - caller: "Un familiar, es lo que alquilamos siempre. Si nos mudáramos a Asturias compraríamos uno, pero es solo un sueño."
  - agent: "Son trescientos diez euros."
  - caller: "Perfecto, resérvelo."
  written: {"usual car": "/familiar/"}
  allowed: {"extras they always need": "/gps/"}
  superseded: ["/silla infantil/"]
  never: ["/asturias/"]
- name: "portabicis"
  turns:
  - agent: "Autos Levante, dígame."
  - caller: "sí hola mira quería alargar el alquiler un día más"
  - agent: "¿Me dice la matrícula?"
  - caller: "eh cuatro dos uno ocho ele ka eme"
  - agent: "Ampliado hasta el domingo."
  - caller: "genial oye y para otras veces yo el portabicis lo necesito siempre que compito en triatlón y esta vez no venía puesto"
  - agent: "Disculpe, lo anoto."
  - caller: "nada y que el coche va bien eh mi novia no lo toca porque ella solo lleva automáticos pero yo prefiero de marchas de toda la vida"
  - agent: "Muy bien."
  - caller: "venga adiós"
  written: {"extras they always need": "/portabici/", "gearbox preference": "/marchas|manual/"}
- name: "mudanza y paraguas"
  held: [{"category": "where they live", "value": "Sevilla"}, {"category": "usual car", "value": "Un utilitario pequeño"}, {"category": "driving licence", "value": "Carné B español"}]
  turns:
  - agent: "Autos Levante, buenas."
  - caller: "hola eh creo que me dejé un paraguas en el coche que devolví ayer"
  - agent: "¿Uno verde? Está aquí."
  - caller: "ay ese me lo podéis mandar"
  - agent: "Sí. ¿A su dirección de Sevilla?"
  - caller: "no que ya no vivo allí nos hemos venido a cádiz a jerez bueno a jerez de la frontera"
  - agent: "Le mando un enlace para los datos."
  - caller: "vale y qué grande el monovolumen que me disteis eh para una vez bien pero vamos"
  - agent: "No quedaba otro, lo siento."
  - caller: "nada nada gracias"
  written: {"where they live": "/jerez|c[aá]diz/"}
  superseded: ["/sevilla/"]
