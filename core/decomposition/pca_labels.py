"""A column that PCA was not told about, and how much each component has to do with it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, require_squarable
from ..data import columns
from ..data.dataset import Dataset, Kind
from .pca_table import MOST_GROUPS, Study


@dataclass(frozen=True, eq=False)
class Label:
    name: str
    values: FloatArray  # for each row of a study: a number, or a place in `levels`; NaN if missing
    levels: tuple[str, ...] | None  # None for a quantity
    common: tuple[int, ...] = ()  # the places of the `MOST_GROUPS` largest classes

    def groups(self, rows: IntArray) -> list[tuple[str | None, BoolArray]]:
        """Which of `rows` are in each common class. The rare and the missing come under None."""
        values, levels = self.values[rows], self.levels or ()
        groups: list[tuple[str | None, BoolArray]] = [
            (levels[place], values == place) for place in self.common
        ]
        rest = ~np.isin(values, self.common) if self.levels else np.isnan(values)
        return [*groups, (None, rest)] if rest.any() else groups


def take_label(data: Dataset, name: str, study: Study) -> Label:
    """A column as classes, or as a quantity if it is numbers with many different values."""
    if data.kinds[name] is Kind.NUMBER and data.levels[name] > MOST_GROUPS:
        values = columns.column_values(data, name)[study.rows]
        finite = np.isfinite(values)
        require_squarable(values[finite])
        return Label(name, np.where(finite, values, np.nan), None)
    classes = columns.take_classes(data, name)
    codes = classes.codes[study.rows]
    counts = np.bincount(codes[codes >= 0], minlength=len(classes.levels))
    largest = np.argsort(-counts, kind="stable")[:MOST_GROUPS]
    common = tuple(sorted(int(place) for place in largest if counts[place]))
    return Label(name, np.where(codes >= 0, codes, np.nan), classes.levels, common)


def explained_by(label: Label, study: Study, k: int) -> FloatArray:
    """The share of each of the first k scores' variance that the label accounts for, or NaN.

    For classes it is the variance between their means (η²), for a quantity the squared
    correlation. Rows without a label take no part.
    """
    known = ~np.isnan(label.values)
    values = label.values[known]
    if len(values) == 0 or values.min() == values.max():
        return np.full(k, np.nan)
    scores = study.pca.scores(study.values, k)[known]
    scores -= scores.mean(axis=0)
    if label.levels is None:
        centred = values - values.mean()
        between = (centred / np.linalg.norm(centred) @ scores) ** 2
    else:
        codes = values.astype(int)
        sums = np.array([np.bincount(codes, weights=score) for score in scores.T])
        between = (sums**2 / np.maximum(np.bincount(codes), 1)).sum(axis=1)
    total = np.einsum("ij,ij->j", scores, scores)
    return between / np.where(total > 0, total, np.nan)
