from datetime import UTC, datetime

import pytest

from tests.search.facts import ALLERGY, ANTIBIOTICS, SMALL_TALK, by_meaning, days_ago, store


@pytest.fixture(scope="module")
def regular(server):
    """A caller with thirty newer facts than the ones that the tests ask about. Read only."""
    api = server.new_workspace()
    api.publish()
    for category, value in [
        ("allergies", ALLERGY),
        ("allergies", "Cannot have peanuts"),
        ("usual doctor", "Dr. Osei"),
        ("f1", "Her solicitor is Mr Kowalczyk"),
        ("f2", "Her neighbour is Mr Fitzgerald"),
        ("f3", "Her carer is Zoë Muñoz"),
        ("f4", "Takes levothyroxine"),
    ]:
        api.write(category, value, since=days_ago(730))
    store(api, SMALL_TALK)
    return api


def test_an_allergy_from_two_years_ago_beats_thirty_newer_facts(regular):
    assert by_meaning(regular, ANTIBIOTICS) == ALLERGY


def test_thirty_facts_from_one_call_do_not_crowd_out_an_old_one(api):
    api.publish()
    api.write("allergies", ALLERGY, since=days_ago(730))
    store(api, SMALL_TALK, call_id="one-long-call")
    assert ALLERGY in api.values("can I get antibiotics at my morning appointment?")[:2]


def test_a_turn_recalls_a_fact_that_it_shares_no_word_with(regular):
    assert "Cannot have peanuts" in regular.values("which desserts can I eat?")


def test_a_bare_value_is_found_by_its_category(regular):
    assert by_meaning(regular, "who do I usually see?") == "Dr. Osei"


@pytest.mark.parametrize(
    ("heard", "fact"),
    [
        ("has kovalchik been in touch", "Her solicitor is Mr Kowalczyk"),
        ("it's about fitsjerald", "Her neighbour is Mr Fitzgerald"),
        ("is ossay there", "Dr. Osei"),
        ("ZOE MUNOZ", "Her carer is Zoë Muñoz"),
        ("I ran out of levothiroxin", "Takes levothyroxine"),
    ],
)
def test_a_misspelt_name_finds_its_fact(regular, heard, fact):
    assert by_meaning(regular, heard) == fact


def test_case_and_accents_change_no_score(regular):
    assert regular.recall("Is Zoë Muñoz coming?") == regular.recall("IS ZOE MUNOZ COMING?")


def test_six_facts_come_back_best_first_however_unrelated_the_query(regular):
    scores = [fact.score for fact in regular.recall("quantum chromodynamics").facts]
    assert len(scores) == 6
    assert scores == sorted(scores, reverse=True)


def test_a_higher_limit_only_adds_to_the_list(regular):
    few, many = (regular.values("the garden", limit=limit) for limit in (3, 100))
    assert len(many) == 37
    assert many[:3] == few


@pytest.mark.parametrize("query", ["x" * 4000, "word " * 800, "🙂 a", "31 February 0000", "漢字"])
def test_an_odd_query_is_still_answered(regular, query):
    assert len(regular.recall(query).facts) == 6


def test_a_replica_with_nothing_cached_gives_the_same_answer(regular, replica):
    assert regular.on(replica).recall(ANTIBIOTICS) == regular.recall(ANTIBIOTICS)


def test_a_date_in_the_query_picks_among_like_facts(api):
    api.publish()
    for month, town in enumerate(["Bath", "York", "Hull", "Ely"], 3):
        api.write("trips", f"Visited {town}", since=datetime(2024, month, 12, tzinfo=UTC))
    assert by_meaning(api, "where did I visit in April 2024?") == "Visited York"
    assert by_meaning(api, "where did I visit on 12 May, 2024?") == "Visited Hull"


def test_a_fact_is_lifted_by_a_good_one_from_the_same_call(api):
    api.publish()
    store(api, SMALL_TALK)
    store(api, ["The boiler broke down", "Was promised a refund"], call_id="complaint")
    assert "Was promised a refund" in api.values("it's about the boiler again")


def test_recency_breaks_a_tie(api):
    api.publish()
    api.write("f1", "Likes the window seat", since=days_ago(1))
    api.write("f2", "Likes the window seat", since=days_ago(400))
    assert [fact.entry.category for fact in api.recall("which seat?").facts] == ["f1", "f2"]
