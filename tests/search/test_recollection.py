"""What a Recall holds besides the best six."""

import pytest

from tests.search.facts import ALLERGY, SMALL_TALK, days_ago, store


@pytest.mark.parametrize("query", ["", "  ", "…?"])
def test_the_greeting_ranks_by_recency(api, query):
    api.publish()
    store(api, SMALL_TALK[:8])
    assert api.values(query) == SMALL_TALK[7:1:-1]


def test_the_greeting_puts_the_surer_of_two_facts_first(api):
    api.publish()
    since = days_ago(3)
    store(api, ["Is surely a teacher"], since=since, confidence=0.95)
    store(api, ["May be a nurse"], since=since, confidence=0.4)
    assert api.values() == ["Is surely a teacher", "May be a nurse"]


@pytest.mark.parametrize("query", ["", "where do I park?", "penicillin"])
def test_pinned_facts_come_first_on_top_of_the_six(api, query):
    api.publish(remember=[{"name": "allergies", "pinned": True}])
    api.write("Allergies", ALLERGY, since=days_ago(900))
    store(api, SMALL_TALK)
    facts = api.recall(query).facts
    assert facts[0].entry.value == ALLERGY
    assert [fact.pinned for fact in facts] == [True] + [False] * 6


def test_only_the_last_summary_and_the_open_tasks_come_back_and_not_as_facts(api):
    api.publish()
    api.write("", "Asked about prices", kind="KIND_SUMMARY", since=days_ago(9))
    api.write("", "Booked a check-up", kind="KIND_SUMMARY", since=days_ago(2))
    store(api, ["Ring back with the results"], kind="KIND_TASK", category="")
    reply = api.recall("my check-up")
    assert reply.last_summary.value == "Booked a check-up"
    assert [task.value for task in reply.open_tasks] == ["Ring back with the results"]
    assert not reply.facts
    assert not reply.degraded


def test_a_required_field_is_named_until_it_is_known(api):
    api.publish(remember=[{"name": name, "required": True} for name in ("first_name", "town")])
    assert api.recall().unknown_fields == ["first_name", "town"]
    api.write("First name", "Ana")
    assert api.recall().unknown_fields == ["town"]


def test_each_write_shows_in_the_next_recall_on_any_replica(api, replica):
    api.publish()
    for reader in (api, api.on(replica)):
        for doctor in ("Dr. Vega", "Dr. Osei"):
            api.write("usual doctor", doctor, replace=True)
            reply = reader.recall("my physician")
            assert [fact.entry.value for fact in reply.facts] == [doctor]
            assert not reply.degraded


def test_a_crowded_pinned_category_is_cut_and_counted_and_pushes_out_no_other(api):
    api.publish(remember=[{"name": name, "pinned": True} for name in ("notes", "allergies")])
    api.write("allergies", ALLERGY, since=days_ago(900))
    api.write("notes", "Keeps bees", since=days_ago(800))
    notes = [f"Order {n}" for n in range(200)]
    store(api, notes, category="notes")
    reply = api.recall("my bees", limit=1)
    assert {fact.entry.value for fact in reply.facts} == {ALLERGY, *notes[-49:], "Keeps bees"}
    assert all(fact.pinned for fact in reply.facts)
    assert reply.pinned_left_out == 202 - 51
