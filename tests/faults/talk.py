"""Things that callers say, for scenarios that need real meaning."""

from itertools import product

_ABOUT = {
    "allergies": ("Allergic to {}", "penicillin latex peanuts shellfish pollen aspirin"),
    "preferences": ("Prefers appointments on {}", "Mondays Fridays weekends evenings mornings"),
    "usual doctor": ("Sees Dr. {} for check-ups", "Vega Osei Lindqvist Haddad"),
    "family": ("Lives with a {}", "daughter husband grandson dog lodger"),
    "work": ("Has worked as a {}", "teacher welder nurse baker pilot"),
}
FACTS = [
    (category, wording.format(thing))
    for category, (wording, things) in _ABOUT.items()
    for thing in things.split()
]
QUESTIONS = [
    f"{opening} {question}"
    for opening, question in product(
        ("Hello,", "Sorry,", "One more thing:"),
        (
            "can I take this antibiotic?",
            "when could I come in?",
            "is my usual physician there?",
            "who should you ring in an emergency?",
            "I need a sick note for my employer.",
        ),
    )
]


def call_about(thing):
    return (
        "agent: Good morning, how can I help?",
        "I'd like to book a check-up, please.",
        "agent: Do you have any allergies?",
        f"Yes, I'm allergic to {thing}.",
        "agent: When suits you?",
        "I prefer mornings.",
    )
