"""The two clients. Keep one for the life of the process."""

from __future__ import annotations

import asyncio
import copy
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast

import grpc

from regulars._endpoint import Endpoint, setting
from regulars._errors import RegularsError
from regulars._stubs import Stubs

if TYPE_CHECKING:
    from regulars.v1.contact_pb2_grpc import ContactServiceAsyncStub, ContactServiceStub
    from regulars.v1.memory_pb2_grpc import MemoryServiceAsyncStub, MemoryServiceStub
    from regulars.v1.policy_pb2_grpc import PolicyServiceAsyncStub, PolicyServiceStub
    from regulars.v1.workspace_pb2_grpc import WorkspaceServiceAsyncStub, WorkspaceServiceStub

Channel = TypeVar("Channel", grpc.Channel, grpc.aio.Channel)
Loop = asyncio.AbstractEventLoop | None


class _BaseClient(Generic[Channel]):
    def __init__(
        self,
        address: str | None = None,
        key: str | None = None,
        *,
        tls: bool | None = None,
        tls_ca: str | Path | None = None,
        tls_server_name: str | None = None,
    ) -> None:
        """Connects on first use. What is not given comes from the REGULARS_* variables.

        `address` is HOST:PORT or unix:PATH. Beyond loopback TLS is used unless `tls` is False.
        `tls_ca` is the PEM file of a private authority.
        """
        self._endpoint = Endpoint.resolve(address, tls, tls_ca, tls_server_name)
        self._key = _checked(setting("KEY") or setting("OWNER_KEY") if key is None else key)
        # An async channel works only on the loop that opened it, so each loop gets its own.
        self._channels: dict[Loop, Channel] = {}
        self._opening = threading.Lock()
        self._stubs: Stubs | None = None

    @property
    def address(self) -> str:
        return self._endpoint.address

    @property
    def tls(self) -> bool:
        return self._endpoint.credentials is not None

    def with_key(self, key: str) -> Self:
        """The same connection under another key. An empty key stays empty. Close only one."""
        other = copy.copy(self)
        other._key, other._stubs = _checked(key), None
        return other

    def _stubs_on(self, loop: Loop, open_channel: Callable[[], Channel]) -> Stubs:
        channel, stubs = self._channels.get(loop), self._stubs
        if channel is None:
            with self._opening:
                for ended in [each for each in self._channels if each and each.is_closed()]:
                    del self._channels[ended]
                channel = self._channels[loop] = self._channels.get(loop) or open_channel()
        if stubs is None or stubs.channel is not channel:
            stubs = self._stubs = Stubs(channel, self._key)
        return stubs


class Client(_BaseClient[grpc.Channel]):
    """For threads, which may share it. The raw stubs raise `grpc.RpcError`."""

    @property
    def channel(self) -> grpc.Channel:
        """The bare channel, for health checks. It sends no key."""
        return cast(grpc.Channel, self._open().channel)

    @property
    def memory(self) -> MemoryServiceStub:
        return cast("MemoryServiceStub", self._open().memory)

    @property
    def policy(self) -> PolicyServiceStub:
        return cast("PolicyServiceStub", self._open().policy)

    @property
    def contacts(self) -> ContactServiceStub:
        return cast("ContactServiceStub", self._open().contacts)

    @property
    def workspace(self) -> WorkspaceServiceStub:
        return cast("WorkspaceServiceStub", self._open().workspace)

    def close(self) -> None:
        if channel := self._channels.pop(None, None):
            channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> Stubs:
        return self._stubs_on(None, self._endpoint.open)


class AsyncClient(_BaseClient[grpc.aio.Channel]):
    """For asyncio. It may be made before any loop runs. The raw stubs raise `grpc.RpcError`."""

    @property
    def channel(self) -> grpc.aio.Channel:
        """The running loop's bare channel, for health checks. It sends no key."""
        return cast(grpc.aio.Channel, self._open().channel)

    @property
    def memory(self) -> MemoryServiceAsyncStub:
        return cast("MemoryServiceAsyncStub", self._open().memory)

    @property
    def policy(self) -> PolicyServiceAsyncStub:
        return cast("PolicyServiceAsyncStub", self._open().policy)

    @property
    def contacts(self) -> ContactServiceAsyncStub:
        return cast("ContactServiceAsyncStub", self._open().contacts)

    @property
    def workspace(self) -> WorkspaceServiceAsyncStub:
        return cast("WorkspaceServiceAsyncStub", self._open().workspace)

    async def close(self) -> None:
        if channel := self._channels.pop(asyncio.get_running_loop(), None):
            await channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _open(self) -> Stubs:
        return self._stubs_on(asyncio.get_running_loop(), self._endpoint.open_async)


def _checked(key: str) -> str:
    key = key.strip()
    # gRPC's own complaint about a bad header would print the key.
    if not (key.isascii() and key.isprintable()):
        message = "the key has characters that no key has"
        raise RegularsError(grpc.StatusCode.UNAUTHENTICATED, message, "BAD_KEY")
    return key
