"""Puts a client's own summary of a call in the place of the extractor's, if the guards pass it."""

from dataclasses import replace
from textwrap import shorten

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal, Reading, Refusal, RefusalReason
from regulars_service.domain.entry import Kind, Op
from regulars_service.language.words import one_line, sentences
from regulars_service.reading.case import Case
from regulars_service.reading.guards.screen import Screen


def with_given_summary(reading: Reading, case: Case) -> Reading:
    if case.call.facts_only or not (whole := one_line(case.call.given_summary)):
        return reading
    # The extractor may have missed a protected fact that this summary repeats.
    if case.policy.protected:
        given = Reading(refusals=(Refusal(RefusalReason.UNVERIFIED, Kind.SUMMARY),))
    else:
        # It is masked before it is cut, since half of a card number would pass for harmless.
        value = _start_of(case.transcript.secrets.mask(whole))
        given = Screen(case).check(Reading((Proposal(Op.ADD, Kind.SUMMARY, value=value),)))
    kept = (p for p in reading.proposals if not (given.proposals and p.kind is Kind.SUMMARY))
    return replace(
        reading, proposals=(*kept, *given.proposals), refusals=reading.refusals + given.refusals
    )


def _start_of(text: str) -> str:
    """Returns as many of the text's first sentences as fit in a value, or else cuts the first."""
    start = ""
    for sentence in sentences(text):
        if len(start + sentence) > limits.CHARACTERS_A_VALUE:
            break
        start += sentence
    return start.strip() or shorten(text, limits.CHARACTERS_A_VALUE, placeholder="…")
