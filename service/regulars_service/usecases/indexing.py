"""Keeps Qdrant in step with Postgres.

A write indexes its own facts, and a batch leaves them to the backlog. `Indexer._tail` follows what
other replicas commit. The sweep compares the two stores in full, which repairs whatever an outage,
a crash or a change of model left.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import structlog

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import spoken_in
from regulars_service.postgres import indexing
from regulars_service.postgres.database import Database
from regulars_service.postgres.indexing import IndexHead
from regulars_service.search.embedders.embedder import Urgency
from regulars_service.search.engine import Search
from regulars_service.search.errors import OUTAGES, EmbedderDown, VectorsDown
from regulars_service.search.tasks import CircuitBreaker
from regulars_service.usecases.indexing_backlog import Backlog, Lacking
from regulars_service.usecases.indexing_sweep import Sweep

log = structlog.get_logger()

_WRITE_SECONDS = 2
_WRITES_AT_ONCE = 32
_TAIL_SECONDS = 0.5
_FLUSH_SECONDS = 30
_FLUSH_DELAY_SECONDS = 60
_LULL_SECONDS = 0.5
_PAGE = 200


@dataclass
class _Cursor:
    """How far the indexer has followed a workspace's ledger."""

    written: int
    # From the start, so that erasures missed before a restart are still carried out.
    erased: int = 0
    forgotten: int = 0
    epoch: str = ""
    languages: dict[str, list[str]] = field(default_factory=dict)


class Indexer:
    def __init__(
        self,
        database: Database,
        search: Search,
        backlog: Backlog,
        on_erased: Callable[[Sequence[str]], None],
        seconds_idle: Callable[[], float],
    ) -> None:
        """Makes an indexer with two callbacks.

        `on_erased` is called with the contacts whose entries were erased, on any replica.
        `seconds_idle` returns how long ago the latest Recall began.
        """
        self._seconds_idle = seconds_idle
        self._on_erased = on_erased
        self._database = database
        self._search = search
        self._backlog = backlog
        self._cursors: dict[str, _Cursor] = {}
        self._working: set[asyncio.Task[None]] = set()
        self._breaker = CircuitBreaker(_WRITE_SECONDS)
        self._flush_at = time.monotonic() + _FLUSH_SECONDS

    async def after_commit(
        self,
        contact_id: str,
        agent: str,
        policy: Policy,
        added: Sequence[Entry],
        removed_vector_ids: Sequence[str],
        *,
        later: bool = False,
    ) -> None:
        """Indexes the facts that a commit added, and drops the vectors of those that it ended.

        It never fails, and never waits long: what is left undone is done later.
        """
        caller = Lacking(contact_id, agent, policy.languages)
        languages = policy.languages or [spoken_in([fact.value for fact in added])]
        # While a model loads, waiting here spares the next Recall from going by words alone.
        if not (loading := self._search.prepare(languages)).done():
            await asyncio.wait([loading], timeout=_WRITE_SECONDS)
        if not later:
            await self._briefly(self._apply(caller, languages, added, removed_vector_ids))
        elif added:
            # The tail drops the vectors of the facts that ended.
            self._backlog.add(caller, len(added))

    async def after_erasure(self, vector_ids: Sequence[str]) -> None:
        await self._briefly(self._erase(vector_ids))

    async def run(self) -> None:
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(self._backlog.run())
            jobs.create_task(_every(_TAIL_SECONDS, self._tail))
            jobs.create_task(_every(_TAIL_SECONDS, self._flush))
            sweep = Sweep(self._database, self._search, self._backlog, self._seconds_idle)
            jobs.create_task(sweep.run())

    async def _briefly(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._working.add(task)
        task.add_done_callback(self._working.discard)
        await self._breaker.wait(task)

    async def _apply(
        self,
        caller: Lacking,
        languages: Sequence[str],
        added: Sequence[Entry],
        removed: Sequence[str],
    ) -> None:
        # An import must not fill the queue that single writes and Recall wait in.
        crowded = len(self._working) > _WRITES_AT_ONCE
        try:
            if removed:
                await self._search.store.drop(removed)
            if added:
                urgency = Urgency.BACKGROUND if crowded else Urgency.WRITE
                await self._backlog.index(caller.contact_id, added, languages, urgency)
        except OUTAGES:
            self._backlog.add(caller, len(added))
            raise

    async def _erase(self, vector_ids: Sequence[str]) -> None:
        await self._search.store.drop(vector_ids)
        self._flush_at = min(self._flush_at, time.monotonic())

    async def _flush(self) -> None:
        """Flushes the vector store when that is due.

        Embedded Qdrant blocks the process while the disk syncs, so this waits a while for a pause
        in Recalls.
        """
        now = time.monotonic()
        lull = self._seconds_idle() >= _LULL_SECONDS
        if now >= self._flush_at + (0 if lull else _FLUSH_DELAY_SECONDS):
            self._flush_at = now + _FLUSH_SECONDS
            await self._search.store.flush()

    async def _tail(self) -> None:
        async with self._database.connection() as connection:
            heads = await indexing.heads(connection)
        for head in heads:
            with suppress(EmbedderDown, VectorsDown):
                cursor = await self._cursor(head)
                await self._follow_erasures(head, cursor)
                await self._follow_writes(head, cursor)
        await self._backlog.confirm()

    async def _cursor(self, head: IndexHead) -> _Cursor:
        cursor = self._cursors.get(head.workspace_id)
        # A ledger runs backwards when a backup is restored.
        if cursor is None or head.seq < max(cursor.written, cursor.erased):
            cursor = self._cursors[head.workspace_id] = _Cursor(head.seq)
        if cursor.epoch != head.epoch:
            async with self._database.connection() as connection:
                cursor.languages = await indexing.languages(connection, head.workspace_id)
            cursor.epoch = head.epoch
            for languages in cursor.languages.values():
                self._search.prepare(languages)
        return cursor

    async def _follow_erasures(self, head: IndexHead, cursor: _Cursor) -> None:
        # Cached text must go even while Qdrant is down, so it has a cursor of its own.
        while cursor.forgotten < head.seq:
            erasures = await self._erasures_after(head, cursor.forgotten)
            self._on_erased([each for erasure in erasures for each in erasure.contact_ids])
            if not erasures and cursor.erased == cursor.forgotten:
                cursor.erased = head.seq
            cursor.forgotten = erasures[-1].seq if erasures else head.seq
        while cursor.erased < head.seq:
            if erasures := await self._erasures_after(head, cursor.erased):
                await self._erase([each for erasure in erasures for each in erasure.vector_ids])
            cursor.erased = erasures[-1].seq if erasures else head.seq

    async def _erasures_after(self, head: IndexHead, seq: int) -> list[indexing.ErasedPoints]:
        async with self._database.connection() as connection:
            return await indexing.erasures_after(connection, head.workspace_id, seq)

    async def _follow_writes(self, head: IndexHead, cursor: _Cursor) -> None:
        # A few pages at a time, so that an import holds up no erasure.
        for _ in range(10):
            if cursor.written >= head.seq:
                return
            until = min(cursor.written + _PAGE, head.seq)
            async with self._database.connection() as connection:
                ended = await indexing.ended_between(
                    connection, head.workspace_id, cursor.written, until
                )
            if ended:
                await self._search.store.drop(ended)
            await self._backlog.find(head.workspace_id, cursor.languages, cursor.written, until)
            cursor.written = until


async def _every(seconds: float, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        with suppress(*OUTAGES):
            await job()
        await asyncio.sleep(seconds)
