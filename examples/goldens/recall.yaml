# Model-written cases, model-labelled. YAML's anchors let cases share what is held.
policy:
  remember: [allergies, preferences, family, travel]

recall:
  - name: an old allergy outranks newer facts
    held: &guest
      - {category: allergies, value: Allergic to shellfish, since: 2023-02-11}
      - {category: preferences, value: Likes a quiet room away from the lift, since: 2025-03-02}
      - {category: preferences, value: Sleeps on a firm pillow, since: 2025-03-02}
      - {category: preferences, value: Reads the Financial Times, since: 2025-06-19}
      - {category: preferences, value: Swims before breakfast, since: 2025-06-19}
      - {category: preferences, value: Wants invoices by email, since: 2025-09-30}
      - {category: preferences, value: Asks for a late check-out, since: 2025-09-30}
      - {category: family, value: Has twin daughters aged six, since: 2026-01-15}
      - {category: family, value: Wedding anniversary is on 12 May, since: 2026-01-15}
      - {category: travel, value: Drives an electric car, since: 2026-04-08}
      - {category: travel, value: Brings a spaniel called Biscuit, since: 2026-04-08}
      - {category: travel, value: Visits for trade fairs each autumn, since: 2026-10-21}
    turn: Could you book us a table at the seafood restaurant?
    recalled: [shellfish]

  - name: a need that is not named
    held: *guest
    turn: Is there somewhere to charge in your garage?
    recalled: [electric car]

  - name: two facts matter
    held: *guest
    turn: I'm bringing the kids and the dog this time.
    recalled: [daughters, spaniel]

  - name: en español
    held:
      - {category: allergies, value: Es alérgica a la penicilina, since: 2023-05-04}
      - {category: preferences, value: Prefiere las citas por la mañana, since: 2025-01-20}
      - {category: preferences, value: Quiere los avisos por WhatsApp, since: 2025-01-20}
      - {category: preferences, value: Le gusta que la atiendan en gallego, since: 2025-07-07}
      - {category: family, value: Vive con su madre, since: 2026-02-02}
      - {category: family, value: Tiene dos gatos, since: 2026-02-02}
      - {category: travel, value: Viene en autobús desde Lugo, since: 2026-08-14}
      - {category: travel, value: Pasa los veranos en Cádiz, since: 2026-08-14}
    turn: ¿Puedo tomar este antibiótico?
    recalled: [penicilina]
