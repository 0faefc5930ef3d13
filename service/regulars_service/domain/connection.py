"""Links to other systems: hosted platforms that call in, and webhooks that are called."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Platform(StrEnum):
    VAPI = "vapi"
    RETELL = "retell"
    ELEVENLABS = "elevenlabs"


class Attempt(NamedTuple):
    """A request and its result, in words that hold no caller's data."""

    at: datetime
    what: str
    ok: bool
    result: str


@dataclass(frozen=True)
class Secrets:
    # The secret that the platform signs with.
    signing: str = field(repr=False)
    # The token that the platform sends with requests that it does not sign.
    token: str = field(repr=False)
    # The runtime key that its requests are made with.
    key: str = field(repr=False)


@dataclass(frozen=True)
class PlatformConnection:
    id: str
    agent: str
    platform: Platform
    assistant: str
    # The business's own numbers, which show which end is the caller if a request doesn't say.
    own_numbers: list[str]
    key_id: str
    sealed: bytes = field(repr=False)
    created_at: datetime
    last_request: Attempt | None


@dataclass(frozen=True)
class Webhook:
    id: str
    origin: str
    agent: str
    created_at: datetime
    behind: int
    retry_at: datetime | None
    last_delivery: Attempt | None
