"""The evaluation sets: `{contact, facts: [{id, text, at}], queries: [{text, relevant}]}` a line."""

import json

SETS = ("locomo", "prefeval", "spanish")
# About 60 facts a caller.
TIMED_SET = "prefeval"


def read(folder, name):
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def sentences(folder, part):
    """The distinct English texts of `part`: "facts" or "queries"."""
    contacts = read(folder, "prefeval") + read(folder, "locomo")
    return list(dict.fromkeys(each["text"][:300] for one in contacts for each in one[part]))


def hit_rate(contacts, found):
    """`found` has the ids returned for each query, in the order of the file."""
    queries = [query for contact in contacts for query in contact["queries"]]
    hits = [not set(q["relevant"]).isdisjoint(ids) for q, ids in zip(queries, found, strict=True)]
    return sum(hits) / len(hits)
