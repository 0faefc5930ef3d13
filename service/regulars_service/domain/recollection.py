"""What a Recall found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from regulars_service.domain.entry import Entry


class Recalled(NamedTuple):
    entry: Entry
    score: float
    pinned: bool


@dataclass(slots=True)
class Recollection:
    facts: list[Recalled] = field(default_factory=list)
    degraded: bool = False
    # Some shared entries have not been checked against the policy's `forget` yet.
    withheld: bool = False
    last_summary: Entry | None = None
    open_tasks: list[Entry] = field(default_factory=list)
    unknown_fields: list[str] = field(default_factory=list)
    verified: bool = False
    pinned_left_out: int = 0
    # The name of the person whom the Recall is about, and the names of the others on the line. Any
    # may be empty.
    name: str = ""
    others: list[str] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    # The agent holds something about that person.
    is_known: bool = False
    # The runtime or the caller said who is speaking. `speaker` is set if it was the caller.
    is_named: bool = False
    speaker: str = ""
    block: str = ""
