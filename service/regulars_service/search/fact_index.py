"""Everything that can be worked out about a caller's facts before they speak."""

import asyncio
from collections.abc import Sequence

import numpy as np

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import primary, spoken_in
from regulars_service.rules.ranking.meaning import Meanings
from regulars_service.rules.ranking.score import Ranker
from regulars_service.rules.ranking.statement import statement
from regulars_service.search.embedders.embedder import Vectors
from regulars_service.search.vectors.store import Space

# Indexing more would hold up other callers' Recalls for milliseconds.
_FACTS_ON_THE_LOOP = 500


class FactIndex:
    def __init__(
        self, facts: Sequence[Entry], policy: Policy, previous: "FactIndex | None"
    ) -> None:
        self.facts = facts
        self.language = _language(facts, policy)
        self.ranker = Ranker(facts, list(map(statement, facts)), self.language) if facts else None
        self.meanings: dict[Space, Meanings] = {}
        # The search for missing vectors that is under way or last ran, and when it may run again.
        self.filling: dict[Space, tuple[asyncio.Task[None], float]] = {}
        self._places = {fact.vector_id: place for place, fact in enumerate(facts)}
        if previous:
            self._inherit(previous)

    def lacking(self, space: Space) -> Sequence[Entry]:
        if space not in self.meanings:
            return self.facts
        known = self.meanings[space].known
        return [self.facts[place] for place in np.flatnonzero(~known).tolist()]

    def add(self, space: Space, vector_ids: Sequence[str], vectors: Vectors) -> None:
        if old := self.meanings.get(space):
            every, known = old.vectors, old.known
        else:
            every = np.zeros((len(self.facts), space.width), np.float32)
            known = np.zeros(len(self.facts), bool)
        places = [self._places[vector_id] for vector_id in vector_ids]
        every[places], known[places] = vectors, True
        self.meanings[space] = Meanings(every, known)

    def _inherit(self, previous: "FactIndex") -> None:
        for space, meanings in list(previous.meanings.items()):
            kept = {
                vector_id: place
                for vector_id, place in previous._places.items()
                if vector_id in self._places and meanings.known[place]
            }
            if kept:
                self.add(space, list(kept), meanings.vectors[list(kept.values())])


async def index_of(facts: Sequence[Entry], policy: Policy, previous: FactIndex | None) -> FactIndex:
    """Builds the index of a caller's facts, reusing the vectors of their `previous` index."""
    if len(facts) <= _FACTS_ON_THE_LOOP:
        return FactIndex(facts, policy, previous)
    return await asyncio.to_thread(FactIndex, facts, policy, previous)


def _language(facts: Sequence[Entry], policy: Policy) -> str:
    """Returns which of the agent's languages this caller's facts are in."""
    allowed = [primary(tag) for tag in policy.languages]
    if len(allowed) == 1:
        return allowed[0]
    spoken = spoken_in([fact.value for fact in facts])
    return spoken if spoken in allowed or not allowed else allowed[0]
