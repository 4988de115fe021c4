"""A few steps of batch descent at every learning rate, up to and past its limit."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .cost_bowl import Bowl, Offset

PERCENTS = range(1, 121)  # of the limit
STEPS = 20


@dataclass(frozen=True, eq=False)
class RateStudy:
    """Each has an entry for each of `PERCENTS`."""

    rates: FloatArray
    factors: FloatArray  # what a step multiplies the miss by, in the steepest direction
    paths: FloatArray  # (percent, step, 2) offsets


def study_rates(bowl: Bowl, start: Offset) -> RateStudy:
    return RateStudy(
        np.array([bowl.rate(percent) for percent in PERCENTS]),
        1 - np.array(PERCENTS) / 50,
        np.array([bowl.batch_path(start, percent, range(STEPS + 1)) for percent in PERCENTS]),
    )
