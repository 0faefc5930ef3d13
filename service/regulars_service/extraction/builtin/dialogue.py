"""Follows a call's questions and answers, and yields what the caller said that could be a fact."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from regulars_service.domain.call import Speaker, Turn
from regulars_service.extraction.builtin.clauses import Clause, clauses, sentences
from regulars_service.extraction.builtin.grammar import Grammar, grammar_of
from regulars_service.extraction.builtin.questions import Question, questions_in
from regulars_service.extraction.builtin.statement import Statement

_WORDS_A_FRAGMENT = 6
_CHARACTERS_A_REMARK = 240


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
    # Counts the agent's contributions, so remarks with the same number were made in one breath.
    exchange: int
    # What it answers, the latest question last.
    asked: tuple[Question, ...] = ()
    # The yes or no that it starts with, or is.
    yes: bool | None = None
    # It is only a yes or a no, so the question holds the meaning.
    bare: bool = False
    # The caller took it back.
    withdrawn: bool = False
    # The plain words before anyone else is mentioned.
    own: str = ""

    @property
    def fragment(self) -> bool:
        return self.subject is Subject.UNSAID and not self.said.grammar.verb.search(self.said.plain)


@dataclass
class Dialogue:
    usual: Grammar
    remarks: list[Remark] = field(default_factory=list)
    _exchange: int = 0
    _asked: tuple[Question, ...] = ()
    _answered: bool = False
    _caller_spoke: bool = False
    _on_behalf: bool = False
    # The latest clause with content in this exchange, its turn, and the remark that it gave.
    _last: tuple[Clause, Turn, Remark | None] | None = None
    _bare: Remark | None = None

    def hear(self, turn: Turn) -> Iterator[None]:
        """Yields after each sentence, so that a long turn can be paced."""
        grammar = grammar_of(turn.text, self.usual)
        for sentence in sentences(turn.text):
            found = clauses(sentence, grammar)
            if turn.speaker is Speaker.AGENT:
                self._hear_agent(found, grammar)
            else:
                for clause in found:
                    self._hear_caller(clause, turn, grammar)
            yield

    def _hear_agent(self, found: list[Clause], grammar: Grammar) -> None:
        asked = questions_in(found, grammar)
        if not asked and not any(grammar.content(clause.plain) for clause in found):
            return
        if asked and asked[-1].follows_up and (topic := self._topic_in_hand(asked[-1])):
            asked = [topic.followed_by(asked[-1])]
        # An "OK" from the caller in mid-question doesn't answer it.
        fresh = self._answered or self._bare is not None
        if self._caller_spoke:
            self._exchange += 1
        earlier = () if fresh or (self._caller_spoke and asked) else self._asked
        self._asked = (*earlier, *asked)[-3:]
        self._answered = self._caller_spoke = False
        self._last = self._bare = None

    def _topic_in_hand(self, follow_up: Question) -> Question | None:
        """What "Which ones?" or "Anything else?" refers to."""
        remark = self._last[2] if self._last else None
        if follow_up.further and remark is None:
            return None
        if remark and not remark.asked:
            about_other = remark.subject is Subject.OTHER
            return Question(remark.text, remark.said.plain, remark.said.grammar, about_other)
        return self._asked[-1] if self._asked else None

    def _hear_caller(self, clause: Clause, turn: Turn, grammar: Grammar) -> None:
        self._caller_spoke = True
        whole = f"{clause.lead} {clause.plain}".strip()
        if grammar.withdrawal.search(whole) and self.remarks:
            self.remarks[-1].withdrawn |= self.remarks[-1].exchange >= self._exchange - 1
        self._on_behalf |= bool(
            grammar.on_behalf.search(whole) and grammar.relative.search(clause.plain)
        )
        undecided = bool(grammar.undecided.search(clause.plain))
        if not self._answered and self._asked:
            self._note_yes_or_no(clause, turn, grammar, undecided)
        said = Statement(clause.plain, grammar, clause.lead)
        if self._last and not self._last[0].plain:
            said.lead = f"{self._last[0].lead} {said.lead}"[-80:]
        if not said.content and not said.ends and not said.rejects:
            if not clause.plain and grammar.correction.search(clause.lead) and not self._last:
                self._last = (clause, turn, None)
            return
        remark = None
        if not clause.question and not grammar.listener.search(clause.plain):
            remark = self._continued(clause, turn, said) or self._remark(clause, turn, said)
        self._answered = True
        self._last = (clause, turn, remark)

    def _note_yes_or_no(self, clause: Clause, turn: Turn, grammar: Grammar, unsure: bool) -> None:
        denies = grammar.negation.search(clause.lead) or grammar.negation.search(clause.plain)
        agrees = grammar.yes.search(clause.lead) or grammar.yes.match(clause.plain)
        if grammar.content(clause.plain) and grammar.yes.search(clause.lead):
            # "Yes, I can't take aspirin" is still a yes, but "yeah, no allergies" is not.
            denies = grammar.negation.search(clause.lead) or grammar.negation.match(clause.plain)
        if self._bare and (unsure or denies or agrees):
            self.remarks.pop()
            self._bare = None
        question = self._asked[-1]
        if unsure or clause.question or not (denies or agrees):
            return
        if question.read_back and not grammar.firm_yes.search(f"{clause.lead} {clause.plain}"):
            return
        said = Statement(("no " if denies else "") + question.as_statement, question.grammar)
        quote = turn.text[clause.start : clause.end]
        subject = Subject.OTHER if self._answers_for_other() else Subject.CALLER
        self._bare = Remark(question.text, quote, said, subject, self._exchange, (question,))
        self._bare.yes, self._bare.bare = not denies, True
        self._bare.own = "" if subject is Subject.OTHER else said.plain
        self.remarks.append(self._bare)

    def _answers_for_other(self) -> bool:
        question = self._asked[-1]
        return question.about_other or (
            self._on_behalf and not question.grammar.you.search(question.plain)
        )

    def _continued(self, clause: Clause, turn: Turn, said: Statement) -> Remark | None:
        """Joins "And latex." to the remark that it goes on from."""
        if not self._last or not (remark := self._last[2]):
            return None
        grammar = said.grammar
        words = clause.plain.split()
        goes_on = grammar.continuation.search(clause.lead) or said.adds
        if (
            len(words) > _WORDS_A_FRAGMENT
            or len(remark.text) > _CHARACTERS_A_REMARK
            or not (goes_on or (remark.fragment and len(words) <= 2))
            or not clause.opens_sentence
            or said.corrects
            or said.negative != remark.said.negative
            or _subject(clause.plain, grammar)[0] is not Subject.UNSAID
            or grammar.verb.search(clause.plain)
            or grammar.predicate.match(clause.plain)
        ):
            return None
        joint = "y" if grammar.language == "es" else "and"
        remark.text += f" {joint} {clause.text}" if goes_on else f", {clause.text}"
        remark.said = replace(remark.said, plain=f"{remark.said.plain} {joint} {clause.plain}")
        if self._last[1] is turn:
            remark.quote += turn.text[self._last[0].end : clause.end]
        return remark

    def _remark(self, clause: Clause, turn: Turn, said: Statement) -> Remark:
        subject, own = _subject(clause.plain, said.grammar)
        before = self._last[2] if self._last else None
        answers = bool(self._asked) and not self._answered
        if subject in (Subject.UNSAID, Subject.THING):
            carried = before and before.subject is Subject.OTHER and not answers
            if carried or (answers and self._answers_for_other()):
                subject, own = Subject.OTHER, ""
        quote = turn.text[clause.start : clause.end]
        remark = Remark(clause.text, quote, said, subject, self._exchange, own=own)
        if answers:
            remark.asked = self._asked
            remark.yes = self._bare.yes if self._bare else None
        self.remarks.append(remark)
        return remark


def _subject(said: str, grammar: Grammar) -> tuple[Subject, str]:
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
