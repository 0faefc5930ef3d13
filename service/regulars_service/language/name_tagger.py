"""A small convolutional network that finds the words of a turn that are the speaker's own name.

It takes about a tenth of a millisecond, so that Recall can afford it on every turn.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from regulars_service.language.names import PACKS, is_given_name
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import Word, words

WEIGHTS = Path(str(PACKS / "name_tagger.safetensors"))
# Each layer looks this many words to either side.
REACHES = (1, 2, 4, 8)
_AGENT_WORDS, _CALLER_WORDS = 24, 64
_CHARACTERS_A_WORD = 8
_TITLES = vocabulary("names.titles")
_RELATIVES = vocabulary("people.relatives")
_MARK = re.compile(r"[,.?!-]")
_WITHIN_SENTENCE = re.compile(r"[\w,] $")
_POSSESSIVE = ("'s", "’s")
# A word that is less likely than this to be in the name is no part of it.
_IN_NAME = 0.5
# A false name hides the caller's memory, so one that does not look like a name needs this much.
_UNLISTED = 0.9


class Tagged(NamedTuple):
    name: str
    confidence: float


class _Network(NamedTuple):
    rows: Mapping[str, int]
    arrays: Mapping[str, NDArray[np.float32]]


def own_name(agent: str, caller: str) -> Tagged | None:
    """Returns the name that the caller gives as their own in a turn, if any.

    `agent` is the turn that the caller is answering.
    """
    said, described = describe(agent, caller)
    chances = _chances(described)[len(described) - len(said) :].tolist()
    if (best := max(chances, default=0)) < _IN_NAME:
        return None
    first = last = chances.index(best)
    while first and chances[first - 1] >= _IN_NAME:
        first -= 1
    while last + 1 < len(said) and chances[last + 1] >= _IN_NAME:
        last += 1
    name = said[first : last + 1]
    # A name is often spelt out beside itself, and those letters are no part of it.
    name = [word for word in name if len(word.text) > 1] or name
    if all(word.text in _TITLES for word in name):
        return None
    is_listed = name[0].text in _TITLES or is_given_name(name[0].text)
    looks_like_one = is_listed and (caller[name[0].start].isupper() or caller.islower())
    if best < (_IN_NAME if looks_like_one else _UNLISTED):
        return None
    return Tagged(caller[name[0].start : name[-1].end], best)


def describe(agent: str, caller: str) -> tuple[list[Word], list[tuple[str, ...]]]:
    """Returns the caller's words, and the features that the network is given.

    The features are for the agent's last words, then a break, then the caller's words.
    """
    agent = agent[-_AGENT_WORDS * _CHARACTERS_A_WORD :]
    caller = caller[: _CALLER_WORDS * _CHARACTERS_A_WORD]
    said = words(caller)[:_CALLER_WORDS]
    asked = _features(agent, words(agent)[-_AGENT_WORDS:], "agent")
    return said, [*asked, ("break",) * 5, *_features(caller, said, "caller")]


def _features(text: str, said: Sequence[Word], side: str) -> list[tuple[str, ...]]:
    # Many recognisers write no capitals, or nothing else, and then a letter's case says nothing.
    is_plain = text.islower() or (text.isupper() and len(said) > 1)
    small = "plain" if is_plain else "small"
    described: list[tuple[str, ...]] = []
    for word, start, end in said:
        is_possessive = text.endswith(_POSSESSIVE, start, end)
        mark = _MARK.search(text, end, end + 2)
        kind = _kind(word, is_possessive)
        is_capital = text[start].isupper() and not is_plain
        # "Will" within a sentence is a name like any other.
        is_only_name = (
            kind == "name" and is_capital and _WITHIN_SENTENCE.search(text, start - 2, start)
        )
        described.append(
            (
                f"word {'' if is_only_name else word}",
                f"ending {'' if kind == 'name' else word[-2:]}",
                f"kind {kind} {is_possessive}",
                f"case {side} {'capital' if is_capital else small}",
                f"mark {mark[0] if mark else ''}",
            )
        )
    return described


def _kind(word: str, is_possessive: bool) -> str:
    if word in _TITLES:
        return "title"
    if word in _RELATIVES:
        return "relative"
    if is_given_name(word[:-1] if is_possessive else word):
        return "name"
    return "names" if word.endswith("s") and is_given_name(word[:-1]) else str(min(len(word), 4))


def _chances(described: Sequence[tuple[str, ...]]) -> NDArray[np.float32]:
    rows, arrays = _network()
    states = arrays["features"][[[rows.get(each, 0) for each in word] for word in described]].sum(1)
    for layer, reach in enumerate(REACHES):
        before, here, after = states @ arrays[f"weights.{layer}"]
        here[reach:] += before[:-reach]
        here[:-reach] += after[reach:]
        states += np.maximum(here + arrays[f"biases.{layer}"], 0)
    chances: NDArray[np.float32] = (1 + np.tanh(states @ arrays["head"] / 2)) / 2
    return chances


@cache
def _network() -> _Network:
    with safe_open(WEIGHTS, "numpy") as file:
        features = file.metadata()["features"].split("\n")
        arrays = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
    return _Network({feature: row for row, feature in enumerate(features)}, arrays)
