"""Compares what memory did with what a case expects. No model takes part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import log2

from regulars.goldens.cases import ExtractionCase, Label, RecallCase
from regulars.v1.entry_pb2 import KIND_FACT, Entry
from regulars.v1.memory_pb2 import ScoredFact

RECALLED = 6


@dataclass(frozen=True)
class ExtractionVerdict:
    # Why the case failed. Empty when it passed.
    misses: list[str]
    expected: int = 0
    found: int = 0
    kept: list[str] = field(default_factory=list)
    # Kept facts that no `written` or `allowed` label accounts for, or that `never` forbids.
    junk: list[str] = field(default_factory=list)
    outdated: int = 0
    stale: int = 0
    # Held facts that should have stayed, and how many of them ended.
    standing: int = 0
    wrongly_ended: int = 0
    # The server didn't read the call, so the counts say nothing of the reader.
    unread: bool = False


@dataclass(frozen=True)
class RecallVerdict:
    misses: list[str]
    hit: bool
    ndcg: float
    recalled: list[str]


def judge_extraction(
    case: ExtractionCase, before: Sequence[Entry], after: Sequence[Entry]
) -> ExtractionVerdict:
    """Judges what a call wrote and ended, from the current entries `before` and `after` it."""
    old_ids, current_ids = {entry.id for entry in before}, {entry.id for entry in after}
    new = [entry for entry in after if entry.id not in old_ids]
    facts = [entry for entry in new if entry.kind == KIND_FACT]
    absent = [label for label in case.written if not any(_has([label], each) for each in facts)]
    outdated = [entry for entry in before if _has(case.superseded, entry)]
    stale = [entry for entry in outdated if entry.id in current_ids]
    lost = [entry for entry in before if entry.id not in current_ids and entry not in outdated]
    forbidden = [entry for entry in new if _has(case.never, entry)]
    wanted = case.written + case.allowed
    junk = [entry for entry in facts if entry in forbidden or not _has(wanted, entry)]
    misses = [
        *(f"not written: {label}" for label in absent),
        *(f"not superseded: {_shown(entry)}" for entry in stale),
        *(f"wrongly ended: {_shown(entry)}" for entry in lost),
        *(f"must never be kept: {_shown(entry)}" for entry in forbidden),
    ]
    return ExtractionVerdict(
        misses,
        len(case.written),
        len(case.written) - len(absent),
        list(map(_shown, facts)),
        list(map(_shown, junk)),
        len(outdated),
        len(stale),
        len(before) - len(outdated),
        len(lost),
    )


def judge_recall(case: RecallCase, facts: Sequence[ScoredFact]) -> RecallVerdict:
    """Judges the facts that a turn recalled.

    Pinned facts come on top of the six ranked ones, so one that matters counts as ranked first.
    """
    entries = [fact.entry for fact in facts]
    ranked = [f.entry for f in facts if not f.pinned or _has(case.recalled, f.entry)][:RECALLED]
    gains = [_has(case.recalled, entry) for entry in ranked]
    relevant = {
        (held.category, held.value)
        for held in case.held
        if any(label.matches(held.value, held.category) for label in case.recalled)
    }
    absent = [label for label in case.recalled if not any(_has([label], e) for e in entries)]
    return RecallVerdict(
        [f"not recalled: {label}" for label in absent],
        any(gains),
        _dcg(gains) / _dcg([True] * min(len(relevant), RECALLED)),
        list(map(_shown, entries)),
    )


def _dcg(gains: Sequence[bool]) -> float:
    return sum(gain / log2(rank + 1) for rank, gain in enumerate(gains, 1))


def _has(labels: Iterable[Label], entry: Entry) -> bool:
    return any(label.matches(entry.value, entry.category) for label in labels)


def _shown(entry: Entry) -> str:
    return f'{entry.category}: "{entry.value}"' if entry.category else f'"{entry.value}"'
