"""How the reader treats what is already held, and changes of mind."""

import pytest

from regulars.v1 import entry_pb2
from tests.reader.talk import turns


def test_a_switch_supersedes_the_old_doctor_and_links_to_them(clinic):
    [vega] = clinic.changes("My doctor is Dr. Vega.")
    [osei] = clinic.changes("I've switched to Dr. Osei.")
    assert (osei.op, osei.entry.corrected_from) == (entry_pb2.OP_UPDATE, vega.entry.id)
    clinic.has_only({"usual doctor": "Osei"})


@pytest.mark.parametrize(
    "said",
    [
        "I'm thinking of switching to Dr. Osei.",
        "I used to see Dr. Osei.",
        "a: Is it with Dr. Vega? > No, it's for a blood test at St Mary's.",
    ],
)
def test_mentioning_another_doctor_is_no_switch(clinic, said):
    clinic.holds("usual doctor", "Dr. Vega")
    assert clinic.after(*turns(said)) == {"usual doctor": ["Dr. Vega"]}


@pytest.mark.parametrize(
    ("category", "held", "said"),
    [
        (
            "preferences",
            "Prefers mornings",
            "a: You prefer mornings, right? > Yes, mornings are best.",
        ),
        ("preferences", "Prefers mornings", "I still prefer morning appointments."),
        ("allergies", "Latex", "a: I have you down as allergic to latex? > yeah"),
        ("allergies", "Allergic to penicillin", "a: Amoxicillin? > no im allergic to penicillin"),
    ],
)
def test_a_restatement_stays_one_row(clinic, category, held, said):
    entry = clinic.holds(category, held)
    assert not clinic.changes(*turns(said))
    assert [fact.entry.id for fact in clinic.api.recall().facts] == [entry.id]


@pytest.mark.parametrize(
    ("category", "held", "said"),
    [
        ("medications", "Warfarin", "They took me off the warfarin."),
        ("allergies", "Penicillin", "I am not allergic to penicillin any more"),
        ("open problems", "No heat in the apartment", "The heat got fixed"),
        ("animaux", "Un chat", "non je n'ai plus de chat"),
        ("their car", "Drives a Ford Fiesta", "I sold the Fiesta."),
    ],
)
def test_what_is_over_ends_without_becoming_a_fact(line_of, category, held, said):
    line = line_of(category, "home branch")
    line.holds(category, held)
    line.holds("home branch", "Leeds")
    assert line.after(said) == {"home branch": ["Leeds"]}


@pytest.mark.parametrize(
    ("held", "said"),
    [
        ("Vitamin C", "I also take vitamin D."),
        ("Prednisone", "I'm on prednisolone as well."),
        ("I take metformin every day", "I take lisinopril every day."),
    ],
)
def test_a_similar_medicine_is_another_one(clinic, held, said):
    clinic.holds("medications", held)
    assert len(clinic.after(said)["medications"]) == 2


def test_what_ends_later_in_the_same_call_is_not_kept(line_of):
    assert line_of("pets").after("I have a dog", "agent: How is he?", "My dog died") == {}


@pytest.mark.parametrize("single", [False, True])
@pytest.mark.parametrize(
    "said",
    [
        "a: Any allergies? > No.",
        "a: Are you still allergic to penicillin? > No.",
        "a: And no allergies? > Yes, that's right.",
        "I don't have any allergies.",
        "I don't take penicillin anymore.",
        "My son is no longer allergic to penicillin.",
    ],
)
def test_a_denial_never_displaces_a_held_allergy(line_of, said, single):
    line = line_of({"name": "allergies", "single": single})
    line.holds("allergies", "Penicillin: do not prescribe")
    assert line.after(*turns(said)) == {"allergies": ["Penicillin: do not prescribe"]}


@pytest.mark.parametrize(
    "said",
    [
        "Latex gives me a rash too.",
        "Actually I'm allergic to latex now.",
        "I'm allergic to amoxicillin.",
    ],
)
def test_a_second_allergy_goes_beside_the_first(clinic, said):
    clinic.holds("allergies", "Allergic to penicillin")
    clinic.call(said)
    clinic.has_only({"allergies": "^Allergic to penicillin$ & latex|amoxicillin"})


def test_a_field_that_holds_one_value_keeps_both_allergies_in_it(line_of):
    line = line_of({"name": "allergies", "single": True})
    line.holds("allergies", "Penicillin")
    line.call("I'm also allergic to latex.")
    line.has_only({"allergies": "penicillin.*latex"})


def test_a_medicine_leaves_no_known_allergies_alone_and_an_allergy_replaces_it(clinic):
    clinic.holds("allergies", "No known allergies")
    clinic.call("I'm on amoxicillin until Friday.")
    clinic.has_only({"allergies": "^No known allergies$", "medications": "amoxicillin"})
    clinic.call("I'm allergic to codeine.")
    clinic.has_only({"allergies": "codeine", "medications": "amoxicillin"})


def test_a_sons_allergy_on_file_does_not_hide_the_callers_own(clinic):
    clinic.holds("allergies", "Son is allergic to nuts")
    clinic.call("I'm allergic to nuts.")
    clinic.has_only({"allergies": "^Son & ^I'm allergic to nuts"})


@pytest.mark.parametrize(
    "held", [["Allergic to penicillin", "Allergic to latex"], ["Allergic to penicillin and latex"]]
)
def test_no_longer_ends_the_allergy_that_it_names_and_no_other(clinic, held):
    for value in held:
        clinic.holds("allergies", value)
    assert clinic.after("I'm no longer allergic to latex.") == {
        "allergies": ["Allergic to penicillin"]
    }


def test_a_change_replaces_its_rival_and_leaves_other_preferences(clinic):
    clinic.holds("preferences", "Prefers mornings")
    clinic.holds("preferences", "Prefers text messages")
    clinic.call("I prefer afternoons now.")
    clinic.has_only({"preferences": "afternoons & text messages"})


def test_a_later_change_of_mind_in_the_call_wins(clinic):
    clinic.call("I prefer mornings.", "agent: Noted.", "Actually no, I prefer afternoons.")
    clinic.has_only({"preferences": "afternoons"})


def test_a_growing_thread_changes_memory_once_for_each_change(clinic):
    thread, changes = [], []
    for message in (
        "i prefer mornings",
        "my doctor is Dr. Vega",
        "thanks",
        "actually i prefer afternoons now",
        "i've switched to Dr. Osei",
        "see you then",
    ):
        thread += [message, "agent: Thanks for your message."]
        changes.append(len(clinic.changes(*thread, call_id="thread")))
    assert changes == [1, 1, 0, 1, 1, 0]
    clinic.has_only({"preferences": "afternoons", "usual doctor": "Osei"})
