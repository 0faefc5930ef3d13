"""Runs the app under uvicorn for as long as the parent process lives."""

import os
import socket
import stat
import sys
import threading
from ipaddress import ip_address

import uvicorn

from regulars_console.app import create_app

STDIN = 0


def serve(host: str, port: int, server: str, tls_cert: str | None, tls_key: str | None) -> None:
    config = uvicorn.Config(
        create_app(server),
        ssl_certfile=tls_cert,
        ssl_keyfile=tls_key,
        # URLs stay out of the log, since anyone can type a phone number into one.
        access_log=False,
        log_level="error",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    try:
        config.load()
    except OSError as error:
        sys.exit(f"The console can't use its TLS certificate and key: {error}")
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not (tls_cert or ip_address(address[0]).is_loopback or _plaintext_is_allowed()):
            sys.exit(
                f"{host} is reachable from other machines, so it needs --tls-cert and --tls-key. "
                "Where something else encrypts the traffic, set REGULARS_ALLOW_PLAINTEXT=true."
            )
        listener = socket.create_server(address, family=family)
    except OSError as error:
        sys.exit(f"The console can't listen on {host}:{port}: {error.strerror}")
    # Accepted sockets inherit this. Without it a page's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    web = uvicorn.Server(config)
    if stat.S_ISFIFO(os.fstat(STDIN).st_mode):
        threading.Thread(target=_stop_when_stdin_closes, args=[web], daemon=True).start()
    web.run([listener])


def _plaintext_is_allowed() -> bool:
    said = os.environ.get("REGULARS_ALLOW_PLAINTEXT", "").lower()
    return said in ("1", "true", "t", "yes", "y", "on")


def _stop_when_stdin_closes(web: uvicorn.Server) -> None:
    """Stops the server when stdin closes, as it does however the parent dies, even by kill -9."""
    while os.read(STDIN, 1024):
        pass
    web.should_exit = True
