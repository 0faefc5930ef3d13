"""Adds up the signals. They are fused as scores, since ranks would lose how far apart facts are."""

from collections.abc import Sequence, Set
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from regulars_service.domain.entry import Entry
from regulars_service.rules.ranking.dates import nearness, period_in
from regulars_service.rules.ranking.words import Wording

Points = NDArray[np.float64]

# The signals' weights. Likeness of meaning has a weight of 1.
_WORDS = 0.3
_DATE = 0.25
_SAME_CALL = 0.25
# Small, so that it only breaks near-ties.
_FRESHNESS = 0.005
# How fast a call's support fades as its best fact falls behind the best of all.
_FADING = 6
_HALF_FRESH_SECONDS = 90 * 86_400


class Ranker:
    """Scores one caller's facts, in the order given. There must be at least one."""

    def __init__(self, facts: Sequence[Entry], statements: Sequence[str], language: str) -> None:
        self._wording = Wording(statements, language)
        self._since = np.array([fact.since.timestamp() for fact in facts])
        recency = 1 / (1 + (self._since.max() - self._since) / _HALF_FRESH_SECONDS)
        self.freshness: Points = recency * [(1 + fact.confidence) / 2 for fact in facts]
        self._tie_break = _FRESHNESS * self.freshness
        calls: dict[object, int] = {}
        self._calls = np.array([calls.setdefault(f.call_id or f.since, len(calls)) for f in facts])
        self._call_count = len(calls)

    def by_words(self, query: str, now: datetime) -> Points:
        """Scores each fact by the signals that need no embedder: words, dates and age."""
        points: Points = _WORDS * self._wording.shares(query) + self._tie_break
        if period := period_in(query, now):
            points += _DATE * nearness(period, self._since)
        return points

    def with_meaning(self, by_words: Points, likeness: NDArray[np.float32]) -> Points:
        """Returns the scores with meaning added, and a bonus for facts from the best calls.

        Facts from one call are often about one thing, so a good one raises the others.
        """
        points = by_words + likeness
        best_of_call = np.full(self._call_count, -np.inf)
        np.maximum.at(best_of_call, self._calls, points)
        support = np.exp(_FADING * (best_of_call - points.max()))[self._calls]
        # The two best stay on top, however many facts another call taught.
        support[np.argpartition(points, max(-2, -len(points)))[-2:]] = 1
        lifted: Points = points + _SAME_CALL * support
        return lifted


def best(points: Points, pinned: Set[int], limit: int) -> list[int]:
    """Returns the indexes of the pinned facts, then of `limit` others, each group best first."""
    wanted = limit + len(pinned)
    places = np.arange(len(points))
    if len(points) > 4 * wanted:
        places = np.flatnonzero(points >= np.partition(points, -wanted)[-wanted])
    # Of equals, the later written comes first.
    ranked = places[points[places].argsort(kind="stable")[::-1][:wanted]].tolist()
    others = [place for place in ranked if place not in pinned][:limit]
    return sorted(pinned, key=lambda place: (points[place], place), reverse=True) + others
