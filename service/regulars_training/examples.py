"""Makes training examples of the corpus, with fresh noise on each pass."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.policy import Category
from regulars_service.reading.model.exchanges import Exchange, SpokenWord, exchanges_in, words_of
from regulars_service.reading.model.heads import Tag, Verdict
from regulars_training.corpus import Dialogue, Held, Line, Mark, Trade

KINDS = {"fact": Tag.FACT, "ended": Tag.ENDED, "none": Tag.NONE}
_PUNCTUATION = re.compile(r"^\W+|[.,;:!?]+$")


class Span(NamedTuple):
    """A mark, as places among an exchange's words."""

    kind: str
    start: int
    end: int
    category: int | None


class Probe(NamedTuple):
    category: str
    value: str
    # Any of these is right.
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Example:
    words: Sequence[SpokenWord]
    exchange: Exchange
    spans: list[Span]
    probes: list[Probe]
    # The tags that its file and dialogue were labelled for.
    labelled: tuple[Tag, ...]

    @property
    def tagged(self) -> Sequence[SpokenWord]:
        return self.words[self.exchange.start : self.exchange.end]


@dataclass(frozen=True)
class Group:
    """Examples under one policy."""

    categories: list[Category]
    examples: list[Example]
    of_topics: bool


def group_of(trade: Trade, noise: Random | None = None) -> Group:
    """Returns a trade's examples and categories. With no `noise`, they are as they were written."""
    examples = [e for dialogue in trade.dialogues for e in _examples(trade, dialogue, noise)]
    categories = [_terser(each, noise) if noise else each for each in trade.categories]
    return Group(categories, examples, trade.of_topics)


def _terser(category: Category, noise: Random) -> Category:
    """Drops a category's description or examples at random, since many owners give only a name."""
    description = "" if noise.random() < 0.15 else category.description
    examples = () if noise.random() < 0.25 else category.examples
    return replace(category, description=description, examples=examples)


def _examples(trade: Trade, dialogue: Dialogue, noise: Random | None) -> Iterator[Example]:
    sides = [side for line in dialogue.lines for side in (line.agent, line.caller)]
    speakers = (Speaker.AGENT, Speaker.CALLER)
    words = words_of(Turn(speakers[place % 2], side.text) for place, side in enumerate(sides))
    heard = _as_transcribed(words, noise) if noise else words
    for exchange in exchanges_in(words):
        tagged = words[exchange.start : exchange.end]
        turns = sorted({word.turn for word in tagged})
        spans = [
            Span(mark.kind, places[0], places[-1] + 1, mark.category)
            for turn in turns
            for mark in sides[turn].marks
            if (places := _covered(tagged, turn, mark))
        ]
        probes = []
        for number in sorted({turn // 2 for turn in turns}):
            if not dialogue.lines[number].caller.text or number * 2 + 1 in turns:
                probes += [_probe(trade, held) for held in dialogue.lines[number].held]
        if noise and not trade.of_topics:
            earlier = dialogue.lines[: turns[0] // 2]
            probes += _implied(trade, earlier, tagged, spans, probes, noise)
        yield Example(heard, exchange, spans, probes, _labelled(trade, dialogue))


def _covered(words: Sequence[SpokenWord], turn: int, mark: Mark) -> list[int]:
    return [
        place
        for place, word in enumerate(words)
        if word.turn == turn and word.start < mark.end and mark.start < word.start + len(word.text)
    ]


def _labelled(trade: Trade, dialogue: Dialogue) -> tuple[Tag, ...]:
    if trade.of_topics or trade.path.stem == "facts-only":
        return ()
    always = (Tag.SKIP, Tag.ME, Tag.FORGET, Tag.MACHINE, Tag.TODO)
    return (*always, Tag.WHY, Tag.DONE) if dialogue.whole_call else always


def _as_transcribed(words: Sequence[SpokenWord], noise: Random) -> list[SpokenWord]:
    """Changes the words' capitals and punctuation at random, as speech-to-text may.

    Some recognisers give no capitals or punctuation, and others write each turn as a sentence.
    """
    bare = {by_caller: noise.random() < share for by_caller, share in ((True, 0.2), (False, 0.1))}
    heard = [
        word._replace(text=_PUNCTUATION.sub("", word.text).lower() or word.text)
        if bare[word.by_caller]
        else word
        for word in words
    ]
    if noise.random() < 0.2:
        for place, word in enumerate(heard):
            text = word.text[0].upper() + word.text[1:] if word.start == 0 else word.text
            last = place + 1 == len(heard) or heard[place + 1].turn != word.turn
            heard[place] = word._replace(text=text + "." * (last and text[-1].isalnum()))
    return heard


def _probe(trade: Trade, held: Held) -> Probe:
    name = "" if held.category is None else trade.categories[held.category].name
    return Probe(name, held.value, (Verdict[held.verdict.upper()],))


def _facts(lines: Sequence[Line]) -> list[tuple[int, str]]:
    return [
        (mark.category, line.caller.text[mark.start : mark.end])
        for line in lines
        for mark in line.caller.marks
        if mark.kind == "fact" and mark.category is not None
    ]


def _implied(
    trade: Trade,
    earlier: Sequence[Line],
    words: Sequence[SpokenWord],
    spans: list[Span],
    written: list[Probe],
    noise: Random,
) -> list[Probe]:
    """Returns comparisons that follow from the marks, to go beside those that were written out."""
    names = [category.name for category in trade.categories]
    ended = {span.category for span in spans if span.kind == "ended"}
    ended |= {names.index(p.category) for p in written if p.category and Verdict.ENDS in p.verdicts}
    stated = {span.category: span for span in spans if span.kind == "fact"}
    implied = [
        Probe(names[category], value, (Verdict.STAYS, Verdict.SAME))
        for category, value in _facts(earlier)
        if category in stated and category not in ended
    ]
    if stated and noise.random() < 0.08:
        span = noise.choice(list(stated.values()))
        said = " ".join(word.text for word in words[span.start : span.end])
        implied.append(Probe(names[span.category or 0], said, (Verdict.SAME,)))

    # An ending must not spread to other categories. Short values, such as names, are most at risk.
    lines = [line for dialogue in trade.dialogues for line in dialogue.lines]
    held = [(h.category, h.value) for line in lines for h in line.held if h.category is not None]
    others = [(c, value) for c, value in _facts(lines) + held if c not in {*ended, *stated}]
    count = 2 if ended else noise.random() < (0.2 if stated else 0.05)
    if others:
        weights = [1 / len(value.split()) for _, value in others]
        chosen = noise.choices(others, weights, k=count)
        implied += [Probe(names[c], value, (Verdict.STAYS,)) for c, value in chosen]
    return implied
