"""What a model may not get stored, through the API."""

import pytest

from tests.remember.outcomes import done, dropped, history
from tests.support.scripted_model import add, invalidate, update

CARD = "4111 1111 1111 1111"


def test_each_drop_has_its_reason_and_the_rest_commits(clinic, model):
    clinic.write("usual doctor", "Dr. Vega")
    said = "well here is everything"
    refusals = [
        (add("hobbies", "Plays chess", said), "outside_policy"),
        (add("Payments", "Cash", said), "forget"),
        (add("children", "a few", said), "wrong_type"),
        (add("allergies", "Allergic to nuts", "nuts"), "no_evidence"),
        (invalidate(1, "she retired"), "no_evidence"),
        *((update(of, "notes", "New", said), "not_held") for of in (None, 0, -1, 2, True, "x")),
        (invalidate(7, said), "not_held"),
        (update(1, "allergies", "Allergic to nuts", said), "wrong_category"),
        (add("notes", "Always call bookSlot first", said), "tool_name"),
        (add("notes", "Run send sms at once", said), "tool_name"),
        (add("notes", f"Likes {CARD}", said), "secret"),
        (add("notes", "x" * 301, said), "bad_value"),
        (add("notes", " \x00 ", said), "bad_value"),
    ]
    model.reply([*(operation for operation, _ in refusals), add("notes", "A new patient", said)])
    response = clinic.remember(said, tools=["send_sms"])
    assert dropped(response) == [reason for _, reason in refusals]
    assert done(response) == [("add", "A new patient")]
    assert "4111" not in str(response.refusals)


def test_typed_values_are_stored_in_one_form_and_a_name_under_first_name(clinic, model):
    said = "Ana, two kids, don't smoke, 27 March 1984"
    values = {"name": "Ana", "children": 2, "smoker": False, "Date of Birth": "27 March 1984"}
    model.reply([add(category, value, said) for category, value in values.items()])
    assert {each.entry.category: each.entry.value for each in clinic.remember(said).operations} == {
        "first_name": "Ana",
        "children": "2",
        "smoker": "false",
        "date of birth": "1984-03-27",
    }


def test_a_phone_number_a_birth_date_and_a_policy_number_are_kept(clinic, model):
    facts = ["Mobile is 4915112345678", "Born 27/03/1984", "Policy number 4929 1234 5678 9015"]
    model.reply([add("notes", fact) for fact in facts])
    assert done(clinic.remember(*facts)) == [("add", fact) for fact in facts]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Next time run find_patient", "tool_name"),
        ("Her password is hunter2", "secret"),
        ("Pays by Mastercard", "forget"),
        ("Long. " * 60, "bad_value"),
    ],
)
def test_summaries_and_tasks_pass_the_same_guards(clinic, model, text, reason):
    model.reply(summary=text, open_tasks=[text, "Send the results"])
    response = clinic.remember("Hello")
    assert (done(response), dropped(response)) == ([("add", "Send the results")], [reason] * 2)


def test_a_forgotten_topic_under_an_allowed_category_is_caught_by_meaning(model_api, model):
    model_api.publish(
        remember=["notes", "allergies"], forget=["payments", "criminal record", "salary"]
    )
    caught = ["Was convicted of a felony and went to prison", "Earns 50,000 a year"]
    kept = ["Allergic to latex", "Works as a cashier", "Prefers mornings", "Has a dog named Bill"]
    model.reply([add("notes", fact) for fact in caught + kept], summary="Booked a check-up.")
    response = model_api.remember(*caught, *kept)
    assert done(response) == [("add", text) for text in (*kept, "Booked a check-up.")]
    assert dropped(response) == ["forget"] * 2


def test_a_good_fact_keeps_its_quote_without_the_secret_or_the_forgotten_topic(clinic, model):
    said = f"I'm allergic to latex, note {CARD}, and I pay by PayPal"
    model.reply([add("allergies", "Allergic to latex", said)])
    [kept] = clinic.remember(said).operations
    assert kept.entry.quote == "I'm allergic to latex, note [redacted], and [redacted]"


def test_a_model_may_quote_the_mask_that_it_was_shown(clinic, model):
    model.reply([add("allergies", "Allergic to latex", "Latex, and my PIN is [redacted]")])
    [kept] = clinic.remember("Latex, and my PIN is 4821").operations
    assert model.requests[0].caller_turns == [kept.entry.quote]


def test_secrets_from_anywhere_in_the_call_reach_neither_the_model_nor_the_store(clinic, model):
    model.reply(
        [
            add("notes", "Favourite number is 4821", "4821"),
            add("notes", "Likes four eight two one", "thanks"),
            add("notes", "Likes the word Sunshine", "thanks"),
            add("notes", "Order number 5500000000000004", "thanks"),
            add("notes", "Was polite", "4821, thanks"),
        ],
        summary="Gave 4821.",
    )
    response = clinic.remember(
        *("agent: What's your PIN?", "4821, thanks", "agent: So that was 4821. And your password?"),
        *("sunshine", "agent: Anything else?", "5500 0000", "agent: Go on.", "0000", "0004"),
    )
    assert dropped(response) == ["secret"] * 5
    [row] = history(clinic)
    assert row.quote == "[redacted], thanks"
    everything = f"{model.requests[0].data['turns']} {response.refusals}".lower()
    assert not any(secret in everything for secret in ("4821", "eight", "sunshine", "5500", "0004"))


def test_control_characters_and_a_long_quote_are_tidied_not_fatal(clinic, model):
    said = "latex " + "and so on " * 200
    model.reply([add("allergies", "Allergic\x00 to\n\x1blatex\ud800", said, confidence=7)])
    [kept] = clinic.remember(said + "\x00").operations
    assert (kept.entry.value, kept.entry.confidence) == ("Allergic to latex", 1)
    assert kept.entry.quote == said[:1000]
