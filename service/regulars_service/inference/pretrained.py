"""Pretrained weights from the hub, and the files of what we have trained on top of them."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from regulars_service.inference.checkpoint import Floats


def download(repository: str, revision: str, folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        hf_hub_download(repository, name, revision=revision, local_dir=folder)


def discard_weights(folder: Path) -> None:
    """Deletes the downloaded weights, which are not needed once a graph has been made of them."""
    (folder / "model.safetensors").unlink()
    shutil.rmtree(folder / ".cache", ignore_errors=True)


def read_weights(path: Path) -> dict[str, Floats]:
    return {name: weight.astype(np.float32) for name, weight in load_file(path).items()}


@cache
def short_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
