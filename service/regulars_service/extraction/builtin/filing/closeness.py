"""How close in meaning a statement must be to a category, to belong in it with no other sign.

Small talk and complaints are often close ("the boiler is leaking"), but seldom have the form of a
habit or a state. So the form sets the cosine.
"""

from math import inf, log2

from regulars_service.extraction.builtin.filing.meaning import Meaning
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.remark import Remark, Subject

_HABIT = 0.28
_STATE = 0.33
_IMPERSONAL = 0.36
_FRAGMENT = 0.46
_EVENT = 0.5
_UNKNOWN_FORM = 0.42
# In a short call, this much less will do, given a margin over small talk and every other category.
_RELIEF = 0.08
_MARGIN = 0.05
# For a category whose cues are nearly complete.
NEEDED_WITHOUT_CUE = 0.62


def caution_for(remarks: int, meaning: Meaning) -> float:
    """The more is said, the more is close to a category by chance."""
    return meaning.looseness + min(0.1, 0.035 * log2(max(remarks / 12, 1)))


def needed(remark: Remark, profile: Profile, meaning: Meaning, caution: float) -> float:
    said, grammar = remark.said, remark.said.grammar
    if said.parts and not profile.about_the_past:
        return inf
    rival = meaning.to_nothing(remark.text)
    if not meaning.has_grammar:
        return max(_UNKNOWN_FORM + caution, rival)
    if profile.cues_suffice:
        # An embedding can't tell "I don't take penicillin" from an allergy to it.
        blind = remark.subject is Subject.OTHER or (profile.vital and said.negative)
        taught = 0.1 * bool(profile.category.examples)
        return inf if blind else max(NEEDED_WITHOUT_CUE + caution - taught, rival)
    # A topic's cues have had their chance, and a reason only explains the clause before it.
    caution += 0.05 * bool(profile.topics) + 0.1 * bool(grammar.reason.search(said.lead))
    if grammar.habit.search(said.plain) and not remark.fragment:
        floor, rival = _HABIT, rival - 0.1
    else:
        floor, rival = _by_form(remark, profile), rival - 0.03
    floor += caution
    if not said.happened and caution < _RELIEF:
        clear = max(rival, meaning.to_others(remark.text, profile)) + _MARGIN
        floor = min(floor, max(floor + caution - _RELIEF, clear))
    return max(floor, rival)


def _by_form(remark: Remark, profile: Profile) -> float:
    said, grammar = remark.said, remark.said.grammar
    if not profile.about_the_past:
        if grammar.trouble.search(said.plain):
            return inf
        if said.happened:
            own = remark.subject is Subject.CALLER and not grammar.possessive.match(said.plain)
            return _EVENT if own else inf
    if remark.subject is Subject.CALLER:
        return _STATE
    return _FRAGMENT if remark.fragment else _IMPERSONAL
