"""What holds as the call goes on: the facts held before it, and those that it adds and ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regulars_service.domain.call import Proposal, Refusal, RefusalReason
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.policy import Category, ValueType
from regulars_service.domain.text import statement_key
from regulars_service.inference.checkpoint import Floats
from regulars_service.language.packs import entries
from regulars_service.language.words import content_words
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.local import caution
from regulars_service.reading.extractors.local.findings import Finding, Heard
from regulars_service.reading.extractors.local.items import DISPLACE, KEEP, Item, as_a_change
from regulars_service.reading.extractors.local.selection import text_of
from regulars_service.reading.guards.relatives import is_about_relative
from regulars_service.reading.model.heads import Tag

_COMPARISONS_AN_EXCHANGE = 6
_COMPARISONS_A_CALL = 40


class Standing:
    def __init__(self, case: Case) -> None:
        self._case, self._language = case, case.language
        self._items = [
            Item(category, entry.value, case.language, entry)
            for entry in case.held
            if (category := case.policy.category(entry.category)) or entry.kind is Kind.TASK
        ]
        self._restated: dict[Item, str] = {}
        self._ended: dict[Entry, str] = {}
        self._unsure: list[Finding] = []
        self._comparisons_left = _COMPARISONS_A_CALL

    def take(self, heard: Heard, findings: Sequence[Finding]) -> None:
        verdicts = self._compare(heard, findings)
        ending = [i for i, each in verdicts.items() if i.is_ended_by(heard, findings, each)]
        for fact in (each for each in findings if each.kind is Tag.FACT):
            rivals = self._under(fact.category)
            twins = (i for i in rivals if i.is_restated_by(fact, verdicts.get(i), self._case))
            if twin := next(twins, None):
                self._restate(twin, fact)
                ending = [item for item in ending if item is not twin]
            elif fact.category.single and rivals:
                self._displace(rivals[-1], fact, verdicts.get(rivals[-1]), rivals[-1] in ending)
            elif old := next((i for i in rivals if self._gives_way(i, fact, ending, heard)), None):
                confidence = max(fact.confidence, as_a_change(fact, verdicts.get(old)))
                self._add(replace(fact, confidence=confidence), old)
            else:
                self._add(fact)
        for item in ending:
            if item in self._items:
                self._end(item, heard, findings)
        for denial in (each for each in findings if each.kind is Tag.NONE):
            self._add_denial(denial)

    def proposals(self) -> Iterator[Proposal]:
        for item in self._items:
            name = item.category_name
            if item.entry is None:
                op = Op.UPDATE if item.replaces else Op.ADD
                yield Proposal(
                    op, Kind.FACT, name, item.value, item.quote, item.confidence, item.replaces
                )
            elif item in self._restated:
                yield Proposal(Op.ADD, Kind.FACT, name, item.value, self._restated[item])
        for entry, quote in self._ended.items():
            yield Proposal(Op.INVALIDATE, entry.kind, entry.category, quote=quote, target=entry)

    def refusals(self) -> Iterator[Refusal]:
        kept = {statement_key(item.value) for item in self._items}
        for finding in self._unsure:
            if statement_key(finding.value) not in kept:
                yield Refusal(RefusalReason.UNSURE, Kind.FACT, finding.category.name, finding.value)

    def _under(self, category: Category) -> list[Item]:
        return [item for item in self._items if item.category_name == category.name]

    def _compare(self, heard: Heard, findings: Sequence[Finding]) -> dict[Item, Floats]:
        """Asks the reader about the items that this exchange is likeliest to touch."""
        said = content_words(text_of(heard.words), self._language)
        touched = {finding.category.name for finding in findings}
        ends_something = any(finding.kind is Tag.ENDED for finding in findings)
        near = [
            item
            for item in reversed(self._items)
            if ends_something or item.category_name in touched or (item.entry and item.words & said)
        ]
        near.sort(key=lambda i: (i.category_name in touched, len(i.words & said)), reverse=True)
        # A long call keeps its last comparisons for the exchanges that end something.
        del near[min(_COMPARISONS_AN_EXCHANGE, max(self._comparisons_left, ends_something)) :]
        if not near:
            return {}
        self._comparisons_left -= len(near)
        held = [(item.category_name, item.value) for item in near]
        return dict(zip(near, self._case.reader.verdicts(heard.encoded, held), strict=True))

    def _gives_way(self, item: Item, fact: Finding, ending: list[Item], heard: Heard) -> bool:
        """Whether the fact takes this item's place. If not, the item may still end beside it."""
        if is_about_relative(fact.value, self._language):
            return False
        if item in ending:
            return not caution.rest_of_list(item.value, fact.category, heard.answer, self._language)
        return caution.is_denial(item.value, fact.category, self._language)

    def _restate(self, twin: Item, fact: Finding) -> None:
        if twin.entry:
            self._restated[twin] = fact.quote
        elif twin.words < caution.telling_words(fact.value, fact.category, self._language):
            self._add(fact, twin)

    def _displace(self, old: Item, fact: Finding, verdict: Floats | None, is_ended: bool) -> None:
        """Settles a new fact against the old one, in a category that has room for one value."""
        category, confidence = fact.category, as_a_change(fact, verdict)
        if caution.is_denial(old.value, category, self._language):
            self._add(fact, old)
        elif caution.is_allergy(category) and not is_ended:
            self._add(replace(fact, value=f"{old.value}; {fact.value}"), old)
        elif confidence >= DISPLACE or (old.entry is None and fact.confidence > old.confidence):
            self._add(replace(fact, confidence=max(confidence, fact.confidence)), old)
        else:
            self._unsure.append(fact)

    def _add(self, fact: Finding, displaced: Item | None = None) -> None:
        if fact.confidence < KEEP:
            self._unsure.append(fact)
            return
        new = Item(fact.category, fact.value, self._language, None, fact.quote, fact.confidence)
        if displaced:
            self._items.remove(displaced)
            new.replaces = displaced.entry or displaced.replaces
        self._items.append(new)

    def _end(self, item: Item, heard: Heard, findings: Sequence[Finding]) -> None:
        self._items.remove(item)
        quotes = [each.quote for each in findings if each.kind is Tag.ENDED]
        quote = max(
            quotes,
            key=lambda each: len(item.words & content_words(each, self._language)),
            default=heard.answer,
        )
        held = item.entry or item.replaces
        if item.category and (
            rest := caution.rest_of_list(item.value, item.category, heard.answer, self._language)
        ):
            self._items.append(
                Item(item.category, rest, self._language, None, quote, item.confidence, held)
            )
        elif held:
            self._ended[held] = quote

    def _add_denial(self, denial: Finding) -> None:
        """Adds "none" to a required field that is empty, or it would be asked for on every call."""
        category = denial.category
        if category.required and category.type is ValueType.STRING and not self._under(category):
            self._add(replace(denial, value=entries("speech.none", self._language, "en")[0]))
