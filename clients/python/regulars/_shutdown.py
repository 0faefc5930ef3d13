"""Saves the open calls when the process is told to stop, or exits."""

import atexit
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from regulars._outbox import KEEP_SECONDS
from regulars._saved import SavedCall, open_calls


class _Handler:
    """A signal handler that saves the open calls, then does what the process would have done."""

    signalled = False

    def __init__(self, previous: Callable[[int, FrameType | None], object] | int) -> None:
        self._previous = previous

    def __call__(self, number: int, frame: FrameType | None) -> None:
        _Handler.signalled = True
        _save_all()
        if callable(self._previous):
            self._previous(number, frame)
        # If an app's handler has taken over and passes the signal on, the exit is the app's.
        elif self._previous == signal.SIG_DFL and signal.getsignal(number) is self:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)


def catch_sigterm() -> bool:
    """Puts our SIGTERM handler in front of the current one. False where that can't be done."""
    current = signal.getsignal(signal.SIGTERM)
    if isinstance(current, _Handler):
        return True
    # A handler that was not set from Python could not be called after this one.
    if current is None:
        return False
    try:
        signal.signal(signal.SIGTERM, _Handler(current))
    except ValueError:
        # Only the main thread may set one.
        return False
    return True


def protect(call: SavedCall) -> None:
    """Has the call saved if the process ends.

    It is called on every turn, since a framework may have set its own handler since the last.
    """
    if call.ended:
        return
    now = time.monotonic()
    if call not in open_calls:
        for other, last_turn in open_calls.copy().items():
            # An app that never hangs up must not fill the memory.
            if now - last_turn > KEEP_SECONDS:
                open_calls.pop(other, None)
    open_calls[call] = now
    if not catch_sigterm() or _Handler.signalled:
        # The end may come without warning. An unsynced file outlives the process, and is quick.
        call.save(sync=False)


def _save_all() -> None:
    for call in open_calls.copy():
        # Whatever is raised here would be raised in the app's code.
        with suppress(Exception):
            call.save(sync=True)


atexit.register(_save_all)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=open_calls.clear)
