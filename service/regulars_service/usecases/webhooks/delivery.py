"""Sends each webhook its workspace's changes, one at a time and in order, from any replica."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import structlog

from regulars_service.domain.connection import Attempt
from regulars_service.domain.entry import Op, Operation
from regulars_service.domain.errors import DatabaseDown
from regulars_service.domain.memory import Erasure
from regulars_service.outbound.addresses import AddressGuard
from regulars_service.outbound.sender import SECONDS_A_DELIVERY, NotDelivered, Sender
from regulars_service.postgres import feed, webhooks
from regulars_service.postgres.contacts import View
from regulars_service.postgres.database import Database
from regulars_service.postgres.webhooks import Cursor, WebhookLease
from regulars_service.rules import retries
from regulars_service.rules.credentials import Vault

log = structlog.get_logger()

_POLL_SECONDS = 0.25
_AT_ONCE = 64
_LEASE = timedelta(seconds=SECONDS_A_DELIVERY + 10)
# After this long the changes are read again, so that little is sent of what has been erased since.
_BATCH_SECONDS = 1
# After this long a webhook gives up its place, so that a long backlog holds up no other.
_TURN_SECONDS = 10
_TYPES = {Op.ADD: "entry.added", Op.UPDATE: "entry.updated", Op.INVALIDATE: "entry.ended"}


class Deliveries:
    def __init__(
        self,
        database: Database,
        vault: Vault,
        guard: AddressGuard,
        as_json: Callable[[Operation | Erasure], dict[str, Any]],
        first_pause: float,
    ) -> None:
        self._database = database
        self._vault = vault
        self._guard = guard
        self._as_json = as_json
        self._first_pause = first_pause
        self._delivering: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    room = _AT_ONCE - len(self._delivering)
                    leases = await webhooks.lease_due(connection, room, _LEASE)
                for lease in leases:
                    task = asyncio.create_task(self._take_turn(lease))
                    self._delivering.add(task)
                    task.add_done_callback(self._delivering.discard)

    async def close(self) -> None:
        for task in self._delivering:
            task.cancel()
        if self._delivering:
            await asyncio.wait(self._delivering, timeout=1)

    async def _take_turn(self, lease: WebhookLease) -> None:
        turn = _Turn(self._database, lease, self._as_json)
        try:
            try:
                if not (opened := self._vault.open(lease.sealed)):
                    raise NotDelivered("the server's encryption key has changed; add it again")
                async with Sender(self._guard, *json.loads(opened)) as sender:
                    await turn.deliver(sender)
            except NotDelivered as failure:
                wait = retries.webhook_pause(turn.failures, self._first_pause, failure.retry_after)
                attempt = Attempt(datetime.now(UTC), turn.sending, False, str(failure))
                async with self._database.connection() as connection:
                    await webhooks.postpone(connection, lease, attempt, wait)
            except asyncio.CancelledError:
                await turn.release()
                raise
            else:
                await turn.release()
        except DatabaseDown:
            pass
        except Exception:
            log.exception("background_job_failed")


class _LeaseLost(Exception):
    pass


class _Turn:
    """One replica's turn at delivering to one webhook."""

    def __init__(
        self,
        database: Database,
        lease: WebhookLease,
        as_json: Callable[[Operation | Erasure], object],
    ) -> None:
        self._database = database
        self._lease = lease
        self._as_json = as_json
        self._cursor = lease.cursor
        self.failures = lease.failures
        self.sending = "event"

    async def deliver(self, sender: Sender) -> None:
        clock = asyncio.get_running_loop().time
        ends_at = clock() + _TURN_SECONDS
        with suppress(_LeaseLost):
            while clock() < ends_at and await self._deliver_batch(sender):
                pass

    async def release(self) -> None:
        async with self._database.connection() as connection:
            await webhooks.release(connection, self._lease)

    async def _deliver_batch(self, sender: Sender) -> bool:
        """Delivers the next batch of changes, and returns whether there may be more."""
        lease, (seq, began, timeline) = self._lease, self._cursor
        view = View(lease.workspace_id, [lease.agent] if lease.agent else None)
        async with self._database.transaction(needs_room=False) as connection:
            batch = await feed.read(connection, view, seq)
        head, clock = batch.head, asyncio.get_running_loop().time
        if timeline != head.timeline or not head.pruned_seq <= max(seq, began) <= head.seq:
            # It has missed erasures, or the database was restored, so its copy must start again.
            await self._send(sender, "copy.reset", {}, Cursor(0, head.seq, head.timeline))
            return True
        stale_at = clock() + _BATCH_SECONDS
        for place, change in batch.events:
            kind = "entries.erased" if isinstance(change, Erasure) else _TYPES[change.op]
            await self._send(sender, kind, self._as_json(change), Cursor(place, began, timeline))
            if clock() > stale_at:
                return True
        if self._cursor.seq < batch.through:
            await self._advance(Cursor(batch.through, began, timeline), None)
        return batch.through < head.seq

    async def _send(self, sender: Sender, kind: str, data: object, cursor: Cursor) -> None:
        self.sending, now = kind, datetime.now(UTC)
        # The same on every attempt, and new after a `copy.reset`.
        event_id = f"{self._lease.id}-{cursor.timeline}-{cursor.began}-{cursor.seq}"
        body = {"type": kind, "timestamp": now.isoformat(), "data": data}
        status = await sender.send(event_id, json.dumps(body).encode())
        await self._advance(cursor, Attempt(now, kind, True, f"answered {status}"))

    async def _advance(self, cursor: Cursor, attempt: Attempt | None) -> None:
        async with self._database.connection() as connection:
            if not await webhooks.advance(connection, self._lease, cursor, attempt, _LEASE):
                raise _LeaseLost
        self._cursor, self.failures = cursor, 0
