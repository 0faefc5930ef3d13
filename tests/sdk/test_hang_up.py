import asyncio
import subprocess
import sys

import pytest
from grpc import StatusCode

from regulars import AsyncClient, Client
from regulars.v1 import memory_pb2 as pb
from tests.sdk.faulty import until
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
    memory = await dial(number=number).recall("penicillin")
    assert (memory.available, memory.facts, model.requests, logged()) == (True, [], [], [])


async def test_outages_overload_and_a_lost_answer_are_retried_to_one_effect(dial, faulty, model):
    faulty.refuse.extend(["UNAVAILABLE", "RESOURCE_EXHAUSTED"])
    faulty.lose_answer.append("DEADLINE_EXCEEDED")
    seen = []
    result = await spoken(dial(faulty.address, on_memory=lambda ops, _: seen.extend(ops))).hang_up()

    assert result.replayed
    assert faulty.remembers == [faulty.remembers[0]] * 4
    assert (len(model.requests), len(seen)) == (1, 1)


async def test_a_provider_that_was_down_is_tried_again(dial, model, clinic):
    model.fail(503)
    assert (await spoken(dial()).hang_up()).outcome == pb.OUTCOME_REMEMBERED
    assert clinic.values() == [ALLERGY]


@pytest.mark.parametrize(
    ("reply", "attempts"),
    [(Reply("No", status=401), 1), (Reply("not JSON"), 3)],
    ids=["key", "junk"],
)
async def test_a_failure_that_will_not_pass_is_not_paid_for_for_ever(
    dial, faulty, model, logged, reply, attempts
):
    model.default = lambda request: reply
    assert (await spoken(dial(faulty.address)).hang_up()).outcome == pb.OUTCOME_FAILED
    assert len(faulty.remembers) == attempts
    [line] = logged()
    assert line.startswith("ERROR")


async def test_a_call_that_could_not_be_delivered_can_be_sent_later(dial, proxy, clinic, logged):
    proxy.cut()
    call = spoken(dial(proxy.address, retry_for=0.1, call_id=f"whatsapp:{NUMBER}"))
    assert await call.hang_up() is None
    assert call.error.code == StatusCode.UNAVAILABLE
    [line] = logged()
    assert line.startswith("ERROR")
    assert "600123" not in line

    clinic.memory.Remember(call.remember_request())
    assert clinic.values() == [ALLERGY]


async def test_an_agent_that_is_switched_off_is_logged(dial, clinic, logged):
    clinic.publish(enabled=False)
    assert (await spoken(dial()).hang_up()).outcome == pb.OUTCOME_NO_POLICY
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
            "clinic", number=NUMBER, on_memory=lambda *a: seen.append(a)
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
