"""Turns relative days into dates, since "tomorrow" is wrong by the next call."""

from dataclasses import replace

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Kind
from regulars_service.language.relative_dates import with_dates
from regulars_service.reading.case import Case
from regulars_service.rules.endings import own_end, zone_of


def dated(proposal: Proposal, case: Case) -> Proposal:
    """Returns the proposal with dates for its relative days, and a fact with its end, if any.

    A summary is left alone, since it is always shown with its call's date.
    """
    if proposal.kind is Kind.SUMMARY:
        return proposal
    call, language, is_task = case.call, case.language, proposal.kind is Kind.TASK
    at = (proposal.at or call.turns[-1].at or call.started_at).astimezone(zone_of(call.time_zone))
    value = with_dates(proposal.value, at.date(), language, every_weekday=is_task)
    end = None if is_task else own_end(proposal.value, proposal.category, at, language)
    if len(value) > limits.CHARACTERS_A_VALUE:
        value = proposal.value
    return replace(proposal, value=value, holds_until=end)
