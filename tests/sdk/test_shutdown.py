"""Programs that are stopped in the middle of a call."""

import signal

import pytest

from regulars import Client
from tests.sdk.programs import ALLERGY, WORDS, files, program, saved_words
from tests.support import eventually
from tests.support.scripted_model import Reply, add

KILLED = -signal.SIGTERM

# Each prints a line when it is ready for the signal, and ends with the status beside it.
STOPPED = {
    "sync": (
        """
        client = Client()
        client.call("clinic", id="silent").said("Hello?")
        talk(client, sandbox=True)
        with talk(client):
            say(); time.sleep(60)
        """,
        KILLED,
    ),
    "async": (
        """
        async def main():
            async with AsyncClient() as client, talk(client):
                say(); await asyncio.sleep(60)
        asyncio.run(main())
        """,
        KILLED,
    ),
    "in the hang-up": (
        """
        call = talk(Client(), retry_for=60)
        threading.Timer(0.1, say).start()
        call.hang_up()
        """,
        KILLED,
    ),
    "holding the SDK's locks": (
        """
        client = Client()
        call = talk(client)
        with client._opening, client._sender._lock, call._saved._lock, call._prefetcher._lock:
            say(); time.sleep(60)
        """,
        KILLED,
    ),
    "client made off the main thread": (
        """
        def work():
            call = Client().call("clinic", number="+34600123456")
            call.heard("I'm allergic to penicillin")
            say(); time.sleep(60)
        threading.Thread(target=work).start()
        time.sleep(60)
        """,
        KILLED,
    ),
    "asyncio's handler set before": (
        """
        async def main():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, os._exit, 7)
            talk(AsyncClient())
            say(); await asyncio.sleep(60)
        asyncio.run(main())
        """,
        7,
    ),
    "asyncio's handler set after": (
        """
        client = AsyncClient()
        async def main():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, os._exit, 7)
            talk(client)
            say(); await asyncio.sleep(60)
        asyncio.run(main())
        """,
        7,
    ),
    "a handler set after, which passes the signal on": (
        """
        client = Client()
        def stop(*args):
            if callable(previous):
                previous(*args)
            os._exit(7)
        previous = signal.signal(signal.SIGTERM, stop)
        talk(client)
        say(); time.sleep(60)
        """,
        7,
    ),
    "a handler set after the last turn": (
        """
        talk(Client())
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
        say(); time.sleep(60)
        """,
        7,
    ),
    "uvicorn": (
        """
        import uvicorn
        client = AsyncClient()
        async def app(scope, receive, send):
            await receive()
            talk(client)
            await send({"type": "lifespan.startup.complete"})
            asyncio.get_running_loop().call_later(0.1, say)
            await receive()
            await send({"type": "lifespan.shutdown.complete"})
        uvicorn.run(app, host="127.0.0.1", port=0, log_level="error")
        """,
        KILLED,
    ),
}


@pytest.fixture(autouse=True)
def extracts_the_allergy(model, monkeypatch):
    model.default = lambda request: Reply.of([add("allergies", ALLERGY, WORDS)])
    monkeypatch.setattr("regulars._sender._PAUSE_SECONDS", 0.02)


@pytest.mark.parametrize("name", STOPPED)
def test_sigterm_loses_no_call_and_leaves_the_exit_as_it_was(name, proxy, clinic, outbox):
    source, status = STOPPED[name]
    proxy.cut()
    with program(source, proxy.address, clinic.key) as process:
        process.stdout.readline()
        process.terminate()
        assert process.wait(20) == status
    assert saved_words(outbox) == [[WORDS]]

    proxy.heal()
    with Client(proxy.address, clinic.key):
        eventually(lambda: clinic.values() == [ALLERGY] and not files(outbox))


@pytest.mark.parametrize("hangs_up", [True, False], ids=["hangs up", "is killed"])
def test_an_app_that_lives_on_has_its_whole_call_sent_once(faulty, clinic, outbox, hangs_up):
    source = """
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        with talk(Client()) as call:
            signal.raise_signal(signal.SIGTERM)
            call.heard("Goodbye.")
            say(); input()
    """
    with (
        program(source, faulty.address, clinic.key) as process,
        Client(faulty.address, clinic.key) as client,
    ):
        process.stdout.readline()
        assert saved_words(outbox) == [[WORDS, "Goodbye."]]
        # The copy of an open call is not sent, and holds up no other.
        with client.call("clinic", number="+34600123456", retry_for=20) as other:
            other.heard("Hello.")
        assert (other.error, len(faulty.remembers)) == (None, 1)
        if hangs_up:
            process.communicate("\n")
        else:
            process.kill()
        eventually(lambda: not files(outbox))
    [_, request] = faulty.remembers
    assert [turn.text for turn in request.turns] == [WORDS, "Goodbye."]
    assert request.defer is not hangs_up


def test_a_call_that_is_open_at_exit_is_saved_and_not_by_a_forked_child(proxy, clinic, outbox):
    source = """
        talk(Client())
        if child := os.fork():
            os.waitpid(child, 0)
        else:
            signal.raise_signal(signal.SIGTERM)
    """
    with program(source, proxy.address, clinic.key) as process:
        assert process.wait(20) == 0
    assert saved_words(outbox) == [[WORDS]]
