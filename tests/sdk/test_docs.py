"""The manual's examples, run as they are printed."""

import asyncio
from types import SimpleNamespace

import pytest
from livekit import rtc
from livekit.agents import NOT_GIVEN, AgentServer
from livekit.agents.testing import fake_job_context
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.filters.identity_filter import IdentityFilter

from tests.sdk.livekit_phone import LiveKitPhone
from tests.sdk.markdown import examples
from tests.sdk.pipecat_phone import PipecatPhone
from tests.support.scripted_model import Reply, add

NUMBER = "+34600123456"
ALLERGY = "Allergic to penicillin"


@pytest.fixture(autouse=True)
def settings(no_settings, clinic, model, monkeypatch):
    monkeypatch.setenv("REGULARS_ADDRESS", clinic.address)
    monkeypatch.setenv("REGULARS_KEY", clinic.key)
    # The machine may be too busy for the default deadline.
    monkeypatch.setattr("regulars._conversation._RECALL_SECONDS", 20)
    model.default = lambda request: Reply.of([add("allergies", ALLERGY, "allergic to penicillin")])


def test_the_sdk_page_runs_from_top_to_bottom(capsys):
    names = {}
    for example in examples("docs/sdk.md"):
        exec(example, names)
    names["client"].close()
    printed = capsys.readouterr().out
    assert f"kept: {ALLERGY}" in printed
    assert f'- "allergies": "{ALLERGY}" (since' in printed
    assert "INVALID_ARGUMENT limit" in printed


async def test_the_pipecat_example_gives_a_pipeline_memory(clinic, model):
    clinic.write("allergies", ALLERGY)
    phone = PipecatPhone()
    names = {
        "Pipeline": Pipeline,
        "caller_number": NUMBER,
        "aggregators": phone.aggregators,
        "transport": SimpleNamespace(input=IdentityFilter, output=IdentityFilter),
        "stt": IdentityFilter(),
        "llm": phone.llm,
        "tts": IdentityFilter(),
    }
    exec(examples("docs/voice-frameworks.md")[0], names)
    phone.pipeline = names["pipeline"]
    async with names["client"], phone:
        await phone.say("Can I take antibiotics?")
    assert ALLERGY in phone.script.blocks[0]
    assert model.requests[0].caller_turns == ["Can I take antibiotics?"]


async def test_the_livekit_example_gives_a_session_memory(clinic, model):
    clinic.write("allergies", ALLERGY)
    phone, server = LiveKitPhone(), AgentServer()
    names = {
        "server": server,
        "AgentSession": lambda **_: phone.session,
        "Receptionist": lambda: phone.agent,
        **dict.fromkeys(["stt", "llm", "tts"]),
    }
    exec(examples("docs/voice-frameworks.md")[1], names)
    caller = SimpleNamespace(
        kind=rtc.ParticipantKind.PARTICIPANT_KIND_SIP, attributes={"sip.phoneNumber": NUMBER}
    )
    # There is no room without a LiveKit server.
    ctx = SimpleNamespace(room=NOT_GIVEN, wait_for_participant=lambda: asyncio.sleep(0, caller))
    async with names["client"]:
        with fake_job_context() as job:
            await names["entrypoint"](ctx)
            await phone.say("Can I take antibiotics?")
            await phone.session.aclose()
            await server._session_end_fnc(job)
        assert model.requests[0].caller_turns == ["Can I take antibiotics?"]
    assert ALLERGY in phone.script.blocks[0]
