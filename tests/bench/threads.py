"""Times long threads and the queue through gRPC, and prints that table of docs/performance.md."""

from itertools import cycle, islice, pairwise
from statistics import median

import yaml

from regulars.v1 import memory_pb2
from tests.bench.extraction import SHORT_CALLS
from tests.bench.rig import serving, timed
from tests.faults.mirror import queued_calls
from tests.support import eventually

CATEGORIES = ("first_name", "allergies", "preferences", "their job", "address")
TIMED = 20


def written_calls():
    """Each English development call, as its lines."""
    for file in sorted(SHORT_CALLS.glob("en-*.yaml")):
        for case in yaml.safe_load(file.read_text())["extraction"]:
            yield [f"{who}: {text}" for turn in case["turns"] for who, text in turn.items()]


def thread(api, name, messages, whole):
    """Returns the median time of the last messages."""
    sent, times = [], []
    for message in messages:
        sent += message
        lines = sent if whole else message
        response, took = timed(api.remember, *lines, caller={"id": name}, call_id=name)
        assert response.outcome == memory_pb2.OUTCOME_REMEMBERED, response.failure
        times.append(took)
    return median(times[-TIMED:])


def threads(api, calls):
    pairs = (pair for call in calls for pair in pairwise(call))
    messages = [pair for pair in pairs if pair[0].startswith("agent")]
    # The same words are timed in both threads.
    last, earlier = messages[:TIMED], list(islice(cycle(messages[TIMED:]), 299))
    for whole, how in ((True, "sent whole"), (False, "sent one at a time")):
        tenth = thread(api, f"short {how}", earlier[:9] + last, whole)
        late = thread(api, f"long {how}", earlier + last, whole)
        yield f"A thread's 300th message against its 10th, {how}", late, tenth


def queue(api, calls):
    def remember(name, **fields):
        return [
            timed(api.remember, *call, caller={"id": f"{name} {place}"}, **fields)[1]
            for place, call in enumerate(calls)
        ]

    def drain():
        times = remember("deferred", defer=True)
        eventually(lambda: not queued_calls(api), 600)
        return times

    direct, (deferred, took) = remember("direct"), timed(drain)
    yield "The answer to `defer`, against an ordinary Remember", median(deferred), median(direct)
    yield f"Reading {len(calls)} queued calls, against sending them in turn", took, sum(direct)


def recalls(api):
    def recall(place):
        whose = {"caller": {"id": "direct 0"}, "call_id": f"call {place}"}
        return timed(api.recall, "any allergies?", **whose)[1]

    first, second = zip(*((recall(place), recall(place)) for place in range(200)), strict=True)
    yield "The Recall that first names a call, against the next", median(first), median(second)


def main():
    calls = list(written_calls())
    with serving() as server:
        api = server.api()
        api.publish(remember=CATEGORIES, forget=["payments"])
        api.remember(*calls[0])
        for rows in (threads(api, calls), queue(api, calls[:50]), recalls(api)):
            for what, took, against in rows:
                print(f"| {what} | {took:,.1f} ms | {against:,.1f} ms | {took / against:.2f}x |")


if __name__ == "__main__":
    main()
