"""Typed values, as people type or say them."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars_service.domain.policy import ValueType
from regulars_service.language.values import normalise

NUMBER, BOOLEAN, DATE = ValueType.NUMBER, ValueType.BOOLEAN, ValueType.DATE
SPELLINGS = {
    (NUMBER, "1234.5"): ["1,234.50", "1.234,5", "1 234,5", "1\u202f234,5", "1'234.5", "€1234.5"],
    (NUMBER, "1200000"): ["1,200,000", "1.200.000", "12,00,000", "un millon doscientos mil"],
    (NUMBER, "22"): [" 22 ", "22.", "+22", "２２", "Twenty-two", "veintidos", "Veintidós", "022"],
    (NUMBER, "48"): ["quarante-huit", "achtundvierzig", "quarenta e oito"],
    (NUMBER, "105"): ["a hundred and five", "ciento cinco"],
    (NUMBER, "-3"): ["-3", "−3", "minus three", "menos tres"],
    (NUMBER, "2.5"): ["2,5", "two point five", "two and a half", "dos coma cinco", "dos y medio"],
    (NUMBER, "0.125"): ["0.125", "0,125", ".125"],
    (NUMBER, "1"): ["one", "uno"],
    (NUMBER, "0"): ["zero", "cero", "-0"],
    (BOOLEAN, "true"): [
        "true",
        "TRUE",
        "Yes.",
        "yes, please",
        "Sí",
        "si",
        "1",
        "oui",
        "Ja, bitte",
        "sim",
    ],
    (BOOLEAN, "false"): ["False", "no", "No, gracias", "nope", "0", "non merci", "nein", "não"],
    (DATE, "1984-03-27"): [
        *("1984-03-27", "1984/3/27", "1984-03-27T00:00:00Z", "27/03/1984", "3/27/1984"),
        *("27.3.1984", "27-Mar-1984", "March 27th, 1984", "Tuesday, the 27th of March 1984"),
        *("march twenty seventh nineteen eighty four", "27 de marzo de 1984"),
        *("le 27 mars 1984", "am 27. März 1984", "27 de março de 1984"),
        "vingt-sept mars mille neuf cent quatre-vingt-quatre",
        "veintisiete de marzo de mil novecientos ochenta y cuatro",
    ],
    (DATE, "1905-05-01"): ["first of May nineteen oh five", "primero de mayo de 1905"],
    (DATE, "2020-09-02"): ["September second, twenty twenty", "2 Sept. 2020"],
    (DATE, "2021-09-20"): ["the twentieth of September twenty twenty-one"],
}


@pytest.mark.parametrize(
    ("type", "stored", "typed"),
    [(*key, typed) for key, spellings in SPELLINGS.items() for typed in spellings],
)
def test_every_spelling_is_stored_alike(type, stored, typed):
    assert normalise(typed, type) == stored


@pytest.mark.parametrize(
    ("type", "typed", "cause"),
    [
        (NUMBER, "1.234", "thousands or decimals"),
        (NUMBER, "1,234", "thousands or decimals"),
        (NUMBER, "1,23,4", "separators"),
        (NUMBER, "a few", "must be a number"),
        (NUMBER, "two or three", "must be a number"),
        (NUMBER, "two three", "must be a number"),
        (NUMBER, "NaN", "must be a number"),
        (NUMBER, "1e999", "must be a number"),
        (BOOLEAN, "maybe", "yes or no"),
        (BOOLEAN, "no idea", "yes or no"),
        (DATE, "01/02/2024", "day or its month first"),
        (DATE, "27/03/84", "four digits"),
        (DATE, "2023-02-29", "calendar"),
        (DATE, "March 1984", "day, month and year"),
        (DATE, "tomorrow", "day, month and year"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause_and_not_the_value(type, typed, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        normalise(typed, type)
    assert typed not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "typed", "languages"),
    [
        ("birthday", "March nineteen sixty-two", []),
        ("birthday", "March twenty twenty", []),
        ("birthday", "3/4/62", []),
        ("birthday", "15/03/27", ["ja"]),
        ("next visit", "March 14, 10", []),
    ],
)
def test_two_digits_that_may_be_no_year_are_refused(name, typed, languages):
    with pytest.raises(ValueError, match=r"four digits|first"):
        normalise(typed, DATE, languages, name)


def test_languages_settle_a_form_only_when_they_agree():
    assert normalise("01/02/2024", DATE, ["es", "en-GB"]) == "2024-02-01"
    assert normalise("01/02/2024", DATE, ["en-US"]) == "2024-01-02"
    assert normalise("1,234", NUMBER, ["en"]) == "1234"
    for languages in (["en"], ["es", "en-US"]):
        with pytest.raises(ValueError, match="first"):
            normalise("01/02/2024", DATE, languages)


@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from([",.", ".,", " ,"]))
def test_grouping_never_changes_a_number(number, marks):
    typed = f"{number:,.2f}".translate(str.maketrans(",.", marks))
    assert Decimal(normalise(typed, NUMBER)) == number


@given(st.dates().filter(lambda day: day.year > 999), st.sampled_from(["%d %B %Y", "%b %d, %Y"]))
def test_a_date_with_its_month_named_is_never_misread(day, form):
    assert normalise(day.strftime(form), DATE) == day.isoformat()


@given(st.text("0123456789.,-/ ٣²mayone", max_size=14), st.sampled_from(ValueType))
def test_a_stored_value_is_stored_again_unchanged(typed, type):
    stored = None
    with suppress(ValueError):
        stored = normalise(typed, type, ["en"])
    assert stored is None or normalise(stored, type, ["en"]) == stored
