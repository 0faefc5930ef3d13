"""Reset, its preview and ExportContact agree on what an id or a number leads to."""

from datetime import UTC, datetime

import pytest

from regulars.v1 import contact_pb2, workspace_pb2
from regulars.v1 import memory_pb2 as pb
from tests.remember.outcomes import history, outcome
from tests.support.api import NUMBER

OTHER = "+34600999999"


@pytest.fixture
def clinic(model_api):
    """`only` is known from one line, by a call that kept nothing. `both` also rang from another."""
    api = model_api
    api.publish()
    api.write("notes", "on the line")
    api.remember("Hello", caller={"id": "only", "number": NUMBER})
    api.write("notes", "note under only", caller={"id": "only"})
    api.write("notes", "son of only", caller={"id": "only", "person": "son"})
    api.write("notes", "both here", caller={"id": "both", "number": NUMBER})
    api.write("notes", "note under both", caller={"id": "both"})
    api.remember("Hello", caller={"id": "both", "number": OTHER})
    api.write("notes", "merged", caller={"id": "merged"})
    request = contact_pb2.GetContactRequest
    ids = [api.contacts.GetContact(request(caller=c)).contact.id for c in (LINE, {"id": "merged"})]
    api.contacts.MergeContacts(contact_pb2.MergeContactsRequest(ids=ids))
    return api


LINE = {"number": NUMBER}
GOES = {"on the line", "note under only", "son of only", "both here"}


def reset(api, **fields):
    return api.memory.Reset(pb.ResetRequest(agent="clinic", caller=LINE, **fields))


def callers(contacts):
    return {p.caller.id or p.caller.number for contact in contacts for p in contact.profiles}


def test_the_export_the_preview_and_the_reset_cover_the_same(clinic):
    before = history(clinic)
    parts = list(clinic.contacts.ExportContact(contact_pb2.ExportContactRequest(caller=LINE)))
    assert {entry.value for part in parts for entry in part.entries} == GOES
    preview = reset(clinic, dry_run=True)
    assert sorted(map(str, preview.contacts)) == sorted(map(str, parts[0].contacts))
    assert sum(contact.facts for contact in preview.contacts) == preview.receipt.facts == 4
    assert (history(clinic), preview.receipt.id) == (before, "")
    assert outcome(clinic.remember("Hello", started_at=before[0].since)) == "remembered"

    done = reset(clinic, reason="asked", confirm=True)
    assert {entry.value for entry in history(clinic)} == {"note under both", "merged"}
    assert (done.receipt.entries, done.remaining) == (preview.receipt.entries, preview.remaining)
    assert callers(done.remaining) == {"both", "merged"}


def test_an_id_that_went_whole_takes_no_call_that_began_before(clinic):
    began = datetime.now(UTC)
    clinic.reset()
    for name, expected in (("only", "erased"), ("both", "remembered")):
        assert outcome(clinic.remember("Hi", caller={"id": name}, started_at=began)) == expected


def test_once_its_other_number_is_erased_an_id_goes_with_the_last(clinic):
    clinic.reset(caller=OTHER)
    clinic.reset()
    assert [entry.value for entry in history(clinic)] == ["merged"]


def test_a_sandbox_links_nobody_to_a_number(clinic):
    clinic.write("notes", "real", caller={"id": "stranger"})
    clinic.write("notes", "tried", caller={"id": "stranger", "number": NUMBER}, sandbox=True)
    clinic.reset()
    assert clinic.values(caller={"id": "stranger"}) == ["real"]
    assert clinic.values(caller={"id": "stranger"}, sandbox=True) == []


def test_a_preview_shows_the_hold_that_would_stop_it(clinic):
    request = workspace_pb2.PlaceHoldRequest(caller={"id": "only"}, reason="Case 12")
    clinic.workspace.PlaceHold(request)
    assert reset(clinic, dry_run=True).holds == ["Case 12"]
    assert reset(clinic.new_key("owner", agents=["clinic"]), dry_run=True).holds == [""]
