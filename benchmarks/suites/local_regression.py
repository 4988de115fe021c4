"""Cross-validating every bandwidth, beside one weighted fit for each point and bandwidth."""

from collections.abc import Iterator

import numpy as np

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray, shuffled_folds
from core.regression.local_bandwidths import study_bandwidths
from core.regression.points import simulate_points

FOLDS = 5


def rows() -> Iterator[Row]:
    yield _bandwidths(200, tolerance=1e-6)
    yield _bandwidths(2000, tolerance=0.01)  # neighbours share a weight


def _bandwidths(size: int, tolerance: float) -> Row:
    points = simulate_points("wave", size=size, noise=0.3, seed=0)
    study, (x, y) = study_bandwidths(points, folds=FOLDS), points.train
    # Below these, `polyfit` loses the lighter points to rounding.
    sound = study.percents >= 1
    fold_of, results = shuffled_folds(size, FOLDS, seed=0), []

    def usual() -> None:
        results.append([_error(x, y, fold_of, width) for width in study.bandwidths[sound]])

    taken = milliseconds(usual, repeats=1)
    np.testing.assert_allclose(study.cv_mse[sound], results[0], rtol=tolerance)
    ours = milliseconds(lambda: study_bandwidths(points, folds=FOLDS))
    job = f"Local regression, {sound.sum()} bandwidths, {FOLDS} folds, {size:,} rows"
    return Row(job, ours, taken, "`np.polyfit` at each point")


def _error(x: FloatArray, y: FloatArray, fold_of: np.ndarray, bandwidth: float) -> float:
    total = 0.0
    for query, actual, fold in zip(x, y, fold_of, strict=True):
        used = fold_of != fold
        away = x[used] - query
        roots = np.exp(-((away / bandwidth) ** 2) / 4)
        total += (np.polyfit(away, y[used], 1, w=roots)[1] - actual) ** 2
    return total / len(x)
