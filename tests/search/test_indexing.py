"""Qdrant follows Postgres, whatever happens to it."""

import asyncio
import shutil
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from regulars_service.search.vectors.embedded import EmbeddedVectors
from tests.faults.qdrant import QdrantStandIn
from tests.search.endpoint import Endpoint
from tests.search.facts import ALLERGY, SMALL_TALK, by_meaning, store
from tests.support import Proxy, eventually, free_port

# More than Recall embeds on the spot.
MANY = [ALLERGY, *(f"{fact} ({n})" for fact in SMALL_TALK for n in range(3))]


@pytest.fixture(scope="module")
def rig(start_module_server):
    with QdrantStandIn() as qdrant, Proxy(qdrant.address) as proxy, Endpoint() as endpoint:
        server = start_module_server(
            qdrant_url=f"http://{proxy.address}",
            embedder="openai:plain",
            embedder_url=endpoint.url,
            metrics_listen=f"127.0.0.1:{free_port()}",
        )
        server.qdrant, server.proxy, server.endpoint = qdrant, proxy, endpoint
        yield server


@pytest.fixture
def remote(rig):
    """A workspace on a server whose Qdrant and embedder can be made to fail."""
    rig.proxy.heal()
    rig.endpoint.mend()
    api = rig.new_workspace()
    api.publish()
    return api


def vector_ids(api):
    query = "SELECT vector_id::text FROM entries WHERE workspace_id = %s AND ended_at IS NULL"
    return {row[0] for row in api.server.sql(query, [api.workspace_id])}


def backlog(server):
    with urllib.request.urlopen(f"http://{server.env['REGULARS_METRICS_LISTEN']}/metrics") as page:
        lines = page.read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("regulars_index_back"))


def embedded_points(server, tmp_path):
    """From a copy, since one process at a time may open the folder."""

    async def read(store):
        pages = [await store.page(space, None, 10**6) for space in await store.spaces()]
        await store.close()
        return {point for points, _ in pages for point in points}

    def copied():
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        # A flush renames files, so one may vanish in the middle of the copy.
        with suppress(shutil.Error):
            return shutil.copytree(server.data_dir / "qdrant", tmp_path / "copy")

    return asyncio.run(read(EmbeddedVectors(eventually(copied))))


def test_while_qdrant_is_down_recall_goes_by_words_and_vectors_come_later(remote, rig):
    rig.proxy.cut()
    store(remote, [ALLERGY, "Keeps bees"])
    reply = remote.recall("any allergies?")
    assert reply.degraded
    assert reply.facts[0].entry.value == ALLERGY
    eventually(lambda: backlog(rig) >= 2)
    rig.proxy.heal()
    eventually(lambda: vector_ids(remote) <= rig.qdrant.point_ids() and backlog(rig) == 0)
    assert eventually(lambda: by_meaning(remote)) == ALLERGY


def test_the_indexer_goes_on_after_an_unexpected_error_on_its_last_caller(remote, rig, monkeypatch):
    answer = rig.qdrant.answer
    # qdrant-client fails an assertion on a reply with no result.
    monkeypatch.setattr(
        rig.qdrant,
        "answer",
        lambda verb, *rest: (200, None) if verb == "PUT" else answer(verb, *rest),
    )
    rig.endpoint.fails = lambda text: True
    remote.write("allergies", ALLERGY)
    rig.endpoint.mend()
    eventually(lambda: "indexing_failed" in rig.log())
    monkeypatch.undo()
    eventually(lambda: by_meaning(remote) and vector_ids(remote) <= rig.qdrant.point_ids())
    assert "background_job_failed" not in rig.log()


def test_a_qdrant_that_hangs_does_not_hang_recall(remote, rig):
    remote.write("allergies", ALLERGY)
    rig.proxy.hang()
    assert remote.recall("any allergies?").degraded


def test_a_superseded_fact_loses_its_point(remote, rig):
    remote.write("usual doctor", "Dr. Vega")
    (old,) = vector_ids(remote)
    eventually(lambda: old in rig.qdrant.point_ids())
    remote.write("usual doctor", "Dr. Osei", replace=True)
    eventually(lambda: old not in rig.qdrant.point_ids())


def test_points_that_outlive_a_reset_are_never_recalled_and_go_after_a_restart(remote, rig):
    store(remote, [ALLERGY, "Keeps bees"])
    points = vector_ids(remote)
    eventually(lambda: points <= rig.qdrant.point_ids())
    rig.proxy.cut()
    remote.reset()
    rig.kill()
    rig.start()
    assert points <= rig.qdrant.point_ids()
    rig.proxy.heal()
    assert remote.values("penicillin") == []
    eventually(lambda: points.isdisjoint(rig.qdrant.point_ids()))


def test_a_vector_that_is_ready_only_after_the_reset_does_not_stay(remote, rig):
    asked, released = threading.Event(), threading.Event()
    rig.endpoint.fails = lambda text: "latex" in text and (asked.set() or not released.wait(30))
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(remote.write, "allergies", "Allergic to latex")
        assert asked.wait(30)
        (point,) = vector_ids(remote)
        remote.reset()
        released.set()
        writing.result()
    remote.write("notes", "Keeps bees", caller="+34600999888")
    eventually(lambda: vector_ids(remote) <= rig.qdrant.point_ids())
    eventually(lambda: point not in rig.qdrant.point_ids())


def test_a_wiped_qdrant_refills_for_a_caller_who_rings(remote, rig):
    store(remote, MANY)
    eventually(lambda: vector_ids(remote) <= rig.qdrant.point_ids())
    rig.qdrant.wipe()
    assert eventually(lambda: by_meaning(remote)) == ALLERGY
    eventually(lambda: vector_ids(remote) <= rig.qdrant.point_ids())


def test_a_start_refills_what_is_missing_and_removes_orphans_unasked(remote, rig):
    store(remote, [ALLERGY, "Keeps bees"])
    kept, orphan = vector_ids(remote)
    eventually(lambda: {kept, orphan} <= rig.qdrant.point_ids())
    rig.kill()
    # As after a backup is restored.
    rig.sql("DELETE FROM entries WHERE vector_id = %s", [orphan])
    for collection in rig.qdrant.answer("GET", "/collections", {})[1].collections:
        path = f"/collections/{collection.name}/points/delete"
        rig.qdrant.answer("POST", path, {"points": [kept]})
    rig.start()
    eventually(lambda: {kept, orphan} & rig.qdrant.point_ids() == {kept})


def test_another_replica_recalls_an_acknowledged_write_by_meaning_at_once(api, replica):
    api.publish()
    store(api, [ALLERGY, *SMALL_TALK])
    assert by_meaning(api.on(replica)) == ALLERGY


def test_an_embedded_qdrant_survives_a_kill_and_follows_another_replica_s_erasure(
    start_server, tmp_path
):
    first = start_server()
    second = start_server(database_url=first.database_url, owner_key=first.key)
    api = first.api()
    api.publish()
    store(api, MANY)
    points = vector_ids(api)
    assert eventually(lambda: by_meaning(api.on(second))) == ALLERGY
    second.kill()
    second.start()
    assert eventually(lambda: by_meaning(api.on(second))) == ALLERGY
    # An erasure also writes the index to disk, where it can be read.
    api.write("notes", "Keeps bees", caller="+34600999888")
    api.reset(caller="+34600999888")
    eventually(lambda: embedded_points(second, tmp_path) >= points)
    api.reset()
    eventually(lambda: not embedded_points(second, tmp_path))
