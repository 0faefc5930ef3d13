"""A checker that can't fail proves nothing, so each is fed what it should catch."""

from collections import Counter
from math import inf

import pytest

from regulars.v1 import entry_pb2, memory_pb2
from tests.faults import sequences, stories
from tests.faults.journal import SINGLE, Ending, Journal, Recalled, Refusal, Stored, Written
from tests.faults.mirror import Mirror
from tests.faults.oracle import Oracle, Selection

LATEX, VEGA, OSEI = (
    Stored("ana", "likes", "latex"),
    Stored("ana", SINGLE, "vega", superseded=True),
    Stored("ana", SINGLE, "osei"),
)


def violations(
    history=(LATEX, VEGA, OSEI), counted=None, recalls=(), endings=(), refusals=(), queued=()
):
    """Ana has an allergy and changed her doctor by second 6. Ben was erased by second 10."""
    journal = Journal(
        [
            Written("ana", "likes", "latex", sent=1, acknowledged=2, predates=2),
            Written("ana", SINGLE, "vega", sent=3, acknowledged=4, predates=4),
            Written("ana", SINGLE, "osei", sent=5, acknowledged=6, predates=6),
            Written("ben", "likes", "golf", sent=7, acknowledged=8, predates=8),
            Written("ben", "likes", "late call", sent=8, predates=8),
            Written("ana", "likes", "refused", sent=8, refused=True),
            *queued,
        ],
        [
            Ending("ana", sent=5, category=SINGLE, but="osei", acknowledged=6, over=6),
            Ending("ben", sent=9, acknowledged=10, over=10),
            *endings,
        ],
        list(recalls),
        list(refusals),
        list(queued),
    )
    journal.queue_is_empty(20)
    current = sum(not row.superseded for row in history)
    return journal.check(history, current if counted is None else counted)[0]


def recall(caller, at, *facts):
    return {"recalls": [Recalled(caller, at, at + 0.1, list(facts))]}


@pytest.mark.parametrize(
    "case",
    [
        {},
        recall("ana", 5.5, "latex", "vega"),
        recall("ana", 5.5, "latex", "osei"),
        recall("ben", 9.5, "golf"),
        recall("ben", 9.5),
        {"refusals": [Refusal("ben", began=8, answered=11)]},
        # A Reset that got no answer may have happened at any time since.
        {"history": [], "endings": [Ending("ana", sent=0, over=inf)]},
    ],
)
def test_whatever_could_have_happened_passes(case):
    assert violations(**case) == []


@pytest.mark.parametrize(
    ("case", "complaint"),
    [
        ({"history": [VEGA, OSEI]}, "had to be stored"),
        ({"history": [LATEX, OSEI]}, "had to be stored"),
        ({"history": [], "endings": [Ending("ana", 0, acknowledged=0.5, over=0.5)]}, "be stored"),
        ({"history": [LATEX, VEGA, VEGA, OSEI]}, "doubled"),
        ({"history": [LATEX, VEGA, OSEI, Stored("ben", "likes", "golf", True)]}, "be erased"),
        ({"history": [LATEX, VEGA, OSEI, Stored("ben", "likes", "late call")]}, "be erased"),
        ({"history": [LATEX, VEGA, OSEI, Stored("ana", "likes", "refused")]}, "never written"),
        ({"history": [LATEX, Stored("ana", SINGLE, "vega"), OSEI]}, "two values"),
        ({"history": [Stored("ana", "likes", "latex", True), VEGA, OSEI]}, "had to show"),
        ({"counted": 3}, "miscounted"),
        ({"queued": [Written("ana", "likes", "waited", sent=8)]}, "had to be stored"),
        ({"refusals": [Refusal("ben", began=11, answered=12)]}, "met a Reset"),
        (recall("ana", 7, "latex", "vega"), "had to omit"),
        (recall("ben", 11, "golf"), "had to omit"),
        (recall("ana", 7, "osei"), "had to show"),
        (recall("ben", 8.5, "golf", "latex"), "never written for ben"),
    ],
)
def test_a_broken_promise_is_caught(case, complaint):
    assert any(complaint in violation for violation in violations(**case))


def test_a_copy_that_missed_or_repeated_an_event_differs():
    first = entry_pb2.Entry(id="1", value="vega")
    second = entry_pb2.Entry(id="2", value="osei", corrected_from="1")
    added = memory_pb2.WatchResponse(operation={"op": "OP_ADD", "entry": first})
    updated = memory_pb2.WatchResponse(operation={"op": "OP_UPDATE", "entry": second})
    history = [entry_pb2.Entry(id="1", value="vega", superseded=True), second]

    def differences(events, history):
        mirror = Mirror()
        for event in events:
            mirror.apply(memory_pb2.WatchResponse.FromString(event.SerializeToString()))
        return mirror.differences(history)

    assert not differences([added, updated], history)
    assert differences([added], history)
    assert differences([updated, added], history)
    assert differences([added, updated, updated], history)
    assert differences([added, updated], [])


def test_the_state_machine_notices_an_oracle_that_the_service_disagrees_with(model_server, model):
    class NeverReplaces(Oracle):
        def _end(self, rows, call, time):
            pass

    report = sequences.run([model_server], model, seed=1, examples=20, oracle=NeverReplaces)
    assert "the service has" in report.violations[0]


@pytest.mark.parametrize(
    ("story", "rule", "broken"),
    [
        ("THREAD", "_unread", lambda self, message: list(message.turns)),
        ("LATE_CALL", "_is_older", lambda self, time, other: False),
        ("OLD_WRITE", "_ended_later", lambda self, row: []),
        ("SLOW_CLOCK", "_corrected", lambda self, call, at, arrived: at),
        ("GREETED", "_start", lambda self, call, arrived: call.started_at),
        ("OUTAGE", "waiting", lambda self, line: self.queue[-1:]),
        ("NOTE_UNDER_AN_ID", "select", lambda self, agent, who: Selection(agent, [who])),
        ("UNPROTECTED", "publish", lambda self, agent, new: self.policies.update({agent: new})),
    ],
)
def test_an_oracle_with_one_rule_broken_is_caught(model_server, model, story, rule, broken):
    def tell(oracle):
        machine = sequences.Machine([model_server], model, oracle(), Counter())
        stories.tell(machine, getattr(stories, story))

    tell(Oracle)
    with pytest.raises(AssertionError, match="the service has"):
        tell(type("Broken", (Oracle,), {rule: broken}))
