"""What is held about the caller, and the proposals that bring it in line with the call."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.limits import CHARACTERS_A_VALUE
from regulars_service.domain.text import name_key
from regulars_service.extraction.builtin.filing.corrections import HeldWords
from regulars_service.extraction.builtin.filing.meaning import Meaning
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.names import GivenName
from regulars_service.extraction.builtin.hearing.remark import Remark, Subject
from regulars_service.extraction.builtin.hearing.statement import Statement
from regulars_service.extraction.builtin.lexicon.grammar import Grammar
from regulars_service.extraction.builtin.settling.revisions import (
    Fact,
    Relation,
    amended,
    names_ended,
    relation,
)
from regulars_service.extraction.builtin.settling.standing import reads_as_fact
from regulars_service.extraction.pacing import Pacer

# How alike a held fact must be to one that announces a change, to be what changed.
_ALIKE = 0.35
_CANDIDATES = 8


class Ledger:
    def __init__(self, usual: Grammar, meaning: Meaning, pace: Pacer) -> None:
        self.proposals: list[Proposal] = []
        self._usual = usual
        self._meaning = meaning
        self._pace = pace
        self._held: dict[Profile, list[Fact]] = defaultdict(list)

    async def load(self, held: Iterable[Entry], profiles: Sequence[Profile]) -> None:
        by_name = {name_key(profile.category.name): profile for profile in profiles}
        for entry in held:
            if entry.kind is Kind.FACT and (profile := by_name.get(name_key(entry.category))):
                said = Statement.held(entry.value, self._usual)
                self._held[profile].append(Fact(profile, entry.value, said, entry=entry))
            await self._pace()

    async def words(self) -> HeldWords:
        found = HeldWords()
        for profile, facts in self._held.items():
            if not (profile.vital or profile.typed or profile.name_part):
                for fact in facts[-_CANDIDATES:]:
                    found.names |= {word: profile for word in fact.identity if word.isalpha()}
                    found.others |= dict.fromkeys(fact.telling, profile)
                    await self._pace()
        return found

    def settle_name(self, profile: Profile, given: GivenName) -> None:
        name, held = given.name.part(profile.name_part), self._held[profile]
        # "It's Ana" doesn't shorten a held "Ana Ruiz".
        twin = next((old for old in held if set(name.split()) <= set(old.value.split())), None)
        old = None if twin or not held else held[-1]
        value = twin.value if twin else name
        self._propose(Op.UPDATE if old else Op.ADD, profile, given.remark.quote, 0.9, value, old)

    async def settle(self, profile: Profile, facts: Sequence[Fact]) -> None:
        verdicts = [
            [(old, _verdict(new, old)) async for old in self._pace.over(self._held[profile])]
            for new in facts
        ]
        # What the call itself repeats stays, or reading a thread again would undo the last reading.
        repeated = {old for row in verdicts for old, how in row if how is Relation.RESTATES}
        for new, row in zip(facts, verdicts, strict=True):
            held = set(self._held[profile]) - repeated
            by_verdict: dict[Relation, list[Fact]] = defaultdict(list)
            async for old, how in self._pace.over(row):
                if how is Relation.RESTATES or old in held:
                    by_verdict[how].append(old)
            await self._apply(new, by_verdict)

    async def _apply(self, new: Fact, verdicts: dict[Relation, list[Fact]]) -> None:
        held = self._held[new.profile]
        ended = verdicts[Relation.EXTENDS] + verdicts[Relation.REPLACES]
        twins, partly = verdicts[Relation.RESTATES], verdicts[Relation.AMENDS]
        if not (ended or twins or partly):
            ended = await self._what_changed(new, verdicts[Relation.UNRELATED])

        def propose(op: Op, value: str = "", old: Fact | None = None) -> None:
            self._propose(op, new.profile, new.quote, _confidence(new), value, old)

        if twins:
            # Sent as held, it renews the fact and keeps its first date.
            propose(Op.ADD, twins[0].value)
        elif partly and len(value := amended(partly[0], new)) <= CHARACTERS_A_VALUE:
            propose(Op.UPDATE, value, partly[0])
        elif ended and reads_as_fact(new):
            propose(Op.UPDATE, new.value, ended.pop())
        elif reads_as_fact(new) and not _casts_doubt(new, held):
            propose(Op.ADD, _beside(new, held))
        for old in ended:
            propose(Op.INVALIDATE, old=old)

    async def end_named(self, remark: Remark) -> None:
        """Ends a held fact that a remark names, though the remark fits no category."""
        for profile, held in self._held.items():
            theirs = remark.subject is Subject.OTHER and not profile.about_others
            if theirs or profile.vital or profile.typed or profile.name_part:
                continue
            ending = Fact(profile, remark.text, remark.said)
            named = [old async for old in self._pace.over(held) if names_ended(ending, old)]
            # Of two dogs, "the dog died" doesn't say which.
            if len(named) == 1:
                self._propose(Op.INVALIDATE, profile, remark.quote, 0.8, old=named[0])

    async def _what_changed(self, new: Fact, others: Sequence[Fact]) -> list[Fact]:
        """What a fact that announces a change replaces, when it names nothing."""
        profile = new.profile
        held = [old for old in others[-_CANDIDATES:] if not old.about_other]
        announces = new.said.changes or (new.filed and new.filed.takes_back and new.identity)
        if not announces or new.negative or profile.vital or profile.many or not held:
            return []
        # Two choices of different things, a floor and a bed, don't compete.
        held = [old for old in held if not (old.said.rivals and new.said.rivals) or profile.one]
        if profile.one or (profile.one_at_a_time and len(self._held[profile]) == 1):
            return held
        await self._meaning.learn([new.value, *(old.value for old in held)])
        alike = {old: self._meaning.between(new.value, old.value) for old in held}
        closest = max(alike, key=alike.__getitem__, default=None)
        needed = _ALIKE if len(self._held[profile]) > 1 or profile.broad else _ALIKE / 2
        return [closest] if closest and alike[closest] >= needed else []

    def _propose(
        self,
        op: Op,
        profile: Profile,
        quote: str,
        confidence: float,
        value: str = "",
        old: Fact | None = None,
    ) -> None:
        if old:
            self._held[profile].remove(old)
        name, target = profile.category.name, old.entry if old else None
        self.proposals.append(Proposal(op, Kind.FACT, name, value, quote, confidence, target))


def _verdict(new: Fact, old: Fact) -> Relation:
    if old.value == new.value or old.value.endswith((f": {new.value}", f". {new.value}")):
        return Relation.RESTATES
    if (verdict := relation(new, old)) is not Relation.UNRELATED:
        return verdict
    for earlier in new.overruled:
        # An earlier reading of the same thread stored what the caller has since taken back.
        if earlier.value == old.value:
            return Relation.REPLACES
        through = relation(earlier, old)
        if through is Relation.RESTATES and earlier.telling and not new.profile.vital:
            return Relation.REPLACES
        if through in (Relation.REPLACES, Relation.AMENDS) and not new.profile.vital:
            return through
    return Relation.UNRELATED


def _casts_doubt(new: Fact, held: Sequence[Fact]) -> bool:
    """A general no beside a held yes would make the agent doubt it, or in a field replace it."""
    if not new.negative or new.profile.typed or all(old.negative for old in held):
        return False
    general = new.bare or not new.telling or (new.profile.vital and new.said.sweeping)
    return general or new.profile.category.single


def _beside(new: Fact, held: Sequence[Fact]) -> str:
    """A field has one value, so a second allergy in it must carry the first."""
    if not (new.profile.vital and new.profile.category.single and not new.profile.typed):
        return new.value
    value = ". ".join([*(old.value.rstrip(".") for old in held if not old.negative), new.value])
    return value if len(value) <= CHARACTERS_A_VALUE else new.value


def _confidence(fact: Fact) -> float:
    evidence = fact.filed.evidence if fact.filed else 0.0
    grammar = fact.said.grammar
    hedged = grammar.hedge.search(fact.said.plain) or grammar.undecided.search(fact.said.plain)
    return round(min(0.9, 0.3 + 0.3 * evidence) - 0.2 * bool(hedged), 2)
