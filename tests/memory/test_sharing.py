"""Agents that share their memory."""

import pytest

from regulars.v1 import memory_pb2, policy_pb2, workspace_pb2
from tests.support import as_caller, eventually, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import Reply, add, invalidate, update

GIVER, RECEIVER = "reception", "reminders"
KEPT = ["allergies", {"name": "doctor", "single": True}, "notes"]
PROTECTED = {"name": "diagnoses", "verified_only": True}


@pytest.fixture
def clinic(model_api):
    model_api.publish(GIVER, [*KEPT, PROTECTED], shared_with=[RECEIVER])
    model_api.publish(RECEIVER, ["reminder times"])
    return model_api


def gives(api, category, value, **fields):
    return api.write(category, value, agent=GIVER, **fields)


def heard(api, agent=RECEIVER, **fields):
    return sorted(api.values(agent=agent, limit=100, **fields))


def place_of(request, text):
    return next(n for n, held in enumerate(request.data["held"], 1) if text in str(held))


def verify(api, agent):
    proof = {"agent": agent, "caller": as_caller(NUMBER), "call_id": "c", "signed_in": True}
    api.memory.Verify(memory_pb2.VerifyRequest(**proof))


def test_the_receiver_recalls_facts_summaries_and_tasks_that_keep_their_agent(clinic, model):
    model.reply([add("allergies", "Latex", "allergic to latex")], "Booked.", ["Send the form"])
    clinic.remember("I'm allergic to latex", agent=GIVER)
    found = clinic.new_key("runtime", agents=[RECEIVER]).recall("gloves", agent=RECEIVER)
    entries = [found.facts[0].entry, found.last_summary, *found.open_tasks]
    assert [entry.value for entry in entries] == ["Latex", "Booked.", "Send the form"]
    assert {(entry.agent, entry.quote) for entry in entries} == {(GIVER, "")}
    assert all(entry.value in found.block for entry in entries)
    assert heard(clinic, caller="+34600999999") == []


def test_sharing_is_one_way_and_is_not_passed_on(clinic):
    clinic.publish(RECEIVER, ["reminder times"], shared_with=["sales"])
    clinic.publish("sales")
    gives(clinic, "allergies", "Latex")
    clinic.write("reminder times", "Mornings", agent=RECEIVER)
    assert heard(clinic) == ["Latex", "Mornings"]
    assert heard(clinic, GIVER) == ["Latex"]
    assert heard(clinic, "sales") == ["Mornings"]


@pytest.mark.parametrize("how", ["unshared", "switched off"])
def test_ending_the_grant_ends_the_access_on_every_replica(clinic, model_replica, how):
    gives(clinic, "allergies", "Latex")
    apis = clinic, clinic.on(model_replica)
    assert [heard(api) for api in apis] == [["Latex"]] * 2
    if how == "unshared":
        clinic.publish(GIVER, KEPT)
    else:
        clinic.policy.SwitchAgent(policy_pb2.SwitchAgentRequest(agent=GIVER, enabled=False))
    assert [heard(api) for api in apis] == [[]] * 2


def test_a_shared_fact_follows_the_person_on_the_line(clinic):
    gives(clinic, "allergies", "Latex")
    gives(clinic, "allergies", "Nuts", caller={"number": NUMBER, "person": "Mark"})
    assert heard(clinic) == ["Latex"]
    assert heard(clinic, query="Hi, this is Mark") == ["Nuts"]


def test_the_givers_protection_needs_the_receivers_own_call_to_be_verified(clinic):
    gives(clinic, "diagnoses", "Asthma")
    verify(clinic, GIVER)
    assert heard(clinic, call_id="c") == []
    verify(clinic, RECEIVER)
    assert heard(clinic, call_id="c") == ["Asthma"]


def test_the_receivers_own_protection_applies_too(clinic):
    clinic.publish(RECEIVER, [{"name": "allergies", "verified_only": True}])
    gives(clinic, "allergies", "Latex")
    assert heard(clinic) == []


def test_the_receivers_forget_keeps_out_categories_and_topics(clinic, model):
    clinic.publish(RECEIVER, ["reminder times"], forget=["allergies", "payments"])
    gives(clinic, "allergies", "Latex")
    gives(clinic, "notes", "Owes 200 euros on an unpaid invoice")
    gives(clinic, "", "Chase the overdue payment", kind="KIND_TASK")
    gives(clinic, "notes", "Keeps bees")

    def settled():
        found = clinic.recall(agent=RECEIVER)
        assert not any(word in str(found) for word in ("Latex", "Owes", "Chase"))
        return not found.degraded and "Keeps bees" in found.block

    eventually(settled, 60)
    clinic.remember("Hello", agent=RECEIVER)
    assert "bees" in model.requests[-1].text and "Owes" not in model.requests[-1].text


def test_the_receivers_call_updates_and_closes_the_givers_entries(clinic, model):
    clinic.publish(GIVER, KEPT, shared_with=[RECEIVER])
    gives(clinic, "doctor", "Dr. Vega")
    gives(clinic, "", "Confirm the visit", kind="KIND_TASK")
    model.default = lambda request: Reply.of(
        [
            update(place_of(request, "Vega"), "doctor", "Dr. Kim"),
            invalidate(place_of(request, "Confirm"), "I confirm the visit"),
        ]
    )
    answer = clinic.remember("I confirm the visit. I see Dr. Kim now.", agent=RECEIVER)
    assert {each.entry.agent for each in answer.operations} == {GIVER}
    own = clinic.recall(agent=GIVER)
    assert [(f.entry.value, f.entry.quote) for f in own.facts] == [("Dr. Kim", "")]
    assert not own.open_tasks


def test_the_receivers_call_adds_nothing_new_to_the_givers_memory(clinic, model):
    gives(clinic, "allergies", "Latex")
    model.reply([add("allergies", "Nuts")], "Rang.")
    answer = clinic.remember("Nuts as well", agent=RECEIVER)
    assert [each.reason for each in answer.refusals] == [memory_pb2.REFUSAL_REASON_OUTSIDE_POLICY]
    assert heard(clinic, GIVER) == ["Latex"]
    assert not clinic.recall(agent=GIVER).HasField("last_summary")


def test_an_unverified_call_neither_shows_its_model_a_protected_fact_nor_changes_it(clinic, model):
    gives(clinic, "diagnoses", "Asthma")
    model.reply([invalidate(1, "I'm cured"), add("diagnoses", "cured")])
    assert not clinic.remember("I'm cured", agent=RECEIVER).operations
    assert "Asthma" not in model.requests[-1].text


def test_an_update_obeys_the_givers_forget(clinic, model):
    clinic.publish(GIVER, KEPT, forget=["payments"], shared_with=[RECEIVER])
    gives(clinic, "notes", "Keeps bees")
    owes = "I owe 200 euros on an unpaid invoice"
    model.reply([update(1, "notes", owes)])
    clinic.remember(owes, agent=RECEIVER)
    assert heard(clinic, GIVER) == ["Keeps bees"]


def test_a_grant_that_ends_while_a_call_is_read_stops_its_changes(clinic, model):
    gives(clinic, "doctor", "Dr. Vega")
    gate = model.reply([update(1, "doctor", "Dr. Kim")], gated=True)
    request = memory_pb2.RememberRequest(
        agent=RECEIVER,
        caller=as_caller(NUMBER),
        call_id="c",
        turns=[{"speaker": "SPEAKER_CALLER", "text": "I see Dr. Kim now"}],
    )
    answer = clinic.memory.Remember.future(request)
    gate.wait_for_request()
    clinic.publish(GIVER, KEPT)
    gate.open()
    assert "Vega" not in str(answer.result())
    assert heard(clinic, GIVER) == ["Dr. Vega"]


def test_a_replay_after_the_grant_has_ended_shows_nothing_of_the_giver(clinic, model):
    gives(clinic, "allergies", "Latex")
    model.reply([invalidate(1, "no allergy now")])
    assert "Latex" in str(clinic.remember("I have no allergy now", agent=RECEIVER, call_id="c"))
    clinic.publish(GIVER, KEPT)
    assert "Latex" not in str(clinic.remember("I have no allergy now", agent=RECEIVER, call_id="c"))


def test_where_both_hold_a_field_with_one_value_the_later_is_recalled(clinic):
    clinic.publish(RECEIVER, KEPT)
    for agent, doctor in ((RECEIVER, "Dr. Vega"), (GIVER, "Dr. Kim")):
        clinic.write("doctor", doctor, agent=agent)
        clinic.write("allergies", "Latex", agent=agent)
    assert heard(clinic) == ["Dr. Kim", "Latex"]


def test_a_reset_is_still_of_one_agents_memory_and_a_hold_still_stops_it(clinic):
    gives(clinic, "allergies", "Latex")
    clinic.write("reminder times", "Mornings", agent=RECEIVER)
    assert clinic.reset(agent=RECEIVER).facts == 1
    assert heard(clinic) == ["Latex"]

    holding = workspace_pb2.PlaceHoldRequest(caller=as_caller(NUMBER), reason="a claim")
    hold = clinic.workspace.PlaceHold(holding).hold
    with refused("FAILED_PRECONDITION", reason="LEGAL_HOLD"):
        clinic.reset(agent=GIVER)
    clinic.workspace.ReleaseHold(workspace_pb2.ReleaseHoldRequest(id=hold.id))
    clinic.reset(agent=GIVER)
    assert heard(clinic) == []


def test_a_reset_of_the_giver_during_the_receivers_call_is_not_undone(clinic, model):
    gives(clinic, "doctor", "Dr. Vega")
    clinic.recall(agent=RECEIVER, call_id="c")
    clinic.reset(agent=GIVER)
    model.reply([add("doctor", "Dr. Vega")])
    clinic.remember("I see Dr. Vega", agent=RECEIVER, call_id="c")
    assert heard(clinic, GIVER) == []


def test_a_list_typed_on_one_line_is_split_and_a_bad_name_is_refused(clinic):
    clinic.publish(GIVER, KEPT, shared_with=["reminders, sales"], forget=["payments; politics"])
    policy = clinic.policy.GetPolicy(policy_pb2.GetPolicyRequest(agent=GIVER)).production.policy
    assert (policy.shared_with, policy.forget) == (["reminders", "sales"], ["payments", "politics"])
    with refused("INVALID_ARGUMENT", "shared_with"):
        clinic.publish(GIVER, KEPT, shared_with=["Not A Slug"])
