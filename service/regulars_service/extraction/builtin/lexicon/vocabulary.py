"""The shipped knowledge of common categories. vocabulary.toml explains the fields."""

import re
from dataclasses import dataclass, replace
from typing import Any

from regulars_service.extraction.builtin.lexicon.grammar import stems
from regulars_service.extraction.builtin.lexicon.patterns import (
    NEVER,
    plain,
    shipped,
    words_pattern,
)


@dataclass(frozen=True, eq=False)
class Topic:
    key: str
    names: re.Pattern[str]
    related: re.Pattern[str]
    says: re.Pattern[str]
    asks: re.Pattern[str]
    unless: re.Pattern[str]
    kinds: re.Pattern[str]
    denied: re.Pattern[str] | None
    lifted: re.Pattern[str]
    like: tuple[str, ...]
    words: frozenset[str]
    one: bool = False
    many: bool = False
    vital: bool = False
    owned: bool = False
    yes_no: bool = False
    others: bool = False
    open: bool = False

    @property
    def label(self) -> str:
        return self.key.replace("_", " ")

    @property
    def has_kinds(self) -> bool:
        return self.kinds.pattern != NEVER

    def stated_in(self, text: str) -> re.Match[str] | None:
        match = self.says.search(text)
        return None if match and self.unless.search(text) else match

    def asked_in(self, question: str) -> bool:
        return bool(self.asks.search(question)) and not self.unless.search(question)


def _topic(key: str, fields: dict[str, Any]) -> Topic:
    kinds = f"(?:{fields.get('kinds', '').strip()})"
    fields["says"] = fields.get("says", "").replace("{mine}", _SHIPPED["mine"])
    patterns = {
        name: words_pattern(fields.get(name, "").replace("{kinds}", kinds))
        for name in ("names", "related", "says", "asks", "unless", "kinds", "lifted")
    }
    lists = {"like": tuple(fields.get("like", ())), "words": stems([fields.get("words", "")])}
    denied = words_pattern(fields["denied"]) if "denied" in fields else None
    compiled: dict[str, Any] = {**fields, **patterns, **lists, "denied": denied}
    return Topic(key, **compiled)


_SHIPPED = shipped("vocabulary.toml")
_PADDING = frozenset(_SHIPPED["padding"].split())
# "Kind of car" and "sports they play" mean no more than "car" and "sports".
_WORDING = re.compile(r"^(?:(?:what|which|kind|type|tipo) )+| (?:they|que) \w+$")
TOPICS = tuple(_topic(key, fields) for key, fields in _SHIPPED["topics"].items())
_LOOSELY = tuple(replace(topic, open=True) for topic in TOPICS)
NOTHING: tuple[str, ...] = tuple(_SHIPPED["nothing"])
RIVALS = {
    name: words_pattern("|".join(f"(?P<v{n}>{value})" for n, value in enumerate(values)))
    for name, values in _SHIPPED["rivals"].items()
}


def essence(name: str) -> str:
    """A category's name without padding: "doctor" of "Their usual_doctor"."""
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).split()
    return " ".join([word for word in words if word not in _PADDING] or words[-1:])


def topics_named(name: str) -> tuple[Topic, ...]:
    """The topics that a category's name means. "Pets and children" means two."""
    parts = {essence(name), *map(essence, re.split(r"(?i)\b(?:and|or|y|o)\b|[,/&]", name))}
    parts |= {_WORDING.sub("", part) for part in parts}
    named = tuple(topic for topic in TOPICS if any(map(topic.names.fullmatch, parts)))
    return named or tuple(topic for topic in _LOOSELY if any(map(topic.related.fullmatch, parts)))


def is_vital(said: str) -> bool:
    return any(topic.stated_in(said) for topic in TOPICS if topic.vital)
