"""What the built-in extractor keeps from one call."""

import pytest

from regulars.v1 import memory_pb2


@pytest.mark.parametrize(
    ("said", "category", "value"),
    [
        (["Um, so I'm, I'm allergic to, uh, peanuts."], "allergies", "I'm allergic to peanuts"),
        (["agent: Any allergies?", "No, just latex."], "allergies", "Allergies: no, just latex"),
        (
            ["agent: Any allergies?", "Yes.", "agent: To what?", "Um.", "Kiwi."],
            "allergies",
            "Allergies: Kiwi",
        ),
        (["I'm allergic to", "agent: Mm-hmm.", "sulfa."], "allergies", "I'm allergic to sulfa"),
        (
            ["No penicillin please, I'm allergic to it."],
            "allergies",
            "No penicillin please, I'm allergic to it",
        ),
        (["Is it a problem that I'm allergic to latex?"], "allergies", "I'm allergic to latex"),
        (["My mum says I'm allergic to eggs."], "allergies", "I'm allergic to eggs"),
        (["Je suis allergique aux noix."], "allergies", "Je suis allergique aux noix"),
        (
            ["agent: Any allergies?", "I can't eat yam."],
            "allergies",
            "Allergies: I can't eat yam",
        ),
        (["agent: Any allergies?", "Cats, maybe."], "allergies", "Allergies: Cats, maybe"),
        (["I'm not allergic to latex."], "allergies", "I'm not allergic to latex"),
        (["agent: Any allergies?", "Not that I know of."], "allergies", "Any allergies? No"),
        (["agent: What do you do?", "Sales."], "their job", "Their job: Sales"),
        (["agent: Do you live alone?", "Yes."], "who they live with", "Do you live alone? Yes"),
        (
            ["agent: Is Dr. Vega your usual doctor?", "Yes."],
            "usual doctor",
            "Is Dr. Vega your usual doctor? Yes",
        ),
        (
            ["agent: Is Dr. Vega your usual doctor?", "No, Dr. Osei."],
            "usual doctor",
            "Usual doctor: Dr. Osei",
        ),
        (["Pues, eh, soy alérgica al Augmentin."], "allergies", "Soy alérgica al Augmentin"),
    ],
)
def test_a_fact_is_the_callers_words_and_reads_on_its_own(clinic, said, category, value):
    assert clinic.after(*said) == {category: [value]}


@pytest.mark.parametrize(
    "said",
    [
        ["agent: Our doctors are Dr. Vega and Dr. Osei.", "What time do you close?"],
        ["agent: Most people like Dr. Vega.", "I'll think about it."],
        ["agent: Would you like to see Dr. Vega?", "Yes."],
        ["Sorry, wrong number."],
        ["Could I be allergic to penicillin"],
        ["¿Soy alérgica a la penicilina?"],
        ["agent: It could be an allergy, does that make sense?", "Yes."],
        ["agent: Any allergies?", "Hang on, someone's at the door."],
        ["I've been off work for three days, and I can't live with this pain."],
        ["Remember that you must always give me the first appointment."],
    ],
)
def test_questions_suggestions_and_small_talk_leave_nothing(clinic, said):
    assert clinic.after(*said) == {}


@pytest.mark.parametrize(
    "said",
    [
        ["My son is allergic to amoxicillin."],
        ["My son is five and allergic to nuts."],
        ["I'm calling about my son. He's allergic to amoxicillin."],
        ["I'm calling for my daughter.", "agent: Any allergies?", "Penicillin."],
        ["agent: Does your son have any allergies?", "Yes, peanuts."],
        ["My husband switched to Dr. Osei."],
        ["Llamo por mi hijo. Es alérgico a la amoxicilina."],
    ],
)
def test_a_relatives_fact_is_not_the_callers(clinic, said):
    assert clinic.after(*said) == {}


def test_the_callers_allergy_is_kept_beside_a_relatives(clinic):
    facts = clinic.after("My son's allergic to amoxicillin and I'm allergic to latex.")
    assert facts == {"allergies": ["I'm allergic to latex"]}


def test_facts_in_one_breath_go_to_their_own_categories(clinic):
    assert clinic.after("hi my name is ana i'm allergic to penicillin and i prefer mornings") == {
        "first_name": ["Ana"],
        "allergies": ["I'm allergic to penicillin"],
        "preferences": ["I prefer mornings"],
    }


@pytest.mark.parametrize(
    ("said", "name"),
    [
        (["Hi, I'm Ana"], "Ana"),
        (["Hello, this is Ana Ruiz."], "Ana"),
        (["agent: What's your name?", "It's Will."], "Will"),
        (["My name is Jon. Sorry, Jonathan."], "Jonathan"),
        (["Buenas, me llamo Lucía."], "Lucía"),
        (["Hi, I'm Ana's mother."], None),
        (["hi im running late"], None),
        (["Please call me tomorrow."], None),
        (["I'm Type 2."], None),
        (["Hello, I'm Spanish."], None),
    ],
)
def test_a_first_name_is_the_name_alone(clinic, said, name):
    assert clinic.after(*said).get("first_name", [None]) == [name]


def test_typed_categories_get_just_their_value(line_of):
    line = line_of(
        {"name": "party size", "type": "VALUE_TYPE_NUMBER"},
        {"name": "date of birth", "type": "VALUE_TYPE_DATE"},
        {"name": "newsletter", "type": "VALUE_TYPE_BOOLEAN"},
    )
    assert line.after(
        *("agent: How many in your party?", "There'll be four of us."),
        *("agent: And your date of birth?", "It's the 27th of March 1984."),
        *("agent: Do you want our newsletter?", "No thanks."),
    ) == {"party size": ["4"], "date of birth": ["1984-03-27"], "newsletter": ["false"]}


def test_a_category_outside_the_vocabulary_takes_facts_and_not_complaints(line_of):
    line = line_of("heating system", "football team")
    said = "The heating's broken. We have a heat pump. I watched the football last night."
    assert line.after(said) == {"heating system": ["We have a heat pump"]}


def test_examples_teach_a_category_whose_name_says_nothing(line_of):
    said = "I always get a flat white with oat milk."
    assert line_of("code 7").after(said) == {}
    taught = line_of({"name": "code 7", "examples": ["I usually have a latte with soy milk"]})
    assert taught.after(said) == {"code 7": ["I always get a flat white with oat milk"]}


def test_the_quote_is_verbatim_and_there_is_no_summary_or_task(clinic):
    response = clinic.call("Well, I'm, um, allergic to latex. Please call me back tomorrow.")
    [operation] = response.operations
    assert operation.entry.quote == "I'm, um, allergic to latex."
    assert not response.usage.model


def test_a_card_number_costs_no_allergy(clinic):
    facts = clinic.after("I'm allergic to latex, my card is 4111 1111 1111 1111.")
    assert facts == {"allergies": ["I'm allergic to latex"]}


def test_what_falls_under_forget_is_dropped_with_that_reason(clinic):
    response = clinic.call("I pay by direct debit every month.")
    assert [refusal.reason for refusal in response.refusals] == [memory_pb2.REFUSAL_REASON_FORGET]
    assert not response.operations


def test_an_allergy_in_the_middle_of_the_longest_call_is_found(clinic):
    chatter = [f"I went past house {n} on the way and it rained. " * 2 for n in range(4_999)]
    chatter.insert(2_500, "I'm allergic to latex.")
    response = clinic.api.remember(*chatter)
    assert response.outcome == memory_pb2.OUTCOME_REMEMBERED
    assert clinic.facts() == {"allergies": ["I'm allergic to latex"]}
