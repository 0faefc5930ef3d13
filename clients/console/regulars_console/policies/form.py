"""A policy as form fields, and back. Fields are named as the server's errors name them."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count, takewhile

from regulars.periods import period_text, read_period
from regulars.policy_difference import FLAGS, TYPES, is_on, type_of
from regulars.v1 import policy_pb2
from regulars.v1.policy_pb2 import Category, Policy

TYPE_OPTIONS = [(str(value), label) for value, label in TYPES.items()]
_TYPE_BY_OPTION = {str(value): value for value in TYPES}


def row_name(place: int) -> str:
    return f"remember[{place}]"


def to_fields(policy: Policy) -> dict[str, str]:
    fields = {
        "enabled": _ticked(is_on(policy)),
        "forget": "\n".join(policy.forget),
        "tools": "\n".join(policy.tools),
        "languages": ", ".join(policy.languages),
        "model": policy.model,
        "shared_with": ", ".join(policy.shared_with),
    }
    for place, category in enumerate(policy.remember):
        row = {
            "name": category.name,
            "description": category.description,
            "examples": "\n".join(category.examples),
            "expires_after": period_text(category.expires_after),
            "type": str(type_of(category)),
            **{flag: _ticked(getattr(category, flag)) for flag in FLAGS},
        }
        fields |= {f"{row_name(place)}.{name}": value for name, value in row.items()}
    return fields


def from_fields(fields: Mapping[str, str], base: Policy) -> Policy:
    """Builds a policy from a form's fields.

    Text that is unchanged from `base` keeps its line breaks, which a form would alter.
    """
    descriptions = {_as_sent(each.description): each.description for each in base.remember}
    examples = {_as_sent("\n".join(each.examples)): each.examples for each in base.remember}

    def category(row: str) -> Category:
        description = _as_sent(fields.get(f"{row}.description", ""))
        example_lines = _as_sent(fields.get(f"{row}.examples", ""))
        read = Category(
            name=fields[f"{row}.name"].strip(),
            description=descriptions.get(description, description),
            examples=examples.get(example_lines) or _lines(example_lines),
            type=_TYPE_BY_OPTION.get(fields.get(f"{row}.type", ""), policy_pb2.VALUE_TYPE_STRING),
        )
        with suppress(ValueError):
            if (life := read_period(fields.get(f"{row}.expires_after", ""))).seconds:
                read.expires_after.CopyFrom(life)
        for flag in FLAGS:
            setattr(read, flag, bool(fields.get(f"{row}.{flag}")))
        return read

    kept = list(map(category, _kept_rows(fields)))
    added = [
        Category(name=name, type=policy_pb2.VALUE_TYPE_STRING)
        for name in _lines(fields.get("remember", ""))
    ]
    return Policy(
        enabled=bool(fields.get("enabled")),
        remember=kept + added,
        forget=_lines(fields.get("forget", "")),
        tools=_lines(fields.get("tools", "")),
        languages=fields.get("languages", "").replace(",", " ").split(),
        model=fields.get("model", "").strip(),
        shared_with=fields.get("shared_with", "").replace(",", " ").split(),
    )


def unreadable(fields: Mapping[str, str]) -> dict[str, str]:
    """Returns the lengths of time that `from_fields` could not parse, by field name.

    The names use the row numbers that apply once the removed rows are gone.
    """
    found = {}
    for place, row in enumerate(_kept_rows(fields)):
        if text := fields.get(f"{row}.expires_after", "").strip():
            try:
                read_period(text)
            except ValueError:
                found[f"{row_name(place)}.expires_after"] = text
    return found


def _kept_rows(fields: Mapping[str, str]) -> list[str]:
    rows = takewhile(lambda row: f"{row}.name" in fields, map(row_name, count()))
    return [row for row in rows if not fields.get(f"{row}.remove")]


def _as_sent(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _ticked(on: bool) -> str:
    return "on" if on else ""
