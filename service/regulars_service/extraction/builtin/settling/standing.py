"""What stands in one category as a call goes on. A later change of mind wins."""

from dataclasses import dataclass, field

from regulars_service.domain.limits import CHARACTERS_A_VALUE
from regulars_service.extraction.builtin.filing.filed import ENOUGH
from regulars_service.extraction.builtin.hearing.statement import Statement
from regulars_service.extraction.builtin.settling.revisions import Fact, Relation, amended, relation

# How many facts can stand at once, and how many are kept if the category isn't vital.
_STANDING = 40
_KEPT = 3
# A second fact in a category needs more evidence than the first.
_SECOND = ENOUGH + 0.25


@dataclass
class Standing:
    facts: list[Fact] = field(default_factory=list)

    def take(self, new: Fact) -> None:
        latest = self.facts[-1] if self.facts else None
        for old in reversed(self.facts.copy()):
            verdict = relation(new, old)
            if verdict is Relation.RESTATES:
                # The same again replaces only a yes, or words that say it less clearly.
                if new.telling != old.telling or _strength(new) <= _strength(old) + 0.3:
                    return
            elif verdict is Relation.AMENDS:
                if len(value := amended(old, new)) > CHARACTERS_A_VALUE:
                    continue
                ending, said = new, Statement.held(value, old.said.grammar)
                new = Fact(new.profile, value, said, new.filed, overruled=[ending])
            elif verdict is Relation.REPLACES:
                in_doubt = _in_one_breath(new, old) or _strength(new) < _strength(old) - 0.6
                if in_doubt and not _marks_change(new, old):
                    continue
            elif verdict is Relation.UNRELATED and not _corrects(new, old, old is latest):
                continue
            self.facts.remove(old)
            new.overruled = [*new.overruled, old, *old.overruled][:_STANDING]
        self.facts.append(new)
        if len(self.facts) > _STANDING:
            self.facts.remove(min(self.facts, key=_strength))

    def worth_keeping(self) -> list[Fact]:
        """The best of them, in the order said."""
        if not self.facts:
            return []
        best, *others = sorted(self.facts, key=_strength, reverse=True)
        category = best.profile.category
        if best.profile.one and not (best.profile.vital and category.single):
            return [_joined(best, [fact for fact in self.facts if _goes_with(fact, best)])]
        others = [fact for fact in others if _adds_to(fact, best)]
        kept = [best, *(others if best.profile.vital else others[: _KEPT - 1])]
        kept = [fact for fact in self.facts if fact in kept]
        # A field has one value, which must then hold every allergy.
        return [_joined(best, kept)] if category.single else kept


def reads_as_fact(fact: Fact) -> bool:
    """False for "I sold the Ford" and "Still Dr. Vega? No", which only end one."""
    profile, topics = fact.profile, fact.profile.topics
    if profile.typed:
        return True
    yes_no = any(topic.yes_no for topic in topics)
    if fact.said.parts:
        return yes_no and (profile.one or profile.vital)
    if fact.said.refused:
        return yes_no or (profile.named_in(fact.said.content) == 1 and not fact.identity)
    return not (fact.said.changes and not fact.telling and not fact.said.ends and not topics)


def _corrects(new: Fact, old: Fact, latest: bool) -> bool:
    """Whether it takes back something that it doesn't name."""
    if not new.filed or new.negative or new.bare:
        return False
    if new.profile.vital:
        misspoke = new.said.grammar.misspoke.search(f"{new.said.lead} {new.said.plain}")
        return bool(misspoke) and latest and not new.said.adds and _in_one_breath(new, old)
    if new.profile.one:
        marked = new.said.changes or new.said.corrects
        says_which = bool(new.identity) or (new.filed.stated and not old.identity)
        return new.filed.takes_back or (marked and says_which)
    ours, theirs = new.said.rivals.keys(), old.said.rivals.keys()
    other_matter = bool(ours and theirs and not ours & theirs)
    return latest and new.filed.takes_back and not (other_matter or new.profile.many)


def _marks_change(new: Fact, old: Fact) -> bool:
    said = new.said
    return said.corrects or said.changes or new.negative != old.negative or new.profile.typed


def _in_one_breath(fact: Fact, other: Fact) -> bool:
    ours, theirs = fact.filed, other.filed
    return bool(ours and theirs and ours.remark.exchange == theirs.remark.exchange)


def _strength(fact: Fact) -> float:
    evidence = fact.filed.evidence if fact.filed else 0.0
    if not reads_as_fact(fact):
        return evidence - 10
    says_which = bool(fact.profile.one and fact.identity) + bool(fact.telling)
    denies = fact.negative and not fact.said.ends
    return evidence + 0.4 * says_which - 1.5 * denies - 0.5 * fact.bare + 0.5 * fact.said.changes


def _goes_with(fact: Fact, best: Fact) -> bool:
    cued = bool(fact.filed and fact.filed.stated) and not (fact.negative or fact.bare)
    return fact is best or (cued and _in_one_breath(fact, best) and not best.profile.typed)


def _joined(best: Fact, parts: list[Fact]) -> Fact:
    value = ". ".join(part.value for part in parts)
    if len(parts) == 1 or len(value) > CHARACTERS_A_VALUE:
        return best
    said = Statement(" and ".join(part.said.plain for part in parts), best.said.grammar)
    return Fact(best.profile, value, said, best.filed, overruled=best.overruled)


def _adds_to(fact: Fact, best: Fact) -> bool:
    if fact.said.ends or (fact.filed and fact.filed.takes_back):
        return True
    if not fact.telling or not fact.filed:
        return False
    if fact.bare:
        return fact.filed.stated and not (fact.negative or fact.said.sweeping)
    if fact.negative and fact.said.sweeping:
        return False
    return fact.filed.evidence >= _SECOND or fact.profile.vital
