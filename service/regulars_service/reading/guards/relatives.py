"""Works out whose fact it is, so that a relative's fact never reads as the caller's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from regulars_service.domain.policy import Category
from regulars_service.language.detection import detect
from regulars_service.language.packs import phrases, vocabulary
from regulars_service.language.words import SENTENCE_END, Word, plain_words, sentences, words
from regulars_service.reading.guards.evidence import Passage
from regulars_service.reading.transcript import Answer

_LOOK_BACK = 400


def is_about_relative(value: str, language: str) -> bool:
    """Whether a value starts as "Her son is allergic" does."""
    return _grammar_of(value, language).starts_with_relative(value)


def mentions_others(text: str, language: str) -> bool:
    return _grammar_of(text, language).mentions_others(text)


def is_for_others(category: Category, language: str) -> bool:
    """Whether the category itself says whose fact it is, as "emergency contact" does."""
    about = f"{category.name} {category.description}".replace("_", " ")
    # A name is too short to show its language, and owners often write theirs in English.
    known = any(_grammar(each).mentions_others(about) for each in {language, "en"})
    return (
        known or mentions_others(about, language) or bool(phrases("people.company").search(about))
    )


def misattributed(value: str, category: Category, passage: Passage, language: str) -> str:
    """Returns whom the caller said this of, such as "my son", if the fact doesn't say so."""
    if mentions_others(value, language) or is_for_others(category, language):
        return ""
    answer = passage.answer
    offset = max(passage.start - _LOOK_BACK, 0)
    text = answer.text[offset : passage.end + 60]
    grammar = _grammar(detect([text, answer.question, answer.earlier], language))
    if grammar.me_too.search(text, passage.start - offset):
        return ""
    said = words(text)
    stated = plain_words(value)
    if len(stated) > 2 and stated[0] in grammar.names(text, said):
        return ""

    theirs: dict[str, str] = {}
    own: set[str] = set()
    for word, owner in zip(said, grammar.owners(text, said, answer), strict=True):
        if passage.start <= word.start + offset < passage.end and word.text not in grammar.openers:
            if owner:
                theirs[word.text[:6]] = owner
            else:
                own.add(word.text[:6])
    telling = {word[:6] for word in stated if len(word) > 3 or word.isdecimal()}
    if telling & (own - theirs.keys()) or (own and not telling & (theirs.keys() - own)):
        return ""
    return next(iter(theirs.values()), "")


class _Grammar:
    """One language's way of speaking of other people. "Son" is a relative only in English."""

    def __init__(self, language: str) -> None:
        def listed(keys: str) -> frozenset[str]:
            return vocabulary(keys, language)

        singular = listed("people.relatives")
        self._relatives = singular | {f"{word}s" for word in singular}
        self._others = self._relatives | listed("people.others")
        self._my, self._your = listed("people.my"), listed("people.your")
        self._you = listed("people.you")
        self._determiners = listed("people.my people.your people.their speech.articles")
        self._caller = listed("people.i people.my people.advises")
        self._he, self._he_verbs = listed("people.he"), listed("people.he_verbs")
        self._who, self._asks = listed("people.who"), listed("people.asks")
        self._verbs = listed("people.verbs people.he_verbs people.who")
        self._and, self._because = listed("speech.and"), listed("speech.because")
        links = listed("people.openers speech.yes speech.no speech.but")
        self._links = links | self._and | self._because
        self.openers = self._links | listed("speech.fillers")
        self.me_too = phrases("people.me_too", language)
        self._phrases = phrases("people.relative_phrases", language)
        self._on_behalf = phrases("people.on_behalf", language)
        self._introductions = phrases("people.introductions", language)

    def mentions_others(self, text: str) -> bool:
        return not self._others.isdisjoint(plain_words(text)) or bool(self._phrases.search(text))

    def starts_with_relative(self, value: str) -> bool:
        said = [word for word in plain_words(value)[:4] if word not in self._determiners]
        return bool(said) and (
            said[0] in self._relatives or bool(self._phrases.match(" ".join(said)))
        )

    def names(self, text: str, said: Sequence[Word]) -> set[str]:
        """Returns the names that are given to relatives, such as the Tom of "my son Tom"."""
        return {
            word.text.removesuffix("s") + ending
            for before, word in pairwise(said)
            if before.text in self._relatives and text[word.start].isupper()
            if text[before.end : word.start] in (" ", ", ")
            for ending in ("", "s")
        }

    def owners(self, text: str, said: Sequence[Word], answer: Answer) -> Iterator[str]:
        """Yields for each word the relative who is the subject there, or "" for the caller."""
        mentioned = next(reversed(list(self._mentions(answer.earlier, self._my))), "")
        owner = self._asked_about(answer.question, mentioned, self._called_for(answer.earlier))
        mentioned = owner or mentioned
        spoken = [word.text for word in said]
        for place, word in enumerate(said):
            gap = text[said[place - 1].end : word.start] if place else "."
            new_sentence = place and SENTENCE_END.search(text, said[place - 1].end, word.start)
            if new_sentence and spoken[place - 1] not in self.openers:
                owner = self._called_for(text[max(word.start - 60, 0) : word.start])
            opens = bool(gap.strip(" ")) or spoken[place - 1] in self.openers
            if word.text in self._my and (noun := self._relative_after(spoken, place)):
                mentioned = _whole(text, word, said[noun])
                with_caller = place > 1 and spoken[place - 1] in self._and
                with_caller = with_caller and spoken[place - 2] in self._caller
                acts = not self._verbs.isdisjoint(spoken[noun + 1 : noun + 2])
                introduced = self._called_for(text[max(word.start - 25, 0) : said[noun].end])
                owner = mentioned if (opens or acts or introduced) and not with_caller else ""
            elif word.text in self._relatives and self._who & set(spoken[place + 1 : place + 2]):
                owner = mentioned = _whole(text, word, word)
            elif (
                word.text in self._caller
                or (word.text in self._because and opens and place > 1)
                or self._introductions.match(text, word.start)
            ):
                owner = ""
            elif word.text in self._he or (opens and word.text in self._he_verbs):
                owner = mentioned
            yield owner

    def _mentions(self, text: str, possessives: frozenset[str]) -> Iterator[str]:
        said = words(text)
        spoken = [word.text for word in said]
        for place, word in enumerate(said):
            if word.text in possessives and (noun := self._relative_after(spoken, place)):
                yield _whole(text, word, said[noun])

    def _called_for(self, text: str) -> str:
        """Returns the relative whom the call is for, who is then the subject by default."""
        for found in self._on_behalf.finditer(text):
            rest = text[found.end() : found.end() + 40].lstrip()
            if (relative := next(self._mentions(rest, self._my), "")) and rest.startswith(relative):
                return relative
        return ""

    def _asked_about(self, question: str, mentioned: str, called_for: str) -> str:
        """Returns the relative in "Does your son have any allergies?" and the like."""
        asked = plain_words("".join(sentences(question)[-1:]))
        if self._you.isdisjoint(asked):
            if self._your.isdisjoint(asked):
                return called_for or (mentioned if self._he & set(asked) else "")
            for place, word in enumerate(asked):
                leads = place == 0 or asked[place - 1] in self._asks | self.openers
                if leads and word in self._your and (noun := self._relative_after(asked, place)):
                    return " ".join(asked[place + 1 : noun + 1])
        return ""

    def _relative_after(self, spoken: Sequence[str], place: int) -> int:
        """Returns the place of the relative in "my son" or "my youngest son", else 0."""
        found = 0
        for noun in range(place + 1, min(place + 5, len(spoken))):
            pair = " ".join(spoken[noun - 1 : noun + 1]).removesuffix("s")
            if spoken[noun] in self._relatives or self._phrases.fullmatch(pair):
                found = noun
            elif found or spoken[noun] in self._verbs | self._caller | self._links:
                break
        return found


@cache
def _grammar(language: str) -> _Grammar:
    return _Grammar(language if vocabulary("people.relatives", language) else "en")


def _grammar_of(text: str, likeliest: str) -> _Grammar:
    return _grammar(detect([text], likeliest))


def _whole(text: str, first: Word, last: Word) -> str:
    return re.sub("['’]s$", "", text[first.start : last.end])
