"""How the built-in extractor treats what is already held, and changes of mind."""

import pytest

from regulars.v1 import entry_pb2


def test_a_switch_supersedes_the_old_doctor_and_links_to_them(clinic):
    [vega] = clinic.call("My doctor is Dr. Vega.").operations
    [osei] = clinic.call("I've switched to Dr. Osei.").operations
    assert (osei.op, osei.entry.corrected_from) == (entry_pb2.OP_UPDATE, vega.entry.id)
    assert clinic.facts() == {"usual doctor": ["I've switched to Dr. Osei"]}


@pytest.mark.parametrize(
    "said",
    [
        ["I want to see Dr. Osei."],
        ["I'm thinking of switching to Dr. Osei."],
        ["I used to see Dr. Osei."],
        ["agent: Is it with Dr. Vega?", "No, it's for a blood test at St Mary's."],
    ],
)
def test_mentioning_another_doctor_is_no_switch(clinic, said):
    clinic.holds("usual doctor", "Dr. Vega")
    assert clinic.after(*said) == {"usual doctor": ["Dr. Vega"]}


def test_a_preference_that_is_repeated_stays_one_row_with_its_first_call(clinic):
    [first] = clinic.call("I prefer mornings.").operations
    for said in (
        ["agent: I see you prefer mornings. Shall I book nine?", "Yes please."],
        ["agent: You prefer mornings, right?", "Yes, mornings are best."],
        ["I still prefer morning appointments."],
    ):
        assert not clinic.call(*said).operations
    [fact] = clinic.api.recall().facts
    assert (fact.entry.id, fact.entry.call_id) == (first.entry.id, first.entry.call_id)


@pytest.mark.parametrize(
    "said", ["Latex gives me a rash too.", "Actually I'm allergic to latex now."]
)
def test_a_second_allergy_goes_beside_the_first(clinic, said):
    clinic.holds("allergies", "Allergic to penicillin")
    held, new = clinic.after(said)["allergies"]
    assert held == "Allergic to penicillin"
    assert "latex" in new.lower()


@pytest.mark.parametrize("single", [False, True])
@pytest.mark.parametrize(
    "said",
    [
        ["agent: Any allergies?", "No."],
        ["agent: Are you still allergic to penicillin?", "No."],
        ["agent: And no allergies?", "Yes, that's right."],
        ["I don't have any allergies."],
        ["I don't take penicillin anymore."],
        ["My son is no longer allergic to penicillin."],
    ],
)
def test_a_denial_never_displaces_a_held_allergy(line_of, said, single):
    line = line_of({"name": "allergies", "single": single})
    line.holds("allergies", "Penicillin: do not prescribe")
    assert line.after(*said) == {"allergies": ["Penicillin: do not prescribe"]}


def test_a_field_that_holds_one_value_keeps_both_allergies_in_it(line_of):
    line = line_of({"name": "allergies", "single": True})
    line.holds("allergies", "Penicillin")
    facts = line.after("I'm also allergic to latex.")
    assert facts == {"allergies": ["Penicillin. I'm also allergic to latex"]}


def test_a_no_typed_without_its_comma_does_not_turn_an_allergy_into_a_denial(clinic):
    clinic.holds("allergies", "Allergic to penicillin")
    facts = clinic.after("agent: Shall I order amoxicillin?", "no im allergic to penicillin")
    assert facts == {"allergies": ["Allergic to penicillin"]}


def test_an_allergy_replaces_an_earlier_no(clinic):
    clinic.call("agent: Any allergies?", "No.")
    assert clinic.after("I'm allergic to codeine.") == {"allergies": ["I'm allergic to codeine"]}


def test_a_sons_allergy_on_file_does_not_hide_the_callers_own(clinic):
    clinic.holds("allergies", "Son is allergic to nuts")
    facts = clinic.after("I'm allergic to nuts.")
    assert facts == {"allergies": ["I'm allergic to nuts", "Son is allergic to nuts"]}


def test_no_longer_changes_the_fact_that_it_names_and_no_other(clinic):
    clinic.holds("allergies", "Allergic to penicillin")
    clinic.holds("allergies", "Allergic to latex")
    assert clinic.after("I'm no longer allergic to latex.") == {
        "allergies": ["Allergic to penicillin", "I'm no longer allergic to latex"]
    }


def test_ending_one_allergy_of_a_list_keeps_the_rest(clinic):
    clinic.holds("allergies", "Allergic to penicillin and latex")
    amended = "Allergic to penicillin and latex. Since then: I'm no longer allergic to latex"
    assert clinic.after("I'm no longer allergic to latex.") == {"allergies": [amended]}
    assert clinic.after("I'm no longer allergic to latex.") == {"allergies": [amended]}
    assert amended in clinic.after("I'm allergic to latex.")["allergies"]


def test_what_is_over_ends_without_becoming_a_fact(line_of):
    line = line_of("their car", "home branch")
    line.holds("their car", "Drives a Ford Fiesta")
    line.holds("home branch", "Leeds")
    assert line.after("I sold the Fiesta. I sold my house in Leeds.") == {"home branch": ["Leeds"]}


def test_a_change_replaces_its_rival_and_leaves_other_preferences(clinic):
    clinic.holds("preferences", "Prefers mornings")
    clinic.holds("preferences", "Prefers text messages")
    assert clinic.after("I prefer afternoons now.") == {
        "preferences": ["I prefer afternoons now", "Prefers text messages"]
    }


@pytest.mark.parametrize(
    "said",
    [
        ["I prefer mornings.", "agent: Noted.", "Actually no, make it afternoons."],
        ["I prefer mornings. Hmm, actually, afternoons are better."],
        ["Prefiero las mañanas.", "agent: Muy bien.", "No, espere, mejor por la tarde."],
    ],
)
def test_a_later_change_of_mind_in_the_call_wins(clinic, said):
    [value] = clinic.after(*said)["preferences"]
    assert "afternoons" in value.lower() or "tarde" in value


def test_a_growing_thread_changes_memory_once_for_each_change(clinic):
    thread, changes = [], []
    for message in (
        "i prefer mornings",
        "my doctor is Dr. Vega",
        "thanks",
        "actually afternoons are better",
        "i've switched to Dr. Osei",
        "see you then",
        "ok",
    ):
        thread += [message, "agent: Thanks for your message."]
        changes.append(len(clinic.call(*thread, call_id="thread").operations))
    assert changes == [1, 1, 0, 1, 1, 0, 0]
    assert clinic.facts() == {
        "preferences": ["Afternoons are better"],
        "usual doctor": ["I've switched to Dr. Osei"],
    }
