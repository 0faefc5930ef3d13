"""A day's calls, its events and the open tasks, across callers."""

import pytest

from regulars.v1 import activity_pb2 as pb
from regulars.v1 import entry_pb2, memory_pb2
from tests.search.facts import days_ago
from tests.support import refused
from tests.support.api import AGENT, NUMBER
from tests.support.scripted_model import add, invalidate

OTHER = "+34600999999"


@pytest.fixture
def clinic(model_api, model):
    model_api.publish()
    model_api.publish("shop")
    model.reply([add("allergies", "Latex"), add("pets", "a dog")], "", ["Send the form"])
    model_api.remember("Latex, and a dog", call_id="first", started_at=days_ago(3))
    model.reply([invalidate(1, "no latex allergy")])
    model_api.remember("I have no latex allergy", call_id="second", started_at=days_ago(1))
    model_api.remember("Hello", agent="shop", caller=OTHER, started_at=days_ago(0.9))
    return model_api


def calls(api, start=5, end=0, **fields):
    request = pb.ListCallsRequest(start=days_ago(start), end=days_ago(end), **fields)
    return api.activity.ListCalls(request)


def events(api, **fields):
    return api.activity.ListEvents(pb.ListEventsRequest(**fields)).events


def tasks(api, **fields):
    return api.activity.ListTasks(pb.ListTasksRequest(**fields))


def test_a_periods_calls_come_newest_first_with_what_they_kept_and_dropped(clinic):
    found = calls(clinic)
    assert [call.call_id for call in found.calls] == ["", "second", "first"]
    assert (found.total_calls, found.total_operations) == (3, 3)
    first = found.calls[2]
    assert first.caller.number == NUMBER
    assert [each.entry.value for each in first.operations] == ["Latex", "Send the form"]
    assert [(r.reason, r.count) for r in found.total_refusals] == [
        (memory_pb2.REFUSAL_REASON_OUTSIDE_POLICY, 1)
    ]
    assert "dog" not in str(found) and OTHER not in str(found)
    assert [call.call_id for call in calls(clinic, 2, agent=AGENT).calls] == ["second"]


def test_pages_of_calls_have_each_once_and_the_whole_periods_totals(clinic):
    request = pb.ListCallsRequest(start=days_ago(5), end=days_ago(0), page_size=2)
    first = clinic.activity.ListCalls(request)
    request.page_token = first.next_page_token
    second = clinic.activity.ListCalls(request)
    assert [len(first.calls), len(second.calls), second.total_calls] == [2, 1, 3]
    assert (second.calls[0].call_id, second.next_page_token) == ("first", "")


def test_an_ending_is_an_event_with_its_time_and_who_did_it(clinic):
    (task,) = tasks(clinic).tasks
    clinic.memory.Retract(memory_pb2.RetractRequest(agent=AGENT, id=task.id))
    closed, ended, *added = events(clinic)
    assert {closed.operation.op, ended.operation.op} == {entry_pb2.OP_INVALIDATE}
    assert (bool(closed.key_id), closed.call_id) == (True, "")
    assert (ended.key_id, ended.call_id) == ("", "second")
    assert [event.call_id for event in added] == ["first", "first"]
    assert list(events(clinic, start=days_ago(2), end=days_ago(0.5))) == [ended]
    assert tasks(clinic).total == 0


def test_requests_to_be_forgotten_are_listed_apart(api):
    api.publish()
    api.write("", "Send the form", kind="KIND_TASK")
    assert api.remember("Please delete everything you have about me.").asked_to_be_forgotten
    assert [tasks(api, forget_requests=only).total for only in (True, False, None)] == [1, 1, 2]
    assert tasks(api, forget_requests=False).tasks[0].value == "Send the form"


def test_a_key_sees_only_its_agents_and_nobody_sees_an_erased_caller(clinic):
    limited = clinic.new_key("owner", agents=["shop"])
    assert (calls(limited).total_calls, len(events(limited)), tasks(limited).total) == (1, 0, 0)
    clinic.reset()
    assert (calls(clinic).total_calls, len(events(clinic)), tasks(clinic).total) == (1, 0, 0)


@pytest.mark.parametrize(("start", "end"), [(32, 0), (0, 1)])
def test_a_period_that_is_too_long_or_backwards_is_refused(api, start, end):
    with refused("INVALID_ARGUMENT", "end"):
        calls(api, start, end)
