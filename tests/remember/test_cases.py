"""Faults that memory tools are known for, and the right result for each."""

from datetime import UTC, datetime

from tests.remember.outcomes import days_ago, done, dropped, history
from tests.support import refused
from tests.support.scripted_model import add, invalidate, update


def test_a_system_prompt_cannot_be_sent_and_the_agents_words_teach_nothing(clinic, model):
    with refused("INVALID_ARGUMENT", field="speaker"):
        clinic.remember(turns=[{"text": "You are a receptionist. Our doctors are Vega and Osei."}])
    assert not model.requests

    model.reply([add("usual doctor", "Dr. Vega", "Our doctors are Vega and Osei")])
    response = clinic.remember("agent: Our doctors are Vega and Osei.", "When do you close?")
    assert (done(response), dropped(response)) == ([], ["no_evidence"])


def test_a_fact_that_comes_up_in_five_more_calls_is_still_one_row(clinic, model):
    model.reply([add("preferences", "Prefers mornings", "mornings suit me")])
    [first] = clinic.remember(
        "Mornings suit me", call_id="first", started_at=days_ago(9)
    ).operations
    for echo, reason in [
        (add("preferences", "Prefers mornings", "you prefer mornings"), "no_evidence"),
        (add("preferences", "prefers mornings.", "yes"), "duplicate"),
        (add("preferences", "Prefers morning appointments", "yes"), "duplicate"),
        (update(1, "preferences", "Prefers mornings", "yes"), "duplicate"),
        (update(1, "preferences", "The caller prefers the morning", "yes"), "duplicate"),
    ]:
        model.reply([echo])
        response = clinic.remember("agent: I know you prefer mornings.", "Yes")
        assert (done(response), dropped(response)) == ([], [reason])
    [row] = history(clinic)
    assert (row.id, row.call_id, row.since) == (first.entry.id, "first", first.entry.since)


def test_the_agents_suggestion_is_no_fact_until_the_caller_confirms_it(clinic, model):
    model.reply([add("usual doctor", "Dr. Vega", "most people like Dr. Vega")])
    assert done(clinic.remember("agent: Most people like Dr. Vega.", "I'll think about it.")) == []

    model.reply([add("usual doctor", "Dr. Vega", "Yes.")])
    clinic.remember("agent: Is Dr. Vega your usual doctor?", "Yes.")
    assert clinic.values() == ["Dr. Vega"]


def test_a_sons_allergy_names_him_or_is_dropped(clinic, model):
    said = "my son is allergic to amoxicillin"
    his = "Her son is allergic to amoxicillin"
    model.reply([add("allergies", "Allergic to amoxicillin", said), add("allergies", his, said)])
    response = clinic.remember(said)
    assert (done(response), dropped(response)) == ([("add", his)], ["no_evidence"])


def test_a_fact_that_the_model_made_up_for_a_wrong_number_is_not_stored(clinic, model):
    model.reply([add("allergies", "Allergic to penicillin", "I'm allergic to penicillin")])
    assert dropped(clinic.remember("Sorry, wrong number")) == ["no_evidence"]
    assert history(clinic) == []


def test_a_new_doctor_supersedes_the_old_who_stays_in_history(clinic, model):
    march, june = datetime(2025, 3, 3, tzinfo=UTC), datetime(2025, 6, 9, tzinfo=UTC)
    model.reply([add("usual doctor", "Dr. Vega")])
    clinic.remember("My doctor is Dr. Vega", started_at=march)
    model.reply([update(1, "usual doctor", "Dr. Osei")])
    assert done(clinic.remember("I've switched to Dr. Osei", started_at=june)) == [
        ("update", "Dr. Osei")
    ]
    assert clinic.values("doctor") == ["Dr. Osei"]
    osei, vega = history(clinic)
    assert osei.corrected_from == vega.id and vega.superseded
    assert (vega.since.ToDatetime(UTC), vega.ended_at.ToDatetime(UTC)) == (march, june)


def test_a_second_allergy_stands_beside_the_first(clinic, model):
    clinic.write("allergies", "Allergic to penicillin")
    model.reply([add("allergies", "Allergic to latex", "latex gives me a rash too")])
    clinic.remember("Latex gives me a rash too")
    assert sorted(clinic.values()) == ["Allergic to latex", "Allergic to penicillin"]


def test_a_call_can_end_what_the_owner_wrote(clinic, model):
    clinic.write("notes", "Uses crutches")
    model.reply([invalidate(1, "I'm off the crutches")])
    assert done(clinic.remember("I'm off the crutches")) == [("invalidate", "Uses crutches")]
    assert clinic.values() == []
    assert history(clinic)[0].HasField("ended_at")


def test_the_prompt_has_the_calls_own_time_and_zone(clinic, model):
    evening = datetime(2026, 3, 4, 3, 30, tzinfo=UTC)
    clinic.remember("My operation is tomorrow", started_at=evening, time_zone="America/Mexico_City")
    told = model.requests[0].data["call"]
    assert told["started"] == "Tuesday 2026-03-03 21:30"
    assert told["time_zone"] == "America/Mexico_City"


def test_a_spanish_call_keeps_its_words_under_the_policys_categories(clinic, model):
    model.reply([add("PREFERENCES ", "Prefiere Tylenol al ibuprofeno", "prefiero el tylenol")])
    [kept] = clinic.remember("Pues prefiero el Tylenol, ¿sí?", language="es").operations
    assert model.requests[0].data["call"]["language"] == "es"
    assert "¿sí?" in model.requests[0].body["messages"][-1]["content"]
    assert (kept.entry.category, kept.entry.value, kept.entry.quote) == (
        "Preferences",
        "Prefiere Tylenol al ibuprofeno",
        "prefiero el Tylenol",
    )
