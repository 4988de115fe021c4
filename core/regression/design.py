"""The features of a linear model, from arrays or from a table with categories and gaps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import BoolArray, FloatArray, IntArray, as_floats, left_out, require_squarable
from ..data.columns import column_values, require_defined, take_classes
from ..data.dataset import MOST_CLASSES, Dataset, Kind
from ..errors import InputError, Notice

MOST_FEATURES = 300
MOST_LEVELS = 20  # of one category; the rarer ones share a feature


@dataclass(frozen=True)
class Feature:
    """A column of numbers or of days since 1970, or a 0 or 1 that marks some rows of a category."""

    column: str
    kind: Literal["number", "date", "level", "rare", "missing"] = "number"
    level: str = ""

    @property
    def of_category(self) -> bool:
        return self.kind not in ("number", "date")


@dataclass(frozen=True, eq=False)
class Design:
    """Nothing here is filled or scaled yet: each fit does that with its own training rows."""

    features: tuple[Feature, ...]  # the numbers first
    numbers: FloatArray  # (n_rows, n_numbers), NaN where missing
    y: FloatArray  # (n_rows,), all finite
    # For each category, the feature that is 1 in each row, or -1. Far smaller than the 0s and 1s.
    marks: tuple[IntArray, ...] = ()
    notices: tuple[Notice, ...] = ()
    truth: FloatArray | None = None  # the coefficients that made simulated data
    # The same rows, with the table's learned steps fitted on the marked ones alone.
    refit: Callable[[BoolArray], "Design"] | None = None

    def block(self, rows: IntArray) -> FloatArray:
        """These rows as a new array: a column for each feature, then y."""
        block = np.zeros((len(rows), len(self.features) + 1))
        block[:, : self.numbers.shape[1]] = self.numbers[rows]
        for marks in self.marks:
            block[np.arange(len(rows)), marks[rows]] = 1
        block[:, -1] = self.y[rows]  # last, as a mark of -1 lands here
        return block


def array_design(X: ArrayLike, y: ArrayLike) -> Design:
    """A feature for each column of `X`. Rows without a finite `y` are left out."""
    X, y = as_floats(X), as_floats(y)
    if X.ndim != 2 or y.shape != X.shape[:1]:
        raise InputError("X needs one row of features for each value of y.")
    keep = np.isfinite(y)
    if not keep.all():
        X, y = X[keep], y[keep]
    features = [Feature(f"x{at + 1}") for at in range(X.shape[1])]
    return _checked(Design(tuple(features), X, y, notices=left_out(keep)))


def table_design(data: Dataset, target: str, names: Sequence[str]) -> Design:
    """Number, date and category columns as features, on the rows that have a `target`."""
    keep = np.isfinite(column_values(data, target))
    rows = np.flatnonzero(keep)

    def refit(train: BoolArray) -> Design:
        return _encode(Dataset(data.refitted(rows[train]), data.kinds), target, names, rows)

    design = _encode(data, target, names, rows)
    return replace(
        design,
        notices=(*left_out(keep), *design.notices),
        refit=refit if data.learned & {target, *names} else None,
    )


def usable_columns(data: Dataset, target: str) -> list[str]:
    """The columns that can be features."""
    names = [n for n in data.names(Kind.NUMBER, Kind.DATE, Kind.CATEGORY) if n != target]
    if not names:
        raise InputError(
            "This lesson needs a column of numbers or categories beside the one to predict."
        )
    return names


def likely_columns(data: Dataset, target: str) -> list[str]:
    """The usable columns that are at least half full and do not name their rows, while they fit."""
    usable, likely, features = usable_columns(data, target), [], 0
    for name in usable:
        filled, levels, needs = data.frame[name].count(), data.levels[name], 1
        if 2 * filled < len(data.frame):
            continue
        if data.kinds[name] is Kind.CATEGORY:
            if levels > min(MOST_CLASSES, max(2, filled // 2)):
                continue
            needs = min(levels, MOST_LEVELS + 1) + (filled < len(data.frame))
        if features + needs <= MOST_FEATURES:
            likely.append(name)
            features += needs
    return likely or usable[:1]


def _encode(data: Dataset, target: str, names: Sequence[str], rows: IntArray) -> Design:
    _require_few(len(names))
    y = column_values(data, target)[rows]
    require_defined(y)
    categories = [name for name in names if data.kinds[name] is Kind.CATEGORY]
    features = [
        Feature(name, "date" if data.kinds[name] is Kind.DATE else "number")
        for name in names
        if name not in categories
    ]
    numbers = np.empty((len(rows), len(features)), order="F")
    for at, feature in enumerate(features):
        numbers[:, at] = column_values(data, feature.column)[rows]
    marks, notices = [], []
    for name in categories:
        levels, places = _levels(data, name, rows)
        marks.append(np.where(places < 0, -1, places + len(features)))
        features += levels
        _require_few(len(features))
        if Feature(name, "rare") in levels:
            notices.append(
                Notice(
                    "{name} has many values. The {most} commonest get a feature each, and the "
                    "rest share one.",
                    name=name,
                    most=MOST_LEVELS,
                )
            )
    return _checked(Design(tuple(features), numbers, y, tuple(marks), tuple(notices)))


def _levels(data: Dataset, name: str, rows: IntArray) -> tuple[list[Feature], IntArray]:
    """One category's features, and for each row the place of the one that is 1, or -1."""
    classes = take_classes(data, name)
    codes = classes.codes[rows]
    counts = pd.Series(np.bincount(codes[codes >= 0], minlength=len(classes.levels)))
    counts = counts[counts > 0]
    pooled = len(counts) > MOST_LEVELS + 1
    common = np.sort(counts.nlargest(MOST_LEVELS).index if pooled else counts.index)
    features = [Feature(name, "level", classes.levels[code]) for code in common]
    features += [Feature(name, "rare")] * pooled
    place_of = np.full(len(classes.levels) + 1, len(common))
    place_of[common] = np.arange(len(common))
    place_of[-1] = len(features)
    features += [Feature(name, "missing")] * bool((codes < 0).any())
    # Of two features, each is 1 minus the other, and a penalty could not choose between them.
    dropped = int(len(features) == 2)
    return features[dropped:], place_of[codes] - dropped


def _checked(design: Design) -> Design:
    _require_few(len(design.features))
    if len(design.y) == 0:
        raise InputError("No row has a value to predict.")
    numbers, notices = np.ascontiguousarray(design.numbers), design.notices
    finite = np.isfinite(numbers)
    if not finite.all():
        numbers = np.where(finite, numbers, np.nan)
        filled = Notice(
            "Missing or infinite cells, filled with the training rows' mean: {count:,}.",
            count=int(finite.size - np.count_nonzero(finite)),
        )
        notices = (*notices, filled)
    require_squarable(np.nan_to_num([np.fmin.reduce(numbers), np.fmax.reduce(numbers)]))
    require_squarable(design.y)
    return replace(design, numbers=numbers, notices=notices)


def _require_few(features: int) -> None:
    if features == 0:
        raise InputError("Choose at least one column to predict from.")
    if features > MOST_FEATURES:
        raise InputError(
            "These columns make more than {most} features, counting one for each value of a "
            "category. Choose fewer columns.",
            most=MOST_FEATURES,
        )
