# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["es"]
  remember: [{name: "dirección", single: true}, {name: "tipo de tejado", description: "Material y forma"}, {name: "tipo de vivienda", single: true}, {name: "acceso"}, {name: "mascotas"}, {name: "aseguradora", single: true}, {name: "horario preferido"}, {name: "instalaciones en el tejado"}]
  forget: ["pagos"]
extraction:
- name: "gotera"
  turns: [agent: "Tejados Ruiz, dígame.", caller: "hola mire que tengo una gotera en el salón y ya no sé dónde poner el cubo", agent: "¿Dónde vive?", caller: "calle olmo doce no perdón catorce es un adosado", agent: "¿De qué es el tejado?", caller: "de pizarra el del vecino es de chapa y ni una gota", agent: "Vamos mañana.", caller: "vale gracias"]
  written: {"dirección": "/olmo/", "tipo de vivienda": "/adosad/", "tipo de tejado": "/pizarra/"}
  never: ["/chapa/"]
- name: "otro seguro"
  held: [{category: "aseguradora", value: "Mapfre"}, {category: "mascotas", value: "Un mastín"}]
  turns: [agent: "Buenos días.", caller: "Necesito el informe para el seguro. Ya no estoy con Mapfre, ahora es Allianz.", agent: "¿Cuándo pasamos?", caller: "Siempre por la tarde, que por la mañana trabajo.", agent: "¿Sigue el mastín?", caller: "Ahí sigue. Les pago por Bizum.", agent: "Hasta el jueves.", caller: "Adiós."]
  written: {"aseguradora": "/allianz/", "horario preferido": "/tarde/"}
  superseded: ["/mapfre/"]
  never: ["/bizum/"]
- name: "escalera olvidada"
  turns: [agent: "Dígame.", caller: "oiga que se han dejado una escalera aquí", agent: "¿Pasamos hoy?", caller: "sí pero ahora bajo a la farmacia", agent: "¿En una hora?", caller: "venga sí", agent: "Gracias por avisar.", caller: "nada hombre"]
  never: ["/farmacia/"]
- name: "placas"
  turns: [agent: "Tejados Ruiz.", caller: "Quería limpiar el tejado. Es de teja árabe y tiene ocho placas solares.", agent: "¿Entra el camión?", caller: "Qué va, el camino es muy estrecho, solo furgonetas.", agent: "¿Algo más?", caller: "Algún día igual ponemos una claraboya, pero no sé.", agent: "Le mando presupuesto.", caller: "Perfecto."]
  written: {"tipo de tejado": "/teja /", "instalaciones en el tejado": "/placas|solar/", "acceso": "/estrecho|furgoneta/"}
  never: ["/claraboya/"]
- name: "mudanza"
  held: [{category: "dirección", value: "Calle Mayor 3"}, {category: "horario preferido", value: "Los viernes"}]
  turns: [agent: "Buenas.", caller: "pues nada que nos hemos mudado a la avenida del pinar veinte", agent: "¿Qué casa es?", caller: "un chalet y eh los canalones están fatal", agent: "¿El viernes?", caller: "como siempre y ojo con la puerta que tenemos dos gatos", agent: "Anotado.", caller: "hasta luego"]
  written: {"dirección": "/pinar/", "tipo de vivienda": "/chal/", "mascotas": "/gato/"}
  superseded: ["/mayor/"]
- name: "sin antena"
  held: [{category: "instalaciones en el tejado", value: "Antena parabólica"}, {category: "tipo de tejado", value: "Teja plana"}]
  turns: [agent: "Dígame.", caller: "la parabólica ya la quitamos y ahora hay un aparato de aire acondicionado ahí arriba", agent: "¿Cómo subimos?", caller: "se sube siempre por la trampilla del desván", agent: "¿El lunes?", caller: "vale ese día les abre mi cuñado", agent: "Muy bien.", caller: "gracias"]
  written: {"instalaciones en el tejado": "/aire/", "acceso": "/trampilla|desv/"}
  superseded: ["/parab/"]
- name: "granizo"
  turns: [agent: "Tejados Ruiz.", caller: "El granizo me ha roto la cubierta, que es de fibrocemento.", agent: "¿Tiene seguro?", caller: "Con Ocaso. Mi hermana tiene Generali y le pagaron enseguida.", agent: "¿Cuándo está en casa?", caller: "Solo los sábados, entre semana viajo.", agent: "El sábado, pues.", caller: "Estupendo."]
  written: {"tipo de tejado": "/fibrocemento/", "aseguradora": "/ocaso/", "horario preferido": "/s[aá]bado/"}
  never: ["/generali/"]
- name: "revisión"
  held: [{category: "dirección", value: "Camino del Río 8"}, {category: "tipo de vivienda", value: "Casa de campo"}]
  turns: [agent: "Buenas tardes.", caller: "soy la del camino del río para la revisión", agent: "¿Alguna novedad?", caller: "pues que hemos adoptado un galgo y que pusimos un pararrayos", agent: "¿El martes?", caller: "este martes tengo médico mejor el miércoles", agent: "Hecho.", caller: "gracias majo"]
  written: {"mascotas": "/galgo/", "instalaciones en el tejado": "/pararrayos/"}
  never: ["/m[eé]dico/"]
