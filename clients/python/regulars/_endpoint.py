"""Where the server is, and how to reach it safely."""

import ipaddress
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import grpc

_DEFAULT_ADDRESS = "127.0.0.1:50051"
# A server that listens everywhere is reached on loopback.
_WILDCARDS = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "[::]": "[::1]"}
_YES = {"1", "true", "t", "yes", "y", "on"}
_OPTIONS: dict[str, int | str] = {
    "grpc.max_receive_message_length": 64 * 1024 * 1024,
    # gRPC's own back-off grows to two minutes, which would outlast a restart by whole calls.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1_000,
    "grpc.dns_min_time_between_resolutions_ms": 1_000,
    # Notices a connection that a NAT or load balancer dropped without a word.
    "grpc.keepalive_time_ms": 60_000,
    "grpc.keepalive_timeout_ms": 10_000,
    # These two keep the connection up between calls, and reopen it when it is lost.
    "grpc.client_idle_timeout_ms": 2**31 - 1,
    "grpc.lb_policy_name": "round_robin",
    "grpc.use_local_subchannel_pool": 1,
}


def setting(name: str) -> str:
    return os.environ.get(f"REGULARS_{name}", "").strip()


@dataclass(frozen=True)
class Endpoint:
    address: str
    credentials: grpc.ChannelCredentials | None
    options: tuple[tuple[str, int | str], ...]

    @classmethod
    def resolve(
        cls, address: str | None, tls: bool | None, ca: str | Path | None, server_name: str | None
    ) -> Self:
        address = address or setting("ADDRESS")
        ca = ca or setting("TLS_CA")
        if not address:
            # These are the settings of a server on this machine, so its certificate is trusted.
            address = _reachable(setting("LISTEN") or _DEFAULT_ADDRESS)
            ca = ca or setting("TLS_CERT")
        if address.startswith(("http://", "https://", "grpc://", "grpcs://")):
            raise ValueError("the address is HOST:PORT or unix:PATH, not a URL")
        local = _is_local(address)
        if tls is None:
            tls = bool(ca) or not (local or setting("ALLOW_PLAINTEXT").lower() in _YES)

        options = dict(_OPTIONS)
        if local:
            options["grpc.enable_http_proxy"] = 0
        if not tls:
            return cls(address, None, tuple(options.items()))
        if server_name := server_name or setting("TLS_SERVER_NAME"):
            options["grpc.ssl_target_name_override"] = server_name
        roots = Path(ca).read_bytes() if ca else None
        return cls(address, grpc.ssl_channel_credentials(roots), tuple(options.items()))

    def open(self) -> grpc.Channel:
        if self.credentials is None:
            return grpc.insecure_channel(self.address, self.options)
        return grpc.secure_channel(self.address, self.credentials, self.options)

    def open_async(self) -> grpc.aio.Channel:
        if self.credentials is None:
            return grpc.aio.insecure_channel(self.address, self.options)
        return grpc.aio.secure_channel(self.address, self.credentials, self.options)


def _reachable(listen: str) -> str:
    host, _, port = listen.rpartition(":")
    return f"{_WILDCARDS[host]}:{port}" if host in _WILDCARDS else listen


def _is_local(address: str) -> bool:
    if address.startswith("unix:"):
        return True
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
