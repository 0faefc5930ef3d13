"""Rule-based checks on the reader's findings, for where a mistake would lose a held fact."""

import re

from regulars_service.domain.policy import Category
from regulars_service.domain.text import fold
from regulars_service.language.digits import runs
from regulars_service.language.packs import phrases, vocabulary
from regulars_service.language.words import FILLERS, NEGATIONS, content_words, plain_words, words

_ALLERGY = content_words(" ".join(vocabulary("categories.allergy categories.intolerance")))
_NO = vocabulary("speech.no") | NEGATIONS
_NOTHING = _NO | content_words(" ".join(_NO | vocabulary("speech.hedges")))
# The D of vitamin D.
_LONE_LETTER = re.compile(r"(?<= )(?:[A-HJ-Z](?![\w'’])|[a-z]$)")
_AND = "|".join(sorted(vocabulary("speech.and")))


def is_allergy(category: Category) -> bool:
    # German joins the word to others: "Medikamentenallergien".
    return any(word in fold(category.name) for word in _ALLERGY)


def telling_words(text: str, category: Category | None, language: str) -> set[str]:
    """Returns the words that tell a value from the others in its category."""
    letters = {letter.lower() for letter in _LONE_LETTER.findall(text)}
    told = content_words(_in_digits(text), language) | letters
    return told - _ALLERGY - _NOTHING - content_words(category.name if category else "")


def denies_allergy(value: str) -> bool:
    """Whether a value starts as "I'm not allergic to" does, and has no "but" to follow."""
    said = plain_words(value)
    denial = phrases("speech.denial").search(value)
    after = plain_words(value[denial.end() :])[:1] if denial else []
    lone = sum(word in _ALLERGY for word in said) == 1 and vocabulary("speech.but").isdisjoint(said)
    return lone and not _ALLERGY.isdisjoint(after) and "," not in value


def is_plain_no(answer: str, language: str) -> bool:
    said = [word for word in plain_words(answer) if word not in FILLERS]
    return not _NO.isdisjoint(said) and not content_words(answer, language) - _NOTHING


def is_denial(value: str, category: Category, language: str) -> bool:
    """Whether a value says only that there is none, as "No known allergies" does."""
    return not _NO.isdisjoint(plain_words(value)) and not telling_words(value, category, language)


def adds_nothing(value: str, held: str, category: Category, language: str) -> bool:
    """Whether a value is only a part of one that stands, as "Quay Street" is of "8 Quay Street"."""
    said, had = _sequence(value), _sequence(held)
    if _NO.isdisjoint(plain_words(value)) != _NO.isdisjoint(plain_words(held)):
        return False
    # One item of a list may be all that is left of it.
    if len(_parts(held, category, language)) > 1 and not is_allergy(category):
        return said == had
    remaining = iter(had)
    return bool(said) and all(word in remaining for word in said)


def rest_of_list(value: str, category: Category, answer: str, language: str) -> str:
    """Returns what is left of "Penicillin and latex" when the caller ends only one of the two."""
    parts = _parts(value, category, language)
    rest = [
        part
        for part in parts
        if not telling_words(part, category, language) & content_words(answer, language)
    ]
    return ", ".join(rest) if len(rest) < len(parts) else ""


def _parts(value: str, category: Category, language: str) -> list[str]:
    joined = rf",? (?:{_AND}|&) |; "
    listed = re.search(joined, value) or is_allergy(category)
    parts = re.split(f"{joined}|, ", value) if listed else [value]
    return [part for part in parts if telling_words(part, category, language)]


def _in_digits(text: str) -> str:
    """Writes numbers as digits, so that "twelve thousand" and "12,000" are the same."""
    for run in reversed(list(runs(text, words(text)))):
        text = f"{text[: run.start]} {run.digits} {text[run.end :]}"
    return text


def _sequence(text: str) -> list[str]:
    said = (word.strip(".,;:!?£$€") for word in fold(_in_digits(text)).split())
    return [word for word in said if word and word not in vocabulary("speech.articles", "en")]
