"""Works out when a fact stops holding by itself."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from regulars_service.domain.policy import Category
from regulars_service.domain.text import fold
from regulars_service.language.packs import vocabulary
from regulars_service.language.relative_dates import last_day

_ALLERGY = vocabulary("categories.allergy categories.intolerance")


def zone_of(name: str) -> tzinfo:
    return ZoneInfo(name) if name else UTC


def own_end(value: str, category: str, said_at: datetime, language: str) -> datetime | None:
    """Returns when a fact ends by its own words, or None if they give no end.

    That is the midnight after its last day, in the time zone of `said_at`.
    """
    # An allergy's words never give it an end, since a misread date must not remove it.
    if any(word in fold(f"{category} {value}") for word in _ALLERGY):
        return None
    day = last_day(value, said_at.date(), language)
    if day is None or day.year == datetime.max.year:
        return None
    return datetime.combine(day + timedelta(1), time(), said_at.tzinfo)


def holds_until(
    own: datetime | None, category: Category | None, stated_at: datetime
) -> datetime | None:
    life = category.expires_after if category else None
    return min(filter(None, (own, stated_at + life if life else None)), default=None)
