"""Favours the facts that began around a time that the query names."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regulars_service.domain.text import fold
from regulars_service.language import calendar_names
from regulars_service.language.packs import table, vocabulary

_MONTHS = calendar_names.months()
_LEADS = vocabulary("dates.leads")
# The period that each unit means: from this many days ago to that many days ago.
_DAYS = {"day": (2, 0), "week": (14, 2), "month": (60, 10)}
_AGO = {tuple(phrase.split()): _DAYS[unit] for phrase, unit in table("dates.ago").items()}
_WORD = re.compile(r"[a-z]+|(?<!\d)\d{1,4}(?!\d)")
_FILLERS = vocabulary("dates.ordinal_endings dates.padding")
_DAY = 86_400
# People tell of a thing in the days after it, and seldom long before.
_DAYS_AFTER = 10
_DAYS_BEFORE = 2


class NamedPeriod(NamedTuple):
    start: datetime
    end: datetime
    # It is lower without a year, since "in March" may just as well be a booking to come.
    certainty: float


def period_in(query: str, now: datetime) -> NamedPeriod | None:
    words = _WORD.findall(fold(query))
    for place, word in enumerate(words):
        if word in _MONTHS:
            before, after = words[max(0, place - 3) : place], words[place + 1 : place + 5]
            if period := _of_month(_MONTHS[word], before, after, now):
                return period
        elif ago := _AGO.get((word,)) or _AGO.get(tuple(words[place : place + 2])):
            today = now.replace(hour=0, minute=0, second=0, microsecond=0)
            return NamedPeriod(today - timedelta(ago[0]), today - timedelta(ago[1]), 0.25)
    return None


def nearness(period: NamedPeriod, moments: NDArray[np.float64]) -> NDArray[np.float64]:
    """Scores each timestamp: the period's certainty inside the period, fading outside it."""
    late = np.maximum(moments - period.end.timestamp(), 0) / (_DAYS_AFTER * _DAY)
    early = np.maximum(period.start.timestamp() - moments, 0) / (_DAYS_BEFORE * _DAY)
    near: NDArray[np.float64] = period.certainty * np.exp(-late - early)
    return near


def _of_month(month: int, before: list[str], after: list[str], now: datetime) -> NamedPeriod | None:
    previous = [word for word in before if word not in _FILLERS][-1:]
    following = [word for word in after if word not in _FILLERS][:2]
    if not (following and following[0].isdigit()):
        following = []
    numbers = [int(word) for word in previous + following if word.isdigit()]
    if not numbers and _LEADS.isdisjoint(before[-1:]):
        return None
    named_year = next((number for number in numbers if 1900 <= number <= 2200), None)
    year = named_year or now.year - (month > now.month)
    days = monthrange(year, month)[1]
    day = next((number for number in numbers if 1 <= number <= days), None)
    start = datetime(year, month, day or 1, tzinfo=UTC)
    return NamedPeriod(start, start + timedelta(1 if day else days), 1 if named_year else 0.25)
