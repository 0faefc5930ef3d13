"""Finds a model in a folder or on the Hugging Face Hub, and reads how it is meant to be used."""

import hashlib
import json
import os
import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import structlog

from regulars_service.inference.checkpoint import Checkpoint
from regulars_service.inference.folders import filled
from regulars_service.search.embedders.built_in import BUILT_IN, QUERY_GRAPH, installed
from regulars_service.search.embedders.pooling import pooling_of
from regulars_service.search.errors import UnusableModel

log = structlog.get_logger()

# In order of preference.
_WEIGHTS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "model.safetensors",
)
_SETTINGS = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "modules.json",
    "1_Pooling/config.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
)
_MOST_TOKENS = 256


@dataclass(frozen=True)
class ModelFiles:
    graph: Path
    # A quicker graph for queries, if there is one.
    query_graph: Path | None
    tokenizer: Path
    pooling: str
    query_prefix: str
    fact_prefix: str
    max_tokens: int
    fingerprint: str


def find_model(name: str, cache: Path) -> ModelFiles:
    """Returns the files and settings of a model. A first use may download it.

    `name` is a built-in model, a folder or a hub repository.
    """
    cache.mkdir(parents=True, exist_ok=True)
    built_in = BUILT_IN.get(name)
    folder = installed(built_in, cache) if built_in else Path(name).expanduser()
    if not folder.is_dir():
        folder = _downloaded(name, cache)
    graph = _weights_in(folder)
    if graph.suffix == ".safetensors":
        converted = cache / f"{_digest(graph)}.onnx"
        if not converted.exists():
            _convert(graph, converted)
        graph = converted

    prompts = _json(folder / "config_sentence_transformers.json").get("prompts") or {}
    query_prefix = prompts.get("query") or ""
    fact_prefix = prompts.get("document") or prompts.get("passage") or prompts.get("corpus") or ""
    prompted = bool(query_prefix or fact_prefix)
    pooling = built_in.pooling if built_in else pooling_of(_pooling_config(folder), prompted)
    max_tokens = (
        _json(folder / "sentence_bert_config.json").get("max_seq_length")
        # Where sentence-transformers 6 keeps it.
        or _json(folder / "tokenizer_config.json").get("model_max_length")
        or _MOST_TOKENS
    )
    return ModelFiles(
        graph=graph,
        query_graph=folder / QUERY_GRAPH if built_in and built_in.query_layers else None,
        tokenizer=folder / "tokenizer.json",
        pooling=pooling,
        query_prefix=query_prefix,
        fact_prefix=fact_prefix,
        max_tokens=min(max_tokens, _MOST_TOKENS),
        fingerprint=_digest(graph, pooling, fact_prefix, _digest(folder / "tokenizer.json")),
    )


def _pooling_config(folder: Path) -> dict[str, Any]:
    for module in _json(folder / "modules.json"):
        kind = module["type"].rpartition(".")[2]
        if kind not in ("Transformer", "Pooling", "Normalize"):
            raise UnusableModel(f"its {kind} module cannot run here; serve it from an endpoint")
    config: dict[str, Any] = _json(folder / "1_Pooling/config.json")
    return config


def _downloaded(repository: str, cache: Path) -> Path:
    return filled(cache / repository.replace("/", "--"), partial(_download, repository))


def _download(repository: str, folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download, list_repo_files

    log.info("downloading_embedder", model=repository)
    offered = list_repo_files(repository)
    weights = next((name for name in _WEIGHTS if name in offered), None)
    if weights is None:
        raise UnusableModel(f"{repository} has none of {', '.join(_WEIGHTS)}")
    for name in offered:
        # A large graph keeps its weights beside it, in model.onnx_data.
        if name in _SETTINGS or name.startswith(weights):
            hf_hub_download(repository, name, local_dir=folder)
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    if weights.endswith(".safetensors"):
        _convert(folder / weights, folder / "model_quantized.onnx")
        (folder / weights).unlink()


def _weights_in(folder: Path) -> Path:
    for name in _WEIGHTS:
        if (folder / name).exists():
            return folder / name
    raise UnusableModel(f"{folder} has none of {', '.join(_WEIGHTS)}")


def _convert(weights: Path, graph: Path) -> None:
    from regulars_service.inference.graph import embedder_graph

    config = _json(weights.with_name("config.json"))
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise UnusableModel("only BERT models run from safetensors; export this one to ONNX")
    with tempfile.NamedTemporaryFile(dir=graph.parent, delete=False) as file:
        file.write(embedder_graph(Checkpoint(weights.parent)))
    Path(file.name).chmod(0o644)
    Path(file.name).replace(graph)


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _digest(path: Path, *details: str) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(repr(details).encode())
    return digest.hexdigest()[:16]
