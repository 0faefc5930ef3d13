"""Finds runs of digits, typed or read out as words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regulars_service.language.packs import LANGUAGES, numbered, table, vocabulary
from regulars_service.language.words import FILLERS, Word


def _values(language: str) -> dict[str, int]:
    tens = numbered("numbers.tens", language, start=20, step=10)
    units = numbered("numbers.unit_then_ten", language)
    return {
        **numbered("numbers.counting", language, start=0),
        **tens,
        **{unit + ten: units[unit] + tens[ten] for unit in units for ten in tens},
        **numbered("numbers.hundreds", language, start=100, step=100),
        **table("numbers.others", language),
    }


_VALUES_IN = [_values(language) for language in LANGUAGES]
_VALUES = {word: value for values in _VALUES_IN for word, value in values.items()}
_SCORES = vocabulary("numbers.scores")
_COUNTED_IN_SCORES = {word for values in _VALUES_IN if _SCORES & values.keys() for word in values}
_SCALES: dict[str, int] = table("numbers.scales")
_REPEATS: dict[str, int] = table("numbers.repeats")
_ZEROS = vocabulary("numbers.zeros")
_PAUSES = FILLERS | vocabulary("speech.and numbers.pauses")
# Outside ASCII, any mark but a currency's may part the groups: "4111、1111".
_SEPARATOR = re.compile(r"(?:[\s.,/_*()-]|[^\x00-\x7f€£¥₹]){0,6}")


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
    # "Um" is a number among Portuguese numbers, and a pause among any others.
    spelt = {said[place].text for place in places}
    sure = spelt - FILLERS
    if not (sure and any(spelt <= values.keys() for values in _VALUES_IN)):
        places = [place for place in places if said[place].text in sure]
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
            if word in _SCORES and groups[-1:] == ["4"]:
                groups[-1], value = "80", 80
            elif 0 < value < room:
                groups[-1] = str(int(groups[-1]) + value)
            else:
                groups.append(str(value) * repeat)
            room = 100 if value >= 100 else 10 if value >= 20 and value % 10 == 0 else 0
            # French counts on from sixty and eighty to nineteen.
            room += 10 * (value in (60, 80) and word in _COUNTED_IN_SCORES)
        repeat = 1
    return tuple(groups)
