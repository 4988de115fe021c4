"""Simulated rows in which only a few features matter, with their true coefficients."""

from dataclasses import replace

import numpy as np

from .design import Design, array_design

_SIZES = (3.0, -2.0, 1.5, -1.0)  # of the features that matter, repeated if there are more


def simulate_design(
    *, rows: int, features: int, relevant: int, noise: float, twins: float | None, seed: int
) -> Design:
    """y = Xθ + noise, with standard normal features of which the first `relevant` matter.

    With `twins`, the first feature is followed by one with that correlation to it. The two share
    its coefficient equally, and count as one of the `relevant`.
    """
    # A stream for each column, so that more rows or features leave the earlier ones as they were.
    streams = np.random.default_rng(seed).spawn(features + 1)
    draws = np.column_stack([stream.normal(size=rows) for stream in streams])
    errors, X = draws[:, 0], draws[:, 1:]
    sizes = np.resize(_SIZES, relevant)
    if twins is not None:
        X[:, 1] = twins * X[:, 0] + np.sqrt(1 - twins**2) * X[:, 1]
        sizes = np.concatenate([sizes[:1] / 2, sizes[:1] / 2, sizes[1:]])
    truth = np.pad(sizes, (0, features))[:features]
    return replace(array_design(X, X @ truth + noise * errors), truth=truth)
