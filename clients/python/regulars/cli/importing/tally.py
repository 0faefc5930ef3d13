from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Problem:
    # As a spreadsheet numbers it.
    row: int
    column: str
    cause: str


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
