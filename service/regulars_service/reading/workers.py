"""Processes that do the reading, so that it never shares an event loop or a GIL with Recall."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar

import structlog

from regulars_service.reading.worker import Crash, frame, serve

log = structlog.get_logger()

T = TypeVar("T")
# No call within the limits takes a fraction of this, even on a busy machine.
_HUNG_SECONDS = 300
# A worker has one thread, and only the server writes to the log.
_QUIET_LIBRARIES = {
    "OPENBLAS_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
}
# True in a task that reads a past call (a backfill), whose jobs leave room for other calls.
is_backfill = ContextVar("is_backfill", default=False)


class WorkerDied(Exception):
    """A worker process ended, or hung, while it was running a job."""


class Worker:
    """One worker process. It ends when its socket closes, as happens if the server is killed."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {serve.__module__} import serve; serve()"],
                stdin=theirs.fileno(),
                env=os.environ | _QUIET_LIBRARIES,
                # Ctrl-C is for the server, which first lets the calls in hand finish.
                process_group=0,
            )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        self._streams = self._streams or await asyncio.open_unix_connection(sock=self._socket)
        replies, requests = self._streams
        try:
            requests.write(frame((job, arguments)))
            size = int.from_bytes(await replies.readexactly(4))
            outcome: Any = pickle.loads(await replies.readexactly(size))
        except (OSError, EOFError, RuntimeError):
            raise WorkerDied from None
        if isinstance(outcome, Crash):
            log.error("worker_crashed", job=job.__name__, exception=outcome.args[0])
        if isinstance(outcome, Exception):
            raise outcome
        return outcome  # type: ignore[no-any-return]

    def close(self) -> None:
        (self._streams[1] if self._streams else self._socket).close()
        self._process.kill()
        self._process.wait()


class Workers:
    """A pool of up to `most` workers, started as calls need them. Each keeps its models loaded."""

    def __init__(self, most: int) -> None:
        self._room = asyncio.Semaphore(most)
        # Jobs that give way leave a worker free, if there is more than one.
        self._spare_room = asyncio.Semaphore(max(most - 1, 1))
        self._idle: list[Worker] = []
        self._jobs: set[asyncio.Task[Any]] = set()

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Runs a job on a worker, and returns its result.

        A job changes nothing, so one whose worker dies is run again on a new one.
        """
        async with self._spare_room if is_backfill.get() else nullcontext():
            await self._room.acquire()
            task = asyncio.create_task(self._run(job, arguments))
            self._jobs.add(task)
            task.add_done_callback(self._finished)
            # A worker that is left in mid-job could give its answer to the next call.
            return await asyncio.shield(task)

    async def close(self) -> None:
        for task in self._jobs:
            task.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        for worker in self._idle:
            worker.close()

    async def _run(self, job: Callable[..., T], arguments: tuple[object, ...]) -> T:
        try:
            return await self._attempt(self._idle.pop() if self._idle else Worker(), job, arguments)
        except WorkerDied:
            log.warning("worker_replaced")
            return await self._attempt(Worker(), job, arguments)

    async def _attempt(
        self, worker: Worker, job: Callable[..., T], arguments: tuple[object, ...]
    ) -> T:
        try:
            async with asyncio.timeout(_HUNG_SECONDS):
                return await worker.run(job, *arguments)
        except (WorkerDied, TimeoutError):
            worker.close()
            raise WorkerDied from None
        finally:
            if worker.alive:
                self._idle.append(worker)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._jobs.discard(task)
        self._room.release()
        if not task.cancelled():
            # Whoever asked may have run out of time, and asyncio would log an unread failure.
            task.exception()
