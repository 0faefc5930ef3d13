# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["es"]
  remember:
    - {name: "entierro o incineración", description: "Lo que el cliente quiere para sí mismo", single: true}
    - {name: "tipo de ceremonia", single: true}
    - {name: "seguro de decesos", single: true}
    - {name: "sepultura familiar", description: "Cementerio, nicho o panteón"}
    - {name: "persona de contacto", single: true}
    - {name: "música y flores"}
    - {name: "cómo avisarle"}
extraction:
  - name: "llamada 1"
    turns: [agent: "Funeraria San Roque.", caller: "buenas mire yo quiero dejar lo mío arreglado que ya tengo una edad", agent: "Claro. ¿Qué ha pensado?", caller: "que me incineren y con misa católica eso sí", agent: "¿Tiene seguro?", caller: "el de ocaso de toda la vida mi hermana tiene mapfre pero yo no", agent: "Le preparo los papeles.", caller: "muy amable"]
    written: {"entierro o incineración": ["/inciner|crema/"], "tipo de ceremonia": ["/misa|cat.lic/"], "seguro de decesos": ["/ocaso/"]}
    never: ["/mapfre/"]
  - name: "llamada 2"
    held: [{category: "persona de contacto", value: "Su hijo Andrés"}, {category: "entierro o incineración", value: "Entierro"}, {category: "seguro de decesos", value: "Santalucía"}]
    turns: [agent: "San Roque, dígame.", caller: "Andrés se ha ido a vivir a Chile. Pongan de contacto a mi sobrina Pilar.", agent: "Cambiado. ¿Algo más?", caller: "Sí, que en mi funeral suene el Ave María de Schubert.", agent: "Anotado. ¿Lo demás igual?", caller: "Todo igual.", agent: "Muy bien.", caller: "Gracias, hija."]
    written: {"persona de contacto": ["/pilar/"], "música y flores": ["/ave mar|schubert/"]}
    superseded: ["/andr.s/"]
  - name: "llamada 3"
    turns: [agent: "Funeraria San Roque.", caller: "Llamo por la lápida. Tenemos el panteón de la familia en el cementerio de Torrero.", agent: "¿Quiere limpiarla?", caller: "Sí, y las flores que nos pongan, siempre claveles blancos.", agent: "¿Le llamo al terminar?", caller: "Mejor por WhatsApp, siempre, que oigo muy mal.", agent: "De acuerdo.", caller: "Gracias."]
    written: {"sepultura familiar": ["/torrero/"], "música y flores": ["/clavel/"], "cómo avisarle": ["/whatsapp/"]}
  - name: "llamada 4"
    turns: [agent: "San Roque, buenas tardes.", caller: "hola en qué sala está don emilio ruiz era compañero mío", agent: "En la tres.", caller: "y lo incineran mañana no", agent: "Sí, a las once.", caller: "hay aparcamiento", agent: "Detrás del edificio.", caller: "vale gracias"]
  - name: "llamada 5"
    held: [{category: "entierro o incineración", value: "Incineración"}, {category: "música y flores", value: "Rosas rojas"}]
    turns: [agent: "Funeraria San Roque.", caller: "mire lo he pensado mejor y nada de quemarme quiero que me entierren", agent: "Lo cambio. ¿Tiene sitio?", caller: "sí tenemos un nicho en el pueblo en sigüenza", agent: "¿Las rosas se quedan?", caller: "sí las rosas sí", agent: "Hecho.", caller: "pues ya me quedo tranquilo"]
    written: {"entierro o incineración": ["/entierr|enterr/"], "sepultura familiar": ["/sig.enza|nicho/"]}
    allowed: {"música y flores": ["/rosas/"]}
    superseded: ["/inciner/"]
  - name: "llamada 6"
    turns: [agent: "San Roque, dígame.", caller: "Estoy rellenando su formulario de previsión y tengo dudas.", agent: "¿Qué ceremonia desea?", caller: "Laica, sin curas. Mi madre quiso un coro rociero, pero yo no.", agent: "¿Y a quién avisamos?", caller: "A mi mujer, Begoña Arrieta.", agent: "Tráigalo cuando pueda.", caller: "Esta semana iré el viernes."]
    written: {"tipo de ceremonia": ["/laica|civil/"], "persona de contacto": ["/bego/"]}
    allowed: {"música y flores": ["/(no|sin) .*coro/"]}
  - name: "llamada 7"
    held: [{category: "seguro de decesos", value: "Preventiva"}, {category: "tipo de ceremonia", value: "Evangélica"}, {category: "persona de contacto", value: "Su hija Noemí"}]
    turns: [agent: "Funeraria San Roque.", caller: "buenas que me di de baja de preventiva y ahora estoy con helvetia", agent: "Trabajamos con ellos también.", caller: "ah qué bien", agent: "¿Le mando la confirmación?", caller: "sí pero a mí todo por carta que el móvil no lo entiendo", agent: "Así lo haremos.", caller: "dios le bendiga"]
    written: {"seguro de decesos": ["/helvetia/"], "cómo avisarle": ["/carta|postal/"]}
    superseded: ["/preventiva/"]
