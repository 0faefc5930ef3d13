# Model-written calls, model-labelled.
policy:
  remember:
    - {name: first_name, single: true}
    - usual stylist
    - hair type
    - hair colour
    - allergies
    - appointment times
    - name: drink
      examples: [I take my tea with milk, Just water for me]
  forget: [payments]

extraction:
  - name: a suggestion is not a stylist
    turns:
      - agent: Most people ask for Jonas, he's very good.
      - caller: Maybe, I'll think about it. How much is a cut and blow-dry?
      - agent: Forty-five.
    never: [Jonas]

  - name: a stylist confirmed with a yes
    turns:
      - agent: Is Bea your usual stylist?
      - caller: Yes.
      - agent: And when suits you?
      - caller: Saturdays are best for me, I work during the week.
    written: {usual stylist: Bea, appointment times: Saturday}

  - name: a second allergy joins the first
    held:
      - {category: allergies, value: Allergic to PPD in hair dye}
    turns:
      - agent: Anything new that we should know about?
      - caller: Well, latex gives me a rash too, so no latex gloves please.
    written: {allergies: latex}

  - name: a denial leaves the allergy alone
    held:
      - {category: allergies, value: Allergic to ammonia}
    turns:
      - agent: Any allergies?
      - caller: No, no.
      - agent: And what's your hair like?
      - caller: Thick and, um, really curly.
    written: {hair type: curly}

  - name: switched stylist
    held:
      - {category: usual stylist, value: Sees Jonas}
      - {category: appointment times, value: Prefers mornings}
    turns:
      - caller: Hiya, it's Chloe. Just back from Crete, it was gorgeous.
      - agent: Lucky you! With Jonas again?
      - caller: No, I've switched to Amira, she did my hair last time and I loved it.
    written: {first_name: Chloe, usual stylist: Amira}
    superseded: [Jonas]
    never: [Crete]

  - name: colour and coffee
    turns:
      - caller: I dye my hair copper red, and the roots are showing.
      - agent: We can do Thursday. Can we get you anything when you arrive?
      - caller: I always have a black coffee, no sugar.
    written: {hair colour: copper, drink: black coffee}

  - name: evenings, not lunchtimes after all
    turns:
      - caller: I prefer lunchtime appointments.
      - agent: We're quite full at lunchtime.
      - caller: You know what, evenings are better anyway. My daughter's allergic to nuts, is your shampoo OK for her?
    written: {appointment times: evenings}
    never: [lunchtime, nuts]

  - name: pelo y alergia con nombre inglés
    turns:
      - agent: Peluquería Sol, ¿dígame?
      - caller: Hola, mira, tengo el pelo muy fino y liso, y quería pedir cita.
      - agent: ¿Tienes alguna alergia?
      - caller: No, bueno, solo al Olaplex.
    written: {hair type: fino, allergies: Olaplex}

  - name: cambia de peluquera
    held:
      - {category: usual stylist, value: Su peluquera es Carmen}
    turns:
      - caller: Buenas. Antes iba con Carmen, pero ahora me corta el pelo Noelia.
      - agent: Muy bien. ¿Qué tal las vacaciones?
      - caller: Cortísimas, como siempre.
    written: {usual stylist: Noelia}
    superseded: [Carmen]
    never: [Cortísimas]
