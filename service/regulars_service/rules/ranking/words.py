"""Scores how much of a query's wording each fact shares, with rare words counting most."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import Stemmer
from numpy.typing import NDArray

from regulars_service.domain.text import fold
from regulars_service.language.packs import vocabulary
from regulars_service.rules.ranking.sounds import Soundalikes

# The bonus for two of the query's words side by side, over the same two apart.
_PHRASE = 0.7
# Only the last words of a longer turn count, since the end is what the agent must answer.
_WORDS_A_QUERY = 64
# NUL is kept, since it stands between one fact and the next.
_ASCII_BLANKED = bytes(b if b == 0 or b > 127 or chr(b).isalnum() else 32 for b in range(256))
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Wording:
    """The words of one caller's facts."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._facts = len(texts)
        self._stemmer = _stemmer(language)
        self._skipped = vocabulary("words.function_words", language)
        # One pass over all the text costs far less than one for each fact.
        lines = [line.split() for line in _spaced("\0".join(map(fold, texts))).split("\0")]
        words = list(chain.from_iterable(lines))
        spellings = sorted(set(words) - self._skipped)
        stems = self._stemmer.stemWords(spellings)
        self._ids = {stem: place for place, stem in enumerate(stems, 1)}
        self._ids_of_spellings = dict.fromkeys(self._skipped, 0) | {
            spelling: self._ids[stem] for spelling, stem in zip(spellings, stems, strict=True)
        }
        ids = np.fromiter(map(self._ids_of_spellings.__getitem__, words), np.intp, len(words))
        # Each telling word in order, and the fact that it is in.
        self._stream = ids[ids > 0]
        self._owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))[ids > 0]
        self._soundalikes = Soundalikes(spellings, "\0".join(texts))

    def shares(self, query: str) -> NDArray[np.float64]:
        """Scores each fact: 0 for none of the query's words, 1 for all, and more for phrases."""
        spoken = _spaced(fold(query).replace("\0", " ")).split()
        words = [word for word in spoken if word not in self._skipped][-_WORDS_A_QUERY:]
        ids = [self._ids.get(stem, 0) for stem in self._stemmer.stemWords(words)]
        unknown = [word for word, found in zip(words, ids, strict=True) if not found]
        if meant := self._soundalikes.of(unknown):
            ids = [
                self._ids_of_spellings[meant[word]] if word in meant else found
                for word, found in zip(words, ids, strict=True)
            ]
        # Row 0 stands for every word that no fact has.
        rows = {found: row for row, found in enumerate(dict.fromkeys([0, *ids]))}
        if len(rows) == 1:
            return np.zeros(self._facts)
        row_of = np.zeros(len(self._ids_of_spellings) + 1, np.uint8)
        row_of[list(rows)] = list(rows.values())
        in_stream = row_of[self._stream]
        places = np.flatnonzero(in_stream)
        hit_rows, hit_facts = in_stream[places], self._owners[places]

        has = np.zeros((len(rows), self._facts), bool)
        has[hit_rows, hit_facts] = True
        rarity = np.log((self._facts + 1) / (has.sum(axis=1) + 0.5))
        whole = rarity[1:].sum() + rarity[0] * ids.count(0)
        shares: NDArray[np.float64] = np.einsum("r,rf->f", rarity / whole, has)

        asked = np.zeros((len(rows), len(rows)), bool)
        asked[row_of[ids[:-1]], row_of[ids[1:]]] = True
        adjacent = (places[1:] - places[:-1] == 1) & (hit_facts[1:] == hit_facts[:-1])
        phrases = hit_facts[1:][adjacent & asked[hit_rows[:-1], hit_rows[1:]]]
        # A fact gains nothing by repeating itself.
        counts = np.minimum(np.bincount(phrases, minlength=self._facts), len(rows) - 2)
        return shares + counts * (_PHRASE / len(words))


def _spaced(text: str) -> str:
    """Blanks what is not part of a word, and parts the characters of unspaced scripts."""
    # Bytes are translated many times faster than a string that is not all ASCII.
    blanked = text.encode().translate(_ASCII_BLANKED).decode()
    return blanked if blanked.isascii() else _NOT_ASCII.sub(lambda m: _apart(m[0]), blanked)


@lru_cache(maxsize=2**16)
def _apart(character: str) -> str:
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    unspaced = unicodedata.name(character, "").startswith(("CJK", "HIRAGANA", "KATAKANA", "THAI"))
    return f" {character} " if unspaced else character


def _stemmer(language: str) -> Stemmer.Stemmer:
    # A new one, since threads must not share it. Its cache would be slower than stemming.
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return Stemmer.Stemmer("en", 0)
