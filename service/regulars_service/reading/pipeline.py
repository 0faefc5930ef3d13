"""What a worker does with a call: mask, propose, screen. It is plain synchronous code."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from regulars_service.domain.call import Proposal, Reading, SpeakerSegment
from regulars_service.domain.entry import FORGET_REQUEST, Kind, Op
from regulars_service.language.detection import identifier, spoken_in
from regulars_service.reading.case import Case
from regulars_service.reading.extractors import Extractor
from regulars_service.reading.extractors.llm.prompt import call_data
from regulars_service.reading.extractors.llm.shortlist import shortlist
from regulars_service.reading.given_summary import with_given_summary
from regulars_service.reading.guards.forget import Forgotten
from regulars_service.reading.guards.screen import Screen
from regulars_service.reading.guards.uneventful import with_uneventful_marked
from regulars_service.reading.model.files import Model, model_for
from regulars_service.reading.model.reader import load
from regulars_service.rules.speakers import segments


def warm_up(model: Model | None, models: Path) -> None:
    """Loads the code and the models, so that the first call does not wait for them."""
    identifier()
    if model:
        load(model, models).is_machine("Hello")


def speakers(case: Case, known: str) -> list[SpeakerSegment]:
    """Cuts the call into segments where the person who is speaking changes.

    Names are looked for only after secrets and the agent's echo have been taken out.
    """
    lines = case.transcript.masked_lines
    return segments(
        [t._replace(text=line) for t, line in zip(case.call.turns, lines, strict=True)], known
    )


def topics_covered(
    said: Sequence[tuple[str, str]], topics: Sequence[str], models: Path
) -> list[tuple[bool, bool]]:
    """Returns, for each category and value, two answers to whether it is on one of the topics.

    The first is for a policy that does not remember the category, and counts the category's name
    too. The second is for a policy that does, and overlooks what that name covers.
    """
    verdicts = []
    for category, value in said:
        forgotten = Forgotten(topics, load(model_for(spoken_in([value])), models))
        is_covered = forgotten.covers(value) or forgotten.covers(category.replace("_", " "))
        verdicts.append((is_covered, forgotten.covers(value, category)))
    return verdicts


def prompt(case: Case) -> str | None:
    """Returns what a language model is to be asked, or None if the caller never spoke."""
    if not case.transcript.caller_spoke:
        return None
    call = case.masked_call
    return call_data(call, case.policy, shortlist(call, case.policy, case.held))


def read_summary(case: Case) -> Reading:
    """Screens a client's summary that came after its turns were read. Raises ModelMissing."""
    if not case.transcript.caller_spoke:
        return Reading()
    # Whether anything happened is judged by the turns alone.
    alone = replace(case, call=replace(case.call, summary=""))
    return with_uneventful_marked(with_given_summary(Reading(), case), alone)


def read(case: Case, extractor: Extractor) -> Reading:
    """Returns the extractor's proposals, screened. Raises ReadingFailed or ModelMissing."""
    if not case.transcript.caller_spoke:
        return Reading()
    proposed = extractor.propose(case)
    # Only an owner may close a request to be forgotten.
    allowed = (p for p in proposed.proposals if not (p.target and p.target.value == FORGET_REQUEST))
    wanted = (p for p in allowed if p.kind is Kind.FACT or not case.call.facts_only)
    reading = Screen(case).check(replace(proposed, proposals=tuple(wanted)))
    reading = with_uneventful_marked(with_given_summary(reading, case), case)
    if reading.asked_to_be_forgotten:
        request = Proposal(Op.ADD, Kind.TASK, value=FORGET_REQUEST)
        return replace(reading, proposals=(*reading.proposals, request))
    return reading
