"""Reads the queued calls that are due. Every replica does this."""

import asyncio
from contextlib import suppress

import prometheus_client as metrics
import structlog

from regulars_service.domain.call import FailureCause
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, calls, queue
from regulars_service.postgres.database import Database
from regulars_service.postgres.queue import Due
from regulars_service.reading.workers import is_backfill
from regulars_service.rules import inputs, retries
from regulars_service.usecases.lookups import view_of
from regulars_service.usecases.remember.attempts import Attempts
from regulars_service.usecases.remember.storage import QueueStorage

log = structlog.get_logger()

_POLL_SECONDS = 1
# Each workspace has a lower limit, so one whose provider hangs can't hold up the others.
_AT_ONCE, _AT_ONCE_A_WORKSPACE = 16, 4
_QUEUED = metrics.Gauge("regulars_queued_calls", "Calls that are waiting to be read.")
_OLDEST = metrics.Gauge(
    "regulars_queue_oldest_seconds", "How long the oldest queued call has waited."
)
_GIVEN_UP = metrics.Counter("regulars_calls_given_up", "Queued calls that were deleted unread.")


class BackgroundReader:
    def __init__(
        self, database: Database, attempts: Attempts, storage: QueueStorage, seconds: float
    ) -> None:
        self._database = database
        self._attempts = attempts
        self._storage = storage
        self._seconds = seconds
        self._reading: dict[asyncio.Task[None], Due] = {}
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def retry_now(self, actor: Actor, agent: str, call_id: str) -> int:
        call_id = inputs.name(call_id, "call_id")
        hashed = calls.call_hash(actor.workspace, call_id) if call_id else None
        async with self._database.transaction() as connection:
            hurried = await queue.hurry(connection, await view_of(connection, actor, agent), hashed)
            await audit.record(connection, actor, agent, note=f"{hurried} due")
        self.wake()
        return hurried

    async def run(self) -> None:
        while True:
            self._woken.clear()
            with suppress(DatabaseDown):
                await self._start_due()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), _POLL_SECONDS)

    async def expire_and_count(self) -> None:
        """Gives up on calls that have waited too long, and updates the metrics."""
        while True:
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    waiting, oldest = await queue.measure(connection)
                    _QUEUED.set(waiting)
                    _OLDEST.set(oldest.total_seconds())
                    if oldest > retries.KEEP_FOR:
                        count = await queue.give_up(connection, retries.KEEP_FOR, None)
                        _GIVEN_UP.inc(count)
                        log.error("calls_given_up", calls=count)
            await asyncio.sleep(_POLL_SECONDS)

    async def close(self) -> None:
        """Cancels the readings under way. Their calls stay in the queue, for the next replica."""
        for task in self._reading:
            task.cancel()
        await asyncio.gather(*self._reading, return_exceptions=True)

    async def _start_due(self) -> None:
        taken = [due.reading for due in self._reading.values()]
        async with self._database.connection() as connection:
            found = await queue.due(connection, taken, _AT_ONCE_A_WORKSPACE)
        for due in found:
            # Past calls are counted apart from live ones, so they never use up the live ones'
            # limit.
            busy = [
                each.workspace_id
                for each in self._reading.values()
                if each.backfill is due.backfill
            ]
            if len(busy) < _AT_ONCE and busy.count(due.workspace_id) < _AT_ONCE_A_WORKSPACE:
                task = asyncio.create_task(self._read(due))
                self._reading[task] = due
                task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._reading[task]
        self.wake()

    async def _read(self, due: Due) -> None:
        deadline = asyncio.get_running_loop().time() + retries.budget(due.failures, self._seconds)
        is_backfill.set(due.backfill)
        try:
            if part := await self._storage.get(due.workspace_id, due.reading):
                await self._attempts.run(part, due.now, deadline)
        except DatabaseDown:
            await asyncio.sleep(_POLL_SECONDS)
        except Exception:
            log.exception("background_job_failed")
            # Or it would be tried again at once, for ever, and hold up the calls behind it.
            with suppress(DatabaseDown):
                await self._storage.set_aside(due.reading, FailureCause.READER_DOWN)
