import fcntl
import os
import stat
import threading
import time
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
from grpc import StatusCode

from regulars import AsyncClient, Client
from regulars.v1 import memory_pb2 as pb
from tests.sdk.faulty import failed, until
from tests.sdk.programs import ALLERGY, NUMBER, WORDS, files, program, saved_words
from tests.support import Proxy, eventually
from tests.support.scripted_model import Reply, add

QUEUED = pb.RememberResponse(outcome=pb.OUTCOME_QUEUED)


@pytest.fixture(autouse=True)
def extracts_the_allergy(model, monkeypatch):
    model.default = lambda request: Reply.of([add("allergies", ALLERGY, WORDS)])
    monkeypatch.setattr("regulars._sender._PAUSE_SECONDS", 0.02)
    monkeypatch.setattr("regulars._sender._LONGEST_PAUSE_SECONDS", 0.05)


@pytest.fixture
def link(faulty):
    """A link to the recording relay, which is down until it is healed."""
    with Proxy(faulty.address) as link:
        link.cut()
        yield link


@pytest.fixture
def leave(link, clinic):
    """Hangs up during the outage, with a client that is then closed."""

    def leave(*turns, key=clinic.key, **options):
        options = {"number": NUMBER, "retry_for": 0} | options
        with Client(link.address, key) as client, client.call("clinic", **options) as call:
            for text in turns or [WORDS]:
                call.heard(text)
        return call

    return leave


def words(requests):
    return [request.turns[0].text for request in requests]


def senders():
    return {thread for thread in threading.enumerate() if thread.name == "regulars-outbox"}


@pytest.mark.parametrize("outage", [Proxy.cut, Proxy.hang])
async def test_a_call_that_meets_an_outage_is_remembered_after_it(
    dial, proxy, clinic, outbox, logged, monkeypatch, outage
):
    outage(proxy)
    with monkeypatch.context() as patch:
        patch.setattr("regulars._delivery._ATTEMPT_SECONDS", 0.2)
        call = dial(proxy.address, retry_for=0.1)
        call.heard(WORDS)
        assert await call.hang_up() is None
    assert call.error.code in (StatusCode.UNAVAILABLE, StatusCode.DEADLINE_EXCEEDED)
    assert (call.pending, saved_words(outbox)) == (True, [[WORDS]])
    assert [line.split()[0] for line in logged()] == ["WARNING"]

    proxy.heal()
    await until(lambda: clinic.values() == [ALLERGY] and not call.pending)
    assert files(outbox) == []


def test_only_the_user_can_read_it_and_names_say_nothing(leave, outbox, clinic):
    leave(call_id=f"whatsapp:{NUMBER}")
    [file] = files(outbox)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (outbox, file.parent, file)]
    assert modes == [0o700, 0o700, 0o600]
    assert NUMBER[3:] not in str(file)
    assert clinic.key not in str(file)
    assert clinic.key.encode() not in file.read_bytes()


def test_a_late_call_is_deferred_and_dated_unless_it_is_from_the_past(leave, link, faulty, clinic):
    long_ago, before = datetime(2026, 3, 3, tzinfo=UTC), datetime.now(UTC)
    leave()
    leave(started_at=long_ago, call_id="thread")
    leave(started_at=long_ago)
    after = datetime.now(UTC)
    faulty.answers.extend([QUEUED] * 3)
    link.heal()
    with Client(link.address, clinic.key):
        eventually(lambda: len(faulty.remembers) == 3)

    call, thread, past = faulty.remembers
    assert all(before <= each.turns[0].at.ToDatetime(UTC) <= after for each in (call, thread))
    assert not past.turns[0].HasField("at")
    assert all(each.defer and each.sent_at.ToDatetime(UTC) >= after for each in faulty.remembers)


def test_later_processes_that_only_make_a_client_send_each_call_once_and_in_order(
    leave, link, faulty, clinic, outbox
):
    texts = [f"Call {number}" for number in range(20)]
    for text in texts:
        leave(text, number=None, id=text)
    faulty.answers.extend([QUEUED] * 60)
    with ExitStack() as stack:
        processes = [
            stack.enter_context(program(f"{kind}(); say(); input()", link.address, clinic.key))
            for kind in ("Client", "AsyncClient")
        ]
        for process in processes:
            process.stdout.readline()
        link.heal()
        eventually(lambda: not files(outbox))
    assert words(faulty.remembers) == texts


async def test_an_async_client_and_a_copy_with_another_key_send_too(leave, link, clinic):
    leave()
    link.heal()
    async with AsyncClient(link.address, "").with_key(clinic.key):
        await until(lambda: clinic.values() == [ALLERGY])


def test_a_call_goes_to_no_other_key_or_address_and_expires_under_any(
    leave, link, faulty, clinic, outbox
):
    other_key = clinic.new_key("runtime").key
    leave("Old", id="old", number=None)
    leave("Recent")
    old, recent = files(outbox)
    os.utime(old, (0, time.time() - 24 * 3600 - 1))
    os.utime(recent, (0, time.time() - 23 * 3600))
    link.heal()
    for address, key in [(link.address, other_key), (faulty.address, clinic.key)]:
        with Client(address, key) as client:
            with client.call("clinic", number=NUMBER, retry_for=20) as call:
                call.heard("Now")
            eventually(lambda: files(outbox) == [recent])
    assert words(faulty.remembers) == ["Now", "Now"]


async def test_a_later_call_waits_for_its_callers_earlier_one_and_no_other(
    dial, leave, link, faulty, clinic, outbox
):
    async def hang_up(text, **options):
        call = dial(link.address, clinic.key, **options)
        call.heard(text)
        await call.hang_up()
        return call

    leave("First")
    # Another process is sending, and is stuck.
    stuck = os.open(files(outbox)[0].parent, os.O_RDONLY)
    fcntl.flock(stuck, fcntl.LOCK_EX)
    link.heal()
    assert (await hang_up("Second", number="600 12 34 56", retry_for=0.1)).pending
    assert (await hang_up("Stranger", number="+34600999888", retry_for=20)).error is None
    os.close(stuck)
    assert (await hang_up("Third", retry_for=20)).error is None
    assert words(faulty.remembers) == ["Stranger", "First", "Second", "Third"]


def test_a_file_stays_until_the_answer_is_final_and_a_bad_one_blocks_nothing(
    leave, link, faulty, clinic, outbox
):
    leave("Damaged")
    leave("Refused", call_id="x" * 300)
    leave(time_zone="Mars/Olympus")
    files(outbox)[0].write_bytes(b"\xff")
    faulty.answers.extend([failed("MODEL_UNREACHABLE")] * 4)
    faulty.refuse.append("UNIMPLEMENTED")
    link.heal()
    with Client(link.address, clinic.key):
        eventually(lambda: not files(outbox) and clinic.values() == [ALLERGY])
    assert words(faulty.remembers) == ["Refused"] * 6 + [WORDS] * 2


def test_only_the_parts_that_the_server_lacks_are_kept(faulty, clinic, outbox, monkeypatch):
    monkeypatch.setattr("regulars._delivery._TURNS_A_REQUEST", 1)
    faulty.answers.append(QUEUED)
    faulty.refuse.extend(["UNAVAILABLE"] * 1000)
    with (
        Client(faulty.address, clinic.key) as client,
        client.call("clinic", number=NUMBER, retry_for=0) as call,
    ):
        for text in ("One", "Two", "Three"):
            call.heard(text)
    assert saved_words(outbox) == [["Two", "Three"]]


def test_a_sandbox_call_is_not_kept(leave, outbox):
    call = leave(sandbox=True)
    assert (call.error.code, call.pending, files(outbox)) == (StatusCode.UNAVAILABLE, False, [])


def test_the_argument_outranks_the_variable(link, clinic, tmp_path, monkeypatch):
    monkeypatch.setenv("REGULARS_OUTBOX", str(tmp_path / "variable"))
    for given, folder in [(tmp_path / "argument", "argument"), (None, "variable")]:
        with (
            Client(link.address, clinic.key, outbox=given) as client,
            client.call("clinic", number=NUMBER, retry_for=0) as call,
        ):
            call.heard(WORDS)
        assert saved_words(tmp_path / folder) == [[WORDS]]


@pytest.mark.parametrize("fault", ["symbolic link", "another user", "Not a directory"])
def test_a_folder_that_is_unsafe_or_unusable_is_refused_by_name(
    leave, outbox, tmp_path, logged, monkeypatch, fault
):
    outbox.parent.mkdir(parents=True)
    if fault == "symbolic link":
        (tmp_path / "elsewhere").mkdir()
        outbox.symlink_to(tmp_path / "elsewhere")
    elif fault == "another user":
        monkeypatch.setattr("os.geteuid", lambda: os.getuid() + 1)
    else:
        outbox.touch()
    call = leave()
    assert (call.error.code, call.pending, files(outbox)) == (StatusCode.UNAVAILABLE, False, [])
    assert any(line.startswith("ERROR agent") and fault in line for line in logged())


def test_a_full_disk_raises_nothing_and_leaves_no_half_file(link, clinic, outbox):
    source = """
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
        call = talk(Client(), retry_for=0)
        say(call.hang_up(), call.error.code.name, call.pending)
    """
    with program(source, link.address, clinic.key) as process:
        assert (process.stdout.read(), process.wait()) == ("None UNAVAILABLE False\n", 0)
    assert files(outbox) == []


def test_a_send_that_hangs_outlasts_neither_the_client_nor_the_program(
    leave, link, faulty, clinic, outbox, monkeypatch
):
    leave()
    faulty.flowing.clear()
    link.heal()
    monkeypatch.setattr("regulars._delivery._ATTEMPT_SECONDS", 600)
    others = senders()
    with Client(link.address, clinic.key):
        eventually(lambda: faulty.remembers)
    eventually(lambda: senders() <= others)

    source = "import regulars._delivery as d; d._ATTEMPT_SECONDS = 600; c = Client(); input()"
    with program(source, link.address, clinic.key) as process:
        eventually(lambda: len(faulty.remembers) == 2)
        process.communicate("\n", timeout=20)
        assert process.returncode == 0
    assert saved_words(outbox) == [[WORDS]]


def test_a_client_that_is_dropped_leaves_no_thread(clinic):
    others = senders()
    Client(clinic.address, clinic.key)
    eventually(lambda: senders() <= others)
