import re
import threading
from datetime import UTC, datetime, timedelta

import pytest
from grpc import StatusCode

from regulars.v1.contact_pb2 import SetCredentialRequest
from tests.sdk.faulty import until
from tests.search.facts import days_ago, store
from tests.support import as_caller
from tests.support.scripted_model import add

ALLERGY = "Allergic to penicillin"


def values(memory):
    return [fact.value for fact in memory.facts]


async def test_the_second_call_is_told_the_facts_summary_tasks_and_gaps_of_the_first(dial, model):
    model.reply([add("allergies", ALLERGY, "allergic to penicillin")], "Booked.", ["Send results"])
    evening = (datetime.now(UTC) - timedelta(days=5)).replace(hour=3, minute=30)
    day = evening.date() - timedelta(days=1)
    first = dial(started_at=evening, time_zone="America/Mexico_City")
    first.heard("I'm allergic to penicillin")
    await first.hang_up()

    memory = await dial(time_zone="America/Mexico_City").recall()

    assert memory.available
    assert memory.block.splitlines()[2:-1] == [
        f'- "allergies": "{ALLERGY}" (since {day})',
        f'- Last call: "Booked." (on {day})',
        f'- Open task: "Send results" (since {day})',
        '- Not known yet: "first_name"',
    ]


async def test_recall_asks_about_what_was_heard_since_the_agent_spoke(dial, faulty):
    call = dial(faulty.address)
    await call.recall()
    call.heard("Hello")
    call.said("How can I help?")
    call.heard("I need")
    call.heard("antibiotics")
    await call.recall()
    assert faulty.queries == ["", "I need antibiotics"]


async def test_remembers_turns_true_once_told_and_stays_true(dial, clinic):
    clinic.write("Usual doctor", "Sees Dr. Muñoz")
    call = dial()
    assert not call.remembers("usual doctor")
    await call.recall("doctor")
    clinic.reset()
    assert values(await call.recall("doctor")) == []
    assert all(map(call.remembers, ["usual doctor", "USUAL_DOCTOR", "dr.  MUÑOZ"]))
    assert not any(map(call.remembers, ["allergies", "first_name", "Vega", "", " "]))


async def test_remembers_tells_of_facts_only(dial, clinic):
    clinic.write("", "Asked about allergies", kind="KIND_SUMMARY")
    clinic.write("", "Ask about latex", kind="KIND_TASK")
    call = dial()
    assert "Asked about allergies" in (await call.recall()).block
    assert not any(map(call.remembers, ["allergies", "latex"]))


@pytest.mark.parametrize("padding", ["so ", "<<<"])
async def test_a_crowded_block_is_bounded_and_counts_what_it_left_out(dial, clinic, padding):
    clinic.publish(remember=[{"name": name, "pinned": True} for name in ("notes", "allergies")])
    clinic.write("allergies", ALLERGY, since=days_ago(900))
    store(clinic, [f"{padding * 95} {n}" for n in range(120)], category="notes")
    store(clinic, [f"{padding * 95} {n}" for n in range(60)], category="", kind="KIND_TASK")
    block = (await dial(deadline=20).recall()).block
    assert len(block) <= 12_000
    assert ALLERGY in block
    facts, tasks = map(int, re.search(r"length: (\d+) facts, (\d+) open tasks", block).groups())
    assert (facts + block.count('- "notes"'), tasks + block.count("- Open task")) == (120, 60)


async def test_max_characters_bounds_the_block_even_in_an_outage(dial, clinic, faulty):
    clinic.publish(remember=["notes", {"name": "allergies", "pinned": True}])
    clinic.write("allergies", ALLERGY)
    store(clinic, [f"Note {n}" for n in range(20)], category="notes")
    for most in (100, 300):
        call = dial(faulty.address, max_characters=most)
        whole = (await call.recall()).block
        faulty.refuse.append("UNAVAILABLE")
        cut_off = (await call.recall()).block
        assert "Left out" in whole
        assert "could not be reached" in cut_off
        for block in (whole, cut_off):
            assert len(block) <= most
            assert re.fullmatch("<caller_memory>\n.*\n</caller_memory>", block, re.DOTALL)
            assert (ALLERGY in block) == (most == 300)
    with pytest.raises(ValueError, match="at least 100"):
        dial(max_characters=99)


async def test_the_turns_before_make_yes_that_one_find_a_fact(dial, clinic, faulty):
    clinic.write("pharmacy", "Uses the Elm Street pharmacy")
    clinic.write("usual doctor", "Sees Dr. Vega")
    # Until both have vectors, "usual" counts for as much as "pharmacy".
    await until(lambda: not clinic.recall("Hello").degraded)
    for question, found in (("Your usual pharmacy?", "Elm Street"), ("The same doctor?", "Vega")):
        call = dial(faulty.address)
        # The caller interrupts, so their first words come before the agent's turn is added.
        faulty.answered = 0
        call.prefetch("yes that one")
        await until(lambda: faulty.answered)
        call.said(question)
        call.heard("Yes, that one.")
        assert found in values(await call.recall())[0]


async def test_a_bad_time_zone_costs_no_recall(dial, clinic, logged):
    clinic.write("allergies", ALLERGY)
    assert values(await dial(time_zone="Mars/Olympus").recall()) == [ALLERGY]
    assert [line.split()[0] for line in logged()] == ["ERROR"]


@pytest.mark.parametrize("text", ["so " * 9_000 + "antibiotics", "anti\0biotics \ud83d"], ids=len)
async def test_overlong_or_broken_speech_still_recalls(dial, clinic, text):
    clinic.write("allergies", ALLERGY)
    assert values(await dial().recall(text)) == [ALLERGY]


async def test_a_silent_server_costs_the_turn_its_memory_and_nothing_else(dial, faulty, logged):
    faulty.flowing.clear()
    call = dial(faulty.address, deadline=0.05)
    await call.recall("hello")
    memory = await call.recall("antibiotics")
    assert not memory.available
    assert memory.error.code == StatusCode.DEADLINE_EXCEEDED
    assert "could not be reached" in memory.block
    assert [line.split()[0] for line in logged()] == ["WARNING"]


async def test_an_outage_keeps_what_the_call_was_told_and_then_ends(dial, clinic, proxy):
    clinic.write("allergies", ALLERGY)
    call = dial(proxy.address)
    await call.recall()
    proxy.cut()
    memory = await call.recall("antibiotics")
    assert not memory.available
    assert ALLERGY in memory.block

    proxy.heal()
    call.heard("Thank you")
    assert await call.hang_up() is not None
    assert (await call.recall("antibiotics")).available


async def test_the_first_recall_waits_out_connection_set_up(dial, clinic, proxy, monkeypatch):
    for module in ("_runtime", "_conversation"):
        monkeypatch.setattr(f"regulars.{module}.CONNECT_SECONDS", 20)
    clinic.write("allergies", ALLERGY)
    proxy.hang()
    threading.Timer(0.6, proxy.heal).start()
    assert values(await dial(proxy.address, deadline=0.5).recall()) == [ALLERGY]


@pytest.mark.parametrize(
    ("mistake", "reason"), [({"key": "rg_wrong"}, "BAD_KEY"), ({"agent": "clinik"}, "NOT_FOUND")]
)
async def test_a_wrong_key_or_agent_is_loud_and_not_an_empty_memory(dial, logged, mistake, reason):
    memory = await dial(**mistake).recall("I'm allergic to penicillin")
    assert (memory.available, memory.error.reason) == (False, reason)
    [line] = logged()
    assert line.startswith("ERROR")
    assert memory.error.request_id in line
    assert not any(word in line for word in ("rg_wrong", "penicillin", "600123456"))


async def test_verifying_opens_protected_facts_even_after_a_prefetch(dial, clinic, faulty):
    clinic.publish(remember=[{"name": "diagnoses", "verified_only": True}])
    clinic.write("diagnoses", "Has asthma")
    credential = {"agent": "clinic", "caller": as_caller("+34600123456"), "secret": "blue heron"}
    clinic.contacts.SetCredential(SetCredentialRequest(**credential))
    call = dial(faulty.address)
    assert await call.verify("red fox") is False
    call.prefetch("my inhaler")
    await until(lambda: faulty.answered == 2)

    assert await call.verify("Blue heron") is True
    assert call.verified
    assert values(await call.recall("my inhaler")) == ["Has asthma"]


async def test_a_lock_out_says_when_it_ends_and_an_outage_verifies_nobody(dial, clinic, faulty):
    credential = {"agent": "clinic", "caller": as_caller("+34600123456"), "secret": "blue heron"}
    clinic.contacts.SetCredential(SetCredentialRequest(**credential))
    call = dial(faulty.address)
    for _ in range(6):
        await call.verify("red fox")
    assert call.locked_until > datetime.now(UTC)

    faulty.refuse.append("UNAVAILABLE")
    assert await call.verify(signed_in=True) is False
    assert call.error.code == StatusCode.UNAVAILABLE
    assert await call.verify(signed_in=True) is True
