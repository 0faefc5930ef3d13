"""Parses the labelled exchanges in `data/`, whose README gives the format."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from regulars_service.domain.policy import Category

DATA = Path(__file__).with_name("data")

_CATEGORY = re.compile(r"@(\d+) ([^:]+?)(?:: (.+?))?((?: // .+)?)")
_HELD = re.compile(r"(same|ends|stays) (\d+|task): (.+)")
_MARK = re.compile(r"\{([-!]?)(\d+) |\[(me|forget|machine|todo|why|done) |[]<>{}[]")
_FACT_KINDS = {"": "fact", "-": "ended", "!": "none"}
_OPENER_OF = {"}": "{", "]": "[", ">": "<"}


@dataclass(frozen=True)
class Mark:
    kind: str
    start: int
    end: int
    category: int | None = None


@dataclass(frozen=True)
class Marked:
    text: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Held:
    verdict: str
    category: int | None  # None is an open task.
    value: str


@dataclass(frozen=True)
class Line:
    agent: Marked
    caller: Marked
    held: tuple[Held, ...]


@dataclass
class Dialogue:
    whole_call: bool
    lines: list[Line] = field(default_factory=list)


@dataclass
class Trade:
    name: str
    path: Path
    categories: list[Category] = field(default_factory=list)
    dialogues: list[Dialogue] = field(default_factory=list)

    @property
    def of_topics(self) -> bool:
        return self.path.stem.startswith("topics")

    @property
    def set_aside(self) -> bool:
        """Whether this is the one trade in twenty that is kept for calibrating confidence.

        Such a trade is never trained on, in any language.
        """
        return crc32(self.name.lower().encode()) % 20 == 0


class FormatError(ValueError):
    """A file breaks the format. The message has a line for each fault."""


def read(path: Path) -> list[Trade]:
    trades: list[Trade] = []
    faults = []
    for number, text in enumerate(path.read_text().splitlines(), start=1):
        try:
            if text.startswith("# "):
                trades.append(Trade(text[2:].strip(), path))
            elif text.strip():
                _add(trades[-1], text.strip())
        except (FormatError, IndexError) as fault:
            faults.append(f"{path}:{number}: {fault}: {text}")
    if faults:
        raise FormatError("\n".join(faults))
    return trades


def read_files(names: Sequence[str]) -> list[Trade]:
    """Returns the trades in the files that match patterns such as "en/health*"."""
    paths = [path for name in names for path in sorted(DATA.glob(f"{name}.txt"))]
    return [trade for path in paths for trade in read(path)]


def _add(trade: Trade, text: str) -> None:
    if text.startswith("@"):
        found = _CATEGORY.fullmatch(text)
        if not found or int(found[1]) != len(trade.categories) + 1:
            raise FormatError("a category is `@N name`, numbered from 1")
        examples = tuple(found[4].split(" // ")[1:])
        trade.categories.append(Category(found[2], found[3] or "", examples))
        return
    if not text.startswith("+ "):
        trade.dialogues.append(Dialogue(whole_call=text.startswith("= ")))
    exchange, *held = text.removeprefix("+ ").removeprefix("= ").split(" ## ")
    sides = re.split(r"(?:^| )>>(?: |$)", exchange)
    if len(sides) != 2:
        raise FormatError("an exchange has one ` >> `")
    agent, caller = (_marked(side.strip(), trade) for side in sides)
    trade.dialogues[-1].lines.append(Line(agent, caller, tuple(_held(h, trade) for h in held)))


def _category(number: str, trade: Trade) -> int:
    if not 1 <= int(number) <= len(trade.categories):
        raise FormatError(f"there is no category {number}")
    return int(number) - 1


def _held(text: str, trade: Trade) -> Held:
    found = _HELD.fullmatch(text.strip())
    if not found:
        raise FormatError("a held fact is `## same|ends|stays N: value`")
    return Held(found[1], None if found[2] == "task" else _category(found[2], trade), found[3])


def _marked(source: str, trade: Trade) -> Marked:
    text, read_to = "", 0
    marks: list[Mark] = []
    opened: dict[str, tuple[str, int, int | None]] = {}
    for found in _MARK.finditer(source):
        text += source[read_to : found.start()]
        read_to = found.end()
        sign = found[0][0]
        if _OPENER_OF.get(sign) in opened:
            kind, start, category = opened.pop(_OPENER_OF[sign])
            marks.append(Mark(kind, start, len(text), category))
        elif sign in opened or found[0] in "{}[]>":
            raise FormatError(f"`{found[0]}` is unknown, nested or unmatched")
        elif found[2]:
            opened[sign] = (_FACT_KINDS[found[1]], len(text), _category(found[2], trade))
        else:
            opened[sign] = (found[3] or "skip", len(text), None)
    if opened:
        raise FormatError("a mark is not closed")
    return Marked(text + source[read_to:], tuple(marks))


def main(paths: list[str]) -> None:
    counts: Counter[str] = Counter()
    for path in paths:
        try:
            trades = read(Path(path))
        except FormatError as faults:
            print(faults)
            counts["files with faults"] += 1
            continue
        counts["trades"] += len(trades)
        for dialogue in (dialogue for trade in trades for dialogue in trade.dialogues):
            counts["whole calls"] += dialogue.whole_call
            for line in dialogue.lines:
                counts["exchanges"] += 1
                counts.update(mark.kind for mark in line.agent.marks + line.caller.marks)
                counts.update(held.verdict for held in line.held)
    print(", ".join(f"{name}: {count}" for name, count in counts.items()))
    sys.exit(counts["files with faults"] > 0)


if __name__ == "__main__":
    main(sys.argv[1:])
