"""One call's file in the outbox."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from typing import NamedTuple

from regulars import _delivery
from regulars._outbox import Outbox, write_at
from regulars.v1.memory_pb2 import RememberRequest, Turn


class _Copy(NamedTuple):
    name: str
    file: FileIO
    turns: int
    size: int
    person: str


class SavedCall:
    """A call's copy in the outbox.

    While the call is open its file stays locked, so it is sent only if this process dies.

    A signal handler may call `save` in the middle of any method. The lock is re-entrant for that,
    nothing else is locked under it, and a step that is done twice writes the same bytes.
    """

    def __init__(
        self,
        outbox: Outbox,
        envelope: Callable[[], RememberRequest],
        turns_from: Callable[[int], list[Turn]],
    ) -> None:
        self.outbox = outbox
        self.ended = False
        self._envelope = envelope
        self._turns_from = turns_from
        self._lock = threading.RLock()
        self._copy: _Copy | None = None

    @property
    def waiting(self) -> bool:
        copy = self._copy
        return bool(self.ended and copy and self.outbox.has(copy.name))

    def save(self, *, sync: bool) -> None:
        """Brings the copy of the open call up to date, if the disk allows."""
        with self._lock, suppress(OSError):
            if self.ended:
                return
            copy = self._copy
            if not copy or copy.person != self._envelope().caller.person:
                request = self._request()
                self._write(request, len(request.turns), time.time_ns(), sync=sync)
                return
            # Protobuf reads messages that follow each other as one, with the turns of all.
            turns = self._turns_from(copy.turns)
            data = RememberRequest(turns=turns).SerializeToString()
            write_at(copy.file, copy.size, data)
            self._copy = copy._replace(turns=copy.turns + len(turns), size=copy.size + len(data))
            if sync:
                os.fsync(copy.file)

    def release(self, order: int, parts_sent: int) -> None:
        """Ends the call, and leaves the rest of it to be sent. Raises OSError."""
        with self._lock:
            whole, rest = self._request(), self._envelope()
            for part in list(_delivery.parts(whole))[parts_sent:]:
                rest.turns.extend(part.turns)
            try:
                copy = self._write(rest, len(whole.turns), order, sync=True)
            except OSError:
                # A copy from before the disk filled is better than none.
                if not self._copy:
                    raise
                copy = self._copy
            self._end()
            copy.file.close()

    def discard(self) -> None:
        """Ends the call, with nothing left to send."""
        with self._lock:
            self._end()
            self._replace(None)

    def _end(self) -> None:
        self.ended = True
        open_calls.pop(self, None)

    def _request(self) -> RememberRequest:
        request = self._envelope()
        request.turns.extend(self._turns_from(0))
        return request

    def _write(self, request: RememberRequest, turns: int, order: int, *, sync: bool) -> _Copy:
        data = request.SerializeToString()
        name, file = self.outbox.write(data, order, sync=sync)
        copy = _Copy(name, file, turns, len(data), request.caller.person)
        self._replace(copy)
        return copy

    def _replace(self, copy: _Copy | None) -> None:
        old, self._copy = self._copy, copy
        if old:
            self.outbox.delete(old.name)
            old.file.close()


# The calls with caller speech that have not ended, and when each last had a turn.
open_calls: dict[SavedCall, float] = {}
