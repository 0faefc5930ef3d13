"""Decides which category, if any, each remark belongs in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import log2

from regulars_service.extraction.builtin import admission
from regulars_service.extraction.builtin.meaning import Meaning
from regulars_service.extraction.builtin.profiles import Profile
from regulars_service.extraction.builtin.questions import Question
from regulars_service.extraction.builtin.remark import Remark, Subject
from regulars_service.extraction.builtin.signs import Signs

# Evidence is counted so that 1 is just enough, and a cue of the vocabulary is worth 2.
ENOUGH = 1.0
CUED = 2.0

# The cosine that a statement needs, by its form. Small talk and complaints are often close to a
# category in meaning ("the boiler is leaking"), but seldom have the form of a habit or a state.
_NEEDED_BY_HABIT = 0.28
_NEEDED_BY_STATE = 0.33
_NEEDED_BY_IMPERSONAL = 0.36
_NEEDED_BY_EVENT = 0.5
_NEEDED_WITHOUT_CUE = 0.62
_NEEDED_BY_QUESTION = 0.42
# What the words of a category's name add to a question's cosine.
_NAMED = 0.2
# How close a change must be to what it changes, to be filed with it.
_ALIKE = 0.45


@dataclass(frozen=True)
class Filed:
    remark: Remark
    profile: Profile
    evidence: float = 0.0
    # The question that it answers.
    question: Question | None = None
    # A cue of the vocabulary is in its own words.
    stated: bool = False
    # It corrects the last thing filed, or a held fact that was just mentioned.
    takes_back: bool = False


class Filing:
    """Files a call's remarks, in order."""

    def __init__(self, meaning: Meaning, held: Mapping[str, Profile], remarks: int) -> None:
        """`held` gives the category of each name and kind in the facts that are held."""
        self._meaning = meaning
        self._held = held
        # The more is said, the more is close to a category by chance.
        self._caution = meaning.looseness + min(0.1, 0.035 * log2(max(remarks / 12, 1)))
        self._previous: Filed | None = None

    def file(self, signs: Signs) -> list[Filed]:
        """The best category, and any other that the remark states in words of its own."""
        remark = signs.remark
        near = self._meaning.nearest_categories([remark.text, *(q.text for q in remark.asked)])
        weighed = [self._weigh(signs, p) for p in dict.fromkeys([*signs.suggested, *near])]
        if revised := self._revised(remark):
            own = self._weigh(signs, revised)
            weighed.insert(0, replace(own, evidence=max(own.evidence, CUED), takes_back=True))
        ranked = sorted((f for f in weighed if f.evidence >= ENOUGH), key=lambda f: -f.evidence)
        if ranked:
            self._previous = ranked[0]
        return _distinct(ranked, signs)

    def _weigh(self, signs: Signs, profile: Profile) -> Filed:
        remark = signs.remark
        if not admission.may_be_kept(remark, profile):
            return Filed(remark, profile)
        cues = signs.stated.intersection(profile.topics)
        closeness = self._meaning.to_category(remark.text, profile)
        # Of "allergies" and "health", the narrower category takes what both could.
        fit = closeness / 2 + 0.2 / max(len(profile.topics), 1)
        question, asking = self._asking(signs, profile)
        if remark.bare:
            asked = asking >= ENOUGH + 0.2
            tells = admission.yes_or_no_tells(remark, profile, stated=bool(cues), asked=asked)
            return Filed(remark, profile, tells * (ENOUGH + fit), question, bool(cues))
        if cues:
            general = all(topic.key == "likes" for topic in cues)
            evidence = (ENOUGH if general else CUED) + fit + bool(question) / 4
            return Filed(remark, profile, evidence, question, stated=True)
        if question and not self._answers(remark, profile, question, closeness):
            question = None
        if question:
            evidence = min(asking, CUED) - 0.3 + closeness * 1.5
            evidence = max(ENOUGH, min(evidence, CUED + fit))
        else:
            evidence = min(closeness / self._needed(remark, profile), CUED)
        trusted = question and (remark.fragment or not profile.cues_suffice)
        if evidence >= ENOUGH and not trusted and self._is_other_matter(remark, profile):
            return Filed(remark, profile)
        return Filed(remark, profile, evidence, question)

    def _is_other_matter(self, said: Remark | Question, profile: Profile) -> bool:
        """As "I don't drink alcohol" is to "favourite wine", though they are close."""
        own = 0.0 if profile.cues_suffice else self._meaning.to_category(said.text, profile)
        others = admission.other_topics(said, profile)
        return any(own <= abs(self._meaning.between(said.text, t.label)) for t in others)

    def _answers(self, remark: Remark, profile: Profile, question: Question, near: float) -> bool:
        before = self._previous
        answered = before and before.remark.exchange == remark.exchange and not before.remark.bare
        if answered and before and before.profile is profile and not remark.fragment:
            return False
        return admission.answers(remark, profile, question, near)

    def _needed(self, remark: Remark, profile: Profile) -> float:
        """The cosine at which a statement belongs in a category by meaning alone."""
        said, grammar = remark.said, remark.said.grammar
        if said.parts and not profile.about_the_past:
            return 1.0
        rival = self._meaning.to_nothing(remark.text)
        if profile.cues_suffice:
            # An embedding can't tell "I don't take penicillin" from an allergy to it.
            blind = remark.subject is Subject.OTHER or (profile.vital and said.negative)
            taught = 0.1 * bool(profile.category.examples)
            return 1.0 if blind else max(_NEEDED_WITHOUT_CUE + self._caution - taught, rival)
        # A topic's cues have had their chance, and a reason only explains the clause before it.
        caution = self._caution + 0.05 * bool(profile.topics)
        caution += 0.1 * bool(grammar.reason.search(said.lead))
        if grammar.habit.search(said.plain) and not remark.fragment:
            return max(_NEEDED_BY_HABIT + caution, rival - 0.1)
        if not profile.about_the_past and grammar.trouble.search(said.plain):
            return 1.0
        if not (profile.about_the_past or said.changes) and grammar.event.search(said.plain):
            needed = _NEEDED_BY_EVENT if remark.subject is Subject.CALLER else 1.0
        elif remark.subject is Subject.CALLER:
            needed = _NEEDED_BY_STATE
        else:
            needed = _NEEDED_BY_IMPERSONAL + 0.1 * remark.fragment
        return max(needed + caution, rival - 0.03)

    def _asking(self, signs: Signs, profile: Profile) -> tuple[Question | None, float]:
        """The question that asked for this category, and the evidence that it did."""
        for topic in profile.topics:
            if topic in signs.asked:
                return signs.asked[topic], CUED - 0.5 * (topic.key == "likes")
        best: tuple[Question | None, float] = (None, 0.0)
        for question in signs.remark.asked:
            closeness = self._meaning.to_category(question.text, profile)
            if profile.cues_suffice:
                evidence = closeness / _NEEDED_WITHOUT_CUE * question.open
            else:
                closeness += _NAMED * profile.named_in(question.content)
                rival = self._meaning.to_nothing(question.text) + 0.02
                evidence = closeness / max(_NEEDED_BY_QUESTION, rival)
            if evidence >= max(ENOUGH, best[1] - 0.2) and not self._is_other_matter(
                question, profile
            ):
                best = question, evidence
        return best

    def _revised(self, remark: Remark) -> Profile | None:
        """The category of what the remark takes back, which may be all that tells its own."""
        previous, said = self._previous, remark.said
        profile = None
        if previous and remark.exchange - previous.remark.exchange <= 1:
            profile = previous.profile if self._takes_back(remark, previous) else None
        if not profile and (said.changes or said.ends or remark.yes is False):
            # "With Jonas again?" "No, Amira."
            asked = remark.asked[-1].content if remark.asked and not remark.late else frozenset()
            named = sorted((said.content | said.rejects | asked) & self._held.keys())
            gives_value = remark.has_name or (said.changes and said.rivals)
            if remark.bare:
                gives_value = bool(said.grammar.still.search(said.plain))
            profile = self._held[named[0]] if named and gives_value else None
            if profile and admission.other_topics(remark, profile):
                return None
        return profile if profile and admission.may_be_kept(remark, profile) else None

    def _takes_back(self, remark: Remark, previous: Filed) -> bool:
        """As "Actually, make that Friday" does."""
        said, before = remark.said, previous.remark
        if remark.bare or said.negative:
            return False
        # "I've changed trainers. I'm with Lena."
        unfinished = before.said.changes and not before.said.content - previous.profile.words
        over = before.said.ends and before.exchange == remark.exchange and said.changes
        if not (said.corrects or said.changes or unfinished):
            return False
        if said.rivals.keys() & before.said.rivals.keys():
            return True
        if admission.other_topics(remark, previous.profile):
            return False
        names = remark.has_name and (before.has_name or unfinished)
        numbers = remark.has_number and (before.has_number or unfinished)
        same_shape = (names or numbers) and len(said.content) <= 4
        short = len(said.content) <= 2 and (not remark.asked or remark.yes is False)
        return (
            (same_shape and (said.corrects or unfinished or over))
            or (short and (said.retracts or over))
            or self._meaning.between(remark.text, before.text) >= _ALIKE
        )


def _distinct(ranked: Sequence[Filed], signs: Signs) -> list[Filed]:
    if not ranked:
        return []
    best, *others = ranked
    # "I'm allergic to gluten" is not also a diet, nor "I prefer email" also a preference.
    claimed = set(best.profile.topics) | {
        topic
        for topic in signs.stated
        if topic.key == "likes" or (best.profile.vital and not topic.vital)
    }
    filed = [best]
    for other in others:
        if own := signs.stated.intersection(other.profile.topics) - claimed:
            filed.append(other)
            claimed |= own
    return filed
