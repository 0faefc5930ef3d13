"""Recall while Remembers are in flight, and for a caller with very many facts."""

import itertools
import json
import multiprocessing
import threading
import time
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import grpc

from regulars.v1 import memory_pb2
from tests.bench import data
from tests.bench.rig import Runtime, serving, spread, wait_for_vectors, warm_up, write_contacts
from tests.support import Api
from tests.support.scripted_model import Reply, ScriptedModel, add

AGENT = "clinic"
IN_FLIGHT = 20
MODEL_SECONDS = 1
# Between one timed Recall and the next, so that the samples span many Remembers.
GAP_SECONDS = 0.01
CATEGORIES = ["allergies", "their job", "who they live with"]


def measure(folder):
    contacts = data.read(folder, data.TIMED_SET)
    queries = data.sentences(folder, "queries")
    asks = [(contacts[n % len(contacts)]["contact"], query) for n, query in enumerate(queries)]
    figures = {}
    with serving() as server:
        figures["builtin"] = _under_remembers(server, folder, contacts, asks)
        figures["facts"] = _by_size(server, folder, queries)
    with (
        _in_own_process(_slow_model) as model_url,
        serving(model="openai:scripted", model_url=model_url, model_key="scripted") as server,
    ):
        figures["model"] = _under_remembers(server, folder, contacts, asks)
    return figures


def _under_remembers(server, folder, contacts, asks):
    owner = server.api()
    runtime = Runtime(owner)
    owner.publish(AGENT, CATEGORIES)
    write_contacts(owner, AGENT, contacts)
    warm_up(owner, runtime, AGENT)
    runtime.times(AGENT, [(contact["contact"], "hello") for contact in contacts])

    def paced(some):
        times = []
        for ask in some:
            times.append(runtime.recall(AGENT, *ask)[1])
            time.sleep(GAP_SECONDS)
        return spread(times)

    idle = paced(asks[::2])
    outcomes = multiprocessing.get_context("spawn").Array("i", 2)
    with _in_own_process(_keep_remembering, server.address, server.key, folder, outcomes):
        time.sleep(2)
        busy = paced(asks[1::2])
    return {"idle": idle, "busy": busy, "remembered": outcomes[0], "failed": outcomes[1]}


def _by_size(server, folder, queries):
    owner = server.api()
    runtime = Runtime(owner)
    texts = data.sentences(folder, "facts")
    start = datetime(2024, 1, 1, tzinfo=UTC)
    sizes = (60, 5_000)
    for size in sizes:
        entries = [
            {
                "id": str(uuid.uuid4()),
                "agent": AGENT,
                "caller": {"id": f"has-{size}"},
                "category": f"f{number}",
                "value": text,
                "confidence": 1,
                "since": start + timedelta(days=number // 10),
            }
            for number, text in zip(range(size), itertools.cycle(texts))
        ]
        for first in range(0, size, 1_000):
            owner.memory.Import(memory_pb2.ImportRequest(entries=entries[first : first + 1_000]))
        wait_for_vectors(owner, AGENT, f"has-{size}", "hello")
    time.sleep(2)
    server.stop()
    warm_up(server.start().api(), runtime, AGENT)
    times = {size: [] for size in sizes}
    for query, size in zip(queries, itertools.cycle(sizes)):
        times[size].append(runtime.recall(AGENT, f"has-{size}", query)[1])
    return {str(size): spread(took) | {"first": took[0]} for size, took in times.items()}


@contextmanager
def _in_own_process(work, *arguments):
    """So that the timing thread never waits for the GIL. Yields what `work` sends once ready."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=work, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        process.kill()
        process.join()


def _slow_model(pipe):
    def answer(request):
        time.sleep(MODEL_SECONDS)
        said = [turn[:200] for turn in request.caller_turns if len(turn) > 30]
        return Reply.of(map(add, CATEGORIES, said), summary="Had a consultation.")

    with ScriptedModel() as model:
        model.default = answer
        pipe.send(model.url)
        pipe.recv()


def _keep_remembering(pipe, address, key, folder, outcomes):
    owner = Api(SimpleNamespace(address=address, channel=grpc.insecure_channel(address)), key)
    with (folder / "calls.jsonl").open(encoding="utf-8") as lines:
        calls = [json.loads(line)["turns"] for line in lines]

    def remember(first):
        # Calls end at different moments.
        time.sleep(MODEL_SECONDS * first / IN_FLIGHT)
        for turns in itertools.islice(itertools.cycle(calls), first, None):
            reply = owner.remember(turns=turns, caller={"id": uuid.uuid4().hex})
            with outcomes.get_lock():
                outcomes[reply.outcome != memory_pb2.OUTCOME_REMEMBERED] += 1

    for first in range(IN_FLIGHT):
        threading.Thread(target=remember, args=(first,), daemon=True).start()
    pipe.send(None)
    pipe.recv()
