"""The server's side of reading: it picks the extractor, and waits for workers and providers."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from regulars_service.domain.call import (
    Call,
    FailureCause,
    Reading,
    ReadingFailed,
    SpeakerSegment,
    Turn,
)
from regulars_service.domain.entry import Entry
from regulars_service.domain.errors import StartupError
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import primary
from regulars_service.language.words import one_line
from regulars_service.reading import pipeline
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.llm.extractor import ModelReply
from regulars_service.reading.extractors.llm.models import Choice, Models
from regulars_service.reading.extractors.llm.providers.base import Completion
from regulars_service.reading.extractors.local.extractor import LocalExtractor
from regulars_service.reading.installer import Installer
from regulars_service.reading.model.files import ENGLISH, ModelMissing, model_for
from regulars_service.reading.transcript import masked_lines
from regulars_service.reading.worker import Crash
from regulars_service.reading.workers import WorkerDied, Workers
from regulars_service.settings import Settings

T = TypeVar("T")
# A wait for a worker that is longer than this is added to the language model's deadline.
LONG_WAIT_SECONDS = 1
_UNFINISHED = {
    FailureCause.REPLY_TRUNCATED: "The model's reply was cut at its token limit",
    FailureCause.MODEL_REFUSED: "The model declined to answer",
    FailureCause.REPLY_INVALID: "The model did not stop normally",
}


class ReadingService:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.cache_dir / "models"
        self._has_model = bool(settings.model)
        self._models = Models(settings)
        self._installer = Installer(self._folder)
        self._workers = Workers(settings.readers)
        # A call is often queued because every reader is busy, so masking has its own worker.
        self._maskers = Workers(1)

    async def start(self) -> None:
        """Loads what the first call will need, so that loading does not use up that call's time."""
        model = None if self._has_model else ENGLISH
        if model and not await self._installer.start(model):
            raise StartupError(
                f"cannot download {model.repository}, which reads calls, from huggingface.co. "
                "docs/operations.md says how to install it for a server with no network."
            )
        await self._workers.run(pipeline.warm_up, model, self._folder)
        await self._models.ready()

    def prepare(self, policy: Policy) -> None:
        """Starts installing the readers that this policy's calls will need."""
        if policy.forget or not (policy.model or self._has_model):
            for tag in policy.languages or ["en"]:
                self._installer.start(model_for(primary(tag)))

    async def read(
        self,
        call: Call,
        policy: Policy,
        held: Sequence[Entry],
        *,
        provider_key: str | None,
        deadline: float,
        givers: Mapping[str, Policy] | None = None,
    ) -> Reading:
        """Reads a call, and returns the changes that it proposes. Raises ReadingFailed.

        Only a language model is held to `deadline`, which is on the event loop's clock. Waiting for
        a worker or a download goes on past it, since that would otherwise lose the call.
        """
        case = Case(call, policy, held, self._folder, givers or {})
        try:
            if call.summary_only:
                return await self._with_models(pipeline.read_summary, case)
            if not (policy.model or self._has_model):
                return await self._with_models(pipeline.read, case, LocalExtractor())
            began = time.monotonic()
            if (data := await self._workers.run(pipeline.prompt, case)) is None:
                return Reading()
            if (waited := time.monotonic() - began) > LONG_WAIT_SECONDS:
                deadline += waited
            completion = await self._ask(self._models.choose(policy, provider_key), data, deadline)
            try:
                reading = await self._with_models(
                    pipeline.read, case, ModelReply(_text(completion))
                )
            except ReadingFailed as failure:
                failure.usage = completion.usage
                raise
            return replace(reading, usage=completion.usage)
        except (WorkerDied, Crash):
            raise _reader_down() from None

    async def speakers(self, call: Call, policy: Policy, known: str) -> list[SpeakerSegment]:
        """Cuts the call into segments where the speaker changes. Raises ReadingFailed."""
        try:
            return await self._workers.run(
                pipeline.speakers, Case(call, policy, (), self._folder), known
            )
        except (WorkerDied, Crash):
            raise _reader_down() from None

    async def topics_covered(
        self, entries: Sequence[Entry], topics: Sequence[str]
    ) -> list[tuple[bool, bool]]:
        """Runs `pipeline.topics_covered` on the entries, in a worker. Raises ReadingFailed."""
        said = [(entry.category, entry.value) for entry in entries]
        try:
            return await self._with_models(pipeline.topics_covered, said, topics, self._folder)
        except (WorkerDied, Crash):
            raise _reader_down() from None

    async def mask(self, turns: Sequence[Turn], policy: Policy) -> list[str]:
        """Returns each turn's text with its secrets masked. Raises ReadingFailed."""
        try:
            return await self._maskers.run(masked_lines, turns, policy)
        except (WorkerDied, Crash):
            raise _reader_down() from None

    async def close(self) -> None:
        await self._installer.close()
        await self._workers.close()
        await self._maskers.close()
        await self._models.close()

    async def _ask(self, choice: Choice, data: str, deadline: float) -> Completion:
        try:
            async with asyncio.timeout_at(deadline):
                return await self._models.ask(choice, data, deadline)
        except TimeoutError:
            raise ReadingFailed(FailureCause.TIMEOUT, "The model did not answer in time.") from None

    async def _with_models(self, job: Callable[..., T], *arguments: object) -> T:
        while True:
            try:
                return await self._workers.run(job, *arguments)
            except ModelMissing as missing:
                if not await asyncio.shield(self._installer.start(*missing.args)):
                    detail = "The reader's model could not be downloaded."
                    raise ReadingFailed(FailureCause.READER_DOWN, detail) from None


def _reader_down() -> ReadingFailed:
    return ReadingFailed(FailureCause.READER_DOWN, "The worker process failed on this call.")


def _text(completion: Completion) -> str:
    if completion.fault:
        reason = one_line(completion.stop_reason[:40])
        detail = f"{_UNFINISHED[completion.fault]} ({reason})."
        raise ReadingFailed(completion.fault, detail)
    return completion.text
