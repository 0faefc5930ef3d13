"""One attempt at a Remember: lease the call, read it with no connection held, and commit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from regulars_service.domain.call import ReadingFailed
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.policy import Grants
from regulars_service.postgres import (
    calls,
    commits,
    households,
    queue,
    readings,
    speakers,
    workspaces,
)
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import retries
from regulars_service.rules.credentials import Vault
from regulars_service.rules.reconcile import Draft
from regulars_service.usecases.drafts import index_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import as_person, grants_of
from regulars_service.usecases.remember.commit import answer_if_settled, commit, leave_queue
from regulars_service.usecases.remember.failure_notes import note_on
from regulars_service.usecases.remember.parts import Outcome, Part, Remembered, turns_read
from regulars_service.usecases.remember.people import CallReading, Job, PeopleReader, whose
from regulars_service.usecases.remember.report import report


class Attempts:
    def __init__(
        self,
        database: Database,
        reader: PeopleReader,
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
        """Makes one attempt to read and commit a Remember, and returns the answer.

        None means "ask again": the call is being read, or something changed while it was. An
        attempt that has failed since `asked_at` counts as this one.
        """
        async with self._database.transaction() as connection:
            job = await self._claim(connection, part, asked_at)
        if not isinstance(job, Job):
            return job
        async with self._leased(part.call):
            try:
                read = await self._reader.read(job, deadline)
            except ReadingFailed as failure:
                return await self.fail(part, failure)
            async with self._database.transaction() as connection:
                remembered, drafts = await self._commit(connection, job, read)
        for draft in drafts:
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
            note = note_on(self._vault, part, failure)
            await calls.mark_unread(connection, part.call, call_id, failure.cause, note, tried=True)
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
    ) -> Job | Remembered | None:
        await commits.lock_memory(connection, part.memory)
        state = await answer_if_settled(connection, part)
        if isinstance(state, Remembered):
            return state
        if state.failure and (state.must_wait or (state.failed_at or asked_at) > asked_at):
            detail = "The last attempt failed just now, or the provider asked for a wait."
            failure = ReadingFailed(state.failure, detail)
            return Remembered.failed(failure, will_retry=state.is_queued)
        if (grants := await grants_of(connection, part.memory)) is None:
            await leave_queue(connection, part)
            return Remembered(Outcome.NO_POLICY)
        lease = await calls.lease(connection, part.call)
        return lease and await self._prepare(connection, part, grants, lease)

    async def _prepare(
        self, connection: Connection, part: Part, grants: Grants, lease: calls.Lease
    ) -> Job:
        memory, content = part.memory, part.content
        read = turns_read(self._vault, lease.turns_read)
        if not (new := content.new_places(read)) and not (content.summary and content.turns):
            return Job(part, grants, lease)

        call, goes_on = content.to_read(new), bool(read.turns or content.read_up_to)
        name = None
        if goes_on:
            times = call.started_at, content.arrived_at
            name = await speakers.last(connection, memory, part.call_hash, *times)
        provider = grants.policy.model.partition(":")[0]
        key = (
            await workspaces.provider_key(connection, memory.workspace_id, provider)
            if provider
            else None
        )
        return Job(
            part,
            grants,
            lease,
            call,
            await households.of_line(connection, memory),
            self._vault.open_text(name),
            goes_on,
            self._vault.open_text(key) or None,
            self._vault.seal(read.after(content.fingerprints).to_bytes()) if new else None,
        )

    async def _commit(
        self, connection: Connection, job: Job, read: CallReading
    ) -> tuple[Remembered | None, list[Draft]]:
        part = job.part
        await commits.lock_memory(connection, part.memory)
        if await _was_erased(connection, job, read):
            await calls.erase(connection, part.call)
        if isinstance(settled := await answer_if_settled(connection, part), Remembered):
            return replace(settled, usage=read.usage), []
        if await _has_changed(connection, job, read):
            await calls.release(connection, part.call)
            return None, []
        if not await calls.advance(connection, part.call, job.lease, job.turns_read):
            return None, []
        if read.readings:
            await self._note_speaker(connection, job, read)
        remembered, drafts = await commit(connection, job, read)
        return replace(remembered, replayed=job.call is None and bool(part.content.turns)), drafts

    async def _note_speaker(self, connection: Connection, job: Job, read: CallReading) -> None:
        part, last = job.part, read.readings[-1]
        person = calls.person_hash(part.workspace, Caller(person=last.found.person))
        touched = any(theirs.touched_protected for theirs in read.readings)
        await calls.note_reading(connection, part.call, person, touched)
        if (
            last.name
            and (last.name != job.known_name or last.reading.speaker)
            and not part.memory.caller.person
        ):
            sealed = self._vault.seal(last.name.encode())
            times = last.last_at, part.content.arrived_at
            await speakers.note(
                connection, part.workspace, part.memory, part.call_hash, sealed, *times
            )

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


async def _was_erased(connection: Connection, job: Job, read: CallReading) -> bool:
    workspace, memory = job.part.workspace, job.part.memory
    # A call's row has only its latest number, so a Reset of an earlier one may have missed it.
    erased_at = await calls.last_erased(connection, workspace, memory)
    if erased_at and erased_at >= job.part.content.arrived_at:
        return True
    for theirs in read.readings:
        # A name that nobody has any more may be a spelling of one that was erased.
        if await calls.person_erased_since(
            connection,
            workspace,
            as_person(memory, theirs.found.person),
            theirs.first_at,
            None if job.goes_on else job.part.call_hash,
            anyone=theirs.found.is_new and not memory.caller.person,
        ):
            return True
    return False


async def _has_changed(connection: Connection, job: Job, read: CallReading) -> bool:
    """Returns whether the grants, or who the speakers are, changed while the call was read.

    What was read under one policy, or as one person's, may not be kept under the next.
    """
    memory = job.part.memory
    if await grants_of(connection, memory) != job.grants:
        return True
    if job.household is None or not (memory.caller.person or any(s.name for s in read.segments)):
        return False
    before, now = (
        [found.person for found in whose(household, memory.caller.person, read.segments)]
        for household in (job.household, await households.of_line(connection, memory))
    )
    return before != now
