"""What holds for any call at all."""

import asyncio
from datetime import UTC, datetime

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from regulars_service.domain.call import Call, Speaker, Turn
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.policy import Category, Policy, ValueType
from regulars_service.extraction.builtin import BuiltinExtractor
from regulars_service.extraction.builtin.lexicon.patterns import shipped

NOW = datetime(2026, 1, 1, tzinfo=UTC)
NAMES = ("first_name", "allergies", "preferences", "usual doctor", "their job", "shoe size")
POLICY = Policy(remember=(*map(Category, NAMES), Category("age", type=ValueType.NUMBER)))
PENICILLIN = Entry("1", "1", Kind.FACT, "allergies", "Allergic to penicillin", NOW, NOW, NOW)
PHRASES = """I'm|I am|I have|I prefer|my name is|my son is|allergic to|no longer|not|no|No,|Yes.|
um,|actually|sorry, I mean|I meant|and|but|,|.|?|...|latex|nuts|mornings|Dr. Vega|Ana|a nurse|42|
it|switched to|scratch that|Any allergies?|To what?|Anything else?|What's your name?|is that right?|
soy|alérgica a|ya no|¿|sí|instead of|now|any allergies|I don't have|anymore"""
PIECES = PHRASES.split("|")
SPEECH = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map(" ".join)
TURNS = st.lists(st.builds(Turn, st.sampled_from(Speaker), SPEECH), max_size=8)


async def all_alike(texts, languages):
    """The worst embedder for these rules, since nothing is ever too far to be considered."""
    return np.ones((len(texts), 1), np.float32)


EXTRACTOR = BuiltinExtractor(all_alike)


def proposals(turns, held=()):
    return asyncio.run(EXTRACTOR.propose(Call(tuple(turns), NOW), POLICY, held))


@settings(max_examples=200)
@given(TURNS)
def test_every_proposal_fits_and_quotes_a_caller_verbatim(turns):
    spoken = [turn.text for turn in turns if turn.speaker is Speaker.CALLER]
    for proposal in proposals(turns):
        assert proposal.op is Op.ADD
        assert 0 < len(proposal.value) <= 300
        assert proposal.quote
        assert any(proposal.quote in text for text in spoken)


@settings(max_examples=200)
@given(TURNS)
def test_an_allergy_that_the_caller_never_names_is_never_touched(turns):
    assert all(proposal.target is None for proposal in proposals(turns, [PENICILLIN]))


@settings(max_examples=150)
@given(TURNS)
def test_an_allergy_stated_in_the_last_turn_is_always_kept(turns):
    ending = [
        Turn(Speaker.AGENT, "Thanks for holding."),
        Turn(Speaker.CALLER, "I'm allergic to iodine."),
    ]
    kept = [p.value for p in proposals([*turns, *ending]) if p.category == "allergies"]
    assert any("iodine" in value for value in kept)


def test_both_languages_define_the_same_markers():
    assert shipped("english.toml").keys() == shipped("spanish.toml").keys()
