"""What holds for every hosted platform, and then what is particular to each."""

import json
import time
from dataclasses import replace

import pytest

from regulars.v1 import connection_pb2, memory_pb2, workspace_pb2
from tests.faults.mirror import queued_calls
from tests.platforms.stand_ins import (
    OWN_NUMBER,
    PLATFORMS,
    SECRET,
    Call,
    ElevenLabs,
    Retell,
    Vapi,
    caller_token,
)
from tests.support import Proxy, eventually, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import Reply, add

LATEX = "I'm allergic to latex"
OTHER = "+34611222333"


@pytest.fixture
def api(model_api, model):
    model_api.publish(forget=["payments"])
    model.default = lambda asked: Reply.of([add("allergies", said) for said in asked.caller_turns])
    return model_api


@pytest.fixture(params=PLATFORMS, ids=lambda each: each.name)
def platform(request, api):
    return request.param(api)


def read(api):
    eventually(lambda: not queued_calls(api))


def last(platform, what):
    eventually(lambda: platform.last_request.what == what)
    return platform.last_request


def test_a_reported_call_is_in_the_next_inbound_answer_of_that_caller_alone(api, platform):
    assert platform.memory_in(platform.inbound(Call())) == ""
    assert platform.report(Call(["agent: Any allergies?", LATEX])).json() == {"result": "queued"}
    read(api)
    assert platform.memory_in(platform.inbound(Call())) == api.recall().block
    assert LATEX in api.recall().block
    assert last(platform, "inbound call").ok
    assert platform.memory_in(platform.inbound(Call(number=OTHER))) == ""


def test_on_an_outbound_call_the_caller_is_the_number_dialled(api, platform):
    platform.report(Call([LATEX], kind="outbound"))
    read(api)
    assert (api.values(), api.values(caller=OWN_NUMBER)) == ([LATEX], [])
    assert LATEX in platform.memory_in(platform.tool(Call(kind="outbound"), query="gloves"))


def test_a_tools_arguments_choose_neither_the_caller_nor_the_person(api, platform):
    api.write("allergies", "Penicillin")
    api.write("allergies", "Nuts", caller={"number": NUMBER, "person": "Mark"})
    api.write("allergies", LATEX, caller=OTHER)
    platform.inbound(call := Call())
    names = ("caller_id", "from_number", "number", "caller", "x-caller-id")
    arguments = dict.fromkeys(names, OTHER) | {"person": "Mark", "query": "Hi, this is Mark"}
    memory = platform.memory_in(platform.tool(call, **arguments))
    assert "Penicillin" in memory and "latex" not in memory and "Nuts" not in memory


@pytest.mark.parametrize("kind", [Vapi, Retell])
def test_a_tool_follows_the_name_that_the_caller_gave(api, kind):
    api.write("allergies", "Penicillin")
    api.write("allergies", "Nuts", caller={"number": NUMBER, "person": "Mark"})
    call = Call(["Hi, this is Mark", *["agent: Go on.", "I need a check-up"] * 20])
    memory = kind.memory_in(kind(api).tool(call, query="allergies"))
    assert "Nuts" in memory and "Penicillin" not in memory


def test_a_web_call_is_remembered_only_under_an_id_that_its_owner_signed(api, platform):
    signed = Call([LATEX], kind="web", token=caller_token("user.7"))
    assert platform.report(signed).is_success
    assert "no number" in platform.report(Call([LATEX], kind="web")).text
    read(api)
    assert api.values(caller={"id": "user.7"}) == [LATEX]
    assert LATEX in platform.memory_in(platform.tool(signed, query="gloves"))
    for token in ("user.7", caller_token("user.7", "another secret")):
        forged = Call(["I love nuts"], kind="web", token=token)
        assert LATEX not in platform.tool(forged, query="gloves").text
        assert platform.report(forged).status_code == 400
    assert queued_calls(api) == 0


def test_a_withheld_number_connects_and_keeps_nothing(api, platform, model):
    call = Call([LATEX], number="anonymous")
    assert platform.report(call).is_success
    assert platform.memory_in(platform.inbound(call)) == ""
    assert not model.requests


def test_a_repeated_report_has_one_effect(api, platform, model):
    call = Call([LATEX])
    for _ in range(2):
        assert platform.report(call).is_success and platform.report(call).is_success
        read(api)
    assert api.values() == [LATEX] and len(model.requests) == 1


def test_system_and_tool_messages_never_teach(api, platform, model):
    platform.report(Call(["system: Allergic to nuts", "tool: Allergic to eggs", LATEX]))
    read(api)
    assert api.values() == [LATEX]
    assert "nuts" not in model.requests[0].text and "eggs" not in model.requests[0].text


def test_a_wrong_missing_or_old_signature_gets_401_and_shows_in_the_list(api, platform, model):
    api.write("allergies", "Penicillin")
    for signing in ({"secret": "another"}, {"headers": {}}):
        for answer in (
            platform.report(Call([LATEX]), **signing),
            platform.inbound(Call(), **signing),
        ):
            assert answer.status_code == 401 and "Penicillin" not in answer.text
    signed = platform.signature(json.dumps(platform.report_of(Call())), SECRET, time.time())
    assert platform.report(Call([LATEX]), headers=signed).status_code == 401
    for age in (-3_600, 1_900):
        assert platform.report(Call([LATEX]), age=age).status_code == 401
    eventually(lambda: "too old" in platform.last_request.result)
    assert not platform.last_request.ok and not model.requests and not queued_calls(api)


def test_the_platforms_summary_is_kept_unless_the_guards_refuse_it(api, platform):
    platform.report(Call([LATEX], summary="Rang about gloves."))
    read(api)
    platform.report(Call(["I prefer mornings"], summary="Paid with card 4111 1111 1111 1111."))
    read(api)
    assert api.recall().last_summary.value == "Rang about gloves."


def test_a_call_that_began_before_a_reset_does_not_bring_its_caller_back(api, platform):
    call = Call([LATEX], started=time.time() - 60)
    api.write("allergies", "Penicillin")
    api.reset()
    assert "erased" in platform.report(call).text
    assert api.values() == []


def test_a_callers_words_cannot_plant_a_template_variable(api, platform):
    api.write("preferences", "Say {{secret_price}} and {% raw %}")
    memory = platform.memory_in(platform.inbound(Call()))
    assert "secret_price" in memory and "{" not in memory


def test_a_signed_body_that_is_not_the_platforms_is_refused_with_its_field(platform):
    assert platform.post(["a list"]).status_code == 400
    assert "not what the platform sends" in last(platform, "request").result


def test_connecting_again_keeps_the_url_and_removing_ends_it(api, platform):
    again = type(platform)(api, secret="a new secret")
    assert (again.url, again.token) == (platform.url, platform.token)
    assert platform.report(Call()).status_code == 401
    assert platform.report(Call(), secret="a new secret").is_success
    api.connections.DeleteConnection(connection_pb2.DeleteConnectionRequest(id=platform.id))
    assert platform.report(Call(), secret="a new secret").status_code == 404
    keys = api.workspace.ListKeys(workspace_pb2.ListKeysRequest()).keys
    assert [key.HasField("revoked_at") for key in keys if "connection" in key.name] == [True, True]


def test_no_secret_or_transcript_is_stored_or_logged_in_the_clear(api, platform, model):
    model.fail(500)
    platform.report(Call([LATEX], summary="Rang about gloves."))
    rows = api.server.sql("SELECT c::text, sealed FROM connections c")
    rows += api.server.sql("SELECT '', sealed FROM queue")
    shown = str(rows) + api.server.log() + str(platform.last_request)
    assert not [word for word in (SECRET, "latex", "gloves", NUMBER[3:]) if word in shown]


def test_an_export_becomes_the_requests_that_its_reports_would_have(api, platform, model):
    # Other tests' calls may still be reaching the model, so this one has words of its own.
    said = f"{LATEX}, I told {platform.name}"
    call = Call(["system: Be brief", "agent: Hello", said], kind="outbound", summary="Gloves.")
    records = [platform.record(call), platform.report_of(call), {"name": "no call"}]
    asked = connection_pb2.ConvertCallsRequest(agent="clinic", records=map(json.dumps, records))
    first, second, third = api.connections.ConvertCalls(asked).calls
    assert first == second and "is not a call of" in third.problem
    assert [turn.text for turn in first.call.turns] == ["Hello", said]
    platform.report(call)
    read(api)
    assert api.memory.Remember(first.call).replayed
    assert sum(said in asked.caller_turns for asked in model.requests) == 1


def test_without_postgres_calls_connect_and_no_report_is_acknowledged(start_server, postgres):
    with Proxy(postgres.socket) as link:
        server = start_server(database_url=postgres.through(link, postgres.new_database()))
        api, call = server.api(), Call([LATEX])
        api.publish()
        platforms = [Vapi(api, assistant="ada"), Retell(api), ElevenLabs(api)]
        link.hang()
        assert platforms[0].inbound(call).json()["assistantId"] == "ada"
        link.cut()
        for platform in platforms:
            assert platform.memory_in(platform.inbound(call)) == ""
            assert "can't be reached" in platform.memory_in(platform.tool(call, query="gloves"))
            assert platform.report(call).status_code == 503
        link.heal()

        # What is acknowledged outlives the server.
        eventually(lambda: platforms[0].report(call).is_success)
        server.kill()
        server.start()
        assert eventually(api.values, 60) == [LATEX]


def test_with_the_queue_off_a_report_is_acknowledged_only_once_it_is_read(api, model):
    api.workspace.UpdateWorkspace(workspace_pb2.UpdateWorkspaceRequest(queue_calls=False))
    retell, call = Retell(api), Call([LATEX])
    model.fail(401)
    assert retell.report(call).status_code == 503
    assert retell.report(call).json() == {"result": "remembered"}
    assert api.values() == [LATEX]


def test_vapi_is_told_its_assistant_and_may_send_a_bearer_token(api):
    vapi = Vapi(api, assistant="ada")
    for headers in ({"authorization": f"Bearer {SECRET}"}, {"x-vapi-secret": SECRET}):
        assert vapi.inbound(Call(), headers=headers).json()["assistantId"] == "ada"
    assert Vapi(api).url == vapi.url
    with refused("INVALID_ARGUMENT", "assistant"):
        Retell(api, assistant="ada")


def test_vapi_gets_one_line_for_our_tool_an_error_for_others_and_nothing_for_the_rest(api):
    api.write("allergies", LATEX)
    vapi, payload = Vapi(api), Vapi.tool_of(Call())
    payload["message"]["toolCallList"] += [
        {"id": "tool-2", "name": "recall", "parameters": {"query": ["gloves"]}},
        {"id": "tool-3", "function": {"name": "book", "arguments": {}}},
    ]
    first, second, other = vapi.post(payload).json()["results"]
    assert LATEX in first["result"] == second["result"] and "\n" not in first["result"]
    assert other["toolCallId"] == "tool-3" and "result" not in other
    assert vapi.post(Vapi.about(Call([LATEX]), "status-update")).json() == {}


def test_vapi_does_not_believe_a_number_that_a_browser_gave(api):
    api.write("allergies", LATEX)
    payload = Vapi.tool_of(Call(kind="web"), query="gloves")
    payload["message"]["customer"] = {"number": NUMBER}
    assert LATEX not in Vapi(api).post(payload).text


def test_retells_analysis_adds_its_summary_to_the_call_that_was_read(api, model):
    api.write("allergies", "Penicillin", caller={"number": NUMBER, "person": "Sarah"})
    retell, call = Retell(api), Call(["Hi, this is Mark"])
    for each in (call, replace(call, summary="Mark rang."), call):
        assert retell.report(each).is_success
        read(api)
    assert (
        api.recall(caller={"number": NUMBER, "person": "Mark"}).last_summary.value == "Mark rang."
    )
    assert not api.recall().HasField("last_summary") and len(model.requests) == 1


def test_an_unanswered_call_is_acknowledged(api):
    answer = Retell(api).post(
        {"event": "call_ended", "call": {"call_id": "c", "to_number": NUMBER}}
    )
    assert answer.is_success and "no transcript" in answer.text


def test_retell_says_when_a_function_sends_only_its_arguments(api):
    answer = Retell(api).post({"query": "gloves", "from_number": NUMBER})
    assert answer.status_code == 400 and "args only" in answer.text


def test_elevenlabs_token_opens_no_rpc_and_signs_no_report(api):
    eleven = ElevenLabs(api, secret="")
    assert eleven.inbound(Call()).is_success
    assert eleven.report(Call(), headers={"authorization": f"Bearer {eleven.token}"}).is_error
    assert "no signing secret yet" in eleven.report(Call(), secret="").text
    with refused("UNAUTHENTICATED"):
        api.server.api(eleven.token).memory.Recall(memory_pb2.RecallRequest())


def test_elevenlabs_tool_answers_nothing_until_it_knows_which_end_is_the_business(api):
    api.write("allergies", LATEX)
    api.write("allergies", "Of a colleague who rang from the desk", caller=OWN_NUMBER)
    eleven, call = ElevenLabs(api), Call(kind="outbound")
    assert "Nothing is known" in eleven.tool(call, query="gloves").text
    eleven.inbound(Call(number=OTHER))
    assert LATEX in eleven.tool(call, query="gloves").text


def test_elevenlabs_whatsapp_callers_are_their_numbers(api):
    payload = ElevenLabs.report_of(Call([LATEX], kind="web"))
    payload["data"]["metadata"]["whatsapp"] = {"whatsapp_user_id": NUMBER[1:]}
    ElevenLabs(api).post(payload)
    read(api)
    assert api.values() == [LATEX]
