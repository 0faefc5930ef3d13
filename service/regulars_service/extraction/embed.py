"""What extraction needs of an embedder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


class Embed(Protocol):
    """One unit row a text, from the model that serves those languages. Raises EmbedderDown."""

    async def __call__(
        self, texts: Sequence[str], languages: Sequence[str], /
    ) -> NDArray[np.float32]: ...
