"""The folder in which calls wait for the server, one file each.

A signal handler writes here, so writing takes no lock of this process and logs nothing.
"""

import errno
import hashlib
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from weakref import WeakSet

from google.protobuf.message import DecodeError

from regulars._endpoint import setting
from regulars._log import log
from regulars.v1.entry_pb2 import Caller
from regulars.v1.memory_pb2 import RememberRequest

KEEP_SECONDS = 24 * 60 * 60

_OFF = {"off", "0", "false", "no", "none"}
_FOLDER_NAME = re.compile(r"[0-9a-f]{32}")
_FILE_NAME = re.compile(r"\d{20}-[0-9a-f]{16}\.(call|part)")
# Enough to tell lines apart, and the same with or without a country code.
_DIGITS_COMPARED = 7

# A forked child would keep these locked after this process has died.
_held_files: WeakSet[FileIO] = WeakSet()
_held_folders: set[int] = set()


def _drop_inherited_locks() -> None:
    for file in list(_held_files):
        file.close()
    while _held_folders:
        os.close(_held_folders.pop())


if sys.platform != "win32":
    import fcntl

    os.register_at_fork(after_in_child=_drop_inherited_locks)


def outbox_root(given: str | Path | None) -> Path | None:
    """Returns the folder that holds every outbox, or None if there is to be no outbox."""
    name = setting("OUTBOX") if given is None else str(given).strip()
    if name.lower() in _OFF or sys.platform == "win32":
        return None
    try:
        if name:
            return Path(name).expanduser().absolute()
        state = Path(os.environ.get("XDG_STATE_HOME", ""))
        return (state if state.is_absolute() else Path.home() / ".local/state") / "regulars/outbox"
    except RuntimeError:
        log.error("there is no outbox, since this user has no home: set REGULARS_OUTBOX")
        return None


def delete_expired(root: Path) -> int:
    """Deletes the expired files of every address and key, and returns how many."""
    deleted = 0
    with suppress(OSError):
        for path in root.iterdir():
            if _FOLDER_NAME.fullmatch(path.name):
                with suppress(OSError):
                    deleted += Outbox(path).delete_expired()
    return deleted


class Outbox:
    """The calls for one address and key. A locked file is a call that its process still has."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._callers: dict[str, set[str]] = {}
        # Files that are finished with, but that the disk would not delete.
        self._undeleted: set[str] = set()

    @classmethod
    def of(cls, root: Path, address: str, key: str) -> "Outbox":
        return cls(root / hashlib.sha256(f"{address}\n{key}".encode()).hexdigest()[:32])

    def write(self, data: bytes, order: int, *, sync: bool) -> tuple[str, FileIO]:
        """Adds a file, whole or not at all. It is not sent until it is closed."""
        stem = f"{order:020}-{os.urandom(8).hex()}"
        part, name = f"{stem}.part", f"{stem}.call"
        for path in (self.path.parent, self.path):
            with suppress(FileExistsError):
                path.mkdir(0o700, parents=True)
            _check_private(path, os.lstat(path))
        with self._folder() as folder:
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
            file = FileIO(os.open(part, flags, 0o600, dir_fd=folder), "w")
            try:
                _held_files.add(file)
                fcntl.flock(file, fcntl.LOCK_EX)
                write_at(file, 0, data)
                if sync:
                    os.fsync(file)
                os.rename(part, name, src_dir_fd=folder, dst_dir_fd=folder)
            except OSError:
                file.close()
                os.unlink(part, dir_fd=folder)
                raise
            if sync:
                # Some file systems can't sync a folder.
                with suppress(OSError):
                    os.fsync(folder)
        return name, file

    def waiting(self) -> list[str]:
        """Returns the names of the files that are ready to send, oldest first."""
        with suppress(FileNotFoundError), self._folder() as folder:
            names = _names(folder)
            ready = [name for name in names if name.endswith(".call") and _free(folder, name)]
            return [name for name in ready if name not in self._undeleted]
        return []

    def exists(self) -> bool:
        return os.access(self.path, os.F_OK)

    def has(self, name: str) -> bool:
        return name not in self._undeleted and os.access(self.path / name, os.F_OK)

    def has_call_from(self, caller: Caller) -> bool:
        """Whether a waiting call may be from this caller."""
        callers = {}
        with suppress(OSError):
            for name in self.waiting():
                with suppress(OSError, DecodeError):
                    callers[name] = self._callers.get(name) or _marks(self.read(name).caller)
        self._callers = callers
        return not _marks(caller).isdisjoint(set().union(*callers.values()))

    def read(self, name: str) -> RememberRequest:
        with self._folder() as folder, FileIO(os.open(name, os.O_RDONLY, dir_fd=folder)) as file:
            return RememberRequest.FromString(file.readall())

    def delete(self, name: str) -> None:
        try:
            with suppress(FileNotFoundError), self._folder() as folder:
                os.unlink(name, dir_fd=folder)
        except OSError:
            self._undeleted.add(name)

    def delete_expired(self) -> int:
        deleted = 0
        with self._folder() as folder:
            for name in _names(folder):
                with suppress(FileNotFoundError):
                    age = time.time() - os.stat(name, dir_fd=folder).st_mtime
                    if age > KEEP_SECONDS and name not in self._undeleted and _free(folder, name):
                        self.delete(name)
                        deleted += 1
        return deleted

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Makes this the only sender, in any process, or raises BlockingIOError."""
        with self._folder() as folder:
            _held_folders.add(folder)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                yield
            finally:
                _held_folders.discard(folder)

    @contextmanager
    def _folder(self) -> Iterator[int]:
        """Opens the folder, checks that it is private, and yields its descriptor.

        Files are reached through the descriptor, so the folder can't be swapped once checked.
        """
        _check_private(self.path.parent, os.lstat(self.path.parent))
        folder = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            status = os.fstat(folder)
            _check_private(self.path, status)
            if status.st_mode & 0o077:
                os.fchmod(folder, 0o700)
            yield folder
        finally:
            os.close(folder)


def write_at(file: FileIO, offset: int, data: bytes) -> None:
    if os.pwrite(file.fileno(), data, offset) < len(data):
        os.ftruncate(file.fileno(), offset)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _check_private(path: Path, status: os.stat_result) -> None:
    if stat.S_ISLNK(status.st_mode):
        raise PermissionError(f"{path} is a symbolic link")
    if status.st_uid != os.geteuid():
        raise PermissionError(f"{path} belongs to another user")


def _names(folder: int) -> list[str]:
    return sorted(filter(_FILE_NAME.fullmatch, os.listdir(folder)))


def _free(folder: int, name: str) -> bool:
    try:
        with FileIO(os.open(name, os.O_RDONLY, dir_fd=folder)) as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _marks(caller: Caller) -> set[str]:
    digits = "".join(str(int(each)) for each in caller.number if each.isdecimal())
    return {f"id {caller.id.strip()}", f"number {digits[-_DIGITS_COMPARED:]}"} - {"id ", "number "}
