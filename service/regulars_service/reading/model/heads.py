"""The reader's heads: functions that compute scores from the encoder's vectors.

They use only operators that NumPy and torch share, so that training and serving run the same code.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

Array = Any
Weights = Mapping[str, Array]


class Tag(IntEnum):
    """The columns of `tags`."""

    # What a stretch in a category does. These three take one softmax.
    FACT = 0
    ENDED = 1
    NONE = 2
    # Each of the rest is a yes or no.
    BEGIN = 3
    SKIP = 4
    ME = 5
    FORGET = 6
    MACHINE = 7
    TODO = 8
    WHY = 9
    DONE = 10
    # Added to every category's score.
    TELLING = 11
    # Like BEGIN, it is learned only on words that are in a stretch.
    END = 12


class Verdict(IntEnum):
    """The columns of `verdicts`: what an exchange does to a held fact."""

    STAYS = 0
    SAME = 1
    ENDS = 2


def label(weights: Weights, texts: Array) -> Array:
    """Returns a category's vector, from that of its name and those of its examples."""
    texts = _halves(texts)
    return texts[0] + (weights["examples"] * texts[1:].mean(0) if len(texts) > 1 else 0)


def tags(weights: Weights, words: Array) -> Array:
    return _two_layers(weights, "tags", words)


def categories(weights: Weights, words: Array, word_tags: Array, labels: Array) -> Array:
    """Scores each word for each category. Belonging to none has a score of 0."""
    return _match(weights, "categories", words, labels) + word_tags[:, Tag.TELLING, None]


def topics(weights: Weights, words: Array, labels: Array) -> Array:
    """Scores each word for being about each topic, whether or not it states a caller's fact."""
    return _match(weights, "topics", words, labels)


def verdicts(weights: Weights, probes: Array) -> Array:
    return _two_layers(weights, "verdicts", probes)


def _match(weights: Weights, name: str, words: Array, labels: Array) -> Array:
    own, whole, bias = weights[f"{name}.scales"] * 10
    labels = _unit(_adapted(weights, f"{name}.labels", labels))
    words = _adapted(weights, f"{name}.words", _halves(words))
    return own * _unit(words) @ labels.T + whole * _unit(words.mean(0)) @ labels.T + bias


def _adapted(weights: Weights, name: str, vectors: Array) -> Array:
    last_layer = vectors[:, : vectors.shape[1] // 2]
    return last_layer + vectors @ weights[f"{name}.down"] @ weights[f"{name}.up"]


def _two_layers(weights: Weights, name: str, vectors: Array) -> Array:
    hidden = _halves(vectors) @ weights[f"{name}.hidden"] * 16 + weights[f"{name}.hidden_bias"]
    return hidden * (hidden > 0) @ weights[f"{name}.out"] + weights[f"{name}.out_bias"]


def _halves(vectors: Array) -> Array:
    """Gives each layer's half of a vector a length of 1."""
    return _unit(vectors.reshape(len(vectors), 2, vectors.shape[1] // 2)).reshape(vectors.shape)


def _unit(vectors: Array) -> Array:
    return vectors / ((vectors * vectors).sum(-1)[..., None] + 1e-12) ** 0.5
