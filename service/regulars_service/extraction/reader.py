"""Reads a finished call: an extractor proposes, and the guards decide."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

import structlog

from regulars_service.domain.call import Call, FailureCause, Reading, ReadingFailed, Usage
from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.extraction.builtin import BuiltinExtractor
from regulars_service.extraction.embed import Embed
from regulars_service.extraction.models import Models
from regulars_service.extraction.pacing import Pacer
from regulars_service.extraction.prompt import call_data
from regulars_service.extraction.providers.base import Completion
from regulars_service.extraction.reply import proposals_in
from regulars_service.extraction.shortlist import shortlist
from regulars_service.rules.guards.forget import Vectors
from regulars_service.rules.guards.screen import Screen
from regulars_service.rules.guards.transcript import Transcript
from regulars_service.rules.guards.words import one_line
from regulars_service.search.errors import EmbedderDown
from regulars_service.settings import Settings

T = TypeVar("T")
log = structlog.get_logger()

# The share of the time left that `forget` may wait for the embedder.
_EMBEDDING_SHARE = 0.75
_CHARACTERS_ON_THE_LOOP = 1_000
_UNFINISHED = {
    FailureCause.REPLY_TRUNCATED: "The model's reply was cut at its token limit",
    FailureCause.MODEL_REFUSED: "The model declined to answer",
    FailureCause.REPLY_INVALID: "The model did not stop normally",
}


class Reader:
    def __init__(self, settings: Settings, embed: Embed) -> None:
        self._embed = embed
        self._models = Models(settings)
        self._builtin = BuiltinExtractor(embed)
        # Recall shares the event loop, so text is worked on elsewhere. With two threads a huge
        # call holds up no other, and more would only fight the loop for the interpreter.
        self._threads = ThreadPoolExecutor(2, "guards")
        self._turn = asyncio.Lock()

    async def ready(self) -> None:
        """Waits for the SDK to load, so that no call's budget pays for it."""
        await self._models.ready()

    async def read(
        self,
        call: Call,
        policy: Policy,
        held: Sequence[Entry],
        *,
        provider_key: str | None,
        deadline: float,
    ) -> Reading:
        """Raises ReadingFailed. `deadline` is on the event loop's clock."""
        usage = Usage()
        try:
            async with asyncio.timeout_at(deadline):
                transcript = await self._transcript(call)
                screen = await self._work(lambda: Screen(call, transcript, policy, held))
                if not screen.transcript.caller_spoke:
                    return Reading()
                call = replace(call, turns=screen.transcript.masked_turns)
                if choice := self._models.choose(policy, provider_key):
                    shown = await self._work(lambda: shortlist(call, policy, held))
                    data = await self._work(lambda: call_data(call, policy, shown))
                    completion = await self._models.ask(choice, data, deadline)
                    usage = completion.usage
                    proposals = await self._work(lambda: proposals_in(_text(completion), shown))
                else:
                    proposals = await self._builtin.propose(call, policy, held)
                checked = await self._work(lambda: screen.check(proposals))
                texts = screen.texts_to_embed(checked)
                vectors = await self._vectors(texts, screen.languages, deadline)
                return replace(
                    await self._work(lambda: screen.forget(checked, vectors)), usage=usage
                )
        except TimeoutError:
            detail = "The call could not be read in time."
            raise ReadingFailed(FailureCause.TIMEOUT, detail, usage) from None
        except EmbedderDown:
            detail = "The built-in extractor needs the embedder, which is down."
            raise ReadingFailed(FailureCause.EMBEDDER_DOWN, detail) from None
        except ReadingFailed as failure:
            failure.usage = usage
            raise

    async def close(self) -> None:
        await self._models.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _transcript(self, call: Call) -> Transcript:
        """The longest job. In slices on the loop, it delays Recall less than a busy thread does."""
        transcript, pace = Transcript(), Pacer(self._turn)
        steps = transcript.read(call.turns)
        cost: int | None = 0
        while cost is not None:
            await pace()
            step = partial(next, steps, None)
            cost = step() if cost <= _CHARACTERS_ON_THE_LOOP else await self._work(step)
        return transcript

    async def _work(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    async def _vectors(
        self, texts: list[str], languages: Sequence[str], deadline: float
    ) -> Vectors:
        """None at all when the embedder is down or slow, since that must not cost the call."""
        if not texts:
            return {}
        left = deadline - asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout(left * _EMBEDDING_SHARE):
                rows = await self._embed([text.replace("_", " ") for text in texts], languages)
        except (EmbedderDown, TimeoutError):
            log.warning("forget_by_words_only")
            return {}
        return dict(zip(texts, rows, strict=True))


def _text(completion: Completion) -> str:
    if completion.fault:
        reason = one_line(completion.stop_reason[:40])
        raise ReadingFailed(completion.fault, f"{_UNFINISHED[completion.fault]} ({reason}).")
    return completion.text
