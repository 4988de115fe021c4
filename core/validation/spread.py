"""How much each way of splitting changes its answer when the same rows are shuffled again."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError, Notice
from .rounds import score_rounds, take_rows
from .schemes import SCHEMES, deal_rows
from .task import Task

MOST_ROWS = 2000
MOST_REFITTED_ROWS = 50_000
_SHUFFLES, _FEW_SHUFFLES = 30, 10
_TELLING = 5  # shuffles
_MANY_CELLS = 60_000


@dataclass(frozen=True, eq=False)
class Spread:
    schemes: tuple[str, ...]
    scores: FloatArray  # (scheme, shuffle): the mean over its rounds
    higher_is_better: bool
    notices: tuple[Notice, ...]

    def so_far(self, scheme: str, shuffles: int) -> FloatArray:
        return self.scores[self.schemes.index(scheme), :shuffles]

    def deviation(self, scheme: str, shuffles: int) -> float | None:
        """The standard deviation of the first scores. One score has none."""
        return float(self.so_far(scheme, shuffles).std(ddof=1)) if shuffles > 1 else None

    def flatters(self, shuffles: int) -> bool:
        """Whether, every plain 5-fold score beats every grouped one, too often for luck."""
        if "grouped" not in self.schemes or shuffles < _TELLING:
            return False
        gaps = self.so_far("five", shuffles) - self.so_far("grouped", shuffles)[:, None]
        return bool((gaps > 0 if self.higher_is_better else gaps < 0).all())


def reshuffle(task: Task, *, seed: int) -> Spread:
    """The first shuffle is that of `run_rounds` with the same seed."""
    design = task.design
    if design.refit and len(design.y) > MOST_REFITTED_ROWS:
        raise InputError(
            "This view would refit your preparation steps hundreds of times, which it does for "
            "at most {most:,} rows. Leave out the filled or scaled columns, or undo those steps.",
            most=MOST_REFITTED_ROWS,
        )
    rows, notices = take_rows(task, MOST_ROWS)
    costly = design.refit or len(rows) * len(design.features) > _MANY_CELLS
    later = np.random.default_rng(seed).integers(2**32, size=_SHUFFLES - 1).tolist()
    seeds = [seed, *later][: _FEW_SHUFFLES if costly else _SHUFFLES]
    schemes = tuple(s for s in SCHEMES if s != "grouped" or task.groups is not None)
    scores = [
        [score_rounds(task, rows, deal_rows(task, rows, scheme, seed=s))[0].mean() for s in seeds]
        for scheme in schemes
    ]
    return Spread(schemes, np.array(scores), bool(task.levels), notices)
