import json
import signal

import pytest

from tests.reader.test_workers import workers
from tests.support import eventually
from tests.support.scripted_model import add

LATEX = "I'm allergic to latex."
GOLDENS = f"extraction:\n  - turns: {{caller: {LATEX}}}\n    written: {{allergies: latex}}\n"


@pytest.fixture
def api(model_api):
    model_api.publish()
    return model_api


def fail(api, model, call_id, **fields):
    model.fail(401)
    assert api.remember(LATEX, call_id=call_id, **fields).HasField("failure")
    model.reset()


def test_waiting_calls_are_listed_apart_and_retried_singly_or_together(cli, api, model):
    cli("workspace", "set", "--queue-calls", "off")
    fail(api, model, "lost")
    cli("workspace", "set", "--queue-calls", "on")
    fail(api, model, "first")
    fail(api, model, "second", caller="+34611222333")
    waiting, not_kept = cli("workspace", "failed").stdout.split("Not in the queue")
    assert "first   model rejected" in waiting and "NEXT ATTEMPT" in waiting
    assert "lost" in not_kept and "lost" not in waiting and "NEXT ATTEMPT" not in not_kept

    def left():
        return {call["call_id"] for call in cli.json("workspace", "failed")["failures"]}

    cli("workspace", "retry", "lost", code=3)
    cli("workspace", "retry", "", code=2)
    model.reply([add("allergies", "allergic to latex")])
    assert "Trying 1 call" in cli("workspace", "retry", "first").stdout
    eventually(lambda: left() == {"lost", "second"})
    assert api.values() == ["allergic to latex"]
    assert cli.json("workspace", "retry") == {"calls": 1}
    eventually(lambda: left() == {"lost"})


def test_a_deferred_call_is_listed_as_not_tried(cli, api, model):
    fail(api, model, "first")
    api.remember("And nuts.", call_id="deferred", defer=True)
    assert "deferred  not tried yet" in cli("workspace", "failed").stdout


def test_switching_the_queue_off_confirms_when_calls_are_waiting(cli, api, model):
    fail(api, model, "first")
    assert "1 waiting call" in cli("workspace", "set", "--queue-calls", "off", code=2).stderr
    assert "queue on queued calls 1" in " ".join(cli("workspace").stdout.split())
    changed = cli("workspace", "set", "--queue-calls", "off", "--yes").stdout
    assert "queue off queued calls 0" in " ".join(changed.split())


def test_chat_eval_and_demo_say_that_a_call_was_queued(cli, api, model, save):
    model.fail(400, times=20)
    assert "queue" in cli("demo", code=1).stderr
    report = cli("eval", save(GOLDENS, "goldens.yaml"), code=1).stdout
    assert "UNREAD" in report and "was queued" in report and "count 1 unread call" in report
    assert cli.json("workspace")["workspace"]["queued_calls"] == 0
    assert "is queued" in cli("chat", "--as", "ana", input=LATEX, code=1).stderr
    cli("workspace", "set", "--queue-calls", "off", "--yes")
    assert "nothing was kept" in cli("chat", "--as", "ana", input=LATEX, code=1).stderr


def test_eval_and_demo_wait_for_a_reader_that_is_not_ready(start_server, cli_for, save):
    server = start_server(readers=1, remember_seconds=1)
    api = server.api()
    api.publish()
    cli, [worker] = cli_for(api), workers(server)
    worker.suspend()
    with (
        cli.start("demo") as demo,
        cli.start("eval", save(GOLDENS, "goldens.yaml"), "--agent", "clinic", "--json") as eval_,
    ):
        notes = [demo.stderr.readline(), eval_.stderr.readline()]
        worker.send_signal(signal.SIGCONT)
        assert all("Waiting for the server's reader" in note for note in notes)
        assert json.loads(eval_.communicate()[0])["passed"]
        assert "recalled allergies" in demo.communicate()[0]
