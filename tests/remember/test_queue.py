"""A call that can't be read now is kept, and read once, in order."""

import time
from urllib.request import urlopen

import pytest

from regulars.v1 import memory_pb2 as pb
from regulars.v1 import workspace_pb2
from regulars_service.domain import limits
from regulars_service.rules.credentials import Vault
from tests.remember.outcomes import CLINIC, cause, done, history, outcome
from tests.support import eventually, free_port, refused
from tests.support.scripted_model import Reply, add, invalidate

OTHER = "+34600999888"
DOWN = Reply("Down", status=503, headers={"Retry-After": "0"})


def working(asked):
    """Keeps each turn as a note, and ends the one that "No more" names."""
    held = {each.get("value"): each["n"] for each in asked.data["held"]}
    return Reply.of(
        invalidate(held.get(text[8:]), text) if text.startswith("No more") else add("notes", text)
        for text in asked.caller_turns
    )


def unread(api):
    request = workspace_pb2.ListFailedRemembersRequest()
    return list(api.workspace.ListFailedRemembers(request).failures)


def queued(api):
    return api.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace.queued_calls


def retry(api, **fields):
    return api.workspace.RetryRemembers(workspace_pb2.RetryRemembersRequest(**fields)).calls


def notes(api):
    return [(entry.value, entry.superseded) for entry in reversed(history(api))]


@pytest.fixture
def outage(clinic, model):
    model.default = lambda _: DOWN
    yield
    clinic.workspace.UpdateWorkspace(workspace_pb2.UpdateWorkspaceRequest(queue_calls=False))


def test_calls_outlast_an_hours_outage_and_a_kill_and_are_read_once_in_order(
    start_server, model, model_settings
):
    port = free_port()
    server = start_server(retry_seconds=None, metrics_listen=f"127.0.0.1:{port}", **model_settings)
    api = server.api()
    api.publish(**CLINIC)
    model.default = lambda _: DOWN
    for number, said in enumerate(["Has a ferret", "No more Has a ferret", "Has a parrot"]):
        response = api.remember(said, call_id=str(number))
        assert (cause(response), response.failure.will_retry) == ("model_unreachable", True)
    assert [(each.will_retry, each.HasField("retry_at")) for each in unread(api)] == [(1, 1)] * 3
    eventually(lambda: b"queued_calls 3.0" in urlopen(f"http://127.0.0.1:{port}/metrics").read())

    server.kill()
    server.sql("update queue set queued_at = queued_at - interval '1h', due_at = now()")
    model.reset()
    model.default = working
    server.start()
    eventually(lambda: not unread(api))
    assert notes(api) == [("Has a ferret", True), ("Has a parrot", False)]
    assert api.remember("Has a parrot", call_id="2").replayed
    assert (len(model.requests), server.sql("select from queue")) == (3, [])
    assert "ferret" not in server.log()


def test_a_later_call_first_reads_those_that_are_waiting(clinic, model, outage):
    clinic.remember("Has a dog")
    clinic.remember("Has a cat", caller=OTHER)
    model.default = working
    assert done(clinic.remember("No more Has a dog")) == [("invalidate", "Has a dog")]
    assert queued(clinic) == 1


def test_a_threads_messages_wait_in_order_and_a_repeat_waits_once(clinic, model, outage):
    for said in ("Has a dog", "No more Has a dog", "Has a dog", "Has a dog"):
        assert clinic.remember(said, call_id="thread").failure.will_retry
    assert (queued(clinic), len(unread(clinic))) == (3, 1)
    model.default = working
    assert retry(clinic, call_id="thread") == 3
    eventually(lambda: not unread(clinic))
    assert notes(clinic) == [("Has a dog", True), ("Has a dog", False)]


def test_a_call_that_fails_by_itself_holds_up_no_other(clinic, model, outage):
    model.default = lambda asked: Reply("Not JSON") if "Poison" in asked.text else working(asked)
    assert clinic.remember("Poison").failure.will_retry
    assert done(clinic.remember("Has a dog")) == [("add", "Has a dog")]
    model.raw("", finish="content_filter")
    assert not clinic.remember("Filtered").failure.will_retry
    assert ([each.will_retry for each in unread(clinic)], len(model.requests)) == ([0, 1], 3)


def test_a_wait_that_the_provider_asks_for_is_kept(start_server, model, model_settings):
    api = start_server(retry_seconds=0.1, remember_seconds=2, **model_settings).api()
    api.publish(**CLINIC)
    times = []
    limited = Reply("Slow down", status=429, headers={"Retry-After": "3"})

    def answer(asked):
        times.append(time.monotonic())
        return limited if len(times) == 1 else working(asked)

    model.default = answer
    for call_id, said in [("first", "Has a dog")] * 2 + [("second", "Has a cat")]:
        api.remember(said, call_id=call_id)
    eventually(lambda: len(history(api)) == 2)
    assert len(times) == 3
    assert times[1] - times[0] >= 3


def test_a_deferred_call_is_answered_before_it_is_read(clinic, model):
    gate = model.reply([add("notes", "Has a dog")], gated=True)
    for _ in range(2):
        assert outcome(clinic.remember("Has a dog", call_id="c", defer=True)) == "queued"
    gate.wait_for_request()
    [waiting] = unread(clinic)
    assert (waiting.will_retry, waiting.cause, waiting.attempts) == (True, 0, 0)
    gate.open()
    eventually(clinic.values)
    assert clinic.remember("Has a dog", call_id="c", defer=True).replayed
    assert (len(model.requests), unread(clinic)) == (1, [])


def test_what_waits_is_masked_and_encrypted(clinic, model, model_server, outage):
    said = ("agent: And your PIN?", "4821", "My card is 4111 1111 1111 1111", "I breed axolotls")
    clinic.remember(*said)
    [(sealed,)] = model_server.sql(
        "select sealed from queue where workspace_id = %s", [clinic.workspace_id]
    )
    opened = Vault(model_server.key).open(sealed).decode()
    assert "axolotls" in opened
    assert "4821" not in opened.partition("fingerprints")[0]
    assert "4111 1111" not in opened
    everything = model_server.sql(
        "select query_to_xml(format('select * from %I.%I', schemaname, relname), true, false, '')"
        "::text from pg_stat_user_tables"
    )
    assert "axolotls" not in str(everything) + model_server.log() + str(sealed)


def test_a_reset_deletes_what_is_waiting(clinic, model, outage):
    clinic.remember("Has a dog", caller={"id": "u1", "number": "+34600123456"})
    clinic.remember("Has a cat", caller={"id": "u1"})
    clinic.remember("Has a hen", caller=OTHER)
    request = pb.ResetRequest(agent="clinic", caller={"number": "+34600123456"}, dry_run=True)
    assert (clinic.memory.Reset(request).queued_calls, queued(clinic)) == (2, 3)
    clinic.reset()
    model.default = working
    assert retry(clinic) == 1
    eventually(lambda: not unread(clinic))
    assert notes(clinic) == [("Has a hen", False)]


def test_with_the_queue_off_nothing_is_stored_and_the_call_may_be_sent_again(clinic, model, outage):
    clinic.remember("Has a dog", call_id="thread")
    clinic.workspace.UpdateWorkspace(workspace_pb2.UpdateWorkspaceRequest(queue_calls=False))
    assert not clinic.remember("Has a dog", "Has a cat", call_id="thread").failure.will_retry
    assert (queued(clinic), [each.will_retry for each in unread(clinic)]) == (0, [False])
    model.default = working
    response = clinic.remember("Has a dog", "Has a cat", "Has a hen", call_id="thread", defer=True)
    dates = [operation.entry.since.ToNanoseconds() for operation in response.operations]
    assert dates[0] < dates[1] < dates[2]
    assert unread(clinic) == []


def test_after_a_day_the_transcript_goes_and_the_call_stays_listed(clinic, model_server, outage):
    clinic.remember("Has a dog")
    older = "update queue set queued_at = queued_at - interval '24h' where workspace_id = %s"
    model_server.sql(older, [clinic.workspace_id])
    eventually(lambda: not queued(clinic))
    assert [each.will_retry for each in unread(clinic)] == [False]


def test_a_call_waits_for_its_encryption_key_and_a_thread_survives_a_new_one(
    start_server, model, model_settings
):
    server = start_server(encryption_key="a" * 40, **model_settings)
    api = server.api()
    api.publish(**CLINIC)
    model.default = working
    api.remember("Has a dog", call_id="thread")
    model.fail(401)
    api.remember("Has a cat", caller=OTHER)

    other = api.on(
        start_server(database_url=server.database_url, encryption_key="b" * 40, **model_settings)
    )
    server.stop()
    retry(other)
    eventually(lambda: unread(other)[0].cause == pb.FAILURE_CAUSE_ENCRYPTION_KEY_CHANGED)
    other.remember("Has a dog", "Has a hen", call_id="thread")
    assert model.requests[-1].caller_turns == ["Has a hen"]
    other.server.stop()
    server.start()
    retry(api)
    assert eventually(lambda: api.values(caller=OTHER)) == ["Has a cat"]


def fill_queue(clinic, most):
    clinic.remember("Has a dog")
    clinic.server.sql(
        """with made as (
            insert into readings (call, turns_hash, turn_count, said_at, arrived_at)
            select call, '', 0, now(), now() from queue, generate_series(2, %(most)s)
            where workspace_id = %(id)s returning serial, call)
        insert into queue select serial, call, %(id)s, '', '', now(), 'infinity', false, false
        from made""",
        {"most": most, "id": clinic.workspace_id},
    )


def test_past_calls_leave_room_in_the_queue_for_live_ones(clinic, outage):
    fill_queue(clinic, limits.QUEUED_PAST_CALLS)
    with refused("RESOURCE_EXHAUSTED", "10,000 queued calls", reason="QUOTA"):
        clinic.remember("Had a hen", caller=OTHER, backfill=True)
    assert clinic.remember("Has a cat", caller=OTHER).failure.will_retry


def test_a_full_queue_says_so_and_takes_no_more(clinic, outage):
    fill_queue(clinic, limits.QUEUED_CALLS)
    assert not clinic.remember("Has a cat", caller=OTHER).failure.will_retry
    with refused("RESOURCE_EXHAUSTED", reason="QUOTA"):
        clinic.remember("Has a hen", caller=OTHER, defer=True)
