"""What the providers have in common."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol
from urllib.parse import parse_qsl, urlsplit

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


@dataclass(frozen=True)
class ModelRequest:
    model: str
    key: str = field(repr=False)
    instructions: str
    data: str
    # None leaves the reply whatever room the context has.
    max_tokens: int | None = MAX_OUTPUT_TOKENS


@dataclass(frozen=True, eq=False)
class Option:
    """A part of the request that some servers reject."""

    # A pattern that matches an error about this option.
    named_by: str
    # The values to try, best first.
    values: tuple[Any, ...]


# The value to send for each option.
Dialect = Mapping[Option, Any]


class Provider(Protocol):
    # If an error names several of these options, the first is the one that is changed.
    options: tuple[Option, ...]
    # Whether the server is run by someone other than the provider.
    third_party: bool

    async def complete(self, request: ModelRequest, dialect: Dialect) -> Completion:
        """Sends one request, and returns the model's completion.

        Raises Unreachable, HttpError, or ValidationError for a body of the wrong shape.
        """
        ...

    async def close(self) -> None: ...


def split_url(url: str, route: str) -> tuple[str, dict[str, str]]:
    """Returns the base and the query of a URL, which may have been pasted with its route."""
    parts = urlsplit(url.strip())
    path = parts.path.rstrip("/").removesuffix(route)
    return f"{parts.scheme}://{parts.netloc}{path}", dict(parse_qsl(parts.query))


def stray_headers(variable: str) -> list[str]:
    """Names the headers that an SDK would add from the environment. They may hold a key."""
    lines = os.environ.get(variable, "").split("\n")
    return [line.partition(":")[0].strip() for line in lines if ":" in line]
