"""Turns exchanges, categories and held facts into the encoder's tokens."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from regulars_service.domain.policy import Category
from regulars_service.inference.checkpoint import MASKED, Floats, Integers, distance_buckets
from regulars_service.reading.model.exchanges import Exchange, SpokenWord

# A token's vector is the last layer's and this one's, side by side. The last layer of a sentence
# encoder knows what a text means, but has blurred which word says it.
MIDDLE_LAYER = 8
# Role vectors start at zero and have far to go, so this scale makes their training steps larger.
ROLE_SCALE = 5
# A short exchange is filled up to this many tokens with what was said before it.
_FILLED_TO = 36
_LEAST_CONTEXT = 12
_TOKENS_A_WORD = 12
_TOKENS_A_WINDOW = 320
_TOKENS_A_LABEL = 48
_TOKENS_A_PROBE = 32


class TokenRole(IntEnum):
    LABEL = 0
    EARLIER_AGENT = 1
    EARLIER_CALLER = 2
    AGENT = 3
    CALLER = 4
    PROBE = 5


class Window(NamedTuple):
    """A text as tokens. `words` has the first token and the length of each word that is tagged."""

    ids: list[int]
    roles: list[TokenRole]
    words: list[tuple[int, int]]

    def pooling(self) -> Floats:
        """Returns the matrix that averages tokens into words."""
        matrix = np.zeros((len(self.words), len(self.ids)), np.float32)
        for row, (first, length) in zip(matrix, self.words, strict=True):
            row[first : first + length] = 1 / length
        return matrix


class Inputs:
    def __init__(self, tokenizer_file: Path) -> None:
        tokenizer = Tokenizer.from_file(tokenizer_file)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._start, self._end = self._tokenizer.encode("").ids
        self._blank = self._tokenizer.encode("-").ids[1:-1]

    def window(self, words: Sequence[SpokenWord], exchange: Exchange) -> Window:
        tagged = words[exchange.start : exchange.end]
        pieces = [self._tokens(word.text)[:_TOKENS_A_WORD] for word in tagged]
        if sum(map(len, pieces)) > _TOKENS_A_WINDOW:
            pieces = [tokens[: _TOKENS_A_WINDOW // len(pieces)] for tokens in pieces]
        room = _FILLED_TO - sum(map(len, pieces))
        if exchange.start == exchange.reply:
            room = max(room, _LEAST_CONTEXT)
        said: list[tuple[TokenRole, list[int]]] = []
        for word in reversed(words[max(exchange.start - _FILLED_TO, 0) : exchange.start]):
            tokens = self._tokens(word.text)
            if (room := room - len(tokens)) < 0:
                break
            said.insert(
                0, (TokenRole.EARLIER_CALLER if word.by_caller else TokenRole.EARLIER_AGENT, tokens)
            )
        for word, tokens in zip(tagged, pieces, strict=True):
            said.append((TokenRole.CALLER if word.by_caller else TokenRole.AGENT, tokens))

        window = Window([self._start], [said[0][0]], [])
        for place, (role, tokens) in enumerate(said):
            if role in (TokenRole.AGENT, TokenRole.CALLER):
                window.words.append((len(window.ids), len(tokens)))
            if place + 1 == len(said) or said[place + 1][0] is not role:
                tokens = [*tokens, self._end]
            window.ids.extend(tokens)
            window.roles.extend([role] * len(tokens))
        return window

    def label(self, text: str) -> Window:
        ids = [self._start, *self._tokens(text[:400])[:_TOKENS_A_LABEL], self._end]
        return Window(ids, [TokenRole.LABEL] * len(ids), [(0, len(ids))])

    def probe(self, category: str, value: str) -> list[int]:
        """Returns the tokens of a held fact, or with no category of an open task."""
        tokens = self._tokens(f"{spoken_name(category)[:60] or 'to do'}: {value}")
        return [*tokens[:_TOKENS_A_PROBE], self._end]

    def is_rare(self, word: str) -> bool:
        """Whether the tokenizer cuts the word into three or more pieces, as it does drug names."""
        return len(self._tokens(word)) > 2

    def _tokens(self, text: str) -> list[int]:
        # A caller who types a special token, such as </s>, must not end their own turn.
        return self._tokenizer.encode(text.replace("<", "< ")).ids[1:-1] or self._blank


@lru_cache(maxsize=4096)
def spoken_name(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def label_texts(category: Category) -> list[str]:
    """Returns the category's name with its description, then its examples."""
    name = spoken_name(category.name)
    return [f"{name}: {category.description}" if category.description else name, *category.examples]


def attention(length: int, probes: Sequence[int] = ()) -> tuple[Integers, Integers]:
    """Returns the places and the distance buckets of a window followed by probes.

    Each probe sees the window and itself, as if it alone came next. The window sees no probe, so
    it is encoded once, however many held facts are compared with it.
    """
    places = np.concatenate([np.arange(length), *(length + np.arange(size) for size in probes)])
    owners = np.repeat(np.arange(len(probes) + 1), [length, *probes])
    visible = (owners[None, :] == 0) | (owners[None, :] == owners[:, None])
    return places, np.where(visible, distance_buckets(places, places), MASKED)
