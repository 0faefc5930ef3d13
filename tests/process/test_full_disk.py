"""The data folder, with the embedded PostgreSQL and the log, on a disk that fills."""

from contextlib import ExitStack, closing

import pytest

from tests.support import Server, eventually, refused
from tests.support.disks import CannotMount, small_disk


def test_a_full_disk_is_named_and_costs_no_recall_and_no_data(tmp_path, models):
    with ExitStack() as stack:
        try:
            disk = stack.enter_context(small_disk(tmp_path / "disk", 400))
        except CannotMount as error:
            pytest.skip(str(error))
        server = stack.enter_context(closing(Server(disk.path))).start()
        api = server.api()
        api.publish()
        api.write("allergies", "Latex")
        disk.fill()
        for number in range(50):
            with refused("RESOURCE_EXHAUSTED", field="disk", reason="DISK_FULL"):
                api.remember("I prefer mornings.") if number % 2 else api.write("notes", "Rang")
            assert api.values("allergies", call_id=f"call {number}") == ["Latex"]
        disk.empty()
        eventually(lambda: api.write("allergies", "Nuts"))
        assert sorted(api.values()) == ["Latex", "Nuts"]
