"""Commits what was read of a call, or answers again with what an earlier commit did."""

from dataclasses import replace

from regulars_service.domain.call import Reading, Refusal, RefusalReason
from regulars_service.domain.entry import Entry, Op, Operation
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.postgres import calls, entries, queue, readings
from regulars_service.postgres.database import Connection
from regulars_service.postgres.readings import Result, State
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.usecases.drafts import as_stored, open_draft, save_draft
from regulars_service.usecases.remember.parts import Outcome, Part, Remembered


async def answer_if_settled(connection: Connection, part: Part) -> Remembered | State:
    """The answer if it has been read or erased, and otherwise how it stands."""
    state = await readings.state(connection, part.reading)
    if state is None:
        return Remembered(Outcome.ERASED)
    return await _replay(connection, part.memory, state.result) if state.result else state


async def commit(
    connection: Connection, part: Part, policy: Policy, author: Author, reading: Reading
) -> tuple[Remembered, Draft]:
    """For a memory that is locked. The call leaves the queue in the same transaction."""
    memory, proposals = part.memory, reading.proposals
    contested = await entries.contested(
        connection,
        memory,
        list({name_key((p.target or p).category) for p in proposals}),
        call_id=author.call_id,
        ended_after=min(filter(None, (author.at, *(p.at for p in proposals)))),
    )
    held = [entry for entry, _ in contested if not entry.superseded]
    draft, ledger = await open_draft(connection, memory, policy, author, held)
    draft.ended = [entry for entry, _ in contested if entry.superseded]
    draft.ended_by_author = {entry.id for entry, by in contested if by == part.call}
    refusals = list(reading.refusals)
    for proposal in proposals:
        if isinstance(reason := draft.apply(proposal), RefusalReason):
            refusals.append(Refusal(reason, proposal.kind, proposal.category, proposal.value))
    await save_draft(connection, draft, ledger, part.call)

    ops = [change.operation.op for change in draft.changes]
    stored = await as_stored(connection, memory, [c.operation.entry for c in draft.changes])
    # What was refused must not be kept, and a category that the model made up is its text too.
    reasons = [
        Refusal(r.reason, r.kind, r.category if policy.category(r.category) else "")
        for r in refusals
    ]
    asked = reading.asked_to_be_forgotten
    ids = [(op, entry.id) for op, entry in zip(ops, stored, strict=True)]
    await readings.finish(connection, part.reading, Result(ids, reasons, reading.usage, asked))
    await leave_queue(connection, part)
    operations = list(map(_as_committed, ops, stored))
    remembered = Remembered(Outcome.REMEMBERED, operations, refusals, reading.usage)
    return replace(remembered, speaker=reading.speaker, asked_to_be_forgotten=asked), draft


async def leave_queue(connection: Connection, part: Part) -> None:
    await queue.remove(connection, part.reading)
    await calls.list_as_read(connection, part.call)


async def _replay(connection: Connection, memory: Memory, result: Result) -> Remembered:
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
