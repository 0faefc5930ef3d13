"""What a goldens file holds."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime

from regulars._text import name_key
from regulars.v1.memory_pb2 import Turn
from regulars.v1.policy_pb2 import Policy


@dataclass(frozen=True)
class Label:
    """Words that a value contains, or a /regular expression/ that it matches."""

    text: str
    # Empty is any category.
    category: str = ""

    def __post_init__(self) -> None:
        self.matches("", self.category)

    def matches(self, value: str, category: str) -> bool:
        if self.category and name_key(self.category) != name_key(category):
            return False
        if len(self.text) > 2 and self.text[0] == self.text[-1] == "/":
            return bool(re.search(self.text[1:-1], value, re.IGNORECASE))
        return _folded(self.text) in _folded(value)

    def __str__(self) -> str:
        return f'{self.category}: "{self.text}"' if self.category else f'"{self.text}"'


@dataclass(frozen=True)
class Held:
    category: str
    value: str
    since: datetime | None = None


@dataclass(frozen=True)
class Case:
    name: str
    line: int
    held: tuple[Held, ...]


@dataclass(frozen=True)
class RecallCase(Case):
    turn: str
    recalled: tuple[Label, ...]


@dataclass(frozen=True)
class ExtractionCase(Case):
    turns: tuple[Turn, ...]
    language: str
    time_zone: str
    written: tuple[Label, ...]
    # Right if kept, but not required.
    allowed: tuple[Label, ...]
    superseded: tuple[Label, ...]
    never: tuple[Label, ...]


@dataclass(frozen=True)
class Goldens:
    # None runs the cases under the agent's own policy.
    policy: Policy | None
    extraction: tuple[ExtractionCase, ...]
    recall: tuple[RecallCase, ...]


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())
