"""What the providers have in common."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Protocol

from pydantic import Field

from regulars_service.domain.call import FailureCause, Usage

# More than any model writes within the budget, and no more than older models allow.
MAX_OUTPUT_TOKENS = 4096
# The SDKs look for a key in the environment unless given one. Each request sets its own.
NO_KEY = "unset"

TokenCount = Annotated[int | None, Field(ge=0, lt=100_000_000)]


@dataclass(frozen=True)
class Completion:
    text: str
    usage: Usage
    # Why the text must not be read, unless the model stopped of its own accord.
    fault: FailureCause | None = None
    stop_reason: str = ""


class Unreachable(Exception):
    """No answer came."""


class HttpError(Exception):
    """An answer with an error status."""

    def __init__(self, status: int, body: object, headers: Mapping[str, str]) -> None:
        super().__init__(status)
        self.status = status
        self.reason = _reason(body)
        self.retry_after = headers.get("retry-after", "")
        self._body = str(body)

    def objects_to(self, *parameters: str) -> bool:
        return self.status in (400, 422) and any(name in self._body for name in parameters)


class Provider(Protocol):
    async def complete(self, model: str, key: str, instructions: str, data: str) -> Completion:
        """Raises Unreachable, HttpError, or ValidationError for a body of the wrong shape."""
        ...

    async def close(self) -> None: ...


def stray_headers(variable: str) -> list[str]:
    """The headers that an SDK would add from the environment. They may hold someone's key."""
    lines = os.environ.get(variable, "").split("\n")
    return [line.partition(":")[0].strip() for line in lines if ":" in line]


def _reason(body: object) -> str:
    if isinstance(body, list) and body:
        return _reason(body[0])
    if isinstance(body, dict):
        for field in ("error", "message", "detail", "msg"):
            if body.get(field):
                return _reason(body[field])
    return str(body or "")
