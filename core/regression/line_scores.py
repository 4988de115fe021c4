"""The usual scores of the least-squares fit, as it is shifted up and down."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .least_squares import predict
from .observations import Observations
from .round_stops import round_stops


@dataclass(frozen=True, eq=False)
class ShiftedScores:
    """Arrays have a value for each shift. All are measured on the fitted rows."""

    shifts: FloatArray  # added to every prediction; 0 is among them
    thetas: FloatArray
    mean: FloatArray  # the θ that always predicts the mean of y
    tss: float
    rss: FloatArray
    mse: FloatArray
    rmse: FloatArray
    mae: FloatArray
    r2: FloatArray
    explained: float  # 1 − Var(y − h) / Var(y), which no shift changes


def score_shifts(data: Observations) -> ShiftedScores:
    fit, rows, tss = data.fit, len(data.y), data.reduced.tss
    reach = 1.3 * data.reduced.spread[-1]
    shifts = round_stops(-reach, reach)
    rss = fit.rss + rows * shifts**2  # the residuals sum to 0
    # One sort gives the absolute error at every shift.
    residuals = np.sort(data.y - predict(fit.theta, data.X)) * bool(fit.rss)
    sums, below = np.append(0, residuals.cumsum()), np.searchsorted(residuals, shifts)
    absolute = sums[-1] - 2 * sums[below] + shifts * (2 * below - rows)
    intercept = np.eye(len(fit.theta))[0]
    return ShiftedScores(
        shifts,
        thetas=fit.theta + np.outer(shifts, intercept),
        mean=data.reduced.centre[-1] * intercept,
        tss=tss,
        rss=rss,
        mse=rss / rows,
        rmse=np.sqrt(rss / rows),
        mae=absolute / rows,
        r2=1 - rss / tss,
        explained=1 - fit.rss / tss,
    )
