"""Simulated clouds of points in three dimensions, as tables."""

import numpy as np
import pandas as pd

from ..arrays import FloatArray
from ..data.dataset import Dataset, Kind

POINTS = 200

# Standard deviations along a cloud's own three axes.
SPREADS = {"pancake": (3.0, 1.6, 0.75), "cigar": (3.0, 0.6, 0.5), "ball": (2.0, 2.0, 2.0)}
# Those axes, as rows: tilted, so that no column is a principal component already.
_AXES = np.linalg.qr(np.array([[1.0, 0.6, 0.3], [-0.6, 1.0, 0.1], [0.0, 0.0, 1.0]]).T)[0].T


def simulate_cloud(shape: str, *, seed: int) -> Dataset:
    """A Gaussian cloud of one of the `SPREADS`, or a "horseshoe", which no line can follow."""
    rng = np.random.default_rng(seed)
    noise = _noise(rng)
    if shape != "horseshoe":
        return _table(noise * SPREADS[shape])
    turn = rng.uniform(-2.4, 2.4, POINTS)
    return _table(np.column_stack([5 * np.sin(turn), 4 * np.cos(turn), 0 * turn]) + 0.3 * noise)


def simulate_groups(*, seed: int) -> Dataset:
    """Two long groups side by side: they differ across the cloud, and not along it."""
    group = np.arange(POINTS) % 2
    points = _noise(np.random.default_rng(seed)) * (3.0, 0.3, 0.4)
    points[:, 1] += np.where(group, 1.1, -1.1)
    return _table(points, group=pd.Categorical.from_codes(group, ["A", "B"]))


def _noise(rng: np.random.Generator) -> FloatArray:
    """Gaussian points without the far ones, for which a picture would have to shrink the rest."""
    points = rng.normal(size=(2 * POINTS, 3))
    return points[np.linalg.norm(points, axis=1) < 2.7][:POINTS]


def _table(points: FloatArray, **classes: pd.Categorical) -> Dataset:
    frame = pd.DataFrame((points @ _AXES + 10).round(2), columns=["x", "y", "z"]).assign(**classes)
    return Dataset(frame, {n: Kind.CATEGORY if n in classes else Kind.NUMBER for n in frame})
