"""A fact or task that holds during a call, and whether an exchange restates or ends it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Category, ValueType
from regulars_service.domain.text import statement_key
from regulars_service.inference.checkpoint import Floats
from regulars_service.language.words import content_words
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.local import caution
from regulars_service.reading.extractors.local.findings import Finding, Heard
from regulars_service.reading.guards.relatives import is_about_relative
from regulars_service.reading.model.heads import Tag, Verdict

# The confidence that it takes to keep a fact, and to displace or end one that stands.
KEEP = 0.5
DISPLACE = 0.6
# The chance of a verdict that it takes to act on it, with two other signs, one, or none.
_POSSIBLE = 0.3
_LIKELY = 0.5
_CERTAIN = 0.8


@dataclass(eq=False)
class Item:
    """A fact, or with no category an open task. `entry` is set if it was held before the call."""

    category: Category | None
    value: str
    language: str
    entry: Entry | None = None
    quote: str = ""
    confidence: float = 1.0
    replaces: Entry | None = None

    @cached_property
    def words(self) -> set[str]:
        return caution.telling_words(self.value, self.category, self.language)

    @property
    def category_name(self) -> str:
        return self.category.name if self.category else ""

    def is_ended_by(self, heard: Heard, findings: Sequence[Finding], verdict: Floats) -> bool:
        chance, category = float(verdict[Verdict.ENDS]), self.category
        if category is None:
            return chance >= _CERTAIN
        own = [each for each in findings if each.category.name == category.name]
        sure = {each.kind for each in own if as_a_change(each, verdict) >= DISPLACE}
        named = bool(self.words & content_words(heard.answer, self.language))
        if caution.is_allergy(category) and not caution.is_denial(
            self.value, category, self.language
        ):
            # What was only just said may also be corrected: "Penicillin. No, sorry, codeine."
            corrected = self.entry is None and bool(sure) and chance >= _CERTAIN
            return corrected or (chance >= _LIKELY and Tag.ENDED in sure and named)
        if caution.is_plain_no(heard.answer, self.language):
            # "Still on the warfarin?" names the fact, and "Any medication?" does not.
            return chance >= _CERTAIN and bool(
                self.words & content_words(heard.question, self.language)
            )
        if Tag.ENDED in sure or (Tag.FACT in sure and category.single):
            return chance >= (_POSSIBLE if named else _LIKELY)
        if Tag.FACT in sure:
            return chance >= _CERTAIN
        # If the reader finds words for another category, the change is there.
        return named and chance >= _CERTAIN and own == list(findings)

    def is_restated_by(self, fact: Finding, verdict: Floats | None, case: Case) -> bool:
        """Whether a new fact says the same as this item.

        Taking two facts for one loses one, so the reader's verdict is not always enough.
        """
        if statement_key(self.value) == statement_key(fact.value):
            return True
        if fact.category.type is not ValueType.STRING:
            return False
        if len({is_about_relative(value, case.language) for value in (self.value, fact.value)}) > 1:
            return False
        if caution.adds_nothing(fact.value, self.value, fact.category, self.language):
            return True
        if self.entry is None and caution.adds_nothing(
            self.value, fact.value, fact.category, self.language
        ):
            return True
        chance = 0 if verdict is None else float(verdict[Verdict.SAME])
        said = caution.telling_words(fact.value, fact.category, self.language)
        # Another number, or another drug in the same sentence, can look the same to the reader.
        marked = any(
            word.isdigit() or case.reader.inputs.is_rare(word) for word in said - self.words
        )
        if caution.is_allergy(fact.category) and said == self.words:
            return not caution.denies_allergy(self.value)
        if chance < _LIKELY or (marked and (self.entry or self.words - said)):
            return False
        if caution.is_allergy(fact.category):
            return said <= self.words or (self.entry is None and self.words < said)
        return fact.category.single or bool(self.words & said) or chance >= _CERTAIN


def as_a_change(finding: Finding, verdict: Floats | None) -> float:
    """Returns the confidence that a finding ends an item, from its own and the verdict's."""
    chance = _POSSIBLE if verdict is None else min(max(float(verdict[Verdict.ENDS]), 0.03), 0.97)
    odds = _odds(finding.confidence) * (_odds(chance) / _odds(_POSSIBLE)) ** 0.5
    return float(odds / (1 + odds))


def _odds(chance: float) -> float:
    return chance / (1 - chance + 1e-6)
