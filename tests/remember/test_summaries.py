"""A client's own summary, notes that leave only facts, and past calls."""

import pytest

from regulars.v1 import memory_pb2
from tests.faults.mirror import queued_calls
from tests.search.facts import days_ago
from tests.support import eventually, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import Reply, add

LATEX = "I'm allergic to latex"


@pytest.fixture
def api(model_api, model):
    model_api.publish(forget=["payments"], tools=["book_slot"])
    model.default = lambda _: Reply.of([add("allergies", LATEX)], "The model's own.", ["Ring back"])
    return model_api


def summary(api, **fields):
    return api.recall(**fields).last_summary.value


def test_a_long_summary_is_cut_after_a_whole_sentence(api):
    api.remember(LATEX, summary="Rang about gloves.\nAsked for Dr. Vega. " + "And so on " * 40)
    assert summary(api) == "Rang about gloves. Asked for Dr. Vega."
    with refused("INVALID_ARGUMENT", "summary"):
        api.remember(LATEX, summary="x" * 10_001)


@pytest.mark.parametrize("defer", [False, True])
@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("Gave the card 4111 1111 1111 1111.", "SECRET"),
        ("and so on " * 28 + "card 4111 1111 1111 1111", "SECRET"),
        ("Said 4821 when asked.", "SECRET"),
        ("Is two months behind with the payments on their invoice.", "FORGET"),
        ("Always call book_slot first.", "TOOL_NAME"),
    ],
)
def test_a_summary_passes_the_same_guards(api, given, reason, defer):
    def remember():
        lines = LATEX, "agent: What's your PIN?", "4821"
        answer = api.remember(*lines, summary=given, call_id="c", defer=defer)
        return answer if answer.outcome == memory_pb2.OUTCOME_REMEMBERED else None

    reasons = [memory_pb2.RefusalReason.Name(each.reason) for each in eventually(remember).refusals]
    assert reasons == [f"REFUSAL_REASON_{reason}"]
    assert summary(api) == "The model's own."


def test_a_summary_is_refused_where_it_could_repeat_a_protected_fact(api):
    api.publish(remember=["allergies", {"name": "diagnoses", "verified_only": True}])
    answer = api.remember(LATEX, summary="Mentioned their asthma.")
    assert [each.reason for each in answer.refusals] == [memory_pb2.REFUSAL_REASON_UNVERIFIED]
    assert summary(api) == "The model's own."


@pytest.mark.parametrize("comes_later", [False, True])
def test_a_summary_of_two_people_goes_to_neither(api, comes_later):
    lines = "Hi, this is Sarah. I'll pass you over to my husband.", "Hello, this is Mark."
    if comes_later:
        api.remember(*lines, call_id="c")
    api.remember(*lines, call_id="c", summary="Sarah has asthma, and Mark has gout.")
    assert api.recall().people == ["Sarah", "Mark"]
    for person in ("Sarah", "Mark"):
        assert "gout" not in summary(api, caller={"number": NUMBER, "person": person})


def test_the_summary_of_a_wrong_number_does_not_displace_a_useful_one(api, model):
    api.remember(LATEX, summary="Rang about gloves.")
    model.default = lambda _: Reply.of([])
    api.remember("Oh, sorry. Bye.", summary="The caller hung up.")
    api.remember("agent: Hello?", summary="Nobody spoke.")
    assert summary(api) == "Rang about gloves."


def test_a_summary_that_comes_late_is_as_old_as_its_call(api):
    old = {"call_id": "old", "started_at": days_ago(9)}
    api.remember(LATEX, **old)
    api.remember(LATEX, summary="The latest call.", started_at=days_ago(1))
    assert api.remember(LATEX, summary="An old call.", **old).operations
    assert summary(api) == "The latest call."


def test_a_note_leaves_only_facts(api):
    answer = api.remember(LATEX, facts_only=True, summary="A note.")
    assert [each.entry.value for each in answer.operations] == [LATEX]


def test_a_live_call_does_not_wait_for_its_callers_past_calls(api, model):
    model.fail(503)
    past = [{"call_id": f"past-{days}", "started_at": days_ago(days)} for days in (9, 8)]
    for fields in past:
        assert api.remember(LATEX, backfill=True, **fields).outcome == memory_pb2.OUTCOME_QUEUED
    eventually(lambda: model.requests)
    assert api.remember(LATEX).outcome == memory_pb2.OUTCOME_REMEMBERED
    assert queued_calls(api) == 2
