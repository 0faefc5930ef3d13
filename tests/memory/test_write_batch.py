from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from random import Random

import grpc
import pytest

from regulars.v1 import memory_pb2 as pb
from regulars.v1 import workspace_pb2
from regulars.v1.errors_pb2 import ErrorReason
from tests.support import refused
from tests.support.api import AGENT, NUMBER

POLICY = ["allergies", "first name", {"name": "usual doctor", "single": True}]
CALLERS = [
    {"number": NUMBER},
    {"number": NUMBER, "person": "Ana"},
    {"number": NUMBER, "person": "Eva"},
    {"id": "u1"},
    {"id": "u1", "number": NUMBER},
    {"id": "u2"},
    {},
]


@pytest.fixture
def api(api):
    api.publish(remember=POLICY)
    return api


def write(value, category="allergies", **fields):
    return pb.WriteRequest(
        **{"caller": {"number": NUMBER}} | fields, category=category, value=value
    )


def send(api, *writes, **fields):
    return api.memory.WriteBatch(pb.WriteBatchRequest(agent=AGENT, writes=writes, **fields)).results


def reasons(results):
    return [
        ErrorReason.Name(each.error.reason).removeprefix("ERROR_REASON_")
        if each.HasField("error")
        else ""
        for each in results
    ]


def send_alone(api, request):
    try:
        return pb.WriteResult(written=api.memory.Write(request))
    except grpc.RpcError as error:
        said = dict(error.trailing_metadata())
        reason, field = f"ERROR_REASON_{said['regulars-reason']}", said.get("regulars-field")
        return pb.WriteResult(error={"reason": reason, "message": error.details(), "field": field})


def set_quota(api, facts):
    request = workspace_pb2.SetQuotaRequest(id=api.workspace_id, fact_quota=facts)
    api.server.api().workspace.SetQuota(request)


def facts_counted(api):
    return api.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace.facts


def audited(api):
    request = workspace_pb2.ListAuditEventsRequest(page_size=1000)
    events = api.workspace.ListAuditEvents(request).events
    return [each.subject for each in events if each.action.startswith("Write")]


def random_writes(random, count):
    writes = []
    while len(writes) < count:
        if writes and random.random() < 0.15:
            writes.append(random.choice(writes))
            continue
        year = random.choice([None, None, 2020, 2021, 2022])
        writes.append(
            write(
                random.choice(["Ana", "ana.", "Eva", "Latex", "Nuts", "Ana", "Eva", ""]),
                random.choice(["allergies", "first name", "usual doctor", "Usual_Doctor"]),
                agent=AGENT,
                caller=random.choice(CALLERS),
                kind=random.choice(["KIND_FACT"] * 6 + ["KIND_TASK", "KIND_SUMMARY"]),
                replace=random.random() < 0.2,
                since=year and datetime(year, 1, 1, tzinfo=UTC),
                request_id=random.choice(["", str(random.randrange(count))]),
                validate_only=random.random() < 0.1,
            )
        )
    return writes


def comparable(api, results, began):
    """All that the writes left and answered, without the ids and times that are each run's own."""
    history = api.memory.Changes(pb.ChangesRequest(page_size=1000)).history
    places = {entry.id: str(place) for place, entry in enumerate(history)} | {"": ""}
    answered = [each.written for each in results if each.HasField("written")]
    for entry in (*history, *(e for each in answered for e in (each.entry, *each.ended))):
        entry.id, entry.corrected_from = places[entry.id], places[entry.corrected_from]
        for field, value in entry.ListFields():
            if field.name == "contact_id":
                entry.ClearField(field.name)
            elif hasattr(value, "ToDatetime") and value.ToDatetime(UTC) > began:
                value.FromSeconds(1)
    return list(results), list(history), [places[each] for each in audited(api)], facts_counted(api)


@pytest.mark.parametrize("seed", range(12))
def test_a_batch_equals_its_writes_one_by_one(server, seed):
    random, began = Random(seed), datetime.now(UTC)
    writes, cut = random_writes(random, 80), random.randrange(80)
    batched, alone = server.new_workspace(), server.new_workspace()
    for api in (batched, alone):
        api.publish(remember=POLICY)
        if seed % 3 == 1:
            set_quota(api, 8)
        if seed % 3 == 2:
            month = {"seconds": 30 * 86_400}
            api.workspace.UpdateWorkspace(workspace_pb2.UpdateWorkspaceRequest(retention=month))
    together = [*send(batched, *writes[:cut]), *send(batched, *writes[cut:])]
    one_by_one = [send_alone(alone, each) for each in writes]
    assert comparable(batched, together, began) == comparable(alone, one_by_one, began)


def test_a_refused_write_loses_nothing_else(api):
    others = write("Eggs", agent="other"), write("Eggs", sandbox=True), write("Eggs", kind=99)
    results = send(api, write("Latex"), write("a" * 301), *others, write("Nuts"))
    assert reasons(results) == ["", "TOO_LARGE", "BAD_INPUT", "BAD_INPUT", "BAD_INPUT", ""]
    assert [each.error.field for each in results[1:5]] == ["value", "agent", "sandbox", "kind"]
    assert set(api.values()) == {"Latex", "Nuts"}


def test_a_batch_past_the_limit_is_refused_whole(api):
    with refused("INVALID_ARGUMENT", "writes", "TOO_LARGE"):
        send(api, *[write("Latex")] * 101)
    assert not send(api)
    assert api.values() == []


def test_a_repeat_does_not_bring_back_what_was_erased(api):
    writes = write("Latex", request_id="a"), write("Nuts", request_id="b", caller={"id": "u1"})
    send(api, *writes)
    api.reset()
    results = send(api, *writes)
    assert reasons(results) == ["ERASED", ""]
    assert results[1].written.existed
    assert api.values() == []


def test_a_batch_in_the_sandbox_stays_there(api):
    send(api, write("Latex"), sandbox=True)
    assert (api.values(sandbox=True), api.values(), audited(api)) == (["Latex"], [], [])


@pytest.mark.parametrize("others", [3, 90])
def test_recall_finds_a_batch_by_meaning_at_once(api, others):
    notes = [write(f"Owns stamp number {place}", "notes") for place in range(others)]
    send(api, write("Dr. Vega", "usual doctor"), *notes)
    recalled = api.recall("who is my physician?")
    assert not recalled.degraded
    assert recalled.facts[0].entry.value == "Dr. Vega"


def test_racing_batches_neither_deadlock_nor_pass_the_quota(api, replica):
    set_quota(api, 250)

    def race(seed):
        callers = Random(seed).sample(range(50), 50)
        writes = [write(f"Drug {seed}", caller={"id": f"u{caller}"}) for caller in callers]
        return reasons(send(api.on(replica) if seed % 2 else api, *writes))

    with ThreadPoolExecutor(6) as pool:
        answers = [reason for batch in pool.map(race, range(6)) for reason in batch]
    assert (answers.count(""), answers.count("QUOTA"), facts_counted(api)) == (250, 50, 250)
