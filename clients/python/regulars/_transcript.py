"""The turns of a call, and the parts of them that a request carries."""

from datetime import UTC, datetime

from regulars._text import open_speech, sendable, wording
from regulars.v1 import memory_pb2 as pb

_CHARACTERS_A_QUERY = 4_000
_TURNS_A_CONTEXT = 6
_CHARACTERS_A_CONTEXT_TURN = 1_000
# Bounds the work of a recall, however long the call is.
_RECENT_TURNS = 20


class Transcript:
    def __init__(self, *, from_the_past: bool) -> None:
        self.turns: list[pb.Turn] = []
        self.caller_spoke = False
        self._from_the_past = from_the_past
        self._added_at: list[datetime] = []

    def add(self, speaker: pb.Speaker.ValueType, text: str, at: datetime | None) -> bool:
        """Adds a turn. Returns False for a turn with no words, which is left out."""
        if not isinstance(at, datetime | None):
            raise TypeError(f"at is a datetime, not {type(at).__name__}")
        if not (text := sendable(text)):
            return False
        turn = _turn(speaker, text, at)
        self._added_at.append(datetime.now(UTC))
        self.turns.append(turn)
        self.caller_spoke |= speaker == pb.SPEAKER_CALLER
        return True

    def dated_turns(self, start: int) -> list[pb.Turn]:
        """Returns the turns from `start` on, with their times, for a call that will arrive late."""
        turns = self.turns[start:]
        if self._from_the_past:
            # Its turns were not said when they were added.
            return turns
        return [
            turn if turn.HasField("at") else _turn(turn.speaker, turn.text, added_at)
            for turn, added_at in zip(turns, self._added_at[start:], strict=False)
        ]

    def open_speech(self) -> str:
        """What the caller has said since the agent last spoke."""
        return open_speech([_callers_words(turn) for turn in self.turns[-_RECENT_TURNS:]])

    def context(self, query: str, *, answered: bool) -> list[pb.Turn]:
        """Returns the turns before those of the query, which the agent may have `answered`."""
        turns, asked = self.turns[-_RECENT_TURNS:], wording(query)
        # After "May I have your name?", the caller's earlier "April" would pass for one.
        said = [place for place, turn in enumerate(turns) if turn.speaker == pb.SPEAKER_CALLER]
        if answered and said and _is_within(turns[said[-1]], asked):
            del turns[said[-1] + 1 :]
        while turns and _is_within(turns[-1], asked):
            turns.pop()
        return [pb.Turn(speaker=t.speaker, text=_ends(t.text)) for t in turns[-_TURNS_A_CONTEXT:]]


def _turn(speaker: pb.Speaker.ValueType, text: str, at: datetime | None) -> pb.Turn:
    turn = pb.Turn(speaker=speaker, text=text)
    if at:
        turn.at.FromDatetime(at.astimezone(UTC))
    return turn


def _callers_words(turn: pb.Turn) -> str | None:
    return turn.text if turn.speaker == pb.SPEAKER_CALLER else None


def as_query(text: str) -> str:
    """Returns the text as a query. A long speech keeps its end, which the agent has to answer."""
    return sendable(text[-_CHARACTERS_A_QUERY:])


def _is_within(turn: pb.Turn, asked: str) -> bool:
    """Whether the turn is the caller's and is part of the query.

    A turn that is too long for a query does not count, since its start may hold a name.
    """
    said = _callers_words(turn)
    return said is not None and len(said) <= _CHARACTERS_A_QUERY and wording(said) in asked


def _ends(text: str) -> str:
    """Shortens a long turn to its start and its end.

    A name would be at the start, and what the next turn answers is at the end.
    """
    half = _CHARACTERS_A_CONTEXT_TURN // 2
    return text if len(text) <= 2 * half else f"{text[:half]} {text[-half:]}"
