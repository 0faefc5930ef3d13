"""Measures the reader on recorded calls, through gRPC. See docs/reader.md."""

import argparse
import json
import os
import re
import tempfile
from contextlib import closing
from itertools import cycle, pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
import yaml

os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

from regulars.v1 import memory_pb2
from tests.support import Server, eventually

CATEGORIES = ("allergies", "their job", "who they live with")
SHORT_CALLS = Path(__file__).parents[1] / "reader/development"
SPANISH = "Soy alérgica a la penicilina y no puedo tomarla."
QUESTION = "can I take this antibiotic?"


def remember(api, call):
    """The facts kept, and the seconds taken."""
    start = perf_counter()
    response = api.remember(caller={"id": call["call"]}, turns=call["turns"])
    seconds = perf_counter() - start
    assert response.outcome == memory_pb2.OUTCOME_REMEMBERED, response.failure
    return [each.entry for each in response.operations if each.entry.category], seconds


def has(facts, category, pattern):
    return any(f.category == category and re.search(pattern, f.value, re.I) for f in facts)


def recalled_facts(api, call):
    def once_indexed():
        response = api.recall(QUESTION, caller={"id": call["call"]})
        return not response.degraded and [response]

    return [fact.entry for fact in eventually(once_indexed)[0].facts]


def measure(calls, server, show):
    api = server.start().api()
    api.publish(remember=CATEGORIES)
    kept, seconds = zip(*(remember(api, call) for call in calls), strict=True)
    expected = found = invented = 0
    for call, facts in zip(calls, kept, strict=True):
        missed = [name for name, pattern in call["expect"].items() if not has(facts, name, pattern)]
        expected += len(call["expect"])
        found += len(call["expect"]) - len(missed)
        invented += sum(fact.category in call["absent"] for fact in facts)
        if show:
            print(call["call"], *(f"\n  {fact.category}: {fact.value}" for fact in facts))
        for name in missed:
            print(f"missed in {call['call']}: {name}")

    server.stop()
    server.start()
    allergic = [call for call in calls if "allergies" in call["expect"]]
    recalled = first = 0
    for call in allergic:
        facts = recalled_facts(api, call)
        recalled += has(facts, "allergies", call["expect"]["allergies"])
        first += has(facts[:1], "allergies", call["expect"]["allergies"])

    sizes = [len(facts) for facts in kept]
    print(f"calls         {len(calls)}")
    print(f"found         {found} of {expected} ({found / expected:.0%})")
    print(f"facts a call  {sum(sizes) / len(calls):.1f}, at most {max(sizes)}")
    print(f"invented      {invented}")
    print(f"seconds       median {median(seconds):.2f}, at most {max(seconds):.2f}")
    print(f'after a restart, "{QUESTION}"')
    print(f"  recalls the allergy for {recalled} of {len(allergic)}, and first for {first}")


def time_other_sizes(calls, server):
    api = server.api()
    times = []
    for file in sorted(SHORT_CALLS.glob("en-*.yaml")):
        goldens = yaml.safe_load(file.read_text())
        api.publish(
            **goldens["policy"] | {"remember": list(map(_category, goldens["policy"]["remember"]))}
        )
        # One case runs on into the next, to make ten turns.
        for case, after in pairwise(goldens["extraction"]):
            said = [turn for each in (case, after) for turn in each["turns"]][:10]
            turns = [
                {"speaker": f"SPEAKER_{who.upper()}", "text": text}
                for turn in said
                for who, text in turn.items()
            ]
            name = f"{file.stem} {len(times)}"
            for fact in case.get("held", ()):
                api.write(fact["category"], fact["value"], caller={"id": name})
            times.append(remember(api, {"call": name, "turns": turns})[1])
    print(f"10 turns      median {median(times):.2f} s, at most {max(times):.2f} s")

    api.publish(remember=CATEGORIES)
    turns = [
        turn | {"text": f"{turn['text']} {number}".rjust(100, ".")[-100:]}
        for number, turn in zip(range(5_000), cycle(t for call in calls for t in call["turns"]))
    ]
    print(f"at the limit  {remember(api, {'call': 'longest', 'turns': turns})[1]:.2f} s")
    print(f"a worker      {peak_megabytes(server)} MB at its peak")
    remember(api, {"call": "es", "turns": [{"speaker": "SPEAKER_CALLER", "text": SPANISH}]})
    print(f"with both     {peak_megabytes(server)} MB")


def _category(given):
    return {
        key: f"VALUE_TYPE_{value.upper()}" if key == "type" else value
        for key, value in given.items()
    }


def peak_megabytes(server):
    children = psutil.Process(server.pid).children()
    workers = [child for child in children if "reading.worker" in " ".join(child.cmdline())]
    statuses = (Path(f"/proc/{worker.pid}/status").read_text() for worker in workers)
    return max(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) // 1024


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.extraction", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds calls.jsonl")
    parser.add_argument("--show", action="store_true", help="print every fact")
    options = parser.parse_args()
    lines = (options.data / "calls.jsonl").read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        # Run as root, PostgreSQL needs a folder that another user can enter.
        Path(folder).chmod(0o755)
        with closing(Server(Path(folder), readers=1)) as server:
            calls = [json.loads(line) for line in lines if line]
            measure(calls, server, options.show)
            time_other_sizes(calls, server)


if __name__ == "__main__":
    main()
