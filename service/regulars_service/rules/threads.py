"""Tells which turns of a request are new, from fingerprints of those that have been read.

A client may send a whole thread each time, its last few turns, or only the new ones. The same words
are a new turn when they come after other words, or with another time.
"""

import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from regulars_service.domain import limits
from regulars_service.domain.call import Speaker, Turn


class Fingerprint(NamedTuple):
    # A hash of the text. It is odd for the caller's words, and even for the agent's.
    words: int
    # The turn's time in microseconds, as the client gave it, or 0 if it gave none.
    at: int


def fingerprints(turns: Sequence[Turn]) -> list[Fingerprint]:
    return [
        Fingerprint(
            2 * int.from_bytes(blake2b(turn.text.encode(), digest_size=7).digest())
            + (turn.speaker is Speaker.CALLER),
            round(turn.at.timestamp() * 1e6) if turn.at else 0,
        )
        for turn in turns
    ]


def running_hashes(key: bytes, turns: Sequence[Turn]) -> list[bytes]:
    """Returns the hash of no turns, then of the first, then of the first two, and so on."""
    running = blake2b(key=key, digest_size=16)
    hashes = [running.digest()]
    for speaker, text, at, _ in turns:
        running.update(f"{speaker}:{len(text)}:{text}{f'@{at}' if at else ''}".encode())
        hashes.append(running.digest())
    return hashes


@dataclass(frozen=True)
class TurnsRead:
    """The latest turns of one call that have been read, oldest first."""

    turns: Sequence[Fingerprint] = ()
    # How many of them the last request had, and whether it repeated any of the caller's.
    last_request: int = 0
    resends: bool = False

    @classmethod
    def from_bytes(cls, stored: bytes) -> "TurnsRead":
        (last_request, resends), *turns = struct.iter_unpack("<qq", stored)
        return cls(list(map(Fingerprint._make, turns)), last_request, bool(resends))

    def to_bytes(self) -> bytes:
        numbers = [self.last_request, self.resends, *chain.from_iterable(self.turns)]
        return struct.pack(f"<{len(numbers)}q", *numbers)

    def new_among(self, sent: Sequence[Fingerprint]) -> list[int]:
        """Returns the places of the turns that have not been read."""
        known: range | set[int] = range(self.overlap(sent))
        if len(known) < self.last_request:
            known = max(known, self._in_last_request(sent), key=len)
        timed = Counter(turn for turn in self.turns if turn.at)
        new = []
        for place, turn in enumerate(sent):
            if turn.at and timed[turn]:
                timed[turn] -= 1
            elif place not in known:
                new.append(place)
        return new

    def after(self, sent: Sequence[Fingerprint]) -> "TurnsRead":
        overlap = self.overlap(sent)
        turns = [*self.turns, *sent[overlap:]][-limits.TURNS_A_CALL :]
        return TurnsRead(turns, len(sent), any(turn.words % 2 for turn in sent[:overlap]))

    def overlap(self, sent: Sequence[Fingerprint]) -> int:
        """Returns how many turns at the start of `sent` repeat the end of what has been read."""
        read, words = [turn.words for turn in self.turns], [turn.words for turn in sent]
        for size in range(min(len(read), len(words)), 0, -1):
            if read[-size] == words[0] and read[-size:] == words[:size]:
                fits = list(map(_same_time, self.turns[-size:], sent))
                # An SDK that sends a thread late dates all of it anew, so one match is enough.
                if all(fits) or any(
                    fit and each % 2 for fit, each in zip(fits, words, strict=False)
                ):
                    return size
        return 0

    def _in_last_request(self, sent: Sequence[Fingerprint]) -> set[int]:
        """Returns the places in `sent` of the turns that the last request also had.

        This recognises an earlier stage of a thread, or what an edit to one of its turns left
        alone.
        """
        last = self.turns[-self.last_request :]
        edits = LCSseq.editops([turn.words for turn in sent], [turn.words for turn in last])
        return {
            block.a + step
            for block in edits.as_matching_blocks()
            # A "yes" after another question is another answer, so a run's first turn is new.
            for step in range(bool(block.a or block.b), block.size)
            if _same_time(sent[block.a + step], last[block.b + step])
        }


def _same_time(one: Fingerprint, other: Fingerprint) -> bool:
    return one.at == other.at or not one.at or not other.at
