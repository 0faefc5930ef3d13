"""What concurrent clients sent and were told, and the checks that it all could have happened.

A request takes effect at some moment between its first sending and its answer. Every value is
written only once, so each can be traced.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf

SINGLE = "doctor"


@dataclass
class Written:
    caller: str
    # Empty for a summary.
    category: str
    value: str
    sent: float
    # None until acknowledged: a correction whose answer was lost may or may not have happened.
    acknowledged: float | None = None
    refused: bool = False
    # No Reset that was sent after this moment may leave it: a call's start, or else the answer.
    predates: float = inf
    # The values that it may have replaced, directly or not.
    ancestors: tuple = ()


@dataclass
class Ending:
    """A request that ends one value, every value of a category, or (a Reset) all of a caller's."""

    caller: str
    sent: float
    value: str = ""
    category: str = ""
    # A call's update follows the value to whatever replaced it while the call was being read.
    heirs: bool = False
    # What it put in their place.
    but: str = ""
    acknowledged: float = inf
    # An attempt that got no answer may still be under way after a retry has succeeded.
    over: float = inf

    @property
    def erases(self):
        return not self.value and not self.category

    def may_hit(self, written):
        values = ("", written.value, *(written.ancestors if self.heirs else ()))
        named = self.value in values and self.category in ("", written.category)
        return named and written.value != self.but and written.sent < self.over

    def must_hit(self, written):
        if self.erases:
            return written.predates < self.sent
        there = self.value or (written.acknowledged or inf) < self.sent
        return there and self.may_hit(written)


@dataclass
class Recalled:
    caller: str
    sent: float
    answered: float
    facts: list
    summary: str = ""


@dataclass
class Refusal:
    """A call that was answered ERASED."""

    caller: str
    began: float
    answered: float


@dataclass
class Stored:
    caller: str
    category: str
    value: str
    superseded: bool = False


@dataclass
class Journal:
    written: list = field(default_factory=list)
    endings: list = field(default_factory=list)
    recalls: list = field(default_factory=list)
    refusals: list = field(default_factory=list)
    # The writes and endings of calls that the server queued, and so promised to read.
    queued: list = field(default_factory=list)

    def queue_is_empty(self, at):
        for promised in self.queued:
            promised.acknowledged = min(promised.acknowledged or inf, at)

    def check(self, history, counted_facts):
        """Compares it with the final history. Returns the violations, and how much was checked."""
        return _Check(self).run(history, counted_facts)


class _Check:
    def __init__(self, journal):
        self.recalls, self.refusals = journal.recalls, journal.refusals
        self.written, self.endings = defaultdict(dict), defaultdict(list)
        for written in journal.written:
            self.written[written.caller][written.value] = written
        for ending in journal.endings:
            self.endings[ending.caller].append(ending)
        self.violations, self.checked = [], Counter()

    def run(self, history, counted_facts):
        for recalled in self.recalls:
            self.recall(recalled)
        for call in self.refusals:
            resets = [ending for ending in self.endings[call.caller] if ending.erases]
            during = any(r.sent < call.answered and call.began < r.over for r in resets)
            self.expect("refused calls that had to have met a Reset", during, call)
        rows = defaultdict(list)
        for row in history:
            rows[row.caller].append(row)
        for caller in sorted({*rows, *self.written}):
            self.rows(caller, rows[caller])
            current = [row.value for row in rows[caller] if row.category and not row.superseded]
            self.recall(Recalled(caller, inf, inf, current))
        facts = sum(bool(row.category) and not row.superseded for row in history)
        if facts != counted_facts:
            self.violations.append(f"miscounted: the ledger says {counted_facts} facts of {facts}")
        return self.violations, self.checked

    def rows(self, caller, rows):
        copies = Counter(row.value for row in rows)
        self.provenance(caller, copies)
        resets = [ending for ending in self.endings[caller] if ending.erases]
        for written in self.written[caller].values():
            if any(r.acknowledged < inf and r.must_hit(written) for r in resets):
                self.expect("writes that had to be erased", not copies[written.value], written)
            elif written.acknowledged and not any(r.may_hit(written) for r in resets):
                self.expect("writes that had to be stored", copies[written.value], written)

    def recall(self, recalled):
        caller, seen = recalled.caller, Counter(filter(None, [*recalled.facts, recalled.summary]))
        self.provenance(caller, seen)
        categories = Counter()
        for written in self.written[caller].values():
            endings, heard = self.endings[caller], seen[written.value]
            categories[written.category] += bool(heard)
            if any(e.acknowledged < recalled.sent and e.must_hit(written) for e in endings):
                self.expect("ended facts that a read had to omit", not heard, written)
            held = written.category and (written.acknowledged or inf) < recalled.sent
            if held and not any(e.sent < recalled.answered and e.may_hit(written) for e in endings):
                self.expect("current facts that a read had to show", heard, written)
        if categories[SINGLE] > 1:
            self.violations.append(f"two values in a single category for {caller}")

    def provenance(self, caller, copies):
        for value, count in copies.items():
            written = self.written[caller].get(value)
            if written is None or written.refused:
                self.violations.append(f"never written for {caller}: {value}")
            if count > 1:
                self.violations.append(f"doubled: {value}")

    def expect(self, promise, kept, written):
        self.checked[promise] += 1
        if not kept:
            self.violations.append(f"one of the {promise} was not: {written}")
