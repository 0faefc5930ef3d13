"""Finds where a caller says who they are, and where the phone changes hands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regulars_service.domain.call import Speaker, Turn
from regulars_service.language.name_tagger import own_name
from regulars_service.language.packs import phrases

_GREETING = phrases("names.greetings")
_HANDING_OVER = phrases("names.handing_over")
_GREETING_ENDS_BY = 30


class Introduction(NamedTuple):
    # The turn's place.
    place: int
    name: str
    confidence: float
    # They greeted the agent, as someone who has just taken the phone does.
    greets: bool


def introductions(turns: Sequence[Turn]) -> Iterator[Introduction]:
    question = ""
    for place, turn in enumerate(turns):
        if turn.speaker is Speaker.AGENT:
            question = turn.text
            continue
        if not turn.is_context and (found := own_name(question, turn.text)):
            greets = bool(_GREETING.search(turn.text, 0, _GREETING_ENDS_BY))
            name = found.name.title() if found.name.islower() else found.name
            yield Introduction(place, name, found.confidence, greets)
        question = ""


def hands_over(turn: Turn) -> bool:
    return turn.speaker is Speaker.CALLER and bool(_HANDING_OVER.search(turn.text))
