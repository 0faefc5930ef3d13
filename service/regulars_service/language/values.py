"""Converts numbers, dates and yes or no, as people type or say them, to their stored form."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from text_to_num import alpha2digit

from regulars_service.domain.policy import ValueType
from regulars_service.domain.text import fold
from regulars_service.language.dates import read_date
from regulars_service.language.packs import alternatives, table, vocabulary

# The other languages that the number parser reads.
_ALSO_SPOKEN = ("es", "pt", "fr", "de")
_BOOLEANS = {
    stored: re.compile(
        f"(?:{stored}|{digit}|{alternatives(f'values.{stored}')}|{'|'.join(vocabulary(key))})"
        f"(?:,? {alternatives('values.courtesy')})?"
    )
    for stored, digit, key in (("true", 1, "speech.yes"), ("false", 0, "speech.no"))
}
_MINUS = re.compile(f"^(?:{alternatives('numbers.minus')} |−)")
_AND_A_HALF = re.compile(f" {alternatives('numbers.and_a_half')}$")
_NUMBER = re.compile(r"([+-]?)[$€£]? ?([\d.,' ]*\d) ?[$€£]?")


def normalise(value: str, type: ValueType, languages: Sequence[str] = (), name: str = "") -> str:
    """Returns the value in its stored form, or raises ValueError with the cause but not the value.

    `languages` settle a form such as 01/02/2024 only when they all read it the same way. The
    category's `name` settles the century of 3/14/62. Without one, a year needs four digits.
    """
    if type is ValueType.STRING:
        return value
    text = " ".join(fold(value).replace("’", "'").split()).lstrip("¡").rstrip(".!")
    tags = [language.lower().replace("_", "-") for language in languages]
    if type is ValueType.BOOLEAN:
        return _boolean(text)
    parse = _number if type is ValueType.NUMBER else partial(_date, name=name)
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


def _date(text: str, tags: Sequence[str], language: str, name: str) -> str:
    return read_date(_in_digits(text, language), tags, name).isoformat()
