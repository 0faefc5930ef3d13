"""Cuts a call where the person who is speaking changes."""

from collections.abc import Sequence
from datetime import timedelta

from regulars_service.domain.call import SpeakerSegment, Turn
from regulars_service.language.introductions import hands_over, introductions
from regulars_service.language.names import fuller_name, is_same_person

# In a thread, a name counts for this long after it was given.
NAME_LASTS = timedelta(hours=12)
# It takes more to replace a name than to give the first.
_SURE = 0.8


def segments(turns: Sequence[Turn], known: str = "") -> list[SpeakerSegment]:
    """Splits the turns into segments, one for each stretch with the same speaker.

    `known` is the name that was given before these turns, if it still counts.
    """
    said = {each.place: each for each in introductions(turns)}
    found, handed_at = [SpeakerSegment(0, known)], None
    named_at = last_at = next((turn.at for turn in turns if turn.at), None)
    for place, turn in enumerate(turns):
        if turn.is_context:
            continue
        if turn.at and last_at and named_at:
            since = named_at if found[-1].name else last_at
            if turn.at - since > NAME_LASTS:
                found.append(SpeakerSegment(place, ""))
            last_at = turn.at
        if introduction := said.get(place):
            current, name = found[-1], introduction.name
            is_sure = introduction.confidence >= _SURE
            is_new = not is_same_person(current.name, name)
            if is_new and (handed_at is not None or (current.name and introduction.greets)):
                if is_sure or handed_at is not None:
                    found.append(
                        SpeakerSegment(place if handed_at is None else handed_at, name, True)
                    )
            elif is_sure or not current.name:
                found[-1] = current._replace(name=fuller_name(current.name, name))
            named_at, handed_at = turn.at or named_at, None
        if hands_over(turn):
            handed_at = place + 1
    return found
