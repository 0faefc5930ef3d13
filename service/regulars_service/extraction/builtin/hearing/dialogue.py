"""Follows a call's questions and answers, and gathers the remarks that could be facts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from regulars_service.domain.call import Speaker, Turn
from regulars_service.extraction.builtin.hearing.clauses import Clause, Word, clauses, sentences
from regulars_service.extraction.builtin.hearing.questions import Question, questions_in
from regulars_service.extraction.builtin.hearing.remark import (
    Remark,
    Subject,
    has_name,
    is_fragment,
    subject_of,
)
from regulars_service.extraction.builtin.hearing.statement import Statement
from regulars_service.extraction.builtin.lexicon.grammar import Grammar, grammar_of
from regulars_service.extraction.builtin.lexicon.vocabulary import TOPICS, is_vital

_WORDS_A_FRAGMENT = 6
_CHARACTERS_A_REMARK = 240
_CLAUSES_AN_ANSWER = 4
_QUESTIONS_AT_ONCE = 3
# More than the longest call has in ordinary speech. Past it, only vital facts are listened for.
_SENTENCES_A_CALL = 20_000


class _Said(NamedTuple):
    clause: Clause
    turn: Turn
    # None for a question or an order.
    remark: Remark | None


@dataclass
class _Exchange:
    """What the agent last said of substance, and the caller's reply so far."""

    number: int = 0
    asked: tuple[Question, ...] = ()
    heard: bool = False
    clauses: int = 0
    # Words such as "no, wait" that stood alone, and so lead the next clause.
    lead: str = ""
    last: _Said | None = None
    yes_or_no: Remark | None = None


@dataclass
class Dialogue:
    usual: Grammar
    remarks: list[Remark] = field(default_factory=list)
    _now: _Exchange = field(default_factory=_Exchange)
    _on_behalf: bool = False
    _sentences: int = 0

    def hear(self, turn: Turn) -> Iterator[None]:
        """Yields after each sentence, so that a long turn can be paced."""
        grammar = grammar_of(turn.text, self.usual)
        for sentence in sentences(turn.text):
            found = clauses(sentence, grammar) if self._has_time_for(sentence) else []
            if turn.speaker is Speaker.AGENT:
                self._hear_agent(found, grammar)
            else:
                for clause in found:
                    self._hear_caller(clause, turn, grammar)
            yield

    def _has_time_for(self, sentence: list[Word]) -> bool:
        self._sentences += bool(sentence)
        if self._sentences <= _SENTENCES_A_CALL:
            return True
        self._now = _Exchange(self._now.number)
        return len(sentence) > 2 and is_vital(" ".join(word.plain for word in sentence))

    def _hear_agent(self, found: list[Clause], grammar: Grammar) -> None:
        now, asked = self._now, questions_in(found, grammar)
        if asked and grammar.again.fullmatch(asked[-1].plain):
            asked = list(now.asked)
        elif asked and asked[-1].follows_up:
            topic = self._topic_in_hand(asked[-1])
            asked = [topic.followed_by(asked[-1])] if topic else asked
        elif not asked and not any(grammar.content(clause.plain) for clause in found):
            return
        # An "OK" from the caller in mid-question doesn't answer it.
        settled = now.clauses or now.yes_or_no or (now.heard and asked)
        earlier = () if settled else now.asked
        self._now = _Exchange(now.number + now.heard, (*earlier, *asked)[-_QUESTIONS_AT_ONCE:])

    def _topic_in_hand(self, follow_up: Question) -> Question | None:
        """What "Which ones?" or "Anything else?" refers to."""
        now = self._now
        remark = now.last.remark if now.last else None
        if remark and (not remark.asked or remark.subject in (Subject.CALLER, Subject.OTHER)):
            if follow_up.further and remark.asked:
                return remark.asked[-1]
            about_other = remark.subject is Subject.OTHER
            return Question(remark.text, remark.said.plain, remark.said.grammar, about_other)
        declined = now.yes_or_no and not now.yes_or_no.yes and not remark
        return now.asked[-1] if now.asked and not declined else None

    def _hear_caller(self, clause: Clause, turn: Turn, grammar: Grammar) -> None:
        now = self._now
        now.heard = True
        whole = f"{clause.lead} {clause.plain}".strip()
        if grammar.withdrawal.search(whole):
            self._withdraw()
        if grammar.on_behalf.search(whole) and grammar.relative.search(whole):
            self._on_behalf = True
        if grammar.stalling.search(whole):
            return
        if now.asked and not now.clauses:
            self._note_yes_or_no(clause, turn, grammar)
        said = Statement(clause.plain, grammar, f"{now.lead} {clause.lead}"[-80:].strip())
        if not (said.content or said.rejects or said.ends or has_name(clause.text)):
            now.lead = "" if clause.plain else said.lead
            return
        self._doubt_the_no(said)
        remark = None
        asks = clause.question and not self._is_rising_answer(clause)
        if not asks and not grammar.listener.search(clause.plain):
            remark = self._joined(clause, turn, said) or self._remark(clause, turn, said)
        now.clauses, now.lead, now.last = now.clauses + 1, "", _Said(clause, turn, remark)

    def _doubt_the_no(self, said: Statement) -> None:
        """A "no allergies" is not kept if more follows it, which may be the exception."""
        no = self._now.yes_or_no
        is_last = no and self.remarks and self.remarks[-1] is no
        if no and is_last and not no.yes and no.vital and said.content - no.said.content:
            self.remarks.pop()

    def _is_rising_answer(self, clause: Clause) -> bool:
        """As "Penicillin?" is, after "Any allergies?"."""
        topics = self._now.asked[-1].topics if self._now.asked else []
        return any(topic.kinds.fullmatch(clause.plain) for topic in topics)

    def _withdraw(self) -> None:
        recent = self.remarks and self.remarks[-1].exchange >= self._now.number - 1
        # "I'm allergic to nuts. Never mind, I'll have the soup" takes nothing back.
        if recent and not self.remarks[-1].vital:
            self.remarks.pop()
            self._now.last = self._now.yes_or_no = None

    def _note_yes_or_no(self, clause: Clause, turn: Turn, grammar: Grammar) -> None:
        now, question = self._now, self._now.asked[-1]
        unsure = grammar.undecided.search(clause.plain)
        agrees = grammar.yes.search(clause.lead) or grammar.yes.match(clause.plain)
        # "Yes, I can't take aspirin" is still a yes, but "yeah, no allergies" is not.
        deny = grammar.negation.search
        if agrees and grammar.content(clause.plain) - question.content:
            deny = grammar.negation.match
        denies = grammar.negation.search(clause.lead) or deny(clause.plain)
        if now.yes_or_no and (unsure or denies or agrees):
            self.remarks.pop()
            now.yes_or_no = None
        if unsure or clause.question or not (denies or agrees):
            return
        if question.read_back and not grammar.firm_yes.search(f"{clause.lead} {clause.plain}"):
            return
        refused = bool(denies)
        said = Statement("no " * refused + question.as_statement, question.grammar, refused=refused)
        who = (Subject.OTHER, "") if self._answers_for_other() else (Subject.CALLER, said.plain)
        quote = turn.text[clause.start : clause.end]
        now.yes_or_no = Remark(
            question.text, quote, said, *who, now.number, (question,), yes=not refused, bare=True
        )
        self.remarks.append(now.yes_or_no)

    def _answers_for_other(self) -> bool:
        question = self._now.asked[-1]
        return question.about_other or (
            self._on_behalf and not question.grammar.you.search(question.plain)
        )

    def _joined(self, clause: Clause, turn: Turn, said: Statement) -> Remark | None:
        """Joins a clause to the one before, when either is incomplete without the other."""
        if not self._now.last:
            return None
        before, its_turn, remark = self._now.last
        grammar = said.grammar
        if len(remark.text if remark else before.text) > _CHARACTERS_A_REMARK:
            return None
        if grammar.leans_back.search(clause.plain):
            theirs = remark and remark.subject is Subject.OTHER
            if remark is None or theirs:
                quote = its_turn.text[before.start : before.end]
                remark = Remark(before.text, quote, said, Subject.CALLER, "", self._now.number)
                self.remarks.append(remark)
            remark.subject, remark.said = Subject.CALLER, replace(said, plain=before.plain)
            joint = "? " if before.question else ". " if clause.opens_sentence else ", "
        elif remark and (joint := _joint(remark, before, clause, said)):
            pass
        else:
            return None
        remark.text += joint + clause.text
        whole = " ".join([remark.said.plain, *joint.strip(",.? ").split(), clause.plain])
        remark.said = replace(remark.said, plain=whole)
        remark.own = whole if remark.subject is not Subject.OTHER else ""
        if its_turn is turn:
            remark.quote += turn.text[before.end : clause.end]
        else:
            remark.quote = turn.text[clause.start : clause.end]
        return remark

    def _remark(self, clause: Clause, turn: Turn, said: Statement) -> Remark:
        now = self._now
        subject, own = subject_of(clause.plain, said.grammar)
        before = now.last.remark if now.last else None
        if subject in (Subject.UNSAID, Subject.THING):
            carried = before and before.subject is Subject.OTHER
            if carried or (now.asked and not before and self._answers_for_other()):
                subject, own = Subject.OTHER, ""
        quote = turn.text[clause.start : clause.end]
        remark = Remark(clause.text, quote, said, subject, own, now.number, late=now.clauses > 0)
        if now.clauses < _CLAUSES_AN_ANSWER:
            remark.asked = tuple(question for question in now.asked if not question.read_back)
            remark.yes = now.yes_or_no.yes if now.yes_or_no else None
        self.remarks.append(remark)
        return remark


def _joint(remark: Remark, before: Clause, clause: Clause, said: Statement) -> str:
    """What to put between a remark and a clause that goes on from it, if it does."""
    grammar, words = said.grammar, len(clause.plain.split())
    if grammar.consequence.match(clause.plain) and not clause.opens_sentence:
        return ", "
    if grammar.announcement.match(remark.said.plain) and has_name(clause.text):
        theirs = subject_of(clause.plain, grammar)[0] is Subject.OTHER
        return "" if theirs or _changes_topic(before, clause) else ", "
    fragment = words <= _WORDS_A_FRAGMENT and is_fragment(clause.plain, grammar)
    if not fragment or grammar.predicate.match(clause.plain):
        return ""
    runs_on = grammar.preposition.match(clause.plain) and not (clause.lead or remark.fragment)
    if runs_on or grammar.dangling.search(before.plain):
        return " "
    if not clause.opens_sentence or said.corrects:
        return ""
    if said.negative or remark.said.negative or grammar.relative.search(clause.plain):
        return ""
    if grammar.imperative.match(clause.plain):
        return ""
    if grammar.continuation.search(clause.lead) or said.adds:
        if _changes_topic(before, clause):
            return ""
        return " y " if grammar.language == "es" else " and "
    return ", " if remark.fragment and words <= 2 else ""


def _changes_topic(before: Clause, clause: Clause) -> bool:
    return any(t.stated_in(clause.plain) and not t.stated_in(before.plain) for t in TOPICS)
