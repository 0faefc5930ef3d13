"""Finds runs of digits, typed or read out as words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regulars_service.rules.guards.words import FILLERS, Word, vocabulary


def _counting(start: int, step: int, *languages: str) -> dict[str, int]:
    return {
        word: start + place * step
        for listed in languages
        for place, word in enumerate(listed.split())
    }


_VALUES = {
    **_counting(
        0,
        1,
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen",
        "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
        "dieciseis diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres "
        "veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve",
        "zero un deux trois quatre cinq six sept huit neuf",
        "null eins zwei drei vier funf sechs sieben acht neun",
        "zero uno due tre quattro cinque sei sette otto nove",
        "zero uno dois tres quatro cinco seis sete oito nove",
    ),
    **_counting(
        20,
        10,
        "twenty thirty forty fifty sixty seventy eighty ninety",
        "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
    ),
    **_counting(
        100,
        100,
        "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos "
        "ochocientos novecientos",
    ),
    "cien": 100,
    "nought": 0,
}
_SCALES = {"hundred": 100, "thousand": 1000, "mil": 1000}
_REPEATS = {"double": 2, "doble": 2, "triple": 3, "treble": 3, "quadruple": 4}
_ZEROS = vocabulary("oh o")
_PAUSES = FILLERS | vocabulary("and then y luego dash hyphen guion space espacio")
_SEPARATOR = re.compile(r"[\s.,/_*·…()\u2010-\u2015\u200c\u200d-]{0,6}")


class Run(NamedTuple):
    """Digits in a row, in the groups in which they were typed or said."""

    groups: tuple[str, ...]
    # The places of its first and last words, and its span in the text.
    first: int
    last: int
    start: int
    end: int

    @property
    def digits(self) -> str:
        return "".join(self.groups)


def is_number(word: str) -> bool:
    return word in _VALUES or word in _SCALES or word in _REPEATS or word.isdecimal()


def runs(text: str, said: Sequence[Word]) -> Iterator[Run]:
    places: list[int] = []
    for place, word in enumerate(said):
        if places and not _SEPARATOR.fullmatch(text, said[place - 1].end, word.start):
            yield from _run(said, places)
            places = []
        if is_number(word.text) or word.text in _ZEROS:
            places.append(place)
        elif places and word.text not in _PAUSES:
            yield from _run(said, places)
            places = []
    yield from _run(said, places)


def _run(said: Sequence[Word], places: list[int]) -> Iterator[Run]:
    # "Oh, 4821" starts with an exclamation, and "oh eight two one" with a zero.
    if len(places) > 1 and said[places[0]].text in _ZEROS and said[places[1]].text.isdecimal():
        places = places[1:]
    spoken = [said[place].text for place in places]
    if not _ZEROS.issuperset(spoken):
        first, last = places[0], places[-1]
        yield Run(_groups(spoken), first, last, said[first].start, said[last].end)


def _groups(spoken: list[str]) -> tuple[str, ...]:
    groups: list[str] = []
    # A next word below `room` completes the last group, as "eight" does "forty".
    room, repeat = 0, 1
    for word in spoken:
        if word in _REPEATS:
            room, repeat = 0, _REPEATS[word]
            continue
        if word.isdecimal():
            groups.append((word if word.isascii() else "".join(str(int(d)) for d in word)) * repeat)
            room = 0
        elif word in _SCALES:
            room = _SCALES[word]
            before = int(groups.pop()) if groups and len(groups[-1]) <= 4 else 1
            groups.append(str(before - before % 1000 + before % 1000 * room))
        else:
            value = _VALUES.get(word, 0)
            if 0 < value < room:
                groups[-1] = str(int(groups[-1]) + value)
            else:
                groups.append(str(value) * repeat)
            room = 100 if value >= 100 else 10 if value >= 20 and value % 10 == 0 else 0
        repeat = 1
    return tuple(groups)
