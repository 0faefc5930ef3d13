"""Work that outlives the request that started it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


def in_daemon_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike `asyncio.to_thread`, lets the process stop in the middle of a long download."""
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
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
