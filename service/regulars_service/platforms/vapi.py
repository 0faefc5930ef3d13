"""Vapi's server messages."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, BeforeValidator, Field

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.connection import Secrets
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
from regulars_service.platforms.signatures import check_signature, check_token, unauthenticated
from regulars_service.rules.credentials import bearer

_SPEAKERS = {"user": Speaker.CALLER, "bot": Speaker.AGENT, "assistant": Speaker.AGENT}
_SIGNATURE_LASTS = 5 * 60
# Vapi sends a tool that has no server of its own to the assistant's server, so calls of other tools
# may come here.
_OUR_TOOL = re.compile("recall|memory", re.IGNORECASE)


def _at(*paths: str, default: Any = "") -> Any:
    """Returns a model field that is read from the first of these paths that exists."""
    choices = AliasChoices(*(AliasPath(*path.split(".")) for path in paths))
    return Field(default, validation_alias=choices)


def _from_text(arguments: object) -> object:
    with suppress(TypeError, ValueError):
        return json.loads(arguments)  # type: ignore[arg-type]
    return arguments


class _Message(BaseModel):
    role: Text = ""
    message: Text = ""


class _Tool(BaseModel):
    id: str
    name: Text = _at("function.name", "name")
    arguments: Annotated[Fields, BeforeValidator(_from_text)] = _at(
        "function.arguments", "arguments", "parameters", default={}
    )


class _Call(BaseModel):
    """A server message, or else a call as the API returns it."""

    id: Text = _at("call.id", "id")
    call_type: Text = _at("call.type", "type")
    number: Text = _at("customer.number", "call.customer.number")
    sip_uri: Text = _at("customer.sipUri", "call.customer.sipUri")
    variables: Fields = _at(
        "call.assistantOverrides.variableValues", "assistantOverrides.variableValues", default={}
    )
    assistant: Text = _at("call.assistantId", "phoneNumber.assistantId")
    messages: list[_Message] | None = _at("artifact.messages", "messages", default=None)
    started_at: AwareDatetime | None = _at("startedAt", "call.startedAt", default=None)
    created_at: AwareDatetime | None = _at("call.createdAt", "createdAt", default=None)
    summary: Text = _at("analysis.summary", "summary")
    tools: list[_Tool] = _at("toolCallList", default=[])

    @property
    def party(self) -> Party:
        # A browser starts a web call, so nothing that it says of a number can be believed.
        number = "" if self.call_type == "webCall" else self.number or self.sip_uri
        return Party(number, token_in(self.variables))

    @property
    def turns(self) -> list[Turn]:
        return spoken(((each.role, each.message) for each in self.messages or ()), _SPEAKERS)

    @property
    def report(self) -> Report:
        turns = None if self.messages is None else self.turns
        return Report(self.party, self.id, turns, self.started_at or self.created_at, self.summary)


class _Kind(BaseModel):
    type: str = Field(validation_alias=AliasPath("message", "type"))


class _Envelope(BaseModel):
    message: _Call


class Vapi:
    def event(self, received: HookRequest, secrets: Secrets | None) -> Event | None:
        if secrets:
            _check(received, secrets.signing)
        kind = parsed(_Kind, received.body).type
        if kind not in ("assistant-request", "tool-calls", "end-of-call-report"):
            return None
        call = parsed(_Envelope, received.body).message
        if kind == "assistant-request":
            return Inbound(call.party, call.id, call.assistant)
        if kind == "end-of-call-report":
            return call.report
        queries = (t.arguments.get("query") for t in call.tools if _OUR_TOOL.search(t.name))
        query = " ".join(each for each in queries if isinstance(each, str))
        return ToolCall(
            call.party, call.id, query, call.turns, [(t.id, t.name) for t in call.tools]
        )

    def answer(self, event: Inbound | ToolCall, text: str, assistant: str) -> dict[str, Any]:
        if isinstance(event, Inbound):
            chosen = {"assistantId": named} if (named := assistant or event.assistant) else {}
            return chosen | {"assistantOverrides": {"variableValues": {MEMORY_VARIABLE: text}}}
        # Vapi takes a result only as one line.
        ours = {"result": text.replace("\n", " ")}
        other = {"error": "This tool has no server of its own."}
        return {
            "results": [
                {"toolCallId": call_id, "name": name} | (ours if _OUR_TOOL.search(name) else other)
                for call_id, name in event.calls
            ]
        }

    def exported(self, record: dict[str, Any]) -> Report | None:
        if isinstance(record.get("message"), dict):
            return parsed(_Envelope, record).message.report
        is_ours = "id" in record and record.keys() & {
            "orgId",
            "artifact",
            "assistantId",
            "customer",
        }
        return parsed(_Call, record).report if is_ours else None


def _check(received: HookRequest, secret: str) -> None:
    headers = received.headers
    if (signature := headers.get("x-signature")) is None:
        token = headers.get("x-vapi-secret") or bearer(headers.get("authorization", ""))
        check_token(secret, token)
    elif re.fullmatch("[0-9]{10}|[0-9]{13}", stamp := headers.get("x-timestamp", "")):
        signed = f"{stamp}.".encode() + received.body
        given = signature.removeprefix("sha256=")
        check_signature(secret, signed, given, int(stamp[:10]), _SIGNATURE_LASTS)
    else:
        raise unauthenticated("the signature has no x-timestamp")
