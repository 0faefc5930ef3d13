"""An OpenAI-compatible embeddings endpoint."""

import asyncio
import hashlib
from collections.abc import Sequence

import numpy as np
import openai

from regulars_service.rules.ranking.topics import Topics
from regulars_service.search.embedders.embedder import Urgency, Vectors, unit_rows
from regulars_service.search.errors import EmbedderDown

_OPENAI = "https://api.openai.com/v1"
# Text Embeddings Inference takes no more in one request by default.
_TEXTS_A_REQUEST = 32
_SECONDS = {Urgency.QUERY: 2, Urgency.WRITE: 5, Urgency.BACKGROUND: 20}


class EndpointEmbedder:
    minds_spelling = False
    topics: Topics | None = None

    def __init__(self, model: str, url: str | None, key: str | None) -> None:
        url = (url or _OPENAI).rstrip("/")
        self.fingerprint = hashlib.sha256(f"{url} {model}".encode()).hexdigest()[:16]
        self._model = model
        # Both are given, so that the SDK never takes an address or a key from the environment.
        self._client = openai.AsyncOpenAI(base_url=url, api_key=key or "none", max_retries=0)
        self._background = asyncio.Semaphore(4)
        self._width = 0

    async def width(self) -> int:
        return self._width or len((await self.embed(["width"], Urgency.WRITE))[0])

    def embed(self, texts: Sequence[str], urgency: Urgency) -> asyncio.Future[Vectors]:
        return asyncio.create_task(self._vectors(texts, urgency))

    async def close(self) -> None:
        await self._client.close()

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
                    reply = await self._client.embeddings.create(
                        model=self._model,
                        input=[text or " " for text in texts[start : start + _TEXTS_A_REQUEST]],
                    )
                rows += [row.embedding for row in sorted(reply.data, key=lambda row: row.index)]
            vectors = np.array(rows, np.float32)
        except openai.APIStatusError as error:
            raise EmbedderDown(f"HTTP {error.status_code}") from None
        # The SDK does not check a reply's shape, so a wrong one surfaces as one of the last three.
        except (openai.OpenAIError, TimeoutError, AttributeError, TypeError, ValueError) as error:
            raise EmbedderDown(type(error).__name__) from None
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise EmbedderDown("the reply is not one vector a text")
        self._width = vectors.shape[1]
        return unit_rows(vectors)
