"""A fact needs the caller's own words behind it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from regulars_service.rules.guards.secrets import MASK, masked
from regulars_service.rules.guards.transcript import Answer
from regulars_service.rules.guards.words import FILLERS, Word, plain_words, vocabulary, words

# A quote such as "yes" may be all over a call. This many places are weighed.
_PLACES = 20
_DENIAL = re.compile(r"(?:\bnot|\bnever|n['’]t|\bno (?:soy|estoy|tengo)|\bnunca) $", re.IGNORECASE)
_NEGATIONS = vocabulary(
    "no not never none without non dont doesnt isnt cant cannot wont didnt hasnt false nunca sin ni"
)


class Passage(NamedTuple):
    """Where the caller said it."""

    answer: Answer
    start: int
    end: int

    def quote(self, proposed: str) -> str:
        """The words to store: as the caller said them, with secrets masked."""
        text, start, end = self.answer.text, self.start, self.end
        # Keep the punctuation around them if the extractor did.
        exact = text.find(proposed, max(start - 20, 0), end + 20)
        if 0 <= exact <= start:
            start, end = exact, exact + len(proposed)
        return masked(text, self.answer.secrets, start, end).replace("\n", " ")

    def denies(self, value: str) -> bool:
        """Whether the quote and the value both leave out a "not" that came just before."""
        text = self.answer.text
        if not _DENIAL.search(text, max(self.start - 12, 0), self.start):
            return False
        stated = plain_words(value)
        quoted = plain_words(text[self.start : self.end])
        return quoted[0] in stated and _NEGATIONS.isdisjoint(stated)


class Evidence:
    """Finds quotes as whole words, whatever their case, accents, punctuation or fillers."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._answers = answers

    def passages(self, quote: str) -> list[Passage]:
        wanted = _line(_spoken(words(quote)))
        if wanted.split() in ([], plain_words(MASK)):
            return []
        return list(islice(self._find(wanted), _PLACES))

    def _find(self, wanted: str) -> Iterator[Passage]:
        length = wanted.count(" ") - 1
        for answer, said, line in self._index:
            first, counted, at = 0, 0, line.find(wanted)
            while at >= 0:
                first += line.count(" ", counted, at)
                yield Passage(answer, said[first].start, said[first + length - 1].end)
                counted, at = at, line.find(wanted, at + 1)

    @cached_property
    def _index(self) -> list[tuple[Answer, list[Word], str]]:
        # The extractor saw masks, so it may quote them.
        shown = [masked(a.text, a.secrets) if a.secrets else "" for a in self._answers]
        answers = [
            *self._answers,
            *(
                replace(answer, text=text, words=_with_brackets(text), secrets=())
                for answer, text in zip(self._answers, shown, strict=True)
                if text
            ),
        ]
        spoken = [_spoken(answer.words) for answer in answers]
        return [(answer, said, _line(said)) for answer, said in zip(answers, spoken, strict=True)]


def _with_brackets(text: str) -> list[Word]:
    return [
        Word(word.text, word.start - 1, word.end + 1)
        if word.start and text[word.start - 1 : word.end + 1] == MASK
        else word
        for word in words(text)
    ]


def _spoken(said: Iterable[Word]) -> list[Word]:
    """Without fillers, and with a stammered word once."""
    kept: list[Word] = []
    for word in said:
        if kept and kept[-1].text == word.text and not word.text.isdecimal():
            kept[-1] = kept[-1]._replace(end=word.end)
        elif word.text not in FILLERS and word.text:
            kept.append(word)
    return kept


def _line(said: Iterable[Word]) -> str:
    return f" {' '.join(word.text.replace(' ', '') for word in said)} "
