# Model-written and model-labelled. `belongs` has each category, with a word that its value needs.
clinic:
  policy:
    remember: [name, allergies, medications, usual doctor, insurance, appointment preferences]
    forget: [payments]
  memories:
  - memory: User has a severe peanut allergy and carries an EpiPen
    categories: [health]
    belongs: {allergies: peanut}
  - memory: Allergic to latex
    categories: [health]
    belongs: {allergies: latex}
  - memory: User is allergic to ibuprofen, which caused facial swelling in March 2024
    categories: [health]
    belongs: {allergies: ibuprofen}
  - memory: User had an anaphylactic reaction to a bee sting as a teenager
    categories: [health]
    belongs: {allergies: bee}
  - memory: User is allergic to iodine and takes metformin twice a day
    categories: [health]
    belongs: {allergies: iodine, medications: metformin}
  - memory: User is on lisinopril for high blood pressure
    categories: [health]
    belongs: {medications: lisinopril}
  - memory: Uses a salbutamol inhaler
    categories: [medications]
    belongs: {medications: salbutamol}
  - memory: Currently taking levothyroxine every morning
    categories: [health]
    belongs: {medications: levothyroxine}
  - memory: User's name is Ana
    categories: [personal_details]
    belongs: {name: Ana}
  - memory: User is named Priya Raman
    categories: [personal_details]
    belongs: {name: Priya}
  - memory: Usually sees Dr. Okafor
    categories: [health]
    belongs: {usual doctor: Okafor}
  - memory: Has been a patient of Dr. Vega for six years
    categories: [health]
    belongs: {usual doctor: Vega}
  - memory: Insured with Aetna through employer
    categories: [insurance]
    belongs: {insurance: Aetna}
  - memory: User switched to Cigna insurance in June 2024
    categories: [misc]
    belongs: {insurance: Cigna}
  - memory: User can only come in on Fridays after 3 pm
    categories: [user_preferences]
    belongs: {appointment preferences: Friday}
  - memory: Does not want appointments before 10 am
    categories: [user_preferences]
    belongs: {appointment preferences: '10'}
  - memory: Enjoys hiking on weekends
    categories: [hobbies]
    belongs: {}
  - memory: User's mother takes donepezil
    categories: [family]
    belongs: {}
  - memory: Was recommended to drink more water
    categories: [health]
    belongs: {}
  - memory: User supports Arsenal
    categories: [sports]
    belongs: {}
restaurant:
  policy:
    remember: [name, dietary needs, seating preferences, favourite dishes, special occasions]
  memories:
  - memory: User is vegan and has been since 2019
    categories: [food]
    belongs: {dietary needs: vegan}
  - memory: User is lactose intolerant
    categories: [health]
    belongs: {dietary needs: lactose}
  - memory: User keeps kosher
    categories: [dietary_needs]
    belongs: {dietary needs: kosher}
  - memory: User follows a low-sodium diet on medical advice
    categories: [health]
    belongs: {dietary needs: sodium}
  - memory: Only eats halal meat
    categories: [food]
    belongs: {dietary needs: halal}
  - memory: Prefers a table by the window
    categories: [user_preferences]
    belongs: {seating preferences: window}
  - memory: User dislikes sitting near the bar
    categories: [user_preferences]
    belongs: {seating preferences: bar}
  - memory: Préfère une table en terrasse
    categories: [user_preferences]
    belongs: {seating preferences: terrasse}
  - memory: Loves the mushroom risotto
    categories: [food]
    belongs: {favourite dishes: risotto}
  - memory: User said the tiramisu was the best they had ever eaten
    categories: [food]
    belongs: {favourite dishes: tiramisu}
  - memory: User is pescatarian and loves the sea bass
    categories: [food]
    belongs: {dietary needs: pescatarian, favourite dishes: sea bass}
  - memory: User's birthday is March 3
    categories: [personal_details]
    belongs: {special occasions: March}
  - memory: Is celebrating a promotion with colleagues
    categories: [milestones]
    belongs: {special occasions: promotion}
  - memory: User's name is Kenji Watanabe
    categories: [personal_details]
    belongs: {name: Kenji}
  - memory: User's name is Olu and they avoid dairy
    categories: [personal_details]
    belongs: {name: Olu, dietary needs: dairy}
  - memory: Works as an architect
    categories: [professional_details]
    belongs: {}
  - memory: User was recommended the tasting menu
    categories: [food]
    belongs: {}
  - memory: Plays tennis twice a week
    categories: [sports]
    belongs: {}
  - memory: Is learning Italian
    categories: [hobbies]
    belongs: {}
  - memory: Likes jazz
    categories: [music]
    belongs: {}
garage:
  policy:
    remember: [name, vehicle, address, email, contact preferences, their job]
  memories:
  - memory: Drives a 2018 Honda Civic
    categories: [personal_details]
    belongs: {vehicle: Civic}
  - memory: User's car is a 2015 Volkswagen Golf diesel
    categories: [vehicle]
    belongs: {vehicle: Golf}
  - memory: User bought a used Toyota RAV4 in August 2024
    categories: [milestones]
    belongs: {vehicle: RAV4}
  - memory: Conduce un Seat Ibiza de 2016
    categories: [personal_details]
    belongs: {vehicle: Ibiza}
  - memory: User's address is Flat 3, 17 Harbour Road, Leith
    categories: [personal_details]
    belongs: {address: Harbour}
  - memory: Home address is 5 Mill Lane
    categories: [address]
    belongs: {address: Mill}
  - memory: User's email address is mei.chen@example.org
    categories: [personal_details]
    belongs: {email: mei.chen}
  - memory: Prefers text messages over phone calls
    categories: [user_preferences]
    belongs: {contact preferences: text}
  - memory: User does not want to be called before noon
    categories: [user_preferences]
    belongs: {contact preferences: noon}
  - memory: User asked never to be left voicemails
    categories: [user_preferences]
    belongs: {contact preferences: voicemail}
  - memory: Is a software engineer
    categories: [professional_details]
    belongs: {their job: engineer}
  - memory: User is a self-employed plumber
    categories: [professional_details]
    belongs: {their job: plumber}
  - memory: Runs a small bakery
    categories: [professional_details]
    belongs: {their job: bakery}
  - memory: Name is Fatima
    categories: [personal_details]
    belongs: {name: Fatima}
  - memory: User introduced themselves as Dolores
    categories: [personal_details]
    belongs: {name: Dolores}
  - memory: User asked how much a brake inspection costs
    categories: [misc]
    belongs: {}
  - memory: Is allergic to cats
    categories: [health]
    belongs: {}
  - memory: Has two children
    categories: [family]
    belongs: {}
  - memory: User enjoys watching Formula 1
    categories: [sports]
    belongs: {}
  - memory: User's wife is a dentist
    categories: [family]
    belongs: {}
