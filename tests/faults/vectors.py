"""The two places where vectors can be, and what can go wrong with each."""

import os
import shutil
from functools import partial
from random import Random

from tests.faults.qdrant import QdrantStandIn
from tests.support import Proxy


class SharedVectors:
    """The stand-in for a Qdrant server, behind a proxy that can fail."""

    def __init__(self, rig):
        self.store = rig.enter_context(QdrantStandIn())
        self.link = rig.enter_context(Proxy(self.store.address))
        self.settings = {"qdrant_url": f"http://{self.link.address}"}


def wipe_folder(server):
    shutil.rmtree(server.data_dir / "qdrant")


def _truncate(pattern, server):
    for path in _files(server, pattern):
        os.truncate(path, path.stat().st_size // 2)


def _overwrite(pattern, server):
    for path in _files(server, pattern):
        with path.open("r+b") as file:
            file.write(Random(1).randbytes(min(path.stat().st_size, 65536)))


def _files(server, pattern):
    return [path for path in (server.data_dir / "qdrant").rglob(pattern) if path.is_file()]


# Qdrant Edge fails differently for each: at start, on a read, or with no error at all.
CORRUPTIONS = {
    "vectors overwritten": partial(_overwrite, "chunk_*.mmap"),
    "deletion marks overwritten": partial(_overwrite, "flags_*.dat"),
    "ids truncated": partial(_truncate, "*.mappings"),
    "status truncated": partial(_truncate, "status.dat"),
    "every file truncated": partial(_truncate, "*"),
}
