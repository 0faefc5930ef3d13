"""Turns words such as "tomorrow" into dates, and finds the last day that a fact's words give it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from dateutil.relativedelta import relativedelta
from text_to_num import alpha2digit

from regulars_service.domain.text import fold
from regulars_service.language import calendar_names
from regulars_service.language.packs import alternatives, entries, table, vocabulary

LANGUAGES = ("en", "es", "pt", "fr", "de")
_ISO = r"\d{4}-\d\d-\d\d"
_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
# A date with no year that is further ahead than this more likely lies just behind.
_FURTHEST = timedelta(days=300)


def with_dates(text: str, today: date, language: str, *, every_weekday: bool = False) -> str:
    """Returns the text with dates for words such as "tomorrow".

    A weekday gets its date beside it. Unless `every_weekday`, only one that is to come does.
    """
    return _calendar(language).with_dates(text, today, every_weekday)


def last_day(text: str, today: date, language: str) -> date | None:
    """Returns the last day on which the text holds, as in "until Friday".

    It is None unless the words plainly end all that they say, on a day that has not passed.
    """
    day = _calendar(language).last_day(text, today)
    return day if day and day >= today else None


class _Calendar:
    """One language's way of speaking of days."""

    def __init__(self, language: str) -> None:
        def any_of(key: str) -> str:
            return alternatives(f"dates.{key}", language)

        def listed(keys: str) -> str:
            return f"(?:{'|'.join(sorted(vocabulary(keys, language)))})"

        self._language = language
        self._weekdays = calendar_names.weekdays(language)
        self._months = calendar_names.months(language)
        self._units: dict[str, str] = table("dates.units", language)
        days = table("dates.relative", language)
        self._relative = [
            (re.compile(rf"\b{words}\b(?!')"), days[words])
            for words in sorted(days, key=lambda words: -abs(days[words]))
        ]
        padding = rf"(?:{listed('dates.padding')} )*"
        weekday = rf"(?P<weekday>{'|'.join(self._weekdays)})(?:-feira)?\b"
        unit = rf"(?P<unit>{'|'.join(self._units.values())})\b"
        month = rf"(?P<month>{'|'.join(self._months)})\b"
        day = rf"(?P<day>\d\d?)(?P<ordinal>{listed('dates.ordinal_endings')}|\.|eme)?(?![\w:])"
        year = rf"(?:,? {padding}(?P<year>\d{{4}}))?"
        until = rf"\b{any_of('until')} {padding}"
        coming = rf"(?:{any_of('coming')} {padding})"

        after = rf"(?P<after> {any_of('coming_after')}\b)?"
        date_follows = rf"(?:\d\d?\b(?!:)|{_ISO}|\d+[a-z]|{month})"

        self._weekday = re.compile(
            rf"(?P<until>{until})?\b(?P<coming>{coming})?{weekday}"
            rf"{after}(?!'|,? {padding}{date_follows})"
        )
        self._next = re.compile(rf"\b(?:(?P<coming>{any_of('coming')}) )?{unit}{after}(?! \(\d)")
        self._this = re.compile(any_of("this"))
        self._any_month = re.compile(rf"\b{month}")
        self._until = re.compile(until)
        self._any_weekday = re.compile(rf"\b{weekday}")
        named_day = rf"{coming}?(?:{weekday}{after},? {padding})?"
        self._dates = [
            re.compile(named_day + pattern)
            for pattern in (
                r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
                rf"{day} {padding}{month}{year}",
                rf"{month} {padding}{day}{year}",
                rf"(?P<end>{any_of('end_of')} )?{month}{year}",
                rf"{day}$",
            )
        ]
        self._end_of = re.compile(
            rf"{any_of('end_of')} (?:{any_of('this')} |(?P<next>{any_of('coming')}) )?{unit}"
        )
        number = rf"(?:(?P<number>\d+|{listed('dates.one')}) )?"
        self._lasting, self._rest_of = (
            [
                re.compile(r"\b" + pattern.replace("{n}", number).replace("{unit}", unit))
                for pattern in entries(f"dates.{key}", language)[0]
            ]
            for key in ("lasting", "rest_of")
        )
        self._not_an_end = re.compile(rf"\b{any_of('not_an_end')}\b")
        # Only a part of "Takes metformin, and amoxicillin until Friday" ends.
        self._has_parts = re.compile(rf"\b{listed('speech.and dates.contrasts')}\b|;")

    def with_dates(self, text: str, today: date, every_weekday: bool) -> str:
        for pattern, days in self._relative:
            for found in reversed(list(pattern.finditer(_plain(text)))):
                text = f"{text[: found.start()]}{today + timedelta(days)}{text[found.end() :]}"
        for found in reversed(list(self._next.finditer(_plain(text)))):
            unit = self._unit(found["unit"])
            if (found["coming"] or found["after"]) and unit in ("week", "month"):
                ahead = not self._this.fullmatch(found["coming"] or "")
                period = _period(unit, today + _UNITS[unit] * ahead)
                text = f"{text[: found.end()]} ({period}){text[found.end() :]}"
        plain = _plain(text)
        # "Monday until Friday" and "every Friday" are no one day, and "was on Friday" is past.
        is_one_day = len(self._any_weekday.findall(plain)) == 1
        found_day = self._weekday.search(plain) if is_one_day else None
        if not found_day:
            return text
        is_meant = (found_day["until"] or every_weekday) and not self._not_an_end.search(plain)
        if not (is_meant or found_day["coming"] or found_day["after"]):
            return text
        day = today + timedelta(
            (self._weekdays[found_day["weekday"]] - today.weekday() - 1) % 7 + 1
        )
        return f"{text[: found_day.end()]} {day}{text[found_day.end() :]}"

    def last_day(self, text: str, today: date) -> date | None:
        plain = _plain(text)
        if not self._may_end(plain):
            return None
        dated = self.with_dates(text, today, every_weekday=False)
        plain = _plain(alpha2digit(dated.lower(), self._language, 0)).rstrip(".! ")
        if self._not_an_end.search(plain) or self._has_parts.search(plain):
            return None
        with suppress(ValueError, OverflowError):
            return next(self._ends(plain, today), None)
        return None

    def _may_end(self, plain: str) -> bool:
        return bool(self._until.search(plain)) or any(
            re.search(rf"\b{unit}\b", plain) for unit in self._units.values()
        )

    def _ends(self, plain: str, today: date) -> Iterator[date]:
        for until in self._until.finditer(plain):
            if found := self._end_of.match(plain, until.end()):
                unit = self._unit(found["unit"])
                yield _end_of(unit, today + _UNITS[unit] * bool(found["next"]))
            for pattern in self._dates:
                if (found := pattern.match(plain, until.end())) and (
                    day := self._day(found, today)
                ):
                    yield day
        for pattern in self._lasting:
            if found := pattern.search(plain):
                count = int(found["number"]) if (found["number"] or "").isdecimal() else 1
                yield today + _UNITS[self._unit(found["unit"])] * count
        for pattern in self._rest_of:
            if found := pattern.search(plain):
                yield _end_of(self._unit(found["unit"]), today)

    def _day(self, found: re.Match[str], today: date) -> date | None:
        parts = found.groupdict()
        if "month" not in parts:
            # "Until 5" is an hour.
            day = today + relativedelta(day=int(parts["day"]))
            return (day if day >= today else day + _UNITS["month"]) if parts["ordinal"] else None
        month = self._months.get(parts["month"]) or int(parts["month"])
        day = date(int(parts["year"] or today.year), month, int(parts.get("day", 1)))
        if "day" not in parts:
            # "From March until June" comes round every year.
            if not parts["year"] and len(self._any_month.findall(found.string)) > 1:
                return None
            day = _end_of("month", day)
        if parts["year"]:
            return day
        day = day if day >= today else day + _UNITS["year"]
        return day if day - today <= _FURTHEST else None

    def _unit(self, said: str) -> str:
        return next(unit for unit, words in self._units.items() if re.fullmatch(words, said))


def _end_of(unit: str, day: date) -> date:
    steps = {
        "day": relativedelta(),
        "week": relativedelta(weekday=6),
        "month": relativedelta(day=31),
        "year": relativedelta(month=12, day=31),
    }
    return day + steps[unit]


def _period(unit: str, day: date) -> str:
    """Returns the week or month that the day is in, as ISO 8601 writes it."""
    last = _end_of(unit, day)
    return f"{last - timedelta(6)}/{last}" if unit == "week" else f"{day:%Y-%m}"


def _plain(text: str) -> str:
    """Returns the text without case or accents, and with each character in its place."""
    if text.isascii():
        return text.lower()
    return "".join(fold(character)[:1] or " " for character in text).replace("’", "'")


@cache
def _calendar(language: str) -> _Calendar:
    return _Calendar(language if language in LANGUAGES else "en")
