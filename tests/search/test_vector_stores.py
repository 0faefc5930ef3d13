"""One suite for both stores. REGULARS_TEST_QDRANT_URL adds a real server."""

import os
import uuid

import numpy as np
import pytest
from qdrant_client import AsyncQdrantClient

from regulars_service.search.embedders.embedder import unit_rows
from regulars_service.search.errors import VectorsDown
from regulars_service.search.vectors.embedded import EmbeddedVectors
from regulars_service.search.vectors.server import ServerVectors, connect
from regulars_service.search.vectors.store import Space
from tests.support import free_port

REAL_URL = os.environ.get("REGULARS_TEST_QDRANT_URL")
pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes have no effect")


@pytest.fixture
def spaces():
    return Space(uuid.uuid4().hex, 8), Space(uuid.uuid4().hex, 8)


@pytest.fixture(params=["embedded", "local mode", *(["server"] if REAL_URL else [])])
async def store(request, tmp_path, spaces):
    if request.param == "embedded":
        store = EmbeddedVectors(tmp_path)
        yield store
    else:
        real = request.param == "server"
        client = connect(REAL_URL, None) if real else AsyncQdrantClient(":memory:")
        store = ServerVectors(client, "test", shards=2)
        yield store
        for space in spaces:
            await client.delete_collection(f"{space.name}_test")
    await store.close()


async def put(store, space, count, ids=None):
    ids = ids or [str(uuid.uuid4()) for _ in range(count)]
    vectors = np.random.default_rng(len(ids)).standard_normal((count, space.width), np.float32)
    vectors = unit_rows(vectors)
    await store.put(space, "contact", ids, vectors)
    return ids, vectors


async def test_vectors_come_back_as_they_were_put(store, spaces):
    ids, vectors = await put(store, spaces[0], 300)
    found, got = await store.get(spaces[0], [str(uuid.uuid4()), *ids])
    assert sorted(found) == sorted(ids)
    assert np.allclose(got, vectors[[ids.index(each) for each in found]])


async def test_a_space_that_was_never_written_is_empty(store, spaces):
    ids, _ = await put(store, spaces[0], 2)
    found, vectors = await store.get(spaces[1], ids)
    assert (found, vectors.shape) == ([], (0, 8))
    assert await store.held(spaces[1], ids) == set()
    assert await store.page(spaces[1], None, 10) == ([], None)
    assert set(spaces) & set(await store.spaces()) == {spaces[0]}


async def test_putting_a_point_twice_keeps_one(store, spaces):
    ids, _ = await put(store, spaces[0], 1)
    await put(store, spaces[0], 1, ids)
    assert await store.page(spaces[0], None, 10) == (ids, None)


async def test_a_drop_reaches_every_space_and_ignores_unknown_ids(store, spaces):
    ids, _ = await put(store, spaces[0], 3)
    await put(store, spaces[1], 3, ids)
    await store.drop([*ids[:2], str(uuid.uuid4())])
    assert [await store.held(space, ids) for space in spaces] == [{ids[2]}, {ids[2]}]


async def test_pages_list_every_point_once(store, spaces):
    ids, _ = await put(store, spaces[0], 25)
    listed, start = await store.page(spaces[0], None, 10)
    while start:
        more, start = await store.page(spaces[0], start, 10)
        listed += more
    assert listed == sorted(ids)


async def test_a_collection_is_made_with_the_shards_and_replicas_that_were_set(spaces):
    asked = {}

    class Recording(AsyncQdrantClient):
        async def create_collection(self, *args, **options):
            asked.update(options)
            return await super().create_collection(*args, **options)

    await put(ServerVectors(Recording(":memory:"), "test", shards=3, replication=2), spaces[0], 1)
    assert (asked["shard_number"], asked["replication_factor"]) == (3, 2)


async def test_two_databases_on_one_cluster_never_see_each_other_s_points(spaces):
    client = AsyncQdrantClient(":memory:")
    staging, production = ServerVectors(client, "staging"), ServerVectors(client, "production")
    ids, _ = await put(production, spaces[0], 2)
    await staging.drop(ids)
    assert await staging.spaces() == []
    assert await production.held(spaces[0], ids) == set(ids)


async def test_a_server_that_is_down_is_an_outage_and_not_an_empty_index(spaces):
    store = ServerVectors(connect(f"http://127.0.0.1:{free_port()}", None), "test")
    ids = [str(uuid.uuid4())]
    for attempt in (store.get(spaces[0], ids), store.drop(ids), put(store, spaces[0], 1)):
        with pytest.raises(VectorsDown):
            await attempt
    await store.close()


async def test_a_dropped_vector_s_bytes_leave_the_embedded_store_s_files(tmp_path, spaces):
    store = EmbeddedVectors(tmp_path)
    ids, vectors = await put(store, spaces[0], 2)
    await store.flush()
    await store.drop(ids[:1])
    await store.close()
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert [any(row.tobytes() in file for file in files) for row in vectors] == [False, True]


@pytest.mark.parametrize("files", ["*.json", "status.dat", "flags_a.dat", "chunk_0.mmap"])
@pytest.mark.parametrize("damage", [b"", b"\xf7" * 64], ids=["emptied", "overwritten"])
async def test_a_damaged_embedded_store_gives_no_wrong_vector_and_refills(
    tmp_path, spaces, files, damage
):
    store = EmbeddedVectors(tmp_path)
    ids, vectors = await put(store, spaces[0], 4)
    await store.close()
    for path in tmp_path.rglob(files):
        with path.open("r+b" if damage else "wb") as file:
            file.write(damage)

    store = EmbeddedVectors(tmp_path)
    found, got = await store.get(spaces[0], ids)
    assert np.array_equal(got, vectors[[ids.index(each) for each in found]])
    assert await store.held(spaces[0], ids) == set(found)
    await put(store, spaces[0], 4, ids)
    assert sorted((await store.get(spaces[0], ids))[0]) == sorted(ids)
    await store.close()
