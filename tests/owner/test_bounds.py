"""Nothing grows for ever, and no tenant takes everything."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from regulars.v1 import memory_pb2 as pb
from regulars.v1 import workspace_pb2
from regulars_service.domain import limits
from tests.remember.outcomes import history, outcome
from tests.support import eventually, refused, turns
from tests.support.api import NUMBER

RECORDS = ("entries", "contacts", "calls", "readings", "write_requests", "recalled_calls")


@pytest.fixture(scope="module")
def server(start_module_server, model_settings):
    limited = {"max_watchers": 4, "max_remembers": 4, "remember_seconds": 60}
    return start_module_server(purge_seconds=0.1, repeat_seconds=2, **limited, **model_settings)


@pytest.fixture(autouse=True)
def published(api, model):
    api.publish()


def rows(api):
    def count(table):
        whose = "call in (select id from calls where {})" if table == "readings" else "{}"
        query = f"select count(*) from {table} where {whose.format('workspace_id = %s')}"
        return api.server.sql(query, [api.workspace_id])[0][0]

    return [count(table) for table in RECORDS]


def use(api, **fields):
    api.recall(call_id="call", **fields)
    api.remember("Hello", call_id="call", **fields)
    api.write("allergies", "Latex", request_id="write", **fields)


def retain(api, **length):
    request = workspace_pb2.UpdateWorkspaceRequest(retention=timedelta(**length))
    api.workspace.UpdateWorkspace(request)


def test_retention_also_takes_the_records_of_calls_and_writes(api):
    use(api)
    assert all(rows(api)[:-1])
    retain(api, seconds=0.5)
    eventually(lambda: not any(rows(api)))


def test_a_sandbox_goes_with_its_key(api):
    operator = api.new_key("operator")
    use(operator, sandbox=True)
    assert all(rows(api)[:2])
    key = operator.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).key
    api.workspace.RevokeKey(workspace_pb2.RevokeKeyRequest(id=key.id))
    eventually(lambda: not any(rows(api)))


@pytest.mark.parametrize("quota", [0, 1])
def test_sandboxes_share_an_allowance_as_large_as_the_quota(api, server, quota):
    server.api().workspace.SetQuota(
        workspace_pb2.SetQuotaRequest(id=api.workspace_id, fact_quota=quota)
    )
    for sandbox in [True, False] * quota:
        api.write("allergies", "Latex", sandbox=sandbox)
    with refused("RESOURCE_EXHAUSTED", reason="QUOTA"):
        api.new_key("operator").write("allergies", "Nuts", sandbox=True)


def test_a_sandbox_keeps_only_its_newest_entries(api, server):
    first = api.write("allergies", "Latex", sandbox=True)
    server.sql(
        """insert into entries (workspace_id, id, vector_id, contact_id, agent, sandbox, kind,
            category, category_key, value, source, confidence, since, created_at, stated_at,
            renewed_at, seq)
        select workspace_id, gen_random_uuid(), gen_random_uuid(), contact_id, agent, sandbox,
            'summary', '', '', 'Rang', source, 1, since, since, since, since, 1000 + n
        from entries, generate_series(1, %s) n where id = %s""",
        [limits.ENTRIES_A_SANDBOX, first.id],
    )
    eventually(lambda: rows(api)[0] == limits.ENTRIES_A_SANDBOX)
    assert api.values(sandbox=True) == []


def test_an_imported_entry_keeps_its_expiry_until_it_is_restated(api):
    retain(api, days=30)
    now = datetime.now(UTC)
    soon = now + timedelta(seconds=2)
    common = {"agent": "clinic", "caller": {"number": NUMBER}, "category": "allergies"}
    common |= {"source": "SOURCE_OWNER", "since": now, "created_at": now, "expires_at": soon}
    entries = [common | {"id": str(uuid4()), "value": value} for value in ("Latex", "Nuts")]
    api.memory.Import(pb.ImportRequest(entries=entries))
    api.write("allergies", "Nuts")
    assert history(api)[1].expires_at.ToDatetime(UTC) == soon
    retain(api, seconds=0)
    eventually(lambda: rows(api)[0] == 1)
    assert api.values() == ["Nuts"]


def test_a_tenant_with_every_watch_leaves_another_its_share(api, server):
    other = server.new_workspace()
    streams = []

    def watch(tenant):
        streams.append(tenant.memory.Watch(pb.WatchRequest()))
        next(streams[-1])

    for tenant, share in ((api, 4), (other, 2)):
        for _ in range(share):
            watch(tenant)
        for key in (tenant, tenant.new_key("owner")):
            with refused("RESOURCE_EXHAUSTED", reason="OVERLOADED"):
                watch(key)
    for stream in streams:
        stream.cancel()


def test_a_tenant_with_every_remember_leaves_another_its_share(api, server, model):
    other = server.new_workspace()
    other.publish()
    gates = [model.hang() for _ in range(4)]
    whose = {"agent": "clinic", "caller": {"number": NUMBER}, "turns": turns("Hello")}
    held = [api.memory.Remember.future(pb.RememberRequest(call_id=c, **whose)) for c in "abcd"]
    gates[-1].wait_for_request()
    with refused("RESOURCE_EXHAUSTED", reason="OVERLOADED"):
        api.remember("Hello")
    assert outcome(other.remember("Hello")) == "remembered"
    for gate in gates:
        gate.open()
    assert {outcome(each.result()) for each in held} == {"remembered"}
