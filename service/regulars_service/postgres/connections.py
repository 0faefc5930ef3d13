"""Agents' connections to hosted platforms."""

from collections.abc import Sequence
from typing import Any

from regulars_service.domain.connection import Attempt, Platform, PlatformConnection
from regulars_service.postgres import database
from regulars_service.postgres.contacts import OF_AGENTS, View
from regulars_service.postgres.database import one, row, rows

_COLUMNS = """e.id, e.agent, e.platform, e.assistant, e.own_numbers, e.key_id, e.sealed,
    e.created_at, e.last_at, e.last_what, e.last_ok, e.last_result"""


async def save(
    connection: database.Connection,
    workspace_id: str,
    agent: str,
    platform: Platform,
    assistant: str,
    key_id: str,
    sealed: bytes,
) -> PlatformConnection:
    query = f"""
        INSERT INTO regulars.connections AS e
            (workspace_id, agent, platform, assistant, key_id, sealed)
        VALUES (%(workspace_id)s, %(agent)s, %(platform)s, %(assistant)s, %(key_id)s, %(sealed)s)
        ON CONFLICT (workspace_id, agent, platform) DO UPDATE
        SET assistant = excluded.assistant, key_id = excluded.key_id, sealed = excluded.sealed
        RETURNING {_COLUMNS}"""
    params = {
        "workspace_id": workspace_id,
        "agent": agent,
        "platform": platform.value,
        "assistant": assistant,
        "key_id": key_id,
        "sealed": sealed,
    }
    return _to_connection(await one(connection, query, params))


async def by_id(connection: database.Connection, connection_id: str) -> PlatformConnection | None:
    query = f"SELECT {_COLUMNS} FROM regulars.connections e WHERE id = %(id)s"
    found = await row(connection, query, {"id": connection_id})
    return _to_connection(found) if found else None


async def in_view(connection: database.Connection, view: View) -> list[PlatformConnection]:
    query = f"""
        SELECT {_COLUMNS} FROM regulars.connections e
        WHERE workspace_id = %(workspace_id)s AND {OF_AGENTS} ORDER BY created_at"""
    return list(map(_to_connection, await rows(connection, query, view._asdict())))


async def delete(
    connection: database.Connection, workspace_id: str, connection_id: str
) -> PlatformConnection | None:
    query = f"""
        DELETE FROM regulars.connections e WHERE workspace_id = %(workspace_id)s AND id = %(id)s
        RETURNING {_COLUMNS}"""
    found = await row(connection, query, {"workspace_id": workspace_id, "id": connection_id})
    return _to_connection(found) if found else None


async def note_request(
    connection: database.Connection, connection_id: str, attempt: Attempt
) -> None:
    query = """
        UPDATE regulars.connections
        SET last_at = %(at)s, last_what = %(what)s, last_ok = %(ok)s, last_result = %(result)s
        WHERE id = %(id)s AND coalesce(last_at <= %(at)s, true)"""
    await connection.execute(query, attempt._asdict() | {"id": connection_id})


async def set_own_numbers(
    connection: database.Connection, connection_id: str, numbers: list[str]
) -> None:
    query = "UPDATE regulars.connections SET own_numbers = %(numbers)s WHERE id = %(id)s"
    await connection.execute(query, {"id": connection_id, "numbers": numbers})


def _to_connection(found: Sequence[Any]) -> PlatformConnection:
    id_, agent, platform, assistant, own_numbers, key_id, sealed, created_at, *last = found
    attempt = Attempt(*last) if last[0] else None
    return PlatformConnection(
        id_, agent, Platform(platform), assistant, own_numbers, key_id, sealed, created_at, attempt
    )
