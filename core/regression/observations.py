"""The rows that a line or a plane is fitted to: simulated houses, or columns of a table."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, require_rows, sample_rows
from ..errors import InputError, Notice
from .least_squares import LinearFit, Reduced, reduce_rows
from .points import spread_x

HOUSES, HOUSE_NOISE = 30, 35
BASE_PRICE, PRICE_OF_AREA, PRICE_OF_ROOM = 30.0, 1.6, 35.0


@dataclass(frozen=True, eq=False)
class Observations:
    values: FloatArray  # (n_rows, n_features + 1): the features, then y. Each varies.
    reduced: Reduced
    fit: LinearFit
    notices: tuple[Notice, ...] = ()

    @property
    def X(self) -> FloatArray:
        return self.values[:, :-1]

    @property
    def x(self) -> FloatArray:
        """The first feature."""
        return self.values[:, 0]

    @property
    def y(self) -> FloatArray:
        return self.values[:, -1]


def observe(values: FloatArray, notices: tuple[Notice, ...] = ()) -> Observations:
    """Finite columns, with y last."""
    require_rows(len(values), least=3)
    reduced = reduce_rows(values)
    if (reduced.spread <= 1e-14 * np.abs(reduced.centre)).any():
        raise InputError(
            "One of the chosen columns has the same value in every complete row. Choose another."
        )
    return Observations(values, reduced, reduced.fit(), notices)


def simulate_houses(
    *, size: int = HOUSES, noise: float = HOUSE_NOISE, seed: int = 0, rooms: bool = False
) -> Observations:
    """Area in m², perhaps rooms, and price in thousands. The price always depends on both."""
    rng = np.random.default_rng(seed)
    area = rng.permutation(np.round(45 + 150 * spread_x(size, rng)))
    count = np.maximum(np.round(0.5 + area / 38 + 0.9 * rng.normal(size=size)), 1)
    price = BASE_PRICE + PRICE_OF_AREA * area + PRICE_OF_ROOM * count
    price = np.round(price + noise * rng.normal(size=size), 1)
    return observe(np.column_stack([area, count, price] if rooms else [area, price]))


def at_most(data: Observations, most: int) -> Observations:
    """All the rows, or a seeded sample with a notice. It gains a row if a column needs one."""
    if len(data.y) <= most:
        return data
    rows = sample_rows(len(data.y), most)
    for column in data.values.T:
        if not np.ptp(column[rows]):
            rows = np.append(rows, np.argmax(column != column[rows[0]]))
    sampled = Notice(
        "This view, with its exact fit, uses a random sample of {drawn:,} of the {rows:,} rows.",
        drawn=len(rows),
        rows=len(data.y),
    )
    return observe(data.values[rows], (sampled,))
