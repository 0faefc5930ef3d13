import asyncio
from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Urgency(Enum):
    """Who waits for the vectors. Each has a queue of its own, so none holds up another."""

    QUERY = auto()
    WRITE = auto()
    BACKGROUND = auto()


class Embedder(Protocol):
    # Equal only for embedders whose vectors can be compared.
    fingerprint: str
    # Whether capitals or accents change a text's vector much.
    minds_spelling: bool

    async def width(self) -> int:
        """How many numbers a vector has."""

    def embed(self, texts: Sequence[str], urgency: Urgency) -> asyncio.Future[Vectors]:
        """Starts at once, and gives a unit row for each text or raises EmbedderDown."""

    async def close(self) -> None: ...


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    units: Vectors = vectors / np.maximum(lengths, 1e-12)[:, None]
    return units
