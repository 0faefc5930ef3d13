"""Facts that end by themselves. `python -m tests.remember.test_expiry unread` prints the totals."""

import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml

from regulars_service.rules.endings import own_end
from tests.faults.mirror import Mirror, counted_facts, whole_history
from tests.search.facts import days_ago
from tests.support import eventually, refused
from tests.support.scripted_model import add

LANGUAGES = ("en", "es", "pt", "fr", "de")
# A Wednesday, already Thursday in Tokyo.
SAID_AT = datetime(2026, 3, 11, 20, tzinfo=UTC)


def totals(half):
    counts = Counter()
    for case in yaml.safe_load((Path(__file__).parent / f"endings/{half}.yaml").read_text()):
        said_at = datetime(2031, 3, 12, 12, tzinfo=UTC)
        end = own_end(case["fact"], case["category"], said_at, case["language"])
        day = end and str((end - timedelta(1)).date())
        verdict = "right" if day == case["ends"] else "wrong" if day else "missed"
        language = "read" if case["language"] in LANGUAGES else "other"
        counts[language, "with an end" if case["ends"] else "with none", verdict] += 1
    return counts


def teach(api, model, category, value, **fields):
    model.reply([add(category, value)])
    return api.remember(value, **fields).operations[0].entry


def test_ends_are_read_as_well_as_the_manual_says():
    counts = totals("unread")
    assert counts["read", "with an end", "right"] >= 35, counts
    assert sum(n for (*_, verdict), n in counts.items() if verdict == "wrong") == 0, counts


@pytest.mark.parametrize(
    ("zone", "date", "end"),
    [("UTC", "2026-03-12", "2026-03-13T00"), ("Asia/Tokyo", "2026-03-13", "2026-03-13T15")],
)
def test_a_fact_is_stored_with_its_date_and_ends_after_that_day(model_api, model, zone, date, end):
    model_api.publish()
    fields = {"started_at": SAID_AT, "time_zone": zone}
    entry = teach(model_api, model, "preferences", "Away until tomorrow", **fields)
    assert date in entry.value and "tomorrow" not in entry.value
    assert entry.holds_until.ToJsonString().startswith(end)
    assert model_api.values() == []


def test_the_built_in_reader_gives_a_course_of_tablets_its_end(api):
    api.publish(remember=["medications", "allergies"])
    api.remember("I'm on amoxicillin until Friday.")
    (fact,) = api.recall().facts
    assert timedelta() < fact.entry.holds_until.ToDatetime(UTC) - days_ago(0) <= timedelta(8)
    assert ", until 20" in api.recall().block


def test_no_words_end_an_allergy(model_api, model):
    model_api.publish()
    entry = teach(model_api, model, "allergies", "No nuts until Friday", started_at=SAID_AT)
    assert not entry.HasField("holds_until")


def test_a_category_expires_and_the_fact_goes_to_history_on_every_replica(api, replica):
    api.publish(remember=[{"name": "symptoms", "expires_after": timedelta(days=1)}])
    api.write("symptoms", "Toothache", since=days_ago(1) + timedelta(seconds=3))
    api.write("symptoms", "Swelling")
    assert "Swelling" in api.on(replica).values()
    eventually(lambda: api.values() == api.on(replica).values() == ["Swelling"])

    eventually(lambda: counted_facts(api) == 1, 90)
    history = whole_history(api)
    assert [(e.value, e.superseded) for e in history] == [("Toothache", True), ("Swelling", False)]
    assert Mirror().catch_up(api).differences(history) == []


def test_saying_a_fact_again_renews_it_and_an_expired_one_can_be_taught_anew(model_api, model):
    model_api.publish(remember=[{"name": "symptoms", "expires_after": timedelta(days=30)}])
    model_api.write("symptoms", "Toothache", since=days_ago(29))
    model_api.write("symptoms", "Swelling", since=days_ago(31))
    model.reply([add("symptoms", "Toothache"), add("symptoms", "Swelling")])
    model_api.remember("Toothache and swelling")
    ends = [fact.entry.holds_until.ToDatetime(UTC) for fact in model_api.recall().facts]
    assert len(ends) == 2 and min(ends) > days_ago(-29)


def test_a_negative_life_is_refused(api):
    with refused("INVALID_ARGUMENT", "expires_after"):
        api.publish(remember=[{"name": "symptoms", "expires_after": timedelta(days=-1)}])


if __name__ == "__main__":
    print(*sorted(totals(sys.argv[1]).items()), sep="\n")
