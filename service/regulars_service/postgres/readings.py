"""Each set of turns is read once, by whichever replica holds its lease."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from regulars_service.domain.call import FailureCause, Refusal, Turn, Usage
from regulars_service.domain.entry import Op
from regulars_service.domain.workspace import Workspace
from regulars_service.postgres.database import Connection, row

# Short, and renewed while the model works, so that a killed replica delays a retry very little.
LEASE_SECONDS = 3

_IS = "call = %(call)s AND turns_hash = %(turns_hash)s"
_LEASE = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"


class ReadingKey(NamedTuple):
    call: int
    turns_hash: bytes
    trail: bytes

    @classmethod
    def of(cls, workspace: Workspace, call: int, turns: Sequence[Turn]) -> "ReadingKey":
        running = blake2b(key=workspace.hash("turns", str(call)), digest_size=16)
        trail = bytearray()
        for turn in turns:
            running.update(f"{turn.speaker}:{len(turn.text)}:{turn.text}".encode())
            trail += running.digest()[:2]
        return cls(call, running.digest(), bytes(trail))


@dataclass(frozen=True)
class Result:
    """Enough to answer a repeat, and no text."""

    operations: list[tuple[Op, str]]
    refusals: list[Refusal]
    usage: Usage
    asked_to_be_forgotten: bool = False


@dataclass(frozen=True)
class State:
    result: Result | None
    failure: FailureCause | None
    leased: bool
    # A later part of the call has been read: turns that go on from these, or that came after.
    overtaken: bool


_results = TypeAdapter(Result)


async def claim(connection: Connection, key: ReadingKey) -> bool:
    cursor = await connection.execute(
        f"""INSERT INTO readings AS r (call, turns_hash, trail, leased_until)
        VALUES (%(call)s, %(turns_hash)s, %(trail)s, {_LEASE})
        ON CONFLICT (call, turns_hash) DO UPDATE SET leased_until = {_LEASE}, failure = NULL
        WHERE r.result IS NULL AND r.leased_until < clock_timestamp()""",
        key._asdict(),
    )
    return cursor.rowcount == 1


async def renew(connection: Connection, key: ReadingKey) -> None:
    await connection.execute(
        f"UPDATE readings SET leased_until = {_LEASE} WHERE {_IS} AND failure IS NULL",
        key._asdict(),
    )


async def state(connection: Connection, key: ReadingKey) -> State:
    query = f"""
        SELECT result, failure, leased_until > clock_timestamp(), EXISTS (
            SELECT FROM readings other
            WHERE other.call = r.call AND other.serial <> r.serial AND other.result IS NOT NULL
                AND (substr(other.trail, 1, length(r.trail)) = r.trail OR other.serial > r.serial
                    AND substr(r.trail, 1, length(other.trail)) <> other.trail))
        FROM readings r WHERE {_IS}"""
    # A Reset deletes the row.
    result, failure, *rest = await row(connection, query, key._asdict()) or (None, None, 0, 0)
    return State(
        _results.validate_python(result) if result else None,
        FailureCause(failure) if failure else None,
        *map(bool, rest),
    )


async def finish(connection: Connection, key: ReadingKey, result: Result) -> None:
    await connection.execute(
        f"UPDATE readings SET result = %(result)s, failure = NULL WHERE {_IS}",
        key._asdict() | {"result": Jsonb(_results.dump_python(result, mode="json"))},
    )


async def fail(connection: Connection, key: ReadingKey, cause: FailureCause) -> bool:
    """Frees the lease. False if the turns have been read, or erased, meanwhile."""
    cursor = await connection.execute(
        f"""UPDATE readings SET failure = %(cause)s, leased_until = clock_timestamp()
        WHERE {_IS} AND result IS NULL""",
        key._asdict() | {"cause": cause.value},
    )
    return cursor.rowcount == 1
