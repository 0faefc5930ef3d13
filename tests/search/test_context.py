"""The turns before a query. `python -m tests.search.test_context unread` prints the totals."""

import sys
from collections import Counter
from pathlib import Path

import yaml

from tests.bench.rig import serving
from tests.search.facts import ALLERGY, SMALL_TALK, store
from tests.support import eventually, turns

_SPEAKERS = {"a": "agent", "c": "caller"}


def totals(api, half):
    """How often the wanted fact is among the best three, with context and without."""
    api.publish()
    counts = Counter()
    callers = yaml.safe_load((Path(__file__).parent / f"context/{half}.yaml").read_text())
    for number, caller in enumerate(callers):
        line = f"+346001{number:05}"
        for category, value in caller["facts"]:
            api.write(category, value, caller=line)
        eventually(lambda line=line: not api.recall("hello", caller=line).degraded)
        for case in caller["cases"]:
            context = turns(*(f"{_SPEAKERS[turn[0]]}: {turn[3:]}" for turn in case["context"]))
            wanted = caller["facts"][case["wants"]][1]
            counts[case["kind"]] += 1
            for name, given in (("with", context), ("without", [])):
                found = api.values(case["query"], caller=line, context=given, limit=3)
                counts[f"{case['kind']} {name}"] += wanted in found
    return counts


def test_yes_that_one_finds_what_the_agent_asked_about(api):
    api.publish()
    store(api, [ALLERGY, *SMALL_TALK])
    context = turns("I need a prescription", "agent: Is it the antibiotic that you react to?")
    assert eventually(lambda: api.values("Yes, that one", context=context, limit=1) == [ALLERGY])
    assert api.values("Yes, that one", limit=1) != [ALLERGY]
    assert api.values("Where do I park the car?", context=context, limit=1) != [ALLERGY]


def test_context_helps_as_much_as_the_manual_says(api):
    counts = totals(api, "unread")
    assert counts["follows with"] >= 0.8 * counts["follows"], counts
    assert counts["turns with"] >= 0.76 * counts["turns"], counts


if __name__ == "__main__":
    with serving() as server:
        print(dict(totals(server.api(), sys.argv[1])))
