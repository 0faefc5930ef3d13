"""From a call's turns to proposals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache

from regulars_service.domain.call import Call, Proposal
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.extraction.builtin import settling
from regulars_service.extraction.builtin.dialogue import Dialogue, Remark, Subject
from regulars_service.extraction.builtin.filing import Filed, Filing, Signs
from regulars_service.extraction.builtin.grammar import ENGLISH, GRAMMARS
from regulars_service.extraction.builtin.meaning import AnchorCache, Meaning
from regulars_service.extraction.builtin.names import Name, corrected_name, name_in
from regulars_service.extraction.builtin.pacing import Pacer
from regulars_service.extraction.builtin.profiles import Profile, profile_of
from regulars_service.extraction.builtin.revisions import Fact, Relation, relation
from regulars_service.extraction.builtin.statement import Statement
from regulars_service.extraction.builtin.wording import value_of
from regulars_service.extraction.embed import Embed
from regulars_service.rules.language import detect, primary

# Past these, the less likely remarks are judged by their words alone.
_EMBEDDINGS = {"en": 240}
_EMBEDDINGS_OTHERWISE = 120
_ENDINGS = 20


class BuiltinExtractor:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._anchors: AnchorCache = LRUCache(10_000)

    async def propose(self, call: Call, policy: Policy, held: Sequence[Entry]) -> list[Proposal]:
        pace = Pacer()
        language = _language(call, policy)
        profiles = []
        for category in policy.remember:
            profiles.append(profile_of(category))
            await pace()
        dialogue = Dialogue(GRAMMARS.get(language, ENGLISH))
        for turn in call.turns if profiles else ():
            for _ in dialogue.hear(turn):
                await pace()
        meaning = Meaning(self._embed, language, self._anchors, pace)
        tags = [
            call.language or next((t for t in policy.languages if primary(t) == language), language)
        ]
        reading = _Reading(language, tags, meaning, pace)
        await reading.shelve(held)
        remarks = [remark for remark in dialogue.remarks if not remark.withdrawn]
        remarks = await reading.take_names(remarks, [p for p in profiles if p.name_part])
        profiles = [profile for profile in profiles if not profile.name_part]
        if profiles and remarks:
            await meaning.learn_policy(profiles, policy.forget)
            await reading.take_facts(remarks, profiles)
        return reading.proposals


def _language(call: Call, policy: Policy) -> str:
    spoken = {primary(tag) for tag in ([call.language] if call.language else policy.languages)}
    if len(spoken) == 1:
        return spoken.pop()
    step = len(call.turns) // 20 + 1
    return detect(turn.text[:150] for turn in call.turns[::step])


@dataclass
class _Reading:
    language: str
    tags: Sequence[str]
    meaning: Meaning
    pace: Pacer
    proposals: list[Proposal] = field(default_factory=list)
    _entries: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    _held: dict[Profile, list[Fact]] = field(default_factory=dict)

    async def shelve(self, held: Sequence[Entry]) -> None:
        for entry in held:
            if entry.kind is Kind.FACT:
                self._entries[name_key(entry.category)].append(entry)
            await self.pace()

    async def take_names(self, remarks: list[Remark], profiles: list[Profile]) -> list[Remark]:
        """Proposes the caller's name, and returns the remarks that are about something else."""
        given: list[tuple[Name, Remark]] = []
        rest = []
        for remark in remarks:
            name = name_in(remark)
            if (
                not name
                and given
                and remark.exchange - given[-1][1].exchange <= 1
                and (not rest or rest[-1].exchange < given[-1][1].exchange)
            ):
                name = corrected_name(remark)
            if name:
                given.append((name, remark))
            if not name or len(remark.said.content) > len(name.part("").split()) + 1:
                rest.append(remark)
            await self.pace()
        for profile in profiles:
            part = profile.name_part or ""
            named = [(name, remark) for name, remark in given if name.part(part)]
            if not named:
                continue
            name, remark = next((each for each in reversed(named) if each[0].certain), named[0])
            held = self._entries[name_key(profile.category.name)]
            # "It's Ana" doesn't shorten a held "Ana Ruiz".
            fuller = (e for e in held if set(name.part(part).split()) <= set(e.value.split()))
            value = next((entry.value for entry in fuller), name.part(part))
            target = next((entry for entry in held if entry.value != value), None)
            op = Op.UPDATE if target else Op.ADD
            self.proposals.append(
                Proposal(op, Kind.FACT, profile.category.name, value, remark.quote, 0.9, target)
            )
        return rest

    async def take_facts(self, remarks: list[Remark], profiles: list[Profile]) -> None:
        filing = Filing(profiles, self.meaning)
        signed = []
        for remark in remarks:
            signed.append(filing.signs(remark))
            await self.pace()
        await self._embed_likeliest(signed)

        standing: dict[Profile, list[Fact]] = defaultdict(list)
        endings: list[Remark] = []
        previous: Filed | None = None
        for signs in signed:
            filed = filing.file(signs, previous)
            for each in filed:
                if value := value_of(each, self.tags):
                    fact = Fact(
                        each.profile, value, each.remark.said, each, quote=each.remark.quote
                    )
                    settling.take(standing[each.profile], fact)
                    previous = each if each is filed[0] else previous
            if not filed and _may_end_something(signs.remark):
                endings.append(signs.remark)
            await self.pace()

        for facts in standing.values():
            for fact in settling.worth_keeping(facts):
                await self._settle(fact)
        for remark in endings[-_ENDINGS:]:
            for profile in profiles:
                await self._end_named(remark, profile, standing.get(profile, []))

    async def _embed_likeliest(self, signed: list[Signs]) -> None:
        ranks: dict[int, list[Remark]] = defaultdict(list)
        for signs in signed:
            ranks[signs.rank].append(signs.remark)
            await self.pace()
        budget = _EMBEDDINGS.get(self.language, _EMBEDDINGS_OTHERWISE)
        texts: Counter[str] = Counter()
        for rank in sorted(ranks):
            for remark in ranks[rank]:
                if len(texts) >= budget:
                    break
                texts.update([remark.text, *(question.text for question in remark.asked)])
                await self.pace()
        await self.meaning.learn(texts)

    async def _held_under(self, profile: Profile) -> list[Fact]:
        if profile not in self._held:
            grammar = GRAMMARS.get(self.language, ENGLISH)
            facts = self._held[profile] = []
            for entry in self._entries[name_key(profile.category.name)]:
                facts.append(
                    Fact(profile, entry.value, Statement.held(entry.value, grammar), entry=entry)
                )
                await self.pace()
        return self._held[profile]

    async def _settle(self, fact: Fact) -> None:
        held = await self._held_under(fact.profile)
        verdicts = {}
        for old in held:
            if (verdict := settling.verdict_on(fact, old)) is not Relation.UNRELATED:
                verdicts[old] = verdict
            await self.pace()
        if not verdicts:
            changed = await settling.what_changed(fact, held, self.meaning)
            verdicts = dict.fromkeys(changed, Relation.REPLACES)
        self.proposals += settling.proposals_for(fact, held, verdicts)

    async def _end_named(self, remark: Remark, profile: Profile, standing: list[Fact]) -> None:
        """Ends a held fact that a remark names, though the remark fits no category."""
        if (
            profile.vital
            or profile.typed
            or (remark.subject is Subject.OTHER and not profile.about_others)
        ):
            return
        ending = Fact(profile, remark.text, remark.said, quote=remark.quote)
        held = await self._held_under(profile)
        for old in held.copy():
            named = ending.telling and ending.telling <= old.telling
            if named and relation(ending, old) is Relation.REPLACES:
                held.remove(old)
                category = profile.category.name
                self.proposals.append(
                    Proposal(
                        Op.INVALIDATE,
                        category=category,
                        quote=remark.quote,
                        confidence=0.8,
                        target=old.entry,
                    )
                )
            await self.pace()


def _may_end_something(remark: Remark) -> bool:
    said = remark.said
    return said.ends and not remark.bare and not said.grammar.undecided.search(said.plain)
