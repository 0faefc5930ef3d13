"""Reset's deletions, and the notices and receipts that follow them.

They run with the workspace locked against writers.
"""

from dataclasses import asdict
from itertools import groupby
from typing import NamedTuple

from regulars_service.domain.workspace import Receipt
from regulars_service.postgres import calls, commits, contacts
from regulars_service.postgres.contacts import OF_AGENTS, REACHED, View
from regulars_service.postgres.database import Connection, planned_rows
from regulars_service.postgres.selection import Selected, key_params

_IDS_A_NOTICE = 1_000
RETURNING = """RETURNING e.agent, e.id, e.vector_id, e.contact_id, e.sandbox <> '', e.kind = 'fact',
    e.ended_at IS NULL, concat_ws(' ', e.value, e.quote, e.caller_id, e.person, e.speaker),
    e.caller_id, e.number"""


class Deleted(NamedTuple):
    agent: str
    id: str
    vector_id: str
    contact_id: str
    in_sandbox: bool
    is_fact: bool
    was_current: bool
    text: str
    caller_id: str
    number: str


async def delete_caller(
    connection: Connection, workspace_id: str, agent: str | None, selected: Selected
) -> tuple[list[Deleted], int]:
    """Deletes what one agent, or every agent, holds about a caller.

    It leaves the tombstones that refuse a late call. Returns the deleted entries, and how many
    calls were queued.
    """
    params = {
        **View(workspace_id, [agent] if agent else None)._asdict(),
        **selected.reach._asdict(),
        **key_params(selected.keys),
        "agent": agent,
    }
    deleting = f"DELETE FROM regulars.entries e WHERE {REACHED} AND {OF_AGENTS} {RETURNING}"
    deleted = [Deleted(*r) for r in await planned_rows(connection, deleting, params)]
    await connection.execute(
        f"DELETE FROM regulars.credentials e WHERE {REACHED} AND {OF_AGENTS}", params, prepare=False
    )
    await contacts.settle(connection, selected.reach.contact_ids or [])
    keys = """unnest(%(hashes)s::bytea[], %(sandboxes)s::text[], %(people)s::bytea[])
        wanted (hash, sandbox, person_hash)"""
    on_line = f"""(e.key_hash = wanted.hash OR e.line_hash = wanted.hash)
        AND e.workspace_id = %(workspace_id)s AND {OF_AGENTS}
        AND coalesce(e.sandbox = wanted.sandbox, true)"""
    await connection.execute(
        f"DELETE FROM regulars.speakers e USING {keys} WHERE {on_line}", params
    )
    their_calls = f"""id = ANY(ARRAY(
        SELECT e.id FROM {keys}, regulars.calls e
        WHERE {on_line} AND coalesce(e.person_hash = wanted.person_hash, true)))"""
    ((queued,),) = await planned_rows(connection, calls.ERASE.format(their_calls), params)
    await connection.execute(
        f"""INSERT INTO regulars.tombstones SELECT DISTINCT hash, %(workspace_id)s::uuid, %(agent)s,
            person_hash, sandbox, statement_timestamp() FROM {keys}""",
        params,
    )
    return deleted, queued


async def announce(
    connection: Connection, workspace_id: str, deleted: list[Deleted], receipt_id: str | None
) -> None:
    """Puts the deletions in the ledger, for copies and indexes to follow."""
    seq = (await commits.lock_ledger(connection, workspace_id)).seq
    for agent, group in groupby(sorted(deleted), key=lambda entry: entry.agent):
        of_agent = list(group)
        for start in range(0, len(of_agent), _IDS_A_NOTICE):
            part = of_agent[start : start + _IDS_A_NOTICE]
            seq += 1
            await connection.execute(
                """INSERT INTO regulars.erasures
                VALUES (%s, %s, %s, %s::uuid[], %s::uuid[], %s::uuid[], %s)""",
                [
                    workspace_id,
                    seq,
                    agent,
                    [entry.id for entry in part if not entry.in_sandbox],
                    [entry.vector_id for entry in part if entry.is_fact],
                    list({entry.contact_id for entry in part}),
                    receipt_id,
                ],
            )
    freed = sum(entry.is_fact and entry.was_current and not entry.in_sandbox for entry in deleted)
    await commits.advance(connection, workspace_id, seq, -freed)


async def store_receipt(connection: Connection, workspace_id: str, receipt: Receipt) -> None:
    await connection.execute(
        """INSERT INTO regulars.receipts
            (id, workspace_id, agent, entries, facts, key_id, erased_at)
        VALUES (%(id)s, %(workspace_id)s, %(agent)s, %(entries)s, %(facts)s, %(key_id)s,
            %(erased_at)s)""",
        asdict(receipt) | {"workspace_id": workspace_id},
    )


async def receipts(
    connection: Connection,
    workspace_id: str,
    agents: list[str] | None,
    receipt_id: str | None,
    before: int,
    limit: int,
) -> list[tuple[int, Receipt]]:
    query = """
        SELECT serial, id, agent, entries, facts, key_id, erased_at FROM regulars.receipts
        WHERE workspace_id = %(workspace_id)s AND serial < %(before)s
            AND id = coalesce(%(id)s, id) AND coalesce(agent = ANY(%(agents)s), true)
        ORDER BY serial DESC LIMIT %(limit)s"""
    params = {
        "workspace_id": workspace_id,
        "agents": agents,
        "id": receipt_id,
        "before": before,
        "limit": limit,
    }
    return [(r[0], Receipt(*r[1:])) for r in await planned_rows(connection, query, params)]
