"""The names of months and weekdays, from Unicode's CLDR, in lower case and without accents."""

from babel.dates import get_day_names, get_month_names

from regulars_service.domain.text import fold
from regulars_service.language.packs import LANGUAGES, entries

_DATED = [language for language in LANGUAGES if entries("dates.birth", language)]


def months(*languages: str) -> dict[str, int]:
    """Numbers the months from 1, in these languages or else in all whose packs read dates."""
    return {
        fold(name): number
        for language in languages or _DATED
        for number, name in get_month_names("wide", "stand-alone", language).items()
    }


def weekdays(*languages: str) -> dict[str, int]:
    """Numbers the days from 0 for Monday. People leave the "-feira" off "segunda-feira"."""
    return {
        fold(name).partition("-")[0]: number
        for language in languages or _DATED
        for number, name in get_day_names("wide", "stand-alone", language).items()
    }
