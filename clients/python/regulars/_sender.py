"""Sends what is in the outbox, in the background."""

import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import grpc
from google.protobuf.message import DecodeError

from regulars import _delivery
from regulars._endpoint import Endpoint
from regulars._log import log, log_call
from regulars._outbox import Outbox, delete_expired
from regulars._runtime import Threads, finish
from regulars._stubs import Stubs

# Other processes write to the same outbox, so it is looked at even when it was empty.
_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 5.0
_SWEEP_SECONDS = 60.0


class Sender:
    """A daemon thread that sends the calls in the outboxes of a client and its `with_key` copies.

    It has a connection of its own, so it needs no event loop and delays no recall. It ends when it
    is stopped, or once those clients have all been dropped and their outboxes are empty.
    """

    def __init__(self, endpoint: Endpoint, root: Path | None) -> None:
        self._endpoint = endpoint
        self._root = root
        self._outboxes: WeakValueDictionary[str, Outbox] = WeakValueDictionary()
        # Keeps an outbox that may have files in `_outboxes` after its client has gone.
        self._expected: set[Outbox] = set()
        self._readings: Counter[str] = Counter()
        self._refused: set[Path] = set()
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._thread: threading.Thread | None = None
        self._channel: grpc.Channel | None = None

    def serve(self, key: str) -> Outbox | None:
        if self._root is None:
            return None
        outbox = Outbox.of(self._root, self._endpoint.address, key)
        with self._lock:
            outbox = self._outboxes.setdefault(key, outbox)
        self.expect(outbox)
        self.start()
        return outbox

    def expect(self, outbox: Outbox) -> None:
        self._expected.add(outbox)

    def hurry(self) -> None:
        self._hurry.set()

    def start(self) -> None:
        with self._lock:
            if self._root and not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(
                    target=self._run, args=[self._root], name="regulars-outbox", daemon=True
                )
                # An interpreter that is exiting starts no threads.
                with suppress(RuntimeError):
                    self._thread.start()

    def stop(self) -> None:
        with self._lock:
            channel, self._channel, self._thread = self._channel, None, None
        self._hurry.set()
        if channel:
            channel.close()

    def _run(self, root: Path) -> None:
        pause, next_sweep = _PAUSE_SECONDS, 0.0
        while served := self._served():
            self._hurry.clear()
            if time.monotonic() >= next_sweep:
                next_sweep = time.monotonic() + _SWEEP_SECONDS
                _log_expired(delete_expired(root))
            emptied = [self._send_all(*served.popitem()) for _ in range(len(served))]
            pause = _PAUSE_SECONDS if all(emptied) else min(2 * pause, _LONGEST_PAUSE_SECONDS)
            self._hurry.wait(pause)

    def _served(self) -> dict[str, Outbox]:
        """Returns the outboxes to send from, by key. It is empty once this thread is to end."""
        with self._lock:
            if self._thread is not threading.current_thread():
                return {}
            if not (served := dict(self._outboxes.items())):
                self._thread = None
            return served

    def _send_all(self, key: str, outbox: Outbox) -> bool:
        """Sends the outbox, oldest first. False if a file has to wait, and so all that follow."""
        self._expected.discard(outbox)
        try:
            if not outbox.waiting():
                return True
            self.expect(outbox)
            with outbox.sending(), self._endpoint.open() as channel:
                send = partial(Threads().send, Stubs(channel, key).memory.Remember)
                if not self._adopt(channel):
                    return False
                _log_expired(outbox.delete_expired())
                while names := outbox.waiting():
                    if not all(self._send(send, outbox, name) for name in names):
                        return False
        except (BlockingIOError, FileNotFoundError):
            # Another sender is at work.
            pass
        except OSError as error:
            if outbox.path not in self._refused:
                self._refused.add(outbox.path)
                log.error("the outbox can't be used: %s", error)
        return True

    def _adopt(self, channel: grpc.Channel) -> bool:
        """Records the channel, so that `stop` can cut its request short. False if stopped."""
        with self._lock:
            if running := self._thread is threading.current_thread():
                self._channel = channel
            return running

    def _send(self, send: _delivery.Send, outbox: Outbox, name: str) -> bool:
        """Sends one file. True if it is finished with, and False if it must be tried again."""
        try:
            request = outbox.read(name)
        except DecodeError:
            log.error("a damaged file in the outbox was deleted")
            outbox.delete(name)
            return True
        request.defer = True
        note = partial(log_call, request.agent, request.call_id)
        for part in _delivery.parts(request):
            answer = finish(_delivery.attempt(send, part, note))
            if not _delivery.queued(answer):
                self._readings[name] += _delivery.billed(answer)
            if _delivery.is_temporary(answer) and self._readings[name] < _delivery.MOST_READINGS:
                return False
            if error := _delivery.error_of(answer):
                _delivery.log_loss(note, error)
                break
        del self._readings[name]
        outbox.delete(name)
        return True


def _log_expired(count: int) -> None:
    if count:
        log.error("calls deleted from the outbox after 24 hours unsent: %d", count)
