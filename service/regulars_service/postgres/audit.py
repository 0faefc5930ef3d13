"""The log of what keys read and changed. It names people by opaque ids only."""

from regulars_service.domain.workspace import Actor, AuditEvent
from regulars_service.postgres.database import Connection, rows


async def record(
    connection: Connection,
    actor: Actor,
    agent: str = "",
    subject: str = "",
    note: str = "",
    *,
    log_of: str = "",
) -> None:
    """Trying things in one's own sandbox is not recorded."""
    if not actor.sandbox:
        await connection.execute(
            """INSERT INTO regulars.audit_events
                (workspace_id, key_id, action, agent, subject, note)
            VALUES (%s, %s, %s, %s, %s, %s)""",
            [log_of or actor.workspace.id, actor.key.id, actor.action, agent, subject, note],
        )


async def page(
    connection: Connection, workspace_id: str, before: int, limit: int
) -> list[tuple[int, AuditEvent]]:
    query = """
        SELECT a.serial, a.at, a.key_id, (SELECT name FROM regulars.keys WHERE id = a.key_id),
            a.action, a.agent, a.subject, a.note
        FROM regulars.audit_events a WHERE a.workspace_id = %(id)s AND a.serial < %(before)s
        ORDER BY a.serial DESC LIMIT %(limit)s"""
    found = await rows(connection, query, {"id": workspace_id, "before": before, "limit": limit})
    return [(r[0], AuditEvent(*r[1:])) for r in found]
