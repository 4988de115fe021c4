"""Evenly spaced round numbers, for a sweep in the data's own units."""

import math

import numpy as np

from ..arrays import FloatArray


def round_stops(low: float, high: float, *, most: int = 160) -> FloatArray:
    """Up to `most` multiples of 1, 2 or 5 times a power of ten, from `low` to `high`.

    >>> round_stops(-0.25, 0.7, most=6).tolist()
    [-0.2, 0.0, 0.2, 0.4, 0.6]
    """
    least = (high - low) / (most - 1)
    power = math.floor(math.log10(least))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
    step = digit * 10.0**power
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return np.unique([float(f"{digit * multiple}e{power}") for multiple in multiples])
