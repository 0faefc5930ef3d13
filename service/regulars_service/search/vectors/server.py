"""A Qdrant server or cluster, through qdrant-client."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import httpx
from qdrant_client import AsyncQdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException, UnexpectedResponse

from regulars_service.search.embedders.embedder import Vectors
from regulars_service.search.errors import VectorsDown
from regulars_service.search.vectors.store import Points, Space

_SLICE = 128
_SECONDS = 5


def connect(url: str, key: str | None) -> AsyncQdrantClient:
    return AsyncQdrantClient(
        url=url,
        # Otherwise a URL with no port gets 6333 in place of its scheme's.
        port=None,
        api_key=key,
        timeout=_SECONDS,
        check_compatibility=False,
        # Without limits of our own, the client turns keep-alive off for localhost.
        limits=httpx.Limits(max_connections=64, max_keepalive_connections=16),
    )


class ServerVectors:
    def __init__(
        self, client: AsyncQdrantClient, installation: str, shards: int = 1, replication: int = 1
    ) -> None:
        self._client = client
        # Two databases may share a cluster, and each would take the other's points for orphans.
        self._suffix = f"_{installation}"
        self._shards = shards
        self._replication = replication
        self._created: set[Space] = set()
        self._creating = asyncio.Lock()

    async def spaces(self) -> list[Space]:
        async with self._translated():
            listed = await self._client.get_collections()
        ours = [each.name for each in listed.collections if each.name.endswith(self._suffix)]
        return [space for name in ours if (space := Space.named(name.removesuffix(self._suffix)))]

    async def put(
        self, space: Space, contact_id: str, ids: Sequence[str], vectors: Vectors
    ) -> None:
        async with self._translated():
            await self._create(space)
            for start in range(0, len(ids), _SLICE):
                part = slice(start, start + _SLICE)
                batch = models.Batch(
                    ids=list(ids[part]),
                    vectors=vectors[part].tolist(),
                    payloads=[{"contact": contact_id} for _ in ids[part]],
                )
                await self._client.upsert(self._name(space), batch)

    async def get(self, space: Space, ids: Sequence[str]) -> tuple[list[str], Vectors]:
        points = Points(space)
        async for point in self._retrieve(space, ids, with_vectors=True):
            points.add([point])
        return points.ids, points.vectors()

    async def held(self, space: Space, ids: Sequence[str]) -> set[str]:
        return {str(point.id) async for point in self._retrieve(space, ids, with_vectors=False)}

    async def page(
        self, space: Space, start: str | None, size: int
    ) -> tuple[list[str], str | None]:
        async with self._translated():
            if not await self._exists(space):
                return [], None
            points, following = await self._client.scroll(
                self._name(space), offset=start, limit=size, with_payload=False
            )
        return [str(point.id) for point in points], None if following is None else str(following)

    async def drop(self, ids: Sequence[str]) -> None:
        for space in await self.spaces():
            for start in range(0, len(ids), 1_000):
                points = models.PointIdsList(points=list(ids[start : start + 1_000]))
                async with self._translated():
                    await self._client.delete(self._name(space), points)

    async def flush(self) -> None:
        """Does nothing, since the server has logged each change before it answers."""

    async def close(self) -> None:
        await self._client.close()

    def _name(self, space: Space) -> str:
        return space.name + self._suffix

    async def _retrieve(
        self, space: Space, ids: Sequence[str], with_vectors: bool
    ) -> AsyncIterator[models.Record]:
        for start in range(0, len(ids), _SLICE):
            async with self._translated():
                if not await self._exists(space):
                    return
                points = await self._client.retrieve(
                    self._name(space), ids[start : start + _SLICE], False, with_vectors
                )
            for point in points:
                yield point

    async def _exists(self, space: Space) -> bool:
        if space not in self._created and await self._client.collection_exists(self._name(space)):
            self._created.add(space)
        return space in self._created

    async def _create(self, space: Space) -> None:
        async with self._creating:
            if await self._exists(space):
                return
            try:
                await self._client.create_collection(
                    self._name(space),
                    models.VectorParams(
                        size=space.width, distance=models.Distance.DOT, on_disk=True
                    ),
                    shard_number=self._shards,
                    replication_factor=self._replication,
                    # A caller's points are read by id, so a graph would never be walked.
                    hnsw_config=models.HnswConfigDiff(m=0),
                )
            except UnexpectedResponse:
                # Another replica may have been first.
                if not await self._exists(space):
                    raise
            tenant = models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True)
            await self._client.create_payload_index(self._name(space), "contact", tenant)

    @asynccontextmanager
    async def _translated(self) -> AsyncIterator[None]:
        try:
            yield
        except (ApiException, QdrantException, ValueError) as error:
            # The server may come back without its collections.
            self._created.clear()
            status = f" {error.status_code}" if isinstance(error, UnexpectedResponse) else ""
            raise VectorsDown(type(error).__name__ + status) from None
