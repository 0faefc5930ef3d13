"""The embedded index, on a small disk of its own."""

import pytest

from tests.search.facts import ALLERGY, SMALL_TALK, by_meaning, store
from tests.search.test_indexing import MANY, backlog, embedded_points, vector_ids
from tests.support import eventually, free_port
from tests.support.disks import CannotMount, small_disk

OTHER = "+34600999888"


@pytest.fixture
def server(start_server):
    server = start_server(start=False, metrics_listen=f"127.0.0.1:{free_port()}")
    try:
        with small_disk(server.data_dir / "qdrant", 16) as server.disk:
            yield server
    except CannotMount as error:
        pytest.skip(str(error))


def catches_up(api, tmp_path):
    api.server.disk.empty()
    eventually(lambda: "index_disk_has_room" in api.server.log() and backlog(api.server) == 0)
    # An erasure also writes the index to disk, where it can be read.
    api.write("notes", "Keeps bees", caller="+34600999777")
    api.reset(caller="+34600999777")
    eventually(lambda: embedded_points(api.server, tmp_path) == vector_ids(api))
    assert eventually(lambda: by_meaning(api)) == ALLERGY


def test_a_disk_that_fills_costs_no_recall_and_the_index_catches_up(server, tmp_path):
    api = server.start().api()
    api.publish()
    store(api, SMALL_TALK, caller=OTHER)
    server.disk.fill()
    store(api, MANY)
    assert api.recall("allergic").facts[0].entry.value == ALLERGY
    assert eventually(lambda: by_meaning(api, "honey and hives", caller=OTHER)) == "Keeps bees"
    api.reset(caller=OTHER)
    assert api.values(caller=OTHER) == []
    assert f"the disk that holds {server.disk.path} is full" in server.log()
    catches_up(api, tmp_path)


@pytest.mark.parametrize("indexed", [False, True], ids=["no index yet", "an unflushed index"])
def test_the_server_stops_and_starts_on_a_full_disk(server, tmp_path, indexed):
    api = server.start().api()
    api.publish()
    if indexed:
        store(api, SMALL_TALK, caller=OTHER)
    server.disk.fill()
    store(api, MANY)
    assert server.stop() == 0
    server.start()
    assert api.recall("allergic").facts[0].entry.value == ALLERGY
    catches_up(api, tmp_path)
