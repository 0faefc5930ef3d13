"""Qdrant Edge, in this process.

Edge holds the GIL, so a thread would gain nothing: long jobs go in slices, between which the event
loop serves others. It writes through memory maps of sparse files, where a full disk is a SIGBUS and
not an error, so nothing is written without room.
"""

import asyncio
import ctypes
import shutil
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import compress
from pathlib import Path

import numpy as np
import qdrant_edge as edge
import structlog

from regulars_service.search.embedders.embedder import Vectors
from regulars_service.search.errors import VectorsDown
from regulars_service.search.vectors.disk import Disk, read_ahead
from regulars_service.search.vectors.store import Points, Space

log = structlog.get_logger()

_SLICE = 128


class EmbeddedVectors:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._disk = Disk(folder)
        self._shards: dict[Space, edge.EdgeShard] = {}
        self._unflushed: set[Space] = set()
        self._opened = False
        with suppress(VectorsDown):
            self._open()

    async def spaces(self) -> list[Space]:
        self._open()
        return list(self._shards)

    async def put(
        self, space: Space, contact_id: str, ids: Sequence[str], vectors: Vectors
    ) -> None:
        async for part in _slices(len(ids)):
            rows = zip(ids[part], vectors[part].tolist(), strict=True)
            points = [edge.Point(each, row, {"contact": contact_id}) for each, row in rows]
            self._open()
            self._disk.require_room()
            with _translated():
                shard = self._shards.get(space) or self._create(space)
                shard.update(edge.UpdateOperation.upsert_points(points))
            self._unflushed.add(space)

    async def get(self, space: Space, ids: Sequence[str]) -> tuple[list[str], Vectors]:
        points = Points(space)
        async for part in _slices(len(ids)):
            points.add(self._retrieve(space, ids[part], with_vector=True))
        vectors = points.vectors()
        # A power cut or a full disk can spoil a file. Once dropped, such a point is made again.
        with np.errstate(all="ignore"):
            intact = np.abs(np.vecdot(vectors, vectors) - 1) < 0.01
        if intact.all():
            return points.ids, vectors
        log.warning("spoilt_vectors_dropped", count=int((~intact).sum()))
        await self.drop(list(compress(points.ids, ~intact)))
        return list(compress(points.ids, intact)), vectors[intact]

    async def held(self, space: Space, ids: Sequence[str]) -> set[str]:
        return {
            str(point.id)
            async for part in _slices(len(ids))
            for point in self._retrieve(space, ids[part], with_vector=False)
        }

    async def page(
        self, space: Space, start: str | None, size: int
    ) -> tuple[list[str], str | None]:
        self._open()
        if space not in self._shards:
            return [], None
        request = edge.ScrollRequest(start, size, with_payload=False, with_vector=False)
        with _translated():
            points, following = self._shards[space].scroll(request)
        return [str(point.id) for point in points], None if following is None else str(following)

    async def drop(self, ids: Sequence[str]) -> None:
        self._open()
        async for part in _slices(len(ids)):
            for space, shard in list(self._shards.items()):
                if held := [point.id for point in self._retrieve(space, ids[part], False)]:
                    # A delete only marks the point, so its bytes are overwritten first.
                    blanks = [edge.Point(each, [0.0] * space.width) for each in held]
                    self._disk.require_room()
                    with _translated():
                        shard.update(edge.UpdateOperation.upsert_points(blanks))
                        shard.update(edge.UpdateOperation.delete_points(held))
                    self._unflushed.add(space)

    async def flush(self) -> None:
        for space in list(self._unflushed):
            self._disk.require_room()
            with _translated():
                self._shards[space].flush()
            self._unflushed.discard(space)

    async def close(self) -> None:
        while self._shards:
            self._close(self._shards.popitem()[1])

    def _open(self) -> None:
        """Loads the shards, once. Loading writes too, so on a full disk it is left for later."""
        if self._opened:
            return
        self._disk.require_room()
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        for path in self._folder.iterdir():
            if space := Space.named(path.name):
                self._load(space)
        self._opened = True
        read_ahead(self._folder)

    def _close(self, shard: edge.EdgeShard) -> None:
        try:
            self._disk.require_room()
        except VectorsDown:
            # A shard also flushes when it is freed, so it is kept until the process ends.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(shard))
        else:
            shard.close()

    def _retrieve(self, space: Space, ids: Sequence[str], with_vector: bool) -> list[edge.Record]:
        self._open()
        if space not in self._shards:
            return []
        try:
            with _translated():
                return self._shards[space].retrieve(list(ids), False, with_vector)
        except VectorsDown as error:
            self._discard(space, error)
            return []

    def _load(self, space: Space) -> None:
        try:
            with _translated():
                self._shards[space] = edge.EdgeShard.load(str(self._folder / space.name))
        except VectorsDown as error:
            self._discard(space, error)

    def _discard(self, space: Space, cause: VectorsDown) -> None:
        """Deletes a shard that cannot be read. It can be filled again from Postgres."""
        log.warning("index_discarded", collection=space.name, cause=str(cause))
        self._unflushed.discard(space)
        if shard := self._shards.pop(space, None):
            with suppress(VectorsDown), _translated():
                self._close(shard)
        shutil.rmtree(self._folder / space.name, ignore_errors=True)

    def _create(self, space: Space) -> edge.EdgeShard:
        # A full disk may have cut an earlier attempt short.
        shutil.rmtree(self._folder / space.name, ignore_errors=True)
        config = edge.EdgeConfig(
            edge.EdgeVectorParams(space.width, edge.Distance.Dot, memory=edge.Memory.Cold),
            payload_memory=edge.Memory.Cold,
            max_search_threads=1,
            # A log would keep erased vectors, and what a crash loses is made again from Postgres.
            wal_enabled=False,
        )
        self._shards[space] = edge.EdgeShard.create(str(self._folder / space.name), config)
        return self._shards[space]


async def _slices(length: int) -> AsyncIterator[slice]:
    for start in range(0, length, _SLICE):
        if start:
            await asyncio.sleep(0)
        yield slice(start, start + _SLICE)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    # Edge raises a bare Exception, or a Rust panic, which is not one and cannot be imported.
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise VectorsDown(str(error)) from error
