"""Reads a call exchange by exchange, and proposes what holds at its end."""

from collections.abc import Iterator, Sequence

from regulars_service.domain.call import Reading, Refusal, RefusalReason, Speaker, Turn
from regulars_service.domain.entry import Kind
from regulars_service.language.words import content_words, words
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.local.findings import Heard
from regulars_service.reading.extractors.local.notes import Notes
from regulars_service.reading.extractors.local.selection import (
    chosen_categories,
    chosen_exchanges,
    text_of,
)
from regulars_service.reading.extractors.local.standing import Standing
from regulars_service.reading.model.exchanges import Exchange, exchanges_in, words_of
from regulars_service.reading.transcript import lets_go_on
from regulars_service.rules.secrets.scan import MASK

_LONGEST_INTERJECTION = 12
_MOST_REFUSALS = 20


class LocalExtractor:
    def propose(self, case: Case) -> Reading:
        reader, policy = case.reader, case.policy
        turns = list(_without_interjections(case.masked_call.turns))
        said = words_of(turns)
        first_new = sum(turns[word.turn].is_context for word in said)
        unread = list(_from(first_new, exchanges_in(said)))
        exchanges = chosen_exchanges(reader.inputs, said, unread, policy.remember, case.held)
        spoken = " ".join(text_of(said[each.start : each.end]) for each in exchanges)
        categories = chosen_categories(reader.inputs, policy.remember, spoken)
        labels = reader.labels(categories) if categories else None

        standing, notes = Standing(case), Notes()
        refusals = [Refusal(RefusalReason.SECRET, Kind.FACT, value=MASK)] * _gave_a_secret(case)
        for exchange in exchanges:
            start, reply, end = exchange
            encoded = reader.encode(said, exchange)
            heard = Heard(case, said[start:end], reply - start, encoded, max(first_new - start, 0))
            if heard.is_machine:
                continue
            findings = [] if labels is None else list(heard.findings(categories, labels))
            standing.take(heard, findings)
            notes.take(heard)
            if policy.forget:
                kept = content_words(" ".join(finding.quote for finding in findings))
                forgotten = _forgotten(heard, policy.forget)
                refusals += (each for each in forgotten if not kept & content_words(each.value))
        return Reading(
            (*standing.proposals(), *notes.proposals()),
            (*standing.refusals(), *refusals)[:_MOST_REFUSALS],
            speaker=notes.speaker,
            asked_to_be_forgotten=notes.asked_to_be_forgotten,
        )


def _from(first_new: int, exchanges: Sequence[Exchange]) -> Iterator[Exchange]:
    """Yields the exchanges that have words from `first_new` on, which have not been read yet.

    An old question stays with its new answer. The caller's old words are left as context.
    """
    for exchange in exchanges:
        if exchange.end > first_new:
            is_answered = exchange.reply < first_new
            yield Exchange(first_new, first_new, exchange.end) if is_answered else exchange


def _without_interjections(turns: Sequence[Turn]) -> Iterator[Turn]:
    """Yields the turns without the agent's "mm-hm", which would cut a caller's sentence in two."""
    for place, turn in enumerate(turns):
        between = 0 < place < len(turns) - 1 and turn.speaker is Speaker.AGENT
        short = len(turn.text) <= _LONGEST_INTERJECTION and "?" not in turn.text
        if not (between and short and lets_go_on(words(turn.text))):
            yield turn


def _gave_a_secret(case: Case) -> bool:
    return any(answer.secrets for answer in case.transcript.answers)


def _forgotten(heard: Heard, topics: Sequence[str]) -> Iterator[Refusal]:
    """Yields a refusal for each run of the caller's words that is about a `forget` topic.

    They show the owner that `forget` is at work, though nothing here would have been kept.
    """
    for topic, start, end in heard.case.reader.on_topics(heard.encoded, topics):
        if len(said := heard.words[max(start, heard.reply) : end]) > 2:
            yield Refusal(RefusalReason.FORGET, Kind.FACT, topic, text_of(said).rstrip(".,"))
