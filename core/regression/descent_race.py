"""Batch, mini-batch and stochastic descent, compared after reading equally many rows."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..errors import Notice
from .cost_bowl import Bowl, Offset
from .gradient_descent import Steps, descend

MOST_ROWS = 500  # each stochastic step waits for the one before
PASSES = 40
_LOST = 1000  # times as far from the solution as at the start, and so a million times the cost
_MOST_DRAWN = 1500


@dataclass(frozen=True, eq=False)
class Runner:
    """Lines are offsets, as in `Bowl`. Apart from `path`, arrays have an entry for each stop."""

    path: FloatArray  # (place, 2): every step, or an even choice of many
    places: IntArray  # in `path`
    steps: IntArray  # taken so far
    lost: BoolArray  # it has diverged, and been halted

    @property
    def now(self) -> FloatArray:
        return self.path[self.places]


@dataclass(frozen=True, eq=False)
class Race:
    read: IntArray  # rows, at each stop
    runners: tuple[Runner, ...]  # batch, mini-batch, stochastic
    leader: IntArray  # the runner with the lowest cost at each stop
    crawling: BoolArray  # after a whole pass, a narrow valley still holds all of them back
    notices: tuple[Notice, ...]


def run_race(
    bowl: Bowl, start: Offset, *, percent: float, batch: int, seed: int, shrink: bool = False
) -> Race:
    """All use one rate, as a `percent` of the limit. Batch descent has no noise to `shrink`."""
    X, y = bowl.design(), bowl.data.y
    rows, theta = len(y), bowl.points(start) * [1, bowl.unit]
    # Most happens early, so the stops are closest there.
    early = np.round(PASSES * rows * np.linspace(0, 1, 200) ** 2).astype(np.intp)
    read = np.union1d(early, rows * np.arange(PASSES))
    runners, notices = [], []
    if batch >= rows:
        batch = rows - 1
        notices.append(
            Notice(
                "A mini-batch must be smaller than the data, so it has {batch} rows.", batch=batch
            )
        )
    for size, noisy in ((rows, False), (batch, shrink), (1, shrink)):
        steps = descend(
            X, y, theta, rate=bowl.rate(percent), batch=size, passes=PASSES, seed=seed, shrink=noisy
        )
        runners.append(_runner(bowl, steps, read))
    now = np.array([runner.now for runner in runners])
    crawling = bowl.crawls(now).all(axis=0) & (read >= rows)
    return Race(read, tuple(runners), bowl.excess(now).argmin(axis=0), crawling, tuple(notices))


def _runner(bowl: Bowl, steps: Steps, read: IntArray) -> Runner:
    with np.errstate(over="ignore", invalid="ignore"):
        offsets = bowl.offsets(steps.thetas / [1, bowl.unit])
        distances = np.hypot(*offsets.T)
    lost = distances > _LOST * max(distances[0], 1)
    last = int(np.argmax(lost)) if lost.any() else len(lost) - 1
    taken = np.minimum(np.searchsorted(steps.read, read, side="right") - 1, last)
    kept = np.union1d(taken, np.arange(0, last, 1 + last // _MOST_DRAWN))
    return Runner(offsets[kept], np.searchsorted(kept, taken), taken, lost[taken])
