"""Checks our stand-ins, our answers and the manual's settings with each platform's SDK."""

import json
import time

import pytest
from elevenlabs import ElevenLabs as ElevenLabsClient
from elevenlabs import types as elevenlabs_types
from pydantic import BaseModel
from retell.lib import verify
from retell.types import PhoneCallResponse, WebCallResponse
from retell.types.llm_response import GeneralToolCustomTool
from vapi import types as vapi_types

from tests.platforms.stand_ins import SECRET, Call, ElevenLabs, Retell, Vapi
from tests.test_manual import blocks

LINES = ["system: Be brief", "agent: Hello", "Hi", "tool: Done"]
CALLS = [Call(LINES, kind=kind, summary="Hi.") for kind in ("inbound", "outbound", "web")]


def unknown_fields(value):
    if isinstance(value, BaseModel):
        yield from value.model_extra or ()
        value = list(value.__dict__.values())
    for each in value if isinstance(value, list) else ():
        yield from unknown_fields(each)


def check(model, data, but=()):
    """The SDKs let unknown fields through, so a misspelt one would otherwise pass."""
    assert set(unknown_fields(model.model_validate(data))) <= set(but)


def tool_in(page):
    return json.loads(blocks(f"docs/platforms/{page}.md", "json")[0])


def test_vapi(api):
    for call in CALLS:
        check(vapi_types.Call, Vapi.record(call), but=["endTime"])
        report = Vapi.report_of(call)["message"]
        check(vapi_types.ServerMessageEndOfCallReport, report, but=["endTime"])
    tool, inbound = Vapi.tool_of(Call(), query="gloves"), Vapi.inbound_of(Call())
    check(vapi_types.ServerMessageToolCalls, tool["message"], but=["analysis"])
    check(vapi_types.ServerMessageAssistantRequest, inbound["message"], but=["analysis"])
    check(vapi_types.CreateFunctionToolDto, tool_in("vapi"), but=["type"])

    api.publish()
    vapi = Vapi(api, assistant="ada")
    check(vapi_types.ServerMessageResponseAssistantRequest, vapi.post(inbound).json())
    check(vapi_types.ServerMessageResponseToolCalls, vapi.post(tool).json())


def test_retell():
    for call in CALLS:
        check(WebCallResponse if call.kind == "web" else PhoneCallResponse, Retell.record(call))
    check(GeneralToolCustomTool, tool_in("retell"))
    assert verify("{}", SECRET, Retell.signature("{}", SECRET, time.time())["x-retell-signature"])


def test_elevenlabs(api):
    for call in CALLS:
        check(elevenlabs_types.GetConversationResponseModel, ElevenLabs.record(call))
    check(elevenlabs_types.WebhookToolConfigInput, tool_in("elevenlabs"), but=["type"])
    webhooks = ElevenLabsClient(api_key="unused").webhooks
    for age, raises in ((0, False), (1_900, True)):
        (signature,) = ElevenLabs.signature("{}", SECRET, time.time() - age).values()
        if raises:
            with pytest.raises(Exception, match="tolerance"):
                webhooks.construct_event("{}", signature, SECRET)
        else:
            assert webhooks.construct_event("{}", signature, SECRET) == {}

    api.publish()
    answer = ElevenLabs(api).inbound(Call()).json()
    check(elevenlabs_types.ConversationInitiationClientDataRequestInput, answer, but=["type"])
