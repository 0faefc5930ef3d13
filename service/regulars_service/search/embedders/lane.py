"""A queue of work with threads of its own."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_HANDOVER_SECONDS = 0.0002


class Lane:
    """A queue of jobs, and the threads that run them.

    It is lighter than a ThreadPoolExecutor, whose futures and locks would slow every query.
    """

    def __init__(self, name: str, threads: int = 1, niceness: int = 0) -> None:
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]] | None] = (
            SimpleQueue()
        )
        self._idle = set[int]()
        self._threads = [
            threading.Thread(target=self._work, args=(niceness,), name=name, daemon=True)
            for _ in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return future

    def run_at_once(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Runs the job like `run`, but hands the GIL straight to an idle thread if there is one.

        The thread would otherwise have to wait its turn for the GIL.
        """
        if not self._idle or not self._jobs.empty():
            return self.run(job)
        started = threading.Lock()
        started.acquire()

        def announced() -> T:
            started.release()
            return job()

        future = self.run(announced)
        started.acquire(timeout=_HANDOVER_SECONDS)
        return future

    def close(self) -> None:
        """Cancels the queued jobs, and waits for the running ones to finish.

        A thread that is cut off inside the model would abort the process as it exits.
        """
        with suppress(Empty):
            while queued := self._jobs.get_nowait():
                queued[0].cancel()
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def _work(self, niceness: int) -> None:
        # Only on Linux does a thread have a priority of its own.
        if niceness and sys.platform == "linux":
            os.nice(niceness)
        me = threading.get_ident()
        while queued := self._jobs.get():
            self._idle.discard(me)
            _run(*queued)
            self._idle.add(me)
            # The job holds a caller's words, which must not stay in memory while this thread waits.
            del queued


def _run(future: asyncio.Future[T], job: Callable[[], T]) -> None:
    if future.cancelled():
        return
    outcome: Any
    settle: Callable[[Any], None]
    try:
        outcome, settle = job(), future.set_result
    except Exception as error:
        outcome, settle = error, future.set_exception
    future.get_loop().call_soon_threadsafe(lambda: None if future.done() else settle(outcome))
