"""Finds the word that speech-to-text misspelt."""

import re
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz import fuzz, process

from regulars_service.domain.text import fold

_SAME_SOUNDS = (
    ("ph", "f"), ("sch", "sh"), ("ce", "se"), ("ci", "si"), ("qu", "k"), ("x", "ks"), ("h", ""),
)  # fmt: skip
_SAME_LETTERS = str.maketrans("cqzvwy", "kksbbi")
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_CAPITALISED = re.compile(r"[A-ZÀ-ÖØ-Þ]\w+")
_SHORTEST = 4
_WORDS_A_QUERY = 16
# How alike two words must sound, out of 100. Ordinary words have many near neighbours, so only
# a name or a long word, such as a drug's, may be far off.
_FOR_A_NAME = 72
_FOR_A_LONG_WORD = 84
_LONG = 7


class Soundalikes:
    def __init__(self, spellings: Sequence[str], written: str) -> None:
        """Indexes `spellings` by sound. They are the folded words of the text `written`."""
        self._written = written
        self._spellings = spellings
        self._sounds = _sounds(spellings)

    def of(self, words: Sequence[str]) -> dict[str, str]:
        """Maps each of these words to the known word that it likely stands for, if any."""
        heard = [word for word in words if len(word) >= _SHORTEST and word.isalpha()]
        heard = heard[-_WORDS_A_QUERY:]
        meant = {}
        for word, sound in zip(heard, _sounds(heard), strict=True):
            near = process.extract(
                sound, self._sounds, scorer=fuzz.ratio, score_cutoff=_FOR_A_NAME, limit=3
            )
            for other, likeness, place in near:
                spelling = self._spellings[place]
                if other[:1] == sound[:1] and self._is_close(spelling, likeness):
                    meant[word] = spelling
                    break
        return meant

    def _is_close(self, spelling: str, likeness: float) -> bool:
        if len(spelling) >= _SHORTEST and likeness == 100:
            return True
        if len(spelling) >= _LONG and likeness >= _FOR_A_LONG_WORD:
            return True
        return spelling in self._names

    @cached_property
    def _names(self) -> set[str]:
        return set(fold(" ".join(_CAPITALISED.findall(self._written))).split())


def _sounds(words: Sequence[str]) -> list[str]:
    text = " ".join(words)
    for spelt, said in _SAME_SOUNDS:
        text = text.replace(spelt, said)
    return _DOUBLED.sub("", text.translate(_SAME_LETTERS)).split(" ") if words else []
