"""Keeps long work from stalling the event loop, which Recall shares."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

from regulars_service.right_of_way import RECALLS

T = TypeVar("T")

_SLICE_SECONDS = 0.00015
_LONGEST_SLICE_SECONDS = 0.004
_REST_SECONDS = 0.001
_MOST_RESTS = 4


class Pacer:
    """A Recall takes several turns of the loop, so all calls together get one slice a turn."""

    def __init__(self, turn: asyncio.Lock) -> None:
        self._turn = turn
        self._due = perf_counter() + _SLICE_SECONDS

    async def __call__(self) -> None:
        if perf_counter() >= self._due:
            async with self._turn:
                seconds = await _give_way()
            self._due = perf_counter() + seconds

    async def over(self, items: Iterable[T]) -> AsyncIterator[T]:
        for item in items:
            yield item
            await self()


async def _give_way() -> float:
    """Returns the length of the next slice."""
    began = perf_counter()
    await asyncio.sleep(0)
    for _ in range(_MOST_RESTS):
        if not RECALLS.taken:
            return _SLICE_SECONDS
        await asyncio.sleep(_REST_SECONDS)
    # When Recalls do not let up, the call must still be read in time.
    waited = min(perf_counter() - began, _LONGEST_SLICE_SECONDS)
    return waited if RECALLS.taken > 1 else _SLICE_SECONDS
