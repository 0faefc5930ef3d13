"""The two readers, and their files: pretrained weights from the hub, and what we trained."""

from pathlib import Path
from typing import NamedTuple

from regulars_service.inference.checkpoint import Checkpoint
from regulars_service.inference.folders import filled
from regulars_service.inference.pretrained import (
    discard_weights,
    download,
    read_weights,
    short_digest,
)

TRAINED = Path(__file__).with_name("trained")


class Model(NamedTuple):
    name: str
    repository: str
    # The revision is pinned, since the adapters were trained on exactly these weights.
    revision: str
    megabytes: int

    @property
    def weights(self) -> Path:
        return TRAINED / f"{self.name}.safetensors"

    def folder(self, models: Path) -> Path:
        """Returns the folder that has this reader's graph and tokenizer, once it is installed."""
        return models / f"reader-{self.name}-{short_digest(self.weights)}"


ENGLISH = Model(
    "english",
    "sentence-transformers/all-mpnet-base-v2",
    "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    438,
)
MULTILINGUAL = Model(
    "multilingual",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "4328cf26390c98c5e3c738b4460a05b95f4911f5",
    1121,
)


class ModelMissing(Exception):
    """The reader in `args` has not been installed yet."""


def model_for(language: str) -> Model:
    return ENGLISH if language == "en" else MULTILINGUAL


def install(model: Model, models: Path) -> None:
    """Downloads the pretrained weights, and keeps only the graph that is made of them."""

    def fill(folder: Path) -> None:
        from regulars_service.reading.model.graph import reader_graph

        download(model.repository, model.revision, folder)
        trained = read_weights(model.weights)
        (folder / "graph.onnx").write_bytes(reader_graph(Checkpoint(folder, trained), trained))
        discard_weights(folder)

    filled(model.folder(models), fill)
