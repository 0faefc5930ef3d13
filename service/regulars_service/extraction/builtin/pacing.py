"""Keeps long work from stalling the event loop, which Recall shares."""

import asyncio
from time import perf_counter

_SLICE_SECONDS = 0.0005


class Pacer:
    def __init__(self) -> None:
        self._due = perf_counter() + _SLICE_SECONDS

    async def __call__(self) -> None:
        if perf_counter() >= self._due:
            await asyncio.sleep(0)
            self._due = perf_counter() + _SLICE_SECONDS
