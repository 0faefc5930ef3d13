"""Asks one server within the budget: it retries, and learns what the server takes."""

import asyncio
import hashlib
import random
import time
from collections.abc import Callable

from cachetools import TTLCache
from pydantic import ValidationError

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
_FIRST_WAIT = 0.2
# A retry with fewer seconds than this left would only turn its cause into a time-out.
_WORTH_TRYING = 1.0
_DIALECT_SECONDS = 600


class Endpoint:
    def __init__(self, provider: Provider, clock: Callable[[], float] = time.monotonic) -> None:
        self._provider = provider
        self._known: TTLCache[tuple[str, bytes], Steps] = TTLCache(10_000, _DIALECT_SECONDS, clock)

    async def ask(self, model: str, key: str, data: str, deadline: float) -> Completion:
        """Raises ReadingFailed."""
        whose = (model, hashlib.sha256(key.encode()).digest())
        known = self._known.get(whose, {})
        request = ModelRequest(model, key, INSTRUCTIONS, data)
        negotiation = Negotiation(request, self._provider.options, known)
        completion = await self._complete(negotiation, deadline)
        # Only when it is news, or a busy key's dialect would never expire.
        if negotiation.lasting != known:
            self._known[whose] = negotiation.lasting
        return completion

    async def close(self) -> None:
        await self._provider.close()

    async def _complete(self, negotiation: Negotiation, deadline: float) -> Completion:
        attempt = 0
        while True:
            try:
                return await complete_uncut(
                    self._provider, negotiation.request, negotiation.dialect
                )
            except Unreachable:
                detail = "The model's endpoint could not be reached, or hung up."
                raise ReadingFailed(FailureCause.MODEL_UNREACHABLE, detail) from None
            except ValidationError:
                detail = "The endpoint's answer is not in its provider's format."
                raise ReadingFailed(FailureCause.REPLY_INVALID, detail) from None
            except HttpError as error:
                if negotiation.concede(error):
                    continue
                attempt += 1
                wait = _wait(error, attempt)
                left = deadline - asyncio.get_running_loop().time()
                if wait is None or wait + _WORTH_TRYING > left:
                    raise error.failure(negotiation.request.key) from None
            await asyncio.sleep(wait)


def _wait(error: HttpError, attempt: int) -> float | None:
    """Seconds until the next attempt, or None if there should be none."""
    if attempt == _ATTEMPTS or not error.transient:
        return None
    if error.retry_after is not None:
        return error.retry_after
    return _FIRST_WAIT * attempt * random.uniform(0.75, 1.25)
