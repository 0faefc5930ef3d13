"""Retell's inbound webhook, custom functions and call events."""

import re
from typing import Any

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.connection import Secrets
from regulars_service.domain.errors import BadInput
from regulars_service.platforms.events import (
    MEMORY_VARIABLE,
    Event,
    Fields,
    HookRequest,
    Inbound,
    Party,
    Report,
    Text,
    ToolCall,
    parsed,
    spoken,
    token_in,
)
from regulars_service.platforms.signatures import check_signature, unauthenticated

# Whoever a call is transferred to speaks for the business, as the agent does.
_SPEAKERS = {"user": Speaker.CALLER, "agent": Speaker.AGENT, "transfer_target": Speaker.AGENT}
_SIGNATURE = re.compile("v=([0-9]{1,15}),d=([0-9a-f]{64})")
_SIGNATURE_LASTS = 5 * 60


class _Utterance(BaseModel):
    role: Text = ""
    content: Text = ""


class _Call(BaseModel):
    call_id: Text = ""
    direction: Text = ""
    from_number: Text = ""
    to_number: Text = ""
    retell_llm_dynamic_variables: Fields = {}
    metadata: Fields = {}
    transcript_object: list[_Utterance] | None = None
    transcript_with_tool_calls: list[_Utterance] | None = None
    start_timestamp: AwareDatetime | None = None
    summary: Text = Field("", validation_alias=AliasPath("call_analysis", "call_summary"))

    @property
    def party(self) -> Party:
        number = self.to_number if self.direction == "outbound" else self.from_number
        return Party(number, token_in(self.retell_llm_dynamic_variables, self.metadata))

    @property
    def turns(self) -> list[Turn] | None:
        said = self.transcript_object or self.transcript_with_tool_calls
        if said is None and self.transcript_object is None:
            return None
        return spoken(((each.role, each.content) for each in said or ()), _SPEAKERS)

    @property
    def report(self) -> Report:
        return Report(self.party, self.call_id, self.turns, self.start_timestamp, self.summary)


class _Request(BaseModel):
    event: Text = ""
    call: _Call | None = None
    call_inbound: _Call | None = None
    # A function's name. Only what is under `args` comes from the model.
    name: Text = ""
    query: Text = Field("", validation_alias=AliasPath("args", "query"))


class Retell:
    def event(self, received: HookRequest, secrets: Secrets | None) -> Event | None:
        if secrets:
            _check(received, secrets.signing)
        request = parsed(_Request, received.body)
        if (call := request.call_inbound) and request.event in ("call_inbound", ""):
            return Inbound(call.party, call.call_id)
        if (call := request.call) and request.event in ("call_ended", "call_analyzed"):
            return call.report
        if request.event:
            return None
        if not (call and request.name):
            raise BadInput("call", 'is missing; switch off the function\'s "Payload: args only"')
        return ToolCall(call.party, call.call_id, request.query, call.turns or ())

    def answer(self, event: Inbound | ToolCall, text: str, assistant: str) -> dict[str, Any]:
        variables = {MEMORY_VARIABLE: text}
        is_inbound = isinstance(event, Inbound)
        return {"call_inbound": {"dynamic_variables": variables}} if is_inbound else variables

    def exported(self, record: dict[str, Any]) -> Report | None:
        call = record.get("call") if "event" in record else record
        is_ours = isinstance(call, dict) and "call_id" in call
        return parsed(_Call, call).report if call and is_ours else None


def _check(received: HookRequest, secret: str) -> None:
    if not (found := _SIGNATURE.fullmatch(received.headers.get("x-retell-signature", ""))):
        raise unauthenticated("the request has no x-retell-signature")
    stamp, given = found.groups()
    signed = received.body + stamp.encode()
    check_signature(secret, signed, given, int(stamp) / 1_000, _SIGNATURE_LASTS)
