"""Takes a Remember in: it dates the turns, and tells a repeat from something new."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from regulars_service.domain.call import Submission, Turn
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres import calls, commits, households, readings
from regulars_service.postgres.database import Connection
from regulars_service.postgres.readings import Earlier
from regulars_service.rules.clocks import on_server_clock
from regulars_service.rules.credentials import Vault
from regulars_service.rules.threads import fingerprints, running_hashes
from regulars_service.usecases.lookups import as_person
from regulars_service.usecases.remember.commit import answer_if_settled
from regulars_service.usecases.remember.parts import Content, Outcome, Part, Remembered, turns_read


@dataclass(frozen=True)
class Arrival:
    part: Part
    policy: Policy
    at: datetime
    # The place of the first turn that has not been read so far.
    first_new: int
    # It is a repeat of one that is in the queue.
    is_queued: bool


async def arrive(
    connection: Connection,
    vault: Vault,
    workspace: Workspace,
    memory: Memory,
    policy: Policy | None,
    given: Submission,
) -> Arrival | Remembered:
    await commits.lock_memory(connection, memory)
    now, recalled_at = await calls.clock(connection, workspace, memory, given.call_id)
    dated = on_server_clock(given, now, recalled_at)
    times = {"started_at": dated.started_at or now, "arrived_at": now, "recalled_at": recalled_at}
    whose = memory
    if name := memory.caller.person:
        whose = as_person(memory, (await households.of_line(connection, memory)).named(name).person)
    call = await calls.register(
        connection, workspace, whose, given.call_id, verified=False, **times
    )
    turns = _since(call.caller_erased_at, dated.turns)
    if call.erased or turns is None:
        return Remembered(Outcome.ERASED)
    if policy is None:
        return Remembered(Outcome.NO_POLICY)

    read, prints = turns_read(vault, call.turns_read), fingerprints(given.turns)
    hashes = running_hashes(workspace.hash("turns", str(call.id)), given.turns)
    # A summary that comes after its turns is something new.
    sent = workspace.hash(hashes[-1].hex(), given.summary) if given.summary else hashes[-1]
    # With no fingerprints (from format 1, or under another key) the hashes show what was read.
    earlier = await readings.earlier(connection, call.id, sent, every=not read.turns)
    begun = [
        e for e in earlier if e.turn_count < len(hashes) and hashes[e.turn_count] == e.turns_hash
    ]
    read_up_to = 0 if read.turns else max((e.turn_count for e in begun if e.is_read), default=0)
    new = [place for place in read.new_among(prints) if place >= read_up_to]
    # A client that repeats turns always goes on from the last ones, so this is a late copy.
    is_late = read.resends and not read.overlap(prints)

    pending = [e for e in begun if not e.is_read and (e.is_dropped or e is earlier[-1])]
    own = _repeated(earlier, pending, sent, nothing_new=not new or is_late)
    is_repeat = own is not None
    if own is None:
        is_first = not earlier and call.turns_read is None
        said_at = call.started_at if (is_first or given.backfill) and call.started_at else now
        if given.summary and earlier and not new:
            # However late a summary comes, it is as old as its turns.
            said_at = earlier[-1].said_at
        own = await readings.add(connection, call.id, sent, len(turns), said_at, now)
    content = Content(
        given.call_id,
        _dated_as_first_sent(turns, pending),
        prints,
        read_up_to,
        own.said_at,
        own.arrived_at,
        clock_is_checked=bool(given.sent_at or recalled_at),
        time_zone=given.time_zone or workspace.time_zone,
        language=given.language,
        tools=given.tools,
        # It may tell of turns that were erased.
        summary=given.summary if tuple(turns) == dated.turns else "",
        backfill=given.backfill,
        facts_only=given.facts_only,
    )
    part = Part(own.id, call.id, workspace, memory, content)
    is_queued = False
    if is_repeat:
        if isinstance(state := await answer_if_settled(connection, part), Remembered):
            return state
        is_queued = state.is_queued
    return Arrival(part, policy, now, new[0] if new else len(turns), is_queued)


def _since(erased_at: datetime | None, turns: Sequence[Turn]) -> Sequence[Turn] | None:
    """Returns the turns with those said before a Reset blanked, or None if all of them were.

    That happens when a thread goes on under a new id, for example.
    """
    if erased_at is None:
        return turns
    gone = [bool(turn.at and turn.at <= erased_at) for turn in turns]
    if gone and all(gone):
        return None
    return [t._replace(text="") if is_gone else t for t, is_gone in zip(turns, gone, strict=True)]


def _repeated(
    earlier: list[Earlier], pending: list[Earlier], turns_hash: bytes, *, nothing_new: bool
) -> Earlier | None:
    """Returns the earlier Remember that this one repeats, if any.

    The same words may be newly said, and so no repeat, if other words have come in between.
    """
    for each in reversed(earlier):
        still_stands = each.is_read and nothing_new and earlier[-1].is_read
        if each.turns_hash == turns_hash and (
            each is earlier[-1] or each in pending or still_stands
        ):
            return each
    return None


def _dated_as_first_sent(turns: Sequence[Turn], pending: list[Earlier]) -> Sequence[Turn]:
    """Dates each undated turn by the first request that brought it, even one never read."""
    dated, reached = list(turns), 0
    for each in pending:
        for place in range(reached, each.turn_count):
            dated[place] = dated[place]._replace(at=dated[place].at or each.said_at)
        reached = max(reached, each.turn_count)
    return dated
