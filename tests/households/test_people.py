"""Whose memory a call reads and writes, on a line that people share."""

import pytest

from regulars.v1 import contact_pb2, memory_pb2
from tests.search.facts import days_ago
from tests.support import as_caller, refused, turns
from tests.support.api import AGENT, NUMBER
from tests.support.scripted_model import Reply, add

POLICY = [
    {"name": "first_name", "single": True, "required": True},
    {"name": "date of birth", "type": "VALUE_TYPE_DATE", "single": True},
    "medications",
    {"name": "diagnoses", "verified_only": True},
]


def person(name):
    return {"number": NUMBER, "person": name}


def held(api, name=""):
    return sorted(api.values(caller=person(name), limit=100))


def rings(api, model, name, medicine, **fields):
    model.default = lambda _: Reply.of(
        [add("first_name", name), add("medications", medicine)], speaker=name
    )
    return api.remember(f"Hi, this is {name}. I take {medicine}.", **fields)


@pytest.fixture
def clinic(model_api, model):
    model_api.publish(remember=POLICY)
    rings(model_api, model, "Sarah", "warfarin")
    return model_api


@pytest.fixture
def couple(clinic, model):
    rings(clinic, model, "Mark", "metformin")
    return clinic


def test_a_husband_on_his_wifes_number_gets_his_own_memory_from_the_built_in_reader(api):
    api.publish(remember=POLICY)
    api.remember("Hi, my name is Sarah. I was born on 3 May 1980, and I take warfarin.")
    api.remember("Hello, this is Mark. I was born on 9 June 1975, and I take metformin.")

    hers, his = " ".join(held(api)), " ".join(held(api, "Mark"))
    assert all(word in hers and word not in his for word in ("Sarah", "1980-05-03", "warfarin"))
    assert all(word in his and word not in hers for word in ("Mark", "1975-06-09", "metformin"))


def test_each_name_finds_its_own_memory_and_no_name_finds_the_first(couple):
    assert held(couple) == held(couple, "Sarah") == ["Sarah", "warfarin"]
    assert held(couple, "Mark") == held(couple, "MARC") == ["Mark", "metformin"]
    assert held(couple, "Priya") == []
    assert couple.recall().people == ["Sarah", "Mark"]


@pytest.mark.parametrize("heard", ["Sara", "Sally", "sarah connor"])
def test_another_spelling_or_a_short_form_is_the_same_person(clinic, model, heard):
    answer = rings(clinic, model, heard, "aspirin")
    assert {each.entry.caller.person for each in answer.operations} == {""}
    assert len(clinic.recall().people) == 1


def test_the_first_name_to_be_given_finds_the_unnamed_memory(model_api, model):
    model_api.publish(remember=POLICY)
    model_api.write("medications", "warfarin")
    rings(model_api, model, "Sarah", "aspirin")
    assert held(model_api) == held(model_api, "Sarah") == ["Sarah", "aspirin", "warfarin"]


def test_with_nobody_named_the_block_says_whose_the_notes_are_and_to_ask(couple):
    block = couple.recall().block
    assert 'shared with "Mark". These notes are about "Sarah". Ask who is speaking' in block
    assert "metformin" not in block


def test_a_line_with_one_person_has_no_word_of_sharing(clinic):
    assert "shared" not in clinic.recall().block


def test_the_callers_own_words_name_them_for_the_rest_of_the_call_on_any_replica(
    couple, model_replica
):
    first = couple.recall("Hi, this is Mark", call_id="c1")
    later = couple.on(model_replica).recall("What do I take?", call_id="c1")
    for found in (first, later):
        assert found.speaker == "Mark"
        assert "metformin" in found.block and "warfarin" not in found.block
    assert "warfarin" in couple.recall("What do I take?", call_id="c2").block


def test_an_answer_to_the_agents_question_names_the_caller(couple):
    found = couple.recall("Mark.", context=turns("agent: Who am I speaking with?"))
    assert "metformin" in found.block


@pytest.mark.parametrize(
    "said", ["I'm ringing about Mark", "Hi, it's Mark's wife", "Is Mark due a check-up?"]
)
def test_speaking_of_someone_does_not_open_their_memory(couple, said):
    assert "metformin" not in couple.recall(said).block


def test_a_name_in_unfinished_speech_counts_for_that_answer_alone(couple):
    assert couple.recall("Hi, this is Mark", call_id="c", interim=True).speaker == "Mark"
    assert couple.recall("my tablets", call_id="c").speaker == ""


def test_a_stranger_who_gives_a_name_hears_nobodys_notes(clinic):
    found = clinic.recall("Hello, my name is Priya")
    assert not found.facts and "warfarin" not in found.block


def test_the_runtimes_person_outranks_the_callers_words(couple, model):
    assert couple.values("Hi, this is Mark", caller=person("Sarah"), limit=1) != ["Mark"]
    rings(couple, model, "Mark", "aspirin", caller=person("Sarah"))
    assert held(couple) == ["Sarah", "aspirin", "warfarin"]


def test_a_call_that_changes_hands_is_read_for_each_speaker(couple, model):
    def reply(request):
        said = " ".join(request.caller_turns)
        return Reply.of([add("medications", m) for m in ("aspirin", "insulin") if m in said])

    model.default = reply
    couple.remember(
        "Hi, this is Sarah. I'm on aspirin now. I'll pass you over to my husband.",
        "agent: Thank you.",
        "Hello, this is Mark. I've started insulin.",
    )
    assert held(couple) == ["Sarah", "aspirin", "warfarin"]
    assert held(couple, "Mark") == ["Mark", "insulin", "metformin"]
    assert not any("warfarin" in r.text and "metformin" in r.text for r in model.requests)


def test_a_name_in_a_thread_lasts_for_its_next_messages_and_not_for_days(couple, model):
    def says(text, days, medicine):
        model.default = lambda _: Reply.of([add("medications", medicine)] if medicine else [])
        couple.remember(
            memory_pb2.Turn(speaker="SPEAKER_CALLER", text=text, at=days_ago(days)), call_id="t"
        )

    says("Hi, this is Mark", 3, "")
    says("I take insulin", 2.99, "insulin")
    says("I take aspirin", 0, "aspirin")
    assert "insulin" in held(couple, "Mark")
    assert "aspirin" in held(couple)


def test_a_name_is_no_proof_and_verification_is_for_one_person(couple):
    for name, diagnosis in (("Sarah", "asthma"), ("Mark", "gout")):
        couple.write("diagnoses", diagnosis, caller=person(name))
        credential = {"agent": AGENT, "caller": person(name), "secret": f"{diagnosis} heron"}
        couple.contacts.SetCredential(contact_pb2.SetCredentialRequest(**credential))

    def verify(secret):
        proof = {"agent": AGENT, "caller": as_caller(NUMBER), "call_id": "c", "secret": secret}
        return couple.memory.Verify(memory_pb2.VerifyRequest(**proof)).verified

    assert "gout" not in couple.values("Hi, this is Mark", call_id="c")
    assert not verify("asthma heron")
    assert verify("gout heron")
    assert "gout" in couple.values(call_id="c")
    as_sarah = couple.recall(call_id="c", caller=person("Sarah"))
    assert not as_sarah.verified and "asthma" not in as_sarah.block


def test_a_protected_name_is_not_listed(model_api):
    model_api.publish(remember=[{"name": "first_name", "verified_only": True}, "medications"])
    model_api.write("first_name", "Sarah")
    model_api.write("medications", "metformin", caller=person("Mark"))
    found = model_api.recall()
    assert found.people == ["mark"] and "Sarah" not in found.block


def test_an_agent_is_not_told_of_people_whom_only_another_knows(couple):
    couple.publish("sales")
    found = couple.recall(agent="sales")
    assert (found.people, found.block) == ([], "")


@pytest.mark.parametrize(("goes", "stays"), [("Mark", "Sarah"), ("Sarah", "Mark")])
def test_a_reset_by_name_erases_that_person_alone(couple, goes, stays):
    assert couple.reset(caller=person(goes)).facts == 2
    assert held(couple, goes) == []
    assert len(held(couple, stays)) == 2
    assert couple.recall().people == [stays]


def test_a_reset_does_not_guess_at_a_name(couple):
    assert couple.reset(caller=person("Marc")).facts == 0


def test_a_reset_of_one_person_stops_the_call_in_which_they_spoke(couple, model):
    couple.recall("Hi, this is Mark", call_id="c")
    couple.reset(caller=person("Mark"))
    assert rings(couple, model, "Mark", "insulin", call_id="c").outcome == memory_pb2.OUTCOME_ERASED
    assert held(couple, "Mark") == []


def test_a_switchboard_lists_nobody_and_guesses_no_name(clinic):
    for number in range(25):
        clinic.write("medications", f"drug {number}", caller=person(f"extension {number}"))
    clinic.write("medications", "metformin", caller=person("Mark"))
    assert clinic.recall().people == []
    assert (held(clinic, "Mark"), held(clinic, "Marc")) == (["metformin"], [])


def test_a_call_id_still_belongs_to_one_line(couple):
    couple.remember("Hello", call_id="c")
    with refused("INVALID_ARGUMENT", "call_id"):
        couple.remember("Hello", call_id="c", caller="+34600999999")
