"""Asks one model server before a deadline. It retries, and learns which options are accepted."""

import asyncio
import hashlib
import time
from collections.abc import Callable

from cachetools import TTLCache
from pydantic import ValidationError
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    wait_exponential,
    wait_random,
)

from regulars_service.domain.call import FailureCause, ReadingFailed
from regulars_service.reading.extractors.llm.dialects import Negotiation, Steps
from regulars_service.reading.extractors.llm.prompt import INSTRUCTIONS
from regulars_service.reading.extractors.llm.providers.base import (
    Completion,
    ModelRequest,
    Provider,
)
from regulars_service.reading.extractors.llm.providers.errors import HttpError, Unreachable
from regulars_service.reading.extractors.llm.truncation import complete_uncut

_ATTEMPTS = 3
_BACK_OFF = wait_exponential(0.15) + wait_random(0, 0.1)
# A retry with fewer seconds than this left would only turn its cause into a time-out.
_WORTH_TRYING = 1.0
_DIALECT_SECONDS = 600


class Endpoint:
    def __init__(self, provider: Provider, clock: Callable[[], float] = time.monotonic) -> None:
        self._provider = provider
        self._known: TTLCache[tuple[str, bytes], Steps] = TTLCache(10_000, _DIALECT_SECONDS, clock)

    async def ask(self, model: str, key: str, data: str, deadline: float) -> Completion:
        """Sends the prompt to the model, and returns its completion. Raises ReadingFailed."""
        whose = (model, hashlib.sha256(key.encode()).digest())
        known = self._known.get(whose, {})
        request = ModelRequest(model, key, INSTRUCTIONS, data)
        negotiation = Negotiation(request, self._provider.options, known)
        completion = await self._complete(negotiation, deadline)
        # It is stored only when it has changed, or a busy key's dialect would never expire.
        if negotiation.lasting != known:
            self._known[whose] = negotiation.lasting
        return completion

    async def close(self) -> None:
        await self._provider.close()

    async def _complete(self, negotiation: Negotiation, deadline: float) -> Completion:
        def is_too_late(state: RetryCallState) -> bool:
            left = deadline - asyncio.get_running_loop().time()
            return state.upcoming_sleep + _WORTH_TRYING > left

        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda e: isinstance(e, HttpError) and e.transient),
            wait=_wait,
            stop=lambda state: state.attempt_number == _ATTEMPTS or is_too_late(state),
            reraise=True,
        )
        try:
            return await retrying(self._negotiate, negotiation)
        except Unreachable:
            detail = "The model's endpoint could not be reached, or hung up."
            raise ReadingFailed(FailureCause.MODEL_UNREACHABLE, detail) from None
        except ValidationError:
            detail = "The endpoint's answer is not in its provider's format."
            raise ReadingFailed(FailureCause.REPLY_INVALID, detail) from None
        except HttpError as error:
            raise error.failure(negotiation.request.key) from None

    async def _negotiate(self, negotiation: Negotiation) -> Completion:
        """Asks again at once for as long as the server refuses an option that can be dropped."""
        while True:
            try:
                return await complete_uncut(
                    self._provider, negotiation.request, negotiation.dialect
                )
            except HttpError as error:
                if not negotiation.concede(error):
                    raise


def _wait(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.retry_after if isinstance(error, HttpError) else None
    return _BACK_OFF(state) if asked is None else asked
