"""What gRPC doesn't show: a failure's advice on retrying, and a dialect's expiry."""

import asyncio
import pickle
import time
from datetime import UTC, datetime
from email.utils import formatdate

import pytest

from regulars_service.domain.call import Call, ReadingFailed, Speaker, Turn
from regulars_service.domain.policy import Policy
from regulars_service.reading.extractors.llm.endpoint import Endpoint
from regulars_service.reading.extractors.llm.providers.openai_chat import OpenAIChat
from regulars_service.reading.service import ReadingService
from regulars_service.rules.retries import is_outage
from regulars_service.settings import Settings
from tests.support.model_services import AZURE_FILTER, error, gemini, openrouter_error
from tests.support.scripted_model import Reply

ABOUT_THE_CALL = [
    AZURE_FILTER,
    Reply(finish="content_filter"),
    Reply(finish="model_context_window_exceeded"),
    openrouter_error(403, "Your input was flagged"),
    error(400, "Too many tokens", code="context_length_exceeded"),
    error(400, "prompt is too long: 210000 tokens > 200000 maximum"),
    error(400, "request (9000 tokens) exceeds the available context size (8192 tokens)"),
    Reply(status=413, body=b"<html>Request Entity Too Large</html>"),
    Reply.of(input_tokens=512),
    Reply("Not JSON"),
]
OUTAGES = [
    error(401, "Incorrect API key provided"),
    error(402, "Insufficient credits"),
    error(404, "The model does not exist"),
    error(400, "Your credit balance is too low"),
    error(413, "On tokens per minute: Limit 6000, Requested 90000", code="rate_limit_exceeded"),
    error(429, "You exceeded your current quota", code="insufficient_quota"),
    error(500, "The filter is down", code="content_filter_error"),
    Reply(dropped=True),
]


@pytest.fixture(params=["openai", "anthropic"])
async def failure_from(request, model, models):
    service = ReadingService(Settings(model=f"{request.param}:own", model_url=model.url))
    call = Call(
        (Turn(Speaker.CALLER, "It rained all day on the way here. " * 50),), datetime.now(UTC)
    )

    async def read(reply):
        model.default = lambda _: reply
        deadline = asyncio.get_running_loop().time() + 15
        with pytest.raises(ReadingFailed) as raised:
            await service.read(call, Policy(), [], provider_key=None, deadline=deadline)
        return pickle.loads(pickle.dumps(raised.value))

    try:
        await service.start()
        yield read
    finally:
        await service.close()


async def test_a_failure_says_whether_and_when_to_send_the_call_again(failure_from):
    for replies, outage in [(ABOUT_THE_CALL, False), (OUTAGES, True)]:
        for reply in replies:
            failure = await failure_from(reply)
            assert (is_outage(failure), failure.retry_after) == (outage, 0), reply

    for status, headers, seconds in [
        (429, {"Retry-After": "20"}, 20),
        (503, {"Retry-After": "21", "retry-after-ms": "20500"}, 20.5),
        (
            429,
            {"Retry-After": formatdate(time.time() + 3600, usegmt=True)},
            pytest.approx(3600, 0.1),
        ),
        (429, {"Retry-After": formatdate(0, usegmt=True)}, 0),
        (429, {"Retry-After": "9" * 400}, 24 * 3600),
        (429, {"Retry-After": "soon"}, 0),
        (401, {"Retry-After": "20"}, 0),
    ]:
        failure = await failure_from(error(status, "Wait", headers))
        assert (is_outage(failure), failure.retry_after) == (True, seconds), headers


async def test_a_dialect_expires_even_while_it_is_used(model):
    now = 0
    model.default = gemini("{}")
    endpoint = Endpoint(OpenAIChat(model.url), clock=lambda: now)
    try:
        for _ in range(3):
            await endpoint.ask("own", "key", "{}", asyncio.get_running_loop().time() + 60)
            now += 400
    finally:
        await endpoint.close()
    assert ["store" in each.body for each in model.requests] == [True, False, False, True, False]
