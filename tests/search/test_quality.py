"""Recall in each language, on cases that nobody has read. Running this file prints the totals."""

from pathlib import Path

import pytest
import yaml

from tests.bench.rig import serving
from tests.support import eventually

# Each is a few points short of docs/performance.md, since processors round differently.
FLOORS = {"en": 0.8, "es": 0.67, "pt": 0.65, "fr": 0.69, "de": 0.65}


def hit_rate(api, language):
    """The share of turns whose fact is among the first six of its caller's fifty."""
    api.publish(language, languages=[language])
    hits = []
    callers = yaml.safe_load((Path(__file__).parent / f"unread/{language}.yaml").read_text())
    for number, cases in enumerate(callers):
        whose = {"agent": language, "caller": {"id": str(number)}}
        ids = [api.write(category, fact, **whose).id for category, fact, _ in cases]
        eventually(lambda whose=whose: not api.recall("hello", **whose).degraded, 300)
        for wanted, (*_, turn) in zip(ids, cases, strict=True):
            hits.append(wanted in [fact.entry.id for fact in api.recall(turn, **whose).facts])
    return sum(hits) / len(hits)


@pytest.mark.quality
@pytest.mark.parametrize("language", FLOORS)
def test_recall_is_as_good_as_the_manual_says(api, language):
    assert hit_rate(api, language) >= FLOORS[language]


if __name__ == "__main__":
    with serving() as server:
        print({language: hit_rate(server.api(), language) for language in FLOORS})
