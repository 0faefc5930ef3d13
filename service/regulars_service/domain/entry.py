from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from regulars_service.domain.caller import Caller

# The open task that a request to be forgotten leaves for the owner. It is stored, so it is fixed.
FORGET_REQUEST = "The caller asked to be forgotten."


class Kind(StrEnum):
    FACT = "fact"
    SUMMARY = "summary"
    TASK = "task"


class Source(StrEnum):
    CALL = "call"
    OWNER = "owner"


class Op(StrEnum):
    ADD = "add"
    UPDATE = "update"
    INVALIDATE = "invalidate"


# A tuple rather than a frozen dataclass: a first Recall builds one for each fact.
class Entry(NamedTuple):
    """One row of a caller's memory. Its value never changes; a new row supersedes it."""

    id: str
    # The fact's point in Qdrant.
    vector_id: str
    kind: Kind
    category: str
    value: str
    since: datetime
    created_at: datetime
    # When a call or an owner last stated it. An older call cannot change it.
    stated_at: datetime
    confidence: float = 1.0
    source: Source = Source.OWNER
    call_id: str = ""
    quote: str = ""
    verified: bool = False
    verified_only: bool = False
    corrected_from: str = ""
    superseded: bool = False
    ended_at: datetime | None = None
    expires_at: datetime | None = None
    agent: str = ""
    contact_id: str = ""
    # `stated_at` is the start of a call, and the words may have come at any time in it.
    dated_by_start: bool = False
    # When a fact stops holding by itself.
    holds_until: datetime | None = None
    # The name that the caller gave in the call that taught it.
    speaker: str = ""
    # For a summary or task: the keys of the protected categories that its call did not touch.
    clear_of: tuple[str, ...] = ()
    caller: Caller = Caller()

    def before_it_ended(self) -> "Entry":
        return self._replace(superseded=False, ended_at=None)


class Operation(NamedTuple):
    """A committed change. `entry` is the new row, or for an invalidation the ended one."""

    op: Op
    entry: Entry
