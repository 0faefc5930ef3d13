"""Keeps long work from stalling the event loop, which Recall shares."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.00015
_LONGEST_SLICE_SECONDS = 0.004
_SHARE_OF_A_TURN = 0.5


class Pacer:
    """A Recall takes several turns of the loop, so all calls together get one slice a turn."""

    def __init__(self, turn: asyncio.Lock) -> None:
        self._turn = turn
        self._due = perf_counter() + _SLICE_SECONDS

    async def __call__(self) -> None:
        if perf_counter() >= self._due:
            async with self._turn:
                began = perf_counter()
                await asyncio.sleep(0)
                turn = perf_counter() - began
            # On a saturated loop the turns are long, and a fixed slice would starve the call.
            seconds = min(max(_SLICE_SECONDS, _SHARE_OF_A_TURN * turn), _LONGEST_SLICE_SECONDS)
            self._due = perf_counter() + seconds

    async def over(self, items: Iterable[T]) -> AsyncIterator[T]:
        for item in items:
            yield item
            await self()
