"""Decodes each word's scores into the stretches of words that say something."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from regulars_service.inference.checkpoint import Floats
from regulars_service.language.words import SENTENCE_END
from regulars_service.reading.model.exchanges import SpokenWord
from regulars_service.reading.model.heads import Tag

# Decoding leans towards finding a stretch, and its confidence then decides whether it is kept.
_LEANING = 1.5
# The cost of starting a second stretch in the same category with no pause or word between. "I'm on
# Humira" and "Humira" are both good readings, and the two together would make "I'm on" a fact.
_SPLIT = 6.0
_NEAR_PAUSE = 6
_CERTAIN = 7.0


class Stretch(NamedTuple):
    """Words of one exchange that state a fact, end one, or say that there is none."""

    start: int
    end: int
    category: int
    kind: Tag
    # What its confidence is calibrated from.
    evidence: Floats


def probability(scores: Floats) -> Floats:
    chances: Floats = np.exp(-np.logaddexp(0, -scores))
    return chances


def softmax(scores: Floats) -> Floats:
    chances: Floats = np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
    return chances


def stretches(categories: Floats, tags: Floats, words: Sequence[SpokenWord]) -> list[Stretch]:
    """Returns an exchange's stretches. The agent's words are decoded apart from the caller's."""
    reply = sum(not word.by_caller for word in words)
    splits = np.array([0, *(0 if word.text[-1] in ",.;?!" else _SPLIT for word in words)])
    chances = softmax(np.pad(categories, [(0, 0), (1, 0)]))
    kinds = softmax(tags[:, : Tag.BEGIN])
    found = []
    tags = tags.copy()
    for side in (slice(0, reply), slice(reply, len(words))):
        # A stretch can't run past either end of what one speaker said.
        tags[side][:1, Tag.BEGIN] = tags[side][-1:, Tag.END] = _CERTAIN
        for start, end in _best_path(chances[side], tags[side], splits[side]):
            start, end = side.start + start, side.start + end
            category, kind = int(chances[start:end, 1:].mean(0).argmax()), kinds[start:end].mean(0)
            own = chances[:, 1 + category]
            odds = [
                own[start:end].mean(),
                own[start:end].max(),
                own[start:end].sum() / chances[start:end, 1:].sum(),
                kind.max(),
                probability(tags[start, Tag.BEGIN]),
                probability(tags[end - 1, Tag.END]),
            ]
            clipped = np.clip(odds, 1e-3, 1 - 1e-3)
            evidence = [
                *np.log(clipped / (1 - clipped)),
                np.log(end - start),
                words[start].by_caller,
                kind.argmax() == Tag.FACT,
                1,
            ]
            tag = Tag(int(kind.argmax()))
            found.append(Stretch(start, end, category, tag, np.array(evidence, np.float32)))
    return found


def runs(chances: Floats, least: float = 0.35) -> Iterator[tuple[int, int, float]]:
    """Yields the start, end and mean of each run of words whose chance is above `least`."""
    for inside, group in groupby(range(len(chances)), lambda place: chances[place] > least):
        if inside:
            places = list(group)
            yield places[0], places[-1] + 1, float(chances[places].mean())


def clauses(chances: Floats, words: Sequence[SpokenWord]) -> Iterator[tuple[int, int, float]]:
    """Yields runs that stay within a sentence, widened to its pauses where those are near."""
    ends = [n for n, word in enumerate(words, 1) if SENTENCE_END.search(word.text)]
    for first, last in pairwise([0, *ends, len(words)]):
        pauses = [first, *(n for n in range(first + 1, last) if words[n - 1].text[-1] == ","), last]
        reached = first
        for start, end, chance in runs(chances[first:last]):
            start, end = first + start, first + end
            if start >= reached:
                before = max(reached, *(pause for pause in pauses if pause <= start))
                after = min(pause for pause in pauses if pause >= end)
                reached = after if after - end <= _NEAR_PAUSE else end
                # "Could I be allergic" must not become "I be allergic".
                yield before if start - before == 1 else start, reached, chance


def _best_path(chances: Floats, tags: Floats, splits: Floats) -> list[tuple[int, int]]:
    """Returns the start and end of each stretch on the likeliest path through the words.

    It runs Viterbi over the states "outside" and "in category N", so a stretch has one category.
    """
    logs = np.log(chances + 1e-9)
    logs[:, 0] -= _LEANING
    begin, go_on = _yes_and_no(tags[:, Tag.BEGIN])
    stop, stay = _yes_and_no(tags[:, Tag.END])
    best = np.full(chances.shape[1], -np.inf)
    best[0] = 0
    # The best score of each state, if a stretch stops after the latest word.
    left = best
    inside = np.arange(len(best)) > 0
    same_category = np.diag(inside)
    steps = []
    for place, row in enumerate(logs):
        # For each state, the best previous state to come from.
        leaving = left[None, :] - splits[place] * same_category
        before = leaving.argmax(1)
        fresh, continued = leaving.max(1) + begin[place], best + go_on[place] + stay[place - 1]
        continues = continued > fresh
        continues[0] = False
        best = np.maximum(continued, fresh)
        best[0] = left.max()
        best += row
        left = best + stop[place] * inside
        steps.append((before, continues))

    found = []
    state, end = int(left.argmax()), len(steps)
    for place, (before, continues) in reversed(list(enumerate(steps))):
        if not continues[state]:
            if state:
                found.append((place, end))
            state, end = int(before[state]), place
    return found[::-1]


def _yes_and_no(scores: Floats) -> tuple[Floats, Floats]:
    """Returns the logarithms of the chance of yes and of the chance of no."""
    return -np.logaddexp(0, -scores), -np.logaddexp(0, scores)
