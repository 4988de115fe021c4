"""What to predict, from what, and which rows belong together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray, require_rows
from ..data import columns
from ..data.dataset import MOST_CLASSES, Dataset, Kind
from ..errors import InputError
from ..regression.design import Design, array_design, likely_columns, table_design

LEAST_ROWS = 10
_MEASUREMENTS = 20
_SIGNS = (1.8, 1.4, 1.0)  # how far illness shifts the measurements that matter


@dataclass(frozen=True, eq=False)
class Task:
    design: Design  # for classes, its y is a place in `levels`
    levels: tuple[str, ...] = ()  # empty when y is a number
    positive: int = 0  # the class to watch
    groups: IntArray | None = None  # (n_rows,)


def simulate_patients(*, rows: int, visits: int, levels: tuple[str, str], seed: int = 7) -> Task:
    """About a quarter of the patients are of the second class. A patient's visits look alike."""
    rng, patients = np.random.default_rng(seed), rows // visits
    ill = np.arange(patients) % 4 == 3
    usual = rng.normal(size=(patients, _MEASUREMENTS))
    usual[ill, : len(_SIGNS)] += _SIGNS
    patient = np.repeat(np.arange(patients), visits)
    X = usual[patient] + 0.2 * rng.normal(size=(len(patient), _MEASUREMENTS))
    return Task(array_design(X, ill[patient]), levels, 1, patient if visits > 1 else None)


def target_columns(data: Dataset) -> list[str]:
    names = columns.predictable_columns(data)
    if not names:
        raise InputError(
            "This lesson needs a column of numbers or classes to predict, and none here varies "
            "with at most {most} classes.",
            most=MOST_CLASSES,
        )
    return names


def likely_target(data: Dataset) -> str:
    return columns.likely_predicted(data, target_columns(data))


def likely_features(data: Dataset, target: str, group: str | None) -> list[str]:
    names = likely_columns(data, target)
    return [name for name in names if name != group] or names


def table_task(data: Dataset, target: str, names: Sequence[str], group: str | None) -> Task:
    """A category, or a number with two values, holds classes. Rows without a group form one."""
    levels: tuple[str, ...] = ()
    positive = 0
    if data.kinds[target] is Kind.CATEGORY or data.levels[target] == 2:
        classes = columns.take_classes(data, target)
        levels, positive = classes.levels, columns.likely_positive(classes)
        data = _with_column(data, target, np.where(classes.codes < 0, np.nan, classes.codes))
    design = table_design(data, target, names)
    require_rows(len(design.y), least=LEAST_ROWS)
    if group is None:
        return Task(design, levels, positive)
    kept = np.isfinite(columns.column_values(data, target))
    return Task(design, levels, positive, pd.factorize(data.frame[group])[0][kept] + 1)


def _with_column(data: Dataset, name: str, values: FloatArray) -> Dataset:
    def put(frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.copy(deep=False)
        frame[name] = values
        return frame

    return Dataset(
        put(data.frame),
        {**data.kinds, name: Kind.NUMBER},
        learned=data.learned - {name},
        refit=lambda train: put(data.refitted(train)),
    )
