"""Anthropic's Messages."""

import anthropic
from anthropic.types import OutputConfigParam
from pydantic import BaseModel

from regulars_service.domain.call import FailureCause, Usage
from regulars_service.reading.extractors.llm.providers.base import (
    MAX_OUTPUT_TOKENS,
    NO_KEY,
    Completion,
    HttpError,
    TokenCount,
    Unreachable,
    stray_headers,
)
from regulars_service.reading.extractors.llm.reply import SCHEMA

_URL = "https://api.anthropic.com"
_STRUCTURED: OutputConfigParam = {"format": {"type": "json_schema", "schema": SCHEMA}}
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
        self._client = anthropic.AsyncAnthropic(
            api_key=NO_KEY,
            # The SDK adds /v1, which people also write, as they must for OpenAI.
            base_url=(url or _URL).rstrip("/").removesuffix("/v1"),
            max_retries=0,
            timeout=None,
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._messages = self._client.messages.with_raw_response
        stray = stray_headers("ANTHROPIC_CUSTOM_HEADERS")
        self._omitted = {name: anthropic.omit for name in stray if name.lower() != "authorization"}
        # Older models, which reject a schema. The prompt describes the reply too.
        self._unstructured: set[str] = set()

    async def complete(self, model: str, key: str, instructions: str, data: str) -> Completion:
        structured = model not in self._unstructured
        try:
            body = await self._post(model, key, instructions, data, structured)
        except HttpError as error:
            if not (structured and error.objects_to("output_config", "output format")):
                raise
            body = await self._post(model, key, instructions, data, structured=False)
            self._unstructured.add(model)
        return _completion(model, _Body.model_validate_json(body))

    async def close(self) -> None:
        await self._client.close()

    async def _post(
        self, model: str, key: str, instructions: str, data: str, structured: bool
    ) -> bytes:
        try:
            response = await self._messages.create(
                model=model,
                max_tokens=MAX_OUTPUT_TOKENS,
                system=instructions,
                messages=[{"role": "user", "content": data}],
                output_config=_STRUCTURED if structured else anthropic.omit,
                extra_headers={
                    **self._omitted,
                    "Authorization": f"Bearer {key}" if key else anthropic.omit,
                },
            )
        except anthropic.APIStatusError as error:
            raise HttpError(error.status_code, error.body, error.response.headers) from None
        except anthropic.APIConnectionError:
            raise Unreachable from None
        return await response.http_response.aread()


def _completion(model: str, body: _Body) -> Completion:
    tokens = body.usage or _Tokens()
    sent = (tokens.input_tokens, tokens.cache_creation_input_tokens, tokens.cache_read_input_tokens)
    usage = Usage(f"anthropic:{model}", sum(filter(None, sent)), tokens.output_tokens or 0)
    text = "".join(block.text for block in body.content if block.type == "text")
    reason = body.stop_reason or "none"
    return Completion(text, usage, _FAULTS.get(reason, FailureCause.REPLY_INVALID), reason)
