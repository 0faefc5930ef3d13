"""Handles stop signals. The first ends the server; later ones are ignored, so it ends in order."""

import asyncio
import signal
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

_noted: list[bool] = []


def _on_stop(action: Callable[[], object]) -> None:
    def handle(*_: object) -> None:
        _on_stop(lambda: None)
        action()

    signal.signal(signal.SIGINT, handle)
    signal.signal(signal.SIGTERM, handle)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, handle)


def note_stop_signals() -> None:
    """Records a stop signal from now on, so that start-up ends at its next `pause`.

    Raising at once could orphan a new child process.
    """
    _on_stop(lambda: _noted.append(True))


def pause() -> None:
    """Sleeps briefly during start-up. Raises KeyboardInterrupt if a stop signal has come."""
    time.sleep(0.02)
    if _noted:
        raise KeyboardInterrupt


@contextmanager
def interruptible_task() -> Iterator[Callable[[], Awaitable[None]]]:
    """Yields a function that waits for a stop signal.

    A signal that comes before the wait begins cancels the current task.
    """
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    stop = asyncio.Event()
    react: Callable[[], object] = task.cancel

    async def stopped() -> None:
        nonlocal react
        react = stop.set
        await stop.wait()

    _on_stop(lambda: loop.call_soon_threadsafe(lambda: react()))
    try:
        if _noted:
            raise asyncio.CancelledError
        yield stopped
    finally:
        _on_stop(lambda: None)
