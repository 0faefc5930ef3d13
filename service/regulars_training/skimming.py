"""Trains the linear model that skims a call, on every language at once."""

from collections.abc import Sequence
from random import Random

import numpy as np

from regulars_service.inference.checkpoint import Floats
from regulars_service.reading.model.decoding import probability
from regulars_service.reading.model.skimming import FEATURES, features
from regulars_training.corpus import Line, Trade

_PASSES = 5
_RATE = 0.25


def fit_skimming(trades: Sequence[Trade], noise: Random) -> Floats:
    """Fits a logistic regression by AdaGrad, which gives a rare word's weight larger steps."""
    lines = [line for trade in trades for each in trade.dialogues for line in each.lines]
    examples = [(features(line.agent.text, line.caller.text), _wanted(line)) for line in lines]
    weights = np.zeros((FEATURES, 2), np.float32)
    squares = np.full_like(weights, 0.1)
    for _ in range(_PASSES):
        noise.shuffle(examples)
        for rows, wanted in examples:
            scale = len(rows) ** -0.25
            slope = (probability(weights[rows].sum(0) * scale) - wanted) * scale
            squares[rows] += slope**2
            weights[rows] -= _RATE * slope / np.sqrt(squares[rows])
    return weights


def _wanted(line: Line) -> tuple[bool, bool]:
    kinds = {mark.kind for mark in line.agent.marks + line.caller.marks}
    return bool(kinds - {"machine", "done"}), "machine" in kinds
