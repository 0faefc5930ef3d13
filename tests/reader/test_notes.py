"""What the reader notes about the call itself."""

import pytest

CALL = (
    "agent: Elm Clinic, this is Sofia. How can I help?",
    "hi it's mark delaney um i need a repeat prescription for my inhaler",
    "agent: Of course. That's ordered for Friday. I'll text you when it's ready.",
    "great thanks bye",
)


def test_the_summary_and_promises_are_in_the_calls_own_words(clinic):
    response = clinic.call(*CALL)
    recalled = clinic.api.recall()
    assert "repeat prescription" in recalled.last_summary.value
    assert [task.value for task in recalled.open_tasks] == ["I'll text you when it's ready"]
    assert (response.speaker, response.asked_to_be_forgotten) == ("Mark Delaney", False)
    assert not response.usage.model


def test_a_kept_promise_is_closed_and_another_stays_open(clinic):
    for task in ("Email the referral letter", "Call back about parking"):
        clinic.api.write("", task, kind="KIND_TASK")
    clinic.call("agent: Did the referral letter reach you?", "Yes, I got the email, thank you.")
    assert [task.value for task in clinic.api.recall().open_tasks] == ["Call back about parking"]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("please delete everything you have on me", True),
        ("Quiero que borren todos mis datos.", True),
        ("Oh, forget it, I'll ring tomorrow.", False),
        ("Can you delete Tuesday's appointment?", False),
    ],
)
def test_a_request_to_be_forgotten_is_shown_and_erases_nothing(clinic, said, asked):
    clinic.holds("allergies", "Latex")
    assert clinic.call(said, call_id="one").asked_to_be_forgotten is asked
    assert clinic.call(said, call_id="one").asked_to_be_forgotten is asked
    tasks = [task.value for task in clinic.api.recall().open_tasks]
    assert tasks == ["The caller asked to be forgotten."] * asked
    assert clinic.facts() == {"allergies": ["Latex"]}
