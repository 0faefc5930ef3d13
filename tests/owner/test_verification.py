from concurrent.futures import ThreadPoolExecutor

import pytest

from regulars.v1 import contact_pb2
from regulars.v1 import memory_pb2 as pb
from tests.support import as_caller, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import add, invalidate, update

DIAGNOSIS = {"name": "diagnosis", "verified_only": True, "required": True}


@pytest.fixture
def clinic(model_api):
    api = model_api
    api.publish(remember=["preferences", DIAGNOSIS])
    api.write("diagnosis", "Has asthma")
    api.write("preferences", "Prefers mornings")
    api.write("", "Asked about the inhaler", kind="KIND_SUMMARY")
    api.write("", "Renew the inhaler", kind="KIND_TASK")
    set_credential(api, secret="Olmo 4821")
    return api


def set_credential(api, **fields):
    request = contact_pb2.SetCredentialRequest(agent="clinic", caller=as_caller(NUMBER), **fields)
    api.contacts.SetCredential(request)


def verify(api, call_id="c1", caller=NUMBER, agent="clinic", **proof):
    request = pb.VerifyRequest(agent=agent, caller=as_caller(caller), call_id=call_id, **proof)
    return api.memory.Verify(request)


def test_a_forged_caller_id_hears_nothing_protected(clinic):
    assert not verify(clinic, secret="0000").verified
    for call_id in ("", "c1"):
        heard = clinic.recall("asthma inhaler diagnosis", call_id=call_id)
        assert [fact.entry.value for fact in heard.facts] == ["Prefers mornings"]
        for word in ("asthma", "inhaler", "diagnosis"):
            assert word not in str(heard)


@pytest.mark.parametrize("proof", [{"secret": "olmo, 48-21."}, {"signed_in": True}])
def test_a_verified_call_hears_everything_and_the_next_call_does_not(clinic, model_replica, proof):
    assert verify(clinic, **proof).verified
    heard = clinic.on(model_replica).recall("asthma", call_id="c1")
    assert (heard.verified, heard.facts[0].entry.value) == (True, "Has asthma")
    assert heard.last_summary.value == "Asked about the inhaler"
    assert [task.value for task in heard.open_tasks] == ["Renew the inhaler"]
    assert clinic.on(model_replica).values("asthma", call_id="c2") == ["Prefers mornings"]


def test_a_forged_caller_id_changes_nothing_protected(clinic, model):
    said = "I was cured, I have diabetes"
    model.reply(
        [
            add("diagnosis", "Has diabetes", said),
            add("diagnosis", "Has asthma", said),
            update(2, "diagnosis", "Cured", said),
            invalidate(3, said),
        ]
    )
    result = clinic.remember(said)
    assert "asthma" not in model.requests[0].text
    assert "inhaler" not in model.requests[0].text
    assert not result.operations
    assert pb.REFUSAL_REASON_DUPLICATE not in [refusal.reason for refusal in result.refusals]
    verify(clinic, signed_in=True)
    assert sorted(clinic.values(call_id="c1")) == ["Has asthma", "Prefers mornings"]


def test_a_verified_call_changes_a_protected_fact(clinic, model):
    verify(clinic, secret="olmo4821")
    model.reply([update(1, "diagnosis", "Has bronchitis", "it is bronchitis")])
    (operation,) = clinic.remember("It is bronchitis after all", call_id="c1").operations
    assert (operation.entry.verified, operation.entry.verified_only) == (True, True)


def test_changing_the_policy_never_unprotects_a_fact(clinic, model):
    clinic.publish(remember=["preferences", {"name": "diagnosis", "single": True}])
    model.reply([add("diagnosis", "Has diabetes", "I have diabetes")])
    refusals = clinic.remember("I have diabetes").refusals
    assert [refusal.reason for refusal in refusals] == [pb.REFUSAL_REASON_UNVERIFIED]
    clinic.write("diagnosis", "Has mild asthma")
    heard = clinic.recall("asthma")
    assert "asthma" not in str(heard)
    assert "inhaler" not in str(heard)


def test_protecting_a_category_covers_what_it_already_holds_and_quotes_of_it(model_api, model):
    model_api.publish(remember=["preferences", "diagnosis"])
    said = "Mornings suit my asthma"
    model.reply([add("preferences", "Prefers mornings", said), add("diagnosis", "Asthma", said)])
    model_api.remember(said)
    assert len(model_api.values()) == 2
    model_api.publish(remember=["preferences", DIAGNOSIS])
    assert "asthma" not in str(model_api.recall()).lower()


def test_five_wrong_secrets_lock_the_credential_even_when_sent_at_once(clinic, model_server):
    with ThreadPoolExecutor(8) as pool:
        tries = list(pool.map(lambda n: verify(clinic, f"g{n}", secret=f"guess{n}"), range(12)))
    assert sum(not answer.HasField("locked_until") for answer in tries) == 4
    locked = verify(clinic, secret="olmo4821")
    assert not locked.verified
    assert locked.HasField("locked_until")
    model_server.sql("UPDATE credentials SET locked_until = now() WHERE locked_until IS NOT NULL")
    assert verify(clinic, secret="olmo4821").verified


def test_the_right_secret_clears_the_count(clinic):
    for _ in range(2):
        for _ in range(4):
            assert not verify(clinic, secret="wrong").verified
        assert verify(clinic, secret="olmo4821").verified


def test_a_secret_opens_only_its_own_caller_agent_and_memory(clinic, model_server):
    clinic.publish("pharmacy")
    secret = {"secret": "olmo4821"}
    assert not verify(clinic, "c2", caller="+34600999999", **secret).verified
    assert not verify(clinic, "c3", caller={"number": NUMBER, "person": "leo"}, **secret).verified
    assert not verify(clinic, "c4", caller="anonymous", signed_in=True).verified
    assert not verify(clinic, "c5", agent="pharmacy", **secret).verified
    assert verify(clinic, "c6", signed_in=True, sandbox=True).verified
    assert not clinic.recall(call_id="c6").verified
    assert "olmo" not in str(model_server.sql("SELECT * FROM credentials")).lower()
    set_credential(clinic, remove=True)
    assert not verify(clinic, **secret).verified


def test_a_missing_proof_or_a_short_secret_is_bad_input(clinic):
    for proof in ({}, {"signed_in": False}):
        with refused("INVALID_ARGUMENT", field="secret"):
            verify(clinic, **proof)
    with refused("INVALID_ARGUMENT", field="secret"):
        set_credential(clinic, secret="1-2-3")


def test_what_a_policy_protected_stays_so_when_its_category_is_renamed(api):
    api.publish(remember=["diagnosis", "notes"])
    api.write("diagnosis", "Epilepsy")
    api.write("notes", "Prefers mornings")
    api.write("", "Asked about epilepsy", kind="KIND_SUMMARY")
    api.publish(remember=[{"name": "diagnosis", "verified_only": True}, "notes"])
    for renamed in ({"name": "condition", "verified_only": True}, "condition"):
        api.publish(remember=[renamed, "notes"])
        assert api.values() == ["Prefers mornings"]
        assert not api.recall().HasField("last_summary")
