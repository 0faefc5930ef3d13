"""Where a server on this machine keeps what the command line needs to reach it."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

if sys.platform != "win32":
    import fcntl

DEFAULT_LISTEN = "127.0.0.1:50051"
OWNER_KEY_FILE = "owner.key"


def default_data_dir() -> Path:
    return user_data_path("regulars")


def data_dir() -> Path:
    return Path(os.environ.get("REGULARS_DATA_DIR") or default_data_dir()).expanduser()


def owner_key() -> str:
    """Returns the owner key of `regulars serve` under these settings, or "" before it has one."""
    if key := os.environ.get("REGULARS_OWNER_KEY"):
        return key
    try:
        return (data_dir() / OWNER_KEY_FILE).read_text().strip()
    except FileNotFoundError:
        return ""


def listen() -> str:
    return os.environ.get("REGULARS_LISTEN", "").strip() or DEFAULT_LISTEN


@contextmanager
def announced() -> Iterator[None]:
    """Tells other commands that a server is coming, long before its port opens."""
    with ExitStack() as stack:
        # The server itself reports a folder that it can't use.
        with suppress(OSError):
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
            fcntl.flock(stack.enter_context(_notice(listen()).open("a")), fcntl.LOCK_SH)
        yield


def is_announced(address: str) -> bool:
    try:
        with _notice(address).open() as notice:
            fcntl.flock(notice, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _notice(address: str) -> Path:
    return data_dir() / f"port-{address.rpartition(':')[2]}.lock"
