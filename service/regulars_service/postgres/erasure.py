"""The only statements that delete entries: Reset's and retention's.

They run with the workspace locked against writers.
"""

from dataclasses import asdict
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from regulars_service.domain.caller import Caller
from regulars_service.domain.workspace import Receipt, Workspace
from regulars_service.postgres import calls, commits, contacts
from regulars_service.postgres.database import Connection, one, planned_rows, rows

_IDS_A_NOTICE = 1_000
_RETURNING = """RETURNING e.agent, e.id, e.vector_id, e.contact_id, e.sandbox <> '',
    e.kind = 'fact', e.ended_at IS NULL, concat_ws(' ', e.value, e.quote, e.caller_id, e.person),
    on_hold(e.workspace_id, e.caller_id, e.number)"""


class Deleted(NamedTuple):
    agent: str
    id: str
    vector_id: str
    contact_id: str
    in_sandbox: bool
    is_fact: bool
    was_current: bool
    text: str
    on_hold: bool


class Target(NamedTuple):
    """Whom a Reset erases. None is every agent, or every sandbox as well as real memory."""

    workspace: Workspace
    caller: Caller
    agent: str | None
    sandbox: str | None

    @property
    def params(self) -> dict[str, object]:
        return contacts.reach_params(self.workspace.id, self.caller) | {
            "caller_id": self.caller.id,
            "agent": self.agent,
            "sandbox": self.sandbox,
            "hashes": calls.key_hashes(self.workspace, self.caller),
            "person_hash": (
                calls.person_hash(self.workspace, self.caller) if self.caller.person else None
            ),
        }


async def is_held(connection: Connection, target: Target) -> bool:
    query = "SELECT on_hold(%(workspace_id)s, %(caller_id)s, %(number)s)"
    return bool((await one(connection, query, target.params))[0])


async def delete_caller(connection: Connection, target: Target) -> list[Deleted]:
    """Deletes the entries and credentials, and leaves the marks that refuse a late call."""
    view = contacts.View(target.workspace.id, [target.agent] if target.agent else None)
    reached = await contacts.reached(connection, view, target.caller)
    params = target.params | {"reached": reached}
    # Under an app id that the Reset didn't name, only what came by the number goes.
    belongs = """c.id = e.contact_id AND e.contact_id = ANY(%(reached)s::uuid[])
        AND (c.caller_key = ANY(%(keys)s) OR e.number = nullif(%(number)s, ''))
        AND coalesce(e.agent = %(agent)s, true) AND coalesce(c.sandbox = %(sandbox)s, true)"""
    deleting = f"DELETE FROM entries e USING contacts c WHERE {belongs} {_RETURNING}"
    deleted = [Deleted(*r) for r in await planned_rows(connection, deleting, params)]
    await connection.execute(f"DELETE FROM credentials e USING contacts c WHERE {belongs}", params)
    await contacts.settle(connection, reached)
    await connection.execute(
        """WITH marked AS (
            UPDATE calls SET erased = true, verified = false, failed_call_id = NULL, failure = NULL
            WHERE (key_hash = ANY(%(hashes)s) OR line_hash = ANY(%(hashes)s))
                AND workspace_id = %(workspace_id)s AND coalesce(agent = %(agent)s, true)
                AND coalesce(sandbox = %(sandbox)s, true)
                AND coalesce(person_hash = %(person_hash)s, true)
            RETURNING id)
        DELETE FROM readings WHERE call IN (SELECT id FROM marked)""",
        params,
        prepare=False,
    )
    await connection.execute(
        """INSERT INTO tombstones SELECT unnest(%(hashes)s::bytea[]), %(workspace_id)s, %(agent)s,
            %(person_hash)s, %(sandbox)s, clock_timestamp()""",
        params,
    )
    return deleted


async def workspaces_with_retention(connection: Connection) -> list[str]:
    query = "SELECT id FROM workspaces WHERE retention IS NOT NULL"
    return [r[0] for r in await rows(connection, query, {})]


async def cutoff(connection: Connection, workspace_id: str) -> datetime | None:
    """What was last renewed before this has expired. None under a hold on the whole workspace."""
    query = """
        SELECT CASE WHEN NOT on_hold(id, '', '') THEN now() - retention END
        FROM workspaces WHERE id = %(id)s"""
    moment: datetime | None = (await one(connection, query, {"id": workspace_id}))[0]
    return moment


async def delete_expired(
    connection: Connection, workspace_id: str, before: datetime, limit: int
) -> list[Deleted]:
    query = f"""
        DELETE FROM entries e WHERE e.workspace_id = %(id)s AND e.id = ANY(ARRAY(
            SELECT id FROM entries WHERE workspace_id = %(id)s AND renewed_at <= %(before)s
                AND NOT on_hold(workspace_id, caller_id, number)
            ORDER BY renewed_at LIMIT %(limit)s))
        {_RETURNING}"""
    params = {"id": workspace_id, "before": before, "limit": limit}
    deleted = [Deleted(*r) for r in await planned_rows(connection, query, params)]
    await contacts.settle(connection, list({entry.contact_id for entry in deleted}))
    return deleted


async def expire_failures(connection: Connection, workspace_id: str, before: datetime) -> None:
    """A failed call's id is kept as given, and may name the caller."""
    await connection.execute(
        """UPDATE calls SET failed_call_id = NULL, failure = NULL
        WHERE workspace_id = %s AND failure IS NOT NULL AND failed_at <= %s""",
        [workspace_id, before],
    )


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
                "INSERT INTO erasures VALUES (%s, %s, %s, %s::uuid[], %s::uuid[], %s::uuid[], %s)",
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
        """INSERT INTO receipts (id, workspace_id, agent, entries, facts, key_id, erased_at)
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
        SELECT serial, id, agent, entries, facts, key_id, erased_at FROM receipts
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
