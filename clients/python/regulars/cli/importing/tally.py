from dataclasses import dataclass, field

from regulars.cli.output import say

_PROBLEMS_SHOWN = 200


@dataclass(frozen=True, order=True)
class Problem:
    # As a spreadsheet numbers it.
    row: int
    column: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}{f', {self.column}' if self.column else ''}: {self.cause}"


@dataclass
class Tally:
    added: int = 0
    # New, but older than what is held, so stored as ended.
    history: int = 0
    existing: int = 0
    # Already there, but as history: corrected, ended, or outdated when it came.
    changed: int = 0
    erased: int = 0
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def say_problems(lines: list[str]) -> None:
    for line in lines[:_PROBLEMS_SHOWN]:
        say(line, err=True)
    if len(lines) > _PROBLEMS_SHOWN:
        say("There are more. --json lists them all.", err=True)
