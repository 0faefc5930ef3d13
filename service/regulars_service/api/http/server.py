"""The HTTP server. It shares the event loop, the gate and the handlers with the gRPC server."""

import asyncio
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette import routing
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from regulars_service.api.gate import Gate
from regulars_service.api.http.bodies import Bodies
from regulars_service.api.http.hooks import Hooks
from regulars_service.api.http.rpcs import Rpc
from regulars_service.api.routes import Route
from regulars_service.usecases.connections import HOOK_PATH

# This is longer than a load balancer's idle timeout. Otherwise the balancer could send a request on
# a connection that is closing.
_IDLE_SECONDS = 75


class HttpServer:
    def __init__(self, gate: Gate, routes: Sequence[Route], bodies: Bodies, hooks: Hooks) -> None:
        self.serving = True
        self._rpcs = {
            path: routing.Route(path, Rpc(gate, bodies, route), methods=["POST"])
            for route in routes
            for path in [f"/{route.service}/{route.rpc}"]
        }
        others = [
            routing.Route(HOOK_PATH, hooks.receive, methods=["POST"]),
            routing.Route("/health", self._health),
            routing.Route("/openapi.json", _description),
        ]
        self._others = routing.Router(others, redirect_slashes=False, default=_NOT_FOUND)
        self._running: tuple[uvicorn.Server, asyncio.Task[None]] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._rpcs.get(scope["path"], self._others)(scope, receive, send)

    def start(self, listeners: list[socket.socket], cert: Path | None, key: Path | None) -> None:
        config = uvicorn.Config(
            self,
            http="httptools",
            ws="none",
            lifespan="off",
            ssl_certfile=cert,
            ssl_keyfile=key,
            # A webhook's path holds its platform connection's id, so paths are not logged.
            access_log=False,
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_IDLE_SECONDS,
        )
        server = _WithoutSignals(config)
        self._running = server, asyncio.create_task(server.serve(listeners))

    async def stop(self, grace_seconds: float) -> None:
        """Takes no more requests, and finishes those in flight."""
        if self._running:
            server, task = self._running
            server.config.timeout_graceful_shutdown = round(grace_seconds)
            server.should_exit = True
            await task

    async def _health(self, _: Request) -> Response:
        status = "SERVING" if self.serving else "NOT_SERVING"
        return JSONResponse({"status": status}, 200 if self.serving else 503)


class _WithoutSignals(uvicorn.Server):
    """A uvicorn server that handles no signals: the process decides what stops, and when."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


_NOT_FOUND = JSONResponse(
    {"code": "unimplemented", "message": "no such path; /openapi.json lists them"}, 404
)


async def _description(_: Request) -> Response:
    described = files(__package__).joinpath("openapi.json").read_bytes()
    return Response(described, media_type="application/json")
