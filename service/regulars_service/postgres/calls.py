"""Calls: whom each belongs to, when it started, and whether it is verified, erased or failed."""

from dataclasses import dataclass, replace
from datetime import datetime

from regulars_service.domain.call import FailureCause
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, Reason
from regulars_service.domain.memory import Memory
from regulars_service.domain.workspace import FailedRemember, Workspace
from regulars_service.postgres.database import Connection, one, planned_rows, row, rows


@dataclass(frozen=True)
class CallRecord:
    id: int
    # The earliest start known, and when it first reached Remember. None if it has not.
    started_at: datetime | None
    arrived_at: datetime | None
    verified: bool
    erased: bool
    first_heard_of: datetime
    now: datetime


def call_hash(workspace: Workspace, call_id: str) -> bytes:
    return workspace.hash("call", call_id)


def caller_hash(workspace: Workspace, caller: Caller) -> bytes:
    return workspace.hash("caller", caller.key, caller.person)


def key_hashes(workspace: Workspace, caller: Caller) -> list[bytes]:
    return [workspace.hash("key", key) for key in caller.keys]


def person_hash(workspace: Workspace, caller: Caller) -> bytes:
    return workspace.hash("person", caller.person)


def of_another_caller() -> BadInput:
    return BadInput("call_id", "belongs to another caller", Reason.CALL_OF_ANOTHER_CALLER)


async def register(
    connection: Connection,
    workspace: Workspace,
    memory: Memory,
    call_id: str,
    *,
    remembering: bool = False,
    started_at: datetime | None = None,
    verified: bool = False,
) -> CallRecord:
    """Binds the call to its caller, keeping the earliest start and any verification."""
    query = """
        INSERT INTO calls AS c (workspace_id, agent, sandbox, call_hash, caller_hash, key_hash,
            line_hash, person_hash, started_at, arrived_at, verified)
        VALUES (%(workspace_id)s, %(agent)s, %(sandbox)s, %(call)s, %(owner)s, %(key)s, %(line)s,
            %(person)s,
            CASE WHEN %(remembering)s THEN least(%(started_at)s, clock_timestamp()) END,
            CASE WHEN %(remembering)s THEN clock_timestamp() END, %(verified)s)
        ON CONFLICT (call_hash, workspace_id, agent, sandbox) DO UPDATE SET
            started_at = least(c.started_at, excluded.started_at),
            arrived_at = least(c.arrived_at, excluded.arrived_at),
            line_hash = coalesce(excluded.line_hash, c.line_hash),
            verified = c.verified OR excluded.verified
        WHERE c.caller_hash = excluded.caller_hash
        RETURNING id, started_at, arrived_at, verified, erased, least(started_at, created_at),
            clock_timestamp()"""
    hashes = key_hashes(workspace, memory.caller)
    params = {
        "workspace_id": workspace.id,
        "agent": memory.agent,
        "sandbox": memory.sandbox,
        "call": call_hash(workspace, call_id),
        "owner": caller_hash(workspace, memory.caller),
        "key": hashes[0],
        "line": hashes[-1] if memory.caller.number else None,
        "person": person_hash(workspace, memory.caller),
        "remembering": remembering,
        "started_at": started_at,
        "verified": verified,
    }
    found = await row(connection, query, params)
    if not found:
        raise of_another_caller()
    record = CallRecord(*found)
    last = None if record.erased else await last_erased(connection, workspace, memory)
    if last and last >= record.first_heard_of:
        # For good, since a retry might name the caller by an id that the Reset didn't.
        await connection.execute("UPDATE calls SET erased = true WHERE id = %s", [record.id])
        return replace(record, erased=True)
    return record


async def last_erased(
    connection: Connection, workspace: Workspace, memory: Memory
) -> datetime | None:
    query = """
        SELECT max(erased_at) FROM tombstones
        WHERE key_hash = ANY(%(keys)s) AND workspace_id = %(workspace_id)s
            AND coalesce(agent = %(agent)s, true) AND coalesce(sandbox = %(sandbox)s, true)
            AND coalesce(person_hash = %(person)s, true)"""
    params = {
        "keys": key_hashes(workspace, memory.caller),
        "workspace_id": workspace.id,
        "agent": memory.agent,
        "sandbox": memory.sandbox,
        "person": person_hash(workspace, memory.caller),
    }
    erased_at: datetime | None = (await one(connection, query, params))[0]
    return erased_at


async def record_failure(
    connection: Connection, call: int, call_id: str, cause: FailureCause
) -> None:
    await connection.execute(
        """UPDATE calls SET failed_call_id = %s, failure = %s, failures = failures + 1,
            failed_at = now()
        WHERE id = %s AND NOT erased""",
        [call_id, cause.value, call],
    )


async def clear_failure(connection: Connection, call: int) -> None:
    await connection.execute(
        """UPDATE calls SET failed_call_id = NULL, failure = NULL, failures = 0, failed_at = NULL
        WHERE id = %s AND failure IS NOT NULL""",
        [call],
    )


async def failures(
    connection: Connection, workspace_id: str, agents: list[str] | None, before: int, limit: int
) -> list[tuple[int, FailedRemember]]:
    query = """
        SELECT id, agent, failed_call_id, failure, failures, failed_at FROM calls
        WHERE workspace_id = %(id)s AND failure IS NOT NULL AND sandbox = '' AND id < %(before)s
            AND coalesce(agent = ANY(%(agents)s), true)
        ORDER BY id DESC LIMIT %(limit)s"""
    params = {"id": workspace_id, "agents": agents, "before": before, "limit": limit}
    found = await planned_rows(connection, query, params)
    return [(r[0], FailedRemember(r[1], r[2], FailureCause(r[3]), r[4], r[5])) for r in found]


async def ids_of(connection: Connection, workspace: Workspace, call_id: str) -> list[int]:
    """The call's rows, for any agent or sandbox."""
    query = "SELECT id FROM calls WHERE call_hash = %(call)s AND workspace_id = %(id)s"
    params = {"call": call_hash(workspace, call_id), "id": workspace.id}
    return [r[0] for r in await rows(connection, query, params)]
