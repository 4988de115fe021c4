"""A linear fit on a category: numbered 1 to k, or spread over k columns of 0 and 1."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray, left_out, require_rows, require_squarable, sample_rows
from ..data import columns
from ..data.dataset import MOST_CLASSES, Dataset, Kind
from ..errors import InputError, Notice, phrase

MOST_LEVELS = 8
_ALL_ORDERS_UP_TO, _RANDOM_ORDERS = 4, 58
_ROWS_TO_GUESS_FROM = 2000
_FRUIT_PRICES = {
    phrase("Apple"): 3.5,
    phrase("Banana"): 2.0,
    phrase("Cherry"): 11.0,
    phrase("Grape"): 5.0,
}


@dataclass(frozen=True, eq=False)
class Groups:
    """Every level has a row, and `y` varies."""

    levels: tuple[str, ...]
    codes: IntArray  # (n_rows,): a place in `levels`
    y: FloatArray
    notices: tuple[Notice, ...] = ()


def fruit_prices(*, seed: int) -> Groups:
    """Twelve simulated prices of each of four fruits."""
    codes = np.repeat(np.arange(len(_FRUIT_PRICES)), 12)
    prices = np.array(list(_FRUIT_PRICES.values()))[codes]
    noise = np.random.default_rng(seed).uniform(-1.2, 1.2, len(codes))
    return Groups(tuple(_FRUIT_PRICES), codes, prices + noise)


def category_columns(data: Dataset) -> list[str]:
    """The columns of categories that have another column, of numbers, to predict."""
    numbers = columns.number_columns(data)
    many = [name for name in data.names(Kind.CATEGORY) if data.levels[name] > MOST_CLASSES]
    few = columns.class_columns(data, least=0 if many else 1)
    if names := [name for name in few + many if numbers != [name]]:
        return names
    raise InputError("This lesson needs a column of numbers beside the column of classes.")


def likely_pair(data: Dataset, categories: Sequence[str]) -> tuple[str, str]:
    """A category that says much about a number, and that number.

    A category of 3 to 8 named levels is preferred: with two, every numbering fits alike.
    """
    numbers = [name for name in columns.number_columns(data) if [name] != list(categories)]
    full = [name for name in numbers if data.gaps[name] < 0.5] or numbers
    graded = [name for name in full if data.levels[name] > MOST_LEVELS]
    target = columns.likely_target(data, graded or full)
    some = data.frame.iloc[sample_rows(len(data.frame), _ROWS_TO_GUESS_FROM)]
    ranks = some[target].rank().astype(float)

    def merit(name: str) -> tuple[bool, bool, bool, float]:
        between = ((ranks.groupby(some[name]).transform("mean") - ranks.mean()) ** 2).sum()
        few, named = 2 < data.levels[name] <= MOST_LEVELS, data.kinds[name] is Kind.CATEGORY
        return data.gaps[name] < 0.5, few, named, between

    return max((name for name in categories if name != target), key=merit), target


def take_groups(data: Dataset, category: str, target: str) -> Groups:
    """The complete rows of the `MOST_LEVELS` commonest categories."""
    found, y = columns.take_classes(data, category), columns.column_values(data, target)
    keep = (found.codes >= 0) & np.isfinite(y)
    notices = left_out(keep)
    counts = np.bincount(found.codes[keep], minlength=len(found.levels))
    present = np.count_nonzero(counts)
    used = np.sort(np.argsort(-counts, kind="stable")[: min(present, MOST_LEVELS)])
    if present > MOST_LEVELS:
        keep &= np.isin(found.codes, used)
        notices += (
            Notice(
                "{name} has {count} classes. This lesson keeps the {most} commonest.",
                name=category,
                count=present,
                most=MOST_LEVELS,
            ),
        )
    y = y[keep]
    require_rows(len(y), least=4)
    require_squarable(y)
    for name, varies in ((category, present > 1), (target, y.max() > y.min())):
        if not varies:
            raise InputError("{name} has only one value in the complete rows.", name=name)
    levels = tuple(found.levels[code] for code in used)
    return Groups(levels, np.searchsorted(used, found.codes[keep]), y, notices)


@dataclass(frozen=True, eq=False)
class Encodings:
    """Least-squares fits, with R² on the rows that they were fitted to."""

    numberings: IntArray  # (n_orders, n_levels): each level's number from 1, worst fit first
    listed: int  # the place of the numbering 1, 2, …, k
    intercepts: FloatArray  # (n_orders,)
    slopes: FloatArray
    r2: FloatArray
    means: FloatArray  # (n_levels,): the weights, and so the predictions, of one-of-k
    one_of_k_r2: float

    def predict(self, numbers: FloatArray | IntArray) -> FloatArray:
        """(n_orders, n_numbers): the height of each line."""
        return self.intercepts[:, None] + self.slopes[:, None] * numbers


def compare_encodings(groups: Groups) -> Encodings:
    """Fit one-of-k and many numberings. The groups' sizes and means serve them all."""
    sizes, centre = np.bincount(groups.codes), groups.y.mean()
    centred = groups.y - centre
    offsets, total = np.bincount(groups.codes, centred) / sizes, centred @ centred
    numberings = _numberings(offsets)
    middles = numberings @ sizes / sizes.sum()
    x = numberings - middles[:, None]
    spreads = x**2 @ sizes
    slopes = x @ (sizes * offsets) / spreads
    r2 = slopes**2 * spreads / total
    order = np.argsort(r2.round(12), kind="stable")
    return Encodings(
        numberings=numberings[order],
        listed=int(order.argmin()),
        intercepts=(centre - slopes * middles)[order],
        slopes=slopes[order],
        r2=r2[order],
        means=centre + offsets,
        one_of_k_r2=float(offsets**2 @ sizes / total),
    )


def _numberings(means: FloatArray) -> IntArray:
    """All of them for a few levels; else as listed, by mean, and at random. As listed is first."""
    places = np.arange(len(means))
    if len(means) <= _ALL_ORDERS_UP_TO:
        return np.array(list(itertools.permutations(places))) + 1
    shuffled = np.random.default_rng(0).permuted(np.tile(places, (_RANDOM_ORDERS, 1)), axis=1)
    return np.unique(np.vstack([places, means.argsort().argsort(), shuffled]), axis=0) + 1
