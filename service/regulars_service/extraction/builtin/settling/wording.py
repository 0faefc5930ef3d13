"""Turns a filed remark into a value that reads on its own."""

import re
from collections.abc import Iterator, Sequence

from regulars_service.domain.limits import CHARACTERS_A_VALUE
from regulars_service.domain.policy import ValueType
from regulars_service.extraction.builtin.filing.filed import Filed
from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.remark import Subject
from regulars_service.rules.values import normalise

_CHARACTERS_A_QUESTION = 100
_WORDS_A_TYPED_VALUE = 9
_UNIT = re.compile(r"(?<=\d)(?:km|kg|cm|mi|lbs?)$", re.IGNORECASE)


def value_of(filed: Filed, languages: Sequence[str]) -> str | None:
    """None when a typed category's value isn't there."""
    remark, kind = filed.remark, filed.profile.category.type
    if kind is ValueType.BOOLEAN:
        answered = filed.question and remark.yes is not None and not filed.stated
        return "true" if (remark.yes if answered else not remark.said.negative) else "false"
    if kind is not ValueType.STRING:
        return _typed(filed, languages)
    if remark.bare:
        yes = "Sí" if remark.said.grammar.language == "es" else "Yes"
        return f"{_asked(remark.asked[-1])} {yes if remark.yes else 'No'}"
    if _reads_alone(filed):
        return fitted(_capitalised(remark.text))
    question = filed.question
    answer = remark.text
    if question and remark.yes is False and question.grammar.exception.match(remark.said.plain):
        answer = f"no, {_lowered(answer)}"
    if question and _adds_meaning(question, filed):
        return fitted(f"{_asked(question)} {_capitalised(answer)}")
    return fitted(f"{_capitalised(filed.profile.label)}: {answer}")


def fitted(value: str, limit: int = CHARACTERS_A_VALUE) -> str:
    return value if len(value) <= limit else value[: limit - 1].rsplit(" ", 1)[0] + "…"


def _reads_alone(filed: Filed) -> bool:
    remark = filed.remark
    if filed.stated:
        return not (remark.fragment and len(remark.said.plain.split()) <= 2)
    named = filed.profile.named_in(remark.said.content)
    if remark.has_number and 0 < named < 1 and remark.said.grammar.possessive.match(remark.own):
        # "My number is 448" doesn't say which number.
        return False
    if filed.question:
        return bool(named) and not remark.fragment
    return not (remark.fragment or remark.subject is Subject.THING)


def _adds_meaning(question: Question, filed: Filed) -> bool:
    """Whether it says more than the category's name, and offers no value that was turned down."""
    offers = question.grammar.alternative.search(question.plain) or question.names_value
    if offers or question.pressed or (filed.remark.yes is False and not question.open):
        return False
    profile = filed.profile
    if len(profile.topics) == 1 and profile.topics[0].key != "likes":
        # A name in another language would make a fact of two languages.
        return question.grammar.language != "en" and not profile.named_in(question.content)
    return not question.content <= profile.words


def _asked(question: Question) -> str:
    text = fitted(_capitalised(question.text), _CHARACTERS_A_QUESTION)
    return f"¿{text}?" if question.grammar.language == "es" else f"{text}?"


def _capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() and "@" not in first else text


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def _typed(filed: Filed, languages: Sequence[str]) -> str | None:
    kind = filed.profile.category.type
    words = [_UNIT.sub("", word) for word in filed.remark.text.split()][:30]
    if kind is ValueType.NUMBER:
        # "Un Golf" counts nothing.
        words = [
            "" if word.lower() in ("un", "una", "unos", "unas", "a") and words[1:] else word
            for word in words
        ]
    found = list(_readable_runs(words, kind, languages))
    if len({value for value, _ in found}) > 1:
        # Of several numbers, only one that the category's own word follows is surely meant.
        content = filed.remark.said.grammar.content
        found = [each for each in found if content(each[1].lower()) & filed.profile.words]
    return found[0][0] if found else None


def _readable_runs(
    words: list[str], kind: ValueType, languages: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """Each longest run of words that is a value, with the word after it."""
    at = 0
    while at < len(words):
        for end in range(min(len(words), at + _WORDS_A_TYPED_VALUE), at, -1):
            try:
                value = normalise(" ".join(words[at:end]).rstrip(",;"), kind, languages)
            except ValueError:
                continue
            yield value, "".join(words[end : end + 1])
            at = end - 1
            break
        at += 1
