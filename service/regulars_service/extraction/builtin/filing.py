"""Decides which category, if any, each remark belongs in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from regulars_service.domain.policy import ValueType
from regulars_service.extraction.builtin.dialogue import Remark, Subject
from regulars_service.extraction.builtin.meaning import Meaning
from regulars_service.extraction.builtin.profiles import Profile
from regulars_service.extraction.builtin.questions import Question
from regulars_service.extraction.builtin.vocabulary import TOPICS, Topic

# Evidence is counted so that 1 is just enough, and a cue of the vocabulary is worth 2.
ENOUGH = 1.0
CUED = 2.0

# Cosines that are enough: for a statement, for a question, and for a well-known category.
_CLOSE = 0.40
_CLOSE_QUESTION = 0.42
_VERY_CLOSE = 0.62
# What the words of a category's name add to the cosine.
_NAMED = 0.2
# A whole sentence may follow a question without answering it, unless it is this close.
_ON_TOPIC = 0.25
_WORDS_A_SHORT_ANSWER = 8


@dataclass
class Signs:
    """What words alone say about a remark."""

    remark: Remark
    stated: set[Topic] = field(default_factory=set)
    asked: dict[Topic, Question] = field(default_factory=dict)
    named: list[Profile] = field(default_factory=list)

    @property
    def rank(self) -> int:
        """Lower is likelier to be a fact, and is embedded first."""
        if self.stated or self.asked or self.named:
            return 0
        if self.remark.subject is Subject.CALLER and not self.remark.bare:
            return 1
        return 2 if self.remark.asked else 3


@dataclass(frozen=True)
class Filed:
    remark: Remark
    profile: Profile
    evidence: float
    # The question that it needs, to be understood.
    question: Question | None = None
    # A cue of the vocabulary is in its own words.
    stated: bool = False
    # It corrects the last thing filed.
    takes_back: bool = False


class Filing:
    def __init__(self, profiles: Sequence[Profile], meaning: Meaning) -> None:
        self._profiles = profiles
        self._meaning = meaning
        self._by_topic: dict[Topic, list[Profile]] = defaultdict(list)
        self._by_word: dict[str, list[Profile]] = defaultdict(list)
        for profile in profiles:
            for topic in profile.topics:
                self._by_topic[topic].append(profile)
            for stem in frozenset().union(*profile.name_words):
                self._by_word[stem].append(profile)

    def signs(self, remark: Remark) -> Signs:
        signs = Signs(remark)
        for topic in self._by_topic:
            if _states(remark, topic):
                signs.stated.add(topic)
            for question in remark.asked:
                if topic.asked_in(question.plain):
                    signs.asked[topic] = question
        words = remark.said.content.union(*(question.content for question in remark.asked))
        signs.named = [
            p for stem in sorted(words & self._by_word.keys()) for p in self._by_word[stem][:3]
        ]
        return signs

    def file(self, signs: Signs, previous: Filed | None) -> list[Filed]:
        """The best category, and any other that the remark states in words of its own."""
        remark = signs.remark
        cued = [p for topic in (*signs.stated, *signs.asked) for p in self._by_topic[topic]]
        texts = (remark.text, *(question.text for question in remark.asked))
        near = self._meaning.nearest_categories(texts)
        weighed = [self._weigh(signs, p) for p in dict.fromkeys([*cued, *signs.named, *near])]
        if previous and self._takes_back(remark, previous):
            own = self._weigh(signs, previous.profile)
            weighed.insert(0, replace(own, evidence=max(own.evidence, CUED), takes_back=True))
        ranked = sorted((f for f in weighed if f.evidence >= ENOUGH), key=lambda f: -f.evidence)
        if not ranked:
            return []
        best, *others = ranked
        claimed = set(best.profile.topics) | {t for t in signs.stated if t.key == "likes"}
        if best.profile.vital:
            claimed |= {topic for topic in signs.stated if not topic.vital}
        filed = [best]
        for other in others:
            if own := signs.stated.intersection(other.profile.topics) - claimed:
                filed.append(other)
                claimed |= own
        return filed

    def _weigh(self, signs: Signs, profile: Profile) -> Filed:
        remark = signs.remark
        if not _may_be_kept(remark, profile):
            return Filed(remark, profile, 0.0)
        cues = signs.stated.intersection(profile.topics)
        closeness = self._meaning.to_category(remark.text, profile)
        # Of "allergies" and "preferences", the narrower category takes what both could.
        narrow = closeness / 2 + 0.2 / max(len(profile.topics), 1)
        question, asking = self._asking(signs, profile)
        if remark.bare:
            worth = _bare_is_worth_keeping(remark, profile, bool(cues), asking)
            return Filed(remark, profile, worth * (ENOUGH + narrow), question)
        if cues:
            general = all(topic.key == "likes" for topic in cues)
            evidence = (ENOUGH if general else CUED) + narrow + (asking > 0) / 4
            return Filed(remark, profile, evidence, question, stated=True)
        stating = self._stating(remark, profile, closeness)
        if asking and not _answers(remark, profile, question, closeness):
            asking = 0.0
        if max(stating, asking) >= ENOUGH and _is_of_another_topic(remark, profile, closeness):
            return Filed(remark, profile, 0.0)
        evidence = max(stating, asking + closeness / 2 if asking else 0.0)
        return Filed(remark, profile, min(evidence, CUED + narrow), question if asking else None)

    def _stating(self, remark: Remark, profile: Profile, closeness: float) -> float:
        """The evidence in the remark's own words, by meaning."""
        if profile.cues_suffice:
            needed = _VERY_CLOSE
        else:
            needed = _CLOSE
            closeness += _NAMED * profile.named_in(remark.said.content)
            if remark.said.grammar.lasting.search(remark.said.plain):
                closeness += 0.05
        if remark.subject in (Subject.THING, Subject.UNSAID):
            needed += 0.1
        return closeness / max(needed, self._meaning.to_nothing(remark.text) + 0.02)

    def _asking(self, signs: Signs, profile: Profile) -> tuple[Question | None, float]:
        """The question that asked for this category, and the evidence that it did."""
        for topic in profile.topics:
            if topic in signs.asked:
                return signs.asked[topic], CUED
        best: tuple[Question | None, float] = (None, 0.0)
        for age, question in enumerate(reversed(signs.remark.asked)):
            closeness = self._meaning.to_category(question.text, profile) - 0.05 * age
            if profile.cues_suffice:
                evidence = closeness / _VERY_CLOSE if question.open else 0.0
            else:
                closeness += _NAMED * profile.named_in(question.content)
                bar = max(_CLOSE_QUESTION, self._meaning.to_nothing(question.text) + 0.02)
                evidence = closeness / bar
            if evidence >= max(ENOUGH, best[1]):
                best = question, evidence
        return best

    def _takes_back(self, remark: Remark, previous: Filed) -> bool:
        """Whether it corrects the last thing filed, as "Actually, make that Friday" does."""
        said, before = remark.said, previous.remark
        if not (said.corrects or said.changes) or remark.exchange - before.exchange > 1:
            return False
        if remark.bare or not _may_be_kept(remark, previous.profile):
            return False
        if said.rivals.keys() & before.said.rivals.keys():
            return True
        if _is_of_another_topic(remark, previous.profile, 0.0):
            return False
        alike = self._meaning.between(remark.text, before.text) >= 0.45
        short = (
            len(said.content) <= 2 and said.corrects and (not remark.asked or remark.yes is False)
        )
        return alike or (short and remark.subject is not Subject.OTHER and not said.negative)


def _states(remark: Remark, topic: Topic) -> bool:
    said = remark.said.plain
    if topic.others or remark.own == said:
        return bool(topic.stated_in(said))
    # "I'm allergic to my sister's cat" is the caller's; "I have a son with allergies" is not.
    return bool(topic.stated_in(remark.own)) and not remark.said.grammar.for_other.search(said)


def _may_be_kept(remark: Remark, profile: Profile) -> bool:
    said, grammar = remark.said.plain, remark.said.grammar
    theirs = remark.subject is Subject.OTHER or grammar.for_other.search(said)
    if theirs and not profile.about_others:
        return False
    if profile.vital and remark.subject is not Subject.OTHER:
        # A doubtful allergy is still worth knowing, in the caller's doubtful words.
        stated = any(topic.stated_in(said) for topic in profile.topics)
        if stated and not grammar.supposing.search(said):
            return True
    if grammar.undecided.search(said) or grammar.errand.search(said):
        return False
    for_now = grammar.passing.search(said) and not grammar.lasting.search(said)
    return not for_now or profile.category.type is ValueType.DATE


def _answers(remark: Remark, profile: Profile, question: Question | None, closeness: float) -> bool:
    """Whether the remark gives what the question asked for."""
    said = remark.said
    if question is None or (said.negative and remark.yes is not True and profile.cues_suffice):
        return False
    if any(topic.kinds.search(said.plain) for topic in profile.topics):
        return True
    short = len(said.plain.split()) <= _WORDS_A_SHORT_ANSWER
    if question.pressed and question.further:
        return closeness >= _ON_TOPIC
    if remark.yes is False and not remark.fragment:
        return bool(said.grammar.exception.search(f"{said.lead} {said.plain}")) or said.changes
    if question.open:
        return short or closeness >= _ON_TOPIC / 2
    if profile.vital:
        return remark.yes or remark.fragment or closeness >= _ON_TOPIC / 2
    return (remark.fragment and short) or closeness >= _ON_TOPIC


def _bare_is_worth_keeping(remark: Remark, profile: Profile, cued: bool, asking: float) -> bool:
    question = remark.asked[-1]
    if question.open or question.further:
        return False
    if profile.category.type is ValueType.BOOLEAN:
        return cued or asking >= ENOUGH + 0.2
    if profile.typed or question.grammar.offer.search(question.plain):
        return False
    telling = remark.said.content - profile.words
    yes_no = any(topic.yes_no and topic.asked_in(question.plain) for topic in profile.topics)
    if not remark.yes:
        # "Is it still Dr. Vega?" "No." can end a held fact, and is otherwise dropped later.
        return yes_no or (cued or asking >= ENOUGH + 0.2)
    if telling and question.grammar.alternative.search(question.plain) and not yes_no:
        return False
    if profile.cues_suffice:
        return cued or yes_no or (asking >= CUED and bool(telling) and question.names_value)
    return cued or asking >= ENOUGH + 0.2


def _is_of_another_topic(remark: Remark, profile: Profile, closeness: float) -> bool:
    """Whether the vocabulary knows it as something else, which the policy may not want."""
    if closeness >= 0.5 and not profile.cues_suffice:
        return False
    return any(
        topic.stated_in(remark.said.plain)
        for topic in TOPICS
        if topic not in profile.topics and (topic.vital or (profile.cues_suffice and topic.one))
    )
