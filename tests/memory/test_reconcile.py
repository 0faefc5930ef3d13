from collections import Counter
from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from regulars.v1 import memory_pb2 as pb
from regulars_service.domain.call import Proposal
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Op
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Category, Policy
from regulars_service.domain.text import statement_key
from regulars_service.rules.reconcile import Author, Draft, Room
from tests.support import as_caller
from tests.support.api import NUMBER
from tests.support.scripted_model import update

START = datetime(2026, 1, 1, tzinfo=UTC)
MEMORY = Memory("workspace", "clinic", "", Caller("u1"))
POLICY = Policy(
    remember=(Category("any"), Category("one", single=True), Category("shut", verified_only=True))
)
QUOTA = 4
statements = st.tuples(
    st.sampled_from(Op),
    st.sampled_from(["any", "one", "shut"]),
    st.sampled_from(["Vega", "vega.", "Osei", "Lind"]),
    st.integers(0, 9),
)
calls = st.tuples(st.integers(0, 9), st.booleans(), st.lists(statements, max_size=5))


@given(st.lists(calls, max_size=8))
def test_no_order_of_calls_breaks_the_memorys_rules(sequence):
    held = []
    for number, (day, verified, said) in enumerate(sequence):
        author = Author(START + timedelta(days=day), f"call {number}", verified)
        now = START + timedelta(days=100 + number)
        draft = Draft(MEMORY, "", POLICY, author, Room(QUOTA - len(held), 99), now, list(held))
        for op, category, value, pick in said:
            target = held[pick % len(held)] if held and op is not Op.ADD else None
            category = target.category if target else category
            draft.apply(Proposal(op, category=category, value=value, target=target))

        gone = [entry for entry in held if entry not in draft.held]
        assert all(entry.stated_at <= author.at for entry in gone)
        touched = [change.operation.entry for change in draft.changes]
        assert verified or all(entry.category != "shut" for entry in gone + touched)
        assert all(c.old.ended_at >= c.old.since for c in draft.changes if c.old)
        held = draft.held
        assert len(held) <= QUOTA
        assert Counter(entry.category for entry in held)["one"] <= 1
        assert len({(e.category, statement_key(e.value)) for e in held}) == len(held)


def test_a_call_supersedes_what_an_owner_wrote_during_it_but_not_after(model_api, model):
    api = model_api
    api.publish()
    call = {"started_at": datetime.now(UTC) - timedelta(minutes=5)}
    switch = [update(1, "usual doctor", "Dr. Osei")]
    caller = as_caller(NUMBER)
    api.memory.Verify(pb.VerifyRequest(agent="clinic", caller=caller, call_id="c", signed_in=True))
    api.write("usual doctor", "Dr. Vega")
    model.reply(switch)
    api.remember("I see Dr. Osei now", call_id="c", **call)
    assert api.values() == ["Dr. Osei"]

    model.fail(400)
    api.remember("I see Dr. Osei now", call_id="retried", **call)
    api.write("usual doctor", "Dr. Lind", replace=True)
    model.reply(switch)
    refusals = api.remember("I see Dr. Osei now", call_id="retried", **call).refusals
    assert [refusal.reason for refusal in refusals] == [pb.REFUSAL_REASON_STALE]
    assert api.values() == ["Dr. Lind"]
