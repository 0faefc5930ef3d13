"""The two readers, and their files: pretrained weights from the hub, and what we trained."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from regulars_service.inference.checkpoint import Checkpoint, Floats
from regulars_service.inference.folders import filled

TRAINED = Path(__file__).with_name("trained")


class Model(NamedTuple):
    name: str
    repository: str
    # The adapters fit these very weights.
    revision: str
    megabytes: int

    @property
    def weights(self) -> Path:
        return TRAINED / f"{self.name}.safetensors"

    def folder(self, models: Path) -> Path:
        """Where its graph and tokenizer are, once it has been installed."""
        return models / f"reader-{self.name}-{_digest(self.weights)}"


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


def read_weights(path: Path) -> dict[str, Floats]:
    return {name: weight.astype(np.float32) for name, weight in load_file(path).items()}


def download(model: Model, folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        hf_hub_download(model.repository, name, revision=model.revision, local_dir=folder)


def install(model: Model, models: Path) -> None:
    """Downloads the pretrained weights, and keeps only the graph that is made of them."""

    def fill(folder: Path) -> None:
        from regulars_service.reading.model.graph import reader_graph

        download(model, folder)
        graph = reader_graph(Checkpoint(folder), read_weights(model.weights))
        (folder / "graph.onnx").write_bytes(graph)
        (folder / "model.safetensors").unlink()
        shutil.rmtree(folder / ".cache", ignore_errors=True)

    filled(model.folder(models), fill)


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
