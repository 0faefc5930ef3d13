"""ElevenLabs' initiation webhook, server tools and post-call webhook."""

import re
from typing import Any

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from regulars_service.domain.call import Speaker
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

_SPEAKERS = {"user": Speaker.CALLER, "agent": Speaker.AGENT}
_SIGNATURE_LASTS = 30 * 60


class _Turn(BaseModel):
    role: Text = ""
    message: Text = ""
    # Either marks a turn that the app or the platform wrote in the user's name.
    contextual_update_info: object = None
    platform_event: object = None


class _Metadata(BaseModel):
    start_time_unix_secs: AwareDatetime | None = None
    phone: Text = Field("", validation_alias=AliasPath("phone_call", "external_number"))
    own_number: Text = Field("", validation_alias=AliasPath("phone_call", "agent_number"))
    whatsapp: Text = Field("", validation_alias=AliasPath("whatsapp", "whatsapp_user_id"))
    sms: Text = Field("", validation_alias=AliasPath("sms", "sms_user_phone_number"))


class _Conversation(BaseModel):
    conversation_id: str
    transcript: list[_Turn] | None = None
    metadata: _Metadata = _Metadata()
    summary: Text = Field("", validation_alias=AliasPath("analysis", "transcript_summary"))
    variables: Fields = Field(
        {}, validation_alias=AliasPath("conversation_initiation_client_data", "dynamic_variables")
    )

    @property
    def report(self) -> Report:
        about = self.metadata
        number = about.phone or (about.whatsapp and f"whatsapp:{about.whatsapp}") or about.sms
        party = Party(number, token_in(self.variables), about.own_number)
        said = (
            (turn.role, turn.message)
            for turn in self.transcript or ()
            if not (turn.contextual_update_info or turn.platform_event)
        )
        turns = None if self.transcript is None else spoken(said, _SPEAKERS)
        return Report(party, self.conversation_id, turns, about.start_time_unix_secs, self.summary)


class _Request(BaseModel):
    type: Text = ""
    caller_id: Text = ""
    called_number: Text = ""
    conversation_id: Text = ""
    query: Text | None = None


class _PostCall(BaseModel):
    data: _Conversation


class ElevenLabs:
    def event(self, received: HookRequest, secrets: Secrets | None) -> Event | None:
        headers = received.headers
        is_signed = "elevenlabs-signature" in headers
        if secrets and is_signed:
            _check(received, secrets.signing)
        elif secrets:
            check_token(secrets.token, bearer(headers.get("authorization", "")))
        request = parsed(_Request, received.body)
        # A model writes a tool's body, so its caller comes from headers, which the platform fills.
        if request.query is not None or "x-conversation-id" in headers:
            numbers = headers.get("x-caller-id", ""), headers.get("x-called-number", "")
            party = Party(numbers[0], headers.get("x-caller-token", ""), numbers[1], False)
            return ToolCall(party, headers.get("x-conversation-id", ""), request.query or "")
        if request.type == "post_call_transcription":
            if not is_signed:
                raise unauthenticated("the report has no ElevenLabs-Signature")
            return parsed(_PostCall, received.body).data.report
        if request.type and not request.caller_id:
            return None
        party = Party(request.caller_id, "", request.called_number, knows_direction=False)
        return Inbound(party, request.conversation_id)

    def answer(self, event: Inbound | ToolCall, text: str, assistant: str) -> dict[str, Any]:
        variables = {MEMORY_VARIABLE: text}
        if isinstance(event, ToolCall):
            return variables
        return {"type": "conversation_initiation_client_data", "dynamic_variables": variables}

    def exported(self, record: dict[str, Any]) -> Report | None:
        if record.get("type") == "post_call_transcription":
            return parsed(_PostCall, record).data.report
        return parsed(_Conversation, record).report if "conversation_id" in record else None


def _check(received: HookRequest, secret: str) -> None:
    header = received.headers["elevenlabs-signature"]
    parts = dict(part.strip().partition("=")[::2] for part in header.split(","))
    if not re.fullmatch("[0-9]{1,12}", stamp := parts.get("t", "")):
        raise unauthenticated("the signature has no time")
    signed = f"{stamp}.".encode() + received.body
    check_signature(secret, signed, parts.get("v0", ""), int(stamp), _SIGNATURE_LASTS)
