"""Commits what was read of a call, or answers again with what an earlier commit did."""

from collections import defaultdict
from dataclasses import replace

from regulars_service.domain.call import Proposal, Refusal, RefusalReason
from regulars_service.domain.entry import Entry, Op, Operation
from regulars_service.domain.memory import Memory
from regulars_service.domain.text import name_key
from regulars_service.postgres import calls, entries, queue, readings
from regulars_service.postgres.database import Connection
from regulars_service.postgres.readings import Result, State
from regulars_service.rules.reconcile import Author, Draft
from regulars_service.rules.sharing import destinations
from regulars_service.usecases.drafts import as_stored, open_draft, save_draft
from regulars_service.usecases.lookups import as_person, grants_of
from regulars_service.usecases.remember.parts import Outcome, Part, Remembered
from regulars_service.usecases.remember.people import CallReading, Job, PersonReading


async def answer_if_settled(connection: Connection, part: Part) -> Remembered | State:
    """Returns the answer if the Remember has been read or erased, and otherwise its state."""
    state = await readings.state(connection, part.reading)
    if state is None:
        return Remembered(Outcome.ERASED)
    return await _replay(connection, part.memory, state.result) if state.result else state


async def commit(
    connection: Connection, job: Job, read: CallReading
) -> tuple[Remembered, list[Draft]]:
    """Writes what was read to a memory that is locked, and returns the answer and the drafts.

    The call leaves the queue in the same transaction.
    """
    part, policy = job.part, job.grants.policy
    drafts: list[Draft] = []
    refusals: list[Refusal] = []
    for theirs in read.readings:
        refusals += theirs.reading.refusals
        drafts += await _commit_person(connection, job, theirs, refusals)

    committed = [change.operation for draft in drafts for change in draft.changes]
    ops = [operation.op for operation in committed]
    stored = await as_stored(connection, part.memory, [operation.entry for operation in committed])
    # What was refused must not be kept, and a category that the model made up is its text too.
    reasons = [
        Refusal(r.reason, r.kind, r.category if policy.category(r.category) else "")
        for r in refusals
    ]
    asked = any(theirs.reading.asked_to_be_forgotten for theirs in read.readings)
    ids = [(op, entry.id) for op, entry in zip(ops, stored, strict=True)]
    await readings.finish(connection, part.reading, Result(ids, reasons, read.usage, asked))
    await leave_queue(connection, part)
    operations = list(map(_as_committed, ops, stored))
    remembered = Remembered(Outcome.REMEMBERED, operations, refusals, read.usage)
    speaker = next((s.name or s.reading.speaker for s in reversed(read.readings)), "")
    return replace(remembered, speaker=speaker, asked_to_be_forgotten=asked), drafts


async def _commit_person(
    connection: Connection, job: Job, theirs: PersonReading, refusals: list[Refusal]
) -> list[Draft]:
    """Changes one person's memory with each agent that the proposals touch. Adds to `refusals`."""
    part, content, proposals = job.part, job.part.content, theirs.reading.proposals
    memory = as_person(part.memory, theirs.found.person)
    contested = {
        agent: await entries.contested(
            connection,
            memory._replace(agent=agent),
            list({name_key((p.target or p).category) for p in proposals}),
            call_id=content.call_id if agent == memory.agent else "",
            ended_after=min(filter(None, (theirs.last_at, *(p.at for p in proposals)))),
        )
        for agent in (job.grants.policies if proposals else ())
    }
    shown = [
        e
        for each in contested.values()
        for e, _ in each
        if e.id in theirs.shown and not e.superseded
    ]
    routed: dict[str, list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        going = list(destinations(proposal, shown, job.grants))
        for agent, aimed in going:
            routed[agent].append(aimed)
        if not going:
            refusals.append(_refusal(RefusalReason.OUTSIDE_POLICY, proposal))

    author = Author(
        theirs.last_at,
        content.call_id,
        theirs.verified,
        started_at=content.said_at if content.said_at < content.arrived_at else None,
        arrived_at=content.arrived_at,
        clock_is_checked=content.clock_is_checked,
        saw_protected=theirs.touched_protected,
        speaker=theirs.name,
    )
    drafts = []
    for agent, own in routed.items():
        held = [entry for entry, _ in contested[agent] if not entry.superseded]
        policy = job.grants.policies[agent]
        draft, ledger = await open_draft(
            connection, memory._replace(agent=agent), policy, author, held
        )
        draft.ended = [entry for entry, _ in contested[agent] if entry.superseded]
        draft.ended_by_author = {entry.id for entry, by in contested[agent] if by == part.call}
        for proposal in own:
            if isinstance(reason := draft.apply(proposal), RefusalReason):
                refusals.append(_refusal(reason, proposal))
        await save_draft(connection, draft, ledger, part.call)
        drafts.append(draft)
    return drafts


def _refusal(reason: RefusalReason, proposal: Proposal) -> Refusal:
    return Refusal(reason, proposal.kind, proposal.category, proposal.value)


async def leave_queue(connection: Connection, part: Part) -> None:
    await queue.remove(connection, part.reading)
    await calls.mark_read(connection, part.call)


async def _replay(connection: Connection, memory: Memory, result: Result) -> Remembered:
    ids = [entry_id for _, entry_id in result.operations]
    stored = await entries.by_ids(connection, memory.workspace_id, ids)
    if any(entry.agent != memory.agent for entry in stored.values()):
        # The grant may have ended since.
        grants = await grants_of(connection, memory)
        agents = grants.policies if grants else [memory.agent]
        stored = {i: entry for i, entry in stored.items() if entry.agent in agents}
    operations = [_as_committed(op, stored[i]) for op, i in result.operations if i in stored]
    remembered = Remembered(Outcome.REMEMBERED, operations, result.refusals, result.usage)
    return replace(remembered, replayed=True, asked_to_be_forgotten=result.asked_to_be_forgotten)


def _as_committed(op: Op, entry: Entry) -> Operation:
    if op is Op.INVALIDATE:
        # It was taught on another call, whose words this one may have no right to.
        return Operation(op, entry._replace(quote=""))
    return Operation(op, entry.before_it_ended())
