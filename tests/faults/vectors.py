"""The two places where vectors can be, and what can go wrong with each."""

import shutil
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


def corrupt_folder(server, seed):
    """Truncates a third of the embedded Qdrant's files, and overwrites the start of a third."""
    random = Random(seed)
    for path in sorted(p for p in (server.data_dir / "qdrant").rglob("*") if p.is_file()):
        size = path.stat().st_size
        with path.open("r+b") as file:
            match random.randrange(3):
                case 0:
                    file.truncate(size // 2)
                case 1:
                    file.write(random.randbytes(min(size, 65536)))
