"""Makes taking requests in go before working on them.

grpc.aio accepts one call in every few passes of the event loop, so a busy loop accepts only as fast
as it serves. A flood would then queue unseen inside gRPC, go stale and never be refused.
So few requests work at once, and a lane that has a queue in gRPC starts none until it is taken in.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from time import monotonic

# A call to this very server, which waits in an RPC's queue like any other. False if gRPC shed it.
Echo = Callable[[str], Awaitable[bool]]
# Its request, which the gate turns away at once.
ECHO = b"\0echo"

_LONG_QUEUE = 24
# If no turn ends for this long, they are stuck rather than many, and must hold up nothing.
_STALL_SECONDS = 0.2
_SECONDS_AFTER_SHED = 0.03


class Pacer:
    """The turns of one lane."""

    def __init__(self, at_once: int, while_paused: int, echo: Echo) -> None:
        self._at_once = at_once
        self._while_paused = while_paused
        self._echo = echo
        self._turns: set[str] = set()
        self._waiting: OrderedDict[str, asyncio.Event] = OrderedDict()
        self._arrivals = 0
        self._probing: asyncio.Task[None] | None = None
        self._paused = False
        self._stall: asyncio.TimerHandle | None = None
        # The mean time from one waiting request's turn to the next one's.
        self._seconds_apart = self._called_at = 0.0

    def note_arrival(self, rpc: str) -> None:
        """Of any request, even one that will be refused."""
        self._arrivals += 1
        if self._arrivals > _LONG_QUEUE:
            if self._probing:
                self._paused = True
            elif self._turns:
                self._probing = asyncio.create_task(self._probe(rpc))

    async def turn(self, holder: str, patience: float | None) -> bool:
        """False if none came in time. Either way, `end_turn` must follow."""
        if len(self._turns) < self._at_once and not self._paused and not self._waiting:
            self._turns.add(holder)
            return True
        if not self._waiting:
            self._called_at = monotonic()
        # A request that would only time out in the queue is refused at once.
        elif patience is not None and len(self._waiting) * self._seconds_apart > patience:
            return False
        called = self._waiting[holder] = asyncio.Event()
        if not self._stall:
            self._watch_for_stall()
        try:
            async with asyncio.timeout(patience):
                return await called.wait()
        except TimeoutError:
            return False

    def end_turn(self, holder: str) -> None:
        self._waiting.pop(holder, None)
        if holder in self._turns:
            self._turns.remove(holder)
            if not self._paused:
                self._call_next()
            self._watch_for_stall()

    def _watch_for_stall(self) -> None:
        if self._stall:
            self._stall.cancel()
        loop = asyncio.get_running_loop()
        self._stall = loop.call_later(_STALL_SECONDS, self._unstall) if self._waiting else None

    def _unstall(self) -> None:
        # A paused lane is waiting for gRPC's queue, not for its work.
        if not self._paused:
            self._turns.clear()
            while self._waiting:
                self._waiting.popitem(last=False)[1].set()
        self._watch_for_stall()

    def _call_next(self) -> None:
        most = min(self._at_once, self._while_paused) if self._paused else self._at_once
        while self._waiting and len(self._turns) < most:
            holder, called = self._waiting.popitem(last=False)
            self._turns.add(holder)
            called.set()
            last, self._called_at = self._called_at, monotonic()
            self._seconds_apart += (self._called_at - last - self._seconds_apart) / 64

    async def _probe(self, rpc: str) -> None:
        """Whatever arrives while an echo is under way was queued ahead of it."""
        while self._probing:
            self._arrivals = 0
            if await self._echo(rpc):
                self._paused = self._arrivals > _LONG_QUEUE
            else:
                self._paused = True
                await asyncio.sleep(_SECONDS_AFTER_SHED)
            # Even if it is still paused, so that work never stops altogether.
            self._call_next()
            if not self._paused:
                self._probing = None
