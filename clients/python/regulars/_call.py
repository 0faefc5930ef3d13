"""One call, from the greeting to the hang-up. The service's failures never raise from here."""

import asyncio
import inspect
import threading
from typing import Self

from regulars._conversation import CallOptions, Conversation, Resources
from regulars._recollection import Recollection
from regulars._runtime import Tasks, Threads, finish
from regulars.v1.memory_pb2 import RememberResponse


class Call(Conversation[Threads]):
    """A call, made by `Client.call`. Leaving its `with` block hangs up, even on an exception."""

    def __init__(self, resources: Resources[Threads], agent: str, options: CallOptions) -> None:
        if inspect.iscoroutinefunction(options.get("on_memory")):
            raise TypeError("an async on_memory needs AsyncClient")
        super().__init__(resources, agent, options)
        self._hanging_up = threading.RLock()
        self._hung_up = False
        self._result: RememberResponse | None = None

    def recall(self, text: str | None = None) -> Recollection:
        """Recalls what matters for `text`.

        By default, `text` is what was heard since the agent last spoke.
        """
        return finish(self._recall(text))

    def verify(self, secret: str = "", *, signed_in: bool = False) -> bool:
        """Checks the caller's secret, or vouches for a signed-in user. False if unreachable."""
        return finish(self._verify(secret, signed_in))

    def hang_up(self) -> RememberResponse | None:
        """Sends the call to Remember, once, and returns the response.

        Returns None if the caller never spoke, or there is no response.
        """
        with self._hanging_up:
            if not self._hung_up:
                self._hung_up = True
                self._result = finish(self._remember())
        return self._result

    def __enter__(self) -> Self:
        finish(self._connected())
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()


class AsyncCall(Conversation[Tasks]):
    """The asyncio form of `Call`, made by `AsyncClient.call` and used on that event loop."""

    _hanging_up: asyncio.Task[RememberResponse | None] | None = None

    async def recall(self, text: str | None = None) -> Recollection:
        """Recalls what matters for `text`.

        By default, `text` is what was heard since the agent last spoke.
        """
        return await self._recall(text)

    async def verify(self, secret: str = "", *, signed_in: bool = False) -> bool:
        """Checks the caller's secret, or vouches for a signed-in user. False if unreachable."""
        return await self._verify(secret, signed_in)

    def hang_up(self) -> asyncio.Future[RememberResponse | None]:
        """Sends the call to Remember, once, even if the result is not awaited or is cancelled."""
        if self._hanging_up is None:
            self._hanging_up = self._resources.runtime.start(self._remember_to_the_last())
        return asyncio.shield(self._hanging_up)

    async def __aenter__(self) -> Self:
        await self._connected()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.hang_up()

    async def _remember_to_the_last(self) -> RememberResponse | None:
        try:
            return await self._remember()
        except asyncio.CancelledError:
            # Only a loop that is ending cancels this task, and it waits for one more attempt.
            await self._remember(retry_for=0)
            raise
