"""The first stop signal ends the server. Later ones are ignored, so that it ends in order."""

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
    """Start-up then ends at its next `pause`: raising at once could orphan a new child."""
    _on_stop(lambda: _noted.append(True))


def pause() -> None:
    """One step of a wait during start-up."""
    time.sleep(0.02)
    if _noted:
        raise KeyboardInterrupt


@contextmanager
def interruptible_task() -> Iterator[Callable[[], Awaitable[None]]]:
    """Yields a wait for a stop signal. One that comes before the wait begins cancels the task."""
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
