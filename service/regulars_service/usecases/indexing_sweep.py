"""The sweep, which slowly compares all of Postgres with Qdrant, at start and then repeatedly."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from regulars_service.postgres import indexing
from regulars_service.postgres.database import Database
from regulars_service.search.engine import Search
from regulars_service.search.errors import OUTAGES
from regulars_service.search.vectors.store import Space
from regulars_service.usecases.indexing_backlog import Backlog

T = TypeVar("T")

# A page takes the event loop for under a millisecond.
_PAGE = 128
_PAUSE_SECONDS = 0.05
# While Recalls keep coming, a page waits this many pauses, so that very few of them meet one.
_PAUSES_FOR_RECALL = 20
_REST_SECONDS = 30
_CALLERS_AHEAD = 100


class Sweep:
    def __init__(
        self,
        database: Database,
        search: Search,
        backlog: Backlog,
        seconds_idle: Callable[[], float],
    ) -> None:
        self._seconds_idle = seconds_idle
        self._database = database
        self._search = search
        self._backlog = backlog

    async def run(self) -> None:
        while True:
            began = time.monotonic()
            for head in await self._step(self._heads):
                # Newest first: those callers are the likeliest to ring again.
                for until in range(head.seq, 0, -_PAGE):
                    await self._step(partial(self._find_lacking, head.workspace_id, until))
            for space in await self._step(self._search.store.spaces):
                start = await self._step(partial(self._drop_orphans, space, None))
                while start:
                    start = await self._step(partial(self._drop_orphans, space, start))
            await asyncio.sleep(max(_REST_SECONDS, time.monotonic() - began))

    async def _step(self, job: Callable[[], Awaitable[T]]) -> T:
        """Runs one step of the sweep, after pausing for Recalls and the backlog.

        An outage delays the step, and does not send the sweep back to the start.
        """
        while True:
            for _ in range(_PAUSES_FOR_RECALL):
                await asyncio.sleep(_PAUSE_SECONDS)
                quiet = self._seconds_idle() >= _PAUSE_SECONDS
                if quiet and len(self._backlog) <= _CALLERS_AHEAD:
                    break
            with suppress(*OUTAGES):
                return await job()
            await asyncio.sleep(1)

    async def _heads(self) -> list[indexing.IndexHead]:
        async with self._database.connection() as connection:
            return await indexing.heads(connection)

    async def _find_lacking(self, workspace_id: str, until: int) -> None:
        async with self._database.connection() as connection:
            languages = await indexing.languages(connection, workspace_id)
        await self._backlog.find(workspace_id, languages, until - _PAGE, until)

    async def _drop_orphans(self, space: Space, start: str | None) -> str | None:
        vector_ids, following = await self._search.store.page(space, start, _PAGE)
        await self._backlog.drop_orphans(vector_ids)
        return following
