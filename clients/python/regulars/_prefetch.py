"""Recalls on interim transcripts, so that the answer is there when the turn ends."""

import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from regulars._errors import RegularsError
from regulars._runtime import Join, Runtime
from regulars._text import wording
from regulars.v1.memory_pb2 import RecallResponse

Ask = Callable[[str, float], Awaitable[RecallResponse | RegularsError]]

_PAUSE_SECONDS = 0.1
_TIMEOUT_SECONDS = 1.0
# An older answer could miss a correction or an erasure.
_FRESH_SECONDS = 3.0


@dataclass
class _Guess:
    wording: str
    sent_at: float = field(default_factory=time.monotonic)
    join: Join | None = None
    response: RecallResponse | None = None

    def answers(self, query: str) -> bool:
        return time.monotonic() - self.sent_at < _FRESH_SECONDS and self.wording == wording(query)


class Prefetcher:
    """Sends prefetches one at a time, with a pause after each and the newest wording next."""

    def __init__(self, runtime: Runtime, ask: Ask) -> None:
        self._runtime = runtime
        self._ask = ask
        self._lock = threading.Lock()
        self._wanted: str | None = None
        self._guess: _Guess | None = None
        self._working = False

    def want(self, query: str) -> None:
        with self._lock:
            self._wanted = query
            if not self._working:
                self._runtime.spawn(self._work())
                self._working = True

    async def take(self, query: str, timeout: float) -> RecallResponse | None:
        """Returns the prefetched answer to these very words, if there is one. It is given once."""
        guess = self.clear()
        if not (guess and guess.join and guess.answers(query)):
            return None
        await guess.join(timeout)
        return guess.response

    def clear(self) -> _Guess | None:
        with self._lock:
            guess, self._guess, self._wanted = self._guess, None, None
        return guess

    async def _work(self) -> None:
        while join := self._send_next():
            await join(_TIMEOUT_SECONDS)
            await self._runtime.sleep(_PAUSE_SECONDS)

    def _send_next(self) -> Join | None:
        with self._lock:
            query, self._wanted = self._wanted, None
            if query is None or (self._guess and self._guess.answers(query)):
                self._working = False
                return None
            guess = self._guess = _Guess(wording(query))
            guess.join = self._runtime.spawn(self._fetch(guess, query))
            return guess.join

    async def _fetch(self, guess: _Guess, query: str) -> None:
        answer = await self._ask(query, _TIMEOUT_SECONDS)
        if isinstance(answer, RecallResponse):
            guess.response = answer
