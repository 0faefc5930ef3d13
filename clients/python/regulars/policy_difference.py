"""How two policies differ, line by line, as the command line and the console show it."""

from collections.abc import Iterator
from typing import NamedTuple

from regulars.periods import period_text
from regulars.v1 import policy_pb2
from regulars.v1.policy_pb2 import Category, Policy


class Flag(NamedTuple):
    label: str
    meaning: str


class Change(NamedTuple):
    """One difference between policies: an addition has no `before`, and a removal no `after`."""

    subject: str
    before: str
    after: str


FLAGS = {
    "pinned": Flag("Always recalled", "On every turn, whatever is said."),
    "single": Flag("One value", "A new value replaces the old one."),
    "required": Flag("Required", "The agent is told while it is unknown, and always recalls it."),
    "verified_only": Flag("Verified calls only", "Caller ID alone neither hears nor changes it."),
}
TYPES = {
    policy_pb2.VALUE_TYPE_STRING: "Text",
    policy_pb2.VALUE_TYPE_NUMBER: "Number",
    policy_pb2.VALUE_TYPE_BOOLEAN: "Yes or no",
    policy_pb2.VALUE_TYPE_DATE: "Date",
}
LISTS = {
    "forget": "Never keeps",
    "tools": "Tool",
    "languages": "Language",
    "shared_with": "Shared with",
}


def is_on(policy: Policy) -> bool:
    return policy.enabled or not policy.HasField("enabled")


def type_of(category: Category) -> policy_pb2.ValueType.ValueType:
    return category.type or policy_pb2.VALUE_TYPE_STRING


def by_name(policy: Policy) -> dict[str, Category]:
    return {category.name: category for category in policy.remember}


def category_traits(category: Category) -> list[str]:
    typed = [] if type_of(category) == policy_pb2.VALUE_TYPE_STRING else [TYPES[category.type]]
    flags = [flag.label for name, flag in FLAGS.items() if getattr(category, name)]
    life = period_text(category.expires_after)
    return typed + flags + ([f"Expires after {life}"] if life else [])


def changes(old: Policy | None, new: Policy) -> list[Change]:
    """Returns the differences between two policies, which are none only if they are the same.

    With no `old`, everything is an addition.
    """
    return [change for change in _compared(old, new) if change.before != change.after]


def _compared(old: Policy | None, new: Policy) -> Iterator[Change]:
    yield Change("Memory", "" if old is None else _switch(old), _switch(new))
    old = old or Policy()
    before, after = by_name(old), by_name(new)
    for name, category in after.items():
        if name in before:
            was, now = properties(before[name]), properties(category)
            yield from (Change(f"{name}: {what}", was[what], now[what]) for what in now)
        else:
            yield Change("Remembers", "", _described(category))
    for name, category in before.items():
        if name not in after:
            yield Change("Remembers", _described(category), "")
    yield from _order("categories", list(before), list(after))

    for field, subject in LISTS.items():
        had, has = list(getattr(old, field)), list(getattr(new, field))
        yield from (Change(subject, "", item) for item in has if item not in had)
        yield from (Change(subject, item, "") for item in had if item not in has)
        yield from _order(f"“{subject}”", had, has)
    yield Change("Model", old.model, new.model)


def _switch(policy: Policy) -> str:
    return "On" if is_on(policy) else "Off: remembers and recalls nothing"


def _order(what: str, before: list[str], after: list[str]) -> Iterator[Change]:
    shared = set(before) & set(after)
    was, now = (", ".join(filter(shared.__contains__, each)) for each in (before, after))
    yield Change(f"Order of {what}", was, now)


def properties(category: Category) -> dict[str, str]:
    flags = {
        flag.label.lower(): "Yes" if getattr(category, name) else "No"
        for name, flag in FLAGS.items()
    }
    return {
        "description": category.description,
        "examples": ", ".join(f"“{example}”" for example in category.examples),
        "type": TYPES[type_of(category)],
        "expires after": period_text(category.expires_after),
        **flags,
    }


def _described(category: Category) -> str:
    traits = ", ".join(category_traits(category)).lower()
    name = f"{category.name} ({traits})" if traits else category.name
    return " · ".join(filter(None, (name, category.description, properties(category)["examples"])))
