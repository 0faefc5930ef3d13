"""What the agent asked."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from regulars_service.extraction.builtin.hearing.clauses import Clause
from regulars_service.extraction.builtin.lexicon.grammar import Grammar
from regulars_service.extraction.builtin.lexicon.vocabulary import TOPICS, Topic

_AS_THE_CALLER = {
    "are you": "i am", "you are": "i am", "do you": "i", "have you": "i have", "you": "i",
    "your": "my", "su": "mi", "tu": "mi", "es usted": "soy", "eres": "soy", "es alergico":
    "soy alergico", "es alergica": "soy alergica", "vive": "vivo", "vives": "vivo", "prefiere":
    "prefiero", "prefieres": "prefiero", "tiene": "tengo", "tienes": "tengo", "toma": "tomo",
    "fuma": "fumo", "fumas": "fumo",
}  # fmt: skip
_SECOND_PERSON = re.compile(rf"\b(?:{'|'.join(sorted(_AS_THE_CALLER, key=len, reverse=True))})\b")


@dataclass(frozen=True)
class Question:
    text: str
    plain: str
    grammar: Grammar
    about_other: bool = False
    # A statement that the agent reads back, which a mere "yeah" doesn't confirm.
    read_back: bool = False
    # "Which ones?" came after it, asking for detail.
    pressed: bool = False
    # "Anything else?" came after it, and may have moved on.
    reopened: bool = False

    @cached_property
    def open(self) -> bool:
        """A yes or a no doesn't answer it."""
        return self.pressed or bool(self.grammar.open_question.search(self.plain))

    @cached_property
    def content(self) -> frozenset[str]:
        return self.grammar.content(self.plain)

    @cached_property
    def topics(self) -> list[Topic]:
        return [topic for topic in TOPICS if topic.asked_in(self.plain)]

    @property
    def names_value(self) -> bool:
        """It holds a name or a number, as "Is it Dr. Vega?" does."""
        words = [word for word in self.text.split()[1:] if not word.startswith("I")]
        return any(word[0].isupper() or word[0].isdigit() for word in words)

    @property
    def follows_up(self) -> bool:
        """It has no subject of its own, as "What would that be?" has none."""
        grammar = self.grammar
        if grammar.follow_up.fullmatch(self.plain):
            return True
        personal = grammar.you.search(self.plain) or grammar.speaker.search(self.plain)
        asks = self.open or self.plain.startswith("any")
        return asks and not (self.content or personal or self.topics)

    @property
    def further(self) -> bool:
        return self.reopened or bool(self.grammar.further.search(self.plain))

    @cached_property
    def as_statement(self) -> str:
        """What the caller says by agreeing."""
        return _SECOND_PERSON.sub(lambda match: _AS_THE_CALLER[match[0]], self.plain)

    def followed_by(self, follow_up: "Question") -> "Question":
        to_the_caller = bool(follow_up.grammar.you.search(follow_up.plain))
        return replace(
            self,
            about_other=self.about_other and not to_the_caller,
            read_back=False,
            pressed=follow_up.open and not to_the_caller,
            reopened=follow_up.further,
        )


def questions_in(sentence: list[Clause], grammar: Grammar) -> list[Question]:
    found: list[Question] = []
    before: Clause | None = None
    for clause in sentence:
        tag = bool(grammar.tag.match(clause.plain or clause.lead))
        if tag and before and clause.question:
            found = [*(q for q in found if q.text != before.text), _question(before, grammar)]
        elif clause.question and clause.plain and not tag:
            if before and not before.question and not grammar.content(clause.plain):
                # "As for family history, is there anything?"
                text, said = f"{before.text}, {clause.text}", f"{before.plain} {clause.plain}"
                clause = replace(clause, text=text, plain=said)
            found.append(_question(clause, grammar))
        elif grammar.read_back.match(clause.plain):
            found.append(replace(_question(clause, grammar), read_back=True))
        before = clause if clause.plain else before
    return found


def _question(clause: Clause, grammar: Grammar) -> Question:
    relative = grammar.relative.search(clause.plain)
    you = grammar.you.search(clause.plain)
    # "Do you live with your wife?" is about the caller; "Is your wife allergic?" is not.
    about_other = bool(relative and not (you and you[0] != "your" and you.end() < relative.start()))
    about_other |= bool(grammar.third_pronoun.search(clause.plain))
    return Question(clause.text, clause.plain, grammar, about_other)
