"""The outbox, and that a process ends as it would have without the SDK."""

import json
import os
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.sdk.programs import ALLERGY, NUMBER, WORDS, files, saved_words
from tests.support import Proxy, eventually

PRELUDE = f"""
import {{ Client }} from "regulars";
const client = new Client();
function talk(options) {{
  const call = client.call("clinic", {{ number: "{NUMBER}", retryForMs: 0, ...options }});
  call.heard("{WORDS}");
  return call;
}}
function stay() {{
  setInterval(() => {{}}, 1000);
  console.log("ready");
}}
"""


@pytest.fixture
def line(clinic):
    with Proxy(clinic.address) as proxy:
        yield proxy


@pytest.fixture
def start(project, env, line):
    with ExitStack() as stack:

        def start(source, **settings):
            process = subprocess.Popen(
                ["node", "--input-type=module", "--eval", PRELUDE + source],
                cwd=project,
                env=env | {"REGULARS_ADDRESS": line.address} | settings,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            if "stay()" in source:
                assert process.stdout.readline() == "ready\n", process.stderr.read()
            return process

        yield start


def backdate(outbox, seconds):
    for file in files(outbox):
        os.utime(file, (time.time() - seconds,) * 2)


GRACEFUL = 'process.once("SIGTERM", () => setTimeout(() => process.exit(7), 50));'
# As the signal-exit package does it.
DEFERRING = """process.on("SIGTERM", function last() {
  if (process.listenerCount("SIGTERM") > 1) return;
  process.off("SIGTERM", last).kill(process.pid, "SIGTERM");
});"""


@pytest.mark.parametrize(
    ("source", "sent", "status"),
    [
        pytest.param("talk();", None, 0, id="nothing left to do"),
        pytest.param("talk().hangUp(); process.exit(3);", None, 3, id="exit while hanging up"),
        pytest.param("talk(); throw new Error();", None, 1, id="uncaught error"),
        pytest.param("talk(); stay();", signal.SIGINT, -signal.SIGINT, id="Ctrl-C"),
        pytest.param(f"{GRACEFUL} talk(); stay();", signal.SIGTERM, 7, id="earlier listener"),
        pytest.param(f"talk(); {GRACEFUL} stay();", signal.SIGTERM, 7, id="later listener"),
        pytest.param(f"{DEFERRING} talk(); stay();", signal.SIGTERM, -15, id="deferring listener"),
    ],
)
def test_an_open_call_is_saved_and_the_exit_is_the_apps(start, outbox, source, sent, status):
    process = start(source)
    if sent:
        process.send_signal(sent)
    assert process.wait(60) == status
    assert saved_words(outbox) == [[WORDS]]


def test_no_listener_stays_once_the_calls_are_over(start):
    process = start("""
        const events = ["SIGTERM", "SIGINT", "exit"];
        const count = () => events.flatMap((name) => process.listeners(name)).length;
        const before = count(), call = talk(), during = count();
        await call.hangUp();
        await new Promise((done) => setTimeout(() => setImmediate(setImmediate, done), 5));
        console.log(during - before, count() - before);
    """)
    assert process.communicate(timeout=60) == ("3 0\n", "")


def test_a_process_that_outlives_sigterm_keeps_its_call_until_it_is_killed(
    start, outbox, clinic, model
):
    draining = start("""
        const call = talk();
        process.on("SIGTERM", () => call.heard("And that is all."));
        stay();
    """)
    draining.terminate()
    eventually(lambda: saved_words(outbox) == [[WORDS, "And that is all."]])
    [copy] = files(outbox)
    written = copy.stat().st_mtime
    eventually(lambda: copy.stat().st_mtime > written)
    assert model.requests == []

    draining.kill()
    draining.wait()
    backdate(outbox, 20)
    start("stay();")
    eventually(lambda: clinic.values() == [ALLERGY] and not files(outbox))


def test_a_hang_up_after_sigterm_deletes_the_copy(start, outbox, clinic):
    process = start("""
        const call = talk();
        process.on("SIGTERM", () => call.hangUp().then(() => process.exit(0)));
        stay();
    """)
    process.terminate()
    assert (process.wait(60), files(outbox), clinic.values()) == (0, [], [ALLERGY])


def test_a_request_in_the_background_does_not_keep_the_process_alive(start, outbox, faulty):
    start("talk();", REGULARS_ADDRESS=faulty.address).wait(60)
    faulty.flowing.clear()
    # Or the server would read the call during the next test.
    faulty.refuse.append("UNAVAILABLE")
    sending = start("process.stdin.resume();", REGULARS_ADDRESS=faulty.address)
    eventually(lambda: faulty.remembers)
    # Well short of the 10 s after which the request would end by itself.
    assert sending.communicate(timeout=7) == ("", "")
    assert (sending.returncode, saved_words(outbox)) == (0, [[WORDS]])


def test_two_senders_have_one_effect(start, outbox, line, clinic, model):
    line.cut()
    _, logged = start("await talk().hangUp();").communicate(timeout=60)
    assert "the call is in the outbox" in logged
    assert "penicillin" not in logged
    assert NUMBER[3:] not in logged
    assert files(outbox)[0].parent.stat().st_mode & 0o777 == 0o700
    line.hang()
    start("stay();")
    start("stay();")
    line.heal()
    eventually(lambda: clinic.values() == [ALLERGY] and not files(outbox))
    assert len(model.requests) == 1


def test_a_call_in_a_worker_thread_is_saved_as_it_goes(start, outbox):
    worker = json.dumps(f"{PRELUDE} talk(); setInterval(() => {{}}, 1000);")
    process = start(f"""
        import {{ Worker }} from "node:worker_threads";
        new Worker({worker}, {{ eval: true }});
        stay();
    """)
    eventually(lambda: saved_words(outbox) == [[WORDS]])
    process.terminate()
    assert (process.wait(60), saved_words(outbox)) == (-signal.SIGTERM, [[WORDS]])


def test_any_client_deletes_a_call_after_24_hours(start, outbox):
    start("talk();").wait(60)
    backdate(outbox, 24 * 3600 + 1)
    start("talk({ id: 'recent' });", REGULARS_KEY="another").wait(60)
    start("stay();", REGULARS_KEY="a third")
    eventually(lambda: [b"recent" in file.read_bytes() for file in files(outbox)] == [True])


def test_a_damaged_file_does_not_hold_up_the_next(start, outbox, clinic):
    start("talk(); talk();").wait(60)
    files(outbox)[0].write_bytes(b"\xff\xff\xff")
    start("stay();")
    eventually(lambda: clinic.values() == [ALLERGY] and not files(outbox))


def test_a_linked_folder_is_refused_and_a_sandbox_call_is_never_kept(start, line, outbox, tmp_path):
    line.cut()
    assert start("await talk({ sandbox: true }).hangUp();").wait(60) == 0
    assert files(outbox) == []
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    process = start("await talk().hangUp();", REGULARS_OUTBOX=str(tmp_path / "link"))
    assert "is a symbolic link" in process.communicate(timeout=60)[1]
    assert list((tmp_path / "elsewhere").iterdir()) == []
