from collections.abc import Awaitable, Sequence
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
    @property
    def fingerprint(self) -> str:
        """Equal only for embedders whose vectors can be compared."""

    def embed(self, texts: Sequence[str], urgency: Urgency) -> Awaitable[Vectors]:
        """Starts at once, and gives a unit row for each text or raises EmbedderDown."""

    async def close(self) -> None: ...


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    units: Vectors = vectors / np.maximum(lengths, 1e-12)[:, None]
    return units
