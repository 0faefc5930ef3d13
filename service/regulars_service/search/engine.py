"""The one door to embedders, Qdrant and ranking."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import fold
from regulars_service.rules.language import detect, primary
from regulars_service.search.embedders.embedder import Urgency, Vectors
from regulars_service.search.embedders.models import Model, open_models
from regulars_service.search.errors import EmbedderDown, VectorsDown
from regulars_service.search.tasks import may_go_unread
from regulars_service.search.vectors.embedded import EmbeddedVectors
from regulars_service.search.vectors.store import Space, VectorStore
from regulars_service.settings import Settings


@dataclass
class Question:
    text: str
    model: Model
    vector: asyncio.Future[Vectors] | None


@dataclass
class Shelf:
    contact_id: str
    facts: Sequence[Entry]
    words: list[set[str]]


class Scores(NamedTuple):
    values: list[float]
    degraded: bool


class Search:
    def __init__(self, english: Model, multilingual: Model, store: VectorStore) -> None:
        self._english = english
        self._multilingual = multilingual
        self._store = store

    @classmethod
    async def open(cls, settings: Settings) -> "Search":
        """Raises EmbedderDown if the English model cannot be had."""
        english, multilingual = await open_models(settings)
        return cls(english, multilingual, _open_store(settings))

    async def close(self) -> None:
        await self._english.close()
        await self._multilingual.close()
        await self._store.close()

    def prepare(self, languages: Sequence[str]) -> None:
        self._model(languages, ()).start_loading()

    async def embed(self, texts: Sequence[str], languages: Sequence[str]) -> Vectors:
        embedder = await self._model(languages, texts).embedder()
        if not texts:
            return np.empty((0, 0), np.float32)
        return await embedder.embed(texts, Urgency.BACKGROUND)

    def ask(self, query: str, policy: Policy) -> Question:
        model = self._model(policy.languages, [query])
        model.start_loading()
        if not query.strip() or not model.loaded:
            return Question(query, model, None)
        vector = asyncio.ensure_future(model.loaded.embed([query], Urgency.QUERY))
        may_go_unread(vector)
        return Question(query, model, vector)

    async def shelve(
        self, contact_id: str, facts: Sequence[Entry], policy: Policy, previous: Shelf | None
    ) -> Shelf:
        return Shelf(contact_id, facts, [set(re.findall(r"\w+", fold(f.value))) for f in facts])

    async def score(self, question: Question, shelf: Shelf) -> Scores:
        if not shelf.facts:
            return Scores([], False)
        values = np.array([fact.since.timestamp() * 1e-12 for fact in shelf.facts])
        words = set(re.findall(r"\w+", fold(question.text)))
        if not words:
            return Scores(values.tolist(), False)
        values += [0.3 * len(words & held) / len(words) for held in shelf.words]
        if question.vector is None:
            return Scores(values.tolist(), True)
        try:
            query = (await question.vector)[0]
            space = await self._index(question.model, shelf.contact_id, shelf.facts)
            ids, vectors = await self._store.get(space, [fact.vector_id for fact in shelf.facts])
        except (EmbedderDown, VectorsDown):
            return Scores(values.tolist(), True)
        cosines = dict(zip(ids, vectors @ query, strict=True))
        values += [cosines.get(fact.vector_id, 0) for fact in shelf.facts]
        return Scores(values.tolist(), False)

    async def index(self, contact_id: str, facts: Sequence[Entry], policy: Policy) -> None:
        await self._index(
            self._model(policy.languages, [f.value for f in facts]), contact_id, facts
        )

    async def drop(self, vector_ids: Sequence[str]) -> None:
        await self._store.drop(vector_ids)

    async def _index(self, model: Model, contact_id: str, facts: Sequence[Entry]) -> Space:
        embedder = await model.embedder()
        space = Space(embedder.fingerprint, (await embedder.embed(["a"], Urgency.WRITE)).shape[1])
        held = await self._store.held(space, [fact.vector_id for fact in facts])
        if missing := [fact for fact in facts if fact.vector_id not in held]:
            vectors = await embedder.embed([fact.value for fact in missing], Urgency.WRITE)
            await self._store.put(space, contact_id, [f.vector_id for f in missing], vectors)
        return space

    def _model(self, languages: Sequence[str], texts: Sequence[str]) -> Model:
        spoken = {primary(tag) for tag in languages} or {detect(texts)}
        return self._english if spoken == {"en"} else self._multilingual


def _open_store(settings: Settings) -> VectorStore:
    if not settings.qdrant_url:
        return EmbeddedVectors(settings.data_dir / "qdrant")
    # qdrant-client takes most of a second to import.
    from regulars_service.search.vectors.server import ServerVectors, connect

    key = settings.qdrant_key.get_secret_value() if settings.qdrant_key else None
    client = connect(settings.qdrant_url, key)
    return ServerVectors(client, settings.qdrant_shards, settings.qdrant_replication)
