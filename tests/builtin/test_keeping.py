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


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        (
            ["Fridays are best for me.", "Also codeine gives me a rash."],
            {"preferences": ["Fridays are best for me"], "allergies": ["Codeine gives me a rash"]},
        ),
        (["I prefer mornings.", "And mind the step."], {"preferences": ["I prefer mornings"]}),
        (
            ["I'm allergic to nuts.", "And latex."],
            {"allergies": ["I'm allergic to nuts and latex"]},
        ),
        (["I've moved. I'm allergic to Zinnat."], {"allergies": ["I'm allergic to Zinnat"]}),
    ],
)
def test_a_sentence_joins_the_last_only_when_it_goes_on_from_it(clinic, said, facts):
    assert clinic.after(*said) == facts


@pytest.mark.parametrize(
    ("category", "said", "value"),
    [
        ("medication", ["agent: Are you taking anything?", "Warfarin."], "Medication: Warfarin"),
        ("sports they do", ["I play squash."], "I play squash"),
        ("property type", ["We own a second floor flat."], "We own a second floor flat"),
        ("kind of property", ["We want a bungalow."], "We want a bungalow"),
        ("kind of property", ["I have a question about a bungalow."], None),
        ("boiler", ["We've got a gas combi boiler."], "We've got a gas combi boiler"),
        ("instrument", ["I've been playing cello for years."], "I've been playing cello for years"),
        ("alergias", ["No tolero el gluten."], "No tolero el gluten"),
        ("alergias", ["No tolero la espera."], None),
        ("allergies", ["Henna makes my skin blister."], "Henna makes my skin blister"),
        ("diet", ["I'm vegan so they have to be soya."], "I'm vegan, they have to be soya"),
        ("diet", ["My son's vegan so they have to be soya."], None),
        (
            "policy number",
            ["agent: Which policy is it?", "My number is 55 210."],
            "Policy number: My number is 55 210",
        ),
    ],
)
def test_plain_statements_and_answers_are_kept_whole(line_of, category, said, value):
    assert line_of(category).after(*said) == ({category: [value]} if value else {})


def test_a_change_announced_first_and_named_next_supersedes(line_of):
    line = line_of("address")
    line.holds("address", "I live at 3 King Street")
    said = "We've just moved, we're at 9 Quay Road"
    assert line.after(said) == {"address": [said]}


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
