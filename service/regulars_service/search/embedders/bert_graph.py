"""Turns a BERT model's safetensors into an int8 ONNX graph, with no torch.

The graph takes one text, so it needs no mask, and it is written in ONNX Runtime's fused operators.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

_FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of products in 16 bits, which eight-bit weights would overflow.
_WEIGHT_RANGE = 63


def build_graph(weights_file: Path, config: Mapping[str, Any]) -> bytes:
    with safe_open(weights_file, framework="numpy") as weights:
        return _Graph(weights, config).build()


class _Graph:
    def __init__(self, weights: Any, config: Mapping[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def build(self) -> bytes:
        state = self._embeddings()
        for layer in range(self._config["num_hidden_layers"]):
            state = self._layer(state, f"encoder.layer.{layer}")
        graph = helper.make_graph(
            self._nodes,
            "bert",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info(state, TensorProto.FLOAT, [1, "tokens", "width"])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        serialized: bytes = helper.make_model(
            graph, opset_imports=opsets, ir_version=10
        ).SerializeToString()
        return serialized

    def _embeddings(self) -> str:
        # In parts: a multilingual vocabulary is hundreds of megabytes before it is quantised.
        vocabulary = self._weights.get_slice("embeddings.word_embeddings.weight")
        size = vocabulary.get_shape()[0]
        parts = (vocabulary[start : min(start + 4096, size)] for start in range(0, size, 4096))
        quantized = [_quantize(part.astype(np.float32), 127) for part in parts]
        table, scales = map(np.concatenate, zip(*quantized, strict=True))
        rows = self._node("Gather", self._constant(table), "input_ids")
        words = self._node(
            "Mul",
            self._node("Cast", rows, to=TensorProto.FLOAT),
            self._node("Gather", self._constant(scales[:, None]), "input_ids"),
        )
        places = self._read("embeddings.position_embeddings.weight")
        places = places + self._read("embeddings.token_type_embeddings.weight")[0]
        length = self._node("Shape", "input_ids", start=1)
        start, axis = self._constant(np.array([0])), self._constant(np.array([1]))
        used = self._node("Slice", self._constant(places[None]), start, length, axis)
        return self._add_and_norm(words, used, "embeddings")

    def _layer(self, state: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self._node(
            "MultiHeadAttention",
            *(self._dense(state, part) for part in parts),
            domain=_FUSED,
            num_heads=self._config["num_attention_heads"],
        )
        mixed = self._dense(attended, f"{name}.attention.output.dense")
        state = self._add_and_norm(mixed, state, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(state, f"{name}.intermediate.dense"))
        narrow = self._dense(wide, f"{name}.output.dense")
        return self._add_and_norm(narrow, state, f"{name}.output")

    def _dense(self, state: str, name: str) -> str:
        matrix, scales = _quantize(self._read(f"{name}.weight"), _WEIGHT_RANGE)
        return self._node(
            "DynamicQuantizeMatMul",
            state,
            self._constant(matrix.T),
            self._constant(scales),
            "",
            self._constant(self._read(f"{name}.bias")),
            domain=_FUSED,
        )

    def _add_and_norm(self, state: str, skipped: str, name: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", state, skipped),
            self._constant(self._read(f"{name}.LayerNorm.weight")),
            self._constant(self._read(f"{name}.LayerNorm.bias")),
            epsilon=self._config["layer_norm_eps"],
        )

    def _read(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(name), np.float32)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"state{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name


def _quantize(
    matrix: NDArray[np.float32], top: int
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `top`, and each row's scale."""
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-12) / top
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
