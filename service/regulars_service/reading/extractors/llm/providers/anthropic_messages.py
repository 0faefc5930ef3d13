"""The provider for Anthropic's Messages API."""

from typing import Any

import anthropic
from pydantic import BaseModel

from regulars_service.domain.call import FailureCause, Usage
from regulars_service.reading.extractors.llm.providers.base import (
    NO_KEY,
    Completion,
    Dialect,
    ModelRequest,
    Option,
    TokenCount,
    split_url,
    stray_headers,
)
from regulars_service.reading.extractors.llm.providers.errors import (
    HttpError,
    Unreachable,
    raise_for_body,
)
from regulars_service.reading.extractors.llm.reply import SCHEMA

_URL = "https://api.anthropic.com"
_EFFORT = Option(r"effort|output_config(?!\.)", ({"effort": "low"}, {}))
# Older models reject a schema. The prompt describes the reply too.
_FORMAT = Option(
    r"output_config(?!\.effort)|output.format|structured output",
    ({"format": {"type": "json_schema", "schema": SCHEMA}}, {}),
)
# The protocol has no way to leave the limit out.
_SMALL_LIMIT = 1024
_FAULTS = {
    "end_turn": None,
    "max_tokens": FailureCause.REPLY_TRUNCATED,
    "model_context_window_exceeded": FailureCause.REPLY_TRUNCATED,
    "refusal": FailureCause.MODEL_REFUSED,
}


class _Block(BaseModel):
    type: str
    text: str = ""


class _Tokens(BaseModel):
    input_tokens: TokenCount = None
    cache_creation_input_tokens: TokenCount = None
    cache_read_input_tokens: TokenCount = None
    output_tokens: TokenCount = None


class _Body(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Tokens | None = None


class AnthropicMessages:
    def __init__(self, url: str | None) -> None:
        self.options: tuple[Option, ...] = (_EFFORT, _FORMAT)
        base, query = split_url(url or _URL, "/messages")
        self.third_party = not base.startswith(_URL)
        self._client = anthropic.AsyncAnthropic(
            api_key=NO_KEY,
            # The SDK adds /v1, which people also write, as they must for OpenAI.
            base_url=base.removesuffix("/v1"),
            default_query=query,
            max_retries=0,
            timeout=None,
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._messages = self._client.messages.with_raw_response
        stray = stray_headers("ANTHROPIC_CUSTOM_HEADERS")
        self._omitted = {name: anthropic.omit for name in stray if name.lower() != "authorization"}

    async def complete(self, request: ModelRequest, dialect: Dialect) -> Completion:
        output_config: Any = dialect[_EFFORT] | dialect[_FORMAT]
        try:
            response = await self._messages.create(
                model=request.model,
                max_tokens=request.max_tokens or _SMALL_LIMIT,
                system=request.instructions,
                messages=[{"role": "user", "content": request.data}],
                output_config=output_config or anthropic.omit,
                extra_headers={
                    **self._omitted,
                    "Authorization": f"Bearer {request.key}" if request.key else anthropic.omit,
                },
            )
        except anthropic.APIStatusError as error:
            raise HttpError(error.status_code, error.body, error.response.headers) from None
        except anthropic.APIConnectionError:
            raise Unreachable from None
        body = await response.http_response.aread()
        raise_for_body(body, response.headers)
        return _completion(request.model, _Body.model_validate_json(body))

    async def close(self) -> None:
        await self._client.close()


def _completion(model: str, body: _Body) -> Completion:
    tokens = body.usage or _Tokens()
    sent = (tokens.input_tokens, tokens.cache_creation_input_tokens, tokens.cache_read_input_tokens)
    usage = Usage(f"anthropic:{model}", sum(filter(None, sent)), tokens.output_tokens or 0)
    text = "".join(block.text for block in body.content if block.type == "text")
    reason = body.stop_reason or "none"
    return Completion(text, usage, _FAULTS.get(reason, FailureCause.REPLY_INVALID), reason)
