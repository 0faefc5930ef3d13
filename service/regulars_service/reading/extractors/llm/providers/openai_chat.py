"""The provider for OpenAI's Chat Completions API, and for the many servers that offer it."""

import openai
from pydantic import BaseModel, Field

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
    UNSUPPORTED,
    HttpError,
    Unreachable,
    raise_for_body,
)
from regulars_service.reading.extractors.llm.reply import SCHEMA

_URL = "https://api.openai.com/v1"
_FORMAT = Option(
    r"response.?format|json_schema|json_object|json mode|structured output",
    (
        {
            "type": "json_schema",
            "json_schema": {"name": "memory", "strict": True, "schema": SCHEMA},
        },
        {"type": "json_object"},
        openai.omit,
    ),
)
# Ollama calls it "think".
_EFFORT = Option(r"reasoning|effort|\bthink", ("low", openai.omit))
# Left out, it follows the project's logging setting, so the mere word is not enough to drop it.
_STORE = Option(rf"\A(?=.*(?:{UNSUPPORTED})).*\bstore\b", (False, openai.omit))
_FAULTS = {
    "stop": None,
    # Together's and Text Generation Inference's names for a normal stop.
    "eos": None,
    "eos_token": None,
    "length": FailureCause.REPLY_TRUNCATED,
    "content_filter": FailureCause.MODEL_REFUSED,
}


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
        base, query = split_url(url or _URL, "/chat/completions")
        self.third_party = base != _URL
        self._is_azure = "api-version" in query
        # Ollama ignores the new name, but a server that dislikes the old one says so.
        old, new = "max_tokens", "max_completion_tokens"
        names = (old, new) if self.third_party else (new, old)
        self._limit = Option(f"{old}|{new}", (*names, None))
        self.options: tuple[Option, ...] = (_FORMAT, self._limit, _EFFORT, _STORE)
        self._client = openai.AsyncOpenAI(
            api_key=NO_KEY,
            base_url=base,
            default_query=query,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._completions = self._client.chat.completions.with_raw_response
        stray = ["OpenAI-Organization", "OpenAI-Project", *stray_headers("OPENAI_CUSTOM_HEADERS")]
        self._omitted = {name: openai.omit for name in stray if name.lower() != "authorization"}

    async def complete(self, request: ModelRequest, dialect: Dialect) -> Completion:
        key, limit = request.key, dialect[self._limit]
        try:
            response = await self._completions.create(
                model=request.model,
                messages=[
                    {"role": "system", "content": request.instructions},
                    {"role": "user", "content": request.data},
                ],
                response_format=dialect[_FORMAT],
                reasoning_effort=dialect[_EFFORT],
                store=dialect[_STORE],
                extra_body={limit: request.max_tokens} if limit and request.max_tokens else None,
                extra_headers={
                    **self._omitted,
                    "Authorization": f"Bearer {key}" if key else openai.omit,
                    "api-key": key if key and self._is_azure else openai.omit,
                },
            )
        except openai.APIStatusError as error:
            raise HttpError(error.status_code, error.body, error.response.headers) from None
        except openai.APIConnectionError:
            raise Unreachable from None
        body = await response.http_response.aread()
        raise_for_body(body, response.headers)
        return _completion(request.model, _Body.model_validate_json(body))

    async def close(self) -> None:
        await self._client.close()


def _completion(model: str, body: _Body) -> Completion:
    choice, tokens = body.choices[0], body.usage or _Tokens()
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(part.text for part in content if part.type == "text")
    reason = "refusal" if choice.message.refusal else choice.finish_reason or "none"
    fault = FailureCause.MODEL_REFUSED if choice.message.refusal else FailureCause.REPLY_INVALID
    usage = Usage(f"openai:{model}", tokens.prompt_tokens or 0, tokens.completion_tokens or 0)
    return Completion(content, usage, _FAULTS.get(reason, fault), reason)
