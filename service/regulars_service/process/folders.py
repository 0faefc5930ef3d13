"""The data folder: its lock, the owner key in it, and paths short enough for its sockets."""

import fcntl
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from regulars_service.domain.errors import StartupError
from regulars_service.rules.credentials import new_key

# A socket's path has about 100 bytes, and libpq and gRPC read meaning into some punctuation.
_FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,80}")


class FolderInUse(StartupError):
    pass


@contextmanager
def opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def try_lock(descriptor: int) -> bool:
    """Takes a lock that lasts until every process with this descriptor closes it or dies."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data_dir / "server.lock").open("a")
    except OSError as error:
        raise StartupError(
            f"REGULARS_DATA_DIR: cannot use {data_dir} as a folder: {error.strerror}."
        ) from None
    with lock:
        if not try_lock(lock.fileno()):
            raise FolderInUse(
                f"Another Regulars server is using {data_dir}. "
                "Stop it, or set REGULARS_DATA_DIR to another folder."
            )
        yield


def owner_key(data_dir: Path) -> str:
    """Returns the owner key in a locked data folder, and makes it on first use."""
    path = data_dir / "owner.key"
    if not path.exists():
        with written_privately(path) as draft:
            draft.write_text(f"{new_key()}\n")
    key = path.read_text(errors="replace").strip()
    if not is_usable_key(key):
        raise StartupError(f"{path} holds no usable key. Delete it, or set REGULARS_OWNER_KEY.")
    return key


def is_usable_key(key: str) -> bool:
    """Whether the key can be sent in an authorization header."""
    return re.fullmatch(r"[!-~]+", key) is not None


@contextmanager
def written_privately(path: Path) -> Iterator[Path]:
    """Yields a temporary file with mode 0600, which then becomes `path` whole or not at all."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file)
        move_durably(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move_durably(source: Path, target: Path) -> None:
    source.rename(target)
    with opened(target.parent) as parent:
        os.fsync(parent)


@contextmanager
def socket_path_to(folder: Path) -> Iterator[Path]:
    """Yields the folder, or a private link to it if its path won't do for a Unix socket."""
    if _FIT_FOR_SOCKETS.fullmatch(str(folder)):
        yield folder
        return
    # TMPDIR is not used, since its path may be just as unfit.
    with TemporaryDirectory(prefix="regulars-", dir="/tmp") as name, opened(Path(name)) as holder:
        try_lock(holder)  # systemd's cleaner leaves locked folders alone.
        link = Path(name, "link")
        link.symlink_to(folder)
        yield link


@contextmanager
def local_socket(data_dir: Path) -> Iterator[Path]:
    """Yields the path of the server's plaintext socket, for its console and its health check."""
    with socket_path_to(data_dir.expanduser().absolute() / "run") as folder:
        yield folder / "grpc.sock"
