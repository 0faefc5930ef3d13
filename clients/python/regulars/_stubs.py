"""The generated stubs, with a key bound to every method."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import grpc

from regulars.v1 import (
    activity_pb2_grpc,
    connection_pb2_grpc,
    contact_pb2_grpc,
    memory_pb2_grpc,
    policy_pb2_grpc,
    webhook_pb2_grpc,
    workspace_pb2_grpc,
)

# Without a default, a server that has gone silent would hold its caller for ever.
_UNARY_SECONDS = 60.0


class Stubs:
    """The services' stubs for one channel and key, each built on first use.

    It stands in for the channel while a stub is built, to bind the key to each method. A gRPC
    interceptor would do the same at a cost on every request; binding costs nothing.
    """

    def __init__(self, channel: grpc.Channel | grpc.aio.Channel, key: str) -> None:
        self.channel = channel
        self._metadata = (("authorization", f"Bearer {key}"),) if key else ()

    @cached_property
    def memory(self) -> Any:
        return self._build(memory_pb2_grpc.MemoryServiceStub)

    @cached_property
    def policy(self) -> Any:
        return self._build(policy_pb2_grpc.PolicyServiceStub)

    @cached_property
    def contacts(self) -> Any:
        return self._build(contact_pb2_grpc.ContactServiceStub)

    @cached_property
    def activity(self) -> Any:
        return self._build(activity_pb2_grpc.ActivityServiceStub)

    @cached_property
    def connections(self) -> Any:
        return self._build(connection_pb2_grpc.ConnectionServiceStub)

    @cached_property
    def webhooks(self) -> Any:
        return self._build(webhook_pb2_grpc.WebhookServiceStub)

    @cached_property
    def workspace(self) -> Any:
        return self._build(workspace_pb2_grpc.WorkspaceServiceStub)

    def unary_unary(self, *args: Any, **kwargs: Any) -> _Method:
        return _Method(self.channel.unary_unary(*args, **kwargs), self._metadata, _UNARY_SECONDS)

    def unary_stream(self, *args: Any, **kwargs: Any) -> _Method:
        return _Method(self.channel.unary_stream(*args, **kwargs), self._metadata, None)

    def _build(self, stub: Callable[[Any], object]) -> object:
        return stub(self)


class _Method:
    """A gRPC method that sends the key along with whatever metadata it is given."""

    def __init__(
        self, method: Any, metadata: tuple[tuple[str, str], ...], timeout: float | None
    ) -> None:
        self._method = method
        self._timeout = timeout
        self._metadata = metadata

    def __call__(self, request: object, **kwargs: Any) -> Any:
        return self._send(self._method, request, **kwargs)

    @property
    def future(self) -> Callable[..., Any]:
        return partial(self._send, self._method.future)

    @property
    def with_call(self) -> Callable[..., Any]:
        return partial(self._send, self._method.with_call)

    def _send(self, send: Any, request: object, *, metadata: Any = None, **kwargs: Any) -> Any:
        kwargs.setdefault("timeout", self._timeout)
        return send(request, metadata=(*self._metadata, *(metadata or ())), **kwargs)
