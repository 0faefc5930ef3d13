"""What words alone say about a remark. Unlike meaning, this is read for every remark."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.remark import Remark, Subject
from regulars_service.extraction.builtin.lexicon.vocabulary import Topic

# A word that hundreds of categories share points to none of them.
_CATEGORIES_A_WORD = 3


@dataclass
class Signs:
    remark: Remark
    stated: set[Topic] = field(default_factory=set)
    asked: dict[Topic, Question] = field(default_factory=dict)
    # The categories that those topics, or words of the remark or its question, point to.
    suggested: list[Profile] = field(default_factory=list)


class SignReader:
    def __init__(self, profiles: Sequence[Profile], has_grammar: bool) -> None:
        self._by_topic: dict[Topic, list[Profile]] = defaultdict(list)
        self._by_word: dict[str, list[Profile]] = defaultdict(list)
        self._any_past = any(profile.about_the_past for profile in profiles)
        self._any_open = not has_grammar or any(
            not p.cues_suffice or p.category.examples for p in profiles
        )
        for profile in profiles:
            for topic in profile.topics:
                self._by_topic[topic].append(profile)
            for stem in frozenset().union(*profile.name_words):
                self._by_word[stem].append(profile)

    def read(self, remark: Remark) -> Signs:
        signs = Signs(remark)
        for topic, profiles in self._by_topic.items():
            if _states(remark, topic):
                signs.stated.add(topic)
            for question in remark.asked:
                if topic.asked_in(question.plain) or _completes(remark, question, topic):
                    signs.asked[topic] = question
            if topic in signs.stated or topic in signs.asked:
                signs.suggested += profiles[: _CATEGORIES_A_WORD * 3]
        words = remark.said.content.union(*(question.content for question in remark.asked))
        for stem in sorted(words & self._by_word.keys()):
            signs.suggested += self._by_word[stem][:_CATEGORIES_A_WORD]
        return signs

    def rank(self, signs: Signs) -> int | None:
        """Lower is likelier to be a fact. None is not worth an embedding."""
        remark, said = signs.remark, signs.remark.said
        if signs.suggested:
            return 0
        if remark.asked and not remark.late:
            return (3 if self._any_open else None) if remark.bare else 1
        if said.happened and not said.grammar.habit.search(said.plain):
            return 2 if self._any_past else None
        if remark.subject is Subject.CALLER or said.corrects or said.changes:
            return 1
        return 2 if self._any_open else None


def _states(remark: Remark, topic: Topic) -> bool:
    said, grammar = remark.said.plain, remark.said.grammar
    question = remark.asked[-1] if remark.asked and not (remark.late or remark.bare) else None
    if question and remark.fragment and grammar.choosing.search(question.plain):
        # "Would you like a king or a twin?" "King."
        return bool(topic.stated_in(said) or topic.stated_in(f"{grammar.sources['chosen']} {said}"))
    # "I'm allergic to my sister's cat" is the caller's; "I have a son with allergies" is not.
    return bool(topic.stated_in(said if topic.others else remark.own))


def _completes(remark: Remark, question: Question, topic: Topic) -> bool:
    """Whether an answer states it in the question's words: "Do you take anything?" "The pill."."""
    said, frame = remark.said.plain, question.as_statement
    if remark.bare or not topic.kinds.search(said) or topic.stated_in(frame):
        return False
    return remark.fragment and bool(topic.stated_in(f"{frame} {said}"))
