"""The callers who have facts without vectors, and the work of making them."""

import asyncio
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import structlog
from prometheus_client import Gauge

from regulars_service.domain.entry import Entry
from regulars_service.language.detection import spoken_in
from regulars_service.postgres import indexing
from regulars_service.postgres.database import Database
from regulars_service.search.embedders.embedder import Urgency
from regulars_service.search.engine import Search
from regulars_service.search.errors import OUTAGES, EmbedderDown

log = structlog.get_logger()

_BACKLOG = Gauge("regulars_index_backlog", "Facts known to be waiting for a vector.")
# Past this, callers are left for a later sweep to find.
_MOST_CALLERS = 20_000
_RETRY_SECONDS = 1


class Lacking(NamedTuple):
    contact_id: str
    agent: str
    # If this is empty, the language is detected from the caller's facts.
    languages: tuple[str, ...]


class Backlog:
    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search
        self._callers: OrderedDict[Lacking, int] = OrderedDict()
        self._in_hand = 0
        self._has_work = asyncio.Event()
        # Points that were written, of facts that may have been erased meanwhile.
        self._unconfirmed: set[str] = set()
        _BACKLOG.set_function(lambda: self._in_hand + sum(list(self._callers.values())))

    def __len__(self) -> int:
        return len(self._callers)

    def add(self, caller: Lacking, facts: int, *, first: bool = False) -> None:
        if first or len(self._callers) < _MOST_CALLERS:
            self._callers[caller] = max(facts, self._callers.get(caller, 0))
            if first:
                self._callers.move_to_end(caller, last=False)
            self._has_work.set()

    def put_first(self, facts: Sequence[Entry], languages: Sequence[str]) -> None:
        for agent, count in Counter(fact.agent for fact in facts).items():
            self.add(Lacking(facts[0].contact_id, agent, tuple(languages)), count, first=True)

    async def find(
        self, workspace_id: str, languages: Mapping[str, Sequence[str]], after: int, until: int
    ) -> None:
        """Adds the callers with a fact that lacks a vector, in this range of the ledger."""
        async with self._database.connection() as connection:
            facts = await indexing.stored_between(connection, workspace_id, after, until)
        by_agent = defaultdict(list)
        for fact in facts:
            by_agent[fact.agent].append(fact)
        for agent, some in by_agent.items():
            spoken = tuple(languages.get(agent, ()))
            missing = {fact.vector_id for fact in some}
            # One agent's model being down must not stop the others' facts being found.
            with suppress(EmbedderDown):
                missing = await self._search.unindexed(list(missing), spoken)
            counts = Counter(fact.contact_id for fact in some if fact.vector_id in missing)
            for contact_id, count in counts.items():
                self.add(Lacking(contact_id, agent, spoken), count)

    async def index(
        self, contact_id: str, facts: Sequence[Entry], languages: Sequence[str], urgency: Urgency
    ) -> None:
        """Stores vectors, and then takes back any whose fact has gone.

        An erasure that commits after that check drops its points after they were stored.
        """
        vector_ids = [fact.vector_id for fact in facts]
        try:
            await self._search.index(contact_id, facts, languages, urgency)
            await self.drop_orphans(vector_ids)
        except OUTAGES:
            self._unconfirmed.update(vector_ids)
            raise

    async def drop_orphans(self, vector_ids: Sequence[str]) -> None:
        async with self._database.connection() as connection:
            gone = await indexing.orphans(connection, vector_ids)
        if gone:
            await self._search.store.drop(gone)

    async def confirm(self) -> None:
        """Checks for erased facts among the vectors whose check an outage put off."""
        if vector_ids := list(self._unconfirmed)[:1_000]:
            await self.drop_orphans(vector_ids)
            self._unconfirmed.difference_update(vector_ids)

    async def run(self) -> None:
        failing = False
        while True:
            while not self._callers:
                self._has_work.clear()
                await self._has_work.wait()
            # Taken off first, so that facts which arrive meanwhile put the caller back.
            caller, self._in_hand = self._callers.popitem(last=False)
            try:
                await self._fill(caller)
            except OUTAGES as error:
                if not failing:
                    log.warning("indexing_waits", on=type(error).__name__, cause=str(error))
                failing = True
                self.add(caller, self._in_hand)
            except Exception:
                # Not put back, since it may fail each time. The next sweep finds the caller again.
                log.exception("indexing_failed")
            else:
                failing = False
            finally:
                self._in_hand = 0
            if failing:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _fill(self, caller: Lacking) -> None:
        async with self._database.connection() as connection:
            facts = await indexing.facts_of(connection, caller.contact_id, caller.agent)
        languages = caller.languages or [spoken_in([fact.value for fact in facts])]
        missing = await self._search.unindexed([fact.vector_id for fact in facts], languages)
        if facts := [fact for fact in facts if fact.vector_id in missing]:
            await self.index(caller.contact_id, facts, languages, Urgency.BACKGROUND)
