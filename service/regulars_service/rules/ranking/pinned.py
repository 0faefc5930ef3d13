"""Chooses the facts that a Recall returns whatever was said."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key


class Pinned(NamedTuple):
    """Indexes into a caller's facts: `every` pinned one, and those `always` returned."""

    every: set[int]
    always: set[int]


def pinned_among(oldest_first: Sequence[Entry], policies: Iterable[Policy]) -> Pinned:
    """Finds the facts in pinned or required categories, and chooses those within the limit.

    The categories take turns, newest first, so that a crowded one can't push out an allergy.
    """
    categories = [category for policy in policies for category in policy.remember]
    places: dict[str, list[int]] = {
        name_key(category.name): []
        for category in categories
        if category.pinned or category.required
    }
    for place, fact in enumerate(oldest_first if places else ()):
        if (key := name_key(fact.category)) in places:
            places[key].append(place)
    turns = chain.from_iterable(zip_longest(*map(reversed, places.values())))
    always = islice((place for place in turns if place is not None), limits.PINNED_A_RECALL)
    return Pinned(set(chain.from_iterable(places.values())), set(always))
