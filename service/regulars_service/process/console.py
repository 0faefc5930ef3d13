"""Runs the web console as a child process, so that it never takes the GIL from a Recall."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regulars_service.domain.errors import StartupError
from regulars_service.process.children import Child, came_up
from regulars_service.process.network import Address, Tls

_STOP_SECONDS = 5


@contextmanager
def console(address: Address, server_socket: Path, tls: Tls | None) -> Iterator[Child]:
    command = [sys.executable, "-P", "-m", "regulars_console"]
    command += ["--listen", str(address.vacant()), "--server", f"unix:{server_socket}"]
    if tls:
        command += ["--tls-cert", str(tls.cert), "--tls-key", str(tls.key)]
    # The console exits when its standard input closes, which happens even if this process is
    # killed.
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
        try:
            if not came_up(child, address.accepts):
                address.vacant()  # Names the cause, if that is the port.
                raise StartupError(f"The console did not start on {address}.")
            yield child
        finally:
            try:
                child.communicate(timeout=_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
