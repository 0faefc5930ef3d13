"""The two embedders that we have trained to find the fact that matters for a turn."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from regulars_service.inference.checkpoint import Checkpoint, Floats
from regulars_service.inference.folders import filled
from regulars_service.inference.pretrained import (
    discard_weights,
    download,
    read_weights,
    short_digest,
)

FACT_GRAPH, QUERY_GRAPH = "model_quantized.onnx", "query.onnx"


class BuiltIn(NamedTuple):
    name: str
    repository: str
    # The adapters fit these very weights.
    revision: str
    # One of `pooling.POOLINGS`: "mean" or "cls".
    pooling: str = "mean"
    # A caller waits while a query is embedded, so it may go through only these layers.
    query_layers: tuple[int, ...] = ()

    @property
    def weights(self) -> Path:
        """Its adapters. The names of those for the query's layers start with "query."."""
        return Path(__file__).with_name("trained") / f"{self.name}.safetensors"


ENGLISH = BuiltIn(
    "english",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    query_layers=(0, 2, 5),
)
# It keeps every layer, since fewer could be taught only the languages that we have data in.
MULTILINGUAL = BuiltIn(
    "multilingual",
    "ibm-granite/granite-embedding-107m-multilingual",
    "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    pooling="cls",
)
BUILT_IN = {model.name: model for model in (ENGLISH, MULTILINGUAL)}


def installed(model: BuiltIn, cache: Path) -> Path:
    """Returns its folder. The first time, this downloads the pretrained weights."""

    def fill(folder: Path) -> None:
        from regulars_service.inference.graph import embedder_graph

        download(model.repository, model.revision, folder)
        trained = read_weights(model.weights)
        (folder / FACT_GRAPH).write_bytes(embedder_graph(Checkpoint(folder, trained)))
        if model.query_layers:
            checkpoint = Checkpoint(folder, trained, for_queries(trained))
            (folder / QUERY_GRAPH).write_bytes(embedder_graph(checkpoint, model.query_layers))
        discard_weights(folder)

    return filled(cache / f"embedder-{model.name}-{short_digest(model.weights)}", fill)


def for_queries(trained: Mapping[str, Floats]) -> dict[str, Floats]:
    own = (name for name in trained if name.startswith("query."))
    return {name.removeprefix("query."): trained[name] for name in own}
