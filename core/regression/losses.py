"""What each loss charges for a prediction f when the right answer is y = +1.

The margin y·f is then f and the miss is f − 1, so losses for classes and numbers share an axis.
"""

import numpy as np

from ..arrays import FloatArray

PREDICTIONS = np.arange(-40, 71) / 20


def losses(f: FloatArray, *, tolerance: float) -> dict[str, FloatArray]:
    """A prediction of 0 names no class, and counts as wrong.

    >>> [float(loss[0]) for loss in losses(np.array([0.0]), tolerance=0.5).values()]
    [1.0, 1.0, 0.0, 1.0, 0.6931471805599453, 1.0, 1.0]
    """
    miss = np.abs(f - 1)
    return {
        "zero-one": (f <= 0).astype(float),
        # In floating point, 1.3 − 1 is above 0.3.
        "tolerance": (miss > tolerance + 1e-12).astype(float),
        "perceptron": np.maximum(-f, 0),
        "hinge": np.maximum(1 - f, 0),
        "log": np.logaddexp(0, -f),
        "squared": miss**2,
        "absolute": miss,
    }


def loss_curves(*, tolerance: float) -> tuple[FloatArray, dict[str, FloatArray]]:
    """The losses over `PREDICTIONS`, with a point on each side of every jump."""
    jumps = np.add.outer([0, 1 - tolerance, 1 + tolerance], [-1e-6, 1e-6])
    f = np.union1d(PREDICTIONS, jumps)
    return f, losses(f, tolerance=tolerance)
