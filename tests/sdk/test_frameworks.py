"""What both adapters promise, each inside its real framework."""

import pytest

from regulars import AsyncClient
from regulars.v1.memory_pb2 import OUTCOME_NOBODY
from tests.sdk.faulty import until
from tests.sdk.household import HERS, HIS, HIS_SECRET, MARK, NEW_WORDS, filed, set_password, told
from tests.sdk.livekit_phone import LiveKitPhone
from tests.sdk.pipecat_phone import PipecatPhone
from tests.sdk.script import RAMBLE, SYSTEM_PROMPT, TOOL
from tests.sdk.turns import sent
from tests.support.scripted_model import add

ALLERGY = "Allergic to penicillin"


@pytest.fixture(params=[PipecatPhone, LiveKitPhone], ids=["pipecat", "livekit"])
def ring(request, relayed):
    return lambda **options: request.param(relayed(**options))


async def test_the_second_call_recalls_the_first_and_sends_back_only_speech(ring, model, faulty):
    model.reply([add("allergies", ALLERGY, "allergic to penicillin")], "Gave an allergy.")
    async with ring() as first:
        await first.say("I'm allergic to penicillin.")
        assert ALLERGY not in first.script.blocks[0]

    async with ring() as second:
        second.script.replies.extend(["Welcome back.", "Not penicillin."])
        await second.greet()
        assert "Gave an allergy." in second.script.blocks[0]
        await second.say("Can I take antibiotics?")
        [block] = second.script.blocks
        assert ALLERGY in block
        assert SYSTEM_PROMPT in second.script.prompts[-1][0][1]
        assert second.script.prompts[-1][-1] == ("user", "Can I take antibiotics?")

    assert faulty.queries[-1] == "Can I take antibiotics?"
    assert sent(faulty) == [
        ("agent", "Welcome back."),
        ("caller", "Can I take antibiotics?"),
        ("agent", "Not penicillin."),
    ]
    assert faulty.remembers[-1].tools == [TOOL]


async def test_withheld_callers_share_nothing(ring, model):
    for words in ("I'm allergic to penicillin.", "What am I allergic to?"):
        async with ring(number="anonymous") as phone:
            await phone.say(words)
        assert phone.script.blocks[0].splitlines()[2:-1] == ['- Not known yet: "first_name"']
        assert (await phone.call.hang_up()).outcome == OUTCOME_NOBODY
    assert model.requests == []


@pytest.mark.parametrize("fault", ["cut", "hang"])
@pytest.mark.parametrize("phone_type", [PipecatPhone, LiveKitPhone])
async def test_a_dead_server_never_costs_a_reply(phone_type, fault, proxy, clinic, model):
    async with AsyncClient(proxy.address, clinic.key) as client:
        if fault == "hang":
            await client.call("clinic").recall()
        getattr(proxy, fault)()
        async with phone_type(client.call("clinic", number="+34600123456")) as phone:
            await phone.greet()
            await phone.say("I'm allergic to penicillin.")
            assert phone.replies == ["Noted.", "Noted."]
            assert "could not be reached" in phone.script.blocks[0]
            proxy.heal()
    assert model.requests[0].caller_turns == ["I'm allergic to penicillin."]


async def test_an_interruption_keeps_the_turns_in_order(ring, faulty):
    async with ring() as phone:
        phone.script.replies.append(RAMBLE)
        await phone.say("When are you open?")
        await phone.say("Sorry, I meant today.")
        assert len(phone.script.blocks) == 1
    assert sent(faulty) == [
        ("caller", "When are you open?"),
        ("agent", RAMBLE),
        ("caller", "Sorry, I meant today."),
        ("agent", "Noted."),
    ]


async def test_a_tool_that_verifies_opens_protected_facts_for_that_reply(ring, clinic, faulty):
    clinic.publish(remember=[{"name": "diagnoses", "verified_only": True}])
    clinic.write("diagnoses", "Has asthma")
    async with ring() as phone:
        phone.script.replies.extend([TOOL, "You are signed in."])
        await phone.say("It's about my inhaler.")
    before, after = map(str, phone.script.prompts)
    assert "asthma" not in before
    assert after.count("asthma") == 1
    assert sent(faulty) == [("caller", "It's about my inhaler."), ("agent", "You are signed in.")]


async def test_interim_transcripts_leave_nothing_to_ask_at_the_end_of_the_turn(ring, faulty):
    async with ring() as phone:
        await phone.final("Hello.")
        await phone.interim("can i take antibiotics")
        await until(lambda: "Hello. can i take antibiotics" in faulty.queries)
        asked = list(faulty.queries)
        await phone.say("Can I take antibiotics?")
        assert phone.script.blocks
    assert faulty.queries == asked


async def test_words_spoken_just_before_hanging_up_are_remembered(ring, faulty):
    async with ring() as phone:
        await phone.final("Oh, and I'm allergic to latex.")
    assert sent(faulty)[0] == ("caller", "Oh, and I'm allergic to latex.")


async def test_a_husband_on_his_wifes_number_gets_his_own_memory(ring, household, clinic, faulty):
    async with ring() as phone:
        await phone.greet()
        assert told(phone.script.prompts[-1]) == {HERS}
        assert "Ask who is speaking" in phone.script.blocks[0]
        for words in ("Hi, this is Mark.", NEW_WORDS):
            await phone.say(words)
            assert told(phone.script.prompts[-1]) == {HIS}
    context = [turn.text for turn in faulty.recalls[-1].context]
    assert context == ["Noted.", "Hi, this is Mark.", "Noted."]
    assert filed(clinic) == ["Mark"]


async def test_a_tool_that_names_the_caller_changes_that_replys_memory(ring, household, clinic):
    async def name_him(call):
        call.identify("Mark")

    async with ring() as phone:
        await phone.call.verify(signed_in=True)
        phone.script.tool = name_him
        phone.script.replies.extend([TOOL, "Hello, Mark."])
        await phone.say(NEW_WORDS)
    assert told(phone.script.prompts[-1]) == {HIS}
    assert filed(clinic) == ["Mark"]


async def test_he_can_prove_who_he_is_in_the_turn_that_he_takes_over(ring, household, clinic):
    set_password(clinic, MARK, "red fox")
    async with ring() as phone:
        await phone.call.verify(signed_in=True)
        phone.script.tool = lambda call: call.verify("red fox")
        phone.script.replies.extend([TOOL, "Thank you, Mark."])
        await phone.say("Hi, this is Mark.")
    assert list(map(told, phone.script.prompts)) == [{HIS}, {HIS, HIS_SECRET}]


async def test_a_shared_fact_is_in_the_prompt_until_the_grant_ends(ring, clinic):
    clinic.publish("pharmacy", shared_with=["clinic"])
    clinic.write("allergies", ALLERGY, agent="pharmacy")
    async with ring() as phone:
        await phone.say("Can I take antibiotics?")
        assert ALLERGY in phone.script.blocks[0]
        clinic.publish("pharmacy")
        await phone.say("Are you sure?")
        assert ALLERGY not in str(phone.script.prompts[-1])


async def test_the_prompt_has_the_servers_block_within_max_characters(ring, clinic):
    for number in range(5):
        clinic.write("allergies", f"Allergic to the medicine numbered {number}")
    async with ring(max_characters=250) as phone:
        await phone.greet()
    assert "Left out" in phone.script.blocks[0]
    # Pipecat is told to greet in a user message, which becomes the query.
    served = [[clinic.recall(q, max_characters=250).block] for q in ("", "Greet the caller.")]
    assert phone.script.blocks in served
