"""Real servers on one embedded PostgreSQL. Each test has a workspace of its own."""

import atexit
import os
import shutil
import tempfile
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings as hypothesis_settings

from regulars_service.process.configuration import read_settings
from regulars_service.reading.model import files

# Read when gRPC loads. The tests start processes while channels are open.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
# The SDK's default outbox is under it. REGULARS_OUTBOX would not do, since tests strip those names.
os.environ["XDG_STATE_HOME"] = tempfile.mkdtemp(prefix="regulars-state-")
os.environ.pop("REGULARS_OUTBOX", None)
atexit.register(shutil.rmtree, os.environ["XDG_STATE_HOME"], ignore_errors=True)
pytest.register_assert_rewrite("tests.support")

from tests.support import Postgres, Server  # noqa: E402
from tests.support.cli import Cli  # noqa: E402

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def models():
    """The servers' folder of models, with both readers in it, so that no call waits for one."""
    folder = read_settings().cache_dir / "models"
    for model in (files.ENGLISH, files.MULTILINGUAL):
        files.install(model, folder)
    return folder


@pytest.fixture(scope="session")
def postgres(tmp_path_factory, models):
    with Postgres.running(tmp_path_factory.mktemp("postgres")) as postgres:
        yield postgres


def _servers(postgres, tmp_path_factory):
    with ExitStack() as stack:

        def start_server(*, start=True, **settings):
            """On a new database, unless `database_url` names one, or is None for embedded."""
            if not {"database_url", "REGULARS_DATABASE_URL"} & settings.keys():
                settings["database_url"] = postgres.new_database()
            server = Server(tmp_path_factory.mktemp("server"), **settings)
            stack.enter_context(closing(server))
            return server.start() if start else server

        yield start_server


@pytest.fixture
def start_server(postgres, tmp_path_factory):
    """Starts servers that last for one test."""
    yield from _servers(postgres, tmp_path_factory)


@pytest.fixture(scope="module")
def start_module_server(postgres, tmp_path_factory):
    yield from _servers(postgres, tmp_path_factory)


@pytest.fixture(scope="session")
def start_session_server(postgres, tmp_path_factory):
    yield from _servers(postgres, tmp_path_factory)


@pytest.fixture(scope="session")
def server(start_session_server):
    return start_session_server(webhook_networks="127.0.0.1")


@pytest.fixture(scope="session")
def replica(start_session_server, server):
    return start_session_server(
        webhook_networks="127.0.0.1", database_url=server.database_url, owner_key=server.key
    )


@pytest.fixture
def api(server):
    return server.new_workspace()


@pytest.fixture(scope="session")
def session_model():
    from tests.support.scripted_model import ScriptedModel

    with ScriptedModel() as model:
        yield model


@pytest.fixture
def model(session_model):
    session_model.reset()
    yield session_model
    session_model.reset()


@pytest.fixture(scope="session")
def model_settings(session_model):
    return {"model": "openai:scripted", "model_url": session_model.url, "model_key": "scripted"}


@pytest.fixture(scope="session")
def model_server(start_session_server, model_settings):
    return start_session_server(webhook_networks="127.0.0.1", **model_settings)


@pytest.fixture(scope="session")
def model_replica(start_session_server, model_settings, model_server):
    shared = {"database_url": model_server.database_url, "owner_key": model_server.key}
    return start_session_server(webhook_networks="127.0.0.1", **shared, **model_settings)


@pytest.fixture
def model_api(model_server, model):
    return model_server.new_workspace()


@pytest.fixture
def cli_for(tmp_path):
    return lambda api: Cli(address=api.address, key=api.key, data_dir=tmp_path / "unused")


@pytest.fixture
def cli(cli_for, api):
    return cli_for(api)
