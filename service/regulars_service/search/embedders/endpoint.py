"""An OpenAI-compatible embeddings endpoint."""

import asyncio
import hashlib
from collections.abc import Sequence

import httpx
import numpy as np
from pydantic import BaseModel

from regulars_service.search.embedders.embedder import Urgency, Vectors, unit_rows
from regulars_service.search.errors import EmbedderDown

_OPENAI = "https://api.openai.com/v1"
# This is the most that Text Embeddings Inference takes in one request by default.
_TEXTS_A_REQUEST = 32
_SECONDS = {Urgency.QUERY: 2, Urgency.WRITE: 5, Urgency.BACKGROUND: 20}


class _Row(BaseModel):
    embedding: list[float]
    # Gemini leaves out an index of 0.
    index: int | None = None


class _Reply(BaseModel):
    data: list[_Row]


class EndpointEmbedder:
    minds_spelling = False

    def __init__(self, model: str, url: str | None, key: str | None) -> None:
        url = (url or _OPENAI).rstrip("/")
        self.fingerprint = hashlib.sha256(f"{url} {model}".encode()).hexdigest()[:16]
        self._model = model
        base = httpx.URL(url)
        self._url = base.copy_with(path=f"{base.path.rstrip('/')}/embeddings")
        self._headers = {"Authorization": f"Bearer {key.strip()}"} if key else {}
        # OpenAI's SDK would add headers from OPENAI_* variables, whoever the endpoint belongs to.
        self._client = httpx.AsyncClient(timeout=None, limits=httpx.Limits(max_connections=None))
        self._background = asyncio.Semaphore(4)
        self._width = 0

    async def width(self) -> int:
        return self._width or len((await self.embed(["width"], Urgency.WRITE))[0])

    def embed(self, texts: Sequence[str], urgency: Urgency) -> asyncio.Future[Vectors]:
        return asyncio.create_task(self._vectors(texts, urgency))

    async def close(self) -> None:
        await self._client.aclose()

    async def _vectors(self, texts: Sequence[str], urgency: Urgency) -> Vectors:
        if urgency is not Urgency.BACKGROUND:
            return await self._in_requests(texts, _SECONDS[urgency])
        async with self._background:
            return await self._in_requests(texts, _SECONDS[urgency])

    async def _in_requests(self, texts: Sequence[str], seconds: float) -> Vectors:
        rows: list[list[float]] = []
        try:
            for start in range(0, len(texts), _TEXTS_A_REQUEST):
                async with asyncio.timeout(seconds):
                    rows += await self._request(texts[start : start + _TEXTS_A_REQUEST])
            vectors = np.array(rows, np.float32)
        except (httpx.HTTPError, TimeoutError, ValueError) as error:
            raise EmbedderDown(type(error).__name__) from None
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise EmbedderDown("the reply is not one vector a text")
        self._width = vectors.shape[1]
        return unit_rows(vectors)

    async def _request(self, texts: Sequence[str]) -> list[list[float]]:
        # No encoding_format: servers differ in which they take, and default to floats.
        body = {"model": self._model, "input": [text or " " for text in texts]}
        response = await self._client.post(self._url, json=body, headers=self._headers)
        if not response.is_success:
            raise EmbedderDown(f"HTTP {response.status_code}")
        rows = _Reply.model_validate_json(response.content).data
        return [row.embedding for row in sorted(rows, key=lambda row: row.index or 0)]
