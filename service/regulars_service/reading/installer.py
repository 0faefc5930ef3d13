"""Installs a reader's model in a process of its own, and reports how far it has got."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path

import structlog

from regulars_service.inference.folders import unfinished
from regulars_service.reading.model.files import Model, install
from regulars_service.reading.worker import Crash
from regulars_service.reading.workers import Worker, WorkerDied

log = structlog.get_logger()

_REPORT_SECONDS = 3


class Installer:
    def __init__(self, models: Path) -> None:
        self._models = models
        self._attempts: dict[Model, asyncio.Task[bool]] = {}

    def start(self, model: Model) -> asyncio.Task[bool]:
        """Returns the attempt that is under way, or a new one. Its result is whether it worked."""
        if model not in self._attempts or self._attempts[model].done():
            self._attempts[model] = asyncio.create_task(self._install(model))
        return self._attempts[model]

    async def close(self) -> None:
        for attempt in self._attempts.values():
            attempt.cancel()
        await asyncio.gather(*self._attempts.values(), return_exceptions=True)

    async def _install(self, model: Model) -> bool:
        folder = model.folder(self._models)
        if folder.is_dir():
            return True
        reports = asyncio.create_task(_report(model, unfinished(folder)))
        try:
            with closing(Worker()) as worker:
                await worker.run(install, model, self._models)
        except (Crash, WorkerDied):
            log.warning("reader_not_installed", model=model.repository)
            return False
        finally:
            reports.cancel()
        log.info("reader_installed", model=model.repository)
        return True


async def _report(model: Model, folder: Path) -> None:
    while True:
        # A file may be renamed while the folder is being measured.
        with suppress(FileNotFoundError):
            done = min(await asyncio.to_thread(_megabytes, folder), model.megabytes)
            log.info(
                "downloading_reader", model=model.repository, megabytes=done, of=model.megabytes
            )
        await asyncio.sleep(_REPORT_SECONDS)


def _megabytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*")) // 10**6
