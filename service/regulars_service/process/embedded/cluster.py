"""Makes, starts and stops the PostgreSQL cluster in a data folder."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote

from regulars_service.domain.errors import StartupError
from regulars_service.process.children import Child, came_up, kept_running, succeeds
from regulars_service.process.embedded.programs import postgres_programs
from regulars_service.process.folders import move_durably, opened, socket_path_to, try_lock
from regulars_service.process.signals import pause

_USER = "regulars"
_PORT = 5432  # Only names the socket.
_LEFTOVER_SECONDS = 60

_CONFIGURATION = {
    "listen_addresses": "",
    "port": str(_PORT),
    "unix_socket_directories": ".",
    "unix_socket_permissions": "0700",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "jit": "off",
    # The default is for spinning disks, and would have Recall scan a small table whole.
    "random_page_cost": "1.1",
    # An error's text, statement and detail can all quote a row. LOG ranks above ERROR here.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_parameter_max_length": "0",
    "log_checkpoints": "off",
}


def cluster_folder(data_dir: Path) -> Path:
    return data_dir / "postgres"


@contextmanager
def cluster_url(data_dir: Path) -> Iterator[str]:
    """Yields the URL at which this user account reaches the cluster while it runs."""
    with socket_path_to(cluster_folder(data_dir)) as sockets:
        yield f"postgresql://{_USER}@/postgres?host={quote(str(sockets))}&port={_PORT}"


@contextmanager
def embedded_postgres(
    data_dir: Path, cache_dir: Path, configuration: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Runs the cluster of a data folder that the caller has locked, and yields its URL."""
    cluster = _Cluster(
        folder=cluster_folder(data_dir),
        programs=postgres_programs(cache_dir),
        log=data_dir / "postgres.log",
        configuration={**_CONFIGURATION, **(configuration or {})},
    )
    if not cluster.folder.exists():
        cluster.create()
    with kept_running("postgres", cluster.running), cluster_url(data_dir) as url:
        yield url


@dataclass(frozen=True)
class _Cluster:
    folder: Path
    programs: Path
    log: Path
    configuration: Mapping[str, str]

    def create(self) -> None:
        for abandoned in self.folder.parent.glob(".initdb-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(mkdtemp(prefix=".initdb-", dir=self.folder.parent))
        options = [f"--username={_USER}", "--auth-local=trust", "--auth-host=reject"]
        options += ["--encoding=UTF8", "--locale=C"]
        options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        if not succeeds(self._spawn("initdb", draft, options)):
            raise self._failure("could not make its files")
        move_durably(draft, self.folder)

    @contextmanager
    def running(self) -> Iterator[Child]:
        options = [f"--{name}={value}" for name, value in self.configuration.items()]
        # Every process of the cluster inherits this lock, so it tells when the last one is gone.
        with opened(self.folder) as lock:
            self._clear_leftovers(lock)
            postgres = self._spawn("postgres", self.folder, options, lock)
        with _stopped_with_this_process(postgres):
            if not came_up(postgres, self._is_ready):
                raise self._failure("did not start")
            yield postgres

    def _clear_leftovers(self, lock: int) -> None:
        """Stops what a killed server left running, and removes stale lock files."""
        if not try_lock(lock):
            with suppress(IndexError, ValueError, ProcessLookupError):
                os.kill(int(self._status()[0]), signal.SIGINT)
            deadline = time.monotonic() + _LEFTOVER_SECONDS
            while not try_lock(lock):
                if time.monotonic() > deadline:
                    raise StartupError(f"An earlier PostgreSQL is still using {self.folder}.")
                pause()
        # PostgreSQL would trust these if their process id had since gone to another program.
        for name in ("postmaster.pid", f".s.PGSQL.{_PORT}.lock"):
            (self.folder / name).unlink(missing_ok=True)

    def _status(self) -> list[str]:
        try:
            return (self.folder / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _is_ready(self) -> bool:
        return "ready" in map(str.strip, self._status()[-1:])

    def _spawn(self, program: str, folder: Path, options: list[str], *inherited: int) -> Child:
        is_root = os.geteuid() == 0
        user, group = _unprivileged_owner(folder) if is_root else (None, None)
        # The child enters the folder while it is still root, so it can reach the folder even if the
        # parent folders are private.
        location = "/proc/self/cwd" if is_root and sys.platform == "linux" else folder
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [self.programs / program, "-D", location, *options],
                cwd=folder,
                env={"LC_ALL": "C", "PATH": os.defpath},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                pass_fds=inherited,
                user=user,
                group=group,
                extra_groups=[] if is_root else None,
                # Ctrl-C must not reach it: it has to outlive the requests still in flight.
                start_new_session=True,
            )

    def _failure(self, what: str) -> StartupError:
        lines = self.log.read_text(errors="replace").splitlines()[-5:]
        return StartupError("\n  ".join([f"PostgreSQL {what}. From {self.log}:", *lines]))


def _unprivileged_owner(folder: Path) -> tuple[int, int]:
    """Returns the folder's user and group ids, after giving it to `nobody` if it was root's."""
    if folder.stat().st_uid == 0:
        nobody = pwd.getpwnam("nobody")
        for path in (*folder.rglob("*"), folder):
            os.lchown(path, nobody.pw_uid, nobody.pw_gid)
    return folder.stat().st_uid, folder.stat().st_gid


@contextmanager
def _stopped_with_this_process(postgres: Child) -> Iterator[None]:
    # If this process is killed the pipe closes unwritten, and the shell stops PostgreSQL.
    with subprocess.Popen(
        ["/bin/sh", "-c", 'read -r _ || kill -INT "$0"', str(postgres.pid)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as watchdog:
        try:
            yield
        finally:
            postgres.send_signal(signal.SIGINT)
            postgres.wait()
            watchdog.communicate(b"\n")
