"""Typed values as people type or say them, in the one form in which each is stored."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from text_to_num import alpha2digit

from regulars_service.domain.policy import ValueType
from regulars_service.domain.text import fold
from regulars_service.language.packs import alternatives, numbered, table, vocabulary

# The other languages that the number parser reads.
_ALSO_SPOKEN = ("es", "pt", "fr", "de")
_BOOLEANS = {
    stored: re.compile(
        f"(?:{stored}|{digit}|{alternatives(f'values.{stored}')}|{'|'.join(vocabulary(key))})"
        f"(?:,? {alternatives('values.courtesy')})?"
    )
    for stored, digit, key in (("true", 1, "speech.yes"), ("false", 0, "speech.no"))
}
_MONTHS = {
    name[:length]: number
    for length in (3, 4, None)
    for name, number in numbered("dates.months").items()
    # In French, "jui" starts both June and July.
    if name[:length] != "jui"
}
_DATE_PADDING = re.compile(
    rf"\b(?:{'|'.join(vocabulary('dates.padding') | vocabulary('dates.weekdays'))})\b"
    rf"|(?<=\d)(?:{'|'.join(vocabulary('dates.ordinal_endings'))})\b"
)
_MINUS = re.compile(f"^(?:{alternatives('numbers.minus')} |−)")
_AND_A_HALF = re.compile(f" {alternatives('numbers.and_a_half')}$")
_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]\d\d?:\d\d[\d:.+z-]*)?")
_NUMBER = re.compile(r"([+-]?)[$€£]? ?([\d.,' ]*\d) ?[$€£]?")


def normalise(value: str, type: ValueType, languages: Sequence[str] = ()) -> str:
    """Raises ValueError, naming the cause but never the value.

    `languages` settle a form such as 01/02/2024 only when they all read it the same way.
    """
    if type is ValueType.STRING:
        return value
    text = " ".join(fold(value).replace("’", "'").split()).lstrip("¡").rstrip(".!")
    tags = [language.lower().replace("_", "-") for language in languages]
    if type is ValueType.BOOLEAN:
        return _boolean(text)
    parse = _number if type is ValueType.NUMBER else _date
    try:
        return parse(text, tags, "en")
    except ValueError:
        for language in _ALSO_SPOKEN:
            with suppress(ValueError):
                return parse(text, tags, language)
        raise


def _boolean(text: str) -> str:
    for stored, spellings in _BOOLEANS.items():
        if spellings.fullmatch(text):
            return stored
    raise ValueError("must be yes or no")


def _in_digits(text: str, language: str) -> str:
    for said, wanted in table("numbers.respelt", language).items():
        text = re.sub(rf"\b{said}\b", wanted, text)
    return str(alpha2digit(text, language, 0))


def _number(text: str, tags: Sequence[str], language: str) -> str:
    text, halves = _AND_A_HALF.subn("", _MINUS.sub("-", text))
    spoken = any(map(str.isalpha, text))
    if spoken:
        sign = "-" if text.startswith("-") else ""
        text = sign + _in_digits(text.removeprefix("-"), language)
    found = _NUMBER.fullmatch(text)
    # Words that make several numbers, as "one two hundred" does, are not one number.
    if not found or (spoken and " " in text):
        raise ValueError("must be a number, such as 1234.5")
    digits = found[2].replace(",", ".") if spoken else _without_grouping(found[2], tags)
    if halves and "." not in digits:
        digits += ".5"
    if not re.fullmatch(r"\d*\.?\d+", digits):
        raise ValueError("must be a number, such as 1234.5")
    plain = format(Decimal(digits), "f")
    plain = plain.rstrip("0").rstrip(".") if "." in plain else plain
    return f"-{plain}" if found[1] == "-" and plain != "0" else plain


def _without_grouping(digits: str, tags: Sequence[str]) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        if not tags or not all(tag.startswith("en") for tag in tags):
            raise ValueError(
                "has a separator that could mark thousands or decimals: "
                "leave it out for thousands, or add a final 0 for decimals"
            )
        return digits.replace(",", "")
    if re.fullmatch(r"\d*[.,]?\d+", digits):
        return digits.replace(",", ".")
    grouped = re.fullmatch(
        r"([1-9]\d{0,2}([.,' ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?",
        digits,
    )
    if not grouped:
        raise ValueError("has separators that don't group it in thousands")
    return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"


def _date(text: str, tags: Sequence[str], language: str) -> str:
    if iso := _ISO_DATE.fullmatch(text):
        year, month, day = map(int, iso.groups())
    else:
        year, month, day = _spelt_date(_in_digits(text, language), tags)
    try:
        return date(year, month, day).isoformat()
    except (ValueError, OverflowError):
        raise ValueError("is not a day in the calendar") from None


def _spelt_date(text: str, tags: Sequence[str]) -> tuple[int, int, int]:
    text = _DATE_PADDING.sub(" ", text)
    parts = re.findall(r"\d+|[^\W\d]+", text)
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    numbers = [part for part in parts if part.isdecimal()]
    if months and len(numbers) == 3 and numbers[1] in ("19", "20") and len(numbers[2]) == 2:
        # "Nineteen eighty-four".
        numbers[1:] = [numbers[1] + numbers[2]]
    unknown = any(part not in _MONTHS and not part.isdecimal() for part in parts)
    if unknown or len(months) > 1 or len(months) + len(numbers) != 3:
        raise ValueError("must be a date with its day, month and year, such as 1984-03-27")
    if len(numbers[0]) == 4:
        year, *rest = map(int, numbers)
        return (year, months[0], rest[0]) if months else (year, rest[0], rest[1])
    if len(numbers[-1]) != 4:
        raise ValueError("needs a year of four digits")
    *rest, year = map(int, numbers)
    if months:
        return year, months[0], rest[0]
    first, second = rest
    return (year, second, first) if _day_first(first, second, tags) else (year, first, second)


def _day_first(first: int, second: int, tags: Sequence[str]) -> bool:
    if first > 12 or second > 12 or first == second:
        return first > 12
    if tags and all(tag == "en-us" for tag in tags):
        return False
    day_first = r"en-(?:gb|ie|au|nz|in)|(?:es|pt|fr|de|it)(?!-us|-ca)(?:-.*)?"
    if tags and all(re.fullmatch(day_first, tag) for tag in tags):
        return True
    raise ValueError("could have its day or its month first: write it like 1984-03-27")
