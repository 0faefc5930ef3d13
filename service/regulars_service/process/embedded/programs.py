"""PostgreSQL's programs, fetched once into the cache folder."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

from platformdirs import site_cache_path

from regulars_service.domain.errors import StartupError
from regulars_service.process.children import succeeds
from regulars_service.process.folders import opened, try_lock
from regulars_service.process.signals import pause

# A data folder can be read only by the major version that made it.
MAJOR_VERSION = 18


class FetchFailed(StartupError):
    pass


def postgres_programs(cache_dir: Path, version: int = MAJOR_VERSION) -> Path:
    """Returns the folder with `postgres`, `pg_dump` and the rest, fetching them if need be."""
    cache_dir = cache_dir.resolve()
    if os.geteuid() == 0 and not _open_to_all(cache_dir):
        # PostgreSQL refuses to run as root, and no other account can load it from root's home.
        cache_dir = site_cache_path("regulars")
    prefix = cache_dir / f"postgresql-{version}"
    complete = prefix / ".complete"
    if not complete.exists():
        umask = os.umask(0o022)
        try:
            cache_dir.mkdir(parents=True, exist_ok=True)
            with opened(cache_dir) as lock:
                while not try_lock(lock):
                    pause()
                if not complete.exists():
                    _fetch(prefix, version, lock)
                    complete.touch()
        except OSError as error:
            raise StartupError(
                f"Cannot install PostgreSQL in {cache_dir}: {error.strerror}. "
                "Set REGULARS_CACHE_DIR to a folder that you can write to."
            ) from None
        finally:
            os.umask(umask)
    return prefix / "bin"


def _open_to_all(path: Path) -> bool:
    folders = [folder for folder in (path, *path.parents) if folder.exists()]
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)


def _fetch(prefix: Path, version: int, lock: int) -> None:
    print(f"Fetching PostgreSQL {version} from conda-forge, once, to {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.mkdir()
    command = [sys.executable, "-P", "-m", f"{__package__}.fetch", f"postgresql {version}.*"]
    # The installer shares the lock, so one that outlives a killed server is still waited for.
    if not succeeds(subprocess.Popen([*command, prefix], pass_fds=[lock], start_new_session=True)):
        raise FetchFailed(
            "Could not fetch PostgreSQL. Check the network and try again, "
            "or set REGULARS_DATABASE_URL to a PostgreSQL of your own."
        )
