import asyncio
import inspect
import logging
import os

import pytest

from regulars import AsyncClient, Client
from tests.sdk.faulty import FaultyService
from tests.sdk.household import move_in
from tests.support import Proxy

POLICY = [
    "allergies",
    "usual doctor",
    {"name": "first_name", "single": True, "required": True},
]


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("REGULARS_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def outbox(no_settings, tmp_path, monkeypatch):
    """The default outbox, which is this test's own."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "regulars" / "outbox"


@pytest.fixture(autouse=True)
def patient_prefetch(monkeypatch):
    """So that a busy machine can't make a prefetched answer late or old."""
    monkeypatch.setattr("regulars._prefetch._TIMEOUT_SECONDS", 20)
    monkeypatch.setattr("regulars._prefetch._FRESH_SECONDS", 60)


@pytest.fixture
def clinic(model_api):
    model_api.publish(remember=POLICY)
    return model_api


@pytest.fixture
def household(clinic, model):
    move_in(clinic, model)


@pytest.fixture
def proxy(model_server):
    with Proxy(model_server.address) as proxy:
        yield proxy


@pytest.fixture
def faulty(clinic):
    with FaultyService(clinic) as service:
        yield service


@pytest.fixture
def logged(caplog):
    """The SDK's log, as "LEVEL message" lines."""
    caplog.set_level(logging.DEBUG, "regulars")
    return lambda: [
        f"{r.levelname} {r.getMessage()}" for r in caplog.records if r.name == "regulars"
    ]


class EitherCall:
    """A sync or async call behind the async interface, so that one test covers both."""

    def __init__(self, call):
        self.call = call

    def __getattr__(self, name):
        member = getattr(self.call, name)
        if name not in ("recall", "verify", "hang_up") or hasattr(self.call, "__aenter__"):
            return member
        return lambda *args, **kwargs: asyncio.to_thread(member, *args, **kwargs)


@pytest.fixture(params=[Client, AsyncClient], ids=["sync", "async"])
async def dial(request, clinic):
    """Opens calls with a runtime key. The deadline is long unless the test is about it."""
    runtime_key, clients = clinic.new_key("runtime").key, []

    def dial(address=clinic.address, key=runtime_key, agent="clinic", **options):
        clients.append(request.param(address, key))
        options = {"number": "+34600123456", "deadline": 20, **options}
        return EitherCall(clients[-1].call(agent, **options))

    yield dial
    for client in clients:
        if inspect.isawaitable(closing := client.close()):
            await closing


@pytest.fixture
async def client(clinic):
    async with AsyncClient(clinic.address, clinic.new_key("runtime").key) as client:
        yield client


@pytest.fixture
async def relayed(faulty, clinic):
    """Opens async calls whose requests `faulty` records."""
    async with AsyncClient(faulty.address, clinic.key) as client:
        defaults = {"number": "+34600123456", "deadline": 20}
        yield lambda **options: client.call("clinic", **defaults | options)
