"""Which facts a Recall returns whatever was said."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key


class Pinned(NamedTuple):
    """Places among a caller's facts."""

    every: set[int]
    always: set[int]


def pinned_among(oldest_first: Sequence[Entry], policy: Policy) -> Pinned:
    """The categories take turns, newest first, so that a crowded one can't push out an allergy."""
    places: dict[str, list[int]] = {name_key(c.name): [] for c in policy.remember if c.pinned}
    for place, fact in enumerate(oldest_first if places else ()):
        if (key := name_key(fact.category)) in places:
            places[key].append(place)
    turns = chain.from_iterable(zip_longest(*map(reversed, places.values())))
    always = islice((place for place in turns if place is not None), limits.PINNED_A_RECALL)
    return Pinned(set(chain.from_iterable(places.values())), set(always))
