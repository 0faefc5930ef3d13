"""Quality, latency and throughput of Regulars and Mem0, on the same data in the same run."""

import statistics
import time

import psutil

from tests.bench import data, peer
from tests.bench.rig import (
    CONCURRENT_CALLERS,
    Runtime,
    serving,
    spread,
    wait_for_vectors,
    warm_up,
    write_contacts,
)

ROUNDS = 3
# For the thread pools of whichever side ran last to stop spinning.
SETTLE_SECONDS = 1


def measure(folder, work):
    sets = {name: data.read(folder, name) for name in data.SETS}
    with serving() as server, peer.mem0(work / "mem0") as mem0:
        owner = server.api()
        runtime = Runtime(owner)
        ours, theirs = {}, {}
        for name in ("locomo", "prefeval"):
            owner.publish(name)
            write_contacts(owner, name, sets[name])
            mem0("load", sets[name])
        for name in ("locomo", "prefeval"):
            ours[name] = _hit_rate(runtime, name, sets[name])
            answers = mem0("ask", _asks(sets[name]))
            theirs[name] = data.hit_rate(sets[name], [ids for ids, _ in answers])

        asks = _asks(sets[data.TIMED_SET])
        rounds = [_round(server, runtime, mem0, asks) for _ in range(ROUNDS)]
        for side, figures in zip((ours, theirs), zip(*rounds, strict=True), strict=True):
            side["times"] = [took for each in figures for took in each["times"]]
            side["latency"] = spread(side["times"])
            side["throughput"] = statistics.median(each["throughput"] for each in figures)
        ours["cpu"] = statistics.median(each["cpu"] for each, _ in rounds)
        ours["first_seen"] = spread([took for each, _ in rounds for took in each["first_seen"]])
        ours["warm"] = spread([took for each, _ in rounds for took in each["warm"]])

        for name, languages in (("spanish", ["es"]), ("spanish-unset", [])):
            owner.publish(name, languages=languages)
            write_contacts(owner, name, sets["spanish"])
            wait_for_vectors(owner, name, sets["spanish"][0]["contact"], "hola, buenos días")
            ours[name] = _hit_rate(runtime, name, sets["spanish"])
        ours["spanish_latency"] = spread(runtime.times("spanish", _asks(sets["spanish"])))
        mem0("load", sets["spanish"])
        answers = mem0("ask", _asks(sets["spanish"]))
        theirs["spanish"] = data.hit_rate(sets["spanish"], [ids for ids, _ in answers])

        for language in data.UNREAD_LANGUAGES:
            contacts = data.unread(language)
            owner.publish(language, languages=[language])
            write_contacts(owner, language, contacts)
            ours[language] = _hit_rate(runtime, language, contacts)
            mem0("load", contacts)
            answers = mem0("ask", _asks(contacts))
            theirs[language] = data.hit_rate(contacts, [ids for ids, _ in answers])
    return {"regulars": ours, "mem0": theirs}


def _round(server, runtime, mem0, asks):
    """Each starts from a fresh server, so every caller's first Recall finds nothing cached."""
    _restart(server, runtime)
    times = runtime.times(data.TIMED_SET, asks)
    firsts = {asks.index(ask) for ask in dict(reversed(asks)).items()}
    ours = {
        "times": times,
        "first_seen": [times[place] for place in firsts],
        "warm": [took for place, took in enumerate(times) if place not in firsts],
    }
    _restart(server, runtime)
    mixed = [ask for start in range(60) for ask in asks[start::60]]
    spent = _cpu_seconds(server)
    ours["throughput"] = runtime.recalls_a_second(data.TIMED_SET, mixed)
    ours["cpu"] = (_cpu_seconds(server) - spent) * 1000 / len(mixed)
    time.sleep(SETTLE_SECONDS)
    theirs = {
        "times": [took for _, took in mem0("ask", asks)],
        "throughput": mem0("searches_a_second", mixed, CONCURRENT_CALLERS),
    }
    return ours, theirs


def _cpu_seconds(server):
    """Of the server and its PostgreSQL."""
    process = psutil.Process(server.pid)
    return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])


def _restart(server, runtime):
    server.stop()
    warm_up(server.start().api(), runtime, data.TIMED_SET)
    time.sleep(SETTLE_SECONDS)


def _asks(contacts):
    return [(one["contact"], query["text"]) for one in contacts for query in one["queries"]]


def _hit_rate(runtime, agent, contacts):
    replies = [runtime.recall(agent, *ask)[0] for ask in _asks(contacts)]
    return data.hit_rate(contacts, [[f.entry.category for f in reply.facts] for reply in replies])
