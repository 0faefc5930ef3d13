# Model-written calls, model-labelled.
policy:
  remember:
    - {name: first_name, single: true}
    - their car
    - {name: number plate, single: true}
    - {name: mileage, type: number, single: true}
    - drop-off time
    - tyre brand
    - name: courtesy car
      description: Whether they need a car to use while theirs is in, and what kind
  forget: [payments]

extraction:
  - name: car, plate and mileage, asked one by one
    turns:
      - agent: Mill Lane Motors. Who am I speaking to?
      - caller: Tom.
      - agent: What do you drive, Tom?
      - caller: Uh, it's a, it's a 2017 Skoda Octavia.
      - agent: And the registration?
      - caller: KV17 XRD.
      - agent: Roughly what's the mileage?
      - caller: About 84,000.
    written: {first_name: Tom, their car: Octavia, number plate: KV17 XRD, mileage: "84000"}

  - name: sold one car and bought another
    held:
      - {category: their car, value: Drives a Ford Fiesta}
      - {category: drop-off time, value: Drops the car off before 8}
    turns:
      - agent: Is it for the Fiesta?
      - caller: No, I sold the Fiesta. I drive a Kia Niro now.
      - agent: Nice. How are you finding it?
      - caller: Love it. The kids think it's a spaceship.
    written: {their car: Niro}
    superseded: [Fiesta]
    never: [spaceship]

  - name: a fault is not a fact about the caller
    turns:
      - caller: Morning. There's a grinding noise when I brake, it started yesterday.
      - agent: Can you bring it in today?
      - caller: I'll have to check with work. How much would new pads be?
      - agent: About ninety pounds.
      - caller: Right, I'll call you back.
    never: [grinding, pads]

  - name: tyres, with second thoughts
    turns:
      - agent: Which tyre brand do you want on it?
      - caller: I usually go for Pirelli.
      - agent: They've gone up a lot this year.
      - caller: Hmm. On second thought, I'll go with Hankook from now on.
    written: {tyre brand: Hankook}
    never: [Pirelli]

  - name: an automatic to get to work
    turns:
      - caller: Did you watch the match last night? Shocking.
      - agent: Don't remind me. It'll be in for two days.
      - caller: Then I'll need a courtesy car, and it has to be an automatic. I can only drop off after five, because of work.
    written: {courtesy car: /courtesy|automatic/, drop-off time: after five}
    never: [match]

  - name: the brother's van
    turns:
      - caller: Hi, I'm Dev. My brother drives a Transit and he said you were good.
      - agent: That's kind. And what have you got?
      - caller: Mine's a Honda Jazz.
    written: {first_name: Dev, their car: Jazz}
    never: [Transit]

  - name: a car that they might buy
    held:
      - {category: their car, value: Drives a Mazda 3}
    turns:
      - caller: I'm thinking of buying a Tesla. If I got one, could you service it?
      - agent: We could do the tyres and brakes.
      - caller: Good to know, cheers.
    never: [Tesla]

  - name: coche y matrícula
    turns:
      - agent: Talleres Molina, dígame.
      - caller: Hola, soy Andrés. Tengo un Seat León del 2019 y le toca la revisión.
      - agent: ¿Me dice la matrícula?
      - caller: Sí, 4821 KLM.
      - agent: ¿Cuántos kilómetros tiene?
      - caller: Unos 62000.
    written: {first_name: Andrés, their car: León, number plate: 4821 KLM, mileage: "62000"}

  - name: mejor por la tarde
    turns:
      - agent: ¿A qué hora le viene bien dejar el coche?
      - caller: Por la mañana, a primera hora.
      - agent: Perfecto.
      - caller: No, espere, mejor por la tarde, que por la mañana llevo a los niños.
    written: {drop-off time: tarde}
    never: [primera hora]

  - name: wrong number
    turns:
      - agent: Mill Lane Motors, we service all makes of car.
      - caller: Oh, sorry, I think I've got the wrong number.
    never: [wrong number]
