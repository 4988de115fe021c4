"""Dealing rows into a test set and folds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..arrays import IntArray, sample_rows
from ..errors import InputError

TEST, SPARE = -1, -2  # parts beside the folds. Spare rows train, but are not compared on.
MOST_TEST_ROWS = 20_000
_ROWS_TO_JUDGE_FROM = 20_000


def same_rows(frame: pd.DataFrame) -> IntArray:
    """A number for each row, shared by identical rows."""
    return pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]


def are_replicates(same: IntArray, truth: np.ndarray) -> bool:
    """Whether most rows are repeated and often differ in their target, as copies would not."""
    repeated = np.bincount(same)[same] > 1
    differing = pd.Series(truth[repeated]).groupby(same[repeated]).nunique() > 1
    return bool(repeated.mean() > 0.5 and differing.mean() > 0.2)


def repeats_by_chance(frame: pd.DataFrame) -> bool:
    """Whether these columns allow so few different rows that most would repeat anyway."""
    rng = np.random.default_rng(0)
    some = frame.iloc[sample_rows(len(frame), _ROWS_TO_JUDGE_FROM)]
    apart = pd.DataFrame({n: c.array[rng.permutation(len(c))] for n, c in some.items()})
    return same_rows(apart).max() + 1 <= len(some) / 4


def tied_together(count: int, labellings: Sequence[IntArray]) -> IntArray:
    """Groups of rows that share a label in any of the labellings. A negative label ties nothing."""
    rows, firsts = [np.arange(count)], [np.arange(count)]
    for labels in labellings:
        rows.append(np.flatnonzero(labels >= 0))
        _, first, which = np.unique(labels[rows[-1]], return_index=True, return_inverse=True)
        firsts.append(rows[-1][first][which])
    ends = np.concatenate(rows), np.concatenate(firsts)
    links = coo_array((np.ones(len(ends[0]), bool), ends), shape=(count, count))
    return connected_components(links, directed=False)[1]


def shuffled_parts(
    strata: IntArray, groups: IntArray, *, folds: int, sample: int, seed: int
) -> IntArray:
    """Each row's fold, `TEST` or `SPARE`. Groups stay whole, and strata spread evenly."""
    rng = np.random.default_rng(seed)
    ways = max(5, len(groups) // MOST_TEST_ROWS)
    parts = np.where(_deal(strata, groups, ways, rng) == ways - 1, TEST, SPARE)
    rows = np.flatnonzero(parts == SPARE)
    rows = rows[_stratified_sample(strata[rows], sample, 2 * folds, rng)]
    parts[rows] = _deal(strata[rows], groups[rows], folds, rng)
    if len(np.unique(parts[parts != SPARE])) <= folds:
        raise InputError(
            "The rows form {count} separate groups, too few for {folds} folds and a test set.",
            count=int(groups.max() + 1),
            folds=folds,
        )
    return parts


def _deal(strata: IntArray, groups: IntArray, ways: int, rng: np.random.Generator) -> IntArray:
    """As cards are dealt: stratum by stratum, and larger groups first."""
    _, first, which, sizes = np.unique(
        groups, return_index=True, return_inverse=True, return_counts=True
    )
    order = np.lexsort((rng.permutation(len(sizes)), -np.log2(sizes).round(), strata[first]))
    return np.argsort(order)[which] % ways


def _stratified_sample(
    strata: IntArray, size: int, least: int, rng: np.random.Generator
) -> IntArray:
    order = rng.permutation(len(strata))
    quotas = np.maximum(np.bincount(strata) * size // len(strata), least)
    turn = pd.Series(order).groupby(strata[order]).cumcount().to_numpy()
    return np.sort(order[turn < quotas[strata[order]]])


def timed_parts(
    times: pd.Series, groups: IntArray, *, folds: int, sample: int, seed: int
) -> IntArray:
    """The last rows are the test. The rest are `folds` + 1 blocks, numbered in order of time.

    Rows of one moment share a part, and a group goes with its latest row.
    """
    times = times.groupby(groups).transform("max")
    earlier = times.rank(method="min").to_numpy(int) - 1
    parts = np.where(earlier >= len(times) - min(len(times) // 5, MOST_TEST_ROWS), TEST, SPARE)
    if not (parts == TEST).any():
        parts[earlier == earlier.max()] = TEST
    rows = np.flatnonzero(parts == SPARE)
    rows = rows[sample_rows(len(rows), sample, seed=seed)]
    moments, which, sizes = np.unique(earlier[rows], return_inverse=True, return_counts=True)
    blocks = (np.cumsum(sizes) - sizes) * (folds + 1) // max(len(rows), 1)
    if len(np.unique(blocks)) <= folds:  # a few moments hold most rows
        blocks = np.arange(len(moments)) * (folds + 1) // max(len(moments), 1)
    if len(moments) <= folds:
        raise InputError(
            "{name} has too few different times for {folds} folds and a test set.",
            name=str(times.name),
            folds=folds,
        )
    parts[rows] = blocks[which]
    return parts
