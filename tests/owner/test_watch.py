from concurrent.futures import ThreadPoolExecutor

import pytest

from regulars.v1 import entry_pb2, workspace_pb2
from regulars.v1 import memory_pb2 as pb
from tests.support import eventually, refused
from tests.support.api import NUMBER


class Copy:
    """What a CRM would keep: rows by id, each with whether it is current."""

    def __init__(self):
        self.rows, self.cursor, self.events = {}, "", []

    def apply(self, event):
        self.cursor = event.cursor
        operation, entry = event.operation, event.operation.entry
        for entry_id in event.erasure.entry_ids:
            self.rows.pop(entry_id, None)
        if event.HasField("operation"):
            self.events.append((operation.op, entry.value))
            assert (entry.id in self.rows) == (operation.op == entry_pb2.OP_INVALIDATE)
            self.rows[entry.id] = not entry.superseded
            if entry.corrected_from in self.rows:
                self.rows[entry.corrected_from] = False

    def follow(self, api, most=None, **fields):
        """Until it has caught up, or for at most so many events."""
        stream = api.memory.Watch(pb.WatchRequest(cursor=self.cursor, **fields))
        for count, event in enumerate(stream, 1):
            self.apply(event)
            if event.HasField("heartbeat") or count == most:
                stream.cancel()
                return self
        raise AssertionError("the stream ended")


def rows_of(api):
    history = api.memory.Changes(pb.ChangesRequest(page_size=1000)).history
    return {entry.id: not entry.superseded for entry in history}


@pytest.fixture
def clinic(api):
    api.publish()
    return api


def test_operations_come_in_commit_order_as_they_stood(clinic):
    first = clinic.write("doctor", "Vega")
    second = clinic.memory.Correct(pb.CorrectRequest(agent="clinic", id=first.id, value="Osei"))
    clinic.write("notes", "A trial", sandbox=True)
    clinic.memory.Retract(pb.RetractRequest(agent="clinic", id=second.entry.id))
    assert Copy().follow(clinic).events == [
        (entry_pb2.OP_ADD, "Vega"),
        (entry_pb2.OP_UPDATE, "Osei"),
        (entry_pb2.OP_INVALIDATE, "Osei"),
    ]


def test_a_copy_has_no_gap_or_repeat_across_reconnects_and_replicas(clinic, replica):
    apis = [clinic, clinic.on(replica)]

    def work(n):
        api, caller = apis[n % 2], {"id": f"u{n % 7}"}
        api.write("notes", f"Note {n}", caller=caller, replace=n % 3 == 0)
        if n % 25 == 0:
            api.reset(caller=caller)

    copy, reconnects = Copy(), 0
    with ThreadPoolExecutor(8) as pool:
        writes = [pool.submit(work, n) for n in range(150)]
        while not all(write.done() for write in writes):
            reconnects += 1
            copy.follow(apis[reconnects % 2], most=5)
    for write in writes:
        write.result()
    assert copy.follow(clinic).rows == rows_of(clinic)
    assert Copy().follow(clinic).rows == rows_of(clinic)


def test_an_open_stream_hears_another_replica_and_its_erasures(clinic, replica):
    clinic.write("notes", "Before")
    stream = clinic.memory.Watch(pb.WatchRequest(from_now=True), timeout=8)
    assert next(stream).HasField("heartbeat")
    entry = clinic.on(replica).write("allergies", "Latex")
    assert next(stream).operation.entry == entry
    receipt = clinic.on(replica).reset()
    erasure = next(stream).erasure
    assert entry.id in erasure.entry_ids
    assert (len(erasure.entry_ids), erasure.receipt_id) == (2, receipt.id)
    stream.cancel()


def test_a_copy_learns_of_an_ending_whose_successor_was_erased(clinic):
    clinic.write("doctor", "Vega", caller={"id": "u1", "number": "+34600999999"})
    copy = Copy().follow(clinic)
    clinic.write("doctor", "Osei", caller={"id": "u1", "number": NUMBER}, replace=True)
    clinic.reset(caller=NUMBER)
    assert list(copy.follow(clinic).rows.values()) == [False]


def test_a_stream_has_only_the_agents_that_its_key_sees(clinic):
    clinic.publish("pharmacy")
    clinic.write("notes", "Clinic's")
    clinic.write("notes", "Pharmacy's", agent="pharmacy")
    expected = [(entry_pb2.OP_ADD, "Pharmacy's")]
    assert Copy().follow(clinic, agent="pharmacy").events == expected
    assert Copy().follow(clinic.new_key("owner", agents=["pharmacy"])).events == expected


def test_revoking_a_key_ends_its_stream_before_another_event(clinic):
    watcher = clinic.new_key("owner")
    key = watcher.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).key
    stream = watcher.memory.Watch(pb.WatchRequest(), timeout=8)
    next(stream)
    clinic.workspace.RevokeKey(workspace_pb2.RevokeKeyRequest(id=key.id))
    clinic.write("allergies", "Latex")
    with refused("UNAUTHENTICATED"):
        next(stream)


def test_a_bad_or_foreign_cursor_is_bad_input(clinic, server):
    cursor = Copy().follow(clinic).cursor
    for api, fields in [
        (clinic, {"cursor": "12"}),
        (clinic, {"cursor": cursor, "agent": "clinic"}),
        (server.new_workspace(), {"cursor": cursor}),
    ]:
        with refused("INVALID_ARGUMENT", field="cursor"):
            next(api.memory.Watch(pb.WatchRequest(**fields)))


@pytest.fixture(scope="module")
def hasty(start_module_server):
    settings = {"cursor_seconds": 0.1, "purge_seconds": 0.1, "heartbeat_seconds": 0.2}
    return start_module_server(max_watchers=40, **settings)


def test_a_cursor_that_missed_an_erasure_fails_openly_and_a_new_copy_is_whole(hasty):
    api = hasty.new_workspace()
    api.publish()
    for n in range(3):
        api.write("notes", f"Kept {n}", caller={"id": "kept"})
    api.write("allergies", "Latex")
    old = Copy().follow(api)
    api.reset()
    eventually(lambda: not hasty.sql("SELECT 1 FROM erasures"))
    with refused("OUT_OF_RANGE", reason="CURSOR_EXPIRED"):
        old.follow(api)
    assert Copy().follow(api, most=1).follow(api).rows == rows_of(api)


def test_watchers_get_heartbeats_have_a_limit_and_leave_recall_alone(hasty):
    api = hasty.new_workspace()
    api.publish()
    streams = [api.memory.Watch(pb.WatchRequest()) for _ in range(40)]
    for stream in streams * 2:
        assert next(stream).HasField("heartbeat")
    with refused("RESOURCE_EXHAUSTED", reason="OVERLOADED"):
        next(api.memory.Watch(pb.WatchRequest()))
    api.write("allergies", "Latex")
    assert api.values() == ["Latex"]
    for stream in streams:
        stream.cancel()
