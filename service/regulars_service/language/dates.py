"""Reads a date from text that has no case or accents, and whose numbers are in digits."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime

from regulars_service.domain.text import fold
from regulars_service.language import calendar_names
from regulars_service.language.packs import alternatives, vocabulary

_MONTHS = {
    name[:length]: number
    for length in (3, 4, None)
    for name, number in calendar_names.months().items()
    # In French, "jui" starts both June and July.
    if name[:length] != "jui"
}
_DATE_PADDING = re.compile(
    rf"\b(?:{'|'.join(vocabulary('dates.padding').union(calendar_names.weekdays()))})\b"
    rf"|(?<=\d)(?:{'|'.join(vocabulary('dates.ordinal_endings'))})\b"
)
_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]\d\d?:\d\d[\d:.+z-]*)?")
_OF_BIRTH = re.compile(alternatives("dates.birth"))
_YEAR_FIRST_LANGUAGE = re.compile(r"(?:zh|ja|ko|hu|lt|sv)\b")
# How far ahead a year of two digits may be, unless it is a birth's.
_YEARS_AHEAD = 20


def read_date(text: str, tags: Sequence[str], name: str) -> date:
    """Returns the date that the text gives, or raises ValueError.

    `name` is the category's name, which settles the century of a two-digit year.
    """
    today = datetime.now(UTC).date()
    of_birth = bool(_OF_BIRTH.search(" ".join(re.findall("[a-z]+", fold(name)))))
    if iso := _ISO_DATE.fullmatch(text):
        written, month, day = iso[1], int(iso[2]), int(iso[3])
    else:
        written, month, day = _spelt_date(text, tags)
    if len(written) == 4:
        year = int(written)
    elif name and _ends_in_short_year(text, tags, of_birth):
        passed = (month, day) <= (today.month, today.day)
        latest = today.year - (not passed) if of_birth else today.year + _YEARS_AHEAD
        year = latest - (latest - int(written)) % 100
    else:
        raise ValueError("needs a year of four digits")
    try:
        found = date(year, month, day)
    except (ValueError, OverflowError):
        raise ValueError("is not a day in the calendar") from None
    # A model or a spreadsheet may have chosen the century. A baby may be due within the year.
    if of_birth and (found - today).days > 366:
        raise ValueError("is a date of birth in the future: check its century")
    return found


def _ends_in_short_year(text: str, tags: Sequence[str], of_birth: bool) -> bool:
    found = re.search(r"(\D)(\d\d)$", text)
    could_lead = re.match(r"[0-3]\d\W+\d", text) and any(map(_YEAR_FIRST_LANGUAGE.match, tags))
    if not found or could_lead:
        return False
    if found[1] in "/-.'":
        return True
    # "March nineteen sixty-two" has no day, and "March 14, 10" may end in an hour.
    return not re.search(r"\b(?:19|20) \d\d$", text) and (of_birth or int(found[2]) > 24)


def _spelt_date(text: str, tags: Sequence[str]) -> tuple[str, int, int]:
    """Returns the year as it is written, the month and the day."""
    parts = re.findall(r"\d+|[^\W\d]+", _DATE_PADDING.sub(" ", text))
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    numbers = [part for part in parts if part.isdecimal()]
    halves = re.search(r"\b(?:19|20),? \d\d$", " ".join(numbers) if months else text)
    if halves and len(months) + len(numbers) == 4:
        # "Nineteen eighty-four".
        numbers[-2:] = [numbers[-2] + numbers[-1]]
    unknown = any(part not in _MONTHS and not part.isdecimal() for part in parts)
    if unknown or len(months) > 1 or len(months) + len(numbers) != 3:
        raise ValueError("must be a date with its day, month and year, such as 1984-03-27")
    if len(numbers[0]) == 4:
        month, day = *months, *map(int, numbers[1:])
        return numbers[0], month, day
    first, second = *months, *map(int, numbers[:-1])
    if not months and _day_first(first, second, tags):
        return numbers[-1], second, first
    return numbers[-1], first, second


def _day_first(first: int, second: int, tags: Sequence[str]) -> bool:
    if first > 12 or second > 12 or first == second:
        return first > 12
    if tags and all(tag == "en-us" for tag in tags):
        return False
    day_first = r"en-(?:gb|ie|au|nz|in)|(?:es|pt|fr|de|it)(?!-us|-ca)(?:-.*)?"
    if tags and all(re.fullmatch(day_first, tag) for tag in tags):
        return True
    raise ValueError("could have its day or its month first: write it like 1984-03-27")
