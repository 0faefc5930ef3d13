"""A finished call, and what reading it yields."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from regulars_service.domain.entry import Entry, Kind, Op


class Speaker(StrEnum):
    CALLER = "caller"
    AGENT = "agent"


class Turn(NamedTuple):
    speaker: Speaker
    text: str
    at: datetime | None = None
    # The turn has been read before. It helps to read what follows, but nothing is kept from it.
    is_context: bool = False


@dataclass(frozen=True)
class Submission:
    """A Remember as its client sent it."""

    call_id: str
    turns: tuple[Turn, ...]
    started_at: datetime | None
    # The client's clock as it sent this.
    sent_at: datetime | None
    time_zone: str = ""
    language: str = ""
    tools: tuple[str, ...] = ()
    defer: bool = False
    summary: str = ""
    backfill: bool = False
    facts_only: bool = False


@dataclass(frozen=True)
class Call:
    """The turns to be read: a whole call, or a thread's new turns after some context."""

    turns: tuple[Turn, ...]
    started_at: datetime
    # A valid IANA name and a BCP 47 tag; either may be empty.
    time_zone: str = ""
    language: str = ""
    # Tool names, which are added to the policy's.
    tools: tuple[str, ...] = ()
    # The summary of the turns that were read before.
    summary: str = ""
    # The client's own summary of the whole call.
    given_summary: str = ""
    # The turns have all been read, and are here only so that the given summary can be screened.
    summary_only: bool = False
    facts_only: bool = False


class SpeakerSegment(NamedTuple):
    """The turns of one speaker, from `start` to the next segment."""

    start: int
    # Empty if the speaker gave no name.
    name: str
    # Someone else had the phone before.
    took_over: bool = False


@dataclass(frozen=True)
class Proposal:
    """A change that an extractor asks for. Guards decide whether it happens."""

    op: Op
    kind: Kind = Kind.FACT
    category: str = ""
    value: str = ""
    quote: str = ""
    confidence: float = 1.0
    # The held fact or open task that an update or invalidation is of.
    target: Entry | None = None
    # When the words behind it were said. None means at the time of the last turn.
    at: datetime | None = None
    # When the fact stops holding, if its own words say so.
    holds_until: datetime | None = None
    # It is to be protected, whatever the policy of the memory that it goes into says.
    verified_only: bool = False
    # The sharing agents whose own guards refuse it.
    refused_by: tuple[str, ...] = ()


class RefusalReason(StrEnum):
    OUTSIDE_POLICY = "outside_policy"
    FORGET = "forget"
    WRONG_TYPE = "wrong_type"
    NO_EVIDENCE = "no_evidence"
    NOT_HELD = "not_held"
    WRONG_CATEGORY = "wrong_category"
    DUPLICATE = "duplicate"
    TOOL_NAME = "tool_name"
    SECRET = "secret"
    BAD_VALUE = "bad_value"
    STALE = "stale"
    UNVERIFIED = "unverified"
    QUOTA = "quota"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Refusal:
    """A dropped proposal. Its value has any secret masked."""

    reason: RefusalReason
    kind: Kind
    category: str = ""
    value: str = ""


@dataclass(frozen=True)
class Usage:
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            other.model or self.model,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )


@dataclass(frozen=True)
class Reading:
    """The result of reading a call. The summary and new tasks are proposals of their kind."""

    proposals: tuple[Proposal, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    usage: Usage = Usage()
    # The name that the caller gave as their own.
    speaker: str = ""
    asked_to_be_forgotten: bool = False


class FailureCause(StrEnum):
    TIMEOUT = "timeout"
    MODEL_UNREACHABLE = "model_unreachable"
    MODEL_RATE_LIMITED = "model_rate_limited"
    MODEL_REJECTED = "model_rejected"
    MODEL_REFUSED = "model_refused"
    REPLY_TRUNCATED = "reply_truncated"
    REPLY_INVALID = "reply_invalid"
    NO_PROVIDER_KEY = "no_provider_key"
    # Only in what 0.1.0 stored.
    EMBEDDER_DOWN = "embedder_down"
    READER_DOWN = "reader_down"
    ENCRYPTION_KEY_CHANGED = "encryption_key_changed"


class ReadingFailed(Exception):
    """A call could not be read, so nothing can be written for it yet.

    `detail` is never logged, since it may hold a provider's words. `retry_after` is the wait that a
    provider asked for, in seconds. `about_the_call` means that the provider objected to this call,
    and would read others.
    """

    def __init__(
        self,
        cause: FailureCause,
        detail: str,
        usage: Usage | None = None,
        *,
        retry_after: float = 0,
        about_the_call: bool = False,
    ) -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail
        self.usage = usage or Usage()
        self.retry_after = retry_after
        self.about_the_call = about_the_call
