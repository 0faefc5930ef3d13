"""Times households, sharing and the block through gRPC, and prints that table of the manual."""

from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from statistics import median

from regulars.v1 import activity_pb2, contact_pb2, memory_pb2
from tests.bench.rig import serving, timed
from tests.bench.threads import written_calls
from tests.support import eventually, turns

GIVERS = ("reception", "billing", "pharmacy", "nurse")
NAMES = [
    "Ana",
    "Mark",
    "Priya",
    "Olu",
    "Greta",
    "Tomas",
    "Yuki",
    "Sean",
    "Leila",
    "Hugo",
    "Nina",
    "Bert",
    "Zoe",
    "Ivan",
    "Cleo",
    "Dev",
]
ROUNDS = 300


def store(api, agents, caller, texts):
    for agent, text in zip(cycle(agents), texts):
        api.write("notes", text, agent=agent, caller=caller)


def side_by_side(api, queries, *requests):
    """The median for each kind of request. They take turns, so the machine's drift is shared."""
    for fields in requests:
        eventually(lambda fields=fields: not api.recall("hello", **fields).degraded, 600)
    rows = [[timed(api.recall, query, **fields)[1] for fields in requests] for query in queries]
    return [median(column) for column in zip(*rows, strict=True)]


def sharing(api, texts, queries):
    for receiver, forget in (("reminders", []), ("sales", ["payments"])):
        api.publish(receiver, ["notes"], forget=forget)
    for giver in GIVERS:
        api.publish(giver, ["notes"], shared_with=["reminders", "sales"])
    for size in (60, 1_000):
        alone = {"caller": {"id": f"alone {size}"}}
        store(api, ["clinic"], alone["caller"], texts[:size])
        for receiver, what in (("reminders", ""), ("sales", ", with a `forget` list")):
            shared = {"agent": receiver, "caller": {"id": f"{receiver} {size}"}}
            store(api, [*GIVERS, receiver], shared["caller"], texts[:size])
            what = f"{size:,} facts from five agents{what}, against one agent's"
            yield what, *side_by_side(api, queries, shared, alone)


def households(api, texts, queries):
    alone = {"caller": {"id": "alone 60"}}
    for size in (2, len(NAMES)):
        line = f"{size} people"
        for name in NAMES[:size]:
            store(api, ["clinic"], {"id": line, "person": name}, texts[:60])
        named = {"caller": {"id": line, "person": "Marc"}}
        what = f"A misheard name among {size} people, against a line with one"
        yield what, *side_by_side(api, queries, named, alone)
    context = turns(*(f"{who}: {text}" for who, text in zip(cycle(["caller", "agent"]), texts[:6])))
    for what, asked in (("A turn", queries), ("A turn of two words", ["that one"] * ROUNDS)):
        what = f"{what} with six turns of `context`, against none"
        yield what, *side_by_side(api, asked, alone | {"context": context}, alone)
    short = alone | {"max_characters": 300}
    yield (
        "A block cut to 300 characters, against a whole one",
        *side_by_side(api, queries, short, alone),
    )


def owners(api):
    def moves(caller):
        entries = [fact.entry for fact in api.recall(caller=caller, limit=20).facts]
        requests = [memory_pb2.MoveRequest(agent="clinic", id=e.id, person="Sam") for e in entries]
        return median(timed(api.memory.Move, request)[1] for request in requests)

    def join(caller):
        request = contact_pb2.JoinPeopleRequest(caller=caller, other_person="Sam")
        return timed(api.contacts.JoinPeople, request)[1]

    large, small = {"id": "alone 1000"}, {"id": "alone 60"}
    yield "Move, for a caller with 1,000 facts against 60", moves(large), moves(small)
    yield "JoinPeople, for a caller with 1,000 facts against 60", join(large), join(small)

    def events(size):
        start = datetime.now(UTC) - timedelta(1)
        request = activity_pb2.ListEventsRequest(start=start, page_size=size)
        return median(timed(api.activity.ListEvents, request)[1] for _ in range(20))

    yield "ListEvents, a page of 1,000 against one of 100", events(1_000), events(100)


def main():
    said = [line.partition(": ")[2] for call in written_calls() for line in call]
    texts = [f"{text[:250]} ({place})" for place, text in enumerate(islice(cycle(said), 1_000))]
    queries = said[-ROUNDS:]
    with serving() as server:
        api = server.api()
        api.publish(remember=["notes"])
        for rows in (sharing(api, texts, queries), households(api, texts, queries), owners(api)):
            for what, took, against in rows:
                print(f"| {what} | {took:,.1f} ms | {against:,.1f} ms | {took / against:.2f}x |")


if __name__ == "__main__":
    main()
