"""Calls: whom each belongs to, when it started, and whether it is verified, erased or failed."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from regulars_service.domain.call import FailureCause
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, Reason
from regulars_service.domain.memory import Memory
from regulars_service.domain.workspace import FailedRemember, Workspace
from regulars_service.postgres.database import Connection, one, planned_rows, row, rows
from regulars_service.postgres.timeline import Place, is_before, params_before, place_of

# Short, and renewed while the model works, so that a killed replica delays a retry very little.
LEASE_SECONDS = 3
_LEASE = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
# An SQL condition on `calls c`.
NOT_LEASED = "coalesce(c.leased_until < clock_timestamp(), true)"
# Marks the calls that `{}` selects, and deletes their readings and whatever of them is queued.
ERASE = """
    WITH marked AS (
        UPDATE regulars.calls SET erased = true, verified = false, turns_read = NULL,
            failed_call_id = NULL, failure = NULL, failure_note = NULL
        WHERE {} RETURNING id),
    gone AS (DELETE FROM regulars.readings WHERE call IN (SELECT id FROM marked))
    SELECT count(*) FROM regulars.queue WHERE call IN (SELECT id FROM marked)"""


@dataclass(frozen=True)
class CallRecord:
    id: int
    # The earliest start known. None if it has not reached Remember.
    started_at: datetime | None
    turns_read: bytes | None
    erased: bool
    first_heard_of: datetime
    # The time of the caller's last Reset.
    caller_erased_at: datetime | None = None


class Lease(NamedTuple):
    # The hash of the person whom the call is verified for.
    verified_for: bytes | None
    turns_read: bytes | None
    touched_protected: bool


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


async def note_recall(connection: Connection, memory: Memory, hashed: bytes) -> None:
    """Records when a Recall first named this call.

    The commit does not wait for the disk, so it delays no turn. A Reset's own commit makes the
    earlier records durable.
    """
    await connection.execute(
        """INSERT INTO regulars.recalled_calls (call_hash, workspace_id, agent, sandbox)
        SELECT %s, %s, %s, %s FROM set_config('synchronous_commit', 'off', true)
        ON CONFLICT DO NOTHING""",
        [hashed, memory.workspace_id, memory.agent, memory.sandbox],
    )


async def clock(
    connection: Connection, workspace: Workspace, memory: Memory, call_id: str
) -> tuple[datetime, datetime | None]:
    """Returns the time now, and when Recall first named the call if no Remember has come."""
    query = """
        SELECT clock_timestamp(), (
            SELECT r.recalled_at FROM regulars.recalled_calls r
            LEFT JOIN regulars.calls c USING (call_hash, workspace_id, agent, sandbox)
            WHERE (call_hash, workspace_id, agent, sandbox)
                = (%(call)s, %(workspace_id)s, %(agent)s, %(sandbox)s) AND c.arrived_at IS NULL)"""
    params = memory._asdict() | {"call": call_hash(workspace, call_id)}
    now, recalled_at = await one(connection, query, params)
    return now, recalled_at


async def register(
    connection: Connection,
    workspace: Workspace,
    memory: Memory,
    call_id: str,
    *,
    started_at: datetime | None = None,
    arrived_at: datetime | None = None,
    recalled_at: datetime | None = None,
    verified: bool = False,
) -> CallRecord:
    """Binds the call to its line or app id, keeping the earliest times and any verification."""
    query = """
        INSERT INTO regulars.calls AS c (workspace_id, agent, sandbox, call_hash, caller_hash,
            key_hash, line_hash, person_hash, started_at, arrived_at, verified)
        VALUES (%(workspace_id)s, %(agent)s, %(sandbox)s, %(call)s, %(owner)s, %(key)s, %(line)s,
            %(person)s, %(started_at)s, %(arrived_at)s, %(verified)s)
        ON CONFLICT (call_hash, workspace_id, agent, sandbox) DO UPDATE SET
            started_at = least(c.started_at, excluded.started_at),
            arrived_at = least(c.arrived_at, excluded.arrived_at),
            line_hash = coalesce(excluded.line_hash, c.line_hash),
            verified = c.verified OR excluded.verified,
            caller_hash = CASE WHEN excluded.verified THEN excluded.caller_hash
                ELSE c.caller_hash END,
            person_hash = CASE WHEN %(is_named)s THEN excluded.person_hash ELSE c.person_hash END,
            active_at = now()
        WHERE c.key_hash = excluded.key_hash
        RETURNING id, started_at, turns_read, erased,
            least(created_at, %(recalled_at)s, CASE WHEN arrived_at = %(arrived_at)s
                THEN started_at END)"""
    hashes = key_hashes(workspace, memory.caller)
    params = memory._asdict() | {
        "call": call_hash(workspace, call_id),
        "owner": caller_hash(workspace, memory.caller),
        "key": hashes[0],
        "line": hashes[-1] if memory.caller.number else None,
        "person": person_hash(workspace, memory.caller),
        "is_named": bool(memory.caller.person),
        "started_at": started_at,
        "arrived_at": arrived_at,
        "recalled_at": recalled_at,
        "verified": verified,
    }
    found = await row(connection, query, params)
    if not found:
        raise of_another_caller()
    record = CallRecord(*found)
    last = None if record.erased else await last_erased(connection, workspace, memory)
    if last and last >= record.first_heard_of:
        # The call is marked for good, since a retry might name the caller by an id that the Reset
        # didn't.
        await erase(connection, record.id)
        return replace(record, erased=True)
    return replace(record, caller_erased_at=last)


async def erase(connection: Connection, call: int) -> None:
    await connection.execute(ERASE.format("id = %s"), [call])


async def last_erased(
    connection: Connection, workspace: Workspace, memory: Memory
) -> datetime | None:
    query = """
        SELECT max(erased_at) FROM regulars.tombstones
        WHERE key_hash = ANY(%(keys)s) AND workspace_id = %(workspace_id)s
            AND coalesce(agent = %(agent)s, true) AND coalesce(sandbox = %(sandbox)s, true)
            AND coalesce(person_hash = %(person)s, true)"""
    params = memory._asdict() | {
        "keys": key_hashes(workspace, memory.caller),
        "person": person_hash(workspace, memory.caller),
    }
    erased_at: datetime | None = (await one(connection, query, params))[0]
    return erased_at


async def person_erased_since(
    connection: Connection,
    workspace: Workspace,
    memory: Memory,
    since: datetime,
    recalled_call: bytes | None,
    *,
    anyone: bool,
) -> bool:
    """Returns whether a Reset has named this person, or with `anyone` any person on the line.

    It counts Resets from `since`, or from the first Recall of `recalled_call` if that is earlier.
    """
    query = """
        SELECT EXISTS (SELECT FROM regulars.tombstones
            WHERE key_hash = ANY(%(keys)s) AND workspace_id = %(workspace_id)s
                AND coalesce(agent = %(agent)s, true) AND coalesce(sandbox = %(sandbox)s, true)
                AND (person_hash = %(person)s OR %(anyone)s AND person_hash IS NOT NULL)
                AND erased_at >= least(%(since)s, (
                    SELECT recalled_at FROM regulars.recalled_calls
                    WHERE (call_hash, workspace_id, agent, sandbox)
                        = (%(call)s, %(workspace_id)s, %(agent)s, %(sandbox)s))))"""
    params = memory._asdict() | {
        "keys": key_hashes(workspace, memory.caller),
        "person": person_hash(workspace, memory.caller),
        "anyone": anyone,
        "since": since,
        "call": recalled_call,
    }
    return bool((await one(connection, query, params))[0])


async def lease(connection: Connection, call: int) -> Lease | None:
    """Takes the call's lease. Returns None while a part of the call is being read."""
    query = f"""
        UPDATE regulars.calls c SET leased_until = {_LEASE} WHERE id = %(id)s AND {NOT_LEASED}
        RETURNING CASE WHEN verified THEN caller_hash END, turns_read, touched_protected"""
    found = await row(connection, query, {"id": call})
    return Lease(*found) if found else None


async def renew(connection: Connection, call: int) -> None:
    await connection.execute(
        f"""UPDATE regulars.calls SET leased_until = {_LEASE}
        WHERE id = %s AND leased_until IS NOT NULL""",
        [call],
    )


async def release(connection: Connection, call: int) -> None:
    await connection.execute("UPDATE regulars.calls SET leased_until = NULL WHERE id = %s", [call])


async def advance(connection: Connection, call: int, held: Lease, turns_read: bytes | None) -> bool:
    """Stores which turns have been read, and ends the lease.

    Returns False if the lease had lapsed, and another replica has read turns since.
    """
    cursor = await connection.execute(
        """UPDATE regulars.calls SET turns_read = coalesce(%s, turns_read), leased_until = NULL
        WHERE id = %s AND turns_read IS NOT DISTINCT FROM %s""",
        [turns_read, call, held.turns_read],
    )
    return cursor.rowcount == 1


async def note_reading(
    connection: Connection, call: int, person: bytes, touched_protected: bool
) -> None:
    await connection.execute(
        """UPDATE regulars.calls SET person_hash = %(person)s, touched_protected = %(touched)s
        WHERE id = %(id)s AND (person_hash, touched_protected) <> (%(person)s, %(touched)s)""",
        {"id": call, "person": person, "touched": touched_protected},
    )


async def mark_unread(
    connection: Connection,
    call: int,
    call_id: str | None,
    cause: FailureCause | None,
    note: bytes | None,
    *,
    tried: bool,
) -> None:
    await connection.execute(
        """UPDATE regulars.calls SET failed_call_id = coalesce(%(call_id)s, failed_call_id),
            failure = coalesce(%(cause)s, failure), failures = failures + %(tried)s,
            failure_note = CASE WHEN %(tried)s = 1 THEN coalesce(%(note)s, failure_note)
                ELSE coalesce(failure_note, %(note)s) END,
            failed_at = CASE WHEN %(cause)s::text IS NULL THEN failed_at ELSE now() END
        WHERE id = %(id)s AND NOT erased""",
        {
            "id": call,
            "call_id": call_id,
            "cause": cause and cause.value,
            "note": note,
            "tried": int(tried),
        },
    )


async def mark_read(connection: Connection, call: int) -> None:
    await connection.execute(
        """UPDATE regulars.calls c
        SET failed_call_id = NULL, failure = NULL, failures = 0, failed_at = NULL,
            failure_note = NULL
        WHERE id = %s AND failed_call_id IS NOT NULL
            AND NOT EXISTS (SELECT FROM regulars.queue WHERE call = c.id)""",
        [call],
    )


async def unread(
    connection: Connection,
    workspace_id: str,
    agents: list[str] | None,
    before: Place,
    limit: int,
) -> list[tuple[Place, tuple[FailedRemember, bytes | None]]]:
    """Returns a page of the failed and queued calls, latest first, each with its encrypted note."""
    at = "coalesce(failed_at, active_at)"
    query = f"""
        SELECT {at}, id, failure_note, agent, failed_call_id, failure, failures, failed_at,
            (SELECT min(due_at) FROM regulars.queue WHERE call = c.id)
        FROM regulars.calls c
        WHERE workspace_id = %(id)s AND failed_call_id IS NOT NULL AND sandbox = ''
            AND {is_before(at, "id")} AND coalesce(agent = ANY(%(agents)s), true)
        ORDER BY 1 DESC, 2 DESC LIMIT %(limit)s"""
    params = {"id": workspace_id, "agents": agents, "limit": limit} | params_before(before)
    return [
        (
            place_of(at, serial),
            (FailedRemember(agent, call_id, cause and FailureCause(cause), *rest), note),
        )
        for at, serial, note, agent, call_id, cause, *rest in await planned_rows(
            connection, query, params
        )
    ]


async def ids_of(connection: Connection, workspace: Workspace, call_id: str) -> list[int]:
    """Returns the ids of the call's rows, for any agent or sandbox."""
    query = "SELECT id FROM regulars.calls WHERE call_hash = %(call)s AND workspace_id = %(id)s"
    params = {"call": call_hash(workspace, call_id), "id": workspace.id}
    return [r[0] for r in await rows(connection, query, params)]
