# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["es"]
  remember:
    - {name: "estilo preferido", single: true}
    - {name: "lesiones y salud", description: "Lo que el profesor debe saber del alumno"}
    - {name: "profesor favorito", single: true}
    - {name: "horario habitual"}
    - {name: "tipo de abono", single: true}
    - {name: "experiencia"}
    - {name: "fecha de nacimiento", type: "date", single: true}
extraction:
  - name: "llamada 1"
    turns: [agent: "Estudio Prana, dígame.", caller: "hola pues quería apuntarme llevo cinco años practicando", agent: "¿Qué estilo le gusta?", caller: "ashtanga sobre todo", agent: "¿Alguna lesión?", caller: "tengo una hernia discal eh lumbar y solo puedo por las mañanas que trabajo de tarde", agent: "Venga el lunes a las nueve.", caller: "vale genial"]
    written: {"experiencia": ["/(cinco|5) años/"], "estilo preferido": ["/ashtanga/"], "lesiones y salud": ["/hernia/"], "horario habitual": ["/mañana/"]}
  - name: "llamada 2"
    held: [{category: "tipo de abono", value: "Bono de diez clases"}, {category: "profesor favorito", value: "Lucía"}, {category: "estilo preferido", value: "Hatha"}]
    turns: [agent: "Prana, buenas tardes.", caller: "Buenas. Dejo el bono y me paso al mensual ilimitado.", agent: "Hecho. ¿Sigue con Lucía?", caller: "Sí, claro. Dile que me han diagnosticado hipertensión, por las invertidas.", agent: "Se lo digo.", caller: "Y mañana llegaré un poco tarde, que tengo notario.", agent: "Sin problema.", caller: "Gracias."]
    written: {"tipo de abono": ["/mensual|ilimitado/"], "lesiones y salud": ["/hipertensi|tensi.n alta/"]}
    allowed: {"profesor favorito": ["/luc.a/"]}
    superseded: ["/diez/"]
  - name: "llamada 3"
    turns: [agent: "Estudio Prana.", caller: "Hola, nunca he hecho yoga y quiero empezar.", agent: "¿Su fecha de nacimiento?", caller: "Cuatro de julio, perdón, de junio de 1975.", agent: "¿Algo de salud?", caller: "Soy asmática. Mi marido tiene ciática, pero él no viene ni loco.", agent: "La apunto al jueves.", caller: "Muy bien."]
    written: {"experiencia": ["/nunca|principiante|sin experiencia/"], "fecha de nacimiento": ["/1975-06-04/"], "lesiones y salud": ["/asm/"]}
    never: ["/ci.tica/"]
  - name: "llamada 4"
    turns: [agent: "Prana, dígame.", caller: "hola me dejé ayer una botella azul", agent: "Sí, está en recepción.", caller: "ay menos mal hasta qué hora estáis", agent: "Hasta las nueve.", caller: "pues me paso luego", agent: "Aquí estará.", caller: "venga gracias"]
  - name: "llamada 5"
    held: [{category: "horario habitual", value: "Martes por la tarde"}, {category: "lesiones y salud", value: "Menisco roto"}]
    turns: [agent: "Estudio Prana.", caller: "mira que he cambiado de trabajo y los martes ya no puedo a partir de ahora iré los sábados", agent: "Los sábados están Iván y Marta.", caller: "con iván siempre que es el que más me gusta", agent: "¿Y la rodilla?", caller: "igual el menisco ahí sigue", agent: "Queda cambiado.", caller: "gracias maja"]
    written: {"horario habitual": ["/s.bado/"], "profesor favorito": ["/iv.n/"]}
    allowed: {"lesiones y salud": ["/menisco/"]}
    superseded: ["/martes/"]
  - name: "llamada 6"
    turns: [agent: "Prana, buenos días.", caller: "Buenos días. Tengo el abono anual, ¿entra el taller del domingo?", agent: "Sí. Es de yin.", caller: "Ah, mi favorito. Con el túnel carpiano que tengo, es el que mejor me va.", agent: "¿La apunto?", caller: "Sí. Si fuera más valiente probaría el aéreo.", agent: "Apuntada.", caller: "Gracias."]
    written: {"tipo de abono": ["/anual/"], "estilo preferido": ["/yin/"], "lesiones y salud": ["/carpiano/"]}
    never: ["/a.reo/"]
  - name: "llamada 7"
    held: [{category: "estilo preferido", value: "Vinyasa"}, {category: "tipo de abono", value: "Trimestral"}]
    turns: [agent: "Estudio Prana.", caller: "hola oye el vinyasa ya no es lo mío ahora lo que me gusta es el kundalini", agent: "Hay a mediodía y por la noche.", caller: "yo siempre a mediodía que es cuando libro", agent: "¿Mantiene el trimestral?", caller: "sí sí eso igual", agent: "Perfecto.", caller: "hasta luego"]
    written: {"estilo preferido": ["/kundalini/"], "horario habitual": ["/mediod/"]}
    allowed: {"tipo de abono": ["/trimestral/"]}
    superseded: ["/vinyasa/"]
