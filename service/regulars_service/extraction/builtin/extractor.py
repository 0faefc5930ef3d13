"""From a call's turns to proposals: hear, file, let changes of mind settle, compare with memory."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from cachetools import LRUCache

from regulars_service.domain.call import Call, Proposal
from regulars_service.domain.entry import Entry, Op
from regulars_service.domain.policy import Policy
from regulars_service.extraction.builtin.filing.filed import Filed
from regulars_service.extraction.builtin.filing.filer import Filer
from regulars_service.extraction.builtin.filing.meaning import AnchorCache, Meaning
from regulars_service.extraction.builtin.filing.profiles import Profile, profile_of
from regulars_service.extraction.builtin.filing.signs import SignReader, Signs
from regulars_service.extraction.builtin.hearing.dialogue import Dialogue
from regulars_service.extraction.builtin.hearing.names import Introductions
from regulars_service.extraction.builtin.hearing.remark import Remark, Subject
from regulars_service.extraction.builtin.lexicon.grammar import ENGLISH, GRAMMARS, grammar_of
from regulars_service.extraction.builtin.settling.ledger import Ledger
from regulars_service.extraction.builtin.settling.revisions import Fact
from regulars_service.extraction.builtin.settling.standing import Standing
from regulars_service.extraction.builtin.settling.wording import value_of
from regulars_service.extraction.embed import Embed
from regulars_service.extraction.pacing import Pacer
from regulars_service.rules.language import detect, primary

# Bounds on the work for a call that goes on and on about one category.
_FIRST_AND_LAST = 60
_ENDINGS = 20
_FORGOTTEN = 3


class BuiltinExtractor:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._anchors: AnchorCache = LRUCache(10_000)
        self._turn = asyncio.Lock()

    async def propose(self, call: Call, policy: Policy, held: Sequence[Entry]) -> list[Proposal]:
        if not policy.remember:
            return []
        pace, tag = Pacer(self._turn), _language(call, policy)
        usual = GRAMMARS.get(primary(tag), ENGLISH)
        profiles = [profile_of(category) async for category in pace.over(policy.remember)]
        dialogue = Dialogue(usual)
        async for _ in pace.over(step for turn in call.turns for step in dialogue.hear(turn)):
            pass
        meaning = Meaning(self._embed, primary(tag), self._anchors, pace)
        ledger = Ledger(usual, meaning, pace)
        await ledger.load(held, profiles)

        introductions = Introductions()
        remarks = [r async for r in pace.over(dialogue.remarks) if not introductions.takes(r)]
        for profile in profiles:
            if given := introductions.best(profile.name_part):
                ledger.settle_name(profile, given)

        profiles = [profile for profile in profiles if not profile.name_part]
        if profiles and remarks:
            reader = SignReader(profiles, meaning.has_grammar)
            signed = [reader.read(remark) async for remark in pace.over(remarks)]
            await meaning.learn_policy(profiles, policy.forget)
            await meaning.learn_likeliest(await _by_likelihood(signed, reader, pace))
            filer = Filer(meaning, await ledger.words(), len(signed))
            await _settle(signed, filer, ledger, tag, pace)
            return ledger.proposals + await _forgotten(remarks, policy, ledger, meaning, pace)
        return ledger.proposals


async def _settle(signed: list[Signs], filer: Filer, ledger: Ledger, tag: str, pace: Pacer) -> None:
    by_category: dict[Profile, list[Filed]] = defaultdict(list)
    endings: list[Remark] = []
    async for signs in pace.over(signed):
        remark, filings = signs.remark, filer.file(signs)
        for filed in filings:
            by_category[filed.profile].append(filed)
        sure = not remark.bare and not remark.said.grammar.undecided.search(remark.said.plain)
        if not filings and remark.said.ends and sure and remark.subject is not Subject.THING:
            endings.append(remark)
    for profile, filings in by_category.items():
        standing = Standing()
        del filings[_FIRST_AND_LAST:-_FIRST_AND_LAST]
        async for filed in pace.over(filings):
            if value := value_of(filed, [tag]):
                standing.take(Fact(profile, value, filed.remark.said, filed))
        await ledger.settle(profile, standing.worth_keeping())
    for remark in endings[-_ENDINGS:]:
        await ledger.end_named(remark)


async def _forgotten(
    remarks: list[Remark], policy: Policy, ledger: Ledger, meaning: Meaning, pace: Pacer
) -> list[Proposal]:
    """What was left out for `forget`, filed there so that the response says why it was dropped."""
    used = {proposal.quote for proposal in ledger.proposals}
    found = []
    async for remark in pace.over(remarks if policy.forget else ()):
        own = remark.subject is Subject.CALLER and not remark.bare and remark.quote not in used
        if own and (topic := meaning.forget_topic(remark.text)):
            found.append(Proposal(Op.ADD, category=topic, value=remark.text, quote=remark.quote))
    return found[:_FORGOTTEN]


async def _by_likelihood(signed: list[Signs], reader: SignReader, pace: Pacer) -> list[str]:
    """The texts of remarks and their questions, those likeliest to be facts first."""
    ranks: dict[int, list[str]] = defaultdict(list)
    async for signs in pace.over(signed):
        if (rank := reader.rank(signs)) is not None:
            ranks[rank] += [signs.remark.text, *(q.text for q in signs.remark.asked)]
    return [text for rank in sorted(ranks) for text in ranks[rank]]


def _language(call: Call, policy: Policy) -> str:
    """A tag such as "en-US", whose region settles how dates and numbers are read."""
    stated = [call.language] if call.language else policy.languages
    if len(stated) == 1:
        return stated[0]
    step = len(call.turns) // 12 + 1
    sample = [turn.text[:120] for turn in call.turns[::step]]
    if (detected := detect(sample)) == "en":
        # A few words can be too few for `detect`, and still plainly Spanish.
        detected = grammar_of(" ".join(sample), ENGLISH).language
    return next((tag for tag in stated if primary(tag) == detected), detected)
