"""Answers a Remember within its budget: with what was read, or else once the call is queued."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog

from regulars_service.domain.call import FailureCause, ReadingFailed, Submission
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import Reason, Refused
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import queue
from regulars_service.postgres.database import Database
from regulars_service.reading.workers import is_backfill
from regulars_service.rules import inputs, retries
from regulars_service.rules.credentials import Vault
from regulars_service.rules.identity import identify
from regulars_service.usecases.lookups import live_grants, memory_of
from regulars_service.usecases.remember.arrival import Arrival, arrive
from regulars_service.usecases.remember.attempts import Attempts
from regulars_service.usecases.remember.background import BackgroundReader
from regulars_service.usecases.remember.parts import Outcome, Remembered
from regulars_service.usecases.remember.report import report
from regulars_service.usecases.remember.storage import QueueStorage

log = structlog.get_logger()

_POLL_SECONDS = 0.05
# Kept back from the model, for committing the call or queueing it.
_COMMIT_SECONDS = 0.3
# Readings that may go on after their answer, so that a worker's work is not thrown away.
_MOST_LATE = 64


class _Waiting(ReadingFailed):
    """The call has not failed itself, and is waiting for something else."""


class Remembers:
    def __init__(
        self,
        database: Database,
        vault: Vault,
        attempts: Attempts,
        storage: QueueStorage,
        background: BackgroundReader,
        seconds: float,
    ) -> None:
        self._database = database
        self._vault = vault
        self._attempts = attempts
        self._storage = storage
        self._background = background
        self._seconds = seconds
        # A lock for each call, so that a thread's messages are read in the order that they came.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._late: set[asyncio.Task[Remembered]] = set()

    async def remember(
        self, actor: Actor, agent: str, given: Caller, submission: Submission
    ) -> Remembered:
        deadline = asyncio.get_running_loop().time() + self._seconds
        is_backfill.set(submission.backfill)
        workspace = actor.workspace
        submission = inputs.submission(submission)
        caller = identify(given, workspace.region)
        async with self._database.transaction() as connection:
            grants = await live_grants(connection, actor, agent)
            if caller is None:
                return Remembered(Outcome.NOBODY)
            memory = memory_of(actor, agent, caller)
            policy = grants.policy if grants else None
            arrival = await arrive(connection, self._vault, workspace, memory, policy, submission)
        if isinstance(arrival, Remembered):
            report(arrival, memory, submission.call_id)
            return arrival
        if submission.defer and workspace.queue_calls:
            return await self._defer(arrival)
        return await self._read_or_queue(arrival, deadline)

    async def close(self) -> None:
        """Cancels the readings that went on after their answer. Their calls are in the queue."""
        for task in self._late:
            task.cancel()
        await asyncio.gather(*self._late, return_exceptions=True)

    async def _defer(self, arrival: Arrival) -> Remembered:
        if arrival.is_queued:
            return Remembered(Outcome.QUEUED)
        try:
            sealed = await self._storage.seal(arrival)
        except ReadingFailed as failure:
            return await self._attempts.fail(arrival.part, failure)
        queued = await self._storage.put(arrival.part, sealed, None, tried=False)
        if not queued:
            most = queue.most_calls(arrival.part.content.backfill)
            message = f"the workspace has {most:,} queued calls, which is the most"
            raise Refused(Reason.QUOTA, message)
        self._background.wake()
        return Remembered(Outcome.QUEUED) if queued is True else queued

    async def _read_or_queue(self, arrival: Arrival, deadline: float) -> Remembered:
        loop, may_queue = asyncio.get_running_loop(), arrival.part.workspace.queue_calls
        spare = min(_COMMIT_SECONDS, self._seconds / 10)
        reading = asyncio.create_task(self._read_in_turn(arrival, deadline - spare))
        await asyncio.wait([reading], timeout=deadline - self._seconds / 2 - loop.time())
        if reading.done() and not reading.result().failure:
            return reading.result()
        # Masking takes time too, so it starts before it is known to be needed.
        sealing = asyncio.create_task(self._seal(arrival)) if may_queue else None
        try:
            await asyncio.wait([reading], timeout=deadline - spare / 2 - loop.time())
            result = reading.result() if reading.done() else _waiting("for a reader")
            if result.failure and retries.is_worth_keeping(result.failure):
                sealed = await sealing if sealing else None
                result = await self._queue(arrival, sealed, result.failure)
        except BaseException:
            reading.cancel()
            raise
        finally:
            if sealing:
                sealing.cancel()
        if result.will_retry and len(self._late) < _MOST_LATE:
            self._late.add(reading)
            reading.add_done_callback(self._finished_late)
        else:
            reading.cancel()
        return result

    async def _read_in_turn(self, arrival: Arrival, deadline: float) -> Remembered:
        """Reads the call, after trying the caller's queued calls, so that all are read in order."""
        own, loop = arrival.part, asyncio.get_running_loop()
        async with self._turns.setdefault(own.call, asyncio.Lock()):
            while loop.time() < deadline - self._seconds / 4:
                async with self._database.connection() as connection:
                    ahead = await queue.ahead_of(connection, own.memory_hash, own.reading)
                part = await self._storage.get(own.workspace.id, ahead) if ahead else own
                result = await self._attempts.run(part, arrival.at, deadline) if part else None
                if result is None:
                    await asyncio.sleep(_POLL_SECONDS)
                elif part is own:
                    return result
                elif result.will_retry and result.failure and retries.is_outage(result.failure):
                    detail = f"for an earlier call, which failed. {result.failure.detail}"
                    return _waiting(detail.removesuffix("."), result.failure.cause)
        return _waiting("for the caller's earlier turns to be read")

    async def _seal(self, arrival: Arrival) -> bytes | None:
        try:
            return await self._storage.seal(arrival)
        except ReadingFailed:
            return None

    async def _queue(
        self, arrival: Arrival, sealed: bytes | None, failure: ReadingFailed
    ) -> Remembered:
        part, tried = arrival.part, not isinstance(failure, _Waiting)
        queued = sealed is not None and await self._storage.put(part, sealed, failure, tried=tried)
        if isinstance(queued, Remembered):
            return replace(queued, replayed=queued.replayed and tried)
        if not tried and not queued:
            return await self._attempts.fail(part, failure)
        result = Remembered.failed(failure, will_retry=queued)
        if not tried:
            report(result, part.memory, part.content.call_id)
        return result

    def _finished_late(self, task: asyncio.Task[Remembered]) -> None:
        self._late.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refused):
            log.error("background_job_failed", exc_info=error)


def _waiting(what_for: str, cause: FailureCause = FailureCause.TIMEOUT) -> Remembered:
    return Remembered.failed(_Waiting(cause, f"The call is waiting {what_for}."))
