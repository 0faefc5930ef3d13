"""How a model's token vectors become one, as sentence-transformers describes it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from regulars_service.search.embedders.embedder import Vectors
from regulars_service.search.errors import UnusableModel

# A sum will do for a mean, since every vector is scaled to unit length afterwards.
POOLINGS: dict[str, Callable[[Vectors], Vectors]] = {
    "mean": lambda tokens: tokens.sum(axis=0),
    "weightedmean": lambda tokens: np.arange(1, len(tokens) + 1, dtype=np.float32) @ tokens,
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "last": lambda tokens: tokens[-1],
}
_ALIASES = {"lasttoken": "last", "mean_sqrt_len": "mean"}


def pooling_of(config: Mapping[str, Any], prompted: bool) -> str:
    """Returns the key of POOLINGS that a model's pooling config asks for.

    Version 6 of sentence-transformers names the mode, and earlier ones have a flag for each.
    """
    flags = [key for key, on in config.items() if key.startswith("pooling_mode_") and on]
    modes = config.get("pooling_mode") or flags or "mean"
    named = modes if isinstance(modes, str) else " + ".join(modes)
    mode = named.removeprefix("pooling_mode_").removesuffix("_tokens").removesuffix("_token")
    mode = _ALIASES.get(mode, mode)
    if mode not in POOLINGS:
        raise UnusableModel(f"its pooling, {named}, cannot run here; serve it from an endpoint")
    if prompted and mode != "last" and not config.get("include_prompt", True):
        raise UnusableModel("its include_prompt: false cannot run here; serve it from an endpoint")
    return mode
