"""A table's columns as channels, and results as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..arrays import FloatArray, sample_rows
from ..data.columns import Numbers, number_columns
from ..data.dataset import Dataset
from ..sound.mixture import MOST_CHANNELS, Mixture
from .whitening import ROWS_PER_CHANNEL

_FEWEST_LEVELS = 15


def likely_channels(data: Dataset) -> list[str]:
    """The columns that look like signals: well filled, finely graded, and not a clock.

    If fewer than two do, the nearest ones make up the pair.
    """
    names = number_columns(data, least=2)
    some = data.frame.iloc[sample_rows(len(data.frame), 2000)]

    def faults(name: str) -> tuple[bool, bool, bool]:
        cells = some[name].dropna()
        return (
            len(cells) < 0.8 * len(some),
            cells.is_monotonic_increasing or cells.is_monotonic_decreasing,
            data.levels[name] < _FEWEST_LEVELS,
        )

    found = {name: faults(name) for name in names}
    sound = sum(not any(fault) for fault in found.values())
    complete = len(data.frame) // (2 * ROWS_PER_CHANNEL)  # leaves room for missing cells
    chosen = sorted(names, key=found.__getitem__)[: max(2, min(sound, complete, MOST_CHANNELS))]
    return [name for name in names if name in chosen]


def as_mixture(numbers: Numbers) -> Mixture:
    return Mixture(numbers.values, rate=None, rows=numbers.rows)


def as_table(mixture: Mixture, values: FloatArray, names: Sequence[str]) -> pd.DataFrame:
    """`values[sample, column]`, after each sample's time or its row in the table, from 1."""
    table = pd.DataFrame(values, columns=list(names))
    label = "seconds" if mixture.rate else "row"
    table.insert(0, label, mixture.times(np.arange(len(values))), allow_duplicates=True)
    return table
