"""The two clients. Keep one for the life of the process."""

from __future__ import annotations

import asyncio
import copy
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, TypeVar, Unpack, cast

import grpc

from regulars import _shutdown
from regulars._call import AsyncCall, Call
from regulars._conversation import AnyRuntime, CallOptions, Resources
from regulars._endpoint import Endpoint, setting
from regulars._errors import RegularsError
from regulars._outbox import outbox_root
from regulars._runtime import Join, Tasks, Threads, connect
from regulars._sender import Sender
from regulars._stubs import Stubs

if TYPE_CHECKING:
    from regulars.v1.activity_pb2_grpc import ActivityServiceAsyncStub, ActivityServiceStub
    from regulars.v1.connection_pb2_grpc import ConnectionServiceAsyncStub, ConnectionServiceStub
    from regulars.v1.contact_pb2_grpc import ContactServiceAsyncStub, ContactServiceStub
    from regulars.v1.memory_pb2_grpc import MemoryServiceAsyncStub, MemoryServiceStub
    from regulars.v1.policy_pb2_grpc import PolicyServiceAsyncStub, PolicyServiceStub
    from regulars.v1.webhook_pb2_grpc import WebhookServiceAsyncStub, WebhookServiceStub
    from regulars.v1.workspace_pb2_grpc import WorkspaceServiceAsyncStub, WorkspaceServiceStub

Channel = TypeVar("Channel", grpc.Channel, grpc.aio.Channel)
Loop = asyncio.AbstractEventLoop | None


@dataclass
class _Connection(Generic[Channel, AnyRuntime]):
    channel: Channel
    runtime: AnyRuntime
    connected: Join | None = None

    def connecting(self) -> Join:
        """Starts connecting, once, so that set-up is over before the first call recalls."""
        if self.connected is None:
            self.connected = self.runtime.spawn(connect(self.runtime, self.channel))
        return self.connected


class _BaseClient(ABC, Generic[Channel, AnyRuntime]):
    def __init__(
        self,
        address: str | None = None,
        key: str | None = None,
        *,
        tls: bool | None = None,
        tls_ca: str | Path | None = None,
        tls_server_name: str | None = None,
        outbox: str | Path | None = None,
    ) -> None:
        """Connects on first use. What is not given comes from the REGULARS_* variables.

        `address` is HOST:PORT or unix:PATH. Beyond loopback TLS is used unless `tls` is False.
        `tls_ca` is the PEM file of a private authority. `outbox` is the folder in which calls wait
        for a server that is out of reach, or "off".
        """
        self._endpoint = Endpoint.resolve(address, tls, tls_ca, tls_server_name)
        self._key = _checked(setting("KEY") or setting("OWNER_KEY") if key is None else key)
        # An async channel works only on the loop that opened it, so each loop gets its own.
        self._connections: dict[Loop, _Connection[Channel, AnyRuntime]] = {}
        self._opening = threading.Lock()
        self._stubs: Stubs | None = None
        self._sender = Sender(self._endpoint, outbox_root(outbox))
        self._outbox = self._sender.serve(self._key)
        if self._outbox:
            # Calls may be made on other threads, which can't set a handler.
            _shutdown.catch_sigterm()

    @property
    def address(self) -> str:
        return self._endpoint.address

    @property
    def tls(self) -> bool:
        return self._endpoint.credentials is not None

    def with_key(self, key: str) -> Self:
        """Returns a client that shares this connection but uses another key.

        An empty key stays empty, and is not taken from the environment. Close only one of the two.
        """
        other = copy.copy(self)
        other._key, other._stubs = _checked(key), None
        other._outbox = self._sender.serve(other._key)
        return other

    @abstractmethod
    def _loop(self) -> Loop: ...

    @abstractmethod
    def _connect(self) -> _Connection[Channel, AnyRuntime]: ...

    def _connection(self) -> _Connection[Channel, AnyRuntime]:
        loop, connections = self._loop(), self._connections
        if connection := connections.get(loop):
            return connection
        with self._opening:
            for ended in [each for each in list(connections) if each and each.is_closed()]:
                del connections[ended]
            connection = connections[loop] = connections.get(loop) or self._connect()
            return connection

    def _open(self) -> Stubs:
        channel, stubs = self._connection().channel, self._stubs
        if stubs is None or stubs.channel is not channel:
            stubs = self._stubs = Stubs(channel, self._key)
        return stubs

    def _resources(self) -> Resources[AnyRuntime]:
        connection = self._connection()
        # A close, or a fork, may have left the sender without its thread.
        self._sender.start()
        return Resources(
            connection.runtime,
            lambda: self._open().memory,
            connection.connecting(),
            self._sender,
            self._outbox,
        )


class Client(_BaseClient[grpc.Channel, Threads]):
    """The blocking client, which threads may share. The raw stubs raise `grpc.RpcError`."""

    @property
    def channel(self) -> grpc.Channel:
        """The bare channel, for health checks. It sends no key."""
        return self._connection().channel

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
    def activity(self) -> ActivityServiceStub:
        return cast("ActivityServiceStub", self._open().activity)

    @property
    def connections(self) -> ConnectionServiceStub:
        return cast("ConnectionServiceStub", self._open().connections)

    @property
    def webhooks(self) -> WebhookServiceStub:
        return cast("WebhookServiceStub", self._open().webhooks)

    @property
    def workspace(self) -> WorkspaceServiceStub:
        return cast("WorkspaceServiceStub", self._open().workspace)

    def call(self, agent: str, **options: Unpack[CallOptions]) -> Call:
        """Opens a call. Name the caller with `number`, or with your own `id` for them."""
        return Call(self._resources(), agent, options)

    def close(self) -> None:
        self._sender.stop()
        if connection := self._connections.pop(None, None):
            connection.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _loop(self) -> Loop:
        return None

    def _connect(self) -> _Connection[grpc.Channel, Threads]:
        return _Connection(self._endpoint.open(), Threads())


class AsyncClient(_BaseClient[grpc.aio.Channel, Tasks]):
    """The asyncio client, which may be made before any event loop runs.

    The raw stubs raise `grpc.RpcError`.
    """

    @property
    def channel(self) -> grpc.aio.Channel:
        """The running loop's bare channel, for health checks. It sends no key."""
        return self._connection().channel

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
    def activity(self) -> ActivityServiceAsyncStub:
        return cast("ActivityServiceAsyncStub", self._open().activity)

    @property
    def connections(self) -> ConnectionServiceAsyncStub:
        return cast("ConnectionServiceAsyncStub", self._open().connections)

    @property
    def webhooks(self) -> WebhookServiceAsyncStub:
        return cast("WebhookServiceAsyncStub", self._open().webhooks)

    @property
    def workspace(self) -> WorkspaceServiceAsyncStub:
        return cast("WorkspaceServiceAsyncStub", self._open().workspace)

    def call(self, agent: str, **options: Unpack[CallOptions]) -> AsyncCall:
        """Opens a call on the running loop. Name the caller with `number`, or your own `id`."""
        return AsyncCall(self._resources(), agent, options)

    async def close(self) -> None:
        """Closes the running loop's connection, after waiting for calls that are hanging up."""
        if connection := self._connections.get(self._loop()):
            await connection.runtime.drain()
            self._connections.pop(self._loop(), None)
            await connection.channel.close()
        if all(loop and loop.is_closed() for loop in list(self._connections)):
            self._sender.stop()

    async def __aenter__(self) -> Self:
        self._sender.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _loop(self) -> Loop:
        return asyncio.get_running_loop()

    def _connect(self) -> _Connection[grpc.aio.Channel, Tasks]:
        return _Connection(self._endpoint.open_async(), Tasks())


def _checked(key: str) -> str:
    key = key.strip()
    # gRPC's own complaint about a bad header would print the key.
    if not (key.isascii() and key.isprintable()):
        message = "the key has characters that no key has"
        raise RegularsError(grpc.StatusCode.UNAUTHENTICATED, message, "BAD_KEY")
    return key
