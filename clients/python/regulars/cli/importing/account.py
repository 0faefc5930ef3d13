"""The report on what past calls left in memory, and on what was left out and why."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import click

from regulars.cli.errors import Exit
from regulars.cli.importing.json_records import Place
from regulars.cli.importing.sending import LeftOut, Sent, Why
from regulars.cli.importing.tally import say_problems
from regulars.cli.output import count, say, word
from regulars.cli.session import Session
from regulars.v1.entry_pb2 import OP_ADD, OP_INVALIDATE, Kind
from regulars.v1.memory_pb2 import Refusal, RefusalReason

_EXITS: dict[str, Exit] = {
    Why.FAILED: Exit.FAILED,
    Why.NO_POLICY: Exit.FAILED,
    Why.UNREADABLE: Exit.BAD_INPUT,
}
_KINDS = {"fact": "facts", "summary": "summaries", "task": "tasks"}


def reason_of(refusal: Refusal) -> str:
    return word(RefusalReason.Name(refusal.reason), "REFUSAL_REASON")


class Account:
    def __init__(self, noun: str, plural: str, unlisted: tuple[str, ...] = ()) -> None:
        """`unlisted` are reasons that need no action, so only --json names their records."""
        self.notes: list[str] = []
        self.repeats = self.unfinished = 0
        self._nouns, self._unlisted = (noun, plural), unlisted
        self._read = self._earlier = self._ended = self._asked = 0
        self._kept, self._refused = Counter[str](), Counter[str]()
        self._left_out: list[tuple[Place, str, str]] = []

    def leave_out(self, place: Place, why: str, cause: str) -> None:
        self._left_out.append((place, why, cause))

    def add(self, sent: Sent) -> None:
        self.unfinished -= 1
        if isinstance(sent.result, LeftOut):
            self.leave_out(sent.place, *sent.result)
            return
        self._read += 1
        self._earlier += sent.earlier
        self._asked += sent.result.asked_to_be_forgotten
        self._refused.update(map(reason_of, sent.result.refusals))
        for operation in sent.result.operations:
            self._ended += operation.op != OP_ADD
            if operation.op != OP_INVALIDATE:
                self._kept[word(Kind.Name(operation.entry.kind), "KIND")] += 1

    @contextmanager
    def reported(self, session: Session) -> Iterator[None]:
        """Prints the report however the work ends, and then sets the exit code."""
        try:
            yield
        except KeyboardInterrupt:
            say("Stopped. Run the same command again to go on.", err=True)
            raise
        finally:
            self._report(session)
        if codes := [_EXITS[why] for _, why, _ in self._left_out if why in _EXITS]:
            raise click.exceptions.Exit(min(codes))

    def _report(self, session: Session) -> None:
        self._left_out.sort()
        reasons = Counter(str(why) for _, why, _ in self._left_out)
        if not session.json:
            listed = (each for each in self._left_out if each[1] not in self._unlisted)
            say_problems([f"{place}: {why}: {cause}" for place, why, cause in listed])
        data = {
            "read": self._read,
            "read_earlier": self._earlier,
            "repeats": self.repeats,
            "unfinished": self.unfinished,
            "kept": {plural: self._kept[kind] for kind, plural in _KINDS.items()},
            "ended": self._ended,
            "asked_to_be_forgotten": self._asked,
            "details_dropped": self._refused,
            "left_out": reasons,
            "records_left_out": [
                place._asdict() | {"reason": why, "cause": cause}
                for place, why, cause in self._left_out
            ],
            "notes": self.notes,
        }
        session.report(data, *self._lines(reasons), *self.notes)

    def _lines(self, reasons: Counter[str]) -> Iterator[str]:
        earlier = f", {self._earlier:,} of them before this run" if self._earlier else ""
        yield f"Read {count(self._read, *self._nouns)}{earlier}."
        kept = [count(self._kept[k], k, plural) for k, plural in _KINDS.items() if self._kept[k]]
        ended = f" They ended or replaced {count(self._ended, 'entry', 'entries')}."
        yield f"Kept {', '.join(kept) or 'nothing'}.{ended if self._ended else ''}"
        if self._refused:
            yield f"Dropped {count(self._refused.total(), 'detail')}: {_counts(self._refused)}."
        if reasons:
            yield f"Left out {count(reasons.total(), *self._nouns)}: {_counts(reasons)}."
        if self.repeats:
            yield f"Skipped {count(self.repeats, 'repeated record')}."
        if self._asked:
            calls = count(self._asked, *self._nouns)
            yield f"In {calls}, the caller asked to be forgotten. Each has an open task."
        if self.unfinished:
            yield f"Still to be read: {count(self.unfinished, *self._nouns)}."


def _counts(counter: Counter[str]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in counter.most_common())
