"""Plays sequences of calls with the built-in reader, and counts who their facts were filed under.

`python -m tests.households.scoring unread` prints the totals of docs/households.md.
"""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from regulars.v1.entry_pb2 import KIND_FACT, OP_INVALIDATE
from regulars.v1.memory_pb2 import OUTCOME_REMEMBERED
from tests.bench.rig import serving
from tests.support import eventually

_NAME = {"name": "first_name", "single": True}
_BIRTH = {"name": "date of birth", "type": "VALUE_TYPE_DATE", "single": True}
# The garage keeps no names, so its callers are told apart only by what they say.
POLICIES = {
    "clinic": [_NAME, _BIRTH, "allergies", "medication", "usual doctor", "appointment preferences"],
    "salon": [_NAME, "usual service", "usual stylist", "allergies", "appointment preferences"],
    "garage": ["their vehicle", "usual mechanic", "contact preference", "drop-off preferences"],
}


def totals(api, half, show=lambda *_: None):
    files = sorted(Path(__file__).with_name(half).glob("*.yaml"))
    sequences = [each for file in files for each in yaml.safe_load(file.read_text())]
    for business, categories in POLICIES.items():
        api.publish(business, remember=categories)
    with ThreadPoolExecutor(2) as pool:
        played = pool.map(lambda each: _play(api, *each, show), enumerate(sequences))
        return sum(played, Counter())


def _play(api, number, sequence, show):
    """A memory belongs to whoever spoke in the first call that wrote to it."""
    counts, owners = Counter(), {}
    for place, call in enumerate(sequence["calls"]):
        lines = [f"{'agent' if line[0] == 'a' else 'caller'}: {line[3:]}" for line in call["turns"]]

        def read(lines=lines, place=place):
            response = api.remember(
                *lines,
                agent=sequence["business"],
                caller=f"+346001{number:05}",
                call_id=f"{number}-{place}",
                language=sequence["language"],
            )
            return response if response.outcome == OUTCOME_REMEMBERED else None

        response = eventually(read, 300)
        written = [each.entry for each in response.operations if each.op != OP_INVALIDATE]
        for entry in written:
            is_wrong = owners.setdefault(entry.caller.person, call["speaker"]) != call["speaker"]
            if entry.kind == KIND_FACT:
                kind = "named" if call["gives_name"] else "unnamed"
                counts.update({f"{kind} facts": 1, f"{kind} facts misfiled": is_wrong})
                if is_wrong and call["gives_name"]:
                    show("misfiled", sequence["people"], response.speaker, list(owners), lines)
    if len(sequence["people"]) == 1:
        counts.update({"single callers": 1, "single callers split": len(owners) > 1})
        if len(owners) > 1:
            show("split", sequence["people"], list(owners))
    else:
        counts.update(
            {"shared lines": 1, "shared lines split": len(set(owners.values())) < len(owners)}
        )
    return counts


if __name__ == "__main__":
    half = sys.argv[1]
    with serving() as server:
        print(dict(totals(server.api(), half, *[print] * (half == "development"))))
