"""An owner puts misfiled entries right, and a copy that follows Watch keeps up."""

import pytest

from regulars.v1 import contact_pb2, memory_pb2, workspace_pb2
from tests.faults.mirror import Mirror, counted_facts, whole_history
from tests.households.test_people import held, person
from tests.support import refused
from tests.support.api import AGENT, NUMBER
from tests.support.scripted_model import add

POLICY = [
    "allergies",
    "medications",
    {"name": "doctor", "single": True},
    {"name": "born", "type": "VALUE_TYPE_DATE"},
    {"name": "diagnoses", "verified_only": True},
]


@pytest.fixture
def clinic(model_api):
    """After the test, a copy that was kept from before the move must equal the history."""
    model_api.publish(remember=POLICY, forget=["payments"])
    model_api.mirror = Mirror()
    yield model_api
    history = whole_history(model_api)
    assert model_api.mirror.catch_up(model_api).differences(history) == []
    assert Mirror().catch_up(model_api).differences(history) == []
    assert counted_facts(model_api) == sum(e.kind == 1 and not e.superseded for e in history)


def move(api, entry, **fields):
    api.mirror.catch_up(api)
    return api.memory.Move(memory_pb2.MoveRequest(agent=AGENT, id=entry.id, **fields))


def join(api, stays, goes):
    api.mirror.catch_up(api)
    request = contact_pb2.JoinPeopleRequest(caller=person(stays), other_person=goes)
    return api.contacts.JoinPeople(request).contact


def taught(api, model, category, value):
    model.reply([add(category, value)])
    return api.remember(f"It is {value}").operations[0].entry


def test_a_fact_moves_to_another_person_with_its_date_call_and_quote(clinic, model):
    clinic.write("allergies", "latex")
    entry = taught(clinic, model, "medications", "metformin")
    assert held(clinic) == ["latex", "metformin"]
    moved = move(clinic, entry, person="Mark").entry
    assert (moved.since, moved.call_id, moved.quote) == (entry.since, entry.call_id, entry.quote)
    assert (held(clinic), held(clinic, "Mark")) == (["latex"], ["metformin"])
    assert not clinic.recall("diabetes tablets", caller=person("Mark")).degraded

    move(clinic, moved, person="")
    assert (held(clinic), held(clinic, "Mark")) == (["latex", "metformin"], [])


def test_a_fact_moves_to_another_category(clinic, model):
    move(clinic, taught(clinic, model, "allergies", "amoxicillin"), category="Medications")
    (fact,) = clinic.recall().facts
    assert (fact.entry.category, fact.entry.value) == ("medications", "amoxicillin")


@pytest.mark.parametrize("where", [{"person": "Mark"}, {"category": "medications"}])
def test_what_the_misfiled_fact_replaced_holds_again(clinic, model, where):
    clinic.write("doctor", "Dr. Vega")
    moved = move(clinic, taught(clinic, model, "doctor", "Dr. Kim"), **where)
    assert moved.restored.value == "Dr. Vega"
    assert [f.entry.value for f in clinic.recall().facts if f.entry.category == "doctor"] == [
        "Dr. Vega"
    ]


def test_a_move_makes_no_duplicate_and_does_not_undo_something_newer(clinic):
    old, twin = clinic.write("doctor", "Dr. Vega"), clinic.write("allergies", "latex")
    for category, value in (("doctor", "Dr. Kim"), ("allergies", "Latex")):
        clinic.write(category, value, caller=person("Mark"))
    assert move(clinic, old, person="Mark").entry.superseded
    assert not move(clinic, twin, person="Mark").entry.superseded
    assert [value.lower() for value in held(clinic, "Mark")] == ["dr. kim", "latex"]


@pytest.mark.parametrize("route", [("diagnoses", "allergies"), ("allergies", "diagnoses")])
def test_a_move_never_leaves_a_protected_fact_open(clinic, route):
    assert move(clinic, clinic.write(route[0], "asthma"), category=route[1]).entry.verified_only
    assert held(clinic) == []


@pytest.mark.parametrize("where", [{}, {"category": "payments"}, {"category": "born"}])
def test_a_move_that_cannot_be_made_changes_nothing(clinic, where):
    entry = clinic.write("allergies", "latex")
    with pytest.raises(Exception, match=r"INVALID_ARGUMENT|FAILED_PRECONDITION"):
        move(clinic, entry, **where)
    assert [fact.entry.id for fact in clinic.recall().facts] == [entry.id]


def test_a_moved_fact_is_erased_and_held_with_its_new_person(clinic):
    clinic.write("allergies", "latex")
    move(clinic, clinic.write("medications", "metformin"), person="Mark")
    assert clinic.reset(caller=person("Mark")).facts == 1
    assert held(clinic) == ["latex"]


def test_two_who_are_one_are_joined_and_either_name_finds_them(clinic):
    clinic.write("doctor", "Dr. Vega", caller=person("Rebecca Hale"))
    clinic.write("allergies", "latex", caller=person("Rebecca Hale"))
    clinic.write("doctor", "Dr. Kim", caller=person("Rebecca Thornton"))
    clinic.write("allergies", "latex", caller=person("Rebecca Thornton"))
    assert join(clinic, "Rebecca Hale", "Rebecca Thornton").facts == 2
    assert held(clinic, "Rebecca Hale") == held(clinic, "Rebecca Thornton") == ["Dr. Kim", "latex"]
    assert len(clinic.recall().people) == 1


def test_after_a_join_a_call_with_no_name_still_finds_the_first_person(clinic):
    clinic.write("allergies", "latex")
    clinic.write("medications", "metformin", caller=person("Vito"))
    join(clinic, "Vito", "")
    assert held(clinic) == held(clinic, "Vito") == ["latex", "metformin"]


def test_a_join_keeps_the_credential_and_the_hold_of_the_one_who_goes(clinic):
    clinic.write("allergies", "latex")
    clinic.write("diagnoses", "gout", caller=person("Vito"))
    whose = {"agent": AGENT, "caller": person("Vito"), "secret": "blue heron"}
    clinic.contacts.SetCredential(contact_pb2.SetCredentialRequest(**whose))
    clinic.workspace.PlaceHold(workspace_pb2.PlaceHoldRequest(caller=person("Vito"), reason="x"))
    join(clinic, "", "Vito")
    assert clinic.memory.Verify(memory_pb2.VerifyRequest(call_id="c", **whose)).verified
    assert "gout" in clinic.values(call_id="c")
    for caller in (NUMBER, person("Vito")):
        with refused("FAILED_PRECONDITION", reason="LEGAL_HOLD"):
            clinic.reset(caller=caller)


def test_a_move_does_not_take_a_fact_out_of_a_legal_hold(clinic):
    entry = clinic.write("allergies", "latex", caller=person("Ana"))
    clinic.workspace.PlaceHold(workspace_pb2.PlaceHoldRequest(caller=person("Ana"), reason="x"))
    with refused("FAILED_PRECONDITION", reason="LEGAL_HOLD"):
        move(clinic, entry, person="Mark")
        clinic.reset(caller=person("Mark"))


def test_only_two_different_people_on_the_line_can_be_joined(clinic):
    clinic.write("allergies", "latex")
    with refused("NOT_FOUND"):
        join(clinic, "", "Mark")
    with refused("INVALID_ARGUMENT", "other_person"):
        join(clinic, "", "")
