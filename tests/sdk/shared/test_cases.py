"""Runs `cases.yaml` with each SDK: agent, then TCP proxy, then recording relay, then server."""

import signal
import sys
from pathlib import Path

import pytest
import yaml

from regulars.v1.memory_pb2 import Speaker
from tests.sdk import household
from tests.sdk.programs import NUMBER, files
from tests.sdk.shared.driver import Driver
from tests.sdk.typescript.project import installed
from tests.support import Proxy, eventually

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "cases.yaml").read_text())


@pytest.fixture(scope="module", params=["python", "typescript"])
def agent(request, tmp_path_factory):
    if request.param == "python":
        agent = Driver(sys.executable, HERE / "agent.py")
    else:
        agent = Driver("node", "agent.mjs", cwd=installed(tmp_path_factory.getbasetemp()))
    yield agent
    agent.stop()


class Scene:
    """The steps that act on something other than the call."""

    def __init__(self, agent, clinic, model, relay, proxy, outbox):
        self._agent, self._clinic, self._model = agent, clinic, model
        self._relay, self._proxy, self._outbox = relay, proxy, outbox
        self._client = {"address": proxy.address, "key": clinic.key, "outbox": str(outbox)}
        agent("connect", self._client)

    def client(self, options):
        self._agent("disconnect")
        # The relay has a key of its own.
        direct = {"address": self._clinic.address} if "key" in options else {}
        self._agent("connect", self._client | direct | options)

    def call(self, options):
        self._agent("call", {"number": NUMBER, "deadline": 20} | (options or {}))

    def restart(self, name):
        status = self._agent.stop(signal.Signals[name])
        self._agent("connect", self._client)
        self.call({})
        return signal.Signals(-status).name

    def monologue(self, turns):
        for number in range(turns):
            self._agent("said", f"Item {number}.")

    def network(self, state):
        getattr(self._proxy, state)()

    def refuse(self, codes):
        self._relay.refuse.extend(codes)

    def lose_answer(self, codes):
        self._relay.lose_answer.extend(codes)

    def model_fails(self, status):
        self._model.fail(status)

    def password(self, secret):
        household.set_password(self._clinic, household.ANA, secret)

    def erase(self, _):
        self._clinic.reset()

    def look(self):
        recalls, remembers = self._relay.recalls, self._relay.remembers
        return self._agent("state") | {
            "queries": [request.query for request in recalls],
            "interim": [request.interim for request in recalls],
            "context": _lines(recalls[-1].context) if recalls else None,
            "answered": self._relay.answered,
            "sent": [_lines(request.turns) for request in remembers],
            "sizes": [len(request.turns) for request in remembers],
            "deferred": [request.defer for request in remembers],
            "tools": [list(request.tools) for request in remembers],
            "read": [request.caller_turns for request in self._model.requests],
            "outbox": [oct(file.stat().st_mode & 0o777) for file in files(self._outbox)],
            "filed": household.filed(self._clinic),
        }


def _lines(turns):
    return [f"{Speaker.Name(t.speaker).removeprefix('SPEAKER_').lower()}: {t.text}" for t in turns]


def check(found, expected, where):
    if not isinstance(expected, dict):
        assert found == expected, where
        return True
    for name, wanted in expected.items():
        if name == "has":
            assert [part for part in wanted if part not in found] == [], f"{where}: {found}"
        elif name == "lacks":
            assert [part for part in wanted if part in found] == [], f"{where}: {found}"
        elif name == "at_most":
            assert len(found) <= wanted, f"{where}: {found}"
        else:
            assert found, f"{where}: nothing has {name}"
            check(found[name], wanted, f"{where}, {name}")
    return True


@pytest.fixture
def scene(agent, clinic, household, model, faulty, outbox):
    with Proxy(faulty.address) as proxy:
        yield Scene(agent, clinic, model, faulty, proxy, outbox)
    agent("disconnect")


@pytest.mark.parametrize("name", CASES)
def test_case(name, agent, scene):
    for number, step in enumerate(CASES[name], 1):
        (action, argument), *rest = step.items()
        where = f"step {number} ({action})"
        if action == "then":
            eventually(lambda a=argument, w=where: check(scene.look(), a, w))
            continue
        own = getattr(scene, action, None)
        result = own(argument) if own else agent(action, argument)
        if rest:
            check(result, step["gives"], where)
