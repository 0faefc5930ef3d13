"""Cuts text into words and sentences, in any script."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from regulars_service.domain.text import fold
from regulars_service.language.packs import vocabulary

Span = tuple[int, int]

# Thai, kana and Han are written without spaces, so each character stands as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fd-\u30ff\u3400-\u9fff"
# Unicode counts these strokes as letters, but people type them as dashes.
_STROKES = "\u30fc\uff70\u0640"
_LETTERS = rf"(?:[^\W\d_{_UNSPACED}{_STROKES}]++[\u0300-\u036f]*+)++"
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


FILLERS = vocabulary("speech.fillers")
NEGATIONS = vocabulary("speech.negations")
_READ = ("en", "es", "pt", "fr", "de")
# In French, "d'amoxicilline" is a word for "amoxicilline".
_ELISION = re.compile(r"\b(?:[dlnjmsct]|qu)['’](?=\w\w)", re.IGNORECASE)


def one_line(text: str) -> str:
    """Returns the text without control or invisible characters, and with single spaces."""
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def words(text: str) -> list[Word]:
    return [Word(_plain(found[0]), *found.span()) for found in _WORD.finditer(text)]


def plain_words(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def content_words(text: str, language: str = "") -> set[str]:
    """Returns the words that say what the text is about, without a plural's "s".

    Give the language where a lost word would matter: "soy" and "hay" say nothing in Spanish.
    """
    said, skipped = plain_words(_ELISION.sub("", text)), _meaningless(language)
    return {word.removesuffix("s") or word for word in said if word not in skipped}


def stems(text: str) -> set[str]:
    """Returns the first six letters of each content word.

    These are too loose to tell facts apart: penicillin and penicillamine share one.
    """
    return {word[:6] for word in content_words(text)}


def sentences(text: str) -> list[str]:
    """Returns the text's sentences, each with its closing mark."""
    edges = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(edges) if _WORD.search(text, start, end)]


class Spellings:
    """Finds where whole words, run together, spell one of the names."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._starts = {name[:size] for name in names for size in range(1, len(name) + 1)}

    def find(self, said: Sequence[Word]) -> Iterator[Span]:
        for first, word in enumerate(said if self._names else ()):
            joined, last = word.text, first
            while joined in self._starts:
                if joined in self._names:
                    yield word.start, said[last].end
                if (last := last + 1) == len(said):
                    break
                joined += said[last].text


@cache
def _meaningless(language: str) -> frozenset[str]:
    languages = (language,) if language in _READ else _READ
    return FILLERS | vocabulary("words.function_words people.i people.you", *languages)


def _plain(word: str) -> str:
    if word.isalpha() and word.isascii():
        return word.lower()
    return fold(word).replace("'", "").replace("’", "")
