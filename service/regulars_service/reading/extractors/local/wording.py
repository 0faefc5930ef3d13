"""Makes a tidy value of the words that the reader marked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from rapidfuzz import fuzz

from regulars_service.domain.policy import Category, ValueType
from regulars_service.domain.text import fold
from regulars_service.language.digits import is_number, runs
from regulars_service.language.packs import table, vocabulary
from regulars_service.language.values import normalise
from regulars_service.language.words import plain_words, words

_EDGES = ' ,.;:!?¿¡…"“”-–—'
_LONGEST_STAMMER = 3
_LONGEST_TYPED = 12
_EMAIL = re.compile(r"(?P<name>\w[\w.,+ -]*)(?P<domain>@[\w .-]+\.(?:[^\W\d_]{2,}|\w(?: \w)+))")
_SPELLING = re.compile(r"(?<![\w'’@.-])[^\W\d_](?:(?:[-.] ?|,? )[^\W\d_](?![\w'’])){2,}")


def tidy(said: Sequence[str], language: str, *, is_name: bool = False) -> str:
    fillers = vocabulary("speech.fillers", language)
    # The commas around a filler go with it.
    fluent = [
        word.removesuffix(",") if bare(after) in fillers else word
        for word, after in pairwise([*said, ""])
        if bare(word) not in fillers
    ]
    kept = _without_stammers(fluent)
    loose = vocabulary("speech.and speech.because", language)
    while len(kept) > 1 and bare(kept[0]) in loose:
        del kept[0]
    while len(kept) > 1 and bare(kept[-1]) in loose:
        del kept[-1]
    text = " ".join(kept).strip(_EDGES.replace("-", "")).lstrip("- ")
    if address := _email(text, language):
        return address
    text = _with_spellings_joined(text, language)
    if is_name and text.islower():
        text = " ".join(word[0].upper() + word[1:] for word in text.split())
    if language == "en":
        text = re.sub(r"\bi(?=$|[ '’])", "I", text)
    return text[:1].upper() + text[1:] if text[1:2] == text[1:2].lower() else text


def typed(value: str, category: Category, tags: Sequence[str]) -> str:
    """Returns the number or date among the words, or else the words, for the guards to refuse."""
    said = value.split()[: _LONGEST_TYPED * 2]
    numbers = [place for place, word in enumerate(said) if any(map(is_number, plain_words(word)))]
    for size in range(min(len(said), _LONGEST_TYPED), 0, -1):
        for start in range(len(said) - size + 1):
            # "Two or three" is not two.
            if category.type is ValueType.DATE or all(start <= at < start + size for at in numbers):
                words = " ".join(said[start : start + size]).strip(_EDGES)
                # Two digits are no year if a number follows: "nineteen, well, sixty-two".
                name = "" if any(at >= start + size for at in numbers) else category.name
                with suppress(ValueError):
                    return normalise(words, category.type, tags, name)
    return value


def bare(word: str) -> str:
    return "".join(plain_words(word))


def _without_stammers(said: list[str]) -> list[str]:
    kept: list[str] = []
    for word in said:
        kept.append(word)
        for size in range(1, _LONGEST_STAMMER + 1):
            last, before = ([*map(bare, part)] for part in (kept[-size:], kept[-2 * size : -size]))
            # Digits and letters are repeated on purpose.
            counted = any(
                is_number(key) or (len(key) < 2 and not _is_word(key, said)) for key in last
            )
            if last == before and not counted and not last[0][:1].isdigit():
                del kept[-2 * size : -size]
                break
    return kept


def _is_word(letter: str, said: Sequence[str]) -> bool:
    return letter == "i" and not _SPELLING.search(" ".join(said))


def _with_spellings_joined(text: str, language: str) -> str:
    """Joins spelt-out letters into a word, and puts it in place of the word that they spell.

    For example, "Shivon, S I O B H A N" becomes "Siobhan".
    """
    for word, times in table("numbers.repeats", language).items():
        text = re.sub(rf"(?i)(?<=\b\w[ ,-]){word} ([^\W\d])\b", " ".join([r"\1"] * times), text)
    while found := _SPELLING.search(text):
        spelt = "".join(filter(str.isalpha, found[0]))
        before = text[: found.start()].rstrip(_EDGES).split()
        while before and bare(before[-1]) in vocabulary("speech.spelt", language):
            before.pop()
        likeness = [fuzz.ratio(bare(word), fold(spelt)) for word in before[-2:]]
        word = spelt.capitalize() if len(spelt) > 3 else spelt.upper()
        if likeness and max(likeness) >= 50:
            place = len(before) - len(likeness) + likeness.index(max(likeness))
            # Letters are spelt without their accents.
            before[place] = (
                before[place].strip(_EDGES).capitalize() if max(likeness) == 100 else word
            )
        else:
            before.append(word)
        text = " ".join(before) + text[found.end() :]
    return text


def _email(text: str, language: str) -> str:
    """Returns the address that the text reads out, if it ends with one."""
    symbols = table("speech.symbols", language) | table("speech.symbols", "en")
    for word, symbol in sorted(symbols.items(), key=lambda item: -len(item[0])):
        text = re.sub(rf"(?i),? {word} ", symbol, text)
    for run in reversed(list(runs(text, words(text)))):
        if " " in text and not text[run.start : run.end].isdigit():
            text = text[: run.start] + run.digits + text[run.end :]
    if not (found := _EMAIL.fullmatch(text)):
        return ""
    # In "my email is ana@example.com", the address starts after "is".
    empty = vocabulary("words.function_words", language)
    *before, last = found["name"].split()
    own = takewhile(lambda word: len(word) < 2 or bare(word) not in empty, reversed(before))
    return re.sub("[ ,]", "", "".join([*reversed(list(own)), last, found["domain"]])).lower()
