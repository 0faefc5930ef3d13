"""What the reader keeps from one call. In a call, `>` parts the turns and `a:` is the agent."""

import re

import pytest

from tests.reader.talk import turns
from tests.remember.outcomes import dropped
from tests.support import eventually


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I started on Eliquis last week. It's a blood thinner.", {"medications": "eliquis"}),
        ("I take amoxicillin", {"medications": "amoxicillin"}),
        (
            "a: any allergies? > i don't think so well codeine makes me throw up",
            {"allergies": "^codeine"},
        ),
        ("a: Any allergies? > No, just latex.", {"allergies": "latex"}),
        ("a: Any allergies? > Yes. > a: To what? > Um. > Kiwi.", {"allergies": "^kiwi$"}),
        ("I'm allergic to > a: Mm-hmm. > sulfa.", {"allergies": "allergic to sulfa"}),
        ("a: Are you allergic to latex? > mhm", {"allergies": "latex$"}),
        ("a: Is Dr. Vega your usual doctor? > Yes.", {"usual doctor": "^Dr. Vega$"}),
        ("a: Is Dr. Vega your usual doctor? > No, Dr. Osei.", {"usual doctor": "^Dr. Osei$"}),
        ("a: What do you do? > Sales.", {"their job": "^sales$"}),
        ("Je suis allergique aux noix.", {"allergies": "noix"}),
        ("Pues, eh, soy alérgica al Augmentin.", {"allergies": "Augmentin"}),
        ("Ich nehme jeden Morgen Ramipril.", {"medications": "Ramipril"}),
        ("Eu tenho alergia a dipirona.", {"allergies": "dipirona"}),
        ("My son's allergic to amoxicillin and I'm allergic to latex.", {"allergies": "latex"}),
        ("I'm allergic to latex, my card is 4111 1111 1111 1111.", {"allergies": "latex$"}),
        ("I'm allergic to pen > I'm allergic to penicillin", {"allergies": "penicillin"}),
        (
            "hi my name is ana i'm allergic to penicillin and i prefer mornings",
            {"first_name": "^ana$", "allergies": "penicillin$", "preferences": "mornings"},
        ),
        (
            "a: Allergies? > Latex. > a: Any medication? > Latex. Metformin. "
            "> a: And your job? > Latex. Metformin. Teacher.",
            {"allergies": "^latex$", "medications": "^metformin$", "their job": "^teacher$"},
        ),
    ],
)
def test_a_fact_goes_under_its_category(clinic, said, facts):
    clinic.call(*turns(said))
    clinic.has_only(facts)


@pytest.mark.parametrize(
    ("category", "said", "pattern"),
    [
        ("contact preference", "can you text me instead of calling", "text me"),
        ("dental anxiety", "i get really nervous at the dentist", "nervous"),
        ("appliance problems", "My dishwasher won't drain", "dishwasher won't drain"),
        ("insurance", "a: Your insurance? > Aetna. No, sorry, MetLife.", "^MetLife$"),
        ("delivery address", "a: The delivery address? > 12 Oak Lane in Yonkers.", "12 Oak Lane"),
        (
            "delivery address",
            "a: Your address? > It's 14 > Alder Road, > Leeds.",
            "14 Alder Road, Leeds",
        ),
        ("email", "a: Your email? > siobhan dot k at gmail dot com", r"^siobhan\.k@gmail\.com$"),
        ("allergies in the party", "My husband has a shellfish allergy", "husband.*shellfish"),
        (
            "pets",
            "We have a dog called Rex, a cat called Tom, a parrot, a rabbit and a tortoise.",
            "rex & tom & parrot & rabbit & tortoise",
        ),
    ],
)
def test_any_owners_category_is_read_from_its_name(line_of, category, said, pattern):
    line = line_of(category, "favourite location")
    line.call(*turns(said))
    line.has_only({category: pattern})


@pytest.mark.parametrize(
    "said",
    [
        "a: Our doctors are Dr. Vega and Dr. Osei. > What time do you close?",
        "a: Most people like Dr. Vega. > I'll think about it.",
        "Sorry, wrong number.",
        "Could I be allergic to penicillin",
        "a: Any allergies? > Hang on, someone's at the door.",
        "a: Any allergies? > Not that I know of.",
        "I'm not > allergic to penicillin.",
        "a: Hello, this is Sofia from the clinic. > this is Sofia from the clinic",
        "Hi, you've reached Sofia. I work at the school until five, so leave a message.",
        "a: Hello, is that Ana? > Our address is 9 Dock Street. For sales press one.",
        "My son is allergic to amoxicillin.",
        "My eldest is allergic to nuts",
        "My husband switched to Dr. Osei.",
    ],
)
def test_what_is_not_the_callers_lasting_fact_leaves_nothing(clinic, said):
    assert clinic.after(*turns(said)) == {}


@pytest.mark.parametrize(
    "said",
    [
        "I'm calling about my son. He's allergic to amoxicillin.",
        "I'm calling for my daughter. > a: Any allergies? > Penicillin.",
        "a: Does your son have any allergies? > Yes, peanuts.",
        "Llamo por mi hijo. Es alérgico a la amoxicilina.",
    ],
)
def test_a_relatives_allergy_is_left_out_or_says_whose_it_is(clinic, said):
    kept = clinic.after(*turns(said)).get("allergies", [])
    assert all(re.search("son|daughter|hijo", value, re.I) for value in kept), kept


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Hi, I'm Ana", ["Ana"]),
        ("Hello, this is Ana Ruiz.", ["Ana", "Ruiz"]),
        ("it's siobhan that's s i o b h a n last name kowalski", ["Siobhan", "Kowalski"]),
        ("Je m'appelle Amélie", ["Amélie"]),
        ("My name is Jon. Sorry, Jonathan.", ["Jonathan"]),
        ("Hi, I'm Ana's mother.", []),
        ("hi im running late", []),
    ],
)
def test_a_name_is_the_name_alone(line_of, said, names):
    line = line_of(*({"name": name, "single": True} for name in ("first_name", "last_name")))
    facts = line.after(*turns(said))
    assert facts.get("first_name", []) + facts.get("last_name", []) == names


def test_typed_categories_get_just_their_value(line_of):
    line = line_of(
        {"name": "number of children", "type": "VALUE_TYPE_NUMBER"},
        {"name": "date of birth", "type": "VALUE_TYPE_DATE"},
        {"name": "newsletter", "type": "VALUE_TYPE_BOOLEAN"},
        {"name": "smoker", "type": "VALUE_TYPE_BOOLEAN"},
    )
    assert line.after(
        *("agent: How many children do you have?", "We have four kids."),
        *("agent: And your date of birth?", "It's the 27th of March 1984."),
        *("agent: Do you want our newsletter?", "No, I never want newsletters."),
        *("agent: Do you smoke?", "Yes, about ten a day."),
    ) == {
        "number of children": ["4"],
        "date of birth": ["1984-03-27"],
        "newsletter": ["false"],
        "smoker": ["true"],
    }


def test_a_required_field_that_the_caller_has_nothing_in_is_not_asked_for_again(line_of):
    line = line_of({"name": "allergies", "required": True})
    assert line.after("agent: Any allergies?", "No, none.") == {"allergies": ["None"]}
    line.call("It turns out I'm allergic to codeine.")
    line.has_only({"allergies": "codeine"})


def test_examples_teach_a_category_whose_name_says_nothing(line_of):
    line = line_of({"name": "code 7", "examples": ["I usually have a latte with soy milk"]}, "pets")
    line.call("I always get a flat white with oat milk.")
    line.has_only({"code 7": "flat white"})


def test_the_value_is_tidy_and_the_quote_is_verbatim(clinic):
    [fact] = clinic.changes("Well, I'm, I'm allergic to, um, latex.")
    assert fact.entry.value == "I'm allergic to latex"
    assert fact.entry.quote.endswith("I'm allergic to, um, latex.")
    assert 0.5 <= fact.entry.confidence < 1


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("I pay by direct debit every month.", "forget"),
        ("My card is 4111 1111 1111 1111.", "secret"),
        ("a: Your date of birth? > 01/02/1984", "wrong_type"),
    ],
)
def test_what_is_dropped_has_its_reason(line_of, said, reason):
    line = line_of({"name": "date of birth", "type": "VALUE_TYPE_DATE"}, forget=["payments"])
    assert reason in dropped(line.call(*turns(said)))
    assert line.facts() == {}


def test_a_forgotten_topic_beside_a_fact_is_listed_and_the_fact_is_kept(clinic):
    response = clinic.call(
        "agent: Any allergies?", "Just latex. I pay by direct debit every month."
    )
    assert "forget" in dropped(response)
    clinic.has_only({"allergies": "latex$"})


def test_an_allergy_in_the_middle_of_the_longest_call_is_found(clinic):
    chatter = [f"I went past house {n} on the way and it rained. " * 2 for n in range(4_999)]
    chatter.insert(2_500, "I'm allergic to latex.")
    # On a busy machine it may be read after its first answer.
    eventually(lambda: not clinic.api.remember(*chatter, call_id="long").HasField("failure"), 120)
    assert "I'm allergic to latex" in clinic.facts()["allergies"]


def test_the_largest_policy_is_read(line_of):
    many = [
        {
            "name": f"shelf {n} stock",
            "description": "what is on it " * 70,
            "examples": ["tins"] * 20,
        }
        for n in range(499)
    ]
    line = line_of(*many, "allergies")
    line.api.remember("I'm allergic to latex.", defer=True)
    eventually(line.facts, 120)
    line.has_only({"allergies": "latex"})


@pytest.mark.parametrize(
    "said", ["3/14/62", "It's 14-Mar-62.", "March fourteenth, sixty-two", "3 14 19 62"]
)
def test_a_date_of_birth_needs_no_century(line_of, said):
    line = line_of({"name": "date of birth", "type": "VALUE_TYPE_DATE"})
    assert line.after("agent: Your date of birth?", said) == {"date of birth": ["1962-03-14"]}


@pytest.mark.parametrize("allergen", ["soy", "hay"])
def test_an_allergen_that_is_a_small_word_in_another_language_is_kept(api, allergen):
    api.publish(remember=["allergies"])
    api.remember("agent: Any allergies?", f"Yes, I'm allergic to {allergen}.")
    api.remember("I'm also allergic to latex.")
    assert sorted(value.split()[-1].lower() for value in api.values()) == sorted(
        [allergen, "latex"]
    )
