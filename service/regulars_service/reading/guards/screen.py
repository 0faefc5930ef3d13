"""Runs every guard over what an extractor proposed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal, Reading, Refusal, RefusalReason
from regulars_service.domain.entry import Kind, Op
from regulars_service.domain.policy import Category, ValueType
from regulars_service.domain.text import statement_key
from regulars_service.language.values import normalise
from regulars_service.language.words import one_line, stems
from regulars_service.reading.case import Case
from regulars_service.reading.dating import dated
from regulars_service.reading.guards import relatives
from regulars_service.reading.guards.echoes import echoes_agent
from regulars_service.reading.guards.evidence import Passage
from regulars_service.reading.guards.filing import file_under
from regulars_service.reading.guards.forget import Forgotten
from regulars_service.reading.guards.machines import is_machine
from regulars_service.reading.guards.restatement import Restatements
from regulars_service.reading.transcript import asks_for
from regulars_service.rules.secrets.scan import MASK
from regulars_service.rules.tools import has_identifier, names_tool


class Screen:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._tools = case.policy.tools + case.call.tools
        self._restatements = Restatements(case.held)
        self._is_machine = cache(partial(is_machine, case))

    def check(self, reading: Reading) -> Reading:
        kept, refusals = [], []
        for proposal in map(_tidy, reading.proposals):
            verdict = self._judge(proposal)
            if isinstance(verdict, Proposal) and self._case.policy.forget:
                verdict = self._without_forgotten(verdict)
            if isinstance(verdict, Proposal):
                kept.append(replace(verdict, refused_by=tuple(self._refusing_givers(verdict))))
            else:
                refusals.append(Refusal(verdict, proposal.kind, proposal.category, proposal.value))
        return replace(
            reading,
            proposals=tuple(kept),
            refusals=tuple(map(self._masked, [*refusals, *reading.refusals])),
            speaker=self._speaker(one_line(reading.speaker)),
        )

    def _masked(self, refusal: Refusal) -> Refusal:
        mask = self._case.transcript.secrets.mask
        return replace(
            refusal,
            category=mask(refusal.category)[: limits.CHARACTERS_A_NAME],
            value=mask(refusal.value, refusal.category)[: limits.CHARACTERS_A_VALUE],
        )

    def _speaker(self, name: str) -> str:
        """Returns the speaker's name if a person on the line said it and it is allowed, else ""."""
        said = self._case.evidence.passages(name) if len(name) <= limits.CHARACTERS_A_NAME else []
        spoken = any(not self._is_machine(passage.answer.text) for passage in said)
        return name if spoken and not self._unfit(name, Kind.FACT) else ""

    def _judge(self, proposal: Proposal) -> Proposal | RefusalReason:
        target = proposal.target
        if proposal.op is Op.INVALIDATE and target and target.kind is Kind.TASK:
            # It is often the agent who says that a task is done, so no quote is needed.
            return Proposal(Op.INVALIDATE, Kind.TASK, value=target.value, target=target)
        if proposal.kind is Kind.TASK and self._is_from_context(proposal.value):
            return RefusalReason.NO_EVIDENCE
        if proposal.kind is not Kind.FACT:
            return self._unfit(proposal.value, proposal.kind) or dated(proposal, self._case)
        category = file_under(proposal, self._case.policy)
        if isinstance(category, RefusalReason):
            return category
        return self._judge_fact(proposal, category)

    def _is_from_context(self, task: str) -> bool:
        """Whether a task comes only from turns that were read before.

        A task has no quote, so its words must show that it is not an old promise again.
        """
        turns, about = self._case.call.turns, stems(task)
        if not (turns and turns[0].is_context):
            return False
        old, new = (" ".join(t.text for t in turns if t.is_context is was) for was in (True, False))
        return bool(about & stems(old)) and not about & stems(new)

    def _judge_fact(self, proposal: Proposal, category: Category) -> Proposal | RefusalReason:
        target = proposal.target
        ends = proposal.op is Op.INVALIDATE
        value = target.value if ends and target else proposal.value
        if not ends:
            if reason := self._unfit(value, Kind.FACT, category):
                return reason
            try:
                value = normalise(value, category.type, self._case.tags, category.name)
            except ValueError:
                return RefusalReason.WRONG_TYPE
        for passage in self._case.evidence.passages(proposal.quote):
            if self._supports(passage, value, category, ends):
                quote = self._mask(
                    passage.quote(proposal.quote)[: limits.CHARACTERS_A_QUOTE], category
                )
                fact = replace(
                    proposal, category=category.name, value=value, quote=quote, at=passage.at
                )
                return fact if ends else self._against_held(dated(fact, self._case), category)
        return RefusalReason.NO_EVIDENCE

    def _supports(self, passage: Passage, value: str, category: Category, ends: bool) -> bool:
        return not (
            (not ends and (passage.denies(value) or echoes_agent(value, passage.answer)))
            or relatives.misattributed(value, category, passage, self._case.language)
            or self._is_machine(passage.answer.text)
        )

    def _mask(self, text: str, category: Category | None) -> str:
        name, wanted = (category.name, asks_for(category)) if category else ("", frozenset())
        return self._case.transcript.secrets.mask(text, name, wanted)

    def _unfit(
        self, value: str, kind: Kind, category: Category | None = None
    ) -> RefusalReason | None:
        if len(value) > limits.CHARACTERS_A_VALUE or not any(map(str.isalnum, value)):
            return RefusalReason.BAD_VALUE
        if MASK in self._mask(value, category):
            return RefusalReason.SECRET
        if (names_tool if kind is Kind.FACT else has_identifier)(value, self._tools):
            return RefusalReason.TOOL_NAME
        return None

    def _against_held(self, fact: Proposal, category: Category) -> Proposal | RefusalReason:
        """Adjusts a fact to those that are held, or refuses it.

        A restatement becomes an exact duplicate, which renews the held fact. A relative's fact does
        not replace the caller's.
        """
        value, target, language = fact.value, fact.target, self._case.language
        if category.type is ValueType.STRING:
            value = self._restatements.first_wording(category.name, value)
        if target and statement_key(value) == statement_key(target.value):
            return replace(fact, op=Op.ADD, value=target.value, target=None)
        if relatives.is_about_relative(value, language) and not relatives.is_for_others(
            category, language
        ):
            rivals = self._restatements.held(category.name) if category.single else []
            rivals = [target.value] if target else rivals
            if not all(relatives.mentions_others(held, language) for held in rivals):
                # Her son's allergy goes beside hers, not in its place.
                beside = replace(fact, op=Op.ADD, value=value, target=None)
                return RefusalReason.NO_EVIDENCE if category.single else beside
        return replace(fact, value=value)

    def _refusing_givers(self, fact: Proposal) -> Iterator[str]:
        """Yields each sharing agent whose own guards refuse the fact.

        What goes into such an agent's memory must pass those guards too.
        """
        if fact.kind is Kind.FACT and fact.op is not Op.INVALIDATE:
            for giver, policy in self._case.givers.items():
                if policy.category(fact.category) and (
                    names_tool(fact.value, policy.tools)
                    or (
                        policy.forget
                        and Forgotten(policy.forget, self._case.reader).covers(
                            fact.value, fact.category
                        )
                    )
                ):
                    yield giver

    @cached_property
    def _forgotten(self) -> Forgotten:
        """The guard for `forget` topics.

        It needs the reader's model, so it is made only for a policy that forgets something.
        """
        return Forgotten(self._case.policy.forget, self._case.reader)

    def _without_forgotten(self, proposal: Proposal) -> Proposal | RefusalReason:
        forgotten = self._forgotten
        if proposal.op is not Op.INVALIDATE and forgotten.covers(proposal.value, proposal.category):
            return RefusalReason.FORGET
        if statement_key(proposal.quote) == statement_key(proposal.value):
            return proposal
        quote = forgotten.mask(proposal.quote, proposal.category)
        return replace(proposal, quote=quote[: limits.CHARACTERS_A_QUOTE])


def _tidy(proposal: Proposal) -> Proposal:
    return replace(
        proposal,
        category=one_line(proposal.category),
        value=one_line(proposal.value),
        quote=one_line(proposal.quote),
        confidence=min(proposal.confidence, 1.0) if proposal.confidence > 0 else 0.0,
        target=None if proposal.op is Op.ADD else proposal.target,
    )
