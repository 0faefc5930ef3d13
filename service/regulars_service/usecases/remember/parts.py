"""One Remember of a call on its way to being read, and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto

from regulars_service.domain.call import Call, ReadingFailed, Refusal, Turn, Usage
from regulars_service.domain.entry import Operation
from regulars_service.domain.memory import Memory
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres.calls import call_hash
from regulars_service.rules.credentials import Vault
from regulars_service.rules.threads import Fingerprint, TurnsRead

# How many turns that were read before go with the new ones, so that a "yes" keeps its question.
CONTEXT_TURNS = 6
_CHARACTERS_A_CONTEXT_TURN = 1_000


class Outcome(StrEnum):
    REMEMBERED = auto()
    FAILED = auto()
    NOBODY = auto()
    NO_POLICY = auto()
    ERASED = auto()
    QUEUED = auto()


@dataclass(frozen=True)
class Remembered:
    outcome: Outcome
    operations: list[Operation] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    failure: ReadingFailed | None = None
    will_retry: bool = False
    replayed: bool = False
    speaker: str = ""
    asked_to_be_forgotten: bool = False

    @classmethod
    def failed(cls, failure: ReadingFailed, *, will_retry: bool = False) -> "Remembered":
        return cls(Outcome.FAILED, usage=failure.usage, failure=failure, will_retry=will_retry)


@dataclass(frozen=True)
class Content:
    """What the queue stores of a Remember. Its fields are part of the storage format."""

    call_id: str
    turns: Sequence[Turn]
    fingerprints: Sequence[Fingerprint]
    # The turns before this place have been read, whatever the fingerprints say.
    read_up_to: int
    # When a turn with no time of its own was said. If this is the call's start, it is before
    # `arrived_at`.
    said_at: datetime
    arrived_at: datetime
    clock_is_checked: bool
    time_zone: str
    language: str
    tools: tuple[str, ...]
    summary: str
    backfill: bool
    facts_only: bool

    def new_places(self, read: TurnsRead) -> list[int]:
        return [place for place in read.new_among(self.fingerprints) if place >= self.read_up_to]

    def to_read(self, new: list[int]) -> Call:
        """Returns the call to read: the turns at these places, after a few earlier ones.

        With no places, only the summary is to be read.
        """
        summary_only, new = not new, new or list(range(len(self.turns)))
        context = [
            Turn(turn.speaker, turn.text, is_context=True)
            for turn in self.turns[max(new[0] - CONTEXT_TURNS, 0) : new[0]]
            # Cutting one could part a secret from the words that mark it.
            if len(turn.text) <= _CHARACTERS_A_CONTEXT_TURN
        ]
        turns = [self.turns[place] for place in new]
        turns = [turn._replace(at=turn.at or self.said_at) for turn in turns]
        began = min(turn.at or self.said_at for turn in turns)
        call = Call((*context, *turns), began, self.time_zone, self.language, self.tools)
        return replace(
            call, given_summary=self.summary, summary_only=summary_only, facts_only=self.facts_only
        )


@dataclass(frozen=True)
class Part:
    # Its rows in `readings` and `calls`.
    reading: int
    call: int
    workspace: Workspace
    memory: Memory
    content: Content

    @property
    def call_hash(self) -> bytes:
        return call_hash(self.workspace, self.content.call_id)

    @property
    def memory_hash(self) -> bytes:
        """A hash that groups the queued calls which must be read in order.

        Past calls have a different one, so that no live call waits behind them.
        """
        _, agent, sandbox, caller, _ = self.memory
        line = "backfill" if self.content.backfill else "memory"
        return self.workspace.hash(line, agent, sandbox, caller.key, caller.person)


def turns_read(vault: Vault, sealed: bytes | None) -> TurnsRead:
    opened = sealed and vault.open(sealed)
    return TurnsRead.from_bytes(opened) if opened else TurnsRead()
