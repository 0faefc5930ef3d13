"""Makes the reader's encoder into one ONNX graph."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from regulars_service.inference.checkpoint import Checkpoint, Floats
from regulars_service.inference.graph import FLOAT, INTEGER, Graph
from regulars_service.reading.model.inputs import MIDDLE_LAYER, ROLE_SCALE

# The Hadamard matrix of order 32.
_ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / 32**0.5).astype(np.float32)


def reader_graph(checkpoint: Checkpoint, trained: Mapping[str, Floats]) -> bytes:
    """Returns the reader's encoder as a serialized ONNX graph.

    Its outputs are the tokens' vectors, and each layer's keys and values. Given back as `past`,
    those let held facts be compared with an exchange without encoding the exchange again.
    """
    graph = _Evened(checkpoint)
    ids, roles, places = (
        graph.input(n, INTEGER, [1, "tokens"]) for n in ("ids", "roles", "places")
    )
    buckets = graph.input("buckets", INTEGER, [1, "tokens", "visible"])
    past = graph.input("past", FLOAT, [2 * len(graph.layers), "earlier", "width"])
    bias = graph.node(
        "Transpose", graph.look_up(checkpoint.distance_bias(), buckets), perm=[0, 3, 1, 2]
    )

    state = graph.embeddings(ids, graph.look_up(checkpoint.positions(), places))
    states: list[str] = []
    present: list[str] = []
    for layer in graph.layers:
        if f"{layer}.roles" in trained:
            added = graph.look_up(trained[f"{layer}.roles"] * ROLE_SCALE, roles)
            state = graph.node("Add", state, added)
        query, *own = graph.projections(state, layer)
        for each in own:
            earlier = graph.node("Gather", past, graph.constant(np.array([len(present)])))
            present.append(graph.node("Concat", earlier, each, axis=1))
        state = graph.rest_of_layer(state, layer, query, *present[-2:], "", "", bias)
        states.append(state)
    vectors = graph.node("Concat", states[-1], states[MIDDLE_LAYER], axis=2)
    return graph.serialized(vectors, graph.node("Concat", *present, axis=0))


class _Evened(Graph):
    """A graph that evens out the input to each matrix before it is quantised.

    These encoders have a few huge activations, beside which eight bits would round the rest away. A
    rotation spreads each over its block, and every token gets a scale of its own. Together they cut
    the error in a category's score from about 1.1 to 0.1, for 3% more time.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint)
        self._evened: dict[str, tuple[str, str]] = {}

    def dense(self, state: str, name: str) -> str:
        weight, bias = (self._checkpoint.tensor(f"{name}.{part}") for part in ("weight", "bias"))
        if state not in self._evened:
            self._evened[state] = self._even_out(state, weight.shape[1])
        evened, scales = self._evened[state]
        rotated = (weight.reshape(-1, len(_ROTATION)) @ _ROTATION).reshape(weight.shape)
        product = self.product(evened, rotated, np.zeros_like(bias))
        return self.node("Add", self.node("Mul", product, scales), self.constant(bias))

    def _even_out(self, state: str, width: int) -> tuple[str, str]:
        blocks = self.node("Reshape", state, self.constant(np.array([-1, len(_ROTATION)])))
        turned = self.node("MatMul", blocks, self.constant(_ROTATION))
        rotated = self.node("Reshape", turned, self.constant(np.array([1, -1, width])))
        scales = self.node("ReduceMax", self.node("Abs", rotated), self.constant(np.array([-1])))
        return self.node("Div", rotated, scales), scales
