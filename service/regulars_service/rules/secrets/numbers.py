"""Tells card numbers, bank accounts and PINs from the numbers that are worth keeping."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from stdnum import luhn
from stdnum.br import cpf
from stdnum.es import ccc, dni
from stdnum.fr import nir

from regulars_service.language.digits import Run, is_number, runs
from regulars_service.language.packs import phrases, vocabulary
from regulars_service.language.words import FILLERS, Word, plain_words
from regulars_service.rules.secrets.labels import (
    DETERMINERS,
    GUARDED_LABELS,
    SECRET_LABELS,
    Label,
    asked_for,
    label_at,
    qualifies,
)

# How many words a label reaches over, and the fewest digits that make a secret under it.
_REACH = 12
_SHORTEST = {
    Label.PIN: 3,
    Label.ACCESS_CODE: 3,
    Label.NATIONAL_ID: 6,
    Label.ACCOUNT: 6,
    Label.CARD: 7,
}
_ISSUED = re.compile(r"(?:2[2-7]|35|[456]\d)\d{14}|3[47]\d{13}|3[0689]\d{12}|[46]\d{18}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-](?:19|20)\d\d")
# National ids that need no label, since their layout and any check digits give them away.
_NATIONAL_IDS: tuple[tuple[re.Pattern[str], Callable[[str], bool]], ...] = (
    (re.compile(r"\d{3}-\d\d-\d{4}(?![\d-])"), bool),
    (re.compile(r"\d{3}\.\d{3}\.\d{3}-\d\d(?!\d)"), cpf.is_valid),
    (re.compile(r"\d{8}-?[A-Za-z]\b"), dni.is_valid),
    (re.compile(r"[12](?: ?\d){14}(?! ?\d)"), nir.is_valid),
)
_IS = vocabulary("secrets.is")
_AND = vocabulary("speech.and") - _IS
_LINKS = (_IS | FILLERS | DETERMINERS).union(
    *map(vocabulary, ("secrets.links", "secrets.number", "speech.yes"))
)


class Numbers:
    """The runs of digits in a text, sorted by what they are."""

    def __init__(self, text: str, said: Sequence[Word], context: str = "") -> None:
        self._text, self._said, self._context = text, said, context
        self.all = list(runs(text, said))
        self.secret: list[Run] = []
        self.guarded: dict[Run, Label] = {}
        # Those said to be something else, such as a year of birth.
        self.explained: list[Run] = []
        self._asked = asked_for(context) if self.all else None
        for run, label, place in self._labelled():
            named = self._names(run, label, place)
            if self._is_secret(run, label, named):
                self.secret.append(run)
            elif guarded := self._guarded_as(run, named):
                self.guarded[run] = guarded
            elif (label or self._asked) in (Label.REFERENCE, Label.EVERYDAY):
                self.explained.append(run)

    def _labelled(self) -> Iterator[tuple[Run, Label | None, int]]:
        """Yields each run, with the label in force and the index of that label's word."""
        label, labelled_at, read = None, -1, 0
        for run in self.all:
            for place in range(max(read, run.first - _REACH), run.first):
                found = label_at(self._said, place)
                unused = label and labelled_at >= read
                if found and not (unused and qualifies(self._said, labelled_at, place)):
                    label, labelled_at = found, place
            if run.first - labelled_at > _REACH:
                label = None
            read = run.last + 1
            yield run, label, labelled_at

    def _names(self, run: Run, label: Label | None, labelled_at: int) -> set[Label | None]:
        """Returns the labels that speak of this very number."""
        if len(run.digits) < 3:
            return set()
        named = {self._named_after(run)}
        if label and self._leads_to(run, labelled_at + 1):
            named.add(label)
        if (label is None or label in _SHORTEST) and self._leads_to(run, 0):
            named.add(self._asked)
        return named

    def _guarded_as(self, run: Run, named: set[Label | None]) -> Label | None:
        for label in Label:
            if label in GUARDED_LABELS & named and self._fits(run, label):
                return label
        if named & {Label.REFERENCE, Label.EVERYDAY}:
            return None
        found = ((layout.match(self._text, run.start), check) for layout, check in _NATIONAL_IDS)
        valid = any(number and check(number[0]) for number, check in found)
        return Label.NATIONAL_ID if valid else None

    def _is_secret(self, run: Run, label: Label | None, named: set[Label | None]) -> bool:
        is_phone = len(run.digits) <= 15 and self._text.endswith("+", 0, run.start)
        if len(run.digits) < 3 or is_phone:
            return False
        if any(self._fits(run, kind) for kind in SECRET_LABELS if kind in named):
            return True
        if named & {Label.REFERENCE, Label.NATIONAL_ID} and self._asked is not Label.CARD:
            # "For the order it's ..." gives the card that pays for it.
            before = self._said[max(run.first - 6, 0) : run.first]
            if vocabulary("secrets.paying").isdisjoint(word.text for word in before):
                return False
        # Speech-to-text drops digits, so a long number near such a word needs no checksum.
        if (label or self._asked) in (Label.CARD, Label.ACCOUNT) and len(run.digits) >= 13:
            return not _DATE.match(self._text, run.start)
        return _has_card(run) or (len(run.digits) == 20 and ccc.is_valid(run.digits))

    def _leads_to(self, run: Run, start: int) -> bool:
        """Whether the words from `start` on do nothing but introduce the number."""
        between = self._said[max(start, run.first - _REACH) : run.first]
        spoken = [word.text for word in between if word.text not in FILLERS]
        # An earlier number may be one that the caller then corrects.
        if all(word in _LINKS or is_number(word) for word in spoken):
            return True
        if len(run.digits) > 6 and _AND.intersection(spoken):
            # "Forgot her PIN and her number is ..."
            return False
        gap = self._text[between[-1].end : run.start]
        if (
            len(run.digits) >= 6
            and len(spoken) <= 4
            and re.fullmatch(r"[A-Z]{1,2} ?", self._text[between[-1].start : run.start])
        ):
            # An id may start with a letter or two.
            return all(word in _LINKS for word in spoken[:-1])
        if start == 0:
            # An answer may come after a sentence of something else.
            return run.first <= 2 * _REACH and (spoken[-1] in _IS or bool(gap.strip()))
        crosses = re.search(r"[.;!?] ", self._text[self._said[start - 1].end : run.start])
        if crosses:
            return any(phrases("secrets.it_is").fullmatch(" ".join(spoken[-n:])) for n in (1, 2))
        if ":" in gap or spoken[-1] in _IS - vocabulary("secrets.weak_is"):
            return True
        return label_at(between, len(between) - 1) in _SHORTEST

    def _named_after(self, run: Run) -> Label | None:
        """Returns the label that follows the number, as in "4821 is my PIN"."""
        after = self._said[run.last + 1 : run.last + 6]
        if not after or after[0].text not in vocabulary("secrets.named_after"):
            return None
        places = range(run.last + 2, run.last + 1 + len(after))
        found = {label_at(self._said, place) for place in places}
        return next((label for label in Label if label in found), None)

    def _fits(self, run: Run, label: Label) -> bool:
        after = self._said[run.last + 1 : run.last + 2]
        if (
            len(run.digits) < _SHORTEST[label]
            or _DATE.fullmatch(self._text, run.start, run.end)
            or self._text.endswith(("$", "€", "£"), 0, run.start)
            or (after and after[0].text in vocabulary("numbers.units"))
        ):
            return False
        if label is Label.PIN and len(run.digits) == 6:
            near = self._said[max(run.first - _REACH, 0) : run.last + 4]
            around = {word.text for word in near}.union(plain_words(self._context[-200:]))
            postal = around & vocabulary("secrets.postal") and around & vocabulary(
                "secrets.postal_pin"
            )
            return not postal or bool(around & vocabulary("secrets.card"))
        return True


def _has_card(run: Run) -> bool:
    """Whether some whole groups make a number that a card network could have issued."""
    for first, group in enumerate(run.groups):
        if first > 1 and len(group) < 4:
            continue
        for number in accumulate(run.groups[first : first + 19]):
            if len(number) > 19:
                break
            if _ISSUED.fullmatch(number) and luhn.is_valid(number):
                return True
    return False
