"""Scores how near each fact is to a query in meaning."""

import numpy as np
from numpy.typing import NDArray

# How much of what all a caller's facts have in common is discounted, once they have many.
_COMMON = 0.8
_FEW_FACTS = 10


class Meanings:
    """The unit vectors of one caller's facts."""

    def __init__(self, vectors: NDArray[np.float32], known: NDArray[np.bool_]) -> None:
        """Takes one row for each fact.

        Rows that are not `known` are zero, and will score as an average fact does.
        """
        self.vectors = vectors
        self.known = known
        count = int(known.sum())
        self.missing = len(known) - count
        self._mean = vectors.sum(axis=0) / max(count, 1)
        strength = _COMMON * count / (count + _FEW_FACTS)
        self._discount = self._mean * (strength / max(self._mean.dot(self._mean), 1e-9))

    def likeness(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        telling = query - self._discount * self._mean.dot(query)
        # Unlike a matrix product, this never wakes the BLAS library's threads.
        likeness: NDArray[np.float32] = np.vecdot(self.vectors, telling)
        if self.missing:
            likeness[~self.known] = self._mean.dot(telling)
        return likeness
