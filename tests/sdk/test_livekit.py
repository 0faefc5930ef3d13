from types import SimpleNamespace

import pytest
from livekit import rtc
from livekit.agents import Agent
from livekit.agents.testing import fake_job_context

from regulars.livekit import attach, on_session_end, phone_number
from tests.sdk.faulty import until
from tests.sdk.household import HERS, HIS, told
from tests.sdk.livekit_phone import LiveKitPhone, Receptionist
from tests.sdk.script import TOOL


@pytest.fixture(autouse=True)
def allergy(clinic):
    clinic.write("allergies", "Allergic to penicillin")


async def test_the_preemptive_reply_has_memory_and_is_kept(relayed):
    async with LiveKitPhone(relayed(), preemptive=True) as phone:
        await phone.interim("Can I take antibiotics?", "PREFLIGHT_TRANSCRIPT")
        await until(lambda: phone.script.prompts)
        await phone.say("Can I take antibiotics?")
    assert len(phone.script.prompts) == 1
    assert "penicillin" in phone.script.blocks[0]
    assert "penicillin" not in str([phone.agent.chat_ctx.items, phone.session.history.items])


async def test_an_agent_handed_the_call_has_memory_even_in_its_own_llm_node(relayed):
    class Nurse(Agent):
        async def on_enter(self):
            self.session.generate_reply()

        async def llm_node(self, chat_ctx, tools, model_settings):
            async for chunk in Agent.default.llm_node(self, chat_ctx, tools, model_settings):
                yield chunk

    async with LiveKitPhone(relayed()) as phone:
        phone.session.update_agent(Nurse(instructions="You are the nurse."))
        await until(lambda: phone.replies)
    assert "penicillin" in phone.script.blocks[0]


async def test_an_agent_that_is_used_again_has_only_the_new_callers_memory(relayed):
    agent = Receptionist()
    async with LiveKitPhone(relayed(), agent) as first:
        await first.say("Hello.")
    async with LiveKitPhone(relayed(number="+34600999888"), agent) as second:
        await second.say("Hello.")
    assert "penicillin" in first.script.blocks[0]
    assert len(second.script.blocks) == 1
    assert "penicillin" not in str(second.script.prompts)


@pytest.mark.parametrize("hook", ["on_session_end", "shutdown callback"])
async def test_the_job_waits_for_the_hang_up(relayed, model, hook):
    phone = LiveKitPhone(relayed())
    with fake_job_context() as job:
        attach(phone.session, phone.call)
    await phone.session.start(phone.agent)
    await phone.say("I prefer mornings.")
    await phone.session.aclose()
    [callback] = job._shutdown_callbacks
    await (on_session_end(job) if hook == "on_session_end" else callback("done"))
    assert model.requests[0].caller_turns == ["I prefer mornings."]


async def test_attaching_to_a_started_session_is_refused(relayed):
    phone = LiveKitPhone(relayed())
    await phone.session.start(phone.agent)
    with pytest.raises(RuntimeError, match="before"):
        attach(phone.session, phone.call)
    await phone.session.aclose()


def test_only_a_sip_participants_attribute_is_a_number():
    def participant(kind, **attributes):
        kind = rtc.ParticipantKind.Value(f"PARTICIPANT_KIND_{kind}")
        return SimpleNamespace(kind=kind, identity="sip_+34600123456", attributes=attributes)

    number = {"sip.phoneNumber": "+34600123456"}
    assert phone_number(participant("SIP", **number)) == "+34600123456"
    assert phone_number(participant("SIP")) == ""
    assert phone_number(participant("STANDARD", **number)) == ""


@pytest.mark.parametrize("provider", ["openai", "anthropic", "google"])
async def test_a_provider_gets_the_block_once_as_plain_user_text(relayed, provider):
    async with LiveKitPhone(relayed()) as phone:
        await phone.session.generate_reply()
        phone.script.replies.extend([TOOL, "You are signed in."])
        await phone.say("Can I take antibiotics?")
    assert len(phone.script.contexts) == 3
    for context in phone.script.contexts:
        messages, _ = context.to_provider_format(provider)
        assert [m["role"] for m in messages if "penicillin" in str(m)] == ["user"]
        assert "<instructions>" not in str(messages)
        # Qwen's templates raise an error at any other system message.
        assert not {"system", "developer"} & {m["role"] for m in messages[1:]}


async def test_before_the_caller_speaks_the_block_does_not_follow_a_tool_s_result(relayed):
    async with LiveKitPhone(relayed()) as phone:
        phone.script.replies.extend([TOOL, "You are signed in."])
        await phone.session.generate_reply()
    messages, _ = phone.script.contexts[-1].to_provider_format("openai")
    assert [m["role"] for m in messages] == ["system", "user", "assistant", "tool"]


async def test_a_name_that_only_a_discarded_preemptive_reply_heard_is_not_kept(relayed, household):
    async with LiveKitPhone(relayed(), preemptive=True) as phone:
        await phone.interim("Hi, this is Mark", "PREFLIGHT_TRANSCRIPT")
        await until(lambda: phone.script.prompts)
        await phone.say("Hi, this is Mark's wife.")
    assert told(phone.script.prompts[0]) == {HIS}
    assert told(phone.script.prompts[-1]) == {HERS}


async def test_a_name_in_a_preemptive_reply_that_is_used_is_kept(relayed, household, clinic):
    async with LiveKitPhone(relayed(), preemptive=True) as phone:
        await phone.interim("Hi, this is Mark.", "PREFLIGHT_TRANSCRIPT")
        await until(lambda: phone.script.prompts)
        await phone.say("Hi, this is Mark.")
        await until(lambda: clinic.recall(call_id=phone.call.call_id).speaker == "Mark")
    assert list(map(told, phone.script.prompts)) == [{HIS}]
