"""Commits what was read of a call, or answers again with what an earlier commit did."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from regulars_service.domain.call import (
    Call,
    Reading,
    ReadingFailed,
    Refusal,
    RefusalReason,
    Usage,
)
from regulars_service.domain.entry import Entry, Op, Operation
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import calls, commits, entries, readings
from regulars_service.postgres.database import Connection
from regulars_service.postgres.readings import ReadingKey, Result
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.usecases.drafts import as_stored, open_draft, save_draft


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
    speaker: str = ""
    asked_to_be_forgotten: bool = False


@dataclass(frozen=True)
class Job:
    """A reading that this replica has claimed."""

    actor: Actor
    memory: Memory
    policy: Policy
    call: Call
    key: ReadingKey
    author: Author
    shown: list[Entry]
    provider_key: str | None


async def commit(
    connection: Connection, job: Job, reading: Reading
) -> tuple[Remembered, Draft | None]:
    memory, call = job.memory, job.key.call
    await commits.lock_memory(connection, memory)
    if (await calls.register(connection, job.actor.workspace, memory, job.author.call_id)).erased:
        return Remembered(Outcome.ERASED, usage=reading.usage), None
    state = await readings.state(connection, job.key)
    if state.result:
        return await replay(connection, memory, state.result), None

    touched = {name_key((p.target or p).category) for p in reading.proposals}
    contested = await entries.contested(
        connection, memory, list(touched), call_id=job.author.call_id, ended_after=job.author.at
    )
    held = [entry for entry, _ in contested if not entry.superseded]
    author = replace(job.author, overtaken=state.overtaken)
    draft, ledger = await open_draft(connection, memory, job.policy, author, held)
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
    asked = reading.asked_to_be_forgotten
    ids = [(op, entry.id) for op, entry in zip(ops, stored, strict=True)]
    await readings.finish(connection, job.key, Result(ids, reasons, reading.usage, asked))
    await calls.clear_failure(connection, call)
    operations = list(map(_as_committed, ops, stored))
    remembered = Remembered(Outcome.REMEMBERED, operations, refusals, reading.usage)
    return replace(remembered, speaker=reading.speaker, asked_to_be_forgotten=asked), draft


async def replay(connection: Connection, memory: Memory, result: Result) -> Remembered:
    ids = [entry_id for _, entry_id in result.operations]
    stored = await entries.by_ids(connection, memory.workspace_id, ids)
    operations = [_as_committed(op, stored[i]) for op, i in result.operations if i in stored]
    remembered = Remembered(Outcome.REMEMBERED, operations, result.refusals, result.usage)
    return replace(remembered, replayed=True, asked_to_be_forgotten=result.asked_to_be_forgotten)


def _as_committed(op: Op, entry: Entry) -> Operation:
    if op is Op.INVALIDATE:
        # It was taught on another call, whose words this one may have no right to.
        return Operation(op, entry._replace(quote=""))
    return Operation(op, entry.before_it_ended())
