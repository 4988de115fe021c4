"""A step's effect in small: the rows and the column that show it best."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..dataset import Kind
from ..profile import Profile, profile_column
from .steps import Stage

_ROWS, _COLUMNS, _BARS = 50, 12, 24
_DRAWN = (Kind.NUMBER, Kind.DATE, Kind.CATEGORY)


@dataclass(frozen=True, eq=False)
class Effect:
    before: pd.DataFrame  # a few rows of the touched columns, numbered from 1
    after: pd.DataFrame
    changed_rows: int | None  # with a changed cell; None unless the step rewrote columns in place
    profiles: tuple[Profile, Profile] | None  # of the first touched column that is in both


def effect_of(stage: Stage) -> Effect:
    before, after = stage.before, stage.outcome.data
    touched = list(dict.fromkeys(stage.outcome.touched))
    shared = [name for name in touched if name in before.kinds and name in after.kinds]
    rows, changed_rows = slice(_ROWS), None
    shown = [before.frame.iloc[rows], after.frame.iloc[rows]]
    if shared and shared == touched and len(before.frame) == len(after.frame):
        changed = np.zeros(len(before.frame), dtype=bool)
        for name in shared:
            old, new = before.frame[name], after.frame[name]
            changed |= ((old != new) & (old.notna() | new.notna())).to_numpy()
        changed_rows = int(changed.sum())
        if changed_rows:
            shown = [data.frame.iloc[np.flatnonzero(changed)[rows]] for data in (before, after)]
    first, second = (_excerpt(frame, touched) for frame in shown)
    drawn = [name for name in shared if shared == touched and before.kinds[name] in _DRAWN]
    profiles = [
        profile_column(data, name, bars=_BARS) for name in drawn[:1] for data in (before, after)
    ]
    return Effect(first, second, changed_rows, (profiles[0], profiles[1]) if profiles else None)


def _excerpt(frame: pd.DataFrame, touched: list[str]) -> pd.DataFrame:
    names = [name for name in touched if name in frame.columns] or list(frame.columns)
    return frame[names[:_COLUMNS]].set_axis(frame.index + 1)
