"""Remember: claim the turns, read them with no connection held, and commit what is left."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto

import structlog

from regulars_service.domain.call import (
    Call,
    FailureCause,
    Reading,
    ReadingFailed,
    Refusal,
    RefusalReason,
    Usage,
)
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Op, Operation
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor, Workspace
from regulars_service.extraction.reader import Reader
from regulars_service.postgres import calls, commits, entries, readings, workspaces
from regulars_service.postgres.database import Connection, Database
from regulars_service.postgres.readings import ReadingKey, Result
from regulars_service.rules import inputs
from regulars_service.rules.credentials import Vault
from regulars_service.rules.identity import identify
from regulars_service.rules.policy import needs_verification, visible
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.rules.scrubbing import loggable
from regulars_service.usecases.drafts import as_stored, index_draft, open_draft, save_draft
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import live_policy, memory_of

log = structlog.get_logger()

_POLL_SECONDS = 0.05
# Kept back from the model, for the commit.
_COMMIT_SECONDS = 0.15


class Outcome(StrEnum):
    REMEMBERED = auto()
    FAILED = auto()
    NOBODY = auto()
    NO_POLICY = auto()
    ERASED = auto()


@dataclass(frozen=True)
class Remembered:
    outcome: Outcome
    operations: list[Operation] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    failure: ReadingFailed | None = None
    replayed: bool = False


@dataclass(frozen=True)
class _Job:
    """A reading that this replica has claimed."""

    workspace: Workspace
    memory: Memory
    policy: Policy
    call: Call
    key: ReadingKey
    author: Author
    shown: list[Entry]
    provider_key: str | None


class Remembers:
    def __init__(
        self, database: Database, reader: Reader, indexer: Indexer, vault: Vault, seconds: float
    ) -> None:
        self._database = database
        self._reader = reader
        self._indexer = indexer
        self._vault = vault
        self._seconds = seconds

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
        step: Remembered | _Job | ReadingKey | None = None
        while not isinstance(step, Remembered):
            step = await self._begin(actor.workspace, memory, policy, call_id, call, started_at)
            if isinstance(step, _Job):
                step = await self._run(step, deadline)
            elif isinstance(step, ReadingKey) and (cause := await self._wait_for(step, deadline)):
                detail = "the same turns were being read already, and that reading failed"
                step = Remembered(Outcome.FAILED, failure=ReadingFailed(cause, detail))
        _report(step, memory, call_id)
        return step

    async def _begin(
        self,
        workspace: Workspace,
        memory: Memory,
        policy: Policy | None,
        call_id: str,
        call: Call,
        started_at: datetime | None,
    ) -> Remembered | _Job | ReadingKey:
        """The answer if there is one already, else a job, or the reading that has it in hand."""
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
                return await _replay(connection, memory, result) if result else key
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
        return _Job(workspace, memory, policy, call, key, author, shown, provider_key)

    async def _wait_for(self, key: ReadingKey, deadline: float) -> FailureCause | None:
        """None once the other reading has finished, been erased, or lost its replica."""
        while asyncio.get_running_loop().time() < deadline - _POLL_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            async with self._database.connection() as connection:
                state = await readings.state(connection, key)
            if state.failure or state.result or not state.leased:
                return state.failure
        return FailureCause.TIMEOUT

    async def _run(self, job: _Job, deadline: float) -> Remembered:
        finished = asyncio.Event()
        renewal = asyncio.create_task(self._keep_lease(job.key, finished))
        try:
            reading = await self._reader.read(
                job.call,
                job.policy,
                job.shown,
                provider_key=job.provider_key,
                deadline=deadline - min(_COMMIT_SECONDS, self._seconds / 10),
            )
            async with self._database.transaction() as connection:
                remembered, draft = await _commit(connection, job, reading, deadline)
        except ReadingFailed as failure:
            async with self._database.transaction() as connection:
                await commits.lock_memory(connection, job.memory)
                if await readings.fail(connection, job.key, failure.cause):
                    call_id = job.author.call_id
                    await calls.record_failure(connection, job.key.call, call_id, failure.cause)
            return Remembered(Outcome.FAILED, usage=failure.usage, failure=failure)
        finally:
            finished.set()
            await renewal
        if draft:
            await index_draft(self._indexer, draft)
        return remembered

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


async def _commit(
    connection: Connection, job: _Job, reading: Reading, deadline: float
) -> tuple[Remembered, Draft | None]:
    memory, call = job.memory, job.key.call
    await commits.lock_memory(connection, memory)
    if (await calls.register(connection, job.workspace, memory, job.author.call_id)).erased:
        return Remembered(Outcome.ERASED, usage=reading.usage), None
    state = await readings.state(connection, job.key)
    if state.result:
        return await _replay(connection, memory, state.result), None

    touched = {name_key((p.target or p).category) for p in reading.proposals}
    contested = await entries.contested(
        connection, memory, list(touched), call_id=job.author.call_id, ended_after=job.author.at
    )
    held = [entry for entry, _ in contested if not entry.superseded]
    author = replace(job.author, overtaken=state.overtaken)
    draft, ledger = await open_draft(connection, memory, job.policy, author, held)
    if asyncio.get_running_loop().time() > deadline:
        raise ReadingFailed(FailureCause.TIMEOUT, "time ran out before the commit", reading.usage)
    draft.ended_since = [
        entry for entry, by in contested if entry.superseded and (by != call or state.overtaken)
    ]
    refusals = list(reading.refusals)
    for proposal in reading.proposals:
        if isinstance(reason := draft.apply(proposal), RefusalReason):
            refusals.append(Refusal(reason, proposal.kind, proposal.category, proposal.value))
    await save_draft(connection, draft, ledger, call)

    ops = [change.operation.op for change in draft.changes]
    stored = await as_stored(connection, memory, [c.operation.entry for c in draft.changes])
    # What was refused must not be kept, and a category that the model made up is its text too.
    reasons = [
        Refusal(r.reason, r.kind, r.category if job.policy.category(r.category) else "")
        for r in refusals
    ]
    ids = [(op, entry.id) for op, entry in zip(ops, stored, strict=True)]
    await readings.finish(connection, job.key, Result(ids, reasons, reading.usage))
    await calls.clear_failure(connection, call)
    operations = list(map(_as_committed, ops, stored))
    return Remembered(Outcome.REMEMBERED, operations, refusals, reading.usage), draft


async def _replay(connection: Connection, memory: Memory, result: Result) -> Remembered:
    ids = [entry_id for _, entry_id in result.operations]
    stored = await entries.by_ids(connection, memory.workspace_id, ids)
    operations = [_as_committed(op, stored[i]) for op, i in result.operations if i in stored]
    return Remembered(Outcome.REMEMBERED, operations, result.refusals, result.usage, replayed=True)


def _as_committed(op: Op, entry: Entry) -> Operation:
    if op is Op.INVALIDATE:
        # It was taught on another call, whose words this one may have no right to.
        return Operation(op, entry._replace(quote=""))
    return Operation(op, entry.before_it_ended())
