"""What a worker does with a call: mask, propose, screen. It is plain synchronous code."""

from dataclasses import replace
from pathlib import Path

from regulars_service.domain.call import Proposal, Reading
from regulars_service.domain.entry import FORGET_REQUEST, Kind, Op
from regulars_service.reading.case import Case
from regulars_service.reading.extractors import Extractor
from regulars_service.reading.extractors.llm.prompt import call_data
from regulars_service.reading.extractors.llm.shortlist import shortlist
from regulars_service.reading.guards.screen import Screen
from regulars_service.reading.model.files import Model
from regulars_service.reading.model.reader import load


def warm_up(model: Model | None, models: Path) -> None:
    """Running this loads the code, and the model, so that the first call does not wait for them."""
    if model:
        load(model, models).is_machine("Hello")


def prompt(case: Case) -> str | None:
    """Returns what a language model is to be asked, or None if the caller never spoke."""
    if not case.transcript.caller_spoke:
        return None
    call = case.masked_call
    return call_data(call, case.policy, shortlist(call, case.policy, case.held))


def read(case: Case, extractor: Extractor) -> Reading:
    """Raises ReadingFailed or ModelMissing."""
    if not case.transcript.caller_spoke:
        return Reading()
    proposed = extractor.propose(case)
    # Only an owner may close a request to be forgotten.
    allowed = (p for p in proposed.proposals if not (p.target and p.target.value == FORGET_REQUEST))
    reading = Screen(case).check(replace(proposed, proposals=tuple(allowed)))
    if reading.asked_to_be_forgotten:
        request = Proposal(Op.ADD, Kind.TASK, value=FORGET_REQUEST)
        return replace(reading, proposals=(*reading.proposals, request))
    return reading
