"""Remember's promises about repeats, order, tasks, quota and verification."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from regulars.v1 import memory_pb2, workspace_pb2
from tests.remember.outcomes import CLINIC, cause, days_ago, done, dropped, history, outcome
from tests.support import as_caller, eventually, refused, turns
from tests.support.api import AGENT, NUMBER
from tests.support.scripted_model import INPUT_TOKENS, OUTPUT_TOKENS, add, invalidate, update

LATEX = "Allergic to latex"


@pytest.fixture
def background(model):
    with ThreadPoolExecutor() as pool:
        yield pool.submit
        model.reset()


def test_a_hang_up_that_fires_at_two_replicas_asks_the_model_once(
    clinic, model, model_replica, background
):
    gate = model.reply([add("allergies", LATEX)], gated=True)
    both = [
        background(api.remember, LATEX, call_id="twice")
        for api in (clinic, clinic.on(model_replica))
    ]
    gate.wait_for_request()
    gate.open()
    responses = [each.result() for each in both]
    assert [done(each) for each in responses] == [[("add", LATEX)]] * 2
    assert sorted(each.replayed for each in responses) == [False, True]
    assert len(model.requests) == len(history(clinic)) == 1


def test_two_calls_that_teach_the_same_fact_at_once_leave_one_row(
    clinic, model, model_replica, background
):
    gates = [model.reply([add("allergies", LATEX)], gated=True) for _ in range(2)]
    both = [background(api.remember, LATEX) for api in (clinic, clinic.on(model_replica))]
    for gate in gates:
        gate.wait_for_request()
    for gate in gates:
        gate.open()
    assert sorted(dropped(each.result()) for each in both) == [[], ["duplicate"]]
    assert len(history(clinic)) == 1


def test_the_same_id_with_new_turns_reads_only_those(clinic, model):
    model.reply([add("allergies", LATEX)], summary="Named an allergy.")
    clinic.remember(LATEX, call_id="thread")
    model.reply([add("allergies", LATEX), add("notes", "Has a dog")], summary="Has a dog too.")
    response = clinic.remember(LATEX, "Has a dog", call_id="thread")
    assert not response.replayed and dropped(response) == ["no_evidence"]
    assert sorted(clinic.values()) == [LATEX, "Has a dog"]
    assert clinic.recall().last_summary.value == "Has a dog too."


def test_a_call_id_belongs_to_one_caller(clinic):
    clinic.remember("Hello", call_id="mine")
    with refused("INVALID_ARGUMENT", field="call_id"):
        clinic.remember("Hello", call_id="mine", caller="+34600999888")


def test_it_finishes_after_the_client_hangs_up(clinic, model):
    gate = model.reply([add("allergies", LATEX)], gated=True)
    request = memory_pb2.RememberRequest(
        agent=AGENT, caller=as_caller(NUMBER), call_id="gone", turns=turns(LATEX)
    )
    pending = clinic.memory.Remember.future(request)
    gate.wait_for_request()
    assert pending.cancel()
    with pytest.raises(grpc.FutureCancelledError):
        pending.result()
    assert clinic.values() == []
    gate.open()
    eventually(lambda: clinic.values() == [LATEX])


def test_an_older_call_that_arrives_late_undoes_nothing(clinic, model):
    model.reply([add("usual doctor", "Osei"), add("first_name", "Ana")], summary="The newer call.")
    clinic.remember("Osei", "Ana", started_at=days_ago(1))
    late = [update(1, "usual doctor", "Vega"), invalidate(1, "Vega"), add("first_name", "Anna")]
    model.reply([*late, add("allergies", LATEX)], summary="The older call.")
    response = clinic.remember("Vega", "Anna", LATEX, started_at=days_ago(30))
    assert dropped(response) == ["stale"] * 3
    assert sorted(clinic.values()) == [LATEX, "Ana", "Osei"]
    assert clinic.recall().last_summary.value == "The newer call."


def test_a_call_with_no_start_dates_from_its_first_attempt_even_a_failed_one(clinic, model):
    model.fail(400)
    assert cause(clinic.remember("Anna", call_id="older")) == "model_rejected"
    model.reply([add("first_name", "Ana")])
    clinic.remember("Ana")
    model.reply([add("first_name", "Anna")])
    assert dropped(clinic.remember("Anna", call_id="older")) == ["stale"]
    assert clinic.values() == ["Ana"]


def test_a_single_field_has_one_value_even_when_the_model_only_adds(clinic, model):
    for name in ("Anna", "Ana"):
        model.reply([add("first_name", name)])
        response = clinic.remember(name)
    assert (done(response), clinic.values()) == ([("update", "Ana")], ["Ana"])


def test_a_reset_during_the_model_call_wins_and_a_retry_brings_nothing_back(
    clinic, model, background
):
    gate = model.reply([add("allergies", LATEX)], gated=True)
    waiting = background(clinic.remember, LATEX, call_id="before")
    gate.wait_for_request()
    clinic.reset()
    gate.open()
    assert outcome(waiting.result()) == "erased"
    assert outcome(clinic.remember(LATEX, call_id="before")) == "erased"
    assert history(clinic) == []
    model.reply([add("allergies", LATEX)])
    assert done(clinic.remember(LATEX)) == [("add", LATEX)]


def test_tasks_are_numbered_after_facts_and_close_without_a_quote(clinic, model):
    model.reply(open_tasks=["Send the results", "Call back"])
    clinic.remember("Hello")
    clinic.write("allergies", LATEX)
    model.reply([invalidate(2)], open_tasks=["Call back"])
    response = clinic.remember("agent: I've sent the results.", "Good")
    assert model.requests[-1].data["held"] == [
        {"n": 1, "category": "allergies", "value": LATEX},
        {"n": 2, "open_task": "Send the results"},
        {"n": 3, "open_task": "Call back"},
    ]
    assert done(response) == [("invalidate", "Send the results")]
    assert [task.value for task in clinic.recall().open_tasks] == ["Call back"]


def test_usage_is_reported_and_the_transcript_is_stored_nowhere(clinic, model, model_server):
    model.reply([add("allergies", LATEX), add("xylophone", "Plays the xylophone")])
    usage = clinic.remember(LATEX, "Plays the xylophone").usage
    assert (usage.input_tokens, usage.output_tokens) == (INPUT_TOKENS, OUTPUT_TOKENS)
    assert usage.model == "openai:scripted"
    tables = model_server.sql(
        "select query_to_xml(format('select * from %I.%I', schemaname, relname), true, false, '')"
        "::text from pg_stat_user_tables"
    )
    assert LATEX in str(tables)
    assert "xylophone" not in str(tables) + model_server.log()


def test_at_the_quota_nothing_is_added_but_updates_go_on(clinic, model, model_server):
    clinic.write("usual doctor", "Vega")
    model_server.api().workspace.SetQuota(
        workspace_pb2.SetQuotaRequest(id=clinic.workspace_id, fact_quota=1)
    )
    model.reply([add("allergies", LATEX), update(1, "usual doctor", "Osei")])
    response = clinic.remember(LATEX, "Osei")
    assert (done(response), dropped(response)) == ([("update", "Osei")], ["quota"])


def test_only_a_verified_call_sees_or_changes_a_protected_fact(model_api, model):
    model_api.publish(remember=[{"name": "address", "verified_only": True, "single": True}])
    model_api.write("address", "12 Elm Street")
    model.reply([add("address", "9 Oak Road"), invalidate(1, "9 Oak Road")])
    response = model_api.remember("9 Oak Road")
    assert "Elm" not in model.requests[0].text + str(response)
    assert (done(response), sorted(dropped(response))) == ([], ["not_held", "unverified"])

    model_api.memory.Verify(
        memory_pb2.VerifyRequest(
            agent=AGENT, caller=as_caller(NUMBER), call_id="proved", signed_in=True
        )
    )
    model.reply([update(1, "address", "9 Oak Road")])
    [moved] = model_api.remember("9 Oak Road", call_id="proved").operations
    assert moved.entry.verified and moved.entry.verified_only


def test_nobody_and_a_switched_off_agent_cost_no_model_call(clinic, model):
    assert outcome(clinic.remember(LATEX, caller="anonymous")) == "nobody"
    clinic.publish(**CLINIC, enabled=False)
    assert outcome(clinic.remember(LATEX)) == "no_policy"
    assert not model.requests
