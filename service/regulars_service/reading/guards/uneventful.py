"""Marks the summary of a call in which nothing happened.

A wrong number or a dropped line must not displace the last useful summary.
"""

from dataclasses import replace

from regulars_service.domain.call import Reading, Speaker
from regulars_service.domain.entry import Kind
from regulars_service.domain.text import name_key
from regulars_service.language.packs import vocabulary
from regulars_service.language.words import content_words
from regulars_service.reading.case import Case

_SMALL_TALK = content_words(
    " ".join(vocabulary("speech.small_talk speech.yes speech.no speech.assent speech.go_on"))
)


def with_uneventful_marked(reading: Reading, case: Case) -> Reading:
    """Gives the summary no confidence if the caller told and asked nothing."""
    is_own_name = vocabulary("categories.own_name").__contains__
    told = any(
        each.kind is not Kind.SUMMARY and not is_own_name(name_key(each.category))
        for each in reading.proposals
    )
    if told or case.call.summary:
        return reading
    said = " ".join(turn.text for turn in case.call.turns if turn.speaker is Speaker.CALLER)
    if content_words(said) - _SMALL_TALK - content_words(reading.speaker):
        return reading
    marked = (replace(p, confidence=0) if p.kind is Kind.SUMMARY else p for p in reading.proposals)
    return replace(reading, proposals=tuple(marked))
