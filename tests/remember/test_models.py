"""Which model is asked, how, and what becomes of the replies that real servers send."""

import json
from uuid import uuid4

import pytest

from regulars.v1 import memory_pb2
from regulars_service.reading.extractors.llm.models import endpoint_for
from regulars_service.settings import Settings
from tests.remember.outcomes import CLINIC, cause, days_ago, done, history
from tests.remember.own_model import wait_for_sdk, with_own_model
from tests.support import as_caller, eventually
from tests.support.api import AGENT, NUMBER
from tests.support.scripted_model import ATTEMPTS, OUTPUT_TOKENS, Reply, add, update

LATEX = "Allergic to latex"
GOOD = Reply.of([add("allergies", LATEX)]).text
STRAY = {
    "OPENAI_API_KEY": "stray",
    "OPENAI_ADMIN_KEY": "stray",
    "OPENAI_ORG_ID": "stray",
    "OPENAI_PROJECT_ID": "stray",
    "OPENAI_CUSTOM_HEADERS": "Authorization: stray\nX-Gateway: stray",
    "ANTHROPIC_API_KEY": "stray",
    "ANTHROPIC_AUTH_TOKEN": "stray",
    "ANTHROPIC_CUSTOM_HEADERS": "Authorization: stray\nX-Api-Key: stray",
}


@pytest.fixture(scope="module")
def modelless_server(start_module_server, session_model):
    """It has no model of its own, so either provider's requests go to the scripted one."""
    server = start_module_server(model_url=session_model.url, model_key="servers", start=False)
    server.env |= STRAY
    server.start()
    for provider in ("openai", "anthropic"):
        wait_for_sdk(with_own_model(server, f"{provider}:own"))
    return server


@pytest.fixture(params=["openai", "anthropic"])
def either(request, modelless_server, model):
    return with_own_model(modelless_server, f"{request.param}:own")


def test_a_policys_model_runs_on_the_workspaces_key_alone(either, model):
    model.raw(GOOD)
    response = either.remember(LATEX)
    [request] = model.requests
    assert done(response) == [("add", LATEX)]
    assert response.usage.model == f"{request.protocol}:own"
    assert (request.key, request.body["model"]) == ("workspace-key", "own")
    assert "stray" not in str(request.headers)
    assert not {"temperature", "stream"} & request.body.keys()
    assert "json_schema" in str(
        request.body.get("response_format") or request.body["output_config"]
    )


def test_without_the_workspaces_key_nothing_stands_in_for_the_policys_model(model_server, model):
    response = with_own_model(model_server, "openai:own", key=None).remember(f"I'm {LATEX}")
    assert (cause(response), model.requests) == ("no_provider_key", [])


def test_with_no_model_anywhere_the_built_in_extractor_reads_under_the_same_guards(
    modelless_server, model
):
    api = modelless_server.new_workspace()
    api.publish(remember=["allergies"], tools=["book_slot"])
    api.remember("I'm allergic to latex.", "agent: Noted.", "I'm allergic to book_slot.")
    [value] = api.values()
    assert "latex" in value and not model.requests


def test_replies_are_read_through_fences_reasoning_and_prose(either, model):
    decoy = Reply.of([add("notes", "Wrong", LATEX)]).text
    spare = {"operations": [{"op": "Add", "category": "allergies", "value": LATEX, "quote": LATEX}]}
    for number, text in enumerate(
        [
            f"```json\n{GOOD}\n```",
            f"<think>Perhaps {decoy}? No.</think>\n\n{GOOD}",
            f"Perhaps {decoy}? No.</think>```\n{GOOD}```",
            f'Here is {{"the": "memory"}}:\n{GOOD}\nAnything else?',
            json.dumps(spare | {"summary": None, "open_tasks": None, "mood": "calm"}),
        ]
    ):
        model.raw(text)
        assert done(either.remember(LATEX, caller={"id": str(number)})) == [("add", LATEX)], text


def test_a_bad_reply_fails_with_its_cause_and_the_call_can_be_sent_again(either, model):
    for reply, why in [
        (Reply(GOOD[:60], finish="length"), "reply_truncated"),
        (Reply(GOOD, finish="length"), "reply_truncated"),
        (Reply("", finish="content_filter"), "model_refused"),
        (Reply(GOOD, finish="tool_calls"), "reply_invalid"),
        *(
            (Reply(text), "reply_invalid")
            for text in ("", "I can't.", "{}", GOOD[:-40], f"<think>{GOOD}", '{"a":' * 5000)
        ),
        (Reply(GOOD.replace('"add"', '"delete"')), "reply_invalid"),
    ]:
        model.queue(reply)
        response = either.remember(LATEX, call_id="again")
        assert (cause(response), response.usage.output_tokens) == (why, OUTPUT_TOKENS), reply
    for reply, why in [
        (Reply(body=b"<html>A proxy's page</html>"), "reply_invalid"),
        (Reply(body={"choices": []}), "reply_invalid"),
        (Reply(dropped=True), "model_unreachable"),
        (Reply(status=307, headers={"Location": f"{model.url}/elsewhere"}), "model_rejected"),
    ]:
        model.queue(reply)
        assert cause(either.remember(LATEX, call_id="again")) == why, reply
    assert history(either) == []
    model.raw(GOOD)
    assert done(either.remember(LATEX, call_id="again")) == [("add", LATEX)]


def test_each_protocols_own_refusals_and_thinking_blocks_are_understood(modelless_server, model):
    message = {"content": None, "refusal": "I can't help with that."}
    model.queue(Reply(body={"choices": [{"message": message, "finish_reason": "stop"}]}))
    assert cause(with_own_model(modelless_server, "openai:own").remember(LATEX)) == "model_refused"

    blocks = [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": GOOD}]
    usage = {"input_tokens": 5, "cache_read_input_tokens": 90, "output_tokens": 7}
    model.queue(Reply(body={"content": blocks, "stop_reason": "end_turn", "usage": usage}))
    response = with_own_model(modelless_server, "anthropic:own").remember(LATEX)
    assert (done(response), response.usage.input_tokens) == ([("add", LATEX)], 95)


def test_a_429_or_5xx_is_retried_but_only_within_the_budget(either, model):
    model.fail(429, times=1)
    model.fail(529, times=1, headers={})
    model.raw(GOOD)
    assert done(either.remember(LATEX)) == [("add", LATEX)]

    for status, headers, why, tries in [
        (503, None, "model_unreachable", ATTEMPTS),
        (429, {"Retry-After": "30"}, "model_rate_limited", 1),
        (401, None, "model_rejected", 1),
    ]:
        model.reset()
        model.fail(status, headers=headers)
        response = either.remember(LATEX, caller={"id": why})
        assert (cause(response), len(model.requests)) == (why, tries)


def test_a_400_has_the_providers_reason_but_no_key_and_the_log_has_neither(either, model):
    model.fail(400, "No such model for workspace-key or sk-pro***abcd")
    response = either.remember(LATEX, call_id="rejected")
    assert cause(response) == "model_rejected"
    assert response.failure.detail.endswith("400: No such model for [key] or [key]")
    log = eventually(lambda: "rejected" in (log := either.server.log()) and log)
    assert "remember_failed" in log
    assert not any(text in log for text in ("No such model", "workspace-key", LATEX))


@pytest.mark.parametrize(
    ("provider", "rejected", "accepted"),
    [
        ("openai", "max_tokens", "max_completion_tokens"),
        ("openai", "max_completion_tokens", "max_tokens"),
        ("openai", "response_format", "messages"),
        ("anthropic", "output_config", "max_tokens"),
    ],
)
def test_a_servers_dialect_is_learnt_once(modelless_server, model, provider, rejected, accepted):
    model.default = lambda request: (
        Reply(f"Unsupported parameter: '{rejected}'", status=400)
        if rejected in request.body
        else Reply(GOOD)
    )
    api = with_own_model(modelless_server, f"{provider}:without-{rejected}")
    assert done(api.remember(LATEX)) == [("add", LATEX)]
    model.requests.clear()
    api.remember(LATEX)
    [request] = model.requests
    assert accepted in request.body


def test_a_server_with_a_small_context_is_sent_no_limit(modelless_server, model):
    model.default = lambda request: (
        Reply("'max_tokens' or 'max_completion_tokens' is too large: 4096", status=400)
        if {"max_tokens", "max_completion_tokens"} & request.body.keys()
        else Reply(GOOD)
    )
    api = with_own_model(modelless_server, "openai:small")
    assert done(api.remember(LATEX)) == [("add", LATEX)]


def test_the_servers_url_serves_only_its_own_provider(model):
    settings = Settings(model="openai:scripted", model_url=model.url, model_key="servers")
    assert endpoint_for(settings, "openai") == model.url
    assert endpoint_for(settings, "anthropic") is None


def test_a_local_model_needs_no_key_and_a_hung_one_fails_at_the_budget(start_server, model):
    server = start_server(
        model="anthropic:local", model_url=model.url, remember_seconds=1.5, start=False
    )
    server.env |= STRAY
    api = server.start().api()
    api.publish(**CLINIC)
    wait_for_sdk(api)
    assert not {"authorization", "x-api-key"} & model.requests[0].headers.keys()

    model.reply([add("allergies", LATEX)], gated=True)
    assert cause(api.remember(LATEX, call_id="slow")) == "timeout"
    assert history(api) == []
    model.raw(GOOD)
    assert done(api.remember(LATEX, call_id="slow")) == [("add", LATEX)]


def test_a_caller_with_thousands_of_facts_fits_and_the_relevant_one_is_shown(clinic, model):
    facts = ["Parks at Elm Street", *(f"Ordered item {n} in a blue box" for n in range(1999))]
    common = {"agent": AGENT, "caller": as_caller(NUMBER), "category": "notes", "kind": "KIND_FACT"}
    common |= {"since": days_ago(9), "created_at": days_ago(9), "source": "SOURCE_OWNER"}
    entries = [{"id": str(uuid4()), "value": fact, **common} for fact in facts]
    for batch in (entries[:1000], entries[1000:]):
        clinic.memory.Import(memory_pb2.ImportRequest(entries=batch))

    def answer(request):
        [place] = [held["n"] for held in request.data["held"] if "Elm" in held["value"]]
        return Reply.of([update(place, "notes", "Parks at Oak Road", "I park at Oak Road")])

    model.default = answer
    [moved] = clinic.remember("I park at Oak Road now, not Elm Street").operations
    assert moved.entry.corrected_from
    assert len(model.requests[0].text) < 30_000
