"""Labelled scores to draw curves from."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, complete_rows
from ..data.columns import Classes
from ..errors import Notice


@dataclass(frozen=True, eq=False)
class Scored:
    is_positive: BoolArray
    scores: FloatArray  # all finite
    notices: tuple[Notice, ...] = ()


# Fawcett 2006, "An introduction to ROC analysis", figure 3.
TWENTY_POSITIVES = (0.9, 0.8, 0.6, 0.55, 0.54, 0.51, 0.4, 0.38, 0.34, 0.3)
TWENTY_NEGATIVES = (0.7, 0.53, 0.52, 0.505, 0.39, 0.37, 0.36, 0.35, 0.33, 0.1)


def listed_scores(positives: tuple[float, ...], negatives: tuple[float, ...]) -> Scored:
    scores = np.array([*positives, *negatives], dtype=float)
    return Scored(np.arange(len(scores)) < len(positives), scores)


def simulate_scores(*, separation: float, share: float, size: int, seed: int) -> Scored:
    """Two unit bell curves `separation` apart, squeezed into (0, 1). `share` is the positives'."""
    is_positive = np.arange(size) < min(max(round(share * size), 1), size - 1)
    evidence = np.random.default_rng(seed).normal(size=size) + separation * (is_positive - 0.5)
    return Scored(is_positive, (1 / (1 + np.exp(-evidence))).round(4))


def table_scores(classes: Classes, positive: int, scores: FloatArray) -> Scored:
    """The class at place `positive` against the rest, on the rows that have both values."""
    keep, notices = complete_rows(scores, np.where(classes.codes < 0, np.nan, 0.0))
    return Scored(classes.codes[keep] == positive, scores[keep], notices)
