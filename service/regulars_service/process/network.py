"""The addresses that the server may listen on, and its TLS certificate."""

import errno
import ipaddress
import re
import socket
import ssl
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from regulars_service.domain.errors import StartupError
from regulars_service.settings import Settings

_HOST_AND_PORT = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+)):([0-9]{1,5})")


class PortInUse(StartupError):
    pass


@dataclass(frozen=True)
class Tls:
    cert: Path
    key: Path

    def key_and_chain(self) -> tuple[bytes, bytes]:
        # Windows editors add a byte order mark, which OpenSSL skips and gRPC does not.
        key, chain = (path.read_bytes().removeprefix(BOM_UTF8) for path in (self.key, self.cert))
        return key, chain


@dataclass(frozen=True)
class Address:
    variable: str
    host: str
    port: int

    @staticmethod
    def parse(variable: str, text: str) -> "Address":
        match = _HOST_AND_PORT.fullmatch(text.strip())
        if not match or int(match[3]) > 65535:
            raise StartupError(f"{variable}: write it as HOST:PORT, such as 127.0.0.1:50051.")
        return Address(variable, match[1] or match[2], int(match[3]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def is_loopback(self) -> bool:
        return all(ipaddress.ip_address(ip).is_loopback for _, ip in self._resolve())

    def from_this_machine(self) -> "Address":
        return replace(self, host={"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def vacant(self) -> "Address":
        """Returns this address, with port 0 replaced by a free one.

        Raises StartupError if it can't be listened on.
        """
        with self.listening() as sockets:
            return replace(self, port=sockets[0].getsockname()[1])

    @contextmanager
    def listening(self) -> Iterator[list[socket.socket]]:
        """Yields a socket for each of the host's addresses."""
        port, sockets, failures = self.port, [], []
        with ExitStack() as stack:
            for family, ip in dict.fromkeys(self._resolve()):
                try:
                    # As in gRPC, "[::]" takes IPv4 connections too.
                    made = socket.create_server(
                        (ip, port), family=family, dualstack_ipv6=ip == "::"
                    )
                except (OSError, ValueError) as error:
                    if getattr(error, "errno", None) == errno.EADDRINUSE:
                        raise PortInUse(
                            f"{self} is already in use, perhaps by another Regulars server. "
                            f"Stop it, or set {self.variable} to another port."
                        ) from None
                    failures.append(getattr(error, "strerror", error))
                else:
                    sockets.append(stack.enter_context(made))
                    port = made.getsockname()[1]
            # "localhost" may name an IPv6 address on a machine that has none.
            if not sockets:
                raise StartupError(f"{self.variable}: cannot listen on {self}: {failures[0]}.")
            yield sockets

    def accepts(self) -> bool:
        target = self.from_this_machine()
        try:
            socket.create_connection((target.host, target.port), timeout=1).close()
        except OSError:
            return False
        return True

    def _resolve(self) -> list[tuple[socket.AddressFamily, str]]:
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise StartupError(f"{self.variable}: the host {self.host} is unknown.") from None
        return [(family, str(address[0])) for family, _, _, _, address in found]


@dataclass(frozen=True)
class Listeners:
    grpc: Address
    http: Address | None
    console: Address | None
    metrics: Address | None
    tls: Tls | None

    @staticmethod
    def of(settings: Settings) -> "Listeners":
        listeners = Listeners(
            grpc=Address.parse("REGULARS_LISTEN", settings.listen),
            http=_unless_off("REGULARS_HTTP_LISTEN", settings.http_listen),
            console=_unless_off("REGULARS_CONSOLE_LISTEN", settings.console_listen),
            metrics=_unless_off("REGULARS_METRICS_LISTEN", settings.metrics_listen),
            tls=_checked_tls(settings),
        )
        addresses = (listeners.grpc, listeners.http, listeners.console, listeners.metrics)
        for address in filter(None, addresses):
            if not (listeners.tls or settings.allow_plaintext or address.is_loopback()):
                raise StartupError(
                    f"{address.variable}: {address} is reachable from other machines, so it needs "
                    "REGULARS_TLS_CERT and REGULARS_TLS_KEY. Where something else encrypts the "
                    "traffic, set REGULARS_ALLOW_PLAINTEXT=true."
                )
        return listeners

    def url(self, address: Address) -> str:
        return f"{'https' if self.tls else 'http'}://{address.from_this_machine()}"


def _unless_off(variable: str, text: str) -> Address | None:
    return None if text.strip().lower() == "off" else Address.parse(variable, text)


def _checked_tls(settings: Settings) -> Tls | None:
    if settings.tls_cert is None and settings.tls_key is None:
        return None
    tls = Tls(
        cert=_readable("REGULARS_TLS_CERT", settings.tls_cert),
        key=_readable("REGULARS_TLS_KEY", settings.tls_key),
    )
    try:
        # The empty password stops OpenSSL from prompting for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls.cert, tls.key, password="")
    except ssl.SSLError:
        raise StartupError(
            "REGULARS_TLS_CERT and REGULARS_TLS_KEY must be a certificate chain and its own "
            "private key, both in PEM form, with no passphrase."
        ) from None
    return tls


def _readable(variable: str, path: Path | None) -> Path:
    if path is None:
        raise StartupError(f"{variable} is not set. TLS needs both a certificate and its key.")
    path = path.expanduser()
    try:
        path.open("rb").close()
    except OSError as error:
        raise StartupError(f"{variable}: cannot read {path}: {error.strerror}.") from None
    return path
