"""Remember on stand-ins that answer as hosted and local model servers do."""

from uuid import uuid4

import pytest

from tests.remember.outcomes import CLINIC, cause, done, history
from tests.remember.own_model import wait_for_sdk, with_own_model
from tests.support import model_services as services
from tests.support.model_services import error, openrouter_error
from tests.support.scripted_model import ATTEMPTS, Reply, add

LATEX = "Allergic to latex"
GOOD = Reply.of([add("allergies", LATEX)]).text
KEPT = [("add", LATEX)]
CHAT = "We talked about the weather and the traffic on the way in. "


@pytest.fixture(scope="module")
def modelless_server(start_module_server, session_model):
    server = start_module_server(model_url=session_model.url)
    for provider in ("openai", "anthropic"):
        wait_for_sdk(with_own_model(server, f"{provider}:own"))
    return server


@pytest.fixture
def tenant(modelless_server, model):
    """Makes a workspace with a key of its own, of which nothing has been learnt."""
    return lambda name="openai:own", key="": with_own_model(
        modelless_server, name, key or uuid4().hex
    )


def test_the_provider_is_told_not_to_store_the_call(tenant, model):
    tenant().remember(LATEX)
    assert model.requests[0].body["store"] is False


@pytest.mark.parametrize(
    ("provider", "service", "still_sent"),
    [
        ("openai", services.openai_reasoning(GOOD), ["max_completion_tokens", "store"]),
        ("openai", services.gemini(GOOD), ["reasoning_effort"]),
        ("openai", services.mistral(GOOD), ["max_tokens"]),
        ("openai", services.ollama(GOOD), ["max_tokens", "store"]),
        ("anthropic", services.claude(GOOD, thinks=True), ["effort"]),
        ("anthropic", services.claude(GOOD, thinks=False), []),
    ],
)
def test_a_server_is_sent_all_that_it_takes_and_is_probed_once(
    tenant, model, provider, service, still_sent
):
    api, model.default = tenant(f"{provider}:own"), service
    assert done(api.remember(LATEX)) == KEPT
    model.requests.clear()
    assert done(api.remember(LATEX, caller={"id": "next"})) == KEPT
    [request] = model.requests
    assert all(f'"{name}"' in request.text for name in ["json_schema", *still_sent])


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_dialect_is_learnt_for_one_key_and_model(tenant, model, provider):
    model.fail(400, "This model does not support structured outputs")
    first = tenant(f"{provider}:shared", "first")
    others = [tenant(f"{provider}:shared"), tenant(f"{provider}:other", "first")]
    for api in (first, first, *others):
        assert done(api.remember(LATEX)) == []
    with_schema = ["json_schema" in request.text for request in model.requests]
    assert with_schema == [True, False, False, True, True]


@pytest.mark.parametrize(
    "rejections",
    [
        [error(400, "The reply failed validation against response_format")],
        [error(400, "'max_tokens' is too large for this prompt and the context length")],
        [error(400, "response_format is not supported"), error(400, "No such model")],
        [error(400, "Could not read 'I went to the store'")],
        [error(400, "Failed to generate JSON", failed_generation="unsupported json_schema store")],
    ],
)
def test_one_bad_request_changes_no_other(tenant, model, rejections):
    api = tenant()
    for reply in rejections:
        model.queue(reply)
    api.remember(LATEX)
    api.remember(LATEX)
    first, *_, last = (request.body | {"messages": None} for request in model.requests)
    assert first == last
    assert all(request.body["store"] is False for request in model.requests)


@pytest.mark.parametrize(
    ("provider", "context", "kept", "speech"),
    [
        ("openai", 4096, 4096, CHAT * 1000),
        ("openai", 4096, 4096, CHAT * 245),
        ("openai", 4096, 4095, "今日は天気の話をしました。" * 1500),
        ("openai", 4096, 2050, CHAT * 245),
        ("openai", 5000, 5000, CHAT * 410),
        ("anthropic", 4096, 4096, CHAT * 245),
    ],
    ids=["far over", "just over", "no spaces", "halved", "odd context", "anthropic"],
)
def test_a_prompt_that_ollama_cut_keeps_nothing(tenant, model, provider, context, kept, speech):
    api, model.default = tenant(f"{provider}:own"), services.ollama(GOOD, context, kept)
    response = api.remember(speech, LATEX)
    assert (cause(response), history(api)) == ("model_rejected", [])
    assert f"cut it to {kept:,} tokens" in response.failure.detail
    assert response.usage.input_tokens >= kept
    assert done(api.remember(CHAT * 100, LATEX)) == KEPT


@pytest.mark.parametrize(
    "probed", [Reply(finish="length", input_tokens=2065), error(400, "Failed to generate JSON")]
)
def test_a_whole_prompt_that_counts_the_same_as_a_context_is_kept(tenant, model, probed):
    model.raw(GOOD, input_tokens=2048)
    model.queue(probed)
    assert done(tenant().remember(CHAT * 90, LATEX)) == KEPT


@pytest.mark.parametrize("midway", [False, True])
def test_an_error_in_a_200_counts_as_its_status(tenant, model, midway):
    for code, message, why, tries in [
        (429, "Rate-limited upstream", "model_rate_limited", ATTEMPTS),
        (502, "The provider hung up", "model_unreachable", ATTEMPTS),
        ("server_error", "The provider hung up", "model_unreachable", ATTEMPTS),
        (402, "Insufficient credits", "model_rejected", 1),
        (403, "This model requires moderation. Your input was flagged", "model_refused", 1),
    ]:
        model.reset()
        reply = openrouter_error(code, "Provider error", midway=midway, metadata={"raw": message})
        model.default = lambda request, reply=reply: reply
        response = tenant().remember(LATEX)
        assert (cause(response), len(model.requests)) == (why, tries)
        assert message in response.failure.detail


@pytest.mark.parametrize(
    ("service", "why"),
    [
        (services.groq(GOOD, 6000), "model_rate_limited"),
        (services.vllm(GOOD, 6000), "model_rejected"),
    ],
)
def test_the_replys_limit_gives_way_to_a_long_prompt(tenant, model, service, why):
    api, model.default = tenant(), service
    assert done(api.remember(CHAT * 250, LATEX)) == KEPT
    assert cause(api.remember(CHAT * 500, LATEX)) == why
    api.remember(LATEX)
    assert model.requests[-1].limit == 4096


def test_azures_content_filter_is_a_refusal(tenant, model):
    model.queue(services.AZURE_FILTER)
    assert (cause(tenant().remember(LATEX)), len(model.requests)) == ("model_refused", 1)


@pytest.mark.parametrize("route", ["", "/chat/completions"])
def test_azures_url_works_as_it_is_pasted(start_server, model, route):
    deployment, query = "/openai/deployments/mini", "?api-version=2024-10-21"
    url = model.url.removesuffix("/v1") + deployment + route + query
    api = start_server(model="openai:mini", model_url=url, model_key="azures").api()
    api.publish(**CLINIC)
    model.default = services.azure(GOOD, f"{deployment}/chat/completions{query}", "azures")
    assert done(api.remember(LATEX)) == KEPT


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "20"},
        {"retry-after-ms": "20000"},
        {"Retry-After": "Fri, 31 Dec 2100 23:59:59 GMT"},
    ],
)
def test_a_provider_that_names_a_long_wait_is_asked_no_more(tenant, model, headers):
    for status, why in [(429, "model_rate_limited"), (503, "model_unreachable")]:
        model.reset()
        model.fail(status, "On tokens per min: Limit 4000, Requested 4700", headers=headers)
        assert (cause(tenant().remember(LATEX)), len(model.requests)) == (why, 1)
