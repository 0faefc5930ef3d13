"""Deletes expired entries, old sandbox rows, and the records of old calls.

The statements that delete entries run with the workspace locked against writers.
"""

from datetime import timedelta
from itertools import groupby

from regulars_service.domain import limits
from regulars_service.domain.memory import Change
from regulars_service.postgres import commits, contacts, speakers
from regulars_service.postgres.database import Connection, planned_rows, rows
from regulars_service.postgres.entries import COLUMNS, to_entries
from regulars_service.postgres.erasure import RETURNING, Deleted

# A sandbox's rows up to `seq` must go: all of them once its key is revoked, else the oldest.
_SANDBOX_EXCESS = f"""
    SELECT k.workspace_id, k.id::text AS sandbox, edge.seq FROM regulars.keys k, LATERAL (
        SELECT seq FROM regulars.entries WHERE sandbox = k.id::text AND sandbox <> ''
        ORDER BY seq DESC LIMIT 1
        OFFSET CASE WHEN k.revoked_at IS NULL THEN {limits.ENTRIES_A_SANDBOX} ELSE 0 END) edge"""
_NOT_HELD = "NOT regulars.on_hold(workspace_id, caller_id, number)"
_HAS_PASSED = "e.holds_until <= now() AND e.ended_at IS NULL"
_RECORDS_A_STATEMENT = 5_000


async def workspaces_due(connection: Connection) -> list[str]:
    query = f"""
        SELECT id FROM regulars.workspaces w WHERE retention IS NOT NULL OR EXISTS (
            SELECT FROM regulars.entries WHERE workspace_id = w.id AND keep_until <= now() OFFSET 0)
        UNION SELECT workspace_id FROM ({_SANDBOX_EXCESS}) excess"""
    return [r[0] for r in await rows(connection, query, {})]


async def delete_entries(connection: Connection, workspace_id: str, limit: int) -> list[Deleted]:
    query = f"""
        DELETE FROM regulars.entries e WHERE e.workspace_id = %(id)s AND e.id = ANY(ARRAY(
            (SELECT id FROM regulars.entries
            WHERE workspace_id = %(id)s AND {_NOT_HELD} AND renewed_at <= (
                SELECT now() - retention FROM regulars.workspaces
                WHERE id = %(id)s AND NOT regulars.on_hold(id, '', ''))
            ORDER BY renewed_at LIMIT %(limit)s)
            UNION ALL (SELECT id FROM regulars.entries
            WHERE workspace_id = %(id)s AND keep_until <= now() AND {_NOT_HELD} LIMIT %(limit)s)
            UNION ALL (SELECT old.id FROM ({_SANDBOX_EXCESS}) excess, LATERAL (
                SELECT id FROM regulars.entries
                WHERE sandbox = excess.sandbox AND sandbox <> '' AND seq <= excess.seq
                ORDER BY seq LIMIT %(limit)s) old
            WHERE excess.workspace_id = %(id)s LIMIT %(limit)s)))
        {RETURNING}"""
    params = {"id": workspace_id, "limit": limit}
    deleted = [Deleted(*r) for r in await planned_rows(connection, query, params)]
    await contacts.settle(connection, list({entry.contact_id for entry in deleted}))
    return deleted


async def workspaces_with_passed_facts(connection: Connection) -> list[str]:
    query = f"SELECT DISTINCT workspace_id FROM regulars.live_entries e WHERE {_HAS_PASSED}"
    return [r[0] for r in await rows(connection, query, {})]


async def end_passed_facts(connection: Connection, workspace_id: str, limit: int) -> int:
    """Moves the facts that have reached their own end into history, and returns how many."""
    query = f"""SELECT {COLUMNS}, e.sandbox FROM regulars.live_entries e
        WHERE e.workspace_id = %(id)s AND {_HAS_PASSED} ORDER BY e.sandbox LIMIT %(limit)s"""
    found = await planned_rows(connection, query, {"id": workspace_id, "limit": limit})
    for sandbox, group in groupby(found, key=lambda r: r[-1]):
        facts = to_entries(list(group))
        changes = [
            Change(old=f._replace(ended_at=max(f.holds_until or f.since, f.since))) for f in facts
        ]
        await contacts.settle(connection, list({fact.contact_id for fact in facts}))
        ledger = await commits.lock_ledger(connection, workspace_id)
        await commits.apply(connection, workspace_id, sandbox, ledger, changes, commits.By())
    return len(found)


async def delete_records(connection: Connection, repeats: timedelta) -> None:
    """Deletes the old records of calls, Writes, Recalls and speakers' names.

    Those of calls and Writes outlive their entries by `repeats`, so that a repeated request brings
    nothing back.
    """
    under_retention = """regulars.workspaces w, regulars.{table} t
        WHERE w.retention IS NOT NULL AND t.workspace_id = w.id AND t.{time} < now() - w.retention
            AND NOT regulars.on_hold(w.id, '', '')"""
    idle = "NOT EXISTS (SELECT FROM regulars.queue WHERE call = t.id)"
    old_calls = under_retention.format(table="calls", time="active_at")
    # A failed call's id is kept as given, and may name the caller.
    await connection.execute(
        f"""UPDATE regulars.calls SET failed_call_id = NULL, failure = NULL, failure_note = NULL
        WHERE id = ANY(ARRAY(
            SELECT t.id FROM {old_calls} AND t.failed_call_id IS NOT NULL AND {idle}
            FOR UPDATE OF t SKIP LOCKED))"""
    )
    params = {"repeats": repeats, "names": speakers.KEPT_FOR}
    old_writes = under_retention.format(table="write_requests", time="created_at")
    for table, old in (
        ("calls", f"{old_calls} AND t.active_at < now() - w.retention - %(repeats)s AND {idle}"),
        (
            "calls",
            """regulars.keys k, regulars.calls t WHERE t.sandbox = k.id::text AND t.sandbox <> ''
                AND t.active_at <= CASE WHEN k.revoked_at IS NULL THEN now() - %(repeats)s
                    ELSE 'infinity' END""",
        ),
        ("write_requests", f"{old_writes} AND t.created_at < now() - w.retention - %(repeats)s"),
        (
            "write_requests",
            """regulars.keys k, regulars.write_requests t
            WHERE t.sandbox = k.id::text AND t.sandbox <> ''
                AND t.created_at <= CASE WHEN k.revoked_at IS NULL THEN now() - %(repeats)s
                    ELSE 'infinity' END""",
        ),
        ("recalled_calls", "regulars.recalled_calls t WHERE recalled_at < now() - %(repeats)s"),
        ("speakers", "regulars.speakers t WHERE said_at < now() - %(names)s"),
    ):
        # Locked rows are left for the next sweep, so that it can't deadlock with a writer.
        query = f"""DELETE FROM regulars.{table} WHERE ctid = ANY(ARRAY(
            SELECT t.ctid FROM {old} LIMIT {_RECORDS_A_STATEMENT} FOR UPDATE OF t SKIP LOCKED))"""
        deleted = _RECORDS_A_STATEMENT
        while deleted == _RECORDS_A_STATEMENT:
            deleted = (await connection.execute(query, params)).rowcount
