"""The server's two embedders, English and multilingual, each loaded when first needed."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import structlog

from regulars_service.search.embedders.built_in import ENGLISH, MULTILINGUAL
from regulars_service.search.embedders.embedder import Embedder
from regulars_service.search.embedders.local import LocalEmbedder
from regulars_service.search.embedders.model_files import find_model
from regulars_service.search.errors import EmbedderDown, UnusableModel
from regulars_service.search.tasks import in_daemon_thread
from regulars_service.settings import Settings

log = structlog.get_logger()

_RETRY_SECONDS = 15


class LazyEmbedder:
    """An embedder that may not be loaded yet."""

    def __init__(self, name: str, settings: Settings, used_mark: Path | None = None) -> None:
        self.name = name
        self.loaded: Embedder | None = None
        self._settings = settings
        self._used_mark = used_mark
        self._loading: asyncio.Task[None] | None = None
        self._failure = ""
        self._retry_at = 0.0

    def start_loading(self) -> asyncio.Task[None]:
        if self._loading is None or (self._failure and time.monotonic() >= self._retry_at):
            self._failure = ""
            self._loading = asyncio.create_task(self._load())
        return self._loading

    async def embedder(self) -> Embedder:
        if self.loaded is None:
            await asyncio.shield(self.start_loading())
        return self.ready()

    def ready(self) -> Embedder:
        """Returns the embedder if it is loaded. If not, starts loading and raises EmbedderDown."""
        if self.loaded is None:
            failure = self._failure or "it is still loading"
            self.start_loading()
            raise EmbedderDown(f"cannot use the embedder {self.name}: {failure}")
        return self.loaded

    async def close(self) -> None:
        if self._loading:
            self._loading.cancel()
        if self.loaded:
            await self.loaded.close()

    async def _load(self) -> None:
        try:
            self.loaded = await in_daemon_thread(self._build)
        except Exception as error:
            self._failure = str(error) if isinstance(error, UnusableModel) else repr(error)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            log.warning("embedder_not_loaded", model=self.name, cause=self._failure)

    def _build(self) -> Embedder:
        settings = self._settings
        if self.name.startswith("openai:"):
            from regulars_service.search.embedders.endpoint import EndpointEmbedder

            key = settings.embedder_key and settings.embedder_key.get_secret_value()
            model = self.name.removeprefix("openai:")
            return EndpointEmbedder(model, settings.embedder_url, key or None)
        embedder = LocalEmbedder(find_model(self.name, settings.cache_dir / "models"))
        if self._used_mark:
            # The mark only speeds up the next start, so a full disk must not cost the model.
            with suppress(OSError):
                self._used_mark.parent.mkdir(parents=True, exist_ok=True)
                self._used_mark.touch()
        return embedder


async def open_models(settings: Settings) -> tuple[LazyEmbedder, LazyEmbedder]:
    """Returns the English embedder, loaded, and the multilingual one.

    An endpoint serves as both, unless the settings name a multilingual embedder.
    """
    english = LazyEmbedder(settings.embedder or ENGLISH.name, settings)
    fallback = english.name if english.name.startswith("openai:") else MULTILINGUAL.name
    name = settings.multilingual_embedder or fallback
    used_mark = settings.data_dir / "multilingual-in-use"
    multilingual = english if name == english.name else LazyEmbedder(name, settings, used_mark)
    # Callers who needed it before a restart should not be ranked by words after it.
    loading = [multilingual.start_loading()] if used_mark.exists() else []
    await english.embedder()
    if loading:
        await asyncio.wait(loading, timeout=5)
    return english, multilingual
