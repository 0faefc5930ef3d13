"""Lets only a few requests of one kind work at once, while the rest wait in order.

grpc.aio accepts one call in every few passes of the event loop. With many requests at work the
passes are long, so a flood would queue unseen inside gRPC, go stale and never be refused.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from regulars_service.domain.errors import Reason, Refused

_BUSY_SECONDS = 1


class WorkQueue:
    def __init__(self, at_once: int, turn_seconds: float) -> None:
        """Makes a queue that lets `at_once` requests work at a time.

        A request that outlasts `turn_seconds` goes on, but no longer counts as one of them.
        """
        self._free = asyncio.Semaphore(at_once)
        self._turn_seconds = turn_seconds
        self._waiting = 0
        # The mean time from one waiting request's turn to the next one's.
        self._seconds_apart = self._last_turn_at = 0.0
        self._busy_until = self._last_finish_at = 0.0
        self._is_stalled = False

    def has_time_for(self, remaining: float) -> bool:
        """Whether a request with this many seconds left can be expected to finish in them."""
        if self._waiting and self._waiting * self._seconds_apart > remaining / 2:
            self._busy_until = monotonic() + _BUSY_SECONDS
            return False
        # In a flood, requests have spent most of their time in gRPC's own queue.
        return remaining >= self._turn_seconds or monotonic() > self._busy_until

    @asynccontextmanager
    async def turn(self, remaining: float | None) -> AsyncIterator[None]:
        """Waits for a turn. Raises Refused if half of the `remaining` seconds pass first."""
        if self._free.locked():
            await self._wait(None if remaining is None else remaining / 2)
        else:
            await self._free.acquire()
        is_held, began = True, monotonic()

        def release() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                self._free.release()

        def lapse() -> None:
            # If none has finished either, they are stuck rather than many, and all may start.
            self._is_stalled = self._last_finish_at < began
            release()

        seconds = 0 if self._is_stalled else self._turn_seconds
        timer = asyncio.get_running_loop().call_later(seconds, lapse)
        try:
            yield
        finally:
            self._is_stalled, self._last_finish_at = False, monotonic()
            timer.cancel()
            release()

    async def _wait(self, longest: float | None) -> None:
        if not self._waiting:
            self._last_turn_at = monotonic()
        self._waiting += 1
        try:
            async with asyncio.timeout(longest):
                await self._free.acquire()
        except TimeoutError:
            self._busy_until = monotonic() + _BUSY_SECONDS
            raise overloaded() from None
        finally:
            self._waiting -= 1
        last, self._last_turn_at = self._last_turn_at, monotonic()
        self._seconds_apart += (self._last_turn_at - last - self._seconds_apart) / 64


def overloaded() -> Refused:
    return Refused(Reason.OVERLOADED, "the server has too much in flight; try again")
