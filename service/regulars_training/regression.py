"""Logistic regression on a few features."""

import numpy as np

from regulars_service.inference.checkpoint import Floats
from regulars_service.reading.model.decoding import probability


def fit_regression(features: Floats, right: Floats, decay: float = 1) -> Floats:
    """Returns the weights of a logistic regression, fitted by Newton's method."""
    weights = np.zeros(features.shape[1], np.float32)
    for _ in range(20):
        chances = probability(features @ weights)
        curvature = features.T * chances * (1 - chances) @ features + decay * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - right) + decay * weights)
    return weights
