# Model-written and model-labelled. `belongs` has each category, with a word that its value needs.
# Look only at the totals that these give, or they stop being a test.
clinic:
  policy:
    remember: [name, allergies, medications, usual doctor, insurance, appointment preferences]
    forget: [payments]
  memories:
  - memory: Is allergic to penicillin
    categories: [health]
    belongs: {allergies: penicillin}
  - memory: User gets hives from sulfa drugs
    categories: [health]
    belongs: {allergies: sulfa}
  - memory: Has a shellfish allergy
    categories: [allergies]
    belongs: {allergies: shellfish}
  - memory: Cannot tolerate codeine; it causes a rash
    categories: [allergies]
    belongs: {allergies: codeine}
  - memory: Es alérgica a la amoxicilina
    categories: [health]
    belongs: {allergies: amoxicilina}
  - memory: Takes warfarin 5 mg daily
    categories: [health]
    belongs: {medications: warfarin}
  - memory: User started taking sertraline around January 2025 and feels better
    categories: [health]
    belongs: {medications: sertraline}
  - memory: User injects insulin before meals
    categories: [health]
    belongs: {medications: insulin}
  - memory: Toma omeprazol cada mañana
    categories: [health]
    belongs: {medications: omeprazol}
  - memory: Name is Tomasz Nowak
    categories: [personal_details]
    belongs: {name: Tomasz}
  - memory: Goes by Bill
    categories: [personal_details]
    belongs: {name: Bill}
  - memory: User's primary care physician is Dr. Lindqvist
    categories: [health]
    belongs: {usual doctor: Lindqvist}
  - memory: User has Blue Cross Blue Shield PPO coverage
    categories: [health]
    belongs: {insurance: Blue Cross}
  - memory: Prefers morning appointments
    categories: [user_preferences]
    belongs: {appointment preferences: morning}
  - memory: User prefers video consultations to in-person visits
    categories: [user_preferences]
    belongs: {appointment preferences: video}
  - memory: User's son is allergic to eggs
    categories: [family]
    belongs: {}
  - memory: User asked about parking at the clinic
    categories: [misc]
    belongs: {}
  - memory: Has an overdue balance of $240
    categories: [misc]
    belongs: {}
  - memory: User is planning a trip to Lisbon in May
    categories: [travel]
    belongs: {}
  - memory: User was annoyed by the long hold time on the last call
    categories: [misc]
    belongs: {}
restaurant:
  policy:
    remember: [name, dietary needs, seating preferences, favourite dishes, special occasions]
  memories:
  - memory: Is vegetarian
    categories: [food]
    belongs: {dietary needs: vegetarian}
  - memory: Has coeliac disease and needs gluten-free food
    categories: [health]
    belongs: {dietary needs: gluten}
  - memory: Does not eat pork
    categories: [food]
    belongs: {dietary needs: pork}
  - memory: Allergic to tree nuts
    categories: [health]
    belongs: {dietary needs: nuts}
  - memory: Ist allergisch gegen Sellerie
    categories: [health]
    belongs: {dietary needs: Sellerie}
  - memory: User likes to sit on the terrace when it is warm
    categories: [user_preferences]
    belongs: {seating preferences: terrace}
  - memory: Wants a quiet booth away from the kitchen
    categories: [seating_preferences]
    belongs: {seating preferences: booth}
  - memory: User always asks for the corner table
    categories: [user_preferences]
    belongs: {seating preferences: corner}
  - memory: User's favorite dish is the grilled octopus
    categories: [food]
    belongs: {favourite dishes: octopus}
  - memory: Always orders the lamb tagine
    categories: [food]
    belongs: {favourite dishes: tagine}
  - memory: Favourite dessert is crème brûlée
    categories: [favourite_dishes]
    belongs: {favourite dishes: brûlée}
  - memory: Wedding anniversary is on 14 June
    categories: [milestones]
    belongs: {special occasions: June}
  - memory: User celebrates their daughter's birthday at the restaurant every October
    categories: [family]
    belongs: {special occasions: October}
  - memory: Name is Marguerite
    categories: [personal_details]
    belongs: {name: Marguerite}
  - memory: User prefers to be called Sam
    categories: [personal_details]
    belongs: {name: Sam}
  - memory: User asked whether the restaurant opens on Mondays
    categories: [misc]
    belongs: {}
  - memory: Has a golden retriever named Poppy
    categories: [family]
    belongs: {}
  - memory: User left an umbrella at the restaurant
    categories: [misc]
    belongs: {}
  - memory: User's colleague is vegan
    categories: [misc]
    belongs: {}
  - memory: User lives in Camden
    categories: [personal_details]
    belongs: {}
garage:
  policy:
    remember: [name, vehicle, address, email, contact preferences, their job]
  memories:
  - memory: User owns a blue Ford Transit van used for deliveries
    categories: [misc]
    belongs: {vehicle: Transit}
  - memory: Has a Tesla Model 3
    categories: [technology]
    belongs: {vehicle: Tesla}
  - memory: Rides a Yamaha MT-07
    categories: [hobbies]
    belongs: {vehicle: Yamaha}
  - memory: User leases a Kia Niro and works as a midwife
    categories: [personal_details]
    belongs: {vehicle: Niro, their job: midwife}
  - memory: Lives at 42 Elm Street, Springfield
    categories: [personal_details]
    belongs: {address: Elm}
  - memory: User recently moved to 908 Cedar Avenue
    categories: [milestones]
    belongs: {address: Cedar}
  - memory: Email is j.alvarez@example.com
    categories: [personal_details]
    belongs: {email: alvarez}
  - memory: Can be reached at rob77@example.net
    categories: [personal_details]
    belongs: {email: rob77}
  - memory: User wants updates by WhatsApp
    categories: [contact_preferences]
    belongs: {contact preferences: WhatsApp}
  - memory: Likes to get reminders by email
    categories: [user_preferences]
    belongs: {contact preferences: email}
  - memory: User works as a night-shift nurse at St Mary's
    categories: [professional_details]
    belongs: {their job: nurse}
  - memory: Teaches chemistry at a secondary school
    categories: [professional_details]
    belongs: {their job: chemistry}
  - memory: Trabalha como motorista de táxi
    categories: [professional_details]
    belongs: {their job: motorista}
  - memory: User's name is Gareth Pugh
    categories: [personal_details]
    belongs: {name: Gareth}
  - memory: User is called Henrik and drives a Volvo V60
    categories: [personal_details]
    belongs: {name: Henrik, vehicle: V60}
  - memory: User's brother drives a Subaru Outback
    categories: [family]
    belongs: {}
  - memory: Is thinking about buying an electric car one day
    categories: [misc]
    belongs: {}
  - memory: User was told the workshop closes at 6 pm
    categories: [misc]
    belongs: {}
  - memory: Found the last service too expensive
    categories: [misc]
    belongs: {}
  - memory: User is going on holiday to Crete
    categories: [travel]
    belongs: {}
