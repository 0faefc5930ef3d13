"""`regulars serve`: brings up everything that a server needs, and takes it down in order."""

import asyncio
import gc
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial

import structlog
import uvloop
from prometheus_client import start_http_server

from regulars_service.domain.errors import StartupError
from regulars_service.process import folders
from regulars_service.process.children import kept_running
from regulars_service.process.configuration import read_settings
from regulars_service.process.console import console
from regulars_service.process.embedded.cluster import embedded_postgres
from regulars_service.process.logs import configure_logging
from regulars_service.process.network import Address, Listeners, PortInUse, Tls
from regulars_service.process.signals import interruptible_task, note_stop_signals
from regulars_service.process.welcome import welcome
from regulars_service.settings import Settings

log = structlog.get_logger()

# Connections of the embedded PostgreSQL beyond the server's pool: replicas, backups and psql.
_SPARE_CONNECTIONS = 100


def main() -> int:
    # gRPC's own log bypasses ours, and its fork handlers only hinder starting children.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    # NumPy's idle threads spin, on the core that embeds queries.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    note_stop_signals()
    try:
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            settings = read_settings()
            configure_logging(settings.log_level.lower())
            _serve(settings, stack)
    except (StartupError, OSError) as error:
        print(f"regulars: {error}", file=sys.stderr)
        return 1
    return 0


def _serve(settings: Settings, stack: ExitStack) -> None:
    listeners = Listeners.of(settings)
    stack.enter_context(folders.locked(settings.data_dir))
    listeners = _vacant(listeners, settings)
    listeners, http_sockets = _with_http_sockets(listeners, settings, stack)
    if listeners.metrics:
        stack.enter_context(_metrics(listeners.metrics, listeners.tls))
    key = (
        settings.owner_key.get_secret_value()
        if settings.owner_key
        else folders.owner_key(settings.data_dir)
    )
    if settings.database_url:
        database_url = settings.database_url.get_secret_value()
    else:
        limit = {"max_connections": str(settings.database_connections + _SPARE_CONNECTIONS)}
        database_url = stack.enter_context(
            embedded_postgres(settings.data_dir, settings.cache_dir, limit)
        )
    local_socket = stack.enter_context(folders.local_socket(settings.data_dir))
    local_socket.parent.resolve().mkdir(mode=0o700, exist_ok=True)
    if listeners.console:
        run = partial(console, listeners.console, local_socket, listeners.tls)
        try:
            stack.enter_context(kept_running("console", run))
        except PortInUse as error:  # Taken just now, by a replica that started with this one.
            listeners = _without("console", listeners, settings, error)

    # Loading these takes seconds, which a refusal above should not wait for.
    import grpc

    from regulars_service.app import running

    credentials = None
    if tls := listeners.tls:
        credentials = grpc.ssl_server_credentials([tls.key_and_chain()])

    resolved = {
        "listen": str(listeners.grpc),
        "public_url": settings.public_url or (listeners.http and listeners.url(listeners.http)),
        "tls_cert": tls and tls.cert,
        "tls_key": tls and tls.key,
    }

    async def until_stopped() -> None:
        with suppress(asyncio.CancelledError), interruptible_task() as stopped:
            async with running(
                settings.model_copy(update=resolved),
                database_url=database_url,
                owner_key=key,
                credentials=credentials,
                local_socket=local_socket,
                http_sockets=http_sockets,
            ):
                _shorten_pauses()
                log.info("serving", address=str(listeners.grpc), tls=bool(tls))
                print(welcome(settings, listeners), flush=True)
                await stopped()
                log.info("stopping")

    uvloop.run(until_stopped())
    log.info("stopped")


def _shorten_pauses() -> None:
    # A Recall lets go of the GIL many times, and a busy thread would keep it for 5 ms each time.
    sys.setswitchinterval(0.0001)
    # A full collection would otherwise walk every imported module, often.
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)


def _vacant(listeners: Listeners, settings: Settings) -> Listeners:
    grpc, metrics = listeners.grpc.vacant(), listeners.metrics and listeners.metrics.vacant()
    listeners = replace(listeners, grpc=grpc, metrics=metrics)
    try:
        return replace(listeners, console=listeners.console and listeners.console.vacant())
    except PortInUse as error:
        return _without("console", listeners, settings, error)


def _with_http_sockets(
    listeners: Listeners, settings: Settings, stack: ExitStack
) -> tuple[Listeners, list[socket.socket]]:
    if listeners.http is None:
        return listeners, []
    try:
        sockets = stack.enter_context(listeners.http.listening())
    except PortInUse as error:
        return _without("http", listeners, settings, error), []
    bound = replace(listeners.http, port=sockets[0].getsockname()[1])
    return replace(listeners, http=bound), sockets


def _without(name: str, listeners: Listeners, settings: Settings, error: PortInUse) -> Listeners:
    """Returns the listeners without `name`, whose default port is taken.

    This lets a second replica start on one machine. If the address was set explicitly, `error` is
    raised instead.
    """
    if f"{name}_listen" in settings.model_fields_set:
        raise error
    cause = f"its default port is in use; set REGULARS_{name.upper()}_LISTEN"
    log.warning(f"{name}_off", cause=cause)
    return replace(listeners, http=None) if name == "http" else replace(listeners, console=None)


@contextmanager
def _metrics(address: Address, tls: Tls | None) -> Iterator[None]:
    cert, key = (str(tls.cert), str(tls.key)) if tls else (None, None)
    server, _ = start_http_server(address.port, address.host, certfile=cert, keyfile=key)
    with server:
        try:
            yield
        finally:
            server.shutdown()
