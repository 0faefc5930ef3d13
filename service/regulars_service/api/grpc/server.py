"""The gRPC server: every RPC in the protos behind the gate, plus health and reflection."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import grpc
from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from regulars_service.api.gate import Gate
from regulars_service.api.grpc import calls
from regulars_service.api.routes import SERVICES, Route
from regulars_service.domain import limits
from regulars_service.domain.errors import StartupError

_OPTIONS = [
    # This is on by default, which lets a second server bind the same port with no error.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", limits.BYTES_A_REQUEST),
    # Finds the watchers whose machines have vanished, and lets clients do the same.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
]


class GrpcServer:
    def __init__(self, gate: Gate, routes: Sequence[Route]) -> None:
        self._gate = gate
        self._serving = False
        self._health = health.aio.HealthServicer()
        # gRPC itself turns calls away past this queue, far more cheaply than Python can.
        queue = [
            (f"grpc.server.max_pending_requests{limit}", gate.largest_burst)
            for limit in ("", "_hard_limit")
        ]
        self._server = grpc.aio.server(options=_OPTIONS + queue)
        for service in SERVICES:
            methods = {r.rpc: _method(gate, r) for r in routes if r.service == service.full_name}
            generic = grpc.method_handlers_generic_handler(service.full_name, methods)
            self._server.add_generic_rpc_handlers([generic])
            # Gives each RPC a queue of its own in gRPC, so Recall never waits behind the others.
            self._server.add_registered_method_handlers(service.full_name, methods)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [service.full_name for service in SERVICES]
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )

    async def start(
        self, listen: str, credentials: grpc.ServerCredentials | None, local_socket: Path
    ) -> int:
        try:
            if credentials:
                port = self._server.add_secure_port(listen, credentials)
            else:
                port = self._server.add_insecure_port(listen)
            self._server.add_insecure_port(f"unix:{local_socket}")
        except RuntimeError:
            raise StartupError(f"Can't listen on {listen}. Is another server there?") from None
        await self.set_serving(True)
        await self._server.start()
        return port

    async def set_serving(self, serving: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        if serving == self._serving:
            return
        self._serving = serving
        for name in ("", *(service.full_name for service in SERVICES)):
            await self._health.set(name, statuses.SERVING if serving else statuses.NOT_SERVING)

    async def stop(self, grace_seconds: float) -> None:
        """Takes no more requests, and finishes those in flight."""
        await self._health.enter_graceful_shutdown()
        stopping = asyncio.ensure_future(self._server.stop(grace_seconds))
        await self._gate.drain(grace_seconds)
        # Idle streams, such as a load balancer's health watch, would use up the whole grace.
        await asyncio.wait([stopping], timeout=1)
        await self._server.stop(0)
        await stopping


def _method(gate: Gate, route: Route) -> "grpc.RpcMethodHandler[bytes, Message]":
    serialize = route.response_type.SerializeToString
    if route.streams:
        return grpc.unary_stream_rpc_method_handler(calls.stream(gate, route), None, serialize)
    return grpc.unary_unary_rpc_method_handler(calls.unary(gate, route), None, serialize)
