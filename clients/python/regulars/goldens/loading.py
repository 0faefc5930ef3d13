"""Reads a goldens file, and refuses one whose cases could never fail or never pass."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from regulars._document import Part
from regulars._text import name_key
from regulars.goldens.cases import ExtractionCase, Goldens, Held, Label, RecallCase
from regulars.v1.memory_pb2 import SPEAKER_AGENT, SPEAKER_CALLER, Turn
from regulars.v1.policy_pb2 import Policy

_SPEAKERS = {"caller": SPEAKER_CALLER, "agent": SPEAKER_AGENT}
_LABELS = ("written", "allowed", "superseded", "never")


def load(text: str, parse_policy: Callable[[Part], Policy]) -> Goldens:
    """Parses the text of a goldens file, or raises BadDocument."""
    root = Part.parse(text)
    fields = root.fields((), ("policy", "extraction", "recall"))
    policy = parse_policy(fields["policy"]) if "policy" in fields else None
    goldens = Goldens(
        policy,
        tuple(_extraction(part, policy) for part in _items(fields, "extraction")),
        tuple(_recall(part) for part in _items(fields, "recall")),
    )
    if not goldens.extraction and not goldens.recall:
        raise root.error("has no cases: list them under `extraction` or `recall`")
    return goldens


def _extraction(part: Part, policy: Policy | None) -> ExtractionCase:
    fields = part.fields(["turns"], ["name", "held", "language", "time_zone", *_LABELS])
    held = tuple(map(_held, _items(fields, "held")))
    turns = tuple(map(_turn, fields["turns"].items()))
    if not turns:
        raise fields["turns"].error("is empty")
    return ExtractionCase(
        _text(fields, "name") or part.field,
        part.line,
        held,
        turns,
        _text(fields, "language"),
        _text(fields, "time_zone"),
        _by_category(fields.get("written"), policy),
        _by_category(fields.get("allowed"), policy),
        tuple(_of_held(each, held) for each in _items(fields, "superseded")),
        tuple(map(_label, _items(fields, "never"))),
    )


def _recall(part: Part) -> RecallCase:
    fields = part.fields(["held", "turn", "recalled"], ["name"])
    held = tuple(map(_held, fields["held"].items()))
    recalled = tuple(_of_held(each, held) for each in fields["recalled"].items())
    if not recalled:
        raise fields["recalled"].error("is empty")
    name = _text(fields, "name") or part.field
    return RecallCase(name, part.line, held, fields["turn"].text(), recalled)


def _held(part: Part) -> Held:
    fields = part.fields(["category", "value"], ["since"])
    since = _date(fields["since"]) if "since" in fields else None
    return Held(fields["category"].text(), fields["value"].text(), since)


def _date(part: Part) -> datetime:
    text = part.text()
    try:
        date = datetime.fromisoformat(text)
    except ValueError:
        raise part.error(f'must be a date written like 2025-03-27, not "{text}"') from None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _turn(part: Part) -> Turn:
    fields = part.fields((), _SPEAKERS)
    if len(fields) != 1:
        raise part.error("must be either `caller: WORDS` or `agent: WORDS`")
    [(speaker, words)] = fields.items()
    return Turn(speaker=_SPEAKERS[speaker], text=words.text())


def _by_category(part: Part | None, policy: Policy | None) -> tuple[Label, ...]:
    labels: list[Label] = []
    for category, texts in part.mapping().items() if part else ():
        if policy and name_key(category) not in (name_key(c.name) for c in policy.remember):
            raise texts.error("is not a category of this file's policy")
        labels += [_label(text, category) for text in texts.items()]
    return tuple(labels)


def _of_held(part: Part, held: tuple[Held, ...]) -> Label:
    label = _label(part)
    if not any(label.matches(fact.value, fact.category) for fact in held):
        raise part.error("matches no fact under `held`")
    return label


def _label(part: Part, category: str = "") -> Label:
    try:
        return Label(part.text(), category)
    except re.error as error:
        raise part.error(f"is not a regular expression: {error.msg}") from None


def _items(fields: dict[str, Part], name: str) -> list[Part]:
    return fields[name].items() if name in fields else []


def _text(fields: dict[str, Part], name: str) -> str:
    return fields[name].text() if name in fields else ""
