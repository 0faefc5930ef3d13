"""The caller's name, which is read by rule: no embedding tells Ana from a greeting."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from regulars_service.extraction.builtin.hearing.remark import Remark, Subject
from regulars_service.extraction.builtin.lexicon.patterns import plain
from regulars_service.extraction.builtin.lexicon.vocabulary import TOPICS

_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]{2,})*\.?,?")
_PARTICLES = frozenset(("de", "del", "la", "van", "von", "der", "da", "bin", "al"))
_WORDS_A_NAME = 5


class Name(NamedTuple):
    first: str
    last: str
    # Asked for, or given as "my name is", rather than a mere "I'm".
    certain: bool

    def part(self, key: str) -> str:
        whole = f"{self.first} {self.last}".strip()
        return {"first_name": self.first, "last_name": self.last}.get(key, whole)


class GivenName(NamedTuple):
    name: Name
    remark: Remark


@dataclass
class Introductions:
    _given: list[GivenName] = field(default_factory=list)
    _just_given: bool = False

    def takes(self, remark: Remark) -> bool:
        """Notes any name in a remark, and says whether that is all there is to it."""
        name = _name_in(remark)
        if not name and self._just_given and remark.exchange - self._given[-1].remark.exchange <= 1:
            name = _corrected(remark)
        if name:
            self._given.append(GivenName(name, remark))
        self._just_given = bool(name) or (self._just_given and remark.bare)
        return name is not None and len(remark.said.content) <= len(name.part("").split()) + 1

    def best(self, part: str) -> GivenName | None:
        """The last one given for certain, else the first."""
        given = [each for each in self._given if each.name.part(part)] if part else []
        certain = (each for each in reversed(given) if each.name.certain)
        return next(certain, given[0]) if given else None


def _name_in(remark: Remark) -> Name | None:
    grammar, text = remark.said.grammar, remark.text
    if remark.bare:
        return _confirmed(remark)
    frames = grammar.name_frames
    if match := frames["surname"].search(text):
        return _name(text[match.end() :], remark, certain=True, surname=True)
    if match := frames["naming"].search(text):
        return _name(text[match.end() :], remark, certain=True)
    if (match := frames["nicknaming"].search(text)) and text[match.end() :].lstrip()[:1].isupper():
        name = _name(text[match.end() :], remark, certain=False)
        return name and name._replace(certain=True)
    if remark.subject is Subject.OTHER:
        return None
    asked = [
        question.plain for question in remark.asked if not (question.about_other or remark.late)
    ]
    for_surname = any(map(grammar.asks_surname.search, asked))
    for_name = any(map(grammar.asks_name.search, asked))
    surname = for_surname and not any(" and " in question for question in asked)
    if match := frames["introducing"].match(text):
        rest = text[match.end() :]
        if for_name or for_surname:
            return _name(rest, remark, certain=True, surname=surname)
        speaks_of_self = grammar.speaker.search(plain(match[0]))
        if speaks_of_self or (remark.exchange == 0 and not grammar.relative.search(plain(rest))):
            return _name(rest, remark, certain=False)
    elif for_name or for_surname:
        return _name(text, remark, certain=True, surname=surname)
    elif remark.exchange == 0 and (match := frames["signing"].search(text)):
        alone = len(text[: match.start()].split()) <= 2 and not remark.asked[1:]
        return _name(text[: match.start()], remark, certain=False) if alone else None
    return None


def _corrected(remark: Remark) -> Name | None:
    """The Anna of "Sorry, it's Anna", just after a name was given."""
    intro = remark.said.grammar.name_frames["introducing"].match(remark.text)
    if remark.bare or not (remark.said.corrects or "no" in remark.said.lead.split()):
        return None
    name = _name(remark.text[intro.end() if intro else 0 :], remark, certain=False)
    return name and name._replace(certain=True)


def _confirmed(remark: Remark) -> Name | None:
    match = remark.said.grammar.name_frames["confirming"].match(remark.text)
    return (
        _name(remark.text[match.end() :], remark, certain=False) if match and remark.yes else None
    )


def _name(text: str, remark: Remark, *, certain: bool, surname: bool = False) -> Name | None:
    grammar = remark.said.grammar
    tokens = text.lstrip(" ,:").split()
    if tokens and plain(tokens[0]) in grammar.titles:
        tokens = tokens[1:]
        surname = surname or len(tokens) == 1 or not tokens[1:] or not tokens[1][0].isupper()
    # Without capitals, "hi im ana" is told from "hi im stuck in traffic" by standing alone.
    lower_case = bool(tokens) and not tokens[0][0].isupper()
    if lower_case and not certain:
        typed_so = remark.quote.islower() and grammar.greeting.search(remark.said.lead)
        if not typed_so or len(tokens) > 1 or tokens[0].endswith(("ing", "ed", "ado", "ada")):
            return None
    words: list[str] = []
    for token in tokens[:_WORDS_A_NAME]:
        word = token.rstrip(".,")
        if not _NAME_WORD.fullmatch(token):
            # "I'm Ana's mother" names somebody else.
            if token.endswith(("'s", "’s")):
                return None
            break
        if not (words and word in _PARTICLES):
            common = plain(word) in grammar.plain_words and (lower_case or len(word) < 3)
            if common or plain(word) in grammar.not_names or not (lower_case or word[0].isupper()):
                break
            word = word.title() if word.islower() else word
        words.append(word)
        if token.endswith(","):
            break
    while words and words[-1] in _PARTICLES:
        words.pop()
    if not words:
        return None
    after = plain(" ".join(tokens[len(words) :]))
    ends_there = (
        not after or tokens[len(words) - 1].endswith(",") or grammar.after_name.match(after)
    )
    if not certain and (_is_common_noun(words[0]) or not ends_there):
        return None
    if surname:
        return Name("", " ".join(words), certain)
    return Name(words[0], " ".join(words[1:]), certain)


def _is_common_noun(word: str) -> bool:
    said = plain(word)
    return (word.isupper() and len(word) > 1) or any(t.kinds.fullmatch(said) for t in TOPICS)
