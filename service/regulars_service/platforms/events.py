"""The three requests of a platform, in common terms: inbound call, tool call and report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.connection import Secrets
from regulars_service.domain.errors import BadInput

# The prompt variable that gets the block, and the one that may hold a signed app id.
MEMORY_VARIABLE, TOKEN_VARIABLE = "caller_memory", "caller_token"
# Platforms write null for what is absent, and a model may write anything as an argument.
Text = Annotated[str, BeforeValidator(lambda value: value if isinstance(value, str) else "")]
Fields = Annotated[
    dict[str, Any], BeforeValidator(lambda value: value if isinstance(value, dict) else {})
]
M = TypeVar("M", bound=BaseModel)


class HookRequest(NamedTuple):
    # The headers' names are in lower case.
    headers: Mapping[str, str]
    body: bytes


class Party(NamedTuple):
    """The person on the call, according to the platform's own record."""

    number: str = ""
    token: str = ""
    # The business's number. Unless `knows_direction`, this and `number` may be swapped.
    own_number: str = ""
    knows_direction: bool = True


@dataclass(frozen=True)
class Inbound:
    what: ClassVar[str] = "inbound call"
    party: Party
    call_id: str = ""
    # The Vapi assistant that the request itself names.
    assistant: str = ""


@dataclass(frozen=True)
class ToolCall:
    what: ClassVar[str] = "recall tool"
    party: Party
    call_id: str
    query: str
    turns: Sequence[Turn] = ()
    # Vapi sends several tools' calls at once. Each has its id and its tool's name.
    calls: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Report:
    what: ClassVar[str] = "end-of-call report"
    party: Party
    call_id: str
    # None if the record leaves the transcript out.
    turns: Sequence[Turn] | None
    started_at: datetime | None
    summary: str


Event = Inbound | ToolCall | Report


class Adapter(Protocol):
    def event(self, received: HookRequest, secrets: Secrets | None) -> Event | None:
        """Returns the event in a request, or None if it needs nothing done. Raises Refused.

        The signature is checked first, unless there are no `secrets` to check it with.
        """
        ...

    def answer(self, event: Inbound | ToolCall, text: str, assistant: str) -> dict[str, Any]: ...

    def exported(self, record: dict[str, Any]) -> Report | None:
        """Returns an exported call as a report, or None if it is not this platform's.

        Raises BadInput if the record is malformed.
        """
        ...


def parsed(model: type[M], source: bytes | dict[str, Any]) -> M:
    try:
        if isinstance(source, bytes):
            return model.model_validate_json(source)
        return model.model_validate(source)
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
        field = ".".join(map(str, error["loc"])) or "request"
        problem = "is missing" if error["type"] == "missing" else "is not what the platform sends"
        raise BadInput(field, problem) from None


def spoken(said: Iterable[tuple[str, str]], speakers: Mapping[str, Speaker]) -> list[Turn]:
    """Returns the turns that are not blank and whose role is in `speakers`.

    Any other role is the system's or a tool's, whose words must never be remembered.
    """
    return [Turn(speakers[role], text) for role, text in said if role in speakers and text.strip()]


def token_in(*variables: Mapping[str, Any]) -> str:
    return next((str(each[TOKEN_VARIABLE]) for each in variables if each.get(TOKEN_VARIABLE)), "")
