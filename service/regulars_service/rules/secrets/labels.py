"""Works out what kind of number is meant, from the words before it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from regulars_service.language import calendar_names
from regulars_service.language.packs import alternatives, phrases, vocabulary
from regulars_service.language.words import Word, sentences, words


class Label(Enum):
    # These two are secret in a call, unless a category asks for just that.
    NATIONAL_ID = auto()
    ACCESS_CODE = auto()
    PIN = auto()
    CARD = auto()
    ACCOUNT = auto()
    # A policy, order or membership number, which may look just like a card's.
    REFERENCE = auto()
    # A phone number, date, age or address.
    EVERYDAY = auto()


SECRET_LABELS = (Label.PIN, Label.CARD, Label.ACCOUNT)
GUARDED_LABELS = frozenset({Label.NATIONAL_ID, Label.ACCESS_CODE})

_BY_NOUN = {
    **dict.fromkeys(calendar_names.months().keys() - {"may"}, Label.EVERYDAY),
    **{noun: label for label in Label for noun in vocabulary(f"secrets.{label.name.lower()}")},
}
_PHRASES = re.compile(
    "|".join(
        f" (?P<{label.name}>{alternatives(f'secrets.{label.name.lower()}_phrases')})$"
        for label in (*GUARDED_LABELS, *SECRET_LABELS)
    )
)
_LONGEST_PHRASE = 5
_KINDS = vocabulary("secrets.reference secrets.kinds")
_NUMBER = vocabulary("secrets.number")
_OF = vocabulary("secrets.of")
DETERMINERS = vocabulary("speech.articles people.my people.your people.their")


def label_at(said: Sequence[Word], place: int) -> Label | None:
    """Returns the label that ends with this word."""
    lead = " ".join(word.text for word in said[max(place - _LONGEST_PHRASE + 1, 0) : place + 1])
    if phrase := _PHRASES.search(f" {lead}"):
        return Label[str(phrase.lastgroup)]
    _, before, word, after, second_next = _around(said, place)
    label = _BY_NOUN.get(word)
    if word in vocabulary("secrets.vague") and after not in _NUMBER and after not in _BY_NOUN:
        return None
    if word == "pin":
        near = {other.text for other in said[max(place - 2, 0) : place + 5]}
        return None if near & vocabulary("secrets.surgical") else Label.PIN
    if word in vocabulary("secrets.kind_after") and _KINDS & {
        second_next if after in _OF else after
    }:
        return Label.REFERENCE
    if word in vocabulary("secrets.kind_before") and before in _KINDS:
        owned = label is Label.CARD and before in vocabulary("secrets.card_holders")
        return Label.CARD if owned else Label.REFERENCE
    if word in _KINDS and _is_numbered(said, place):
        return Label.REFERENCE
    return label


def qualifies(said: Sequence[Word], noun: int, later: int) -> bool:
    """Whether the later label only qualifies the first, as in "the phone number on my account"."""
    links = (word.text for word in said[noun + 1 : later] if word.text not in _NUMBER)
    if later - noun > 5 or next(links, "") not in _OF:
        return False
    is_new_subject = label_at(said, later) is Label.PIN or _is_numbered(said, later)
    return label_at(said, noun) in (Label.PIN, *GUARDED_LABELS) or not is_new_subject


def asked_for(context: str) -> Label | None:
    """Returns the kind of number that a question, or a category's name, asks for."""
    for sentence in reversed(sentences(context)):
        said = words(sentence)
        found = {
            label
            for place, word in enumerate(said)
            if (label := label_at(said, place))
            # Cards, accounts and orders come up in questions about other things.
            and (
                label in (Label.PIN, Label.EVERYDAY, *GUARDED_LABELS)
                or len(said) <= 3
                or word.text in vocabulary("secrets.self_evident")
                or _is_numbered(said, place)
            )
        }
        if found:
            return next(label for label in Label if label in found)
        if sentence.endswith("?") and not phrases("secrets.points_back").search(sentence):
            break
    return None


def guarded_in(text: str) -> frozenset[Label]:
    """Returns the guarded kinds of number that a category's name or description mentions."""
    said = words(text)
    return GUARDED_LABELS & {label_at(said, place) for place in range(len(said))}


def _is_numbered(said: Sequence[Word], place: int) -> bool:
    """Whether the word at `place` goes with a word for "number".

    Examples are "card number", "número de cuenta" and "the number on the card".
    """
    _, _, word, after, _ = _around(said, place)
    before = [other.text for other in said[max(place - 4, 0) : place]]
    before = [text for text in before if text not in DETERMINERS]
    if before and before[-1] in _OF and _NUMBER & set(before[-2:-1]):
        return word not in vocabulary("secrets.not_numbered") and not _BY_NOUN.keys() & before
    return bool(_NUMBER & {word, after})


def _around(said: Sequence[Word], place: int) -> list[str]:
    return [said[at].text if 0 <= at < len(said) else "" for at in range(place - 2, place + 3)]
