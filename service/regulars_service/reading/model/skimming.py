"""A very cheap linear model over words and pairs of words, in any language.

It picks the exchanges of a long call that the reader should spend its time on.
"""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from regulars_service.domain.text import fold
from regulars_service.inference.checkpoint import Floats
from regulars_service.inference.pretrained import read_weights
from regulars_service.reading.model.decoding import probability
from regulars_service.reading.model.files import TRAINED

WEIGHTS = TRAINED / "skimming.safetensors"
FEATURES = 2**16
_WORD = re.compile(r"\w+|\?")


class Skim(NamedTuple):
    """The chances that an exchange has something to keep, and that a machine is speaking."""

    telling: float
    machine: float


def features(agent: str, caller: str) -> list[int]:
    found = {""}
    for side, text in (("a", agent), ("c", caller)):
        said = [side + word[:6] for word in _WORD.findall(fold(text).replace("'", ""))]
        found.update(said, map(" ".join, pairwise(said)), [f"{side}{len(said).bit_length()} words"])
    return sorted({crc32(feature.encode()) % FEATURES for feature in found})


def skim(agent: str, caller: str) -> Skim:
    rows = features(agent, caller)
    return Skim(*probability(_weights()[rows].sum(0) / len(rows) ** 0.25).tolist())


@cache
def _weights() -> Floats:
    return read_weights(WEIGHTS)["weights"]
