from datetime import UTC, timedelta

import pytest

from regulars.v1 import contact_pb2, memory_pb2
from regulars.v1 import workspace_pb2 as pb
from tests.support import as_caller, eventually, refused
from tests.support.api import NUMBER

OTHER = "+34600999999"


def hold(api, caller=None):
    request = pb.PlaceHoldRequest(
        caller=as_caller(caller), whole_workspace=caller is None, reason="A claim"
    )
    return api.workspace.PlaceHold(request).hold.id


def release(api, hold_id):
    api.workspace.ReleaseHold(pb.ReleaseHoldRequest(id=hold_id))


def retain(api, **duration):
    api.workspace.UpdateWorkspace(pb.UpdateWorkspaceRequest(retention=timedelta(**duration)))


def history(api):
    return [entry.value for entry in api.memory.Changes(memory_pb2.ChangesRequest()).history]


def age(api, days):
    api.server.sql(
        "UPDATE entries SET renewed_at = renewed_at - %s WHERE workspace_id = %s",
        [timedelta(days=days), api.workspace_id],
    )


@pytest.fixture
def clinic(api):
    api.publish()
    return api


@pytest.mark.parametrize("held", [NUMBER, {"id": "u1"}, None])
@pytest.mark.parametrize("erased", [NUMBER, {"id": "u1"}])
def test_a_hold_stops_reset_until_it_is_released(clinic, held, erased):
    clinic.write("allergies", "Latex", caller={"id": "u1", "number": NUMBER})
    hold_id = hold(clinic, held)
    with refused("FAILED_PRECONDITION", reason="LEGAL_HOLD"):
        clinic.reset(caller=erased)
    assert history(clinic) == ["Latex"]
    assert [h.id for h in clinic.workspace.ListHolds(pb.ListHoldsRequest()).holds] == [hold_id]
    release(clinic, hold_id)
    assert clinic.reset(caller=erased).entries == 1


def test_a_hold_stops_nobody_elses_reset_nor_a_sandboxs(clinic):
    clinic.write("allergies", "Latex", caller=OTHER)
    clinic.write("allergies", "A trial", sandbox=True)
    hold(clinic, NUMBER)
    assert clinic.reset(caller=OTHER).entries == 1
    assert clinic.reset(sandbox=True).entries == 1


def test_entries_are_kept_for_ever_by_default(clinic):
    assert not clinic.write("allergies", "Latex").HasField("expires_at")
    age(clinic, 20_000)
    assert history(clinic) == ["Latex"]


def test_an_entry_is_invisible_the_moment_it_expires(clinic):
    retain(clinic, seconds=2)
    entry = clinic.write("allergies", "Latex")
    lifetime = entry.expires_at.ToDatetime(UTC) - entry.created_at.ToDatetime(UTC)
    assert abs(lifetime.total_seconds() - 2) < 1
    assert clinic.values() == ["Latex"]
    eventually(lambda: history(clinic) == [])
    assert clinic.values() == []
    assert not clinic.contacts.ListContacts(contact_pb2.ListContactsRequest()).contacts
    assert next(clinic.memory.Watch(memory_pb2.WatchRequest())).WhichOneof("event") != "operation"
    with refused("NOT_FOUND"):
        clinic.memory.Retract(memory_pb2.RetractRequest(agent="clinic", id=entry.id))
    retain(clinic, seconds=0)
    assert history(clinic) == []


def test_retention_counts_from_the_last_restatement(clinic):
    retain(clinic, days=30)
    clinic.write("allergies", "Latex")
    clinic.write("allergies", "Nuts")
    age(clinic, 20)
    clinic.write("allergies", "Latex")
    age(clinic, 20)
    assert history(clinic) == ["Latex"]


def test_the_purge_deletes_what_expired_tells_copies_and_spares_holds(start_server):
    api = start_server(purge_seconds=0.1).api()
    api.publish()
    retain(api, days=30)
    expired = api.write("allergies", "Latex", caller=OTHER)
    api.write("allergies", "Nuts")
    hold_id = hold(api, NUMBER)
    stream = api.memory.Watch(memory_pb2.WatchRequest(from_now=True))
    next(stream)
    age(api, 31)
    assert next(stream).erasure.entry_ids == [expired.id]
    stream.cancel()
    assert api.server.sql("SELECT value FROM entries") == [("Nuts",)]
    assert api.server.sql("SELECT caller_key FROM contacts") == [(f"line:{NUMBER}",)]
    assert api.values() == ["Nuts"]
    release(api, hold_id)
    assert api.values() == []
    eventually(lambda: not api.server.sql("SELECT 1 FROM contacts"))
    assert api.workspace.GetWorkspace(pb.GetWorkspaceRequest()).workspace.facts == 0


@pytest.mark.parametrize(
    ("field", "bad"),
    [
        ("region", {"region": "Spain"}),
        ("retention", {"retention": {"seconds": -5}}),
        ("retention", {"retention": {"seconds": 2**62}}),
    ],
)
def test_a_bad_setting_names_its_field(api, field, bad):
    with refused("INVALID_ARGUMENT", field=field):
        api.workspace.UpdateWorkspace(pb.UpdateWorkspaceRequest(**bad))
