"""The name that the caller last gave in a call, for the call's later requests."""

from datetime import datetime, timedelta

from regulars_service.domain.memory import Memory
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres.calls import key_hashes
from regulars_service.postgres.database import Connection, row
from regulars_service.rules.retries import KEEP_FOR
from regulars_service.rules.speakers import NAME_LASTS

# An SQL condition on `speakers s`.
OF_CALL = """s.call_hash = %(call_hash)s AND s.workspace_id = %(workspace_id)s
    AND s.agent = %(agent)s AND s.sandbox = %(sandbox)s AND s.key_hash = %(key_hash)s"""
LASTS = f"interval '{NAME_LASTS.total_seconds()} seconds'"
# A part of the call may wait in the queue.
KEPT_FOR: timedelta = NAME_LASTS + KEEP_FOR


async def note(
    connection: Connection,
    workspace: Workspace,
    memory: Memory,
    call_hash: bytes,
    sealed: bytes,
    said_at: datetime | None = None,
    arrived_at: datetime | None = None,
) -> None:
    """Stores the encrypted name that the caller gave, unless one was noted after `arrived_at`.

    Recall passes no times, and its commit then does not wait for the disk.
    """
    query = """
        INSERT INTO regulars.speakers AS s
        SELECT %(call_hash)s, %(workspace_id)s, %(agent)s, %(sandbox)s, %(key_hash)s, %(line)s,
            %(sealed)s, coalesce(%(said_at)s, now())
        WHERE %(said_at)s::timestamptz IS NOT NULL
            OR set_config('synchronous_commit', 'off', true) IS NOT NULL
        ON CONFLICT (call_hash, workspace_id, agent, sandbox) DO UPDATE
        SET sealed = excluded.sealed, said_at = excluded.said_at, key_hash = excluded.key_hash,
            line_hash = excluded.line_hash
        WHERE coalesce(s.said_at <= %(arrived_at)s, true)"""
    params = memory._asdict() | {
        "call_hash": call_hash,
        "line": key_hashes(workspace, memory.caller)[-1],
        "sealed": sealed,
        "said_at": said_at,
        "arrived_at": arrived_at,
    }
    await connection.execute(query, params)


async def last(
    connection: Connection,
    memory: Memory,
    call_hash: bytes,
    said_at: datetime | None = None,
    arrived_at: datetime | None = None,
) -> bytes | None:
    """Returns the encrypted name that applies to words said and sent at these times, or now."""
    query = f"""
        SELECT sealed FROM regulars.speakers s WHERE {OF_CALL}
            AND s.said_at > coalesce(%(said_at)s, now()) - {LASTS}
            AND coalesce(s.said_at <= %(arrived_at)s, true)"""
    params = {"call_hash": call_hash, "said_at": said_at, "arrived_at": arrived_at}
    found = await row(connection, query, memory._asdict() | params)
    return found[0] if found else None
