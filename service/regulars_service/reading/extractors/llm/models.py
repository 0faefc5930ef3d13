"""Picks the model, its endpoint and its key, and asks it within the budget."""

import asyncio
import random
import re
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from pydantic import ValidationError

from regulars_service.domain.call import FailureCause, ReadingFailed
from regulars_service.domain.policy import Policy
from regulars_service.language.words import one_line
from regulars_service.reading.extractors.llm.prompt import INSTRUCTIONS
from regulars_service.reading.extractors.llm.providers.base import (
    Completion,
    HttpError,
    Provider,
    Unreachable,
)
from regulars_service.settings import Settings

_ATTEMPTS = 3
_FIRST_WAIT = 0.2
# A retry with fewer seconds than this left would only turn its cause into a time-out.
_WORTH_TRYING = 1.0
# Providers quote a wrong key back with its middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+|[\w-]*\*{3,}[\w-]*")


@dataclass(frozen=True)
class Choice:
    provider: str
    name: str
    key: str = field(repr=False)


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._own_provider = (settings.model or "").partition(":")[0]
        self._loader = ThreadPoolExecutor(1, "model-sdk")
        self._providers: dict[str, Future[Provider]] = {}
        if self._own_provider:
            self._provider(self._own_provider)

    async def ready(self) -> None:
        """Returns once the SDK of the server's own model is loaded."""
        if self._own_provider:
            await asyncio.wrap_future(self._provider(self._own_provider))

    def choose(self, policy: Policy, provider_key: str | None) -> Choice:
        """The policy's model on the workspace's key, else the server's on its own."""
        settings = self._settings
        provider, _, name = (policy.model or settings.model or "").partition(":")
        if policy.model:
            key, needed = provider_key or "", True
            missing = f"The policy's model needs a provider key for {provider} in this workspace."
        else:
            key = settings.model_key.get_secret_value() if settings.model_key else ""
            needed, missing = not settings.model_url, "REGULARS_MODEL needs REGULARS_MODEL_KEY."
        key = key.strip()
        if needed and not key:
            raise ReadingFailed(FailureCause.NO_PROVIDER_KEY, missing)
        if not (key.isascii() and key.isprintable()):
            detail = f"The key for {provider} has characters that no key has."
            raise ReadingFailed(FailureCause.NO_PROVIDER_KEY, detail)
        return Choice(provider, name, key)

    async def ask(self, choice: Choice, data: str, deadline: float) -> Completion:
        # Shielded, so that one call running out of time doesn't cancel the loading for all.
        provider = await asyncio.shield(asyncio.wrap_future(self._provider(choice.provider)))
        attempt = 0
        while True:
            attempt += 1
            try:
                return await provider.complete(choice.name, choice.key, INSTRUCTIONS, data)
            except Unreachable:
                detail = "The model's endpoint could not be reached, or hung up."
                raise ReadingFailed(FailureCause.MODEL_UNREACHABLE, detail) from None
            except ValidationError:
                detail = f"The endpoint's answer is not in {choice.provider}'s format."
                raise ReadingFailed(FailureCause.REPLY_INVALID, detail) from None
            except HttpError as error:
                wait = _wait(error, attempt)
                left = deadline - asyncio.get_running_loop().time()
                if wait is None or wait + _WORTH_TRYING > left:
                    raise _failure(error, choice.key) from None
            await asyncio.sleep(wait)

    async def close(self) -> None:
        for loading in self._providers.values():
            await (await asyncio.wrap_future(loading)).close()
        self._loader.shutdown()

    def _provider(self, name: str) -> Future[Provider]:
        if name not in self._providers:
            url = endpoint_for(self._settings, name)
            self._providers[name] = self._loader.submit(_load, name, url)
        return self._providers[name]


def endpoint_for(settings: Settings, provider: str) -> str | None:
    """None is the provider's own. A key for one provider must not go to another's endpoint."""
    is_shared = not settings.model or settings.model.startswith(f"{provider}:")
    return settings.model_url if is_shared else None


def _load(name: str, url: str | None) -> Provider:
    if name == "anthropic":
        from regulars_service.reading.extractors.llm.providers.anthropic_messages import (
            AnthropicMessages,
        )

        return AnthropicMessages(url)
    from regulars_service.reading.extractors.llm.providers.openai_chat import OpenAIChat

    return OpenAIChat(url)


def _wait(error: HttpError, attempt: int) -> float | None:
    """Seconds until the next attempt, or None if there should be none."""
    if attempt == _ATTEMPTS or not (error.status == 429 or error.status >= 500):
        return None
    if re.fullmatch(r"\d+(?:\.\d+)?", error.retry_after):
        return float(error.retry_after)
    return _FIRST_WAIT * attempt * random.uniform(0.75, 1.25)


def _failure(error: HttpError, key: str) -> ReadingFailed:
    if error.status == 429:
        cause = FailureCause.MODEL_RATE_LIMITED
    elif error.status >= 500:
        cause = FailureCause.MODEL_UNREACHABLE
    else:
        cause = FailureCause.MODEL_REJECTED
    reason = error.reason.replace(key, "[key]") if key else error.reason
    reason = _KEY_LIKE.sub("[key]", one_line(reason[:500]))
    return ReadingFailed(cause, f"The provider answered {error.status}: {reason or 'no reason'}")
