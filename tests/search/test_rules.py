"""The pure parts of ranking."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars_service.domain.entry import Entry, Kind
from regulars_service.language.detection import spoken_in
from regulars_service.rules.ranking.dates import period_in
from regulars_service.rules.ranking.score import Ranker, best
from regulars_service.rules.ranking.statement import statement
from regulars_service.rules.ranking.words import Wording

NOW = datetime(2026, 6, 15, 12, tzinfo=UTC)
values = st.text(st.characters(exclude_characters="\0", codec="utf-8"), min_size=1, max_size=40)


def fact(value, category="f1", call_id=""):
    return Entry("", "", Kind.FACT, category, value, NOW, NOW, NOW, call_id=call_id)


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (["Es alérgica a la penicilina"], "es"),
        (["QUIERO UNA CITA PARA MAÑANA"], "es"),
        (["Me he cambiado a la tienda de Chamberí que es nueva"], "es"),
        (["Ich möchte einen Termin"], "de"),
        (["Je voudrais un rendez-vous"], "fr"),
        (["Eu gostaria de marcar uma consulta"], "pt"),
        (["У неё аллергия"], "ru"),
        (["Maria de la Cruz"], "en"),
        (["Los Angeles"], "en"),
        (["Lives in El Paso with her son, Mr Muñoz"], "en"),
        (["Likes the café", "Has a dog", "Is a nurse", "Has a son", "On foot", "Es de aquí"], "en"),
        (["12345", ""], "en"),
        (["de4la9que+el/los2para7con0una", "es3de/la+que5el"], "en"),
    ],
)
def test_a_language_is_named_only_on_clear_signs(texts, language):
    assert spoken_in(texts) == language


@pytest.mark.parametrize(
    ("query", "start", "days"),
    [
        ("on 3 March 2024", date(2024, 3, 3), 1),
        ("March 3rd, 2024", date(2024, 3, 3), 1),
        ("the 3rd of March", date(2026, 3, 3), 1),
        ("el 3 de marzo de 2024", date(2024, 3, 3), 1),
        ("back in November", date(2025, 11, 1), 30),
        ("30 February 2024", date(2024, 2, 1), 29),
        ("what I said last week", date(2026, 6, 1), 12),
    ],
)
def test_a_date_is_read_as_people_say_it(query, start, days):
    period = period_in(query, NOW)
    assert (period.start.date(), period.end - period.start) == (start, timedelta(days))


@pytest.mark.parametrize("query", ["May I book for 2?", "this is April Jones", "we march on"])
def test_a_month_s_name_alone_is_no_date(query):
    assert period_in(query, NOW) is None


@pytest.mark.parametrize(
    ("category", "text"),
    [("usual_doctor", "usual doctor: Vega"), ("firstName", "first name: Vega"), ("f12", "Vega")],
)
def test_a_category_is_context_unless_it_is_a_code(category, text):
    assert statement(fact("Vega", category)) == text


@pytest.mark.parametrize(
    ("language", "texts", "query"),
    [
        ("en", ["Enjoys running", "Has a cat"], "I run"),
        ("es", ["Prefiere las inyecciones", "Tiene un gato"], "una INYECCION"),
        ("zh", ["对青霉素过敏", "喜欢早上"], "青霉素"),
    ],
)
def test_words_match_by_their_language_s_stems(language, texts, query):
    first, second = Wording(texts, language).shares(query)
    assert first > second == 0


def test_a_rare_word_counts_for_more_than_a_common_one_and_a_phrase_for_more_still():
    texts = ["red car", "red van", "red bus", "blue bike", "bike, red", "red bike"]
    car, _, _, bike, apart, phrase = Wording(texts, "en").shares("red bike")
    assert 0 < car < bike < apart < phrase


def test_an_ordinary_word_is_not_taken_for_its_neighbour():
    assert not Wording(["likes the motel", "keeps bees"], "en").shares("model beer").any()


@given(st.lists(values, min_size=1, max_size=8), st.text(max_size=60))
def test_any_text_gives_each_fact_a_finite_score_whatever_their_order(texts, query):
    def scores(some):
        return Ranker([fact(text) for text in some], some, "en").by_words(query, NOW)

    assert np.isfinite(scores(texts)).all()
    assert np.allclose(scores(texts), scores(texts[::-1])[::-1])


@given(st.lists(st.tuples(st.integers(-99, 99), st.sampled_from("abc")), min_size=2, max_size=30))
def test_support_from_a_call_never_unseats_the_two_best_facts(facts):
    ranker = Ranker([fact("x", call_id=call) for _, call in facts], ["x"] * len(facts), "en")
    likeness = np.array([points / 100 for points, _ in facts], np.float32)
    lifted = ranker.with_meaning(np.zeros(len(facts)), likeness)
    assert sorted(likeness[lifted.argsort()[-2:]]) == sorted(likeness)[-2:]


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), max_size=80), st.integers(1, 10))
def test_the_choice_is_every_pinned_fact_and_then_the_best_of_the_rest(facts, limit):
    points = np.array([score for score, _ in facts], float)
    pinned = {place for place, (_, is_pinned) in enumerate(facts) if is_pinned and place < 5}
    ranked = sorted(range(len(facts)), key=lambda place: (points[place], place), reverse=True)
    others = [place for place in ranked if place not in pinned]
    assert best(points, pinned, limit) == [p for p in ranked if p in pinned] + others[:limit]
