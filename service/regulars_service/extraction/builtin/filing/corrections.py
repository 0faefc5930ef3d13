"""A correction has the category of what it corrects: "make that Friday" names none."""

from dataclasses import dataclass, field

from regulars_service.extraction.builtin.filing.admission import may_be_kept, other_topics
from regulars_service.extraction.builtin.filing.filed import Filed
from regulars_service.extraction.builtin.filing.meaning import Meaning
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.remark import Remark

_ALIKE = 0.45


@dataclass
class HeldWords:
    """The category of each word in the held facts that a mention could change."""

    names: dict[str, Profile] = field(default_factory=dict)
    others: dict[str, Profile] = field(default_factory=dict)


def category_revised(
    remark: Remark, previous: Filed | None, held: HeldWords, meaning: Meaning
) -> Profile | None:
    just_before = previous and remark.exchange - previous.remark.exchange <= 1
    if previous and just_before and _takes_back(remark, previous, meaning):
        profile: Profile | None = previous.profile
    else:
        profile = _held_and_mentioned(remark, held)
    return profile if profile and may_be_kept(remark, profile) else None


def _takes_back(remark: Remark, previous: Filed, meaning: Meaning) -> bool:
    said, before = remark.said, previous.remark
    # "I've changed trainers. I'm with Lena."
    unfinished = before.said.changes and not before.said.content - previous.profile.words
    if remark.bare or said.negative or not (said.corrects or said.changes or unfinished):
        return False
    if said.rivals.keys() & before.said.rivals.keys():
        return True
    if other_topics(remark, previous.profile):
        return False
    follows_ending = before.said.ends and before.exchange == remark.exchange and said.changes
    sure = said.retracts or said.switches or unfinished or follows_ending or remark.fragment
    name_for_name = remark.has_name and (before.has_name or before.text.istitle() or unfinished)
    number_for_number = remark.has_number and (before.has_number or unfinished)
    same_shape = (name_for_name and sure) or (number_for_number and (sure or said.corrects))
    unprompted = not remark.asked or remark.yes is False
    return (
        (same_shape and len(said.content) <= 4)
        or (unprompted and (said.retracts or follows_ending) and len(said.content) <= 2)
        or meaning.between(remark.text, before.text) >= _ALIKE
    )


def _held_and_mentioned(remark: Remark, held: HeldWords) -> Profile | None:
    """As in "With Jonas again?" "No, Amira."."""
    said = remark.said
    if remark.bare:
        revises = remark.yes is False and bool(said.grammar.still.search(said.plain))
    else:
        marked = said.changes or said.ends or remark.yes is False
        to_the_point = marked and (said.switches or len(said.content) <= 2)
        revises = to_the_point and (remark.has_name or (said.changes and bool(said.rivals)))
    if not revises:
        return None
    asked = remark.asked[-1].content if remark.asked and not remark.late else frozenset()
    found = [held.names.get(word) for word in sorted(said.content | said.rejects | asked)]
    if said.switches:
        found += [held.others.get(word) for word in sorted(said.content)]
    profile = next(filter(None, found), None)
    return profile if profile and not other_topics(remark, profile) else None
