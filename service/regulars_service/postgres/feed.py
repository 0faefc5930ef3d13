"""Reads a workspace's changes in the ledger's order, for Watch and webhooks.

There is no table of events. Adds and endings are read from the entries themselves, so an erased
entry leaves the feed with its row, and only erasure notices are ever pruned.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from regulars_service.domain.entry import Op, Operation
from regulars_service.domain.memory import Erasure
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, planned_rows, rows
from regulars_service.postgres.entries import COLUMNS, to_entry

_PLACES_A_BATCH = 200
# Run after a restore. Older cursors then fail openly, where they would skip what is written next.
NEW_TIMELINE = "UPDATE regulars.ledgers SET timeline = 1 + floor(random() * 2e9)"


class Head(NamedTuple):
    seq: int
    pruned_seq: int
    epoch: str
    timeline: int


@dataclass(frozen=True)
class Batch:
    events: list[tuple[int, Operation | Erasure]]
    # The place that the batch reaches, which may be past its last event.
    through: int
    head: Head


async def heads(connection: Connection, workspace_ids: list[str]) -> dict[str, Head]:
    query = """
        SELECT w.id, l.seq, l.pruned_seq, w.epoch, l.timeline
        FROM regulars.ledgers l JOIN regulars.workspaces w ON w.id = l.workspace_id
        WHERE w.id = ANY(%(ids)s::uuid[])"""
    return {r[0]: Head(*r[1:]) for r in await rows(connection, query, {"ids": workspace_ids})}


async def read(connection: Connection, view: View, after: int) -> Batch:
    """Returns the next batch of changes that come `after` a place in the ledger.

    It must be the first thing in its transaction, which it makes one read-only snapshot.
    """
    await connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
    head = (await heads(connection, [view.workspace_id]))[view.workspace_id]
    through = min(head.seq, after + _PLACES_A_BATCH)
    params = view._asdict() | {"after": after, "through": through}

    def between(seq: str) -> str:
        return f"""e.workspace_id = %(workspace_id)s AND {OF_AGENTS}
            AND e.{seq} > %(after)s AND e.{seq} <= %(through)s"""

    events: dict[int, Operation | Erasure] = {}
    entries = (
        f"SELECT {COLUMNS}, e.seq, e.ended_seq FROM regulars.live_entries e WHERE e.sandbox = ''"
    )
    for r in await planned_rows(connection, f"{entries} AND {between('ended_seq')}", params):
        events[r[-1]] = Operation(Op.INVALIDATE, to_entry(r))
    # An update takes the place of its old entry's ending, unless the new entry has been erased.
    for r in await planned_rows(connection, f"{entries} AND {between('seq')}", params):
        entry = to_entry(r).before_it_ended()
        events[r[-2]] = Operation(Op.UPDATE if entry.corrected_from else Op.ADD, entry)
    notices = f"""
        SELECT seq, agent, entry_ids, coalesce(receipt_id::text, '') FROM regulars.erasures e
        WHERE entry_ids <> '{{}}' AND {between("seq")}"""
    for r in await planned_rows(connection, notices, params):
        events[r[0]] = Erasure(*r[1:])
    return Batch(sorted(events.items()), through, head)


async def prune(connection: Connection, older_than: timedelta) -> None:
    """Deletes old erasure notices.

    It takes one workspace at a time, so that two replicas can't deadlock over the ledgers.
    """
    due = "SELECT DISTINCT workspace_id FROM regulars.erasures WHERE erased_at < now() - %(age)s"
    for (workspace_id,) in await rows(connection, due, {"age": older_than}):
        await connection.execute(
            """WITH pruned AS (
                DELETE FROM regulars.erasures
                WHERE workspace_id = %(id)s AND erased_at < now() - %(age)s
                RETURNING seq, entry_ids)
            UPDATE regulars.ledgers SET pruned_seq = greatest(
                pruned_seq, (SELECT max(seq) FROM pruned WHERE entry_ids <> '{}'))
            WHERE workspace_id = %(id)s""",
            {"id": workspace_id, "age": older_than},
        )
