"""The queue of Remembers that are waiting to be read.

It is a table of our own because a call leaves it in the transaction that commits its facts, or that
erases its caller, and because one caller's calls must be read in order.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.call import FailureCause
from regulars_service.postgres.calls import NOT_LEASED
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import Connection, one, row, rows


class Sealed(NamedTuple):
    call: int
    sealed: bytes
    failures: int


class Due(NamedTuple):
    workspace_id: str
    reading: int
    failures: int
    backfill: bool
    now: datetime


def most_calls(backfill: bool) -> int:
    """Returns how many calls a workspace's queue may hold before it refuses one of this kind.

    Past calls can't fill the queue, so that they leave room for live ones.
    """
    return limits.QUEUED_PAST_CALLS if backfill else limits.QUEUED_CALLS


async def add(
    connection: Connection,
    reading: int,
    call: int,
    workspace_id: str,
    memory: bytes,
    sealed: bytes,
    backfill: bool,
) -> bool:
    """Queues a Remember as due now. Returns False if the workspace's queue is off or full."""
    cursor = await connection.execute(
        """INSERT INTO regulars.queue
            (reading, call, workspace_id, memory_hash, sealed, due_at, holds_up, backfill)
        SELECT %s, %s, w.id, %s, %s, now(), true, %s FROM regulars.workspaces w
        WHERE w.id = %s AND w.queue_calls AND %s > (
            SELECT count(*) FROM regulars.queue WHERE workspace_id = w.id)""",
        [reading, call, memory, sealed, backfill, workspace_id, most_calls(backfill)],
    )
    return cursor.rowcount == 1


async def postpone(connection: Connection, reading: int, wait: timedelta, holds_up: bool) -> None:
    """Makes a queued Remember due after `wait`, or later if the provider asked for longer.

    The memory's earlier calls become due no later, so that they are still tried first.
    """
    await connection.execute(
        """WITH moved AS (
            UPDATE regulars.queue
            SET due_at = greatest(clock_timestamp() + %s, not_before), holds_up = %s
            FROM regulars.readings WHERE reading = %s AND serial = reading
            RETURNING memory_hash, reading, due_at)
        UPDATE regulars.queue q SET due_at = moved.due_at FROM moved
        WHERE q.memory_hash = moved.memory_hash AND q.reading < moved.reading
            AND NOT q.holds_up AND q.due_at > moved.due_at""",
        [wait, holds_up, reading],
    )


async def remove(connection: Connection, reading: int) -> None:
    await connection.execute("DELETE FROM regulars.queue WHERE reading = %s", [reading])


async def sealed(connection: Connection, reading: int) -> Sealed | None:
    query = """
        SELECT q.call, q.sealed, r.failures
        FROM regulars.queue q JOIN regulars.readings r ON r.serial = q.reading
        WHERE q.reading = %(id)s"""
    found = await row(connection, query, {"id": reading})
    return Sealed(*found) if found else None


async def ahead_of(connection: Connection, memory: bytes, reading: int) -> int | None:
    """Returns the memory's oldest queued Remember that must be read before this one, if any."""
    query = """
        SELECT min(reading) FROM regulars.queue
        WHERE memory_hash = %(memory)s AND reading < %(reading)s AND holds_up"""
    first: int | None = (await one(connection, query, {"memory": memory, "reading": reading}))[0]
    return first


async def due(connection: Connection, taken: list[int], each: int) -> list[Due]:
    """Returns the queued calls that are due: up to `each` live and `each` past ones a workspace."""
    query = f"""
        SELECT w.id, next.*, clock_timestamp() FROM regulars.workspaces w,
            unnest('{{false,true}}'::boolean[]) kinds (backfill), LATERAL (
            SELECT q.reading, r.failures, q.backfill FROM regulars.queue q
            JOIN regulars.calls c ON c.id = q.call JOIN regulars.readings r ON r.serial = q.reading
            WHERE q.workspace_id = w.id AND q.backfill = kinds.backfill
                AND q.due_at <= now() AND {NOT_LEASED}
                AND coalesce(r.not_before <= now(), true)
                AND q.reading <> ALL(%(taken)s::bigint[]) AND NOT EXISTS (
                    SELECT FROM regulars.queue earlier
                    WHERE earlier.memory_hash = q.memory_hash AND earlier.reading < q.reading
                        AND (earlier.holds_up OR earlier.due_at <= now()) OFFSET 0)
            ORDER BY q.due_at LIMIT %(each)s) next
        WHERE NOT w.suspended AND EXISTS (SELECT FROM regulars.queue)
        ORDER BY random()"""
    return list(map(Due._make, await rows(connection, query, {"taken": taken, "each": each})))


async def hurry(connection: Connection, view: View, call_hash: bytes | None) -> int:
    """Makes these calls due now, with those that they wait for, and returns how many."""
    query = f"""
        WITH hurried AS (
            UPDATE regulars.queue q SET due_at = least(due_at, now())
            FROM (
                SELECT memory_hash, max(reading) AS reading
                FROM regulars.queue q JOIN regulars.calls e ON e.id = q.call
                WHERE q.workspace_id = %(workspace_id)s AND {OF_AGENTS}
                    AND coalesce(e.call_hash = %(call)s, true)
                GROUP BY memory_hash) wanted
            WHERE q.memory_hash = wanted.memory_hash AND q.reading <= wanted.reading
            RETURNING q.reading)
        UPDATE regulars.readings SET not_before = NULL
        WHERE serial IN (SELECT reading FROM hurried)"""
    return (await connection.execute(query, view._asdict() | {"call": call_hash})).rowcount


async def give_up(connection: Connection, older_than: timedelta, workspace_id: str | None) -> int:
    """Takes old calls out of the queue, which deletes their transcripts, and returns how many.

    They stay in the list of failed calls.
    """
    query = f"""
        WITH gone AS (
            DELETE FROM regulars.queue
            WHERE queued_at <= clock_timestamp() - %(age)s AND coalesce(workspace_id = %(id)s, true)
            RETURNING reading, call),
        listed AS (
            UPDATE regulars.calls SET failure = '{FailureCause.TIMEOUT}', failed_at = now()
            WHERE id IN (SELECT call FROM gone) AND failure IS NULL)
        UPDATE regulars.readings SET failure = coalesce(failure, '{FailureCause.TIMEOUT}')
        WHERE serial IN (SELECT reading FROM gone)"""
    return (await connection.execute(query, {"age": older_than, "id": workspace_id})).rowcount


async def measure(connection: Connection) -> tuple[int, timedelta]:
    """Returns how many Remembers are queued, and how long the oldest has waited."""
    query = "SELECT count(*), coalesce(now() - min(queued_at), '0') FROM regulars.queue"
    waiting, age = await one(connection, query, {})
    return waiting, age
