"""A relative's fact must never read as the caller's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from regulars_service.domain.policy import Category
from regulars_service.rules.guards.evidence import Passage
from regulars_service.rules.guards.transcript import Answer
from regulars_service.rules.guards.words import (
    FILLERS,
    SENTENCE_END,
    Word,
    plain_words,
    sentences,
    vocabulary,
    words,
)

_SINGULAR = vocabulary(
    "son daughter child children kid baby boy girl toddler wife husband spouse partner boyfriend "
    "girlfriend fiance fiancee mother mum mom father dad parent brother sister sibling grandmother "
    "grandma granny nan grandfather grandpa grandad grandson granddaughter grandchild aunt uncle "
    "cousin niece nephew stepson stepdaughter twin friend neighbour neighbor colleague boss "
    "roommate flatmate housemate hijo hija nino nina bebe esposo esposa marido mujer pareja novio "
    "novia madre mama padre papa hermano hermana abuelo abuela nieto nieta tio tia primo prima "
    "sobrino sobrina suegro suegra cunado cunada amigo amiga vecino vecina jefe jefa"
)
_RELATIVES = _SINGULAR | {f"{word}s" for word in _SINGULAR}
# A category that is about other people says whose fact it is.
_ABOUT_OTHERS = _RELATIVES | vocabulary(
    "family familys relative relatives household kin emergency dependants dependents carer "
    "caregiver guardian companion marital referral referred familia familiar familiares "
    "emergencia convive convivencia married widow widowed widower casado casada viudo viuda"
)
_COMPANY = re.compile(r"\b(?:lives?|living) (?:with|situation|arrangement)|con quien", re.I)
_MY = vocabulary("my our mi mis nuestro nuestra")
_YOUR = vocabulary("your su sus tu tus")
_YOU = _YOUR | vocabulary("you yourself usted")
_CALLER = vocabulary(
    "i im ive id ill me my mine myself we weve us our yo soy tengo estoy prefiero quiero vivo "
    "trabajo tomo necesito puedo llamo mi mis somos tenemos vivimos preferimos nos"
)
_THEY = vocabulary("he hes she shes his ella")
# Spanish drops the pronoun: "Llamo por mi hijo. Es alérgico."
_THEIR_VERBS = vocabulary("es tiene toma padece sufre necesita prefiere le")
_OPENERS = FILLERS | vocabulary(
    "and but so because well yes yeah no that think also actually only just oh if when y pero "
    "porque pues bueno si que tambien solo a"
)
_VERBS = _THEIR_VERBS | vocabulary("is has was had who whos gets takes needs are have esta que")
# What follows these is about the caller again: "my friend recommended Dr. Vega".
_ADVISES = vocabulary("recommended recommends suggested referred recomendo recomienda")
_ON_BEHALF = re.compile(
    r"\b(?:(?:calling|ringing|it['’]?s|this is)(?: for| about| on behalf of)?"
    r"|(?:llamo|llamaba|es) (?:por|para)) (?=(?:my|our|mi) )",
    re.IGNORECASE,
)
_WHO = (["who"], ["whos"])
_ASKS = vocabulary("is does has did was are do whats about tiene es toma esta")
_SHARED = re.compile(
    r"\b(?:so (?:am|do|have) i|me too|like me|as (?:am|do) i|i (?:am|do) too|both of us|we both"
    r"|we(?:['’]re| are) both|yo tambi[eé]n|como yo|igual que yo)\b",
    re.IGNORECASE,
)
_LOOK_BACK = 400


def displaces(value: str, held: str) -> bool:
    """Whether a value such as "Her son is allergic" would replace a fact of the caller's own."""
    said = [word for word in plain_words(value)[:3] if word not in ("her", "his", "their", "the")]
    said = [word for word in said if word not in _MY | _YOUR | {"callers"}]
    return bool(said) and said[0] in _RELATIVES and not _names_relative(held)


def _names_relative(value: str) -> bool:
    return not _ABOUT_OTHERS.isdisjoint(plain_words(value))


def misattributed(value: str, category: Category, passage: Passage) -> bool:
    """Whether the caller said this of someone else, and the fact doesn't say so."""
    about = f"{category.name} {category.description}".replace("_", " ")
    if _names_relative(value) or _names_relative(about) or _COMPANY.search(about):
        return False
    offset = max(passage.start - _LOOK_BACK, 0)
    text = passage.answer.text[offset : passage.end + 60]
    if _SHARED.search(text, passage.start - offset):
        return False
    said = words(text)
    stated = plain_words(value)
    if len(stated) > 2 and stated[0] in _names(text, said):
        return False

    theirs: set[str] = set()
    own: set[str] = set()
    for word, is_theirs in zip(said, _owners(text, said, passage.answer), strict=True):
        if passage.start <= word.start + offset < passage.end and word.text not in _OPENERS:
            (theirs if is_theirs else own).add(word.text[:6])
    telling = {word[:6] for word in stated if len(word) > 3 or word.isdecimal()}
    if telling & (own - theirs):
        return False
    return bool(telling & (theirs - own)) or (bool(theirs) and not own)


def _names(text: str, said: Sequence[Word]) -> set[str]:
    """The Tom of "my son Tom"."""
    return {
        word.text.removesuffix("s") + ending
        for before, word in pairwise(said)
        if before.text in _RELATIVES and text[word.start].isupper()
        if text[before.end : word.start] in (" ", ", ")
        for ending in ("", "s")
    }


def _on_behalf(text: str) -> bool:
    """Whether it says that the call is for a relative, who is then the subject by default."""
    return any(
        _relative_after(plain_words(text[found.end() : found.end() + 40]), 0)
        for found in _ON_BEHALF.finditer(text)
    )


def _asks_about_them(question: str, mentioned: bool, on_behalf: bool) -> bool:
    """As "Does your son have any allergies?" does."""
    asked = plain_words("".join(sentences(question)[-1:]))
    if (on_behalf or (mentioned and _THEY & set(asked))) and _YOU.isdisjoint(asked):
        return True
    return "you" not in asked and any(
        place == 0 or asked[place - 1] in _ASKS | _OPENERS
        for place, word in enumerate(asked)
        if word in _YOUR and _relative_after(asked, place)
    )


def _owners(text: str, said: Sequence[Word], answer: Answer) -> Iterator[bool]:
    """For each word, whether a relative is the subject there."""
    earlier = plain_words(answer.earlier)
    mentioned = any(_relative_after(earlier, at) for at, word in enumerate(earlier) if word in _MY)
    theirs = _asks_about_them(answer.question, mentioned, _on_behalf(answer.earlier))
    mentioned |= theirs
    spoken = [word.text for word in said]
    for place, word in enumerate(said):
        gap = text[said[place - 1].end : word.start] if place else "."
        new_sentence = place and SENTENCE_END.search(text, said[place - 1].end, word.start)
        if new_sentence and spoken[place - 1] not in _OPENERS:
            theirs = _on_behalf(text[max(word.start - 60, 0) : word.start])
        opens = bool(gap.strip(" ")) or spoken[place - 1] in _OPENERS
        if word.text in _MY and (noun := _relative_after(spoken, place)):
            mentioned = True
            with_caller = spoken[max(place - 2, 0) : place] in (["me", "and"], ["yo", "y"])
            acts = not _VERBS.isdisjoint(spoken[noun + 1 : noun + 2])
            introduced = _on_behalf(text[max(word.start - 25, 0) : said[noun].end])
            theirs = (opens or acts or introduced) and not with_caller
        elif word.text in _RELATIVES and spoken[place + 1 : place + 2] in _WHO:
            theirs = mentioned = True
        elif word.text in _CALLER | _ADVISES or (word.text == "so" and opens and place > 1):
            theirs = False
        elif mentioned and (word.text in _THEY or (opens and word.text in _THEIR_VERBS)):
            theirs = True
        yield theirs


def _relative_after(spoken: Sequence[str], place: int) -> int:
    """The place of the relative in "my son" or "my youngest son", else 0."""
    for noun in range(place + 1, min(place + 5, len(spoken))):
        if spoken[noun] in _RELATIVES:
            # In "mis días son" it is a verb.
            return (
                0 if spoken[noun] == "son" and spoken[place] not in ("my", "our", "your") else noun
            )
        if spoken[noun] in _VERBS | _CALLER | _OPENERS - FILLERS:
            break
    return 0
