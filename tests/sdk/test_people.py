"""A shared line: nothing of one person is shown for another, or filed under them."""

import asyncio

import pytest

from regulars import Client
from regulars.v1.memory_pb2 import RememberRequest
from tests.sdk.faulty import until
from tests.sdk.household import (
    ANA,
    HER_SECRET,
    HERS,
    HIS,
    HIS_SECRET,
    MARK,
    NEW_WORDS,
    filed,
    set_password,
    told,
)
from tests.sdk.programs import NUMBER, files

pytestmark = pytest.mark.usefixtures("household")


async def as_ana(call):
    assert await call.verify(signed_in=True)
    assert told((await call.recall()).block) == {HERS, HER_SECRET}
    assert call.remembers("penicillin")


def knows_nothing_of_ana(call):
    return not (call.verified or call.remembers("penicillin") or call.remembers("diagnoses"))


@pytest.mark.parametrize("when", ["start", "middle", "end"])
async def test_identify_at_any_point_gives_them_the_whole_call(dial, clinic, when):
    call = dial()
    for moment, words in (("start", NEW_WORDS), ("middle", "Thank you."), ("end", "")):
        if moment == when:
            call.identify("Mark")
        memory = await call.recall()
        assert told(memory.block) == ({HIS} if call.caller.person else {HERS})
        call.heard(words)
    await call.hang_up()
    assert (memory.people, memory.speaker) == (["Ana", "Mark"], "")
    assert filed(clinic) == ["Mark"]


async def test_identify_drops_what_was_told_prefetched_and_proved(dial, faulty):
    call = dial(faulty.address)
    await as_ana(call)
    call.prefetch("my allergy")
    await until(lambda: faulty.answered == 3)

    call.identify("Mark")
    assert knows_nothing_of_ana(call)
    faulty.refuse.append("UNAVAILABLE")
    cut_off = await call.recall("My allergy.")
    assert (cut_off.available, cut_off.facts, told(cut_off.block)) == (False, [], set())
    assert told((await call.recall("My allergy.")).block) == {HIS}
    assert knows_nothing_of_ana(call)

    call.identify("")
    assert told((await call.recall()).block) == {HERS, HER_SECRET}
    assert (call.verified, call.remembers("latex")) == (True, False)


async def test_answers_that_were_on_their_way_are_not_the_new_persons(dial, faulty):
    call = dial(faulty.address)
    faulty.flowing.clear()
    answers = asyncio.gather(call.recall("my allergy"), call.verify(signed_in=True))
    await until(lambda: faulty.queries and faulty.verifies)
    call.identify("Mark")
    faulty.flowing.set()
    memory, verified = await answers
    assert (told(memory.block), verified) == ({HIS}, False)
    assert knows_nothing_of_ana(call)


async def test_the_callers_own_name_holds_for_the_rest_of_the_call(dial, clinic, faulty):
    call = dial(faulty.address)
    await as_ana(call)
    call.prefetch("hi this is Mark")
    await until(lambda: faulty.answered == 3)
    call.heard("Hi, this is Mark.")
    memory = await call.recall()
    assert (memory.speaker, told(memory.block)) == ("Mark", {HIS})
    assert knows_nothing_of_ana(call)

    for words in ("Yes.", "No.", "Maybe.", "Fine.", NEW_WORDS):
        call.said("Go on.")
        call.heard(words)
    assert told((await call.recall()).block) == {HIS}
    await call.hang_up()
    assert filed(clinic) == ["Mark"]


async def test_a_name_that_only_a_prefetch_got_through_still_counts(dial, faulty):
    call = dial(faulty.address)
    await as_ana(call)
    call.prefetch("Hi, this is Mark")
    await until(lambda: faulty.answered == 3)
    faulty.refuse.extend(["UNAVAILABLE"] * 2)
    for words in ("Hi, this is Mark.", "My allergy."):
        assert told((await call.recall(words)).block) == {HIS}
    assert knows_nothing_of_ana(call)


async def test_a_name_that_the_final_transcript_takes_back_does_not(dial, faulty):
    call = dial(faulty.address)
    call.prefetch("Hi, this is Mark")
    await until(lambda: faulty.answered)
    call.heard("Hi, this is Mark's wife.")
    assert HIS not in (await call.recall()).block


async def test_a_name_at_the_start_of_a_long_speech_counts(dial):
    call = dial()
    call.heard(f"Hi, this is Mark. {'And so on. ' * 400}")
    assert told((await call.recall()).block) == {HIS}


async def test_each_person_needs_their_own_proof(dial, clinic):
    set_password(clinic, ANA, "blue heron")
    set_password(clinic, MARK, "red fox")
    call = dial()
    call.heard("Hi, this is Mark.")
    assert not await call.verify("blue heron")
    assert not await call.verify(signed_in=True)
    assert (told((await call.recall()).block), call.verified) == ({HIS}, False)
    assert await call.verify("red fox")
    assert (told((await call.recall()).block), call.verified) == ({HIS, HIS_SECRET}, True)

    call.identify("Ana")
    assert (told((await call.recall()).block), call.verified) == ({HERS}, False)


@pytest.mark.parametrize("name", ["Zed " * 100, "Zed\0\ud83d\n"], ids=["long", "broken"])
async def test_a_name_that_a_model_garbled_does_not_lose_the_call(dial, clinic, name):
    call = dial()
    call.heard(NEW_WORDS)
    call.identify(name)
    assert (await call.hang_up()).operations
    assert filed(clinic) == []


async def test_the_outbox_keeps_the_person(dial, clinic, faulty, monkeypatch):
    monkeypatch.setattr("regulars._sender._PAUSE_SECONDS", 0.02)
    call = dial(faulty.address, retry_for=0)
    call.heard(NEW_WORDS)
    call.identify("Mark")
    faulty.refuse.append("UNAVAILABLE")
    assert await call.hang_up() is None
    assert await until(lambda: filed(clinic)) == ["Mark"]


def test_the_copy_of_an_open_call_follows_the_person(clinic, outbox, monkeypatch):
    # As after SIGTERM, when the end may come at any moment.
    monkeypatch.setattr("regulars._shutdown._Handler.signalled", True)
    with Client(clinic.address, clinic.key) as client, client.call("clinic", number=NUMBER) as call:
        call.heard(NEW_WORDS)
        for name in ("Mark", ""):
            call.identify(name)
            [saved] = [RememberRequest.FromString(file.read_bytes()) for file in files(outbox)]
            assert (saved.caller.person, len(saved.turns)) == (name, 1)
