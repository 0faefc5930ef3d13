"""Finding the server and the key, and saying quickly when either is missing."""

import os
import socket
import time
from pathlib import Path

from regulars import Client, local
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import say
from regulars.v1.workspace_pb2 import GetWorkspaceRequest

_SECONDS_TO_CONNECT = 5
# A first start downloads PostgreSQL and the embedder.
_SECONDS_TO_START = 600


def connect(address: str | None, key_file: Path | None, tls_ca: Path | None) -> Client:
    address = address or _setting("ADDRESS") or None
    here = _is_this_machine(address or local.listen())
    ca = tls_ca or _setting("TLS_CA") or None
    name = None
    if here and (cert := _setting("TLS_CERT")):
        ca = ca or Path(cert).expanduser()
        name = _setting("TLS_SERVER_NAME") or _name_in(Path(cert).expanduser())
    try:
        client = Client(address, "", tls_ca=ca, tls_server_name=name, outbox="off")
    except ValueError as error:
        raise Failure(f"Can't connect: {error}.", Exit.BAD_INPUT) from None
    if here:
        _await_port(client.address)
    client = client.with_key(_key(key_file, here, client.address))
    with refusal_of(Exit.UNREACHABLE) as refused:
        client.workspace.GetWorkspace(GetWorkspaceRequest(), timeout=_SECONDS_TO_CONNECT)
    if refused:
        client.close()
        raise _out_of_reach(client, refused[0])
    return client


def _setting(name: str) -> str:
    return os.environ.get(f"REGULARS_{name}", "").strip()


def _key(key_file: Path | None, here: bool, address: str) -> str:
    if key_file:
        return key_file.read_text("utf-8-sig", errors="replace")
    if key := _setting("KEY") or _setting("OWNER_KEY"):
        return key
    if not here:
        hint = "Set REGULARS_KEY, or give --key-file. This machine's owner key is not sent there."
        raise Failure(f"There is no key for {address}.", Exit.DENIED, hint)
    if key := local.owner_key():
        return key
    hint = "Set REGULARS_DATA_DIR as the server has it, or set REGULARS_KEY."
    raise Failure(f"There is no owner key in {local.data_dir()}.", Exit.DENIED, hint)


def _host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 65536):
        hint = "Write it as HOST:PORT, such as 127.0.0.1:50051."
        raise Failure(f"The address {address} has no port.", Exit.BAD_INPUT, hint)
    return host.strip("[]"), int(port)


def _is_this_machine(address: str) -> bool:
    """Whether a server on this machine could listen on the address."""
    if address.startswith("unix:"):
        return True
    host, _ = _host_and_port(address)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.bind((host, 0))
    except (OSError, TypeError):
        return False
    return True


def _name_in(cert: Path) -> str | None:
    """Returns a host name from the local server's certificate, which is seldom for 127.0.0.1."""
    from cryptography import x509

    try:
        extensions = x509.load_pem_x509_certificates(cert.read_bytes())[0].extensions
        names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (ValueError, x509.ExtensionNotFound):
        return None
    hosts = names.get_values_for_type(x509.DNSName)
    return hosts[0].replace("*", "regulars") if hosts else None


def _await_port(address: str) -> None:
    if address.startswith("unix:") or _accepts(address):
        return
    # `regulars serve & regulars demo` may get here first.
    time.sleep(0.3)
    if local.is_announced(address):
        say("Waiting for the server to start…", err=True)
    deadline = time.monotonic() + _SECONDS_TO_START
    while not _accepts(address):
        if not local.is_announced(address) or time.monotonic() > deadline:
            hint = "Start one with `regulars serve`, or name another with REGULARS_ADDRESS."
            raise Failure(f"No server is running at {address}.", Exit.UNREACHABLE, hint)
        time.sleep(0.1)


def _accepts(address: str) -> bool:
    try:
        socket.create_connection(_host_and_port(address), _SECONDS_TO_CONNECT).close()
    except OSError:
        return False
    return True


def _out_of_reach(client: Client, cause: Failure) -> Failure:
    if cause.reason != Exit.UNREACHABLE.name:
        return cause
    hint = (
        "It was tried over TLS. Give a private authority with REGULARS_TLS_CA; for a server "
        "without TLS, set REGULARS_ALLOW_PLAINTEXT=true."
        if client.tls
        else "It was tried without TLS. If the server has TLS, set REGULARS_TLS_CA."
    )
    return Failure(f"Can't reach {client.address}: {cause.message}", Exit.UNREACHABLE, hint)
