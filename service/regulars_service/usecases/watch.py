"""Watch: the ledger as a stream. It polls, since NOTIFY is lost during a reconnect."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from regulars_service.domain.entry import Operation
from regulars_service.domain.errors import BadInput, DatabaseDown, Reason, Refused
from regulars_service.domain.memory import Erasure
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import audit, feed
from regulars_service.postgres.contacts import View
from regulars_service.postgres.database import Database
from regulars_service.postgres.feed import Batch, Head
from regulars_service.rules.tokens import Tokens
from regulars_service.usecases.lookups import view_of

_POLL_SECONDS = 0.1


class WatchEvent(NamedTuple):
    cursor: str
    # None is a heartbeat.
    change: Operation | Erasure | None


class Watches:
    """The open Watch streams. They share one poll, and use one connection at a time."""

    def __init__(self, database: Database, heartbeat_seconds: float) -> None:
        self._database = database
        self._heartbeat_seconds = heartbeat_seconds
        self._watched: Counter[str] = Counter()
        self._heads: dict[str, Head] = {}
        self._moved: dict[str, asyncio.Event] = {}
        self._reads: dict[tuple[str, int], asyncio.Task[Batch]] = {}
        self._reading = asyncio.Lock()
        self._turnstile = asyncio.Lock()
        self._closing = False

    async def watch(
        self,
        actor: Actor,
        agent: str,
        cursor: str,
        from_now: bool,
        still_allowed: Callable[[], Awaitable[object]],
    ) -> AsyncGenerator[WatchEvent, None]:
        if cursor and from_now:
            raise BadInput("from_now", "can't be given with a cursor")
        workspace_id, epoch = actor.workspace.id, actor.workspace.epoch
        tokens = Tokens(actor, agent or sorted(actor.key.agents), field="cursor")
        async with self._reading, self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            head = (await feed.heads(connection, [workspace_id]))[workspace_id]
            # A copy never held what was erased before it began, so it needs no earlier notice.
            start = [head.seq if from_now else 0, head.seq, head.timeline]
            seq, began, timeline = tokens.open(cursor) if cursor else start
            if max(seq, began) > head.seq or timeline != head.timeline:
                raise _expired()
            await audit.record(connection, actor, agent)

        loop = asyncio.get_running_loop()
        heartbeat_due = loop.time()
        self._watched[workspace_id] += 1
        try:
            while not self._closing:
                batch = await self._read(view, seq)
                if batch.head.epoch != epoch:
                    epoch = batch.head.epoch
                    async with self._reading:
                        await still_allowed()
                if batch.head.pruned_seq > max(seq, began):
                    raise _expired()
                for place, change in batch.events:
                    await self._take_turn()
                    yield WatchEvent(tokens.seal(place, began, timeline), change)
                seq = max(seq, batch.through)
                if seq >= batch.head.seq:
                    if loop.time() >= heartbeat_due:
                        yield WatchEvent(tokens.seal(seq, began, timeline), None)
                        heartbeat_due = loop.time() + self._heartbeat_seconds
                    await self._wait(workspace_id, batch.head, heartbeat_due)
            raise Refused(Reason.SHUTTING_DOWN, "the server is stopping; resume from the cursor")
        finally:
            self._watched -= Counter([workspace_id])

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if not self._watched:
                continue
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    heads = await feed.heads(connection, list(self._watched))
                before, self._heads = self._heads, heads
                for workspace_id, head in heads.items():
                    if head != before.get(workspace_id) and workspace_id in self._moved:
                        self._moved.pop(workspace_id).set()

    def close(self) -> None:
        """Ends the streams, which would otherwise use up the whole of a stop's grace."""
        self._closing = True
        for moved in self._moved.values():
            moved.set()

    async def _wait(self, workspace_id: str, known: Head, until: float) -> None:
        polled = self._heads.get(workspace_id, known)
        if self._closing or polled.seq > known.seq:
            return
        # The poll may be older than the batch, or have seen a change of keys that it did not.
        if polled.epoch != known.epoch:
            until = min(until, asyncio.get_running_loop().time() + _POLL_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                await self._moved.setdefault(workspace_id, asyncio.Event()).wait()

    async def _read(self, view: View, after: int) -> Batch:
        """Returns the next batch of changes. Watchers at the same place share one read."""
        key = (repr(view), after)
        if key not in self._reads:
            self._reads[key] = asyncio.create_task(self._read_alone(view, after))
            self._reads[key].add_done_callback(lambda read: self._forget(key, read))
        return await asyncio.shield(self._reads[key])

    def _forget(self, key: tuple[str, int], read: asyncio.Task[Batch]) -> None:
        del self._reads[key]
        if not read.cancelled():
            # Every watcher may have left, and an unread failure would be logged.
            read.exception()

    async def _read_alone(self, view: View, after: int) -> Batch:
        async with self._reading, self._database.transaction(needs_room=False) as connection:
            return await feed.read(connection, view, after)

    async def _take_turn(self) -> None:
        """Lets one event through in each pass of the loop, so Recall never waits behind many."""
        async with self._turnstile:
            await asyncio.sleep(0)


def _expired() -> Refused:
    message = "has expired; empty the copy and watch again with no cursor"
    return Refused(Reason.CURSOR_EXPIRED, message, "cursor")
