"""Which columns of a table are likely to hold the actual and the predicted class."""

import re
from collections import Counter
from collections.abc import Iterator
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
    """The columns that could pair with another. One may be constant: "always yes" counts."""
    varying = set(columns.class_columns(data))
    spellings = {
        name: {value: key for value in column.dropna().unique() if (key := class_key(value))}
        for name, column in data.frame.items()
        if name in varying or (data.levels[name] == 1 and data.kinds[name] is not Kind.DATE)
    }
    classes = {name: frozenset(keys.values()) for name, keys in spellings.items()}
    anywhere = Counter(key for keys in classes.values() for key in keys)
    classes = {name: keys for name, keys in classes.items() if any(anywhere[k] > 1 for k in keys)}
    classes = {name: keys for name, keys in classes.items() if any(_matches(classes, name))}
    if not classes:
        raise InputError(
            "This lesson needs two columns of classes that use the same values: the actual class "
            "and a prediction of it. No two columns here do. For a column of scores or "
            "probabilities, open the ROC lesson."
        )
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
    return names[0] if named else [name for name in names if len(labels.classes[name]) > 1][-1]


def likely_predictions(labels: LabelColumns, actual: str) -> list[str]:
    """The columns that could predict `actual`, the likeliest first.

    Those named as predictions keep the table's order, so that the best is not picked for its score.
    """
    partners = _partners(labels, actual)
    named = [name for name in labels.classes if name in partners and named_as_prediction(name)]
    named.sort(key=lambda name: _overlap(labels, actual, name) < 0.5)
    return [*named, *(name for name in partners if name not in named)]


def _overlap(labels: LabelColumns, first: str, second: str) -> float:
    """The share of two columns' classes that both have."""
    one, other = labels.classes[first], labels.classes[second]
    return len(one & other) / len(one | other)


def _partners(labels: LabelColumns, column: str) -> list[str]:
    """Its matches, by the share of classes in common, then by how often they agree with it."""

    def likeness(name: str) -> tuple[float, float]:
        return _overlap(labels, column, name), (labels.sample[name] == labels.sample[column]).mean()

    return sorted(_matches(labels.classes, column), key=likeness, reverse=True)


def _matches(classes: dict[str, frozenset[str]], column: str) -> Iterator[str]:
    """The columns with half the classes of the one that has fewer, so that two unrelated codes
    with one number in common are no pair. For a column named as a prediction, one class will do.
    """
    own = classes[column]
    for name, keys in classes.items():
        if name != column and (common := len(own & keys)) and len(own | keys) > 1:
            enough = 2 * common >= min(len(own), len(keys))
            if enough or named_as_prediction(name) or named_as_prediction(column):
                yield name
