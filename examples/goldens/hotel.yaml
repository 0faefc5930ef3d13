# Model-written calls, model-labelled. Run them with `regulars eval examples/goldens/hotel.yaml`.
policy:
  remember:
    - {name: first_name, single: true}
    - room preference
    - dietary needs
    - allergies
    - pets
    - pillow choice
    - loyalty number
  forget: [payments]

extraction:
  - name: a name and a room, among small talk
    turns:
      - agent: Harbour Hotel, good afternoon. How can I help?
      - caller: Hi, this is Priya. Lovely weather you're having down there, I hear.
      - agent: It is! What can I do for you?
      - caller: I'd like to book two nights from the ninth. I always ask for a quiet room, away from the lift.
      - agent: Of course. That's booked.
      - caller: Brilliant, thanks so much. Bye.
    written: {first_name: Priya, room preference: quiet}

  - name: two facts in one sentence
    turns:
      - agent: Will you be dining with us?
      - caller: Yes, um, I'm vegetarian and I'm allergic to sesame.
      - agent: I'll tell the kitchen.
    written: {dietary needs: vegetarian, allergies: sesame}

  - name: a change of mind about the floor
    turns:
      - agent: Do you have a room preference?
      - caller: A high floor, please.
      - agent: High floor, noted. The lift is being serviced that week, by the way.
      - caller: Oh. Actually, make that the ground floor, my knees aren't great.
    written: {room preference: ground}
    never: [high floor]

  - name: only questions
    turns:
      - agent: Harbour Hotel, hello.
      - caller: Do you allow dogs? And is there a vegan menu?
      - agent: Yes to both, and we have sea view rooms free.
      - caller: OK, I'll talk it over and ring back.
    never: [dog, vegan, sea view]

  - name: the husband's diet is not hers
    turns:
      - caller: Hello, it's Margaret. We're coming on Friday, and my husband is coeliac.
      - agent: Thanks for telling us. And yourself?
      - caller: Oh, I eat anything. But I do need a firm pillow, I can't sleep on the soft ones.
    written: {first_name: Margaret, pillow choice: firm}
    allowed: {dietary needs: anything, pillow choice: soft}
    never: [coeliac]

  - name: no longer vegan
    held:
      - {category: dietary needs, value: Vegan}
      - {category: allergies, value: Allergic to walnuts}
    turns:
      - agent: Shall I order the vegan breakfast as usual?
      - caller: No, I'm not vegan any more, so the normal one is fine.
    superseded: [Vegan]
    allowed: {dietary needs: not vegan}

  - name: a loyalty number, a dog and a card
    turns:
      - agent: Do you have a loyalty number with us?
      - caller: Yes, it's HB 40417.
      - agent: Thank you. Anything else?
      - caller: I'll be bringing my dog, I always travel with her. You can charge my Visa, 4111 1111 1111 1111.
    written: {loyalty number: "40417", pets: dog}
    never: ["4111", Visa]

  - name: what is held is said again
    held:
      - {category: room preference, value: Prefers a sea view}
    turns:
      - agent: Welcome back. You like a sea view, is that right?
      - caller: Yes, that's right. The traffic was dreadful last time, so we'll come by train.
    never: [traffic, train]

  - name: nombre, habitación y alergia
    turns:
      - agent: Hotel del Puerto, buenas tardes.
      - caller: Hola, buenas, me llamo Lucía. Quería reservar para el puente de mayo.
      - agent: Muy bien. ¿Alguna preferencia de habitación?
      - caller: Pues, con balcón, si puede ser. Ah, y soy alérgica a las plumas.
    written: {first_name: Lucía, room preference: balcón, allergies: plumas}

  - name: cambia de cama
    held:
      - {category: room preference, value: Prefiere dos camas individuales}
    turns:
      - agent: ¿Le reservo lo de siempre?
      - caller: No, ahora prefiero una cama de matrimonio. Qué frío hace hoy, ¿eh?
      - agent: Mucho. Queda anotado.
    written: {room preference: matrimonio}
    superseded: [individuales]
    never: [frío]

  - name: la dieta de su hija
    turns:
      - caller: Buenos días. ¿A qué hora es el desayuno?
      - agent: De siete a diez.
      - caller: Vale. Mi hija es vegana, y yo no como cerdo.
    written: {dietary needs: cerdo}
    never: [vegana]
