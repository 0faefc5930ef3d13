"""The log of what keys read and changed. It names people by opaque ids only."""

from collections.abc import Sequence

from regulars_service.domain.workspace import Actor, AuditEvent
from regulars_service.postgres.database import Connection, as_json, rows


async def record(
    connection: Connection,
    actor: Actor,
    agent: str = "",
    subject: str = "",
    note: str = "",
    *,
    log_of: str = "",
) -> None:
    await record_each(connection, actor, agent, [subject], note, log_of=log_of)


async def record_each(
    connection: Connection,
    actor: Actor,
    agent: str,
    subjects: Sequence[str],
    note: str = "",
    *,
    log_of: str = "",
) -> None:
    """Logs one event for each subject. Nothing done in a key's own sandbox is logged."""
    if subjects and not actor.sandbox:
        workspace_id = log_of or actor.workspace.id
        await connection.execute(
            """INSERT INTO regulars.audit_events
                (workspace_id, key_id, action, agent, note, subject)
            SELECT %s, %s, %s, %s, %s, json_array_elements_text(%s)""",
            [workspace_id, actor.key.id, actor.action, agent, note, as_json(subjects)],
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
