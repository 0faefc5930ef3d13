"""Remember: claim the turns, read them with no connection held, and commit what is left."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime

import structlog

from regulars_service.domain.call import (
    Call,
    FailureCause,
    Reading,
    ReadingFailed,
)
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import calls, commits, entries, readings, workspaces
from regulars_service.postgres.database import Database
from regulars_service.postgres.readings import ReadingKey
from regulars_service.reading.service import ReadingService
from regulars_service.rules import inputs
from regulars_service.rules.credentials import Vault
from regulars_service.rules.identity import identify
from regulars_service.rules.policy import needs_verification, visible
from regulars_service.rules.reconcile import Author
from regulars_service.rules.scrubbing import loggable
from regulars_service.usecases.drafts import index_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import live_policy, memory_of
from regulars_service.usecases.remember_commit import Job, Outcome, Remembered, commit, replay

log = structlog.get_logger()

_POLL_SECONDS = 0.05
# Kept back from the model, for the commit.
_COMMIT_SECONDS = 0.15
# How many calls may go on waiting for a worker or a download after their answer, and how long.
_MOST_LATE = 256
_LATE_SECONDS = 1800
_STILL_READING = "The call is waiting for a reader, and will be remembered when it has been read."
_TOO_MANY = "Too many calls are waiting for a reader."


class Remembers:
    def __init__(
        self,
        database: Database,
        reader: ReadingService,
        indexer: Indexer,
        vault: Vault,
        seconds: float,
    ) -> None:
        self._database = database
        self._reader = reader
        self._indexer = indexer
        self._vault = vault
        self._seconds = seconds
        self._late: set[asyncio.Task[None]] = set()

    async def remember(
        self,
        actor: Actor,
        agent: str,
        given: Caller,
        call_id: str,
        call: Call,
        started_at: datetime | None,
    ) -> Remembered:
        """`started_at` is the request's own, which `call` has a stand-in for when it is None."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._seconds
        call_id = inputs.name(call_id, "call_id", required=True)
        call = inputs.call(call)
        caller = identify(given, actor.workspace.region)
        async with self._database.connection() as connection:
            policy = await live_policy(connection, actor, agent)
        if caller is None:
            return Remembered(Outcome.NOBODY)
        memory = memory_of(actor, agent, caller)
        step: Remembered | Job | ReadingKey | None = None
        while not isinstance(step, Remembered):
            step = await self._begin(actor, memory, policy, call_id, call, started_at)
            if isinstance(step, Job):
                step = await self._run(step, deadline)
            elif isinstance(step, ReadingKey) and (cause := await self._wait_for(step, deadline)):
                detail = "the same turns were being read already, and that reading failed"
                step = Remembered(Outcome.FAILED, failure=ReadingFailed(cause, detail))
        _report(step, memory, call_id)
        return step

    async def close(self) -> None:
        """Gives late calls one more budget. Any that are left stay among the failed calls."""
        if self._late:
            _, unfinished = await asyncio.wait(self._late, timeout=self._seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    async def _begin(
        self,
        actor: Actor,
        memory: Memory,
        policy: Policy | None,
        call_id: str,
        call: Call,
        started_at: datetime | None,
    ) -> Remembered | Job | ReadingKey:
        """The answer if there is one already, else a job, or the reading that has it in hand."""
        workspace = actor.workspace
        async with self._database.transaction() as connection:
            await commits.lock_memory(connection, memory)
            record = await calls.register(
                connection, workspace, memory, call_id, remembering=True, started_at=started_at
            )
            if record.erased:
                return Remembered(Outcome.ERASED)
            if policy is None:
                return Remembered(Outcome.NO_POLICY)
            key = ReadingKey.of(workspace, record.id, call.turns)
            if not await readings.claim(connection, key):
                result = (await readings.state(connection, key)).result
                return await replay(connection, memory, result) if result else key
            shown = visible(await entries.current(connection, memory), policy, record.verified)
            provider = policy.model.partition(":")[0]
            sealed = provider and await workspaces.provider_key(connection, workspace.id, provider)
        call = replace(call, started_at=started_at or record.started_at or record.now)
        author = Author(
            min(call.started_at, record.now),
            call_id,
            record.verified,
            record.arrived_at,
            saw_protected=any(needs_verification(entry, policy) for entry in shown),
        )
        provider_key = self._vault.open(sealed) if sealed else None
        return Job(actor, memory, policy, call, key, author, shown, provider_key)

    async def _wait_for(self, key: ReadingKey, deadline: float) -> FailureCause | None:
        """None once the other reading has finished, been erased, or lost its replica."""
        while asyncio.get_running_loop().time() < deadline - _POLL_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            async with self._database.connection() as connection:
                state = await readings.state(connection, key)
            if state.failure or state.result or not state.leased:
                return state.failure
        return FailureCause.TIMEOUT

    async def _run(self, job: Job, deadline: float) -> Remembered:
        spare = min(_COMMIT_SECONDS, self._seconds / 10)
        reading = asyncio.create_task(
            self._reader.read(
                job.call,
                job.policy,
                job.shown,
                provider_key=job.provider_key,
                deadline=deadline - spare,
            )
        )
        async with self._leased(job.key):
            try:
                left = deadline - spare / 2 - asyncio.get_running_loop().time()
                await asyncio.wait([reading], timeout=left)
            except asyncio.CancelledError:
                reading.cancel()
                raise
            if reading.done():
                return await self._finish(job, reading)
            if len(self._late) >= _MOST_LATE:
                reading.cancel()
                return await self._fail(job, ReadingFailed(FailureCause.TIMEOUT, _TOO_MANY))
        return await self._leave_to_finish(job, reading)

    async def _leave_to_finish(self, job: Job, reading: asyncio.Task[Reading]) -> Remembered:
        listed = asyncio.Event()
        task = asyncio.create_task(self._finish_late(job, reading, listed))
        self._late.add(task)
        task.add_done_callback(self._late.discard)
        try:
            async with self._database.connection() as connection:
                call_id = job.author.call_id
                await calls.record_failure(connection, job.key.call, call_id, FailureCause.TIMEOUT)
        finally:
            listed.set()
        failure = ReadingFailed(FailureCause.TIMEOUT, _STILL_READING, will_retry=True)
        return Remembered(Outcome.FAILED, failure=failure)

    async def _finish_late(
        self, job: Job, reading: asyncio.Task[Reading], listed: asyncio.Event
    ) -> None:
        actor, memory, call_id = job.actor, job.memory, job.author.call_id
        try:
            async with self._leased(job.key):
                await asyncio.wait([reading], timeout=_LATE_SECONDS)
                await listed.wait()
                async with self._database.connection() as connection:
                    unchanged = await live_policy(connection, actor, memory.agent) == job.policy
                if reading.done() and unchanged:
                    _report(await self._finish(job, reading), memory, call_id)
                    return
                gave_up = await self._fail(job, ReadingFailed(FailureCause.READER_DOWN, ""))
            if unchanged:
                _report(gave_up, memory, call_id)
            else:
                # What was read under the old policy may not be kept under the new one.
                await self.remember(actor, memory.agent, memory.caller, call_id, job.call, None)
        except Exception:
            log.exception("late_remember_failed")
        finally:
            reading.cancel()

    async def _finish(self, job: Job, reading: asyncio.Task[Reading]) -> Remembered:
        try:
            result = await reading
            async with self._database.transaction() as connection:
                remembered, draft = await commit(connection, job, result)
        except ReadingFailed as failure:
            return await self._fail(job, failure)
        if draft:
            await index_draft(self._indexer, draft)
        return remembered

    async def _fail(self, job: Job, failure: ReadingFailed) -> Remembered:
        async with self._database.transaction() as connection:
            await commits.lock_memory(connection, job.memory)
            if await readings.fail(connection, job.key, failure.cause):
                call_id = job.author.call_id
                await calls.record_failure(connection, job.key.call, call_id, failure.cause)
        return Remembered(Outcome.FAILED, usage=failure.usage, failure=failure)

    @asynccontextmanager
    async def _leased(self, key: ReadingKey) -> AsyncIterator[None]:
        finished = asyncio.Event()
        renewal = asyncio.create_task(self._keep_lease(key, finished))
        try:
            yield
        finally:
            finished.set()
            await renewal

    async def _keep_lease(self, key: ReadingKey, finished: asyncio.Event) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), readings.LEASE_SECONDS / 3)
                return
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    await readings.renew(connection, key)


def _report(result: Remembered, memory: Memory, call_id: str) -> None:
    about = log.bind(
        workspace=memory.workspace_id, agent=memory.agent, call_id=loggable(call_id, memory.caller)
    )
    if result.failure:
        about.warning("remember_failed", cause=result.failure.cause.value, recoverable=True)
    else:
        counts = {"operations": len(result.operations), "refusals": len(result.refusals)}
        about.info("remembered", outcome=result.outcome.value, replayed=result.replayed, **counts)
