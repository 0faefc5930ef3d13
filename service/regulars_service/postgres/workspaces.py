"""Workspaces and their providers' keys."""

import secrets
from typing import Any, Literal

from regulars_service.domain.workspace import Workspace, WorkspaceReport
from regulars_service.postgres.database import Connection, one, row, rows

Setting = Literal["region", "retention", "fact_quota", "suspended", "queue_calls", "time_zone"]

# The columns of `workspaces w`, in the order of the fields of `Workspace`.
COLUMNS = """w.id, w.name, w.region, w.retention, w.fact_quota, w.suspended, w.queue_calls,
    w.time_zone, w.epoch, w.salt"""


async def create(connection: Connection, name: str, region: str, *, first: bool = False) -> str:
    query = """
        WITH made AS (
            INSERT INTO regulars.workspaces (name, region, is_first, salt)
            VALUES (%(name)s, %(region)s, %(first)s, %(salt)s) RETURNING id)
        INSERT INTO regulars.ledgers SELECT id FROM made RETURNING workspace_id"""
    params = {"name": name, "region": region, "first": first, "salt": secrets.token_bytes(32)}
    return str((await one(connection, query, params))[0])


async def first(connection: Connection) -> str:
    """Returns the id of the server key's workspace, which the first replica ever to start makes."""
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('regulars first start'), 0)")
    found = await row(connection, "SELECT id FROM regulars.workspaces WHERE is_first", {})
    return found[0] if found else await create(connection, "default", "", first=True)


async def by_id(connection: Connection, workspace_id: str) -> Workspace:
    query = f"SELECT {COLUMNS} FROM regulars.workspaces w WHERE w.id = %(id)s"
    return Workspace(*await one(connection, query, {"id": workspace_id}))


async def reports(connection: Connection, workspace_id: str | None) -> list[WorkspaceReport]:
    """Returns the report of one workspace, or with None of all."""
    query = f"""
        SELECT {COLUMNS}, l.facts,
            ARRAY(SELECT provider FROM regulars.provider_keys p
                WHERE p.workspace_id = w.id ORDER BY 1),
            (SELECT count(*) FROM regulars.queue q WHERE q.workspace_id = w.id)
        FROM regulars.workspaces w JOIN regulars.ledgers l ON l.workspace_id = w.id
        {"WHERE w.id = %(id)s" if workspace_id else ""} ORDER BY w.created_at"""
    found = await rows(connection, query, {"id": workspace_id})
    return [WorkspaceReport(Workspace(*r[:-3]), *r[-3:]) for r in found]


async def update(
    connection: Connection,
    workspace_id: str,
    setting: Setting,
    value: Any,
) -> None:
    await connection.execute(
        f"UPDATE regulars.workspaces SET {setting} = %s, epoch = gen_random_uuid() WHERE id = %s",
        [value, workspace_id],
    )


async def new_epoch(connection: Connection, workspace_id: str) -> None:
    """Makes every replica drop what it has cached about the workspace."""
    await connection.execute(
        "UPDATE regulars.workspaces SET epoch = gen_random_uuid() WHERE id = %s", [workspace_id]
    )


async def set_provider_key(
    connection: Connection, workspace_id: str, provider: str, sealed: bytes | None
) -> None:
    if sealed is None:
        query = """
            DELETE FROM regulars.provider_keys
            WHERE (workspace_id, provider) = (%(id)s, %(provider)s)"""
    else:
        query = """
            INSERT INTO regulars.provider_keys VALUES (%(id)s, %(provider)s, %(sealed)s)
            ON CONFLICT (workspace_id, provider) DO UPDATE SET sealed = excluded.sealed"""
    await connection.execute(query, {"id": workspace_id, "provider": provider, "sealed": sealed})


async def provider_key(connection: Connection, workspace_id: str, provider: str) -> bytes | None:
    query = """
        SELECT sealed FROM regulars.provider_keys
        WHERE (workspace_id, provider) = (%(id)s, %(name)s)"""
    found = await row(connection, query, {"id": workspace_id, "name": provider})
    return found[0] if found else None


async def providers(connection: Connection, workspace_id: str) -> set[str]:
    query = "SELECT provider FROM regulars.provider_keys WHERE workspace_id = %(id)s"
    return {r[0] for r in await rows(connection, query, {"id": workspace_id})}
