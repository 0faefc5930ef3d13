"""The table and the totals that `regulars eval` prints."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from regulars.cli.output import count, say, table
from regulars.goldens.judging import ExtractionVerdict, RecallVerdict


class Result(NamedTuple):
    file: Path
    line: int
    name: str
    verdict: ExtractionVerdict | RecallVerdict

    @property
    def kind(self) -> str:
        return "recall" if isinstance(self.verdict, RecallVerdict) else "extraction"


def totals(results: Sequence[Result]) -> dict[str, dict[str, float]]:
    calls = [r.verdict for r in results if isinstance(r.verdict, ExtractionVerdict)]
    turns = [r.verdict for r in results if isinstance(r.verdict, RecallVerdict)]
    sums: dict[str, dict[str, float]] = {}
    if calls:
        sums["extraction"] = {
            "cases": len(calls),
            "expected": sum(verdict.expected for verdict in calls),
            "found": sum(verdict.found for verdict in calls),
            "kept": sum(len(verdict.kept) for verdict in calls),
            "junk": sum(len(verdict.junk) for verdict in calls),
            "outdated": sum(verdict.outdated for verdict in calls),
            "stale": sum(verdict.stale for verdict in calls),
            "standing": sum(verdict.standing for verdict in calls),
            "wrongly_ended": sum(verdict.wrongly_ended for verdict in calls),
        }
    if turns:
        sums["recall"] = {
            "cases": len(turns),
            "hit_at_6": fmean(verdict.hit for verdict in turns),
            "ndcg": fmean(verdict.ndcg for verdict in turns),
        }
    return sums


def print_results(results: Sequence[Result]) -> None:
    table(["", "case", "where", "found", "junk", "stale", "ndcg"], map(_row, results))
    for result in results:
        if notes := _notes(result.verdict):
            say()
            say(f"{result.file}:{result.line}: {result.name}", bold=True)
            for note in notes:
                say(f"  {note}")
    say()
    sums = totals(results)
    if calls := sums.get("extraction"):
        found = _share(calls["found"], calls["expected"])
        junk, stale = (
            _share(calls["junk"], calls["kept"]),
            _share(calls["stale"], calls["outdated"]),
        )
        lost = _share(calls["wrongly_ended"], calls["standing"])
        say(f"Extraction: found {found}, junk {junk}, stale {stale}, wrongly ended {lost}")
    if unread := sum(
        isinstance(r.verdict, ExtractionVerdict) and r.verdict.unread for r in results
    ):
        say(f"These figures count {count(unread, 'unread call')} as missed.")
    if turns := sums.get("recall"):
        say(f"Recall: hit@6 {turns['hit_at_6']:.2f}, nDCG {turns['ndcg']:.2f}")
    passed = sum(not result.verdict.misses for result in results)
    say(f"{passed} of {count(len(results), 'case')} passed.", bold=True)


def _row(result: Result) -> list[object]:
    verdict = result.verdict
    start = ["MISS" if verdict.misses else "ok", result.name, f"{result.file.name}:{result.line}"]
    if isinstance(verdict, RecallVerdict):
        return [*start, "", "", "", f"{verdict.ndcg:.2f}"]
    if verdict.unread:
        return ["UNREAD", *start[1:], "", "", "", ""]
    found = f"{verdict.found}/{verdict.expected}" if verdict.expected else ""
    return [*start, found, len(verdict.junk) or "", verdict.stale or "", ""]


def _notes(verdict: ExtractionVerdict | RecallVerdict) -> list[str]:
    if isinstance(verdict, RecallVerdict):
        return verdict.misses and [*verdict.misses, *(f"recalled {v}" for v in verdict.recalled)]
    if verdict.misses:
        return [*verdict.misses, *(f"kept {value}" for value in verdict.kept)]
    return [f"also kept {value}" for value in verdict.junk]


def _share(part: float, whole: float) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")
