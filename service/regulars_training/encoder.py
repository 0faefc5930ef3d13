"""The pretrained encoder in torch, with low-rank adapters on its upper layers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from regulars_service.inference.checkpoint import MASKED, Checkpoint, Integers
from regulars_service.reading.model.inputs import MIDDLE_LAYER, ROLE_SCALE, TokenRole

_DENSE = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
_NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_ROW = 96
# A processor with instructions for 16-bit floats multiplies them about four times as fast.
_FLOAT = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class Tokens(NamedTuple):
    ids: list[int]
    roles: list[TokenRole]
    places: Integers
    buckets: Integers


class Encoder:
    """A pretrained encoder with adapters to train.

    `trained` has what is learned, under the names that the server's graph looks for.
    """

    def __init__(
        self, checkpoint: Checkpoint, frozen_layers: int, rank: int, layers: Sequence[int] = ()
    ) -> None:
        """Loads all of the checkpoint's layers, unless `layers` names some."""
        config = checkpoint.config
        self.width: int = config["hidden_size"]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._layers = [
            f"encoder.layer.{place}" for place in layers or range(config["num_hidden_layers"])
        ]
        self._first_trained = self._layers[frozen_layers]
        self._vocabulary = torch.from_numpy(np.concatenate(list(checkpoint.vocabulary())))
        self._positions = torch.tensor(checkpoint.positions())
        self._bias = torch.tensor(checkpoint.distance_bias(), dtype=_FLOAT)
        modules = [f"{layer}.{part}" for layer in self._layers for part in _DENSE + _NORMS]
        self._fixed = {
            name: torch.tensor(checkpoint.tensor(name), dtype=_FLOAT)
            for module in ["embeddings.LayerNorm", *modules]
            for name in (f"{module}.weight", f"{module}.bias")
        }
        self.trained: dict[str, Tensor] = {}
        for module in (
            f"{layer}.{part}" for layer in self._layers[frozen_layers:] for part in _DENSE
        ):
            outputs, inputs = self._fixed[f"{module}.weight"].shape
            self.trained[f"{module}.down"] = torch.randn(rank, inputs) / inputs**0.5
            self.trained[f"{module}.up"] = torch.zeros(outputs, rank)

    def add_roles(self) -> None:
        """Adds a vector to learn for each TokenRole."""
        self.trained[f"{self._first_trained}.roles"] = torch.zeros(len(TokenRole), self.width)

    def __call__(self, texts: Sequence[Tokens]) -> Sequence[Tensor]:
        """Returns each text's token vectors, from the last layer and from a middle one."""
        states = self._states(texts)
        both = torch.cat([states[-1], states[MIDDLE_LAYER]], 1).float()
        vectors: Sequence[Tensor] = both.split([len(text.ids) for text in texts])
        return vectors

    def embed(self, texts: Sequence[Sequence[int]], pooling: str) -> Tensor:
        """Returns a unit vector for each text of token ids."""
        tokens = [
            Tokens(
                list(ids),
                [TokenRole(0)] * len(ids),
                np.arange(len(ids)),
                np.zeros((1, 1), np.int64),
            )
            for ids in texts
        ]
        each = self._states(tokens)[-1].float().split([len(ids) for ids in texts])
        pooled = [vectors[0] if pooling == "cls" else vectors.mean(0) for vectors in each]
        return functional.normalize(torch.stack(pooled))

    def _states(self, texts: Sequence[Tokens]) -> list[Tensor]:
        """Returns each layer's output. Only attention is padded, which saves a third."""
        ids, roles, places = (
            torch.from_numpy(np.concatenate([text[part] for text in texts])) for part in range(3)
        )
        slots, buckets = _packed(texts)
        bias = self._bias[buckets].permute(0, 3, 1, 2).contiguous()
        embedded = (self._vocabulary[ids] + self._positions[places]).to(_FLOAT)
        state = self._norm(embedded, "embeddings.LayerNorm")
        states = []
        for layer in self._layers:
            if f"{layer}.roles" in self.trained:
                state = state + (self.trained[f"{layer}.roles"][roles] * ROLE_SCALE).to(_FLOAT)
            mixed = self._dense(self._attend(state, layer, slots, bias), f"{layer}.{_DENSE[3]}")
            state = self._norm(state + mixed, f"{layer}.{_NORMS[0]}")
            wide = functional.gelu(self._dense(state, f"{layer}.{_DENSE[4]}"))
            state = state + self._dense(wide, f"{layer}.{_DENSE[5]}")
            state = self._norm(state, f"{layer}.{_NORMS[1]}")
            states.append(state)
        return states

    def _attend(self, state: Tensor, layer: str, slots: Tensor, bias: Tensor) -> Tensor:
        rows, _, length, _ = bias.shape
        query, key, value = (
            state.new_zeros(rows * length, self.width)
            .index_copy_(0, slots, self._dense(state, f"{layer}.{part}"))
            .view(rows, length, self._heads, -1)
            .transpose(1, 2)
            for part in _DENSE[:3]
        )
        # On rows this short, torch's fused attention takes three times as long.
        attended = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1) @ value
        return attended.transpose(1, 2).reshape(-1, self.width).index_select(0, slots)

    def _dense(self, state: Tensor, name: str) -> Tensor:
        result = functional.linear(
            state, self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
        )
        if f"{name}.up" in self.trained:
            down, up = (self.trained[f"{name}.{part}"].to(_FLOAT) for part in ("down", "up"))
            result.addmm_(state @ down.T, up.T)
        return result

    def _norm(self, state: Tensor, name: str) -> Tensor:
        scale, shift = self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
        return functional.layer_norm(state, [self.width], scale, shift, self._epsilon)


def _packed(texts: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
    """Fits the texts side by side into rows. Returns each token's slot, and the rows' buckets."""
    length = max(_ROW, *(len(text.ids) for text in texts))
    used: list[int] = []
    spots = []
    for text in texts:
        row = next((row for row, n in enumerate(used) if n + len(text.ids) <= length), len(used))
        used += [0] * (row == len(used))
        spots.append((row, used[row], used[row] + len(text.ids)))
        used[row] += len(text.ids)
    buckets = np.full((len(used), length, length), MASKED)
    for text, (row, start, end) in zip(texts, spots, strict=True):
        buckets[row, start:end, start:end] = text.buckets
    slots = np.concatenate([row * length + np.arange(start, end) for row, start, end in spots])
    return torch.from_numpy(slots), torch.from_numpy(buckets)
