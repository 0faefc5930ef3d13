import pytest
from pipecat.adapters.llm.services.open_ai_adapter import OpenAILLMAdapter
from pipecat.frames import frames
from pipecat.processors.frameworks.rtvi.frames import RTVISendTextFrame

from tests.sdk.faulty import until
from tests.sdk.household import HERS, HIS, told
from tests.sdk.pipecat_phone import PipecatPhone


async def test_a_summarised_context_loses_no_turn_and_adds_none(relayed, model):
    async with PipecatPhone(relayed()) as phone:
        for words in ("One.", "Two.", "Three."):
            await phone.say(words)
        await phone.worker.queue_frame(frames.LLMSummarizeContextFrame())
        await until(lambda: "pirate" in str(phone.context.messages))
        await phone.say("Four.")
        assert len(phone.script.blocks) == 1
    assert model.requests[0].caller_turns == ["One.", "Two.", "Three.", "Four."]
    assert "pirate" not in model.requests[0].text


async def test_a_context_that_outlives_its_call_keeps_no_notes(relayed, clinic):
    clinic.write("allergies", "Allergic to penicillin")
    async with PipecatPhone(relayed()) as phone:
        await phone.say("Hello.")
        assert "penicillin" in str(phone.context.messages)
    assert "penicillin" not in str(phone.context.messages)


async def test_typed_messages_count_and_a_graceful_end_hangs_up(relayed, model):
    async with PipecatPhone(relayed()) as phone:
        await phone.worker.queue_frame(RTVISendTextFrame(msg_id="1", text="I prefer mornings"))
        await phone.worker.stop_when_done()
        await until(phone.worker.has_finished)
        assert model.requests[0].caller_turns == ["I prefer mornings"]


async def test_messages_replaced_from_behind_the_llm_get_the_block_again(relayed, clinic):
    clinic.write("allergies", "Allergic to penicillin")
    async with PipecatPhone(relayed()) as phone:
        await phone.say("Hello.")
        step = [{"role": "developer", "content": "Now take the booking."}]
        await phone.llm.push_frame(frames.LLMMessagesUpdateFrame(step, run_llm=True))
        await until(lambda: len(phone.replies) == 2)
    assert "penicillin" in phone.script.blocks[0]


@pytest.mark.parametrize("role", ["system", "developer"])
async def test_the_block_is_user_text_after_the_prompt_and_is_never_the_query(
    relayed, clinic, faulty, role
):
    clinic.write("allergies", "Allergic to penicillin")
    phone = PipecatPhone(relayed())
    phone.context.set_messages([{"role": role, "content": "You are the receptionist."}])
    async with phone:
        await phone.reply_to(frames.LLMRunFrame())
        await phone.reply_to(frames.LLMRunFrame())
        await phone.say("Hello.")
        request = await OpenAILLMAdapter().get_llm_invocation_params(
            phone.context, convert_developer_to_user=False
        )
        messages = request["messages"]
        assert [m["role"] for m in messages[:2]] == [role, "user"]
        assert "penicillin" in messages[1]["content"]
    assert set(faulty.queries) == {"", "Hello."}


async def test_a_name_that_only_a_discarded_speculative_reply_heard_is_not_kept(relayed, household):
    async with PipecatPhone(relayed(), eager=True) as phone:
        await phone.seem_to_finish("Hi, this is Mark")
        await phone.say("Hi, this is Mark's wife.")
    assert list(map(told, phone.script.prompts)) == [{HIS}, {HERS}]


async def test_a_name_in_a_speculative_reply_that_is_used_is_kept(relayed, household, clinic):
    async with PipecatPhone(relayed(), eager=True) as phone:
        await phone.seem_to_finish("Hi, this is Mark")
        await phone.say("Hi, this is Mark.")
        await until(lambda: clinic.recall(call_id=phone.call.call_id).speaker == "Mark")
    assert list(map(told, phone.script.prompts)) == [{HIS}]
