"""Checks on a request's fields. Each error names the field and never repeats its value."""

import re
from collections.abc import Sized
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import available_timezones

from regulars_service.domain import limits
from regulars_service.domain.call import Submission
from regulars_service.domain.errors import BadInput, NotFound, Reason

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_LIST_MARKS = re.compile("[,;，、；]")
_AGENT = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{1,8}){0,4}", re.IGNORECASE)
# A clock can be wrong by a time zone, but not by more.
_FURTHEST_AHEAD = timedelta(days=1)
_ZONES = {zone.lower(): zone for zone in available_timezones()}


def at_most(items: Sized, most: int, field: str, unit: str = "items") -> None:
    if len(items) > most:
        raise BadInput(field, f"has {len(items):,} {unit}; the most is {most:,}", Reason.TOO_LARGE)


def text(value: str, field: str, most: int, *, required: bool = False) -> str:
    value = value.strip()
    at_most(value, most, field, "characters")
    if required and not value:
        raise BadInput(field, "is required")
    if "\0" in value:
        raise BadInput(field, "has a NUL character")
    return value


def name(value: str, field: str, *, required: bool = False) -> str:
    value = text(value, field, limits.CHARACTERS_A_NAME, required=required)
    if _CONTROL.search(value):
        raise BadInput(field, "has a control character")
    return value


def agent(value: str, field: str = "agent") -> str:
    if not value:
        raise BadInput(field, "is required")
    if not _AGENT.fullmatch(value):
        raise BadInput(field, "must be up to 64 lower-case letters, digits, '-', '_' or '.'")
    return value


def is_id(value: str) -> bool:
    return _UUID.fullmatch(value) is not None


def stored_id(value: str, what: str, field: str = "id") -> str:
    """Returns the id if it is well formed.

    Ids are opaque, so a malformed one raises NotFound, like any other that doesn't exist.
    """
    if not value:
        raise BadInput(field, "is required")
    if not is_id(value):
        raise NotFound(what)
    return value


def language(value: str, field: str) -> str:
    tag = value.strip().replace("_", "-")
    if not _LANGUAGE.fullmatch(tag):
        raise BadInput(field, "must be a language tag, such as en, es or pt-BR")
    primary, dash, rest = tag.partition("-")
    return primary.lower() + dash + rest


def moment(value: datetime | None, field: str) -> None:
    if value and value > datetime.now(UTC) + _FURTHEST_AHEAD:
        raise BadInput(field, "is in the future")
    if value and value < limits.EARLIEST_TIME:
        raise BadInput(field, f"is before {limits.EARLIEST_TIME.year}")


def count(value: int, field: str, default: int, most: int) -> int:
    if not 0 <= value <= most:
        raise BadInput(field, f"must be from 1 to {most:,}")
    return value or default


def page_size(value: int) -> int:
    """Returns the page size to use. As in AIP-158, one past the limit is lowered, not refused."""
    return count(min(value, limits.ITEMS_A_PAGE), "page_size", 100, limits.ITEMS_A_PAGE)


def names(values: tuple[str, ...], field: str) -> tuple[str, ...]:
    at_most(values, limits.ITEMS_A_LIST, field)
    checked = (name(value, f"{field}[{i}]", required=True) for i, value in enumerate(values))
    return tuple(dict.fromkeys(checked))


def listed(values: tuple[str, ...], field: str) -> tuple[str, ...]:
    """Checks a list as `names` does, and splits any item that was itself typed as a list."""
    parts = (part for value in names(values, field) for part in _LIST_MARKS.split(value))
    return names(tuple(filter(str.strip, parts)), field)


def time_zone(value: str) -> str:
    zone = _ZONES.get(value.strip().lower(), "")
    if value and not zone:
        raise BadInput("time_zone", "must be an IANA name, such as Europe/Madrid")
    return zone


def submission(given: Submission) -> Submission:
    """Returns the submission with its fields checked and normalised.

    Its times are not checked, since a wrong clock must not lose a call.
    """
    call_id = name(given.call_id, "call_id", required=True)
    at_most(given.turns, limits.TURNS_A_CALL, "turns", "turns")
    characters = sum(len(turn.text) for turn in given.turns)
    if characters > limits.CHARACTERS_A_CALL:
        message = f"have {characters:,} characters; the most is {limits.CHARACTERS_A_CALL:,}"
        raise BadInput("turns", message, Reason.TOO_LARGE)
    zone = time_zone(given.time_zone)
    tag = given.language and language(given.language, "language")
    tools = names(given.tools, "tools")
    summary = text(given.summary, "summary", limits.CHARACTERS_A_SUMMARY)
    return replace(
        given, call_id=call_id, time_zone=zone, language=tag, tools=tools, summary=summary
    )
