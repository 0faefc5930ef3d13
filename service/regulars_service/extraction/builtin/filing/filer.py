"""Decides which category, if any, each remark belongs in."""

from collections.abc import Sequence
from dataclasses import replace

from regulars_service.extraction.builtin.filing import admission
from regulars_service.extraction.builtin.filing.closeness import (
    NEEDED_WITHOUT_CUE,
    caution_for,
    needed,
)
from regulars_service.extraction.builtin.filing.corrections import HeldWords, category_revised
from regulars_service.extraction.builtin.filing.filed import CUED, ENOUGH, Filed
from regulars_service.extraction.builtin.filing.meaning import Meaning
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.filing.signs import Signs
from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.remark import Remark

_NEEDED_BY_QUESTION = 0.42
# A bare yes or no has only its question to go by, which must be that much surer.
_SURELY_ASKED = ENOUGH + 0.2
# What the words of a category's name add to a question's cosine.
_NAMED = 0.2


class Filer:
    """Files a call's remarks, in order."""

    def __init__(self, meaning: Meaning, held: HeldWords, remarks: int) -> None:
        self._meaning = meaning
        self._held = held
        self._caution = caution_for(remarks, meaning)
        self._previous: Filed | None = None

    def file(self, signs: Signs) -> list[Filed]:
        """The best category, and any other that the remark states in words of its own."""
        remark = signs.remark
        near = self._meaning.nearest_categories([remark.text, *(q.text for q in remark.asked)])
        weighed = [self._weigh(signs, p) for p in dict.fromkeys([*signs.suggested, *near])]
        if revised := category_revised(remark, self._previous, self._held, self._meaning):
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
            asked = asking >= _SURELY_ASKED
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
            evidence = min(closeness / needed(remark, profile, self._meaning, self._caution), CUED)
        avoids = remark.said.grammar.avoiding.search(remark.said.plain)
        trusted = question and (remark.fragment or avoids or not profile.cues_suffice)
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

    def _asking(self, signs: Signs, profile: Profile) -> tuple[Question | None, float]:
        """The question that asked for this category, and the evidence that it did."""
        for topic in profile.topics:
            if topic in signs.asked:
                return signs.asked[topic], CUED - 0.5 * (topic.key == "likes")
        best: tuple[Question | None, float] = (None, 0.0)
        for question in signs.remark.asked:
            closeness = self._meaning.to_category(question.text, profile)
            if profile.cues_suffice and self._meaning.has_grammar:
                evidence = closeness / NEEDED_WITHOUT_CUE * question.open
            else:
                closeness += _NAMED * profile.named_in(question.content)
                rival = self._meaning.to_nothing(question.text) + 0.02
                evidence = closeness / max(_NEEDED_BY_QUESTION, rival)
            # The later question wins, unless it is clearly further off.
            wins = evidence >= max(ENOUGH, best[1] - 0.2)
            if wins and not self._is_other_matter(question, profile):
                best = question, evidence
        return best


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
