"""Something that the caller said, with what the conversation tells about it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.statement import Statement
from regulars_service.extraction.builtin.lexicon.grammar import Grammar
from regulars_service.extraction.builtin.lexicon.vocabulary import TOPICS, Topic, is_vital

_NUMBER = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|mil)\b"
)


class Subject(Enum):
    CALLER = auto()
    OTHER = auto()
    # "It's a Honda."
    THING = auto()
    # "Mornings, please."
    UNSAID = auto()


@dataclass(eq=False)
class Remark:
    text: str
    quote: str
    said: Statement
    subject: Subject
    # Its plain words, up to where anyone else is mentioned.
    own: str
    # Counts the agent's contributions, so remarks with the same number were made in one breath.
    exchange: int
    # What it may answer, the latest question last.
    asked: tuple[Question, ...] = ()
    # Something else was said between the question and it.
    late: bool = False
    # The yes or no that it starts with, or is.
    yes: bool | None = None
    # It is only a yes or a no, so the question holds the meaning.
    bare: bool = False

    @cached_property
    def topics(self) -> list[Topic]:
        return [topic for topic in TOPICS if topic.stated_in(self.said.plain)]

    @property
    def vital(self) -> bool:
        asked = any(topic.vital for question in self.asked for topic in question.topics)
        return asked or is_vital(self.said.plain)

    @property
    def fragment(self) -> bool:
        return is_fragment(self.said.plain, self.said.grammar)

    @property
    def has_name(self) -> bool:
        return has_name(self.text)

    @property
    def has_number(self) -> bool:
        return bool(_NUMBER.search(self.said.plain))


def is_fragment(said: str, grammar: Grammar) -> bool:
    """Whether it has no subject and verb of its own, as "with my parents, I think" has none."""
    rest = grammar.possessive.sub("", grammar.hedge.sub("", said))
    signs = (grammar.verb, grammar.speaker, grammar.anaphor, grammar.third_person)
    return not any(sign.search(rest) for sign in signs)


def has_name(text: str) -> bool:
    """Whether a capital marks a word that is more than it seems, such as "Will"."""
    named = [word for word in text.split()[1:] if word[0].isupper() and word[1:2].isalpha()]
    return any(word.rstrip(",") != "OK" for word in named)


def subject_of(said: str, grammar: Grammar) -> tuple[Subject, str]:
    """Whom a clause is about, and its words up to the first mention of someone else."""
    mentions = (grammar.relative.search(said), grammar.third_person.search(said))
    other = min((match.start() for match in mentions if match), default=None)
    if other is not None and not grammar.together.search(said):
        own = said[:other].removesuffix("my ").removesuffix("mi ").removesuffix("our ").strip()
        if len(own.split()) >= 3 and grammar.speaker.search(own):
            return Subject.CALLER, own
        return Subject.OTHER, ""
    if grammar.anaphor.match(said):
        return Subject.THING, said
    return Subject.CALLER if grammar.speaker.search(said) else Subject.UNSAID, said
