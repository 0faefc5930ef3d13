"""The disk under the embedded index."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path

import structlog

from regulars_service.search.errors import VectorsDown

log = structlog.get_logger()

# Several times what one write takes, since others may be filling the disk meanwhile.
_ROOM_MB = 8


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._full = False

    def require_room(self) -> None:
        """Raises VectorsDown if the disk is full, and logs each change."""
        existing = next(path for path in (self._folder, *self._folder.parents) if path.exists())
        was_full, self._full = self._full, shutil.disk_usage(existing).free < _ROOM_MB * 2**20
        if self._full:
            cause = (
                f"the disk that holds {self._folder} is full: the index needs {_ROOM_MB} MB free"
            )
            if not was_full:
                log.error("index_disk_full", cause=cause)
            raise VectorsDown(cause)
        if was_full:
            log.info("index_disk_has_room")


def read_ahead(folder: Path) -> None:
    """Reads the vectors' files in a background thread, to fill the system's file cache.

    Qdrant Edge would otherwise wait on the disk for each vector, while holding the GIL.
    """

    def read() -> None:
        scratch = bytearray(2**20)
        # A shard may be discarded meanwhile.
        with suppress(OSError):
            for path in folder.rglob("chunk_*"):
                with path.open("rb", buffering=0) as file:
                    while file.readinto(scratch):
                        pass

    threading.Thread(target=read, daemon=True).start()
