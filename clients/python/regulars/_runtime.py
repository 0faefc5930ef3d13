"""The only difference between a sync and an async call: how they wait.

A call's logic is written once, as coroutines over a `Runtime`. `Threads` blocks instead of
suspending, so `finish` can run those coroutines with no event loop.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol, TypeVar

import grpc

from regulars._errors import RegularsError

Result = TypeVar("Result")
Work = Coroutine[Any, Any, Result]
# Waits for spawned work for at most some seconds. Giving up leaves the work running.
Join = Callable[[float], Awaitable[None]]

# How long a new connection, with its DNS look-up and TLS handshake, may hold up a first recall.
CONNECT_SECONDS = 1.0


class Runtime(Protocol):
    async def send(self, method: Any, request: object, timeout: float) -> Any:
        """Returns the response, or a `RegularsError`."""

    async def sleep(self, seconds: float) -> None: ...

    async def on_disk(self, work: Callable[[], Result]) -> Result:
        """Runs file work where it can't stall the other calls' audio."""

    def spawn(self, work: Work[None]) -> Join: ...


class Threads:
    async def send(self, method: Any, request: object, timeout: float) -> Any:
        try:
            return method(request, timeout=timeout)
        except grpc.RpcError as error:
            return RegularsError.from_rpc(error)
        except ValueError:
            return RegularsError(grpc.StatusCode.CANCELLED, "the client was closed")

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def on_disk(self, work: Callable[[], Result]) -> Result:
        return work()

    def spawn(self, work: Work[None]) -> Join:
        thread = threading.Thread(target=finish, args=[work], name="regulars", daemon=True)
        thread.start()

        async def join(seconds: float) -> None:
            thread.join(seconds)

        return join


class Tasks:
    """The runtime of async calls. Each one serves a single event loop."""

    def __init__(self) -> None:
        # The loop holds its tasks only weakly.
        self._running: set[asyncio.Task[Any]] = set()

    async def send(self, method: Any, request: object, timeout: float) -> Any:
        try:
            return await method(request, timeout=timeout)
        except grpc.RpcError as error:
            return RegularsError.from_rpc(error)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def on_disk(self, work: Callable[[], Result]) -> Result:
        try:
            running = asyncio.get_running_loop().run_in_executor(None, work)
        except RuntimeError:
            # The interpreter is exiting, and starts no more threads.
            return work()
        return await running

    def spawn(self, work: Work[None]) -> Join:
        task = self.start(work)

        async def join(seconds: float) -> None:
            if not task.done():
                await asyncio.wait([task], timeout=seconds)

        return join

    def start(self, work: Work[Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def drain(self) -> None:
        while others := self._running - {asyncio.current_task()}:
            await asyncio.wait(others)


def finish(work: Work[Result]) -> Result:
    """Runs a coroutine that only waits through `Threads`."""
    with contextlib.closing(work):
        try:
            work.send(None)
        except StopIteration as done:
            result: Result = done.value
            return result
    raise TypeError("a sync call cannot await; use AsyncClient")


async def connect(runtime: Runtime, channel: grpc.Channel | grpc.aio.Channel) -> None:
    """Waits until the channel is up or has failed. Any answer, even a refusal, will do."""
    await runtime.send(channel.unary_unary("/grpc.health.v1.Health/Check"), b"", CONNECT_SECONDS)
