"""Settles a call's remarks into what stands at its end, and that into changes to memory."""

from collections.abc import Iterator, Sequence

from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Op
from regulars_service.domain.limits import CHARACTERS_A_VALUE
from regulars_service.extraction.builtin.filing import CUED, ENOUGH
from regulars_service.extraction.builtin.meaning import Meaning
from regulars_service.extraction.builtin.revisions import Fact, Relation, relation

# What one call can have standing in a category, and how much of that is kept if it isn't vital.
_STANDING = 24
_KEPT = 3
# A second fact in a category needs more evidence than the first.
_SECOND = ENOUGH + 0.25
# How alike a held fact must be to one that announces a change, to be what changed.
_ALIKE = 0.35


def take(standing: list[Fact], new: Fact) -> None:
    """Adds a fact to those of its category. A later change of mind wins."""
    for old in reversed(standing.copy()):
        verdict = relation(new, old)
        if verdict is Relation.RESTATES:
            # The caller's own words are better than a yes.
            if not old.bare or new.bare:
                return
        elif verdict is Relation.UNRELATED and not _corrects(new, old, standing):
            continue
        elif verdict is Relation.AMENDS:
            new.value = _amended(old, new)
            new.said = old.said
        elif verdict is Relation.REPLACES and _in_one_breath(new, old) and not _marked(new, old):
            continue
        standing.remove(old)
        new.overruled = [*new.overruled, old, *old.overruled][:_STANDING]
    standing.append(new)
    if len(standing) > _STANDING:
        standing.remove(min(standing, key=_strength))


def worth_keeping(standing: Sequence[Fact]) -> list[Fact]:
    """The best of a category, in the order said."""
    ranked = sorted(standing, key=_strength, reverse=True)
    best, profile = ranked[0], ranked[0].profile
    if profile.one:
        return [_joined(best, [fact for fact in standing if _goes_with(fact, best)])]
    others = [fact for fact in ranked[1:] if _adds_to(fact, best)]
    kept = [best, *(others if profile.vital else others[: _KEPT - 1])]
    return [fact for fact in standing if fact in kept]


def proposals_for(
    new: Fact, held: list[Fact], verdicts: dict[Fact, Relation]
) -> Iterator[Proposal]:
    """`verdicts` has how the new fact relates to each held one, which is used up if it changes."""
    category, quote = new.profile.category, new.quote
    confidence = _confidence(new)
    ended = [old for old, how in verdicts.items() if how in (Relation.REPLACES, Relation.EXTENDS)]
    amended = [old for old, how in verdicts.items() if how is Relation.AMENDS]
    twin = next((old for old, how in verdicts.items() if how is Relation.RESTATES), None)

    def change(op: Op, value: str = "", old: Fact | None = None) -> Proposal:
        if old:
            held.remove(old)
        target = old and old.entry
        return Proposal(
            op,
            category=category.name,
            value=value,
            quote=quote,
            confidence=confidence,
            target=target,
        )

    for old in amended:
        if not twin and len(value := _amended(old, new)) > len(new.value):
            yield change(Op.UPDATE, value, old)
            return
    if twin:
        # Sent as held, it renews the fact and keeps its first date.
        yield change(Op.ADD, twin.value)
    elif ended and _reads_as_fact(new):
        yield change(Op.UPDATE, new.value, ended.pop())
    elif not ended and _reads_as_fact(new) and not _contradicts_unsaid(new, held):
        yield change(Op.ADD, new.value)
    for old in ended:
        yield change(Op.INVALIDATE, old=old)


def verdict_on(new: Fact, old: Fact) -> Relation:
    if new.value.casefold() in old.value.casefold() and new.said.negative == old.said.negative:
        return Relation.RESTATES if len(new.value) > 8 else relation(new, old)
    verdict = relation(new, old)
    if verdict is not Relation.UNRELATED:
        return verdict
    for earlier in new.overruled:
        through = relation(earlier, old)
        said_in_this_call = earlier.value == old.value
        if said_in_this_call or (
            through is Relation.RESTATES and earlier.telling and not new.profile.vital
        ):
            return Relation.REPLACES
        if through in (Relation.REPLACES, Relation.AMENDS) and earlier.said.negative:
            return through
    return Relation.UNRELATED


async def what_changed(new: Fact, held: Sequence[Fact], meaning: Meaning) -> list[Fact]:
    """What a fact that announces a change replaces, when it names nothing."""
    profile = new.profile
    if not new.said.changes or new.said.negative or profile.vital or profile.many:
        return []
    if profile.one:
        return list(held)
    recent = sorted(held, key=lambda old: len(old.telling & new.telling))[-8:]
    await meaning.learn([new.value, *(old.value for old in recent)])
    # Two facts that are choices of different things, a floor and a bed, don't compete.
    alike = {
        old: meaning.between(new.value, old.value)
        for old in recent
        if not (old.said.rivals and new.said.rivals) and not old.said.negative
    }
    closest = max(alike, key=alike.__getitem__, default=None)
    return [closest] if closest and alike[closest] >= _ALIKE else []


def _corrects(new: Fact, old: Fact, standing: Sequence[Fact]) -> bool:
    """Whether it takes back the last thing said in its category."""
    if not new.filed or not old.filed or new.said.negative or new.bare:
        return False
    if new.profile.vital:
        return bool(new.said.grammar.misspoke.search(f"{new.said.lead} {new.said.plain}")) and (
            old is standing[-1] and not new.said.adds and _in_one_breath(new, old)
        )
    if new.profile.one:
        return new.said.changes or (
            new.said.corrects and bool(new.identity or new.filed.takes_back)
        )
    different = (
        new.said.rivals and old.said.rivals and not new.said.rivals.keys() & old.said.rivals.keys()
    )
    return old is standing[-1] and new.filed.takes_back and not (different or new.profile.many)


def _marked(new: Fact, old: Fact) -> bool:
    return (
        new.said.corrects
        or new.said.changes
        or new.said.negative != old.said.negative
        or new.profile.typed
    )


def _in_one_breath(fact: Fact, other: Fact) -> bool:
    return bool(
        fact.filed and other.filed and fact.filed.remark.exchange == other.filed.remark.exchange
    )


def _strength(fact: Fact) -> float:
    evidence = fact.filed.evidence if fact.filed else 0.0
    if not _reads_as_fact(fact):
        return evidence - 10
    says_which = bool(fact.profile.one and fact.identity) + bool(fact.telling)
    denial = fact.said.negative and not fact.said.ends
    return evidence + 0.4 * says_which - 0.5 * denial + 0.5 * fact.said.changes


def _goes_with(fact: Fact, best: Fact) -> bool:
    cued = bool(fact.filed and fact.filed.evidence >= CUED) and not fact.said.negative
    return fact is best or (cued and _in_one_breath(fact, best) and not best.profile.typed)


def _joined(best: Fact, parts: Sequence[Fact]) -> Fact:
    value = ". ".join(part.value for part in parts)
    if len(value) <= CHARACTERS_A_VALUE:
        best.value = value
    return best


def _adds_to(fact: Fact, best: Fact) -> bool:
    if fact.said.ends:
        return True
    if (
        not fact.telling
        or not fact.filed
        or (fact.said.negative and (fact.bare or fact.said.sweeping))
    ):
        return False
    return fact.filed.evidence >= _SECOND or fact.profile.vital


def _reads_as_fact(fact: Fact) -> bool:
    """ "I sold the Ford" and "Still Dr. Vega? No" end a fact, and are none themselves."""
    if fact.profile.typed:
        return True
    yes_no = any(topic.yes_no for topic in fact.profile.topics)
    if fact.said.parts:
        return yes_no and not any(topic.others for topic in fact.profile.topics)
    named = fact.profile.named_in(fact.said.content) == 1 and not fact.profile.topics
    return not (fact.bare and fact.said.negative) or yes_no or (named and not fact.identity)


def _contradicts_unsaid(new: Fact, held: Sequence[Fact]) -> bool:
    """A general no beside a held yes would make the agent doubt it, or in a field replace it."""
    if not new.said.negative or new.profile.typed or all(old.said.negative for old in held):
        return False
    general = new.bare or not new.telling or (new.profile.vital and new.said.sweeping)
    return general or new.profile.category.single


def _amended(old: Fact, new: Fact) -> str:
    value = f"{old.value.rstrip('.')}. {new.said.grammar.sources['since_then']}: {new.value}"
    return value if len(value) <= CHARACTERS_A_VALUE else new.value


def _confidence(fact: Fact) -> float:
    evidence = fact.filed.evidence if fact.filed else CUED
    grammar = fact.said.grammar
    hedged = grammar.hedge.search(fact.said.plain) or grammar.undecided.search(fact.said.plain)
    return round(min(0.9, 0.3 + 0.3 * evidence) - 0.2 * bool(hedged), 2)
