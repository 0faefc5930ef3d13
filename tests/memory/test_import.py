from datetime import UTC, datetime

import pytest

from regulars.v1 import memory_pb2 as pb
from regulars.v1 import workspace_pb2
from tests.support import as_caller, refused
from tests.support.api import NUMBER

POLICY = ["allergies", {"name": "usual doctor", "single": True}]


def exported(api):
    return list(api.memory.Changes(pb.ChangesRequest()).history)[::-1]


def load(api, entries, **fields):
    counts = api.memory.Import(pb.ImportRequest(entries=entries, **fields))
    return counts.added, counts.existing, counts.erased


@pytest.fixture
def source(api):
    api.publish(remember=POLICY)
    api.write("usual doctor", "Dr. Vega", since=datetime(2025, 3, 1, tzinfo=UTC))
    api.write("usual doctor", "Dr. Osei", since=datetime(2026, 6, 1, tzinfo=UTC))
    latex = api.write("allergies", "Latex", caller={"id": "u1", "number": NUMBER})
    api.memory.Retract(pb.RetractRequest(agent="clinic", id=latex.id))
    return api


@pytest.fixture
def target(server):
    api = server.new_workspace()
    api.publish(remember=POLICY)
    return api


@pytest.mark.parametrize("size", [1, 10])
def test_an_export_comes_back_the_same_and_only_once(source, target, size):
    entries = exported(source)
    for start in range(0, len(entries), size):
        load(target, entries[start : start + size])
    assert load(target, entries) == (0, 3, 0)
    assert exported(target) == entries
    assert target.values("who is my doctor") == ["Dr. Osei"]
    workspace = target.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace
    assert workspace.facts == 1


def test_a_later_export_brings_its_endings(source, target):
    nuts = source.write("allergies", "Nuts")
    load(target, exported(source))
    source.memory.Retract(pb.RetractRequest(agent="clinic", id=nuts.id))
    source.write("usual doctor", "Dr. Lind")
    load(target, exported(source))
    assert exported(target) == exported(source)


def test_a_single_field_keeps_one_value_the_latest(source, target):
    target.write("usual doctor", "Dr. Lind")
    load(target, exported(source))
    assert target.values() == ["Dr. Lind"]


def test_an_import_does_not_bring_back_who_was_erased(source):
    entries = exported(source)
    source.reset()
    assert load(source, entries) == (0, 0, 3)
    assert exported(source) == []


def test_an_import_cannot_claim_verified(source, target):
    entry = exported(source)[1]
    entry.verified = True
    load(target, [entry])
    assert not exported(target)[0].verified


def test_a_bad_entry_a_dry_run_or_a_full_quota_stores_nothing(source, target, server):
    entries = exported(source)
    assert load(target, entries, validate_only=True) == (3, 0, 0)
    quota = workspace_pb2.SetQuotaRequest(id=target.workspace_id, fact_quota=0)
    server.api().workspace.SetQuota(quota)
    with refused("RESOURCE_EXHAUSTED"):
        load(target, entries)
    entries[2].caller.CopyFrom(as_caller("anonymous"))
    with refused("INVALID_ARGUMENT", field="entries[2].caller"):
        load(target, entries)
    assert exported(target) == []
