"""Least-squares polynomials in exact fractions, and x values that are hard on floats."""

from fractions import Fraction

import numpy as np

_rng = np.random.default_rng(0)

HARD_X = {
    "even": np.arange(40) / 64,
    "years": np.arange(1980.0, 2021),
    "timestamps": 1_700_000_000.0 + 3601 * np.sort(_rng.choice(2000, 32, replace=False)),
    "one minute of timestamps": 1_700_000_000.0 + np.arange(60),
    "repeated": np.repeat(np.arange(23.0), 3),
    "few values": np.repeat([1.0, 2, 3, 5, 8, 13], 7),
    "skewed": np.round(100 * _rng.lognormal(sigma=1.5, size=50)),
    "far outliers": np.append(np.arange(40.0), [1e3, 1e5]),
    "repeated outlier": np.append(np.arange(40.0), [9999.0] * 4),
    "two clusters": np.append(np.arange(20.0), 1e6 + np.arange(20)),
}


def noisy_y(x, seed=0):
    ranks = np.argsort(np.argsort(x)) / len(x)
    return np.round(64 * (np.sin(6 * ranks) + np.random.default_rng(seed).normal(0, 0.3, len(x))))


def exact_predictions(x, y, at, max_degree):
    """(degree, point), by Gram-Schmidt on the powers of x, with no rounding until the end."""
    rows = len(x)
    everywhere = np.array([Fraction(v) for v in (*x, *at)], dtype=object)
    y = np.array([Fraction(v) for v in y], dtype=object)
    basis, total, predictions = [], 0 * everywhere, []
    for _ in range(max_degree + 1):
        new = everywhere * basis[-1][0] if basis else everywhere**0
        for old, size in basis[-2:]:  # exactly orthogonal to the earlier ones already
            new = new - old * (new[:rows] @ old[:rows] / size)
        basis.append((new, new[:rows] @ new[:rows]))
        total = total + new * (new[:rows] @ y / basis[-1][1])
        predictions.append(total[rows:].astype(float))
    return np.array(predictions)
