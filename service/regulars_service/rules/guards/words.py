"""Text as the guards read it."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from regulars_service.domain.text import fold

Span = tuple[int, int]

# Thai, kana and Han are written without spaces, so each character stands as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W\d_{_UNSPACED}]++[\u0300-\u036f]*+)++"
_WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*+|\d++|[{_UNSPACED}]")
# Soft hyphens, zero-width spaces, direction overrides, tag characters and lone surrogates.
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)
SENTENCE_END = re.compile(r"(?<!\b[DMS]r)(?<!\bM[rs]s)(?<!\b[DS]ra)(?<!\b[A-Z])[.;]|[?!]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


class Word(NamedTuple):
    # Without case, accents or apostrophes.
    text: str
    start: int
    end: int


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


FILLERS = vocabulary("uh uhh um umm uhm er erm ehm eh em ah ahh hm hmm mm mmm mhm")


def one_line(text: str) -> str:
    """Without control or invisible characters, and with single spaces."""
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def words(text: str) -> list[Word]:
    return [Word(_plain(found[0]), *found.span()) for found in _WORD.finditer(text)]


def plain_words(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def sentences(text: str) -> list[str]:
    """Each with its closing mark."""
    edges = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(edges) if _WORD.search(text, start, end)]


def spellings(said: Sequence[Word], names: Collection[str]) -> Iterator[Span]:
    """Where whole words, run together, spell one of the names."""
    longest = max(map(len, names), default=0)
    initials = {name[:1] for name in names}
    for first, word in enumerate(said):
        if word.text[:1] not in initials:
            continue
        joined = ""
        for last in said[first : first + longest]:
            joined += last.text
            if len(joined) > longest:
                break
            if joined in names:
                yield word.start, last.end


def _plain(word: str) -> str:
    return fold(word).replace("'", "").replace("’", "")
