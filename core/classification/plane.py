"""Labelled points in a plane, split into training and test rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import (
    BoolArray,
    FloatArray,
    IntArray,
    left_out,
    require_rows,
    require_squarable,
    sample_rows,
    sampled,
)
from ..data import columns
from ..data.dataset import Dataset, Kind
from ..errors import InputError, Notice

MOST_CLASSES = 8  # as many as have a colour
TEST_POINTS = 200
LEAST_ROWS = 8
_ROWS_TO_GUESS_FROM, _COLUMNS_TO_GUESS_FROM = 2000, 30
_TELLING = 0.1  # of a column's variance


@dataclass(frozen=True, eq=False)
class Plane:
    """Every class has a training row, and there is at least one test row."""

    points: FloatArray  # (n_rows, 2)
    classes: IntArray  # (n_rows,): a place in `levels`
    levels: tuple[str, ...]
    is_test: BoolArray
    rows: IntArray  # each row's number in its table
    notices: tuple[Notice, ...] = ()

    @property
    def train(self) -> tuple[FloatArray, IntArray]:
        return self.points[~self.is_test], self.classes[~self.is_test]

    @property
    def test(self) -> tuple[FloatArray, IntArray]:
        return self.points[self.is_test], self.classes[self.is_test]


def _circle(radius: FloatArray | float, angle: FloatArray) -> FloatArray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(classes: IntArray, along: FloatArray) -> FloatArray:
    return (_circle(1.0, np.pi * along) - [0.5, 0.25]) * (1 - 2 * classes[:, None])


def _corners(classes: IntArray, along: FloatArray) -> FloatArray:
    return _circle(1.0, np.pi * (0.25 + classes / 2 + (along < 0.5)))


# The number of classes, and a point's place from its class and a share, before the noise.
SHAPES: dict[str, tuple[int, Callable[[IntArray, FloatArray], FloatArray]]] = {
    "moons": (2, _moons),
    "clouds": (2, lambda c, t: _circle(0.5, 0.6 + np.pi * c) + np.outer(t - 0.5, [-1.0, 1.5])),
    "three": (3, lambda c, t: _circle(0.6, 2 * np.pi * (c / 3 + 0.25))),
    "rings": (2, lambda c, t: _circle(1.3 - 0.9 * c, 2 * np.pi * t)),
    "corners": (2, _corners),
    "spirals": (2, lambda c, t: _circle(0.3 + 2.4 * t**0.5, np.pi * (2.6 * t**0.5 + c))),
}


def simulate_plane(shape: str, *, size: int, noise: float, seed: int) -> Plane:
    """`size` training points and `TEST_POINTS` more, in classes of equal size."""
    count, place = SHAPES[shape]
    # The test points come first from the generator, so they stay put when `size` changes.
    rng = np.random.default_rng(seed)
    points, labels = [], []
    for rows in (TEST_POINTS, size):
        labels.append(rng.permutation(rows) % count)
        points.append(place(labels[-1], rng.uniform(size=rows)) + rng.normal(0, noise, (rows, 2)))
    every = np.arange(TEST_POINTS + size)
    levels = tuple("ABC"[:count])
    return Plane(np.vstack(points), np.concatenate(labels), levels, every < TEST_POINTS, every)


def held_out(classes: IntArray, *, seed: int) -> BoolArray:
    """A random quarter of each class, rounded down."""
    order = np.random.default_rng(seed).permutation(len(classes))
    is_test = np.empty(len(classes), dtype=bool)
    is_test[order] = pd.Series(order).groupby(classes[order]).cumcount() % 4 == 3
    return is_test


def take_plane(
    data: Dataset, names: Sequence[str], label: str, *, seed: int, most_rows: int | None = None
) -> Plane:
    """Number columns and a class column, with a quarter of each class held out for the test.

    A lesson on more than two columns may name more. Learned steps see the training rows alone.
    """
    numbers, found = columns.take_numbers(data, names), columns.take_classes(data, label)
    codes = found.codes[numbers.rows]
    kept = np.flatnonzero(codes >= 0)
    notices = [*left_out(np.isin(np.arange(len(data.frame)), numbers.rows[kept], kind="table"))]
    counts = np.bincount(codes[kept])
    if (present := np.count_nonzero(counts)) > MOST_CLASSES:
        kept = kept[np.isin(codes[kept], np.argsort(-counts, kind="stable")[:MOST_CLASSES])]
        notices.append(
            Notice(
                "{name} has {count} classes. This lesson keeps the {most} commonest.",
                name=label,
                count=present,
                most=MOST_CLASSES,
            )
        )
    if most_rows and len(kept) > most_rows:
        notices += sampled(most_rows, len(kept))
        kept = kept[sample_rows(len(kept), most_rows, seed=seed)]
    require_rows(len(kept), least=LEAST_ROWS)
    used, classes = np.unique(codes[kept], return_inverse=True)
    is_test = held_out(classes, seed=seed)
    if len(used) < 2 or not is_test.any():
        raise InputError(
            "Among the complete rows, {name} needs two classes, and one with 4 rows or more.",
            name=label,
        )
    values = numbers.values
    if numbers.refit:
        values = numbers.refit(np.isin(np.arange(len(values)), kept[~is_test], kind="table"))
    require_squarable(values[kept])
    levels = tuple(found.levels[code] for code in used)
    return Plane(values[kept], classes, levels, is_test, numbers.rows[kept], tuple(notices))


def one_against_rest(plane: Plane, positive: str, rest: str) -> Plane:
    """`positive` as class 1. If more than one class is left, they are together called `rest`."""
    at = plane.levels.index(positive)
    other = plane.levels[1 - at] if len(plane.levels) == 2 else rest
    return replace(plane, classes=(plane.classes == at).astype(np.intp), levels=(other, positive))


def likely_label(data: Dataset, names: Sequence[str]) -> str:
    """The one of `names` that is known or named as a target; else the last of those with few
    classes that some number column tells apart.
    """
    few = [name for name in names if data.levels[name] <= MOST_CLASSES and data.gaps[name] < 0.5]
    some = data.frame.iloc[sample_rows(len(data.frame), _ROWS_TO_GUESS_FROM)]
    ranks = _centred_ranks(some, data.names(Kind.NUMBER)[:_COLUMNS_TO_GUESS_FROM])
    telling = (
        name
        for name in few[::-1][:_COLUMNS_TO_GUESS_FROM]
        if _between(ranks.drop(columns=name, errors="ignore"), some[name]).max() > _TELLING
    )
    last = next(telling, (few or names)[-1])
    return columns.likely_target(data, [*(names if data.target else few), last])


def _centred_ranks(frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    ranks = frame[list(names)].rank().astype(float)
    return (ranks - ranks.mean()).fillna(0)


def _between(centred: pd.DataFrame, classes: pd.Series) -> pd.Series:
    """The share of each column's variance that lies between the classes."""
    return (centred.groupby(classes).transform("mean") ** 2).sum() / ((centred**2).sum() + 1)


def likely_axes(data: Dataset, label: str, names: Sequence[str]) -> tuple[str, str]:
    """The one of `names` that best tells the classes apart, and the one that adds most to it."""
    graded = [n for n in names if data.levels[n] > 5 and data.gaps[n] < 0.5]
    names = graded if len(graded) > 1 else names
    some = data.frame.iloc[sample_rows(len(data.frame), _ROWS_TO_GUESS_FROM)]
    rest = _centred_ranks(some, names)
    chosen: list[str] = []
    for _ in range(2):
        chosen.append(_between(rest, some[label]).idxmax())
        best = rest.pop(chosen[-1])
        rest -= np.outer(best, best @ rest / (best @ best + 1))
    return chosen[0], chosen[1]
