"""Reads the weights of a BERT, XLM-RoBERTa or MPNet encoder under BERT's names."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

_MPNET_NAMES = {
    "attention.self.query": "attention.attn.q",
    "attention.self.key": "attention.attn.k",
    "attention.self.value": "attention.attn.v",
    "attention.output.dense": "attention.attn.o",
    "attention.output.LayerNorm": "attention.LayerNorm",
}
# The row of `distance_bias` that keeps one token from seeing another.
MASKED = 32


class Checkpoint:
    def __init__(self, folder: Path, *adapters: Mapping[str, Floats]) -> None:
        """Opens the weights in a folder.

        Each of `adapters` has low-rank factors, `up` and `down`, to add to some matrices.
        """
        # It teaches numpy bfloat16, in which some weights are stored. Importing it is slow.
        import ml_dtypes  # noqa: F401

        self._adapters = adapters
        self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        self._file: Any = safe_open(folder / "model.safetensors", framework="numpy")
        self._is_mpnet = self.config["model_type"] == "mpnet"

    def tensor(self, name: str) -> Floats:
        stored = name
        for ours, theirs in _MPNET_NAMES.items() if self._is_mpnet else ():
            stored = stored.replace(ours, theirs)
        tensor = np.asarray(self._file.get_tensor(stored), np.float32)
        module = name.removesuffix(".weight")
        for factors in self._adapters:
            if f"{module}.up" in factors:
                tensor = tensor + factors[f"{module}.up"] @ factors[f"{module}.down"]
        return tensor

    def vocabulary(self) -> Iterator[Floats]:
        """Yields the word vectors in parts, since together they can take 750 MB."""
        table = self._file.get_slice("embeddings.word_embeddings.weight")
        size = table.get_shape()[0]
        for start in range(0, size, 4096):
            yield table[start : min(start + 4096, size)].astype(np.float32)

    def positions(self) -> Floats:
        """Returns what is added to a token's vector at each place, from the first."""
        table = self.tensor("embeddings.position_embeddings.weight")
        if self.config["model_type"] != "bert":
            table = table[self.config["pad_token_id"] + 1 :]
        if self._is_mpnet:
            return table
        added: Floats = table + self.tensor("embeddings.token_type_embeddings.weight")[0]
        return added

    def distance_bias(self) -> Floats:
        """Returns what each attention head adds for each of `distance_buckets`, then for MASKED."""
        table = np.zeros((MASKED + 1, self.config["num_attention_heads"]), np.float32)
        if self._is_mpnet:
            table[:MASKED] = self.tensor("encoder.relative_attention_bias.weight")
        table[MASKED] = -1e4
        return table


def distance_buckets(queries: Integers, keys: Integers) -> Integers:
    """Groups the distances between places as MPNet does: exact up to 8, then logarithmic."""
    ahead = keys[None, :] - queries[:, None]
    size = np.abs(ahead)
    far = np.minimum(8 + (2 * np.log2(np.maximum(size, 8) / 8)).astype(np.int64), 15)
    buckets: Integers = np.where(size < 8, size, far) + 16 * (ahead > 0)
    return buckets
