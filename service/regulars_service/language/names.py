"""Tells whether two names are one person's, from a list of given names and from how they sound."""

import json
import math
import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import jellyfish
from rapidfuzz.distance import Indel, JaroWinkler, Levenshtein, Postfix, Prefix

from regulars_service.language.packs import vocabulary
from regulars_service.language.words import plain_words

PACKS = files("regulars_service.language.packs")
# The weights of `sound_features`, which `make train` fits.
SOUND_WEIGHTS = "name_sounds.json"

_TITLES = vocabulary("names.titles")
_GENERATIONS = {word: word[0] for word in vocabulary("names.generations")}
_PARTICLES = vocabulary("words.name_particles")
# An app's own label for a person, such as "patient_12", is never a misheard name.
_LABEL = re.compile(r"[\d@_:/#]")
_STROKED = str.maketrans("łøđ", "lod")
_VOWELS = re.compile("[aeiouy]+")
_MOST_WORDS = 6
# Mixing two people up is worse than splitting one, so a sound-alike must be well past even odds.
_SURE = 0.7
# Surnames are misheard far more freely, and only tell apart people with one given name.
_LIKE_SURNAME = 0.6


class Match(IntEnum):
    # The names are known to be different people's, as Daniel and Danielle are.
    CONFLICT = -1
    NONE = 0
    # One is a short form of the other, or they sound alike.
    LIKELY = 1
    # The given name is the same, in some spelling.
    GIVEN_NAME = 2
    SAME = 3


class Name(NamedTuple):
    title: str
    words: tuple[str, ...]
    generation: str

    @property
    def is_surname(self) -> bool:
        """Whether it is only a title and one word, as "Mrs Doyle" is."""
        return bool(self.title) and len(self.words) == 1


class _Lexicon(NamedTuple):
    # For each name, the lines on which it is a spelling, and those on which it is a short form.
    spelt: dict[str, set[int]]
    shortened: dict[str, set[int]]
    # For each line, "f", "m" or "u".
    genders: dict[int, str]


def parse(text: str) -> Name:
    if _LABEL.search(text):
        return Name("", (" ".join(text.casefold().split()),), "")
    words = [word.translate(_STROKED) for word in plain_words(text)][:_MOST_WORDS]
    title = words.pop(0) if len(words) > 1 and words[0] in _TITLES else ""
    generation = _GENERATIONS[words.pop()] if len(words) > 1 and words[-1] in _GENERATIONS else ""
    if len(words) > 1 and words[0] in _PARTICLES and not is_given_name(words[0]):
        del words[0]
    rest = (word for word in words[1:] if word not in _PARTICLES)
    return Name(title, (words[0], *rest) if words else (text.casefold(),), generation)


def is_given_name(word: str) -> bool:
    """Whether a word, with no case or accents, is in the list of given names."""
    lexicon, word = _lexicon(), word.translate(_STROKED)
    return word in lexicon.spelt or word in lexicon.shortened


def compare(one: Name, other: Name) -> Match:
    if one.generation != other.generation and "j" in one.generation + other.generation:
        return Match.CONFLICT
    if "".join(one.words) == "".join(other.words) or sorted(one.words) == sorted(other.words):
        return Match.SAME
    if _LABEL.search(one.words[0] + other.words[0]):
        return Match.NONE
    # Speech-to-text cuts a name that it doesn't know in two: "shove on".
    for size, other_size in ((1, 1), (2, 1), (1, 2), (2, 2)):
        if size > len(one.words) or other_size > len(other.words):
            continue
        given = _compare_given("".join(one.words[:size]), "".join(other.words[:other_size]))
        rests = one.words[size:], other.words[other_size:]
        if size == other_size == 1 and given is not Match.NONE:
            return given if _may_go_together(*rests) else Match.CONFLICT
        # Two whole names that share a surname sound alike too.
        is_one_name = size != other_size or all(rests)
        if given > Match.NONE and is_one_name and _may_go_together(*rests):
            return given
    for short, long in ((one, other), (other, one)):
        if _has_surname_first(long) and not _has_surname_first(short):
            return max(compare(short, long._replace(words=long.words[::-1])), Match.NONE)
    return Match.NONE


def _has_surname_first(name: Name) -> bool:
    """Whether the surname seems to come first, as in "Maier Wolfgang".

    A misheard given name may look the same, so this is tried last.
    """
    return [is_given_name(word) for word in name.words] == [False, True]


def is_same_person(one: str, other: str) -> bool:
    return bool(one and other) and compare(parse(one), parse(other)) > Match.NONE


def fuller_name(earlier: str, later: str) -> str:
    """Returns what to call a speaker who gave both names.

    It may join the two, since a surname is often asked for by itself.
    """
    if is_same_person(earlier, later):
        return max(earlier, later, key=lambda name: len(name.split()))
    first, last = parse(earlier), parse(later)
    if not earlier or len(last.words) > 1 or first.is_surname:
        return later
    if is_given_name(last.words[0]) and not last.title:
        is_surname = len(first.words) == 1 and not is_given_name(first.words[0])
        return f"{later} {earlier}" if is_surname else later
    return f"{earlier} {later.split()[-1]}" if len(first.words) == 1 else earlier


def has_surname(name: Name, surname: str) -> bool | None:
    """Whether the name has a surname like this one, or None if it has no surname to compare."""
    surnames = name.words if name.is_surname else name.words[1:]
    return any(_is_like_surname(each, surname) for each in surnames) if surnames else None


def sound_features(one: str, other: str) -> list[float]:
    short, long = sorted((one, other), key=lambda name: (len(name), name))
    sounds = jellyfish.metaphone(short), jellyfish.metaphone(long)
    vowels = ["".join(_VOWELS.findall(name)) for name in (short, long)]
    known = is_given_name(short) + is_given_name(long)
    endings = {_ending(short), _ending(long)}
    genders = _gender(short) + _gender(long)
    return [
        1.0,
        Indel.normalized_similarity(short, long),
        JaroWinkler.similarity(short, long),
        Levenshtein.normalized_similarity(*sounds),
        sounds[0] == sounds[1],
        sounds[0][:1] == sounds[1][:1],
        sounds[0][-1:] == sounds[1][-1:],
        Indel.normalized_similarity(*vowels),
        abs(len(_VOWELS.findall(short)) - len(_VOWELS.findall(long))),
        len(endings) > 1,
        # In many languages, this is all that parts a man's name from a woman's.
        len(endings) > 1 and "a" in endings,
        Prefix.similarity(short, long) == len(short),
        Postfix.similarity(short, long) == len(short),
        min(len(short), 8) / 8,
        (len(long) - len(short)) / len(long),
        known == 2,
        known == 2 and sounds[0] == sounds[1] and len(endings) == 1,
        known == 1,
        genders in ("fm", "mf"),
        genders in ("ff", "mm") and sounds[0] == sounds[1],
    ]


def _gender(name: str) -> str:
    """Returns "f" or "m" if the list has the name only as a woman's or only as a man's, else ""."""
    lexicon = _lexicon()
    genders = {lexicon.genders[line] for line in lexicon.spelt.get(name, ())}
    return genders.pop() if genders in ({"f"}, {"m"}) else ""


def _ending(name: str) -> str:
    last = name.removesuffix("h")[-1:]
    return last if last in ("a", "o") else "i" if name.endswith(("i", "y", "ie", "ee")) else ""


def by_lexicon(one: str, other: str) -> Match:
    """Compares two given names by the list of names alone.

    CONFLICT says only that both are listed as full names, on different lines.
    """
    spelt, shortened, _ = _lexicon()
    full = [spelt.get(name, set()) for name in (one, other)]
    short = [shortened.get(name, set()) for name in (one, other)]
    if one == other or full[0] & full[1]:
        return Match.GIVEN_NAME
    if (full[0] | short[0]) & (full[1] | short[1]):
        return Match.LIKELY
    return Match.CONFLICT if all(full) else Match.NONE


def _compare_given(one: str, other: str) -> Match:
    listed = by_lexicon(one, other)
    if listed > Match.NONE or not (one + other).isascii():
        return listed
    features = sound_features(one, other)
    odds = math.fsum(weight * each for weight, each in zip(_weights(), features, strict=True))
    return Match.LIKELY if odds > math.log(_SURE / (1 - _SURE)) else listed


def _may_go_together(rest: Sequence[str], other: Sequence[str]) -> bool:
    """Whether what follows two matching given names can be one person's."""
    if not rest or not other:
        return True
    # María José López is not María Elena López.
    if min(len(rest), len(other)) > 1 and _compare_given(rest[0], other[0]) is Match.CONFLICT:
        return False
    pairs = [*product(rest, other), ("".join(rest), "".join(other))]
    return any(_is_like_surname(*pair) for pair in pairs)


def _is_like_surname(one: str, other: str) -> bool:
    if min(len(one), len(other)) == 1:
        return one[0] == other[0]
    if is_given_name(one) and is_given_name(other):
        return _compare_given(one, other) > Match.NONE
    sounds = jellyfish.metaphone(one), jellyfish.metaphone(other)
    likeness = Indel.normalized_similarity
    return max(likeness(one, other), likeness(*sounds) if all(sounds) else 0) >= _LIKE_SURNAME


@cache
def _lexicon() -> _Lexicon:
    lexicon = _Lexicon({}, {}, {})
    for number, line in enumerate((PACKS / "given_names.txt").read_text("utf-8").splitlines()):
        lexicon.genders[number], _, listed = line.partition("#")[0].partition(" ")
        for names, lines in zip(listed.split(":"), lexicon[:2], strict=False):
            for name in names.split():
                lines.setdefault("".join(parse(name).words), set()).add(number)
    return lexicon


@cache
def _weights() -> list[float]:
    return list(json.loads((PACKS / SOUND_WEIGHTS).read_text()))
