"""The use cases' interface to embedders, Qdrant and ranking."""

import asyncio
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import primary, spoken_in
from regulars_service.rules.ranking.context import weight_of_context
from regulars_service.rules.ranking.score import Points
from regulars_service.search.embedders.embedder import Embedder, Urgency, Vectors, unit_rows
from regulars_service.search.embedders.models import LazyEmbedder, open_models
from regulars_service.search.errors import EmbedderDown
from regulars_service.search.fact_index import FactIndex
from regulars_service.search.index import embed_facts, file_facts, space_of
from regulars_service.search.tasks import CircuitBreaker, may_go_unread, succeeded
from regulars_service.search.vectors.embedded import EmbeddedVectors
from regulars_service.search.vectors.store import Space, VectorStore
from regulars_service.settings import Settings

# Recall embeds up to this many missing facts itself. More would make the caller wait.
ON_THE_SPOT = 64
_REFILL_SECONDS = 0.2
_WAIT_SECONDS = 1

# A callback that takes the facts that Recall found no vectors for, and their languages.
OnLacking = Callable[[Sequence[Entry], Sequence[str]], None]


class Question(NamedTuple):
    text: str
    # The turns before it, and how much they count beside it.
    context: str
    weight: float
    languages: Sequence[str]
    on_lacking: OnLacking
    model: LazyEmbedder
    # None if the query has no words.
    vector: asyncio.Future[Vectors] | None


class Scores(NamedTuple):
    values: Points
    degraded: bool


class Search:
    def __init__(
        self, english: LazyEmbedder, multilingual: LazyEmbedder, store: VectorStore
    ) -> None:
        self.store = store
        self._english = english
        self._multilingual = multilingual
        self._query_breakers = {m: CircuitBreaker(_WAIT_SECONDS) for m in (english, multilingual)}
        self._store_breaker = CircuitBreaker(_WAIT_SECONDS)

    @classmethod
    async def open(cls, settings: Settings, installation: str = "") -> "Search":
        """Opens the embedders and the vector store. `installation` is the database's id.

        Raises EmbedderDown if the English model can't be loaded.
        """
        english, multilingual = await open_models(settings)
        return cls(english, multilingual, _open_store(settings, installation))

    async def close(self) -> None:
        await self._english.close()
        await self._multilingual.close()
        await self.store.close()

    def prepare(self, languages: Sequence[str]) -> asyncio.Future[None]:
        """Starts loading the model that these languages need."""
        return self._model(languages).start_loading()

    def ask(self, query: str, context: str, policy: Policy, on_lacking: OnLacking) -> Question:
        """Starts embedding the query, and returns at once."""
        if not any(map(str.isalnum, query)):
            query, context = context, ""
        weight = weight_of_context(query) if context else 0
        context = context if weight else ""
        languages = policy.languages or [spoken_in([f"{context} {query}"])]
        return self._ask(query, context, weight, languages, on_lacking)

    async def score(self, question: Question, index: FactIndex) -> Scores:
        """Returns a score for each fact in the index, in the index's order."""
        if index.ranker is None:
            return Scores(np.empty(0), False)
        if question.vector is None:
            return Scores(index.ranker.freshness, False)
        if index.language != "en" and question.model is not self._multilingual:
            # The query was too short to show its language, but the caller's facts do.
            question.vector.cancel()
            again = self._ask(*question[:3], [index.language], question.on_lacking)
            return await self.score(again, index)

        by_words = index.ranker.by_words(question.text, datetime.now(UTC))
        if question.context:
            by_words += question.weight * index.ranker.by_words(question.context, datetime.now(UTC))
        in_time = await self._query_breakers[question.model].wait(question.vector)
        embedder = question.model.loaded
        if not (in_time and succeeded(question.vector) and embedder):
            return Scores(by_words, True)
        query, *before = question.vector.result()
        if before:
            query = unit_rows((query + question.weight * before[0])[None])[0]
        space = Space(embedder.fingerprint, len(query))
        if space not in index.meanings or index.meanings[space].missing:
            await self._refill(index, space, embedder, question)
        if (meanings := index.meanings.get(space)) is None:
            return Scores(by_words, True)
        likeness = meanings.likeness(query)
        return Scores(index.ranker.with_meaning(by_words, likeness), meanings.missing > 0)

    async def index(
        self, contact_id: str, facts: Sequence[Entry], languages: Sequence[str], urgency: Urgency
    ) -> None:
        """Makes and stores the facts' vectors."""
        embedder = self._model(languages).ready()
        await file_facts(self.store, embedder, contact_id, facts, urgency)

    async def unindexed(self, vector_ids: Sequence[str], languages: Sequence[str]) -> set[str]:
        """Returns the ids that have no vector from the model for these languages.

        With no languages, either model's vector will do.
        """
        models = {self._model(languages)}
        if not languages and self._multilingual.loaded:
            models.add(self._multilingual)
        missing = set(vector_ids)
        for model in models:
            space = await space_of(model.ready())
            missing -= await self.store.held(space, list(missing))
        return missing

    def _ask(
        self,
        query: str,
        context: str,
        weight: float,
        languages: Sequence[str],
        on_lacking: OnLacking,
    ) -> Question:
        model, vector = self._model(languages), None
        if any(map(str.isalnum, query)):
            texts = [query, context] if context else [query]
            if model.loaded:
                vector = _embed_query(model.loaded, texts)
            else:
                vector = asyncio.create_task(_embed_once_loaded(model, texts))
            may_go_unread(vector)
        return Question(query, context, weight, languages, on_lacking, model, vector)

    async def _refill(
        self, index: FactIndex, space: Space, embedder: Embedder, question: Question
    ) -> None:
        task, again_at = index.filling.get(space, (None, 0))
        if task is None or (task.done() and time.monotonic() >= again_at):
            task = asyncio.create_task(self._fill(index, space, embedder, question))
            index.filling[space] = task, time.monotonic() + _REFILL_SECONDS
        await self._store_breaker.wait(task)

    async def _fill(
        self, index: FactIndex, space: Space, embedder: Embedder, question: Question
    ) -> None:
        wanted = [fact.vector_id for fact in index.lacking(space)]
        index.add(space, *await self.store.get(space, wanted))
        if lacking := index.lacking(space):
            # Only the indexer stores them: it checks afterwards that they were not erased.
            question.on_lacking(lacking, question.languages)
            if len(lacking) <= ON_THE_SPOT:
                vectors = await embed_facts(embedder, lacking, Urgency.WRITE)
                if vectors.shape[1] != space.width:
                    raise EmbedderDown("the vectors' size changed")
                index.add(space, [fact.vector_id for fact in lacking], vectors)

    def _model(self, languages: Sequence[str]) -> LazyEmbedder:
        beyond_english = any(tag != "en" and primary(tag) != "en" for tag in languages)
        return self._multilingual if beyond_english else self._english


def _embed_query(embedder: Embedder, texts: list[str]) -> asyncio.Future[Vectors]:
    return embedder.embed(
        [t.lower() for t in texts] if embedder.minds_spelling else texts, Urgency.QUERY
    )


async def _embed_once_loaded(model: LazyEmbedder, texts: list[str]) -> Vectors:
    return await _embed_query(await model.embedder(), texts)


def _open_store(settings: Settings, installation: str) -> VectorStore:
    if not settings.qdrant_url:
        return EmbeddedVectors(settings.data_dir / "qdrant")
    # qdrant-client takes most of a second to import.
    from regulars_service.search.vectors.server import ServerVectors, connect

    key = settings.qdrant_key.get_secret_value() if settings.qdrant_key else None
    client = connect(settings.qdrant_url, key)
    return ServerVectors(client, installation, settings.qdrant_shards, settings.qdrant_replication)
