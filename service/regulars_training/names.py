"""Fits the weights that say whether two given names that sound alike are one."""

import json
from pathlib import Path
from random import Random

import numpy as np

from regulars_service.language import names
from regulars_training.regression import fit_regression

_PAIRS = Path(__file__).parent / "data/name_pairs.txt"


def train_names(noise: Random) -> None:
    same: list[tuple[str, str]] = []
    different: list[tuple[str, str]] = []
    for line in _PAIRS.read_text("utf-8").splitlines()[1:]:
        label, *pair = line.split("\t")
        one, other = ("".join(names.parse(name).words) for name in pair)
        (same if label == "same" else different).append((one, other))
    # Most people on one line have names that are nothing alike, whether misheard or not.
    heard = [name for pair in same + different for name in pair]
    different += [(noise.choice(heard), noise.choice(heard)) for _ in range(len(heard))]
    labelled = [(pair, True) for pair in same] + [(pair, False) for pair in different]
    undecided = [each for each in labelled if names.by_lexicon(*each[0]) <= names.Match.NONE]
    features = np.array([names.sound_features(*pair) for pair, _ in undecided], np.float32)
    labels = np.array([label for _, label in undecided], np.float32)
    weights = [round(weight, 3) for weight in fit_regression(features, labels, decay=0.1).tolist()]
    Path(str(names.PACKS / names.SOUND_WEIGHTS)).write_text(json.dumps(weights) + "\n")
