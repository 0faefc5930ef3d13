"""Cuts a call into exchanges: what the agent said, and what the caller said to it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from regulars_service.domain.call import Speaker, Turn

# The limit on length splits text that has no spaces, such as Chinese.
_WORD = re.compile(r"\S{1,48}")
_WORDS_A_SIDE = 64


class SpokenWord(NamedTuple):
    text: str
    by_caller: bool
    # Its turn's place in the call, and its own place in that turn's text.
    turn: int
    start: int


class Exchange(NamedTuple):
    """The bounds of one exchange, as indexes into the call's words.

    The agent's words run from `start` to `reply`, and the caller's from there to `end`.
    """

    start: int
    reply: int
    end: int


def words_of(turns: Iterable[Turn]) -> list[SpokenWord]:
    return [
        SpokenWord(found[0], turn.speaker is Speaker.CALLER, place, found.start())
        for place, turn in enumerate(turns)
        for found in _WORD.finditer(turn.text)
    ]


def exchanges_in(words: Sequence[SpokenWord]) -> list[Exchange]:
    """Returns the exchanges. It joins one speaker's turns in a row, and cuts up a long speech."""
    exchanges: list[Exchange] = []
    for by_caller, group in groupby(range(len(words)), lambda place: words[place].by_caller):
        places = list(group)
        for start, end in _pieces(words, places[0], places[-1] + 1):
            if not by_caller:
                exchanges.append(Exchange(start, end, end))
            elif exchanges and exchanges[-1].reply == start:
                exchanges[-1] = exchanges[-1]._replace(end=end)
            else:
                exchanges.append(Exchange(start, start, end))
    return exchanges


def _pieces(words: Sequence[SpokenWord], start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _WORDS_A_SIDE:
        latest = min(start + _WORDS_A_SIDE, end - _WORDS_A_SIDE // 4)
        cut = max(range(start + _WORDS_A_SIDE // 2, latest + 1), key=lambda at: _pause(words, at))
        yield start, cut
        start = cut
    yield start, end


def _pause(words: Sequence[SpokenWord], at: int) -> tuple[bool, bool, bool, int]:
    """Ranks the gap before a word as a place to cut."""
    before = words[at - 1]
    return before.text[-1] in ".?!", before.turn != words[at].turn, before.text[-1] == ",", at
