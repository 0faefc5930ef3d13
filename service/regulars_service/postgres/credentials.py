"""The secrets that Verify checks, and their lock-out."""

from dataclasses import dataclass
from datetime import datetime

from regulars_service.domain.memory import Memory
from regulars_service.postgres.database import Connection, row
from regulars_service.postgres.entries import CONTACT_ID, params_of

_TRIES = 5
_LOCK_OUT = "15 minutes"
_IS = f"contact_id = {CONTACT_ID} AND agent = %(agent)s"


@dataclass(frozen=True)
class SecretAttempt:
    # None with no credential, and during a lock-out.
    hash: str | None
    locked_until: datetime | None


async def put(connection: Connection, memory: Memory, hashed: str) -> None:
    await connection.execute(
        f"""INSERT INTO regulars.credentials (contact_id, agent, number, hash)
        VALUES ({CONTACT_ID}, %(agent)s, %(number)s, %(hash)s)
        ON CONFLICT (contact_id, agent) DO UPDATE
        SET number = excluded.number, hash = excluded.hash, failures = 0, locked_until = NULL""",
        params_of(memory) | {"number": memory.caller.number, "hash": hashed},
    )


async def remove(connection: Connection, memory: Memory) -> None:
    await connection.execute(f"DELETE FROM regulars.credentials WHERE {_IS}", params_of(memory))


async def attempt(connection: Connection, memory: Memory) -> SecretAttempt:
    """Counts a try as failed before it is checked, so that guesses sent at once gain nothing."""
    spend = f"""
        UPDATE regulars.credentials SET
            failures = CASE WHEN locked_until IS NULL THEN failures + 1 ELSE 1 END,
            locked_until = CASE WHEN locked_until IS NULL AND failures + 1 >= {_TRIES}
                THEN now() + interval '{_LOCK_OUT}' END
        WHERE {_IS} AND coalesce(locked_until <= now(), true)
        RETURNING hash, locked_until"""
    locked = f"SELECT NULL, locked_until FROM regulars.credentials WHERE {_IS}"
    params = params_of(memory)
    found = await row(connection, spend, params) or await row(connection, locked, params)
    return SecretAttempt(*found) if found else SecretAttempt(None, None)


async def succeed(connection: Connection, memory: Memory, hashed: str) -> bool:
    """Clears the failed tries and any lock-out, after a correct secret.

    Returns False if the credential was changed or erased while the secret was being checked.
    """
    cursor = await connection.execute(
        f"""UPDATE regulars.credentials SET failures = 0, locked_until = NULL
        WHERE {_IS} AND hash = %(hash)s""",
        params_of(memory) | {"hash": hashed},
    )
    return cursor.rowcount == 1
