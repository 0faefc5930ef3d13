"""One attempt at a Remember: lease the call, read it with no connection held, and commit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from regulars_service.domain.call import Call, Reading, ReadingFailed
from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.policy import Policy
from regulars_service.postgres import calls, commits, entries, queue, readings, workspaces
from regulars_service.postgres.database import Connection, Database
from regulars_service.reading.service import ReadingService
from regulars_service.rules import retries
from regulars_service.rules.credentials import Vault
from regulars_service.rules.policy import needs_verification, visible
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.usecases.drafts import index_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import policy_of
from regulars_service.usecases.remember.commit import answer_if_settled, commit, leave_queue
from regulars_service.usecases.remember.parts import Outcome, Part, Remembered, turns_read
from regulars_service.usecases.remember.report import report


@dataclass(frozen=True)
class _Job:
    part: Part
    policy: Policy
    lease: calls.Lease
    author: Author
    # The rest is left unset if every turn has been read before.
    call: Call | None = None
    shown: tuple[Entry, ...] = ()
    provider_key: str | None = None
    turns_read: bytes | None = None


class Attempts:
    def __init__(
        self,
        database: Database,
        reader: ReadingService,
        indexer: Indexer,
        vault: Vault,
        first_pause: float,
    ) -> None:
        self._database = database
        self._reader = reader
        self._indexer = indexer
        self._vault = vault
        self._first_pause = first_pause

    async def run(self, part: Part, asked_at: datetime, deadline: float) -> Remembered | None:
        """None means "ask again": the call is being read, or something changed while it was.

        An attempt that has failed since `asked_at` counts as this one.
        """
        async with self._database.transaction() as connection:
            job = await self._claim(connection, part, asked_at)
        if not isinstance(job, _Job):
            return job
        async with self._leased(part.call):
            try:
                reading = await self._read(job, deadline)
            except ReadingFailed as failure:
                return await self.fail(part, failure)
            async with self._database.transaction() as connection:
                remembered, draft = await self._commit(connection, job, reading)
        if draft:
            await index_draft(self._indexer, draft)
        if remembered:
            report(remembered, part.memory, part.content.call_id)
        return remembered

    async def fail(self, part: Part, failure: ReadingFailed) -> Remembered:
        async with self._database.transaction() as connection:
            await commits.lock_memory(connection, part.memory)
            await calls.release(connection, part.call)
            state = await answer_if_settled(connection, part)
            if isinstance(state, Remembered):
                return state
            wait = timedelta(seconds=failure.retry_after)
            await readings.fail(connection, part.reading, failure.cause, wait)
            call_id = part.content.call_id
            await calls.list_as_unread(connection, part.call, call_id, failure.cause, tried=True)
            will_retry = state.is_queued and retries.is_worth_keeping(failure)
            if will_retry:
                await self.postpone(connection, part.reading, failure, state.failures + 1)
            else:
                await queue.remove(connection, part.reading)
        failed = Remembered.failed(failure, will_retry=will_retry)
        report(failed, part.memory, call_id)
        return failed

    async def postpone(
        self, connection: Connection, reading: int, failure: ReadingFailed, failures: int
    ) -> None:
        pause = retries.pause(failure, failures, self._first_pause)
        await queue.postpone(connection, reading, pause, retries.is_outage(failure))

    async def _claim(
        self, connection: Connection, part: Part, asked_at: datetime
    ) -> _Job | Remembered | None:
        await commits.lock_memory(connection, part.memory)
        state = await answer_if_settled(connection, part)
        if isinstance(state, Remembered):
            return state
        if state.failure and (state.must_wait or (state.failed_at or asked_at) > asked_at):
            detail = "The last attempt failed just now, or the provider asked for a wait."
            failure = ReadingFailed(state.failure, detail)
            return Remembered.failed(failure, will_retry=state.is_queued)
        if (policy := await policy_of(connection, part.memory)) is None:
            await leave_queue(connection, part)
            return Remembered(Outcome.NO_POLICY)
        lease = await calls.lease(connection, part.call)
        return lease and await self._prepare(connection, part, policy, lease)

    async def _prepare(
        self, connection: Connection, part: Part, policy: Policy, lease: calls.Lease
    ) -> _Job:
        memory, content = part.memory, part.content
        read = turns_read(self._vault, lease.turns_read)
        new = content.new_places(read)
        author = Author(
            max((content.turns[p].at or content.said_at for p in new), default=content.said_at),
            content.call_id,
            lease.verified,
            started_at=content.said_at if content.said_at < content.arrived_at else None,
            arrived_at=content.arrived_at,
            clock_is_checked=content.clock_is_checked,
        )
        if not new:
            return _Job(part, policy, lease, author)

        shown = visible(await entries.current(connection, memory), policy, lease.verified)
        goes_on = read.turns or content.read_up_to
        summaries = await entries.summary_of(connection, memory, content.call_id) if goes_on else []
        summaries = visible(summaries, policy, lease.verified)
        provider = policy.model.partition(":")[0]
        sealed = provider and await workspaces.provider_key(
            connection, memory.workspace_id, provider
        )
        key = self._vault.open(sealed) if sealed else None
        saw_protected = any(needs_verification(entry, policy) for entry in shown + summaries)
        return _Job(
            part,
            policy,
            lease,
            replace(author, saw_protected=saw_protected),
            content.to_read(new, summaries[0].value if summaries else ""),
            tuple(shown),
            key.decode() if key else None,
            self._vault.seal(read.after(content.fingerprints).to_bytes()),
        )

    async def _read(self, job: _Job, deadline: float) -> Reading:
        if job.call is None:
            return Reading()
        return await self._reader.read(
            job.call, job.policy, job.shown, provider_key=job.provider_key, deadline=deadline
        )

    async def _commit(
        self, connection: Connection, job: _Job, reading: Reading
    ) -> tuple[Remembered | None, Draft | None]:
        part = job.part
        await commits.lock_memory(connection, part.memory)
        # A call's row has only its latest number, so a Reset of an earlier one may have missed it.
        erased_at = await calls.last_erased(connection, part.workspace, part.memory)
        if erased_at and erased_at >= part.content.arrived_at:
            await calls.erase(connection, part.call)
        if isinstance(settled := await answer_if_settled(connection, part), Remembered):
            return replace(settled, usage=reading.usage), None
        # What was read under one policy may not be kept under the next.
        if await policy_of(connection, part.memory) != job.policy:
            await calls.release(connection, part.call)
            return None, None
        if not await calls.advance(connection, part.call, job.lease, job.turns_read):
            return None, None
        remembered, draft = await commit(connection, part, job.policy, job.author, reading)
        return replace(remembered, replayed=job.call is None and bool(part.content.turns)), draft

    @asynccontextmanager
    async def _leased(self, call: int) -> AsyncIterator[None]:
        finished = asyncio.Event()
        renewal = asyncio.create_task(self._keep_lease(call, finished))
        try:
            yield
        finally:
            finished.set()
            await renewal

    async def _keep_lease(self, call: int, finished: asyncio.Event) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), calls.LEASE_SECONDS / 3)
                return
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    await calls.renew(connection, call)
