"""A disk that a test may fill. Mounting one needs root."""

import shutil
import subprocess
from contextlib import contextmanager, suppress


class CannotMount(Exception):
    pass


class Disk:
    def __init__(self, path, megabytes):
        self.path, self._size = path, f"size={megabytes}m"
        self._filler = path / "filler"

    def fill(self):
        """Shrinks it first, so that there is little to write."""
        _mount("-o", f"remount,size={shutil.disk_usage(self.path).used + 2**24}", self.path)
        with suppress(OSError), self._filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(2**20))

    def empty(self):
        self._filler.unlink()
        _mount("-o", f"remount,{self._size}", self.path)


@contextmanager
def small_disk(path, megabytes):
    path.mkdir(parents=True, exist_ok=True)
    _mount("-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", path)
    try:
        yield Disk(path, megabytes)
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)


def _mount(*arguments):
    try:
        subprocess.run(["mount", *arguments], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise CannotMount("this user cannot mount a tmpfs") from error
