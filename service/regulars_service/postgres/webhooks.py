"""Webhooks, each with its place in its workspace's ledger."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from regulars_service.domain.connection import Attempt, Webhook
from regulars_service.postgres.database import Connection, one, rows


class Cursor(NamedTuple):
    # The last place that was delivered.
    seq: int
    # The ledger's place when the copy began. It needs no notice of what was erased before.
    began: int
    timeline: int


class WebhookLease(NamedTuple):
    id: str
    token: str
    workspace_id: str
    agent: str
    sealed: bytes
    failures: int
    cursor: Cursor


async def create(
    connection: Connection, workspace_id: str, origin: str, agent: str, sealed: bytes, skip: bool
) -> str:
    """Adds a webhook and returns its id. With `skip`, it starts at the ledger's end."""
    query = """
        INSERT INTO regulars.webhooks (workspace_id, origin, agent, sealed, seq, began, timeline)
        SELECT workspace_id, %(origin)s, %(agent)s, %(sealed)s,
            CASE WHEN %(skip)s THEN seq ELSE 0 END, seq, timeline
        FROM regulars.ledgers WHERE workspace_id = %(id)s RETURNING id"""
    params = {"id": workspace_id, "origin": origin, "agent": agent, "sealed": sealed, "skip": skip}
    return str((await one(connection, query, params))[0])


async def of_workspace(connection: Connection, workspace_id: str) -> list[Webhook]:
    query = """
        SELECT h.id, h.origin, h.agent, h.created_at, greatest(l.seq - h.seq, 0),
            CASE WHEN h.failures > 0 AND h.lease IS NULL THEN h.due_at END,
            h.last_at, h.last_what, h.last_ok, h.last_result
        FROM regulars.webhooks h JOIN regulars.ledgers l USING (workspace_id)
        WHERE workspace_id = %(id)s ORDER BY h.created_at"""
    return list(map(_to_webhook, await rows(connection, query, {"id": workspace_id})))


async def delete(connection: Connection, workspace_id: str, webhook_id: str) -> bool:
    query = "DELETE FROM regulars.webhooks WHERE workspace_id = %s AND id = %s"
    return (await connection.execute(query, [workspace_id, webhook_id])).rowcount == 1


async def lease_due(connection: Connection, most: int, lasts: timedelta) -> list[WebhookLease]:
    """Leases the webhooks that are due and behind, so that no other replica delivers to them."""
    query = """
        UPDATE regulars.webhooks SET lease = gen_random_uuid(), due_at = now() + %(lasts)s
        WHERE id IN (
            SELECT h.id FROM regulars.webhooks h JOIN regulars.ledgers l USING (workspace_id)
            WHERE h.due_at <= now() AND (h.seq <> l.seq OR h.timeline <> l.timeline)
            ORDER BY h.due_at LIMIT %(most)s FOR UPDATE OF h SKIP LOCKED)
        RETURNING id, lease, workspace_id, agent, sealed, failures, seq, began, timeline"""
    found = await rows(connection, query, {"most": most, "lasts": lasts})
    return [
        WebhookLease(id_, token, workspace_id, agent, sealed, failures, Cursor(*cursor))
        for id_, token, workspace_id, agent, sealed, failures, *cursor in found
    ]


async def advance(
    connection: Connection,
    lease: WebhookLease,
    cursor: Cursor,
    attempt: Attempt | None,
    lasts: timedelta,
) -> bool:
    """Stores the cursor and renews the lease. False if the lease or the webhook has gone."""
    query = """
        UPDATE regulars.webhooks
        SET seq = %(seq)s, began = %(began)s, timeline = %(timeline)s, failures = 0,
            due_at = now() + %(lasts)s,
            last_at = coalesce(%(at)s, last_at), last_what = coalesce(%(what)s, last_what),
            last_ok = coalesce(%(ok)s, last_ok), last_result = coalesce(%(result)s, last_result)
        WHERE id = %(id)s AND lease = %(token)s"""
    last = attempt._asdict() if attempt else dict.fromkeys(Attempt._fields)
    params = cursor._asdict() | last | {"id": lease.id, "token": lease.token, "lasts": lasts}
    return (await connection.execute(query, params)).rowcount == 1


async def release(connection: Connection, lease: WebhookLease) -> None:
    query = """
        UPDATE regulars.webhooks SET lease = NULL, due_at = now() WHERE id = %s AND lease = %s"""
    await connection.execute(query, [lease.id, lease.token])


async def postpone(
    connection: Connection, lease: WebhookLease, attempt: Attempt, wait: timedelta
) -> None:
    query = """
        UPDATE regulars.webhooks
        SET lease = NULL, due_at = now() + %(wait)s, failures = failures + 1,
            last_at = %(at)s, last_what = %(what)s, last_ok = %(ok)s, last_result = %(result)s
        WHERE id = %(id)s AND lease = %(token)s"""
    params = attempt._asdict() | {"id": lease.id, "token": lease.token, "wait": wait}
    await connection.execute(query, params)


def _to_webhook(found: Sequence[Any]) -> Webhook:
    id_, origin, agent, created_at, behind, retry_at, *last = found
    attempt = Attempt(*last) if last[0] else None
    return Webhook(id_, origin, agent, created_at, behind, retry_at, attempt)
