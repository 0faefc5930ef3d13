"""Fits a stretch's confidence to how often it is right, on trades that were not trained on."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from regulars_service.inference.checkpoint import Floats
from regulars_service.reading.model.decoding import Stretch, probability, stretches
from regulars_service.reading.model.heads import Tag
from regulars_training.corpus import Trade
from regulars_training.examples import KINDS, Span, group_of
from regulars_training.network import Network, Scores
from regulars_training.regression import fit_regression


def predictions(
    network: Network, trades: Sequence[Trade]
) -> Iterator[tuple[Scores, list[Stretch]]]:
    for trade in trades:
        with torch.no_grad():
            scored = list(network.scores(group_of(trade)))
        for scores in scored:
            words = scores.example.tagged
            yield scores, stretches(scores.matches.numpy(), scores.tags.numpy(), words)


def agrees(stretch: Stretch, span: Span) -> bool:
    """Whether a stretch and a span match in category and kind, and share half of the shorter."""
    shared = min(stretch.end, span.end) - max(stretch.start, span.start)
    shorter = min(stretch.end - stretch.start, span.end - span.start)
    same = (stretch.category, stretch.kind) == (span.category, KINDS.get(span.kind))
    return same and 2 * shared >= shorter


def calibrate(network: Network, trades: Sequence[Trade]) -> Floats:
    """Returns the weights of a logistic regression on each stretch's evidence."""
    found = [
        (stretch, any(agrees(stretch, span) for span in scores.example.spans))
        for scores, decoded in predictions(network, trades)
        for stretch in decoded
    ]
    evidence = np.stack([stretch.evidence for stretch, _ in found])
    right = np.array([is_right for _, is_right in found])
    weights = fit_regression(evidence, right)

    chances = probability(evidence @ weights)
    facts = np.array([stretch.kind is Tag.FACT for stretch, _ in found])
    print("confidence   facts   right")
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        band = right[facts & (low <= chances) & (chances < low + 0.2)]
        print(f"{low:.1f} to {low + 0.2:.1f} {len(band):7} {band.sum() / max(len(band), 1):7.0%}")
    return weights
