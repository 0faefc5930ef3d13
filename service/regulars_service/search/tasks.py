"""Work that outlives the request that started it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import structlog

from regulars_service.search.errors import OUTAGES

log = structlog.get_logger()

T = TypeVar("T")
_SECONDS_WHILE_HUNG = 0.05


def in_daemon_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Runs `work` in a daemon thread.

    Unlike `asyncio.to_thread`, it lets the process stop in the middle of a long download.
    """
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)


def may_go_unread(future: asyncio.Future[Any]) -> None:
    """Keeps asyncio from logging the failure of a future that nobody came to await."""
    future.add_done_callback(succeeded)


class CircuitBreaker:
    """A time limit on waiting for a dependency.

    Once the dependency has hung, the limit is very short until it answers again.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._hung = False

    async def wait(self, future: asyncio.Future[Any]) -> bool:
        """Waits for the future, and returns whether it finished in time. A late one runs on."""
        if future.done():
            self._note(future)
            return True
        loop = asyncio.get_running_loop()
        woken = loop.create_future()

        def wake(_: object = None) -> None:
            if not woken.done():
                woken.set_result(None)

        future.add_done_callback(self._note)
        future.add_done_callback(wake)
        timer = loop.call_later(_SECONDS_WHILE_HUNG if self._hung else self._seconds, wake)
        try:
            await woken
        finally:
            timer.cancel()
        self._hung |= not future.done()
        return future.done()

    def _note(self, future: asyncio.Future[Any]) -> None:
        if succeeded(future):
            self._hung = False
        elif not future.cancelled() and not isinstance(future.exception(), OUTAGES):
            log.error("search_failed", exc_info=future.exception())


def succeeded(future: asyncio.Future[Any]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
