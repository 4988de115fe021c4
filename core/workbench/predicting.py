"""A fitted pipeline's answers for new rows."""

import warnings

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ..arrays import FloatArray
from ..data.dataset import distinct_names
from ..errors import InputError
from .fitting import answers
from .target import Target

_ROWS_AT_ONCE = 20_000


def predict(model: Pipeline, inputs: pd.DataFrame, classes: list[object]) -> FloatArray:
    starts = range(0, len(inputs), _ROWS_AT_ONCE)
    try:
        with warnings.catch_warnings(action="ignore"):  # of unseen classes, which have a notice
            found = [answers(model, inputs.iloc[at : at + _ROWS_AT_ONCE], classes) for at in starts]
        return np.asarray_chkfinite(np.vstack(found))
    except ValueError as error:
        raise InputError(
            "Some new values are too extreme for this model, or have no logarithm. Check their "
            "units."
        ) from error


def beside_rows(
    target: Target, given: pd.DataFrame, found: FloatArray, *, predicted: str, chance: str
) -> pd.DataFrame:
    """`given` in its order, then the prediction, then each class's probability.

    The words are templates with `{name}` and `{level}`.
    """
    names = [predicted.format(name=target.label), *(chance.format(level=v) for v in target.levels)]
    values = [target.labels(found.argmax(axis=1)), *found.T] if target.levels else [found[:, 0]]
    added = dict(zip(distinct_names(names, taken=given.columns), values, strict=True))
    return pd.concat([given, pd.DataFrame(added, index=given.index)], axis=1)
