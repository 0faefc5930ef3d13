import asyncio
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from grpc import StatusCode

from regulars import AsyncClient, Client
from regulars.v1 import memory_pb2 as pb
from regulars.v1.workspace_pb2 import RetryRemembersRequest
from tests.sdk.faulty import failed, until
from tests.support.scripted_model import INPUT_TOKENS, Reply, add

NUMBER = "+34600123456"
WORDS = "I'm allergic to penicillin"
ALLERGY = "Allergic to penicillin"


@pytest.fixture(autouse=True)
def extracts_the_allergy(model, monkeypatch):
    model.default = lambda request: Reply.of([add("allergies", ALLERGY, WORDS)])
    monkeypatch.setattr("regulars._delivery._FIRST_PAUSE_SECONDS", 0.02)


def spoken(call):
    call.heard(WORDS)
    return call


async def test_hanging_up_twice_remembers_and_announces_once(dial, faulty):
    seen = []
    call = spoken(
        dial(faulty.address, tools=["book", ""], on_memory=lambda *args: seen.append(args))
    )
    first, second = await asyncio.gather(call.hang_up(), call.hang_up())

    assert first is second
    [request] = faulty.remembers
    assert request.started_at.ToDatetime() == call.started_at.replace(tzinfo=None)
    assert request.tools == ["book"]
    [(operations, announced)] = seen
    assert [op.entry.value for op in operations] == [ALLERGY]
    assert announced is call.call


async def test_a_call_in_which_the_caller_never_spoke_sends_nothing(dial, faulty):
    call = dial(faulty.address)
    call.said("Hello?")
    call.heard("  ")
    assert (await call.hang_up(), call.error, faulty.remembers) == (None, None, [])


@pytest.mark.parametrize("number", ["anonymous", None])
async def test_a_withheld_caller_is_nobody(dial, model, logged, number):
    call = spoken(dial(number=number, on_memory=pytest.fail))
    assert (await call.hang_up()).outcome == pb.OUTCOME_NOBODY
    assert (call.error, call.pending) == (None, False)
    memory = await dial(number=number).recall("penicillin")
    assert (memory.available, memory.facts, model.requests, logged()) == (True, [], [], [])


async def test_outages_overload_and_a_lost_answer_are_retried_to_one_effect(dial, faulty, model):
    faulty.refuse.extend(["UNAVAILABLE", "RESOURCE_EXHAUSTED"])
    faulty.lose_answer.append("DEADLINE_EXCEEDED")
    seen = []
    call = spoken(dial(faulty.address, retry_for=20, on_memory=lambda ops, _: seen.extend(ops)))
    result = await call.hang_up()

    assert result.replayed
    assert len({request.sent_at.ToNanoseconds() for request in faulty.remembers}) == 4
    for request in faulty.remembers:
        request.ClearField("sent_at")
    assert faulty.remembers == [call.remember_request()] * 4
    assert (len(model.requests), len(seen)) == (1, 1)


async def test_a_provider_that_was_down_loses_no_call(dial, model, clinic):
    model.fail(503)
    call = spoken(dial(retry_for=20))
    await call.hang_up()
    assert call.error is None
    clinic.workspace.RetryRemembers(RetryRemembersRequest())
    await until(lambda: clinic.values() == [ALLERGY])


@pytest.mark.parametrize(
    "answer",
    [failed("MODEL_UNREACHABLE", will_retry=True), pb.RememberResponse(outcome="OUTCOME_QUEUED")],
    ids=["will retry", "queued"],
)
async def test_a_call_that_the_server_has_queued_is_left_to_it(
    dial, faulty, logged, outbox, monkeypatch, answer
):
    monkeypatch.setattr("regulars._delivery._TURNS_A_REQUEST", 1)
    faulty.answers.extend([answer, answer])
    call = spoken(dial(faulty.address, retry_for=20))
    call.heard("Goodbye.")

    assert (await call.hang_up()).outcome == answer.outcome
    assert (call.error, call.pending, outbox.exists()) == (None, True, False)
    sent = [(request.turns[0].text, request.defer) for request in faulty.remembers]
    assert sent == [(WORDS, False), ("Goodbye.", True)]
    assert [line.split()[0] for line in logged()] == ["WARNING"]


@pytest.mark.parametrize(
    ("cause", "attempts"), [("MODEL_REJECTED", 1), ("REPLY_INVALID", 3), ("MODEL_UNREACHABLE", 4)]
)
async def test_a_failure_that_the_server_did_not_queue_is_an_error_and_is_not_kept(
    dial, faulty, logged, outbox, cause, attempts
):
    faulty.answers.extend([*[failed(cause)] * 3, failed("MODEL_REJECTED")])
    call = spoken(dial(faulty.address, retry_for=20))
    assert (await call.hang_up()).outcome == pb.OUTCOME_FAILED
    assert len(faulty.remembers) == attempts
    assert (call.error.reason, call.pending, outbox.exists()) == ("FAILED", False, False)
    [line] = logged()
    assert line.startswith("ERROR")


async def test_with_no_outbox_the_app_can_send_the_call_later(
    dial, proxy, clinic, logged, outbox, monkeypatch
):
    monkeypatch.setenv("REGULARS_OUTBOX", " Off ")
    proxy.cut()
    call = spoken(dial(proxy.address, retry_for=0.1, call_id=f"whatsapp:{NUMBER}"))
    assert await call.hang_up() is None
    assert call.error.code == StatusCode.UNAVAILABLE
    assert (call.pending, outbox.exists()) == (False, False)
    [line] = logged()
    assert line.startswith("ERROR")
    assert "600123" not in line

    clinic.memory.Remember(call.remember_request())
    assert clinic.values() == [ALLERGY]


async def test_a_turn_is_dated_only_if_the_app_dated_it(dial, faulty):
    at = datetime(2026, 3, 3, tzinfo=UTC)
    call = dial(faulty.address)
    call.said("Any allergies?", at)
    call.heard(WORDS)
    with pytest.raises(TypeError, match="at is a datetime"):
        call.heard("Bye.", at="2026-03-03")
    await call.hang_up()

    [(question, answer)] = [request.turns for request in faulty.remembers]
    assert (question.at.ToDatetime(UTC), answer.HasField("at")) == (at, False)


async def test_an_agent_that_is_switched_off_is_logged(dial, clinic, logged):
    clinic.publish(enabled=False)
    call = spoken(dial())
    assert (await call.hang_up()).outcome == pb.OUTCOME_NO_POLICY
    assert call.error.reason == "NO_POLICY"
    assert "no live policy" in logged()[0]


async def test_a_bad_time_zone_or_broken_text_does_not_lose_the_call(dial, clinic, logged):
    call = spoken(dial(time_zone="Mars/Olympus"))
    call.heard("bye\0 \ud83d")
    await call.hang_up()
    assert clinic.values() == [ALLERGY]
    assert "time_zone" in logged()[0]


async def test_a_call_past_the_limits_is_remembered_in_parts(client, clinic, model):
    async with client.call("clinic", number=NUMBER) as call:
        for _ in range(5_000):
            call.heard("Hm.")
        call.heard(WORDS)
    assert clinic.values() == [ALLERGY]
    assert (await call.hang_up()).usage.input_tokens == len(model.requests) * INPUT_TOKENS


async def test_a_failing_callback_is_logged_without_its_words(dial, logged):
    def on_memory(operations, call):
        raise ValueError(operations[0].entry.value)

    assert (await spoken(dial(on_memory=on_memory)).hang_up()).operations
    [line] = logged()
    assert "ValueError" in line
    assert "penicillin" not in line


async def test_an_async_callback_is_awaited_and_a_sync_client_refuses_it(client, clinic):
    seen = asyncio.Queue()

    async def on_memory(operations, call):
        await seen.put(operations)

    await spoken(client.call("clinic", number=NUMBER, on_memory=on_memory)).hang_up()
    assert seen.qsize() == 1
    with Client(clinic.address, clinic.key) as sync, pytest.raises(TypeError, match="AsyncClient"):
        sync.call("clinic", on_memory=on_memory)


async def test_a_mistyped_option_is_refused(client):
    with pytest.raises(TypeError, match="phone"):
        client.call("clinic", phone=NUMBER)


def test_an_exception_in_the_body_still_remembers(clinic):
    with (
        Client(clinic.address, clinic.key) as client,
        pytest.raises(KeyboardInterrupt),
        client.call("clinic", number=NUMBER) as call,
    ):
        call.heard(WORDS)
        raise KeyboardInterrupt
    assert clinic.values() == [ALLERGY]


async def test_cancelling_in_the_body_and_again_in_the_hang_up_still_remembers(clinic, faulty):
    talking, seen = asyncio.Event(), []
    faulty.flowing.clear()
    faulty.refuse.append("UNAVAILABLE")

    async def talk(client):
        async with client.call(
            "clinic", number=NUMBER, retry_for=20, on_memory=lambda *a: seen.append(a)
        ) as call:
            call.heard(WORDS)
            talking.set()
            await asyncio.Future()

    async with AsyncClient(faulty.address, clinic.key) as client:
        task = asyncio.create_task(talk(client))
        await talking.wait()
        task.cancel()
        await until(lambda: faulty.remembers)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        faulty.flowing.set()
    assert (clinic.values(), len(seen)) == ([ALLERGY], 1)


def test_a_program_that_ends_without_awaiting_the_hang_up_still_remembers(clinic):
    program = f"""
import asyncio, regulars
async def main():
    client = regulars.AsyncClient({clinic.address!r}, {clinic.key!r})
    call = client.call("clinic", number={NUMBER!r})
    call.heard({WORDS!r})
    call.hang_up()
asyncio.run(main())
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert clinic.values() == [ALLERGY]
