"""Keeps from an agent the shared entries that are about topics which its policy forgets.

Only the reader can tell, and that is too slow for Recall. So its verdicts are stored, a sweep makes
them ahead of time, and an entry is withheld until it has one.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from regulars_service.domain.call import ReadingFailed
from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.policy import Grants
from regulars_service.postgres import indexing, policies, topic_checks
from regulars_service.postgres.database import Database
from regulars_service.postgres.topic_checks import TopicCheck
from regulars_service.reading.service import ReadingService
from regulars_service.rules.sharing import grants_among, may_receive
from regulars_service.search.tasks import CircuitBreaker, may_go_unread

_WAIT_SECONDS = 1
_SWEEP_SECONDS = 1
_PLACES_A_PAGE = 500
# Few enough that a call which is to be read never waits long for the worker.
_ENTRIES_A_JOB = 8
_MOST_JOBS = 32


class Received(NamedTuple):
    entries: list[Entry]
    # Some were left out only because they have no verdict yet.
    withheld: bool


class _Route(NamedTuple):
    workspace_id: str
    giver: str
    topics: tuple[str, ...]


class SharedTopics:
    def __init__(self, database: Database, reader: ReadingService) -> None:
        self._database = database
        self._reader = reader
        self._breaker = CircuitBreaker(_WAIT_SECONDS)
        self._checking: dict[tuple[str, tuple[str, ...]], asyncio.Task[dict[str, TopicCheck]]] = {}
        self._routes: dict[str, tuple[str, set[_Route]]] = {}
        # How far the sweep has come in each route's commit order.
        self._swept: dict[_Route, int] = {}

    async def received(self, entries: list[Entry], grants: Grants, *, for_recall: bool) -> Received:
        """Returns those of the entries that the agent may have.

        Recall waits only briefly for a missing verdict. Reading a call waits as long as it takes.
        """
        if not grants.givers:
            return Received(entries, False)
        entries = [entry for entry in entries if may_receive(entry, grants)]
        policy, topics = grants.policy, grants.policy.forget
        if not (topics and (shared := [e for e in entries if e.agent != grants.agent])):
            return Received(entries, False)
        async with self._database.connection(for_recall=for_recall) as connection:
            verdicts = await topic_checks.known(connection, topics, shared)
        if unchecked := [entry for entry in shared if entry.vector_id not in verdicts]:
            verdicts |= await (self._briefly if for_recall else self._check)(unchecked, topics)

        def passes(entry: Entry) -> bool:
            verdict = verdicts.get(entry.vector_id, TopicCheck(True, True))
            return not (
                verdict.covered_if_kept if policy.category(entry.category) else verdict.covered
            )

        passed = [entry for entry in entries if entry.agent == grants.agent or passes(entry)]
        return Received(passed, any(entry.vector_id not in verdicts for entry in shared))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            with suppress(DatabaseDown, ReadingFailed):
                await self._sweep()

    async def close(self) -> None:
        for task in self._checking.values():
            task.cancel()

    async def _briefly(
        self, entries: list[Entry], topics: tuple[str, ...]
    ) -> dict[str, TopicCheck]:
        key = (entries[0].contact_id, topics)
        if key not in self._checking and len(self._checking) < _MOST_JOBS:
            self._checking[key] = asyncio.create_task(self._check_if_able(entries, topics))
            self._checking[key].add_done_callback(lambda _: self._checking.pop(key))
            may_go_unread(self._checking[key])
        task = self._checking.get(key)
        return task.result() if task and await self._breaker.wait(task) else {}

    async def _check_if_able(
        self, entries: list[Entry], topics: Sequence[str]
    ) -> dict[str, TopicCheck]:
        with suppress(ReadingFailed):
            return await self._check(entries, topics)
        return {}

    async def _check(self, entries: list[Entry], topics: Sequence[str]) -> dict[str, TopicCheck]:
        verdicts: dict[str, TopicCheck] = {}
        for start in range(0, len(entries), _ENTRIES_A_JOB):
            some = entries[start : start + _ENTRIES_A_JOB]
            found = await self._reader.topics_covered(some, topics)
            new = {e.vector_id: TopicCheck(*each) for e, each in zip(some, found, strict=True)}
            with suppress(DatabaseDown):
                async with self._database.transaction() as connection:
                    await topic_checks.store(connection, topics, new)
            verdicts |= new
        return verdicts

    async def _sweep(self) -> None:
        async with self._database.connection() as connection:
            heads = await indexing.heads(connection)
        for head in heads:
            for route in await self._routes_of(head):
                # A few pages at a time, so that one large workspace holds up no other.
                for _ in range(10):
                    if (after := min(self._swept.get(route, 0), head.seq)) == head.seq:
                        break
                    until = min(after + _PLACES_A_PAGE, head.seq)
                    async with self._database.connection() as connection:
                        unchecked = await topic_checks.unchecked(connection, *route, after, until)
                    await self._check(unchecked, route.topics)
                    self._swept[route] = until

    async def _routes_of(self, head: indexing.IndexHead) -> set[_Route]:
        epoch, routes = self._routes.get(head.workspace_id, ("", set()))
        if epoch != head.epoch:
            async with self._database.connection() as connection:
                agents = await policies.layers_for(connection, head.workspace_id, "", None)
            every = filter(None, (grants_among(agents, agent, "") for agent in agents))
            routes = {
                _Route(head.workspace_id, giver, grants.policy.forget)
                for grants in every
                for giver in grants.givers
                if grants.policy.forget
            }
            self._routes[head.workspace_id] = head.epoch, routes
        return routes
