"""Spots a held fact in other words.

Merging two different facts loses one, so only words that carry nothing are set aside. Similarity
won't do: penicillin and amoxicillin are close, and so are 5 mg and 50 mg.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.text import fold, name_key, statement_key
from regulars_service.language import calendar_names
from regulars_service.language.packs import alternatives, table, vocabulary
from regulars_service.language.words import NEGATIONS, plain_words

_WHO, _IS = alternatives("restatement.subjects"), alternatives("restatement.copulas")
_SUBJECT = re.compile(rf"^(?:{_WHO} )?(?:{_IS} )?(?=\S)")
_ARTICLE = re.compile(r"(?:^A|(?<= )a) (?=[^\W\d]{3})")
_EMPTY = vocabulary("restatement.empty speech.articles people.my people.their")
_TIMES = vocabulary("restatement.times").union(calendar_names.weekdays())
_AT = vocabulary("restatement.at")
# These say the same wherever they stand: "Has a penicillin allergy", "Allergic to penicillin".
_ALLERGY = "allergy"
_AROUND_ALLERGY = {_ALLERGY} | vocabulary("restatement.around_allergy")
_SAME = {
    **{word: word for word in _TIMES},
    **{f"{word}s": word for word in _TIMES | vocabulary("restatement.verbs")},
    **dict.fromkeys(vocabulary("categories.allergy"), _ALLERGY),
    **table("restatement.same"),
}
_LIMITS = NEGATIONS | vocabulary("speech.but")


class Restatements:
    def __init__(self, held: Iterable[Entry]) -> None:
        self._values: dict[str, list[str]] = {}
        for entry in held:
            if entry.kind is Kind.FACT:
                self._values.setdefault(name_key(entry.category), []).append(entry.value)
        self._gists: dict[str, dict[tuple[str, ...], str]] = {}

    def held(self, category: str) -> list[str]:
        return self._values.get(name_key(category), [])

    def first_wording(self, category: str, value: str) -> str:
        """Returns the wording in which the value is held or was first proposed, else the value."""
        key = name_key(category)
        if key not in self._gists:
            held = reversed(self.held(category))
            self._gists[key] = {_gist(category, wording): wording for wording in held}
        return self._gists[key].setdefault(_gist(category, value), value)


def _gist(category: str, value: str) -> tuple[str, ...]:
    key = statement_key(_ARTICLE.sub("", value))
    said = [_SAME.get(fold(word), word) for word in _SUBJECT.sub("", key).split()]
    said = [word for word in said if word not in _EMPTY]
    said = [w for w, after in pairwise([*said, ""]) if w not in _AT or fold(after) not in _TIMES]
    # A lone word may be a name, and Williams is not William.
    if not said or " " not in key:
        return (key,)
    allergy = [word for word in said if word == _ALLERGY]
    if len(allergy) != 1 or not _LIMITS.isdisjoint(said):
        return tuple(said)
    rest = [word for word in said if word not in _AROUND_ALLERGY]
    # Under "allergies", "Penicillin" says as much.
    implied = [_SAME.get(word, word) for word in plain_words(category)] == allergy
    return tuple(rest if implied and rest else allergy + rest)
