"""The evaluation sets: `{contact, facts: [{id, text, at}], queries: [{text, relevant}]}` a line."""

import json
from pathlib import Path

import yaml

SETS = ("locomo", "prefeval", "spanish")
# About 60 facts a caller.
TIMED_SET = "prefeval"
UNREAD_LANGUAGES = ("en", "es", "pt", "fr", "de")


def read(folder, name):
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def unread(language):
    """The project's own cases in that form. Nobody has tuned to them, so read only their totals."""
    path = Path(__file__).parents[1] / "search" / "unread" / f"{language}.yaml"
    return [
        {
            "contact": f"{language}-{number}",
            "facts": [
                {"id": f"f{n}", "text": f"{category}: {fact}", "at": f"2026-01-01T00:{n:02}:00Z"}
                for n, (category, fact, _) in enumerate(cases)
            ],
            "queries": [{"text": case[2], "relevant": [f"f{n}"]} for n, case in enumerate(cases)],
        }
        for number, cases in enumerate(yaml.safe_load(path.read_text()))
    ]


def sentences(folder, part):
    """The distinct English texts of `part`: "facts" or "queries"."""
    contacts = read(folder, "prefeval") + read(folder, "locomo")
    return list(dict.fromkeys(each["text"][:300] for one in contacts for each in one[part]))


def hit_rate(contacts, found):
    """`found` has the ids returned for each query, in the order of the file."""
    queries = [query for contact in contacts for query in contact["queries"]]
    hits = [not set(q["relevant"]).isdisjoint(ids) for q, ids in zip(queries, found, strict=True)]
    return sum(hits) / len(hits)
