"""Turns an encoder's safetensors into an int8 ONNX graph, with no torch.

A graph takes one text, so it needs no padding, and it is written in ONNX Runtime's fused operators.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from regulars_service.inference.checkpoint import Checkpoint, Floats

FLOAT, INTEGER = TensorProto.FLOAT, TensorProto.INT64
_FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of products in 16 bits, which eight-bit weights would overflow.
_WEIGHT_RANGE = 63


def embedder_graph(checkpoint: Checkpoint, layers: Sequence[int] = ()) -> bytes:
    """Returns an embedder's ONNX graph. It has all the layers, unless `layers` names some."""
    graph = Graph(checkpoint)
    ids = graph.input("input_ids", INTEGER, [1, "tokens"])
    start, axis = graph.constant(np.array([0])), graph.constant(np.array([1]))
    places = graph.constant(checkpoint.positions()[None])
    used = graph.node("Slice", places, start, graph.node("Shape", ids, start=1), axis)
    state = graph.embeddings(ids, used)
    for layer in [graph.layers[place] for place in layers] or graph.layers:
        state = graph.rest_of_layer(state, layer, *graph.projections(state, layer))
    return graph.serialized(state)


class Graph:
    """A builder of an ONNX graph. Its methods add nodes, and return the name of their result."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint, self._config = checkpoint, checkpoint.config
        self.layers = [f"encoder.layer.{n}" for n in range(self._config["num_hidden_layers"])]
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        self._model = helper.make_model(
            helper.make_graph([], "encoder", [], []), opset_imports=opsets, ir_version=10
        )

    def serialized(self, *outputs: str) -> bytes:
        described = (helper.make_tensor_value_info(name, FLOAT, None) for name in outputs)
        self._model.graph.output.extend(described)
        serialized: bytes = self._model.SerializeToString()
        return serialized

    def input(self, name: str, kind: int, shape: list[int | str]) -> str:
        self._model.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def embeddings(self, ids: str, positions: str) -> str:
        quantized = [_quantize(part, 127) for part in self._checkpoint.vocabulary()]
        table, scales = map(np.concatenate, zip(*quantized, strict=True))
        rows = self.node("Cast", self.look_up(table, ids), to=FLOAT)
        words = self.node("Mul", rows, self.look_up(scales[:, None], ids))
        return self._add_and_norm(words, positions, "embeddings")

    def projections(self, state: str, layer: str) -> list[str]:
        parts = ("query", "key", "value")
        return [self.dense(state, f"{layer}.attention.self.{part}") for part in parts]

    def rest_of_layer(self, state: str, layer: str, *attention_inputs: str) -> str:
        heads = self._config["num_attention_heads"]
        attended = self.node(
            "MultiHeadAttention", *attention_inputs, domain=_FUSED, num_heads=heads
        )
        mixed = self.dense(attended, f"{layer}.attention.output.dense")
        state = self._add_and_norm(mixed, state, f"{layer}.attention.output")
        wide = self.node("Gelu", self.dense(state, f"{layer}.intermediate.dense"))
        narrow = self.dense(wide, f"{layer}.output.dense")
        return self._add_and_norm(narrow, state, f"{layer}.output")

    def dense(self, state: str, name: str) -> str:
        weight, bias = (self._checkpoint.tensor(f"{name}.{part}") for part in ("weight", "bias"))
        return self.product(state, weight, bias)

    def product(self, state: str, weight: Floats, bias: Floats) -> str:
        matrix, scales = _quantize(weight, _WEIGHT_RANGE)
        constants = self.constant(matrix.T), self.constant(scales), "", self.constant(bias)
        return self.node("DynamicQuantizeMatMul", state, *constants, domain=_FUSED)

    def look_up(self, table: NDArray[Any], rows: str) -> str:
        return self.node("Gather", self.constant(table), rows)

    def constant(self, array: NDArray[Any]) -> str:
        constants = self._model.graph.initializer
        name = f"constant{len(constants)}"
        constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"state{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _add_and_norm(self, state: str, skipped: str, name: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", state, skipped),
            self.constant(self._checkpoint.tensor(f"{name}.LayerNorm.weight")),
            self.constant(self._checkpoint.tensor(f"{name}.LayerNorm.bias")),
            epsilon=self._config["layer_norm_eps"],
        )


def _quantize(matrix: Floats, top: int) -> tuple[NDArray[np.int8], Floats]:
    """Returns the matrix scaled to whole numbers up to `top`, and each row's scale."""
    scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-12) / top
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
