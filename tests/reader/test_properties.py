"""What holds for any call at all."""

from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from regulars_service.domain.call import Call, Speaker, Turn
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.policy import Category, Policy, ValueType
from regulars_service.language import packs
from regulars_service.reading import pipeline
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.local.caution import adds_nothing
from regulars_service.reading.extractors.local.extractor import LocalExtractor
from regulars_service.reading.extractors.local.wording import tidy
from regulars_service.reading.model.decoding import stretches
from regulars_service.reading.model.exchanges import SpokenWord, exchanges_in, words_of
from regulars_service.reading.model.heads import Tag
from regulars_service.reading.repeats import without_repeats
from regulars_training import corpus

NOW = datetime(2026, 1, 1, tzinfo=UTC)
NAMES = ("first_name", "allergies", "preferences", "usual doctor", "their job")
POLICY = Policy(remember=(*map(Category, NAMES), Category("age", type=ValueType.NUMBER)))
PENICILLIN = Entry("1", "1", Kind.FACT, "allergies", "Allergic to penicillin", NOW, NOW, NOW)
PHRASES = """I'm|I am|I have|I prefer|my name is|my son is|allergic to|no longer|not|no|No,|Yes.|
um,|actually|sorry, I mean|I meant|and|but|,|.|?|...|latex|nuts|mornings|Dr. Vega|Ana|a nurse|42|
it|switched to|scratch that|Any allergies?|To what?|Anything else?|What's your name?|</s>|
instead of|now|any allergies|I don't have|anymore"""
SPEECH = st.lists(st.sampled_from(PHRASES.split("|")) | st.text(max_size=4), max_size=10).map(
    " ".join
)
TURNS = st.lists(st.builds(Turn, st.sampled_from(Speaker), SPEECH, st.none()), max_size=5)


@settings(max_examples=80)
@given(TURNS)
def test_an_allergy_that_the_caller_never_names_is_never_touched(models, turns):
    case = Case(Call(tuple(turns), NOW), POLICY, [PENICILLIN], models)
    for proposal in pipeline.read(case, LocalExtractor()).proposals:
        assert proposal.target is None
        assert 0 < len(proposal.value) <= 300 and 0 <= proposal.confidence <= 1


@given(
    st.lists(
        st.builds(
            Turn, st.sampled_from(Speaker), st.builds(str.__mul__, SPEECH, st.integers(1, 20))
        )
    )
)
def test_every_word_is_in_one_exchange_of_bounded_size(turns):
    words = words_of(turns)
    exchanges = exchanges_in(words)
    assert [at for each in exchanges for at in range(each.start, each.end)] == list(
        range(len(words))
    )
    for start, reply, end in exchanges:
        assert [word.by_caller for word in words[start:end]] == [
            at >= reply for at in range(start, end)
        ]
        assert end - start <= 128


@given(st.integers(1, 12), st.data())
def test_stretches_never_overlap_or_cross_speakers(size, data):
    scores = st.floats(-9, 9, width=32)
    categories, tags = (
        data.draw(arrays(np.float32, (size, n), elements=scores)) for n in (3, len(Tag))
    )
    reply = data.draw(st.integers(0, size))
    found = stretches(categories, tags, [SpokenWord("a", at >= reply, 0, at) for at in range(size)])
    assert all(first.end <= second.start for first, second in pairwise(found))
    assert all(each.start < each.end and not each.start < reply < each.end for each in found)


@given(TURNS)
def test_taking_out_repeats_only_shortens_a_callers_turn_from_its_start(turns):
    for turn, line in zip(turns, without_repeats(turns), strict=True):
        assert turn.text.endswith(line)
        assert turn.speaker is Speaker.CALLER or line == turn.text


@pytest.mark.parametrize(
    ("said", "language", "value"),
    [
        ("um, i'm, i'm allergic to, uh, peanuts.", "en", "I'm allergic to peanuts"),
        ("shivon that's s i o b h a n", "en", "Siobhan"),
        ("Thackeray, T-H-A-C-K-E-R-A-Y", "en", "Thackeray"),
        ("k e double l y", "en", "Kelly"),
        ("tom underscore b eighty four at outlook dot co dot uk", "en", "tom_b84@outlook.co.uk"),
        ("ana punto ruiz arroba gmail punto com", "es", "ana.ruiz@gmail.com"),
        ("I work at the dot com firm", "en", "I work at the dot com firm"),
        ("flat two two one", "en", "Flat two two one"),
        ("tenho um cão", "pt", "Tenho um cão"),
        ("iPhone 15", "en", "iPhone 15"),
        ("blood group O-", "en", "Blood group O-"),
    ],
)
def test_a_value_is_tidied_and_nothing_that_matters_is_lost(said, language, value):
    assert tidy(said.split(), language) == value


@pytest.mark.parametrize(
    ("value", "held", "same"),
    [
        ("Quay street", "8 Quay Street", True),
        ("The twelve thousand", "£12,000", True),
        ("After 4", "Before 4", False),
        ("Hepatitis A", "Hepatitis B", False),
        ("Group O+", "Group O-", False),
        ("Evenings to mornings", "Prefers mornings to evenings", False),
        ("Mornings", "No mornings", False),
        ("Mondays", "Mondays and Fridays", False),
    ],
)
def test_only_a_true_part_of_a_held_value_adds_nothing(value, held, same):
    assert adds_nothing(value, held, Category("notes"), "en") is same


def test_every_pack_uses_only_the_keys_that_the_english_one_explains():
    english = packs._FILES["en"]
    for language, pack in packs._FILES.items():
        for section in pack.keys() - {"rank"}:
            assert pack[section].keys() <= english[section].keys(), language


def test_the_training_data_parses_and_leaves_the_test_trades_alone():
    trades = {trade.name.lower() for trade in corpus.read_files(["*/*"])}
    unread = Path(__file__).with_name("unread").glob("??-*.yaml")
    assert trades.isdisjoint(path.stem[3:].replace("-", " ") for path in unread)
