"""Which columns of a table are likely to hold the actual and the predicted class."""

import re
from collections import Counter
from dataclasses import dataclass

import pandas as pd

from ..arrays import sample_rows
from ..data import columns
from ..data.dataset import Dataset, Kind
from ..errors import InputError
from .predictions import class_key

_PREDICTION_NAME = re.compile(
    r"pred(?!ator)|guess|forecast|classifi(ed|er)|(^|[^a-z])(y?hat|model|output)($|[^a-z])|预测|模型",
    re.IGNORECASE,
)
_ROWS_TO_GUESS_FROM = 2000


@dataclass(frozen=True, eq=False)
class LabelColumns:
    classes: dict[str, frozenset[str]]  # by column, in the table's order, as `class_key`s
    sample: pd.DataFrame  # some rows of those columns, likewise


def named_as_prediction(name: str) -> bool:
    return bool(_PREDICTION_NAME.search(name))


def label_columns(data: Dataset) -> LabelColumns:
    """The columns that share a class with another. One may be constant: "always yes" counts."""
    varying = set(columns.class_columns(data))
    spellings = {
        name: {value: key for value in column.dropna().unique() if (key := class_key(value))}
        for name, column in data.frame.items()
        if name in varying or (data.levels[name] == 1 and data.kinds[name] is not Kind.DATE)
    }
    classes = {name: frozenset(keys.values()) for name, keys in spellings.items()}
    anywhere = Counter(key for keys in classes.values() for key in keys)
    shared = {key for name in varying for key in classes[name] if anywhere[key] > 1}
    if not shared:
        raise InputError(
            "This lesson needs two columns of classes that use the same values: the actual class "
            "and a prediction of it. No two columns here do. For a column of scores or "
            "probabilities, open the ROC lesson."
        )
    classes = {name: keys for name, keys in classes.items() if keys & shared}
    rows = data.frame.iloc[sample_rows(len(data.frame), _ROWS_TO_GUESS_FROM)]
    sample = {name: rows[name].astype(object).map(spellings[name]) for name in classes}
    return LabelColumns(classes, pd.DataFrame(sample))


def likely_actual(data: Dataset, labels: LabelColumns) -> str:
    """The column that people would predict, among those that a prediction could stand for."""
    named = [name for name in labels.classes if named_as_prediction(name)]
    names = _partners(labels, named[0]) if named else list(labels.classes)
    names = [name for name in names if name not in named] or names
    target = columns.likely_target(data, [*names, ""])
    if target:
        return target
    # With no telling name: the prediction's closest partner, or else the last column that varies.
    return names[0] if named else [name for name in names if data.levels[name] > 1][-1]


def likely_predictions(labels: LabelColumns, actual: str) -> list[str]:
    """The columns that share a class with `actual`, the likeliest prediction of it first."""
    return sorted(_partners(labels, actual), key=lambda name: not named_as_prediction(name))


def _partners(labels: LabelColumns, column: str) -> list[str]:
    """Columns with a class of `column`: by the share of classes in common, then by agreement."""
    own, values = labels.classes[column], labels.sample[column]

    def likeness(name: str) -> tuple[float, float]:
        keys = labels.classes[name]
        return len(own & keys) / len(own | keys), (labels.sample[name] == values).mean()

    names = [name for name, keys in labels.classes.items() if name != column and own & keys]
    return sorted(names, key=likeness, reverse=True)
