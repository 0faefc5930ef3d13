"""The processes that read calls, and the calls that must wait for one."""

import signal
from base64 import b64encode
from random import Random

import psutil
import pytest
from filelock import FileLock

from regulars import local
from regulars.v1 import workspace_pb2
from regulars_service.reading.model.files import MULTILINGUAL
from regulars_service.settings import Settings
from tests.remember.outcomes import cause, outcome
from tests.support import eventually

LATEX = "I'm allergic to latex."
SPANISH = "Soy alérgica a la penicilina y no puedo tomarla."


def workers(server):
    children = psutil.Process(server.pid).children()
    return [child for child in children if "reading.worker" in " ".join(child.cmdline())]


def failures(api):
    request = workspace_pb2.ListFailedRemembersRequest()
    return [each.call_id for each in api.workspace.ListFailedRemembers(request).failures]


@pytest.fixture
def cache(models, tmp_path):
    """A cache that has everything but the multilingual reader."""
    (tmp_path / "models").mkdir()
    for each in (*models.parent.iterdir(), *models.iterdir()):
        if each != models and not each.name.startswith("reader-multilingual"):
            (tmp_path / each.relative_to(models.parent)).symlink_to(each)
    return tmp_path


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(start_server):
    server = start_server(readers=1, remember_seconds=60)
    api = server.api()
    api.publish()
    [first] = workers(server)
    first.kill()
    assert outcome(api.remember(LATEX)) == "remembered"
    [second] = workers(server)
    assert not any("torch" in mapped.path for mapped in second.memory_maps())
    server.kill()
    eventually(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize("meanwhile", ["nothing", "death", "reset", "switched off"])
def test_a_call_that_outwaits_its_budget_is_still_read(start_server, meanwhile):
    server = start_server(readers=1, remember_seconds=0.5)
    api = server.api()
    api.publish()
    [worker] = workers(server)
    worker.suspend()
    response = api.remember(LATEX, call_id="late")
    assert (cause(response), response.failure.will_retry) == ("timeout", True)
    assert failures(api) == ["late"]

    if meanwhile == "reset":
        api.reset()
    elif meanwhile == "switched off":
        api.publish(enabled=False)
    worker.send_signal(signal.SIGKILL if meanwhile == "death" else signal.SIGCONT)
    eventually(lambda: not failures(api) and not server.sql("select from queue"), timeout=30)
    api.publish()
    kept = meanwhile in ("nothing", "death")
    assert api.values() == ["I'm allergic to latex"] * kept


def test_the_first_spanish_call_waits_for_its_model(start_server, cache, models):
    folder = MULTILINGUAL.folder(cache / "models")
    server = start_server(cache_dir=cache, remember_seconds=2)
    api = server.api()
    api.publish()
    # As if another replica were downloading it.
    with FileLock(f"{folder}.lock"):
        assert api.remember(SPANISH).failure.will_retry
        assert "downloading_reader" in server.log()
        assert outcome(api.remember(LATEX, caller="+34600999888")) == "remembered"
        folder.symlink_to(MULTILINGUAL.folder(models))
    assert "penicilina" in eventually(api.values, timeout=60)[0]


def test_base64_is_no_reason_to_download(start_server, cache):
    server = start_server(cache_dir=cache, remember_seconds=60)
    api = server.api()
    api.publish()
    noise = b64encode(Random(1).randbytes(37_500)).decode()
    assert outcome(api.remember(noise, "agent: Sorry?", LATEX)) == "remembered"
    assert api.values() == ["I'm allergic to latex"]
    assert "downloading" not in server.log()


def test_the_command_line_looks_where_the_server_is_by_default(monkeypatch):
    for name in ("LISTEN", "DATA_DIR"):
        monkeypatch.delenv(f"REGULARS_{name}", raising=False)
    assert (Settings().listen, Settings().data_dir) == (local.listen(), local.data_dir())
