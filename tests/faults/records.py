"""The things that the oracle keeps. Its times are read from this machine's clock."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

FACT, SUMMARY, TASK = "KIND_FACT", "KIND_SUMMARY", "KIND_TASK"
# What dated a statement: an owner, the call's `started_at`, or the turn's `at` or arrival.
OWNER, START, TURN = "owner", "start", "turn"


def now():
    return datetime.now(UTC)


class Refusal(Exception):
    """Its argument is the reason that the service should give."""


class Who(NamedTuple):
    id: str = ""
    number: str = ""
    person: str = ""

    @property
    def filed_under(self):
        return self.id or self.number, self.person

    def shares_a_name_with(self, other):
        return any(
            mine and mine == theirs for mine, theirs in zip(self[:2], other[:2], strict=True)
        )

    def erases(self, other):
        return self.shares_a_name_with(other) and self.person in ("", other.person)


class Policy(NamedTuple):
    remember: frozenset
    single: frozenset = frozenset()
    verified_only: frozenset = frozenset()
    enabled: bool = True


class Client(NamedTuple):
    """How one call's runtime behaves."""

    # How many of a thread's latest turns each request has. None is all.
    window: int | None
    # How far ahead its clock is.
    skew: timedelta
    sends_sent_at: bool
    sends_started_at: bool
    dates_turns: bool
    # It names the call in a Recall as the call begins.
    greets: bool


class Time(NamedTuple):
    at: datetime
    dated_by: str
    # When the request that it came in arrived.
    arrived: datetime
    # Nothing vouches for the clock that it was read from.
    doubtful: bool = False


@dataclass(eq=False)
class Turn:
    word: str
    # What the scripted model makes of it.
    speech: dict
    # By the client's clock.
    at: datetime | None
    time: Time | None = None
    read: bool = False


@dataclass(eq=False)
class Call:
    id: str
    agent: str
    who: Who
    client: Client
    # By the client's clock.
    started_at: datetime | None
    turns: list = field(default_factory=list)
    # A Remember or a Verify has named it.
    named: bool = False
    recalled: datetime | None = None
    # By the server's clock, from its first Remember on.
    started: datetime | None = None
    verified: bool = False
    erased: bool = False
    failed: bool = False
    # It has seen or spoken of something protected.
    touched: bool = False

    @property
    def line(self):
        return self.agent, self.who.filed_under


class Message(NamedTuple):
    """One Remember request."""

    call: Call
    turns: tuple


@dataclass(eq=False)
class Row:
    agent: str
    who: Who
    kind: str
    category: str
    value: str
    call: Call | None
    since: datetime
    # When it was last said to hold.
    stated: Time
    protected: bool
    # The protected categories that a summary's or a task's call is known not to have touched.
    clear_of: frozenset = frozenset()
    replaces: "Row | None" = None
    ended: datetime | None = None
    ended_by: Call | None = None
