"""Rebuilds the service's trained files from `data/`."""

import argparse
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import save_file

from regulars_service.inference.checkpoint import Checkpoint
from regulars_service.inference.pretrained import download, read_weights
from regulars_service.reading.model import files, skimming
from regulars_service.reading.model.inputs import Inputs
from regulars_service.search.embedders.built_in import BUILT_IN
from regulars_training.calibration import calibrate
from regulars_training.corpus import Trade, read_files
from regulars_training.embedders import Trainer
from regulars_training.encoder import Encoder
from regulars_training.fitting import batches, fit
from regulars_training.name_tagger import train_name_tagger
from regulars_training.names import train_names
from regulars_training.network import Network
from regulars_training.skimming import fit_skimming

WORK = Path(".tools/training")
_SEED = 2027
_FROZEN_LAYERS = 4
_RANK = 32


class Stage(NamedTuple):
    """A stage of training: one rise and fall of the learning rate, over the named files.

    A file that is named twice is seen twice.
    """

    names: list[str]
    rate: float
    head_rate: float


def _english(*names: str) -> list[str]:
    return [f"en/{name}*" for name in names]


def _others(*names: str) -> list[str]:
    return [f"{language}/{name}*" for language in ("es", "fr", "de", "pt") for name in names]


# Every file but those named "general" or "typed", which later stages add.
_MOST = ("[!gt]", "topics")
# Files that were written for a kind of error are seen more often than the rest.
_HARD = ("changes", "confirmations", "kinds", "late", "mistakes", "notices", "plain")
_LAST = ("general", "general", "everyday", "notices", "plain", "topics")
# A short stage mixes these in, so that what they teach is not forgotten.
_KEPT_UP = ("mistakes-drugs", "confirmations", "notices-01", "general-0[1-3]", "topics-01")
RECIPES = {
    files.ENGLISH: [
        Stage(_english(*_MOST, *_MOST, *_HARD), 8e-4, 1.5e-3),
        Stage(_english(*_LAST, "confirmations", "confirmations"), 3e-4, 5e-4),
        Stage(_english(*["typed"] * 5, *_KEPT_UP), 1.5e-4, 3e-4),
    ],
    files.MULTILINGUAL: [
        Stage(_others(*_MOST, *_MOST) + _english(*_MOST), 7e-4, 1.5e-3),
        Stage(_others(*_LAST), 4e-4, 8e-4),
    ],
}


def network_for(model: files.Model) -> Network:
    folder = WORK / model.name
    download(model.repository, model.revision, folder)
    torch.manual_seed(_SEED)
    encoder = Encoder(Checkpoint(folder), _FROZEN_LAYERS, _RANK)
    encoder.add_roles()
    return Network(encoder, Inputs(folder / "tokenizer.json"))


def set_aside(model: files.Model) -> list[Trade]:
    trades = read_files(_english("") if model is files.ENGLISH else _others(""))
    return [trade for trade in trades if trade.set_aside and not trade.of_topics]


def train(model: files.Model, first_stage: int) -> None:
    network = network_for(model)
    for number, stage in enumerate(RECIPES[model], 1):
        saved = WORK / f"{model.name}-{number}.safetensors"
        if number < first_stage:
            network.load(read_weights(saved))
            continue
        trades = [trade for trade in read_files(stage.names) if not trade.set_aside]
        fit(network, batches(trades, Random(_SEED + number)), stage.rate, stage.head_rate)
        save_file(network.arrays(), saved)
    trained = network.arrays() | {"calibration": calibrate(network, set_aside(model))}
    save_file({name: each.astype(np.float16) for name, each in trained.items()}, model.weights)


def main() -> None:
    models = {model.name: model for model in RECIPES}
    embedders = {f"{name}-embedder": model for name, model in BUILT_IN.items()}
    parser = argparse.ArgumentParser(prog="make train ARGS=", description=__doc__)
    parser.add_argument("--only", choices=["names", "name-tagger", "skimming", *models, *embedders])
    parser.add_argument("--from-stage", type=int, default=1, help="reuse the stages before this")
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    files.TRAINED.mkdir(exist_ok=True)
    if options.only in (None, "names"):
        train_names(Random(_SEED))
    if options.only in (None, "name-tagger"):
        train_name_tagger(Random(_SEED))
    if options.only in (None, "skimming"):
        trades = [t for t in read_files(["??/*"]) if not (t.set_aside or t.of_topics)]
        weights = fit_skimming(trades, Random(_SEED))
        save_file({"weights": weights.astype(np.float16)}, skimming.WEIGHTS)
    for name, embedder in embedders.items():
        if options.only in (None, name):
            Trainer(embedder, WORK, Random(_SEED)).train()
    for name, model in models.items():
        if options.only in (None, name):
            train(model, options.from_stage)


if __name__ == "__main__":
    main()
