"""Picks the model, its endpoint and its key."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from regulars_service.domain.call import FailureCause, ReadingFailed
from regulars_service.domain.policy import Policy
from regulars_service.reading.extractors.llm.endpoint import Endpoint
from regulars_service.reading.extractors.llm.providers.base import Completion
from regulars_service.settings import Settings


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
        self._endpoints: dict[str, Future[Endpoint]] = {}
        if self._own_provider:
            self._endpoint(self._own_provider)

    async def ready(self) -> None:
        """Returns once the SDK of the server's own model is loaded."""
        if self._own_provider:
            await asyncio.wrap_future(self._endpoint(self._own_provider))

    def choose(self, policy: Policy, provider_key: str | None) -> Choice:
        """Picks the policy's model and the workspace's key, or else the server's model and key."""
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
        endpoint = await asyncio.shield(asyncio.wrap_future(self._endpoint(choice.provider)))
        return await endpoint.ask(choice.name, choice.key, data, deadline)

    async def close(self) -> None:
        for loading in self._endpoints.values():
            await (await asyncio.wrap_future(loading)).close()
        self._loader.shutdown()

    def _endpoint(self, name: str) -> Future[Endpoint]:
        if name not in self._endpoints:
            url = endpoint_for(self._settings, name)
            self._endpoints[name] = self._loader.submit(_load, name, url)
        return self._endpoints[name]


def endpoint_for(settings: Settings, provider: str) -> str | None:
    """Returns the URL to use for a provider, or None for the provider's own.

    A key for one provider must not go to another's endpoint.
    """
    is_shared = not settings.model or settings.model.startswith(f"{provider}:")
    return settings.model_url if is_shared else None


def _load(name: str, url: str | None) -> Endpoint:
    if name == "anthropic":
        from regulars_service.reading.extractors.llm.providers.anthropic_messages import (
            AnthropicMessages,
        )

        return Endpoint(AnthropicMessages(url))
    from regulars_service.reading.extractors.llm.providers.openai_chat import OpenAIChat

    return Endpoint(OpenAIChat(url))
