from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import grpc
import pytest

from regulars.v1 import entry_pb2
from regulars.v1 import memory_pb2 as pb
from regulars.v1.policy_pb2 import SetPolicyRequest
from tests.support import as_caller, refused

MARCH = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.fixture
def clinic(api):
    api.publish(
        remember=[
            "allergies",
            {"name": "Usual doctor", "single": True},
            {"name": "born", "type": "VALUE_TYPE_DATE"},
            {"name": "children", "type": "VALUE_TYPE_NUMBER"},
        ],
        forget=["payments"],
    )
    return api


def correct(api, entry_id, value, agent="clinic"):
    return api.memory.Correct(pb.CorrectRequest(agent=agent, id=entry_id, value=value)).entry


def retract(api, entry_id):
    return api.memory.Retract(pb.RetractRequest(agent="clinic", id=entry_id)).entry


def history(api):
    return list(api.memory.Changes(pb.ChangesRequest()).history)


def test_a_written_fact_has_owner_provenance_and_keeps_its_date(clinic):
    entry = clinic.write("Allergies", " Penicillin ", since=MARCH)
    assert (entry.category, entry.value, entry.agent) == ("allergies", "Penicillin", "clinic")
    assert (entry.source, entry.verified, entry.confidence) == (entry_pb2.SOURCE_OWNER, False, 1)
    assert entry.since.ToDatetime(UTC) == MARCH
    assert history(clinic) == [entry]


def test_a_second_allergy_never_displaces_the_first(clinic):
    clinic.write("allergies", "Penicillin")
    clinic.write("allergies", "Latex")
    assert sorted(clinic.values()) == ["Latex", "Penicillin"]


def test_a_single_field_is_replaced_with_history(clinic):
    vega = clinic.write("usual_doctor", "Dr. Vega", since=MARCH)
    osei = clinic.write("USUAL DOCTOR", "Dr. Osei")
    assert clinic.values() == ["Dr. Osei"]
    assert osei.corrected_from == vega.id
    old = history(clinic)[1]
    assert (old.id, old.superseded, old.ended_at) == (vega.id, True, osei.since)


def test_replace_ends_the_whole_category_and_no_other(clinic):
    for category, value in [("allergies", "Latex"), ("allergies", "Nuts"), ("diet", "Vegan")]:
        clinic.write(category, value)
    clinic.write("allergies", "None since the tests", replace=True)
    assert sorted(clinic.values()) == ["None since the tests", "Vegan"]


def test_writing_what_is_held_adds_nothing(clinic):
    first = clinic.write("allergies", "Allergic to látex")
    assert clinic.write("allergies", "allergic  to látex.").id == first.id
    assert clinic.write("allergies", "Not allergic to látex").id != first.id


def test_a_repeated_request_id_has_one_effect_even_at_once(clinic, replica):
    def write(api):
        return api.write("", "Called about a bill", kind="KIND_SUMMARY", request_id="r1").id

    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(write, [clinic, clinic.on(replica)] * 4))
    assert [entry.id for entry in history(clinic)] == list(ids)


def test_a_repeated_request_does_not_undo_a_correction(clinic):
    first = clinic.write("allergies", "Penicilin", request_id="r1")
    correct(clinic, first.id, "Penicillin")
    assert clinic.write("allergies", "Penicilin", request_id="r1").id == first.id
    assert clinic.values() == ["Penicillin"]


@pytest.mark.parametrize(
    "other", [{"value": "Latex"}, {"caller": "+34600999999"}, {"category": "x"}]
)
def test_a_request_id_used_for_another_write_is_refused(clinic, other):
    write = {"category": "allergies", "value": "Penicillin", "request_id": "r1"}
    clinic.write(**write)
    with refused("INVALID_ARGUMENT", field="request_id"):
        clinic.write(**write | other)


def test_validate_only_changes_nothing(clinic):
    assert clinic.write("born", "27 March 1984", validate_only=True).value == "1984-03-27"
    assert history(clinic) == []


def test_text_that_looks_like_code_stays_text(clinic):
    value = "'); DROP TABLE entries; -- %s %(id)s {0} \\ <b>"
    clinic.write("o'clock%", value, caller={"id": value})
    assert clinic.values(value, caller={"id": value}) == [value]


@pytest.mark.parametrize(
    ("field", "bad"),
    [
        ("agent", {"agent": ""}),
        ("agent", {"agent": "My Clinic"}),
        ("caller.id", {"caller": {"id": "x" * 201}}),
        ("caller.person", {"caller": {"id": "u1", "person": "a\nb"}}),
        ("category", {"category": " "}),
        ("category", {"category": "Payments"}),
        ("value", {"value": " \n"}),
        ("value", {"value": "x" * 301}),
        ("value", {"value": "a\0b"}),
        ("value", {"value": "Card 4111 1111 1111 1111"}),
        ("value", {"category": "children", "value": "a few"}),
        ("value", {"category": "born", "value": "01/02/1984"}),
        ("kind", {"kind": 9}),
        ("since", {"since": datetime.now(UTC) + timedelta(days=30)}),
        ("since", {"since": {"seconds": 2**60}}),
        ("request_id", {"request_id": "r" * 201}),
    ],
)
def test_a_bad_write_names_its_field_and_changes_nothing(clinic, field, bad):
    with refused("INVALID_ARGUMENT", field=field) as error:
        clinic.write(**{"category": "allergies", "value": "Penicillin"} | bad)
    assert error.message.startswith(field)
    assert history(clinic) == []


def test_a_correction_keeps_the_old_value_in_history(clinic):
    old = clinic.write("allergies", "Penicilin")
    new = correct(clinic, old.id, "Penicillin")
    assert (new.corrected_from, new.category) == (old.id, "allergies")
    assert [(e.value, e.superseded) for e in history(clinic)] == [
        ("Penicillin", False),
        ("Penicilin", True),
    ]
    with refused("ABORTED", reason="SUPERSEDED"):
        correct(clinic, old.id, "Again")


def test_of_racing_corrections_one_wins(clinic, replica):
    old = clinic.write("allergies", "Penicilin")
    apis = [clinic, clinic.on(replica)]

    def attempt(n):
        try:
            return correct(apis[n % 2], old.id, f"Value {n}").value
        except grpc.RpcError as error:
            return error.code()

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(attempt, range(8)))
    assert results.count(grpc.StatusCode.ABORTED) == 7
    assert clinic.values() == [result for result in results if isinstance(result, str)]


def test_correcting_an_old_summary_does_not_make_it_the_latest(clinic):
    old = clinic.write("", "Boked a check-up", kind="KIND_SUMMARY", since=MARCH)
    clinic.write("", "Asked for results", kind="KIND_SUMMARY")
    correct(clinic, old.id, "Booked a check-up")
    assert clinic.recall().last_summary.value == "Asked for results"


def test_retract_ends_a_fact_and_closes_a_task(clinic):
    fact = clinic.write("allergies", "Latex")
    task = clinic.write("", "Call back", kind="KIND_TASK")
    assert [t.value for t in clinic.recall().open_tasks] == ["Call back"]
    assert retract(clinic, fact.id).superseded
    assert retract(clinic, task.id).HasField("ended_at")
    recalled = clinic.recall()
    assert not recalled.facts
    assert not recalled.open_tasks
    assert len(history(clinic)) == 2
    with refused("ABORTED"):
        retract(clinic, fact.id)


def test_another_number_agent_or_workspace_gets_nothing(clinic, server):
    entry = clinic.write("allergies", "Penicillin")
    clinic.publish("pharmacy")
    stranger = server.new_workspace()
    stranger.publish()
    assert clinic.values("penicillin", caller="+34600999999") == []
    assert clinic.values("penicillin", agent="pharmacy") == []
    assert stranger.values("penicillin") == []
    messages = set()
    for api, entry_id, agent in [
        (clinic, entry.id, "pharmacy"),
        (stranger, entry.id, "clinic"),
        (clinic, entry.id[::-1], "clinic"),
        (clinic, "00000000-0000-4000-8000-000000000000", "clinic"),
    ]:
        with refused("NOT_FOUND") as error:
            correct(api, entry_id, "Nothing", agent)
        messages.add(error.message)
    assert len(messages) == 1
    assert stranger.reset().entries == 0
    assert clinic.values() == ["Penicillin"]


def test_a_call_id_belongs_to_one_line(clinic):
    clinic.remember("Hello", call_id="c1")
    for other in ["+34600999999", {"id": "leo"}]:
        verify = pb.VerifyRequest(
            agent="clinic", caller=as_caller(other), call_id="c1", signed_in=True
        )
        with refused("INVALID_ARGUMENT", field="call_id", reason="CALL_OF_ANOTHER_CALLER"):
            clinic.remember("Hello", call_id="c1", caller=other)
        with refused("INVALID_ARGUMENT", field="call_id"):
            clinic.recall(call_id="c1", caller=other)
        with refused("INVALID_ARGUMENT", field="call_id"):
            clinic.memory.Verify(verify)


@pytest.mark.parametrize(
    ("field", "bad"),
    [("query", {"query": "x" * 4001}), ("limit", {"limit": 101}), ("limit", {"limit": -1})],
)
def test_a_bad_recall_names_its_field(clinic, field, bad):
    with refused("INVALID_ARGUMENT", field=field):
        clinic.recall(**bad)


def test_before_the_first_publishing_a_write_is_checked_against_the_draft(api):
    policy = {"remember": [{"name": "children", "type": "VALUE_TYPE_NUMBER"}]}
    api.policy.SetPolicy(SetPolicyRequest(agent="clinic", layer="LAYER_TEAM", policy=policy))
    with refused("INVALID_ARGUMENT", field="value"):
        api.write("children", "lots")
    assert api.write("children", "two").value == "2"


def test_a_year_of_two_digits_is_past_for_a_birth_and_may_be_ahead_otherwise(api):
    births = ("Date of birth", "patientDOB", "fecha_de_nacimiento")
    api.publish(remember=[{"name": n, "type": "VALUE_TYPE_DATE"} for n in (*births, "renewal")])
    soon = datetime.now(UTC).year + 3
    for name in births:
        assert api.write(name, "3/14/62").value == "1962-03-14"
        assert api.write(name, "14-Mar-55").value == "1955-03-14"
        assert api.write(name, "14 March 05").value == "2005-03-14"
        assert api.write(name, f"3/14/{soon % 100}").value == f"{soon - 100}-03-14"
        with refused("INVALID_ARGUMENT", field="value"):
            api.write(name, f"{soon}-03-14")
    assert api.write("renewal", f"3/14/{soon % 100}").value == f"{soon}-03-14"
    assert api.write("renewal", "3/14/98").value == "1998-03-14"


def test_an_old_record_goes_to_history_and_undoes_nothing(api):
    api.publish(remember=["medication", {"name": "address", "single": True}])
    old = {"since": datetime(2019, 5, 1, tzinfo=UTC)}
    today = api.write("address", "9 Oak Road")
    stopped = api.write("medication", "Warfarin")
    api.memory.Retract(pb.RetractRequest(agent="clinic", id=stopped.id))
    for _ in range(2):
        past = api.write("address", "12 Elm Street", **old)
        assert (past.superseded, past.ended_at) == (True, today.since)
        assert api.write("medication", "Warfarin", **old).id == stopped.id
    assert api.values() == ["9 Oak Road"]
    assert len(api.memory.Changes(pb.ChangesRequest()).history) == 3
