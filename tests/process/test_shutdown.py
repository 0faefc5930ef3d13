import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import psutil
import pytest

from regulars.v1 import memory_pb2
from tests.support import eventually
from tests.support.scripted_model import add


def turned_away(api):
    try:
        api.recall()
    except grpc.RpcError as error:
        return error.code() == grpc.StatusCode.UNAVAILABLE


def test_ctrl_c_lets_a_remember_in_flight_commit(start_server, model, model_settings):
    server = start_server(database_url=None, remember_seconds=60, **model_settings)
    api = server.api()
    api.publish()
    reply = model.reply([add("allergies", "Allergic to latex", "allergic to latex")], gated=True)
    with ThreadPoolExecutor() as threads:
        remember = threads.submit(api.remember, "I'm allergic to latex.")
        reply.wait_for_request()
        # A terminal signals the whole process group, and an impatient user does so twice.
        os.killpg(server.pid, signal.SIGINT)
        eventually(lambda: '"stopping"' in server.log())
        os.killpg(server.pid, signal.SIGINT)
        eventually(lambda: turned_away(api))
        reply.open()
        assert remember.result().outcome == memory_pb2.OUTCOME_REMEMBERED
    assert server.process.wait(60) == 0
    assert server.start().api().values() == ["Allergic to latex"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_while_waiting_for_its_database(start_server, how):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        url = f"postgresql://127.0.0.1:{silent.getsockname()[1]}/regulars"
        server = start_server(start=False, database_url=url).launch()
        with silent.accept()[0]:
            assert server.stop(how) == 0
    assert "Traceback" not in server.log()
    assert "crashed" not in server.log()


@pytest.mark.usefixtures("server")
def test_a_first_start_that_is_stopped_leaves_nothing_running_or_half_made(start_server):
    first = start_server(start=False, database_url=None).launch()
    children = eventually(psutil.Process(first.pid).children)
    assert first.stop() == 0
    assert not any(child.is_running() for child in children)
    first.start().api().publish()
    assert not list(first.data_dir.glob(".initdb-*"))
