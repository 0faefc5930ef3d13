import asyncio
from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Urgency(Enum):
    """The kind of work that needs the vectors. Each has its own queue, so none blocks another."""

    QUERY = auto()
    WRITE = auto()
    BACKGROUND = auto()


class Embedder(Protocol):
    # Equal only for embedders whose vectors can be compared.
    fingerprint: str
    # Whether capitals or accents change a text's vector much.
    minds_spelling: bool

    async def width(self) -> int:
        """Returns how many numbers a vector has."""

    def embed(self, texts: Sequence[str], urgency: Urgency) -> asyncio.Future[Vectors]:
        """Starts embedding the texts at once.

        The future gives a row of unit length for each text, or raises EmbedderDown.
        """

    async def close(self) -> None: ...


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    units: Vectors = vectors / np.maximum(lengths, 1e-12)[:, None]
    return units
