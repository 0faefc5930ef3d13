"""What `overload` measures is timed, so here is only the part of it that isn't."""

from collections import Counter

import grpc
import psycopg

from tests.faults import flood
from tests.support import eventually


def burst(api, rpc, size):
    send = getattr(api.memory, rpc).future
    return [send(flood.request(rpc, number)) for number in range(size)]


def test_a_burst_within_the_allowance_is_served_whole(api):
    api.publish(languages=["en"])
    calls = burst(api, "Write", 100) + burst(api, "Recall", 200)
    assert {call.code() for call in calls} == {grpc.StatusCode.OK}


def test_a_larger_burst_is_served_or_refused(api):
    api.publish(languages=["en"])
    codes = Counter(call.code().name for call in burst(api, "Recall", 900))
    assert codes.keys() <= {"OK", "RESOURCE_EXHAUSTED", "CANCELLED"}
    assert codes["OK"] >= 200


def test_writes_stuck_on_a_lock_hold_up_no_other_workspace(server, api):
    other = server.new_workspace()
    for each in (api, other):
        each.publish(languages=["en"])
    with psycopg.connect(server.database_url) as blocker:
        lock = "select from regulars.ledgers where workspace_id = %s for update"
        blocker.execute(lock, [api.workspace_id])
        stuck = burst(api, "Write", 9)
        waiting = "select count(*) from pg_stat_activity where wait_event_type = 'Lock'"
        eventually(lambda: server.sql(waiting)[0][0] >= len(stuck))
        assert other.write("allergies", "Allergic to latex").id
        assert not any(call.done() for call in stuck)
    assert {call.code() for call in stuck} == {grpc.StatusCode.OK}
