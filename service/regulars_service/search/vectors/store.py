from collections.abc import Sequence
from struct import Struct
from typing import Any, NamedTuple, Protocol

import numpy as np

from regulars_service.search.embedders.embedder import Vectors


class Space(NamedTuple):
    """The vectors of one embedder. Each space is a collection, so two models' vectors never mix."""

    fingerprint: str
    width: int

    @property
    def name(self) -> str:
        return f"regulars_{self.fingerprint}_{self.width}"

    @classmethod
    def named(cls, name: str) -> "Space | None":
        match name.split("_"):
            case ["regulars", fingerprint, width] if width.isdigit():
                return cls(fingerprint, int(width))
        return None


class Points:
    """The ids and vectors gathered from the records that Qdrant Edge or a Qdrant server returns."""

    def __init__(self, space: Space) -> None:
        self.ids: list[str] = []
        self._width = space.width
        # Several times faster than numpy at reading a list of floats.
        self._pack = Struct(f"{space.width}f").pack
        self._rows: list[bytes] = []

    def add(self, records: Sequence[Any]) -> None:
        self.ids += [str(record.id) for record in records]
        self._rows += [self._pack(*(record.vector or [0] * self._width)) for record in records]

    def vectors(self) -> Vectors:
        return np.frombuffer(b"".join(self._rows), np.float32).reshape(-1, self._width)


class VectorStore(Protocol):
    """A store of facts' vectors. Every method raises VectorsDown when Qdrant cannot be used."""

    async def spaces(self) -> list[Space]: ...

    async def put(
        self, space: Space, contact_id: str, ids: Sequence[str], vectors: Vectors
    ) -> None: ...

    async def get(self, space: Space, ids: Sequence[str]) -> tuple[list[str], Vectors]:
        """Returns the ids that have a point, and their vectors."""

    async def held(self, space: Space, ids: Sequence[str]) -> set[str]: ...

    async def page(
        self, space: Space, start: str | None, size: int
    ) -> tuple[list[str], str | None]:
        """Returns a page of ids in order from `start`, and where the next page starts."""

    async def drop(self, ids: Sequence[str]) -> None:
        """Deletes the points from every space, other embedders' too."""

    async def flush(self) -> None:
        """Makes what was put and dropped survive a crash."""

    async def close(self) -> None: ...
