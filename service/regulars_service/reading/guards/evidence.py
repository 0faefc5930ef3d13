"""Finds a quote in what the caller said, since a fact needs the caller's own words behind it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from regulars_service.language.packs import alternatives, vocabulary
from regulars_service.language.words import (
    FILLERS,
    NEGATIONS,
    Spellings,
    Word,
    plain_words,
    stems,
    words,
)
from regulars_service.reading.transcript import Answer
from regulars_service.rules.secrets.scan import MASK, masked

# A quote such as "yes" may be all over a call. This many places are weighed.
_PLACES = 20
# A recogniser may end a turn at any pause, and put a full stop there.
_PAUSE = rf",? (?:{'|'.join(FILLERS)})\b,?|[ …—-]|\.{{3}} ?|[.,…—-]*+\n"
_DENIAL = re.compile(rf"\b{alternatives('speech.denial')}(?:{_PAUSE})++", re.IGNORECASE)
_DENIAL_REACH = 40
# Korean, Arabic and Hebrew join particles to a word, so a quote may start or stop inside one.
_JOINS_PARTICLES = re.compile("[\u1100-\u11ff\uac00-\ud7af\u0590-\u06ff]")


class Passage(NamedTuple):
    """The place in an answer where the caller said a quote."""

    answer: Answer
    start: int
    end: int

    @property
    def is_new(self) -> bool:
        return not self.answer.turn_at(self.start).is_context

    @property
    def at(self) -> datetime | None:
        return self.answer.turn_at(self.end).at

    def quote(self, proposed: str) -> str:
        """Returns the words to store, as the caller said them, with secrets masked."""
        text, start, end = self.answer.text, self.start, self.end
        # Keep the punctuation around them if the extractor did.
        exact = text.find(proposed, max(start - 20, 0), end + 20)
        if 0 <= exact <= start:
            start, end = exact, exact + len(proposed)
        return masked(text, self.answer.secrets, start, end).replace("\n", " ")

    def denies(self, value: str) -> bool:
        """Whether the value leaves out a "not" that the caller put just before its words."""
        stated, text = plain_words(value), self.answer.text
        if not NEGATIONS.isdisjoint(stated):
            return False
        for denial in _DENIAL.finditer(text, max(self.start - _DENIAL_REACH, 0), self.end):
            denied = [word.text for word in _spoken(words(text[denial.end() : self.end]))]
            if not denied or denied[0] not in stated:
                continue
            if denial.end() == self.start:
                return True
            # "Not penicillin, it gives me a rash" may well be stored as "Penicillin".
            about, clause = stems(value), re.split("[,.;]", text[denial.end() : self.end])[0]
            if len(about) > 1 and about <= stems(clause):
                return True
        return False


class Evidence:
    """Finds quotes as whole words, whatever their case, accents, punctuation or fillers."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._answers = answers

    def passages(self, quote: str) -> list[Passage]:
        """Returns where the caller said the quote, only in new turns, and the latest first."""
        new = islice(filter(lambda passage: passage.is_new, self._places(quote)), _PLACES)
        return sorted(new, key=lambda passage: -passage.at.timestamp() if passage.at else 0)

    def _places(self, quote: str) -> Iterable[Passage]:
        wanted = _line(_spoken(words(quote)))
        if "".join(plain_words(quote)) in vocabulary("speech.yes_sounds"):
            return self._sounds_of_assent(quote)
        if wanted.split() in ([], plain_words(MASK)):
            return []
        start, end = (bool(_JOINS_PARTICLES.match(edge)) for edge in (wanted[1], wanted[-2]))
        return self._find(wanted[start : len(wanted) - end])

    def _find(self, wanted: str) -> Iterator[Passage]:
        length = len(wanted.split())
        for answer, said, line in self._index:
            spaces, counted, at = 0, 0, line.find(wanted)
            while at >= 0:
                spaces += line.count(" ", counted, at + 1)
                yield Passage(answer, said[spaces - 1].start, said[spaces + length - 2].end)
                counted, at = at + 1, line.find(wanted, at + 1)

    def _sounds_of_assent(self, quote: str) -> Iterator[Passage]:
        """Yields each place where a sound such as "mhm" answers the agent.

        There it is a yes, though elsewhere it is a filler.
        """
        sound = Spellings({"".join(plain_words(quote))})
        for answer in self._answers:
            if answer.question:
                for start, end in sound.find(answer.words[:4]):
                    yield Passage(answer, start, end)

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
    """Returns the words without fillers, and with a stammered word only once."""
    kept: list[Word] = []
    for word in said:
        if kept and kept[-1].text == word.text and not word.text.isdecimal():
            kept[-1] = kept[-1]._replace(end=word.end)
        elif word.text not in FILLERS and word.text:
            kept.append(word)
    return kept


def _line(said: Iterable[Word]) -> str:
    return f" {' '.join(word.text.replace(' ', '') for word in said)} "
