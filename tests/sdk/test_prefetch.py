import asyncio

import pytest

from tests.sdk.faulty import until


@pytest.fixture
async def call(dial, clinic, faulty):
    clinic.write("allergies", "Allergic to penicillin")
    return dial(faulty.address)


async def prefetched(call, faulty, text):
    call.prefetch(text)
    await until(lambda: faulty.answered)


async def test_a_final_that_only_adds_case_and_punctuation_asks_nothing_more(call, faulty):
    await prefetched(call, faulty, "can i take antibiotics")
    assert not call.remembers("allergies")
    assert (await call.recall("Can I take antibiotics?")).facts
    assert faulty.queries == ["can i take antibiotics"]
    assert call.remembers("allergies")


@pytest.mark.parametrize("final", ["Can I take antibiotics?", "Can't I take", "Can I"])
async def test_a_final_with_other_words_is_asked_afresh(call, faulty, final):
    await prefetched(call, faulty, "can i take")
    await call.recall(final)
    assert faulty.queries == ["can i take", final]


async def test_a_prefetch_in_flight_is_awaited_rather_than_repeated(call, faulty):
    faulty.flowing.clear()
    call.prefetch("antibiotics")
    await until(lambda: faulty.queries)
    recalling = asyncio.create_task(call.recall("Antibiotics."))
    await asyncio.sleep(0)
    faulty.flowing.set()
    assert (await recalling).facts
    assert faulty.queries == ["antibiotics"]


async def test_a_flood_of_interims_sends_only_the_newest(call, faulty):
    faulty.flowing.clear()
    call.prefetch("word")
    await until(lambda: faulty.queries)
    for count in range(500):
        call.prefetch(f"word {count}")
    faulty.flowing.set()
    await until(lambda: len(faulty.queries) > 1)
    assert faulty.queries == ["word", "word 499"]


async def test_a_failed_prefetch_is_asked_again(call, faulty):
    faulty.refuse.append("UNAVAILABLE")
    call.prefetch("antibiotics")
    await until(lambda: not faulty.refuse)
    assert (await call.recall("antibiotics")).available


async def test_an_answer_serves_one_turn(call, faulty, clinic):
    await prefetched(call, faulty, "yes")
    await call.recall("yes")
    clinic.reset()
    assert not (await call.recall("yes")).facts


async def test_an_old_answer_is_not_used(call, faulty, monkeypatch):
    await prefetched(call, faulty, "yes")
    monkeypatch.setattr("regulars._prefetch._FRESH_SECONDS", 0)
    await call.recall("yes")
    assert faulty.queries == ["yes", "yes"]


async def test_a_prefetch_that_hangs_does_not_outlast_the_deadline(dial, faulty):
    call = dial(faulty.address, deadline=0.05)
    faulty.flowing.clear()
    call.prefetch("antibiotics")
    await until(lambda: faulty.queries)
    memory = await asyncio.wait_for(call.recall("antibiotics"), 10)
    faulty.flowing.set()
    assert not memory.available
