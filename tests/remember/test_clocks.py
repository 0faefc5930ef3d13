"""A client whose clock is wrong loses nothing and revives nothing."""

from datetime import UTC, datetime, timedelta

import pytest

from regulars.v1 import memory_pb2 as pb
from tests.remember.outcomes import done, dropped, history, outcome
from tests.support.scripted_model import Reply, add

ERRORS = {
    "ten minutes behind": timedelta(minutes=-10),
    "a year behind": timedelta(days=-365),
    "five seconds ahead": timedelta(seconds=5),
    "two days ahead": timedelta(days=2),
}


@pytest.fixture(autouse=True)
def keeps_the_nickname(clinic, model):
    clinic.publish(remember=[{"name": "nickname", "single": True}])
    model.default = lambda asked: Reply.of([add("nickname", asked.caller_turns[0])])


class Call:
    """It shows its clock's error to the server by a Recall, or by `sent_at`."""

    def __init__(self, api, error, evidence):
        self.api, self.error, self.evidence = api, error, evidence
        self.started_at = datetime.now(UTC) + error
        self.id = f"call-{self.started_at}"
        if evidence == "recall":
            api.recall(call_id=self.id)

    def hang_up(self, name):
        sent_at = datetime.now(UTC) + self.error if self.evidence == "sent_at" else None
        return self.api.remember(name, call_id=self.id, started_at=self.started_at, sent_at=sent_at)


@pytest.mark.parametrize("evidence", ["recall", "sent_at"])
@pytest.mark.parametrize("error", ERRORS.values(), ids=ERRORS)
def test_calls_count_in_the_order_that_they_really_began(clinic, error, evidence):
    older = Call(clinic, error, evidence)
    for _ in range(5):
        clinic.remember("Anna")
    assert dropped(older.hang_up("Hannah")) == ["stale"]
    assert done(Call(clinic, error, evidence).hang_up("Ana")) == [("update", "Ana")]
    assert abs(history(clinic)[0].since.ToDatetime(UTC) - datetime.now(UTC)) < timedelta(minutes=1)
    assert done(clinic.remember("Anya")) == [("update", "Anya")]


@pytest.mark.parametrize("evidence", ["recall", "sent_at"])
@pytest.mark.parametrize("error", ERRORS.values(), ids=ERRORS)
def test_a_reset_stops_the_calls_that_began_before_it_and_no_others(clinic, error, evidence):
    before = Call(clinic, error, evidence)
    for _ in range(5):
        clinic.remember("Anna")
    clinic.reset()
    assert outcome(before.hang_up("Anna")) == "erased"
    assert done(Call(clinic, error, evidence).hang_up("Ana")) == [("add", "Ana")]


def test_a_recall_on_one_replica_is_enough_to_date_a_call_with_no_start(clinic, model_replica):
    clinic.on(model_replica).recall(call_id="live")
    clinic.reset()
    named_better = {"id": "u1", "number": "+34600123456"}
    assert outcome(clinic.remember("Ana", call_id="live", caller=named_better)) == "erased"


@pytest.mark.parametrize("error", [timedelta(minutes=-10), timedelta(days=2), timedelta(days=9e5)])
def test_with_nothing_to_show_its_error_a_call_still_counts_and_outranks_no_later_one(
    clinic, error
):
    clinic.remember("Anna")
    assert done(clinic.remember("Ana", started_at=datetime.now(UTC) + error)) == [("update", "Ana")]
    turn = pb.Turn(speaker="SPEAKER_CALLER", text="Anya", at=datetime.now(UTC) + abs(error))
    assert done(clinic.remember(turn)) == [("update", "Anya")]
    assert done(clinic.remember("Hannah")) == [("update", "Hannah")]


def test_two_starts_on_a_clients_clock_are_compared_as_they_are(clinic):
    now = datetime.now(UTC)
    clinic.remember("Ana", started_at=now - timedelta(minutes=4))
    assert dropped(clinic.remember("Anna", started_at=now - timedelta(minutes=8))) == ["stale"]
