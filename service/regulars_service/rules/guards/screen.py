"""Runs every guard over what an extractor proposed."""

from collections.abc import Sequence
from dataclasses import replace

from regulars_service.domain import limits
from regulars_service.domain.call import Call, Proposal, Reading, Refusal, RefusalReason
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.policy import Category, Policy, ValueType
from regulars_service.domain.text import statement_key
from regulars_service.rules.guards import relatives
from regulars_service.rules.guards.echoes import echoes_agent
from regulars_service.rules.guards.evidence import Evidence
from regulars_service.rules.guards.filing import file_under
from regulars_service.rules.guards.forget import NEUTRAL, Forgotten, Vectors, clauses
from regulars_service.rules.guards.restatement import Restatements
from regulars_service.rules.guards.secrets import MASK
from regulars_service.rules.guards.tools import names_tool
from regulars_service.rules.guards.transcript import Transcript
from regulars_service.rules.guards.words import one_line
from regulars_service.rules.values import normalise


class Screen:
    """The guards for one call. `forget` comes last and apart, since it wants embeddings."""

    def __init__(
        self, call: Call, transcript: Transcript, policy: Policy, held: Sequence[Entry]
    ) -> None:
        self.transcript = transcript
        self.languages = (call.language,) if call.language else policy.languages
        self._policy = policy
        self._tools = policy.tools + call.tools
        self._evidence = Evidence(self.transcript.answers)
        self._restatements = Restatements(held)

    def check(self, proposals: Sequence[Proposal]) -> Reading:
        tidy = [_tidy(proposal) for proposal in proposals]
        return self._sort(tidy, [self._judge(proposal) for proposal in tidy])

    def texts_to_embed(self, reading: Reading) -> list[str]:
        """What `forget` compares by meaning."""
        texts = [
            text
            for proposal in reading.proposals
            for text in (proposal.value, proposal.category, *clauses(proposal.quote))
            if text
        ]
        topics = self._policy.forget
        return list(dict.fromkeys([*topics, NEUTRAL, *texts])) if topics and texts else []

    def forget(self, reading: Reading, vectors: Vectors) -> Reading:
        if not self._policy.forget:
            return reading
        forgotten = Forgotten(self._policy.forget, vectors)
        verdicts = [
            RefusalReason.FORGET
            if proposal.op is not Op.INVALIDATE
            and forgotten.covers(proposal.value, proposal.category)
            else replace(proposal, quote=_cut(forgotten.mask(proposal.quote, proposal.category)))
            for proposal in reading.proposals
        ]
        rest = self._sort(reading.proposals, verdicts)
        return replace(rest, refusals=reading.refusals + rest.refusals)

    def _sort(
        self, proposals: Sequence[Proposal], verdicts: Sequence[Proposal | RefusalReason]
    ) -> Reading:
        mask = self.transcript.secrets.mask
        refusals = (
            Refusal(
                verdict,
                proposal.kind,
                mask(proposal.category)[: limits.CHARACTERS_A_NAME],
                mask(proposal.value, proposal.category)[: limits.CHARACTERS_A_VALUE],
            )
            for proposal, verdict in zip(proposals, verdicts, strict=True)
            if isinstance(verdict, RefusalReason)
        )
        return Reading(tuple(v for v in verdicts if isinstance(v, Proposal)), tuple(refusals))

    def _judge(self, proposal: Proposal) -> Proposal | RefusalReason:
        target = proposal.target
        if proposal.op is Op.INVALIDATE and target and target.kind is Kind.TASK:
            # It is often the agent who says that a task is done, so no quote is needed.
            return Proposal(Op.INVALIDATE, Kind.TASK, value=target.value, target=target)
        if proposal.kind is not Kind.FACT:
            return self._unfit(proposal.value) or proposal
        category = file_under(proposal, self._policy)
        if isinstance(category, RefusalReason):
            return category
        return self._judge_fact(proposal, category)

    def _judge_fact(self, proposal: Proposal, category: Category) -> Proposal | RefusalReason:
        target = proposal.target
        ends = proposal.op is Op.INVALIDATE
        value = target.value if ends and target else proposal.value
        if not ends:
            if reason := self._unfit(value, category.name):
                return reason
            try:
                value = normalise(value, category.type, self.languages)
            except ValueError:
                return RefusalReason.WRONG_TYPE
        for passage in self._evidence.passages(proposal.quote):
            denied = not ends and (passage.denies(value) or echoes_agent(value, passage.answer))
            if not denied and not relatives.misattributed(value, category, passage):
                quote = _cut(passage.quote(proposal.quote))
                fact = replace(proposal, category=category.name, value=value, quote=quote)
                return fact if ends else self._against_held(fact, category)
        return RefusalReason.NO_EVIDENCE

    def _unfit(self, value: str, category: str = "") -> RefusalReason | None:
        if len(value) > limits.CHARACTERS_A_VALUE or not any(map(str.isalnum, value)):
            return RefusalReason.BAD_VALUE
        if MASK in self.transcript.secrets.mask(value, category):
            return RefusalReason.SECRET
        if names_tool(value, self._tools):
            return RefusalReason.TOOL_NAME
        return None

    def _against_held(self, fact: Proposal, category: Category) -> Proposal:
        """A restatement becomes an exact duplicate, which renews the held fact."""
        value, target = fact.value, fact.target
        if category.type is ValueType.STRING:
            value = self._restatements.first_wording(category.name, value)
        if target and statement_key(value) == statement_key(target.value):
            return replace(fact, op=Op.ADD, value=target.value, target=None)
        if target and relatives.displaces(value, target.value):
            # Her son's allergy goes beside hers, not in its place.
            return replace(fact, op=Op.ADD, value=value, target=None)
        return replace(fact, value=value)


def _tidy(proposal: Proposal) -> Proposal:
    return replace(
        proposal,
        category=one_line(proposal.category),
        value=one_line(proposal.value),
        quote=one_line(proposal.quote),
        confidence=min(proposal.confidence, 1.0) if proposal.confidence > 0 else 0.0,
        target=None if proposal.op is Op.ADD else proposal.target,
    )


def _cut(quote: str) -> str:
    return quote[: limits.CHARACTERS_A_QUOTE]
