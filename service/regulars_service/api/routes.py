"""Pairs each RPC in the protos with its handler."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from regulars.v1 import (
    activity_pb2,
    connection_pb2,
    contact_pb2,
    errors_pb2,
    memory_pb2,
    policy_pb2,
    webhook_pb2,
    workspace_pb2,
)
from regulars_service.domain.errors import StartupError
from regulars_service.rules.access import RULES

_FILES = (
    memory_pb2,
    policy_pb2,
    contact_pb2,
    activity_pb2,
    connection_pb2,
    webhook_pb2,
    workspace_pb2,
    # It has no service, but reflection should know of it.
    errors_pb2,
)
SERVICES = [service for file in _FILES for service in file.DESCRIPTOR.services_by_name.values()]


class Route(NamedTuple):
    service: str
    rpc: str
    request_type: type[Message]
    response_type: type[Message]
    streams: bool
    handler: Any


def routes(handlers: Sequence[object]) -> list[Route]:
    """Returns a route for each RPC. Each of `handlers` has methods that are named after RPCs."""
    found = []
    for service in SERVICES:
        for method in service.methods:
            if (rpc := method.name) not in RULES:
                raise StartupError(f"{rpc} has no access rule.")
            (handler,) = (getattr(group, rpc) for group in handlers if hasattr(group, rpc))
            types = GetMessageClass(method.input_type), GetMessageClass(method.output_type)
            found.append(Route(service.full_name, rpc, *types, method.server_streaming, handler))
    return found
