"""One row for each Remember of a call: when it came, and what came of it. It holds no text."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from regulars_service.domain.call import FailureCause, Refusal, Usage
from regulars_service.domain.entry import Op
from regulars_service.postgres.database import Connection, one, row, rows


@dataclass(frozen=True)
class Result:
    """What came of a Remember, in enough detail to answer a repeat of it."""

    operations: list[tuple[Op, str]]
    refusals: list[Refusal]
    usage: Usage
    asked_to_be_forgotten: bool = False


class Earlier(NamedTuple):
    id: int
    turns_hash: bytes
    turn_count: int
    said_at: datetime
    arrived_at: datetime
    is_read: bool
    # It failed and is not queued, so only its client can bring its turns again.
    is_dropped: bool


class State(NamedTuple):
    result: Result | None
    failure: FailureCause | None
    failures: int
    failed_at: datetime | None
    # The wait that the provider asked for has not passed.
    must_wait: bool
    is_queued: bool


_results = TypeAdapter(Result)
to_result = _results.validate_python
_IS_QUEUED = "EXISTS (SELECT FROM regulars.queue WHERE reading = serial)"


async def earlier(
    connection: Connection, call: int, turns_hash: bytes, *, every: bool
) -> list[Earlier]:
    """Returns the call's earlier Remembers, oldest first.

    Without `every`, it returns only the latest, those with these turns and those that failed.
    """
    query = f"""
        SELECT serial, turns_hash, turn_count, said_at, arrived_at, result IS NOT NULL,
            failure IS NOT NULL AND NOT {_IS_QUEUED}
        FROM regulars.readings
        WHERE call = %(call)s AND (%(every)s OR turns_hash = %(hash)s OR failure IS NOT NULL
            OR serial = (SELECT max(serial) FROM regulars.readings WHERE call = %(call)s))
        ORDER BY serial"""
    params = {"call": call, "hash": turns_hash, "every": every}
    return list(map(Earlier._make, await rows(connection, query, params)))


async def add(
    connection: Connection,
    call: int,
    turns_hash: bytes,
    turn_count: int,
    said_at: datetime,
    arrived_at: datetime,
) -> Earlier:
    query = """
        INSERT INTO regulars.readings (call, turns_hash, turn_count, said_at, arrived_at)
        VALUES (%(call)s, %(turns_hash)s, %(turn_count)s, %(said_at)s, %(arrived_at)s)
        RETURNING serial"""
    new = Earlier(0, turns_hash, turn_count, said_at, arrived_at, False, False)
    (serial,) = await one(connection, query, new._asdict() | {"call": call})
    return new._replace(id=serial)


async def state(connection: Connection, reading: int) -> State | None:
    """Returns how a Remember stands, or None if a Reset has deleted it."""
    query = f"""
        SELECT result, failure, failures, failed_at,
            coalesce(not_before > clock_timestamp(), false), {_IS_QUEUED}
        FROM regulars.readings WHERE serial = %(id)s"""
    if not (found := await row(connection, query, {"id": reading})):
        return None
    result, failure, *rest = found
    return State(result and to_result(result), failure and FailureCause(failure), *rest)


async def finish(connection: Connection, reading: int, result: Result) -> None:
    await connection.execute(
        "UPDATE regulars.readings SET result = %s, failure = NULL WHERE serial = %s",
        [Jsonb(_results.dump_python(result, mode="json")), reading],
    )


async def fail(connection: Connection, reading: int, cause: FailureCause, wait: timedelta) -> None:
    await connection.execute(
        """UPDATE regulars.readings SET failure = %s, failures = failures + 1,
            failed_at = clock_timestamp(), not_before = clock_timestamp() + %s
        WHERE serial = %s""",
        [cause.value, wait, reading],
    )
