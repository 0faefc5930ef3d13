"""What both adapters promise for a model that hears the caller itself."""

from functools import partial

import pytest
from livekit.agents import Agent
from pipecat.frames import frames
from pipecat.services.openai.realtime.events import SessionProperties
from pipecat.services.xai.realtime.llm import GrokRealtimeLLMService

from regulars import AsyncClient
from regulars._speech_to_speech import RECALL_TOOL
from tests.sdk import livekit_phone
from tests.sdk.faulty import until
from tests.sdk.gemini_phone import PipecatGeminiPhone
from tests.sdk.household import HER_SECRET, HERS, HIS, NEW_WORDS, filed, told
from tests.sdk.realtime_phones import LiveKitRealtimePhone, PipecatRealtimePhone
from tests.sdk.script import RAMBLE, SYSTEM_PROMPT, TOOL
from tests.sdk.turns import sent

pytestmark = pytest.mark.usefixtures("household")
PHONES = {"pipecat": PipecatRealtimePhone, "livekit": LiveKitRealtimePhone}
BLOCK = "<caller_memory>"


@pytest.fixture(params=PHONES)
async def phone(request, relayed):
    return PHONES[request.param](relayed())


async def session_tells(phone, *facts):
    await until(lambda: told(phone.provider.instructions) == set(facts))


async def test_the_block_follows_the_caller_and_never_disturbs_the_conversation(
    phone, clinic, faulty
):
    async with phone:
        phone.script.replies.extend(["Welcome back.", "Hello, Mark."])
        await phone.greet()
        [(_, greeting)] = phone.script.prompts[0]
        assert greeting.startswith(SYSTEM_PROMPT)
        assert told(greeting) == {HERS}

        item = await phone.speak()
        before = len(phone.provider.received)
        await phone.transcribe(item, "Hi, this is Mark.")
        await session_tells(phone, HIS)
        instructions = phone.provider.instructions
        assert instructions.startswith(SYSTEM_PROMPT)
        assert instructions.count(BLOCK) == 1
        [update] = phone.provider.received[before:]
        assert update["session"] == {"type": "realtime", "instructions": instructions}

        await phone.say(NEW_WORDS)
        assert list(phone.provider.tools) == [TOOL]
    assert sent(faulty) == [
        ("agent", "Welcome back."),
        ("caller", "Hi, this is Mark."),
        ("agent", "Hello, Mark."),
        ("caller", NEW_WORDS),
        ("agent", "Noted."),
    ]
    assert faulty.remembers[-1].tools == [TOOL]
    assert filed(clinic) == ["Mark"]


async def test_the_block_is_there_for_a_caller_who_speaks_first(phone):
    async with phone:
        await session_tells(phone, HERS)
        await phone.speak()
    assert told(phone.script.prompts[0]) == {HERS}


async def test_the_apps_new_instructions_and_the_block_keep_each_other(phone):
    async with phone:
        await phone.greet()
        await phone.instruct("Now take the booking.")
        await until(lambda: phone.provider.instructions.startswith("Now take the booking."))
        assert told(phone.provider.instructions) == {HERS}
        await phone.say("Hi, this is Mark.")
        await session_tells(phone, HIS)
        assert phone.provider.instructions.startswith(f"Now take the booking.\n\n{BLOCK}")


@pytest.mark.parametrize(
    "arrivals", [[2, 1, 3], [2, 3]], ids=["the first is overtaken", "the first never comes"]
)
async def test_late_transcripts_are_remembered_in_the_order_spoken(phone, faulty, arrivals):
    async with phone:
        await phone.greet()
        phone.script.replies.extend(f"Answer {n}." for n in (1, 2, 3))
        items = {n: await phone.speak() for n in (1, 2, 3)}
        for n in arrivals:
            await phone.transcribe(items[n], f"Question {n}.")
        # An outbox saves only what the call has been given.
        assert phone.call.remember_request().turns[-1].text == "Question 3."
    spoken = [f"{kind} {n}." for n in (1, 2, 3) for kind in ("Question", "Answer")]
    assert [text for _, text in sent(faulty)] == ["Noted.", *spoken[1 not in arrivals :]]


async def test_an_interrupted_reply_keeps_its_place(phone, faulty):
    async with phone:
        await phone.greet()
        phone.script.replies.append(RAMBLE)
        first = await phone.speak()
        second = await phone.speak()
        await phone.transcribe(first, "When are you open?")
        await phone.transcribe(second, "Sorry, I meant today.")
    assert sent(faulty)[1:] == [
        ("caller", "When are you open?"),
        ("agent", RAMBLE),
        ("caller", "Sorry, I meant today."),
        ("agent", "Noted."),
    ]


async def test_a_tool_that_verifies_opens_protected_facts_for_that_reply(phone, faulty):
    async with phone:
        await phone.greet()
        phone.script.replies.extend([TOOL, "You are signed in."])
        await phone.say("It's about my inhaler.")
    assert list(map(told, phone.script.prompts)) == [{HERS}, {HERS}, {HERS, HER_SECRET}]
    assert sent(faulty)[1:] == [
        ("caller", "It's about my inhaler."),
        ("agent", "You are signed in."),
    ]


async def test_a_name_from_outside_a_tool_is_taken_up_when_the_caller_starts_speaking(phone):
    async with phone:
        await phone.greet()
        phone.call.identify("Mark")
        await phone.provider.start_hearing()
        await session_tells(phone, HIS)
        assert len(phone.script.prompts) == 1


async def test_a_reply_does_not_wait_for_a_recall(phone, faulty):
    async with phone:
        await phone.greet()
        faulty.flowing.clear()
        await phone.say("Hi, this is Mark.")
        await phone.say(NEW_WORDS)
        assert told(phone.provider.instructions) == {HERS}
        faulty.flowing.set()
        await session_tells(phone, HIS)


@pytest.mark.parametrize("framework", PHONES)
async def test_a_dead_server_never_costs_a_reply(framework, proxy, clinic, model):
    async with AsyncClient(proxy.address, clinic.key) as client:
        await client.call("clinic").recall()
        proxy.hang()
        async with PHONES[framework](client.call("clinic", number="+34600123456")) as phone:
            await phone.greet()
            await phone.say(NEW_WORDS)
            assert phone.replies == ["Noted.", "Noted."]
            assert "could not be reached" in phone.script.blocks[0]
            proxy.heal()
    assert model.requests[0].caller_turns == [NEW_WORDS]


@pytest.mark.parametrize(
    "phone_type",
    [
        PipecatGeminiPhone,
        partial(PipecatRealtimePhone, service=GrokRealtimeLLMService),
        partial(LiveKitRealtimePhone, mutable_tools=False),
        partial(LiveKitRealtimePhone, mutable_instructions=False),
    ],
    ids=["pipecat gemini", "pipecat grok", "livekit like gemini", "livekit like nova sonic"],
)
async def test_a_session_that_cannot_change_opens_with_the_block_and_has_a_tool(
    phone_type, relayed, faulty
):
    async with phone_type(relayed()) as phone:
        await phone.greet()
        await phone.say("Hi, this is Mark.")
        phone.script.replies.extend([RECALL_TOOL, "Latex."])
        await phone.say("What am I allergic to?")
    assert phone.provider.tools.keys() == {TOOL, RECALL_TOOL}
    assert not phone.provider.tools[RECALL_TOOL]["properties"]
    for [(_, instructions)] in phone.script.prompts:
        assert instructions.startswith(SYSTEM_PROMPT)
        assert told(instructions) == {HERS}
    assert list(map(told, phone.provider.tool_results)) == [{HIS}]
    assert HIS not in str(
        [event for event in phone.provider.received if "output" not in str(event)]
    )
    assert [text for _, text in sent(faulty)] == [
        "Noted.",
        "Hi, this is Mark.",
        "Noted.",
        "What am I allergic to?",
        "Latex.",
    ]
    assert faulty.remembers[-1].tools == [TOOL]


async def test_pipecat_keeps_the_block_out_of_the_context_and_the_settings(relayed):
    async with PipecatRealtimePhone(relayed(), system_instruction="Be brief.") as phone:
        await phone.greet()
        assert phone.provider.instructions.startswith(f"Be brief.\n\n{BLOCK}")
        assert BLOCK not in str([phone.context.messages, phone.llm._settings])


async def test_pipecat_does_not_override_a_prompt_that_is_stored_with_openai(relayed):
    stored = SessionProperties(prompt={"id": "pmpt_1"})
    async with PipecatRealtimePhone(relayed(), session_properties=stored) as phone:
        phone.script.replies.append(RECALL_TOOL)
        await phone.greet()
    assert "instructions" not in phone.provider.session
    assert told(phone.provider.tool_results) == {HERS}


async def test_pipecat_takes_transcripts_from_a_separate_recogniser(relayed, faulty):
    async with PipecatRealtimePhone(relayed()) as phone:
        await phone.greet()
        item = await phone.provider.start_hearing()
        await phone.worker.queue_frame(frames.TranscriptionFrame("This is Mark.", "caller", ""))
        await session_tells(phone, HIS)
        await phone.provider.stop_hearing(item)
        await phone.provider.respond()
        await until(lambda: len(phone.replies) == 2)
    assert sent(faulty)[1:] == [("caller", "This is Mark."), ("agent", "Noted.")]


async def test_livekit_takes_typed_words_and_a_separate_recognisers(relayed, faulty):
    async with LiveKitRealtimePhone(relayed(), user_transcription=False) as phone:
        await phone.session.generate_reply(user_input="Hello.")
        await phone.speak()
        phone.stt.send("FINAL_TRANSCRIPT", "This is Mark.")
        await session_tells(phone, HIS)
    assert [text for _, text in sent(faulty)] == ["Hello.", "Noted.", "This is Mark.", "Noted."]


async def test_livekit_carries_memory_through_handoffs_between_kinds_of_model(relayed, faulty):
    class Nurse(Agent):
        async def on_enter(self):
            self.session.generate_reply()

    async with LiveKitRealtimePhone(relayed()) as phone:
        await phone.say("Hi, this is Mark.")
        chained = livekit_phone.ScriptedLLM(phone.script)
        for name, options in [("A", {}), ("B", {"llm": chained}), ("C", {})]:
            phone.script.replies.append(f"Nurse {name}.")
            phone.session.update_agent(Nurse(instructions=f"You are {name}.", **options))
            await until(lambda: f"Nurse {name}." in phone.replies)  # noqa: B023
            prompt = phone.script.prompts[-1]
            assert prompt[0][1].startswith(f"You are {name}.")
            assert str(prompt).count(BLOCK) == 1
            assert told(prompt) == {HIS}
    said = ["Hi, this is Mark.", "Noted.", "Nurse A.", "Nurse B.", "Nurse C."]
    assert [text for _, text in sent(faulty)] == said
    kept = [phone.agent.instructions, phone.agent.chat_ctx.items, phone.session.history.items]
    assert BLOCK not in str(kept)


async def test_livekit_leaves_no_tool_in_a_list_that_other_callers_sessions_share(relayed):
    shared = []
    async with LiveKitRealtimePhone(relayed(), tools=shared, mutable_tools=False) as phone:
        await phone.greet()
        assert RECALL_TOOL in phone.provider.tools
        assert shared == []
