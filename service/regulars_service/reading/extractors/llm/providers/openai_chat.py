"""OpenAI's Chat Completions, and the many servers that speak it."""

from typing import Any, NamedTuple

import openai
from pydantic import BaseModel, Field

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

_URL = "https://api.openai.com/v1"
# Best first. A server that rejects one is tried with the next.
# A server with a small context rejects the limit under either name, so the last resort is none.
_LIMIT_NAMES = ("max_completion_tokens", "max_tokens")
_LIMITS = (*({name: MAX_OUTPUT_TOKENS} for name in _LIMIT_NAMES), {})
_FORMATS = (
    {"type": "json_schema", "json_schema": {"name": "memory", "strict": True, "schema": SCHEMA}},
    {"type": "json_object"},
    openai.omit,
)
_FAULTS = {
    "stop": None,
    # Together's and Text Generation Inference's names for a normal stop.
    "eos": None,
    "eos_token": None,
    "length": FailureCause.REPLY_TRUNCATED,
    "content_filter": FailureCause.MODEL_REFUSED,
}


class _Dialect(NamedTuple):
    limit: int = 0
    format: int = 0


class _Part(BaseModel):
    type: str = ""
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: TokenCount = None
    completion_tokens: TokenCount = None


class _Body(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class OpenAIChat:
    def __init__(self, url: str | None) -> None:
        self._client = openai.AsyncOpenAI(
            api_key=NO_KEY,
            base_url=url or _URL,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._completions = self._client.chat.completions.with_raw_response
        stray = ["OpenAI-Organization", "OpenAI-Project", *stray_headers("OPENAI_CUSTOM_HEADERS")]
        self._omitted = {name: openai.omit for name in stray if name.lower() != "authorization"}
        self._dialects: dict[str, _Dialect] = {}

    async def complete(self, model: str, key: str, instructions: str, data: str) -> Completion:
        # What worked last time comes first, but the server behind the URL may have changed.
        dialect = self._dialects.get(model, _Dialect())
        untried_limits = [limit for limit in range(len(_LIMITS)) if limit != dialect.limit]
        while True:
            try:
                body = await self._post(model, key, instructions, data, dialect)
            except HttpError as error:
                if error.objects_to(*_LIMIT_NAMES) and untried_limits:
                    dialect = dialect._replace(limit=untried_limits.pop(0))
                elif error.objects_to("response_format", "json_schema") and dialect.format < 2:
                    dialect = dialect._replace(format=dialect.format + 1)
                else:
                    raise
            else:
                self._dialects[model] = dialect
                return _completion(model, _Body.model_validate_json(body))

    async def close(self) -> None:
        await self._client.close()

    async def _post(
        self, model: str, key: str, instructions: str, data: str, dialect: _Dialect
    ) -> bytes:
        options: dict[str, Any] = {
            **_LIMITS[dialect.limit],
            "response_format": _FORMATS[dialect.format],
        }
        try:
            response = await self._completions.create(
                model=model,
                messages=[
                    {"role": "system", "content": instructions},
                    {"role": "user", "content": data},
                ],
                extra_headers={
                    **self._omitted,
                    "Authorization": f"Bearer {key}" if key else openai.omit,
                },
                **options,
            )
        except openai.APIStatusError as error:
            raise HttpError(error.status_code, error.body, error.response.headers) from None
        except openai.APIConnectionError:
            raise Unreachable from None
        return bytes(await response.http_response.aread())


def _completion(model: str, body: _Body) -> Completion:
    choice, tokens = body.choices[0], body.usage or _Tokens()
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(part.text for part in content if part.type == "text")
    reason = "refusal" if choice.message.refusal else choice.finish_reason or "none"
    fault = FailureCause.MODEL_REFUSED if choice.message.refusal else FailureCause.REPLY_INVALID
    usage = Usage(f"openai:{model}", tokens.prompt_tokens or 0, tokens.completion_tokens or 0)
    return Completion(content, usage, _FAULTS.get(reason, fault), reason)
