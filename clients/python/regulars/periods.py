"""Lengths of time as people write them, such as "90 days" or "12w"."""

import re

from google.protobuf.duration_pb2 import Duration

_DAY = 86_400
_SECONDS = {
    "year": 365 * _DAY,
    "month": 30 * _DAY,
    "week": 7 * _DAY,
    "day": _DAY,
    "hour": 3_600,
    "minute": 60,
    "second": 1,
}
# A lone "m" could be minutes or months.
_UNITS = {unit[:size]: unit for unit in _SECONDS for size in range(1 + (unit[0] == "m"), 7)}
_PERIOD = re.compile(r"([0-9]{1,10})(?:\.([0-9]{1,9})(?= ?s))? ?([a-z]+?)s?")


def read_period(text: str) -> Duration:
    """Parses a length of time, or raises ValueError. "forever" and "never" give zero."""
    plain = " ".join(text.lower().split())
    if plain.replace(" ", "") in ("forever", "never"):
        return Duration()
    found = _PERIOD.fullmatch(plain)
    if not (found and found[3] in _UNITS and int(found[1])):
        raise ValueError("write it like 90 days, 12 weeks or 2 years")
    nanos = int((found[2] or "").ljust(9, "0"))
    return Duration(seconds=int(found[1]) * _SECONDS[_UNITS[found[3]]], nanos=nanos)


def period_text(period: Duration) -> str:
    """Returns a length of time as text that `read_period` reads back, or "" for zero."""
    if period.nanos or not period.seconds:
        return period.ToJsonString() if period.nanos else ""
    unit = next(
        u for u in ("year", "day", "hour", "minute", "second") if period.seconds % _SECONDS[u] == 0
    )
    count = period.seconds // _SECONDS[unit]
    return f"{count} {unit}{'s' * (count != 1)}"
