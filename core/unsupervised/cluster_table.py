"""Clustering a table: the columns to start with, their scale, and the results as tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray, require_rows, require_squarable, sample_rows
from ..classification.plane import Plane
from ..data import columns
from ..data.columns import Numbers
from ..data.dataset import Dataset, Kind, distinct_names
from ..decomposition.pca import PCA, fit_pca
from ..decomposition.pca_table import plan_columns
from ..errors import InputError, Notice
from .kmeans import Clustering, nearest

MOST_ROWS, MOST_COLUMNS = 5000, 20
_LEAST_ROWS = 10


def likely_features(data: Dataset) -> list[str]:
    """Two or more number columns: measurements rather than codes, labels or gaps."""
    plan = plan_columns(data)
    usable = [name for name in plan.numbers if name not in plan.left_out]
    graded = [name for name in usable if data.levels[name] > 5]
    return (graded if len(graded) > 1 else usable)[:MOST_COLUMNS]


def without_labels(plane: Plane, names: Sequence[str]) -> Dataset:
    """A plane's training points as a table."""
    return Dataset(pd.DataFrame(plane.train[0], columns=names), dict.fromkeys(names, Kind.NUMBER))


@dataclass(frozen=True, eq=False)
class Cloud:
    numbers: Numbers  # every complete row
    points: FloatArray  # up to `MOST_ROWS` of them: centred, and perhaps standardised
    pca: PCA  # of those rows. It holds their scale, and flattens them for a picture.
    notices: tuple[Notice, ...]

    def in_units(self, points: FloatArray) -> FloatArray:
        return points * self.pca.scale + self.pca.mean

    def flat(self, points: FloatArray) -> FloatArray:
        """(n, 2): two columns in their own units, or more on their first two components."""
        if points.shape[-1] == 2:
            return self.in_units(points)
        axes = self.pca.components[:2]
        return points @ np.pad(axes, ((0, 2 - len(axes)), (0, 0))).T


def take_cloud(data: Dataset, names: Sequence[str], *, standardize: bool) -> Cloud:
    if len(names) < 2:
        raise InputError("Choose at least two columns to cluster by.")
    numbers = columns.take_numbers(data, names)
    rows, notices = len(numbers.values), numbers.notices
    require_rows(rows, least=_LEAST_ROWS)
    require_squarable(numbers.values)
    if rows > MOST_ROWS:
        notices += (
            Notice(
                "The centres are fitted to a random sample of {used:,} of the {rows:,} rows. The "
                "download gives each of those {rows:,} its nearest centre.",
                used=MOST_ROWS,
                rows=rows,
            ),
        )
    values = numbers.values[sample_rows(rows, MOST_ROWS)]
    pca = fit_pca(values, standardize=standardize)
    return Cloud(numbers, pca.prepare(values), pca, notices)


def clustered_table(data: Dataset, cloud: Cloud, centres: FloatArray, name: str) -> pd.DataFrame:
    """The table with each row's cluster, counted from 1. An incomplete row has none."""
    clusters = nearest(cloud.pca.prepare(cloud.numbers.values), centres) + 1
    column = pd.Series(clusters, cloud.numbers.rows, dtype="Int64")
    return data.frame.assign(**{distinct_names([name], data.frame.columns)[0]: column})


def centres_table(cloud: Cloud, fit: Clustering, headings: Sequence[str]) -> pd.DataFrame:
    """A row for each cluster: its number and size, under `headings`, then its centre."""
    table = pd.DataFrame(cloud.in_units(fit.centres), columns=cloud.numbers.names)
    number, size = distinct_names(headings, table.columns)
    table.insert(0, size, fit.sizes)
    table.insert(0, number, table.index + 1)
    return table
