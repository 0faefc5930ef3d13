"""Legal holds."""

from collections.abc import Sequence
from typing import Any

from regulars_service.domain.caller import Caller
from regulars_service.domain.workspace import Hold
from regulars_service.postgres.database import Connection, one, rows

_COLUMNS = "id, caller_id, number, reason, created_at"


async def place(connection: Connection, workspace_id: str, caller: Caller, reason: str) -> Hold:
    """Places a legal hold on a caller, or on the whole workspace if `caller` is empty."""
    query = f"""
        INSERT INTO regulars.holds (workspace_id, caller_id, number, reason)
        VALUES (%(workspace_id)s, nullif(%(id)s, ''), nullif(%(number)s, ''), %(reason)s)
        RETURNING {_COLUMNS}"""
    params = caller._asdict() | {"workspace_id": workspace_id, "reason": reason}
    return _to_hold(await one(connection, query, params))


async def release(connection: Connection, workspace_id: str, hold_id: str) -> bool:
    cursor = await connection.execute(
        "DELETE FROM regulars.holds WHERE workspace_id = %s AND id = %s", [workspace_id, hold_id]
    )
    return cursor.rowcount == 1


async def of_workspace(connection: Connection, workspace_id: str) -> list[Hold]:
    query = f"SELECT {_COLUMNS} FROM regulars.holds WHERE workspace_id = %(id)s ORDER BY created_at"
    return [_to_hold(r) for r in await rows(connection, query, {"id": workspace_id})]


async def covering(
    connection: Connection, workspace_id: str, ids: set[str], numbers: set[str]
) -> list[Hold]:
    query = f"""
        SELECT {_COLUMNS} FROM regulars.holds WHERE workspace_id = %(id)s AND (
            caller_id = ANY(%(ids)s) OR number = ANY(%(numbers)s)
            OR caller_id IS NULL AND number IS NULL)
        ORDER BY created_at"""
    params = {"id": workspace_id, "ids": list(ids), "numbers": list(numbers)}
    return [_to_hold(r) for r in await rows(connection, query, params)]


def _to_hold(r: Sequence[Any]) -> Hold:
    caller = Caller(r[1] or "", r[2] or "") if r[1] or r[2] else None
    return Hold(r[0], caller, r[3], r[4])
