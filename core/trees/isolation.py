"""Isolation: random cuts leave an unusual point alone sooner than an ordinary one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.ensemble import IsolationForest

from ..arrays import FloatArray, IntArray, require_rows, require_squarable, sample_rows
from ..classification.plane import LEAST_ROWS, Plane
from ..data import columns
from ..data.columns import Numbers
from ..data.dataset import Dataset
from ..errors import InputError, Notice
from .scaling import fit_scaling

TREES = 100
MOST_COLUMNS = 30
MOST_LISTED = 30
MOST_CUT_ROWS = 240  # each cut parts at least one row, so this also bounds the cuts
MOST_SCORED, _SCREENING_TREES = 50_000, 12


@dataclass(frozen=True, eq=False)
class Unusual:
    """The most unusual rows, from the top."""

    places: IntArray  # among the rows given
    scores: FloatArray  # from 0 to 1; ordinary rows are near 0.5 or below
    typical: float  # the median score
    deviations: FloatArray  # (row, column): standard deviations from the column's mean
    notices: tuple[Notice, ...]

    @property
    def telling_columns(self) -> IntArray:
        """The two in which the first rows stand out most."""
        return np.sort(np.argsort(-np.abs(self.deviations[:5]).mean(axis=0), kind="stable")[:2])


def likely_columns(data: Dataset, *, besides: str | None = None) -> list[str]:
    """Number columns, leaving out codes and gappy ones while two others remain."""
    names = [name for name in columns.number_columns(data, least=2) if name != besides]
    for suits in (
        lambda name: data.gaps[name] < 0.5,
        lambda name: data.levels[name] > 5,
        lambda name: data.gaps[name] < 0.1,
    ):
        if len(suited := list(filter(suits, names))) > 1:
            names = suited
    return names[:MOST_COLUMNS]


def require_two(names: Sequence[str]) -> None:
    if len(names) < 2:
        raise InputError("Choose at least two columns.")


def unlabelled(plane: Plane, names: Sequence[str]) -> Numbers:
    """The training points without their classes."""
    return Numbers(tuple(names), plane.train[0], np.arange(np.sum(~plane.is_test)), ())


def find_unusual(numbers: Numbers, *, seed: int) -> Unusual:
    """An isolation forest's top rows. In a long table, a few trees first make a shortlist."""
    values = numbers.values
    require_rows(len(values), least=LEAST_ROWS)
    require_squarable(values)
    scaled, some = fit_scaling(values)(values), sample_rows(len(values), MOST_SCORED, seed=seed)
    forest = IsolationForest(n_estimators=TREES, random_state=seed).fit(scaled[some])
    listed, notices = some, numbers.notices
    if len(values) > MOST_SCORED:
        screen = IsolationForest(n_estimators=_SCREENING_TREES, random_state=seed).fit(scaled[some])
        listed = np.argpartition(screen.score_samples(scaled), MOST_SCORED)[:MOST_SCORED]
        shortlist = Notice(
            "All {rows:,} rows were scored by {few} trees, and the most unusual {kept:,} of them "
            "by all {trees}.",
            rows=len(values),
            few=_SCREENING_TREES,
            kept=MOST_SCORED,
            trees=TREES,
        )
        notices = (*notices, shortlist)
    scores = -forest.score_samples(scaled[listed])
    typical = -forest.score_samples(scaled[sample_rows(len(values), 2000)])
    top = np.argsort(-scores, kind="stable")[:MOST_LISTED]
    spread = values.std(axis=0, ddof=1)
    deviations = (values[listed[top]] - values.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return Unusual(listed[top], scores[top], float(np.median(typical)), deviations, notices)


def rows_to_cut(numbers: Numbers, unusual: Unusual) -> tuple[FloatArray, int, int]:
    """Points few enough to cut one by one; the place of the oddest, and of the most crowded."""
    rows = np.union1d(sample_rows(len(numbers.values), MOST_CUT_ROWS), unusual.places[0])
    points = numbers.values[rows]
    scaled = fit_scaling(points)(points).astype(float)
    apart = np.sort(np.linalg.norm(scaled[:, None] - scaled, axis=2), axis=1)
    crowded = int(apart[:, : len(rows) // 10 + 2].mean(axis=1).argmin())
    return points, int(np.searchsorted(rows, unusual.places[0])), crowded


@dataclass(frozen=True, eq=False)
class Isolation:
    """One point under `TREES` runs of random cuts, and a run of median length in full."""

    counts: IntArray  # (run,): the cuts that each needed
    cuts: FloatArray  # (cut, column, start and end)
    boxes: FloatArray  # (cuts made, column, low and high)
    company: IntArray  # (cuts made,): the other points in the box


def isolate(points: FloatArray, row: int, limits: ArrayLike, *, seed: int) -> Isolation:
    """Cut a random column at a random place between its extremes, and keep the row's side.

    A run ends when the row is alone, or with its exact copies.
    """
    rng, runs = np.random.default_rng(seed), np.arange(TREES)
    inside, counts, steps = np.ones((TREES, len(points)), bool), np.zeros(TREES, np.intp), []
    while True:
        low = np.where(inside[:, None], points.T, np.inf).min(axis=2)
        high = np.where(inside[:, None], points.T, -np.inf).max(axis=2)
        if not (going := (low < high).any(axis=1)).any():
            break
        column = ((1 + rng.uniform(size=low.shape)) * (low < high)).argmax(axis=1)
        threshold = rng.uniform(low[runs, column], high[runs, column])
        above = points.T[column] > threshold[:, None]
        inside &= above == above[:, [row]]
        counts += going
        steps.append((column, threshold, inside.sum(axis=1) - 1))

    run = np.argsort(counts)[TREES // 2]
    boxes = np.tile(np.asarray(limits, float), (counts[run] + 1, 1, 1))
    cuts, company = boxes[1:].copy(), [len(points) - 1]
    for at, step in enumerate(steps[: counts[run]]):
        along, place, others = (values[run] for values in step)
        cuts[at] = boxes[at]
        cuts[at, along] = place
        boxes[at + 1 :, along, int(points[row, along] <= place)] = place
        company.append(others)
    return Isolation(counts, cuts, boxes, np.array(company))
