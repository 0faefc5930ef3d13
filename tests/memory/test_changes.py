import pytest

from regulars.v1 import memory_pb2 as pb
from tests.support import as_caller, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import add, invalidate, update


def changes(api, **fields):
    return api.memory.Changes(pb.ChangesRequest(**fields))


def values(entries):
    return [entry.value for entry in entries]


@pytest.fixture
def two_agents(api):
    api.publish()
    api.publish("pharmacy")
    api.write("notes", "one")
    api.write("notes", "two", agent="pharmacy")
    api.write("notes", "three", caller="+34600999999")
    return api


def test_history_is_newest_commit_first_for_whatever_is_asked(two_agents):
    api = two_agents
    assert values(changes(api).history) == ["three", "two", "one"]
    assert values(changes(api, agent="clinic").history) == ["three", "one"]
    assert values(changes(api, caller=as_caller(NUMBER)).history) == ["two", "one"]
    assert values(changes(api.new_key("owner", agents=["pharmacy"])).history) == ["two"]


@pytest.mark.parametrize("caller", ["anonymous", "", "+34600111111"])
def test_a_withheld_or_unknown_caller_has_no_history(two_agents, caller):
    assert not changes(two_agents, caller=as_caller(caller)).history


def test_pages_have_no_gap_or_repeat_while_writes_go_on(api):
    api.publish()
    written = [api.write("notes", f"note {n}").id for n in range(103)]
    first = changes(api)
    api.write("notes", "a later one")
    second = changes(api, page_token=first.next_page_token)
    assert (len(first.history), second.next_page_token) == (100, "")
    assert [entry.id for entry in [*first.history, *second.history]] == written[::-1]


def test_a_page_token_fits_only_its_own_request(two_agents, server):
    token = changes(two_agents, page_size=1).next_page_token
    for api, fields in [
        (two_agents, {"page_token": token, "agent": "clinic"}),
        (two_agents, {"page_token": token[:-3]}),
        (two_agents, {"page_token": "ñ"}),
        (server.new_workspace(), {"page_token": token}),
    ]:
        with refused("INVALID_ARGUMENT", field="page_token"):
            changes(api, **fields)
    with refused("INVALID_ARGUMENT", field="page_size"):
        changes(two_agents, page_size=-1)


def test_a_call_shows_what_it_left_and_the_memory_before_it(model_api, model):
    api = model_api
    api.publish()
    api.write("usual doctor", "Dr. Vega")
    api.write("preferences", "Prefers mornings")
    api.write("", "Booked a check-up", kind="KIND_SUMMARY")
    operations = [
        update(1, "usual doctor", "Dr. Osei"),
        invalidate(2, "mornings no longer suit me"),
        add("allergies", "Latex"),
    ]
    model.reply(operations, summary="Changed doctor", open_tasks=["Send the forms"])
    api.remember("I see Dr. Osei now, mornings no longer suit me, and latex is bad", call_id="c1")
    api.write("allergies", "Nuts")

    found = changes(api, call_id="c1")
    assert sorted(values(found.changes.facts)) == ["Dr. Osei", "Latex"]
    assert found.changes.summary.value == "Changed doctor"
    assert values(found.changes.open_items) == ["Send the forms"]
    assert values(found.changes.ended) == ["Dr. Vega", "Prefers mornings"]
    assert values(found.initial_memory) == ["Dr. Vega", "Prefers mornings", "Booked a check-up"]
    assert not any(entry.superseded for entry in found.initial_memory)


def test_a_call_that_left_nothing_or_is_foreign_is_not_found(model_api, model, model_server):
    model_api.publish()
    model_api.remember("Sorry, wrong number", call_id="empty")
    model.reply([add("allergies", "Latex")])
    model_api.remember("Latex", call_id="full")
    for api, call_id in [
        (model_api, "empty"),
        (model_api, "never made"),
        (model_api.new_key("owner", agents=["pharmacy"]), "full"),
        (model_server.new_workspace(), "full"),
    ]:
        with refused("NOT_FOUND"):
            changes(api, call_id=call_id)
