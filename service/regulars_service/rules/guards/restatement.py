"""Spots a held fact in other words.

Merging two different facts loses one, so only words that carry nothing are set aside. Similarity
won't do: penicillin and amoxicillin are close, and so are 5 mg and 50 mg.
"""

import re
from collections.abc import Iterable

from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.text import fold, name_key, statement_key
from regulars_service.rules.guards.words import plain_words, vocabulary

_EMPTY = vocabulary(
    "the an is am are has have i i'm i've my their her his caller caller's patient customer to in "
    "of really still appointment appointments slot slots el la las los un una es soy tiene tengo "
    "mi su al de por en cita citas"
)
_ARTICLE = re.compile(r"(?:^A|(?<= )a) (?=[^\W\d]{3})")
_HABITS = (
    "morning afternoon evening night weekday weekend monday tuesday wednesday thursday friday "
    "saturday sunday manana tarde noche live work take need want speak use"
)
_SAME = {
    **{f"{word}s": word for word in _HABITS.split()},
    **dict.fromkeys(("prefers", "preference", "preferred"), "prefer"),
    **dict.fromkeys(("prefiero", "preferencia"), "prefiere"),
    **dict.fromkeys(("allergic", "allergies"), "allergy"),
    **dict.fromkeys(("alergico", "alergica", "alergias"), "alergia"),
    "dr": "doctor",
}
# These say the same wherever they stand: "Penicillin allergy", "Allergic to penicillin".
_MOVABLE = vocabulary("allergy alergia")
_NEGATIONS = vocabulary("no not never but except only sin pero solo")


class Restatements:
    def __init__(self, held: Iterable[Entry]) -> None:
        self._values: dict[str, list[str]] = {}
        for entry in held:
            if entry.kind is Kind.FACT:
                self._values.setdefault(name_key(entry.category), []).append(entry.value)
        self._gists: dict[str, dict[tuple[str, ...], str]] = {}

    def first_wording(self, category: str, value: str) -> str:
        """The value as it is held, or was proposed earlier; else the value itself."""
        key = name_key(category)
        if key not in self._gists:
            held = reversed(self._values.get(key, []))
            self._gists[key] = {_gist(category, wording): wording for wording in held}
        return self._gists[key].setdefault(_gist(category, value), value)


def _gist(category: str, value: str) -> tuple[str, ...]:
    said = statement_key(_ARTICLE.sub("", value)).split()
    # A lone word may be a name, and Al is not nothing.
    if len(said) > 1:
        said = [_SAME.get(fold(word), word) for word in said if word not in _EMPTY] or said
    movable = [word for word in said if word in _MOVABLE]
    if len(movable) != 1 or not _NEGATIONS.isdisjoint(said):
        return tuple(said)
    rest = [word for word in said if word not in _MOVABLE]
    # Under "allergies", "Penicillin" says as much.
    implied = [_SAME.get(word, word) for word in plain_words(category)] == movable
    return tuple(rest if implied and rest else movable + rest)
