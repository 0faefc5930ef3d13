"""Dates as people type them and spreadsheets save them."""

import re
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, UTC, datetime, timedelta

import click
from google.protobuf.timestamp_pb2 import Timestamp

_SERIAL = re.compile(r"[1-6]\d{4}([.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_A_DAY = timedelta(days=1)
_YEAR_FIRST = re.compile(r"\d{4}\D")


def read_date(text: str, day_first: bool | None = None) -> datetime:
    """Parses a date. Raises ValueError if it is unclear.

    A date with no offset is taken as UTC, and one with no century as in the past.
    """
    found = readings(text, day_first)
    if len(found) > 1:
        raise ValueError(f"{text} could have the day or the month first")
    if not found:
        raise ValueError("it is not a whole date, such as 2024-03-27")
    at = found.pop()
    if not MINYEAR < at.year < MAXYEAR:
        raise ValueError("it is a placeholder, not a date")
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def readings(text: str, day_first: bool | None) -> set[datetime]:
    with suppress(ValueError):
        return {datetime.fromisoformat(text)}
    if _SERIAL.fullmatch(text):
        return {_SERIAL_ZERO + timedelta(days=float(text.replace(",", ".")))}
    if len(text) > 60:
        return set()

    from dateutil.parser import parse

    if _YEAR_FIRST.match(text):
        day_first = False
    found = set()
    for order in (True, False) if day_first is None else (day_first,):
        with suppress(ValueError, OverflowError):
            # The parser fills gaps from its default, so two defaults agree only on a whole date.
            one, two = (
                parse(text, default=datetime(2000 + n, n, n), dayfirst=order, tzinfos=_offset_only)
                for n in (1, 3)
            )
            if one == two:
                ahead = not has_century(text) and one.date() > datetime.now(UTC).date() + _A_DAY
                found.add(one.replace(year=one.year - 100) if ahead else one)
    return found


def has_century(text: str) -> bool:
    return re.search(r"(?<![\d+])\d{4,5}(?!\d)|\d{8}", text) is not None


def _offset_only(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError("a zone's abbreviation can mean several zones")
    return offset


def timestamp(at: datetime) -> Timestamp:
    stamp = Timestamp()
    stamp.FromDatetime(at)
    return stamp


def date_option(_: click.Context, __: click.Parameter, text: str | None) -> Timestamp | None:
    try:
        return None if text is None else timestamp(read_date(text.strip()))
    except ValueError as error:
        raise click.BadParameter(f"{error}. Write it as YYYY-MM-DD.") from None
