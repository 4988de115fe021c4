"""Columns of actual and predicted classes, matched by their values and counted."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from ..arrays import IntArray, left_out
from ..data.columns import Classes, likely_positive
from ..errors import InputError, Notice, listed
from .class_matrix import ClassMatrix


def class_key(value: object) -> str:
    """What two spellings of one class have in common. Empty for a blank.

    >>> class_key(" Not  Spam"), class_key(1.0), class_key("1.50")
    ('notspam', '1', '1.50')
    """
    return re.sub(r"^(-?\d+)\.0+$", r"\1", "".join(str(value).split()).casefold())


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows that have every value. Codes are places in `levels`."""

    levels: tuple[str, ...]  # the actual classes, then those that are only predicted
    rows: IntArray  # each row's number in the table
    actual: IntArray
    predicted: tuple[IntArray, ...]  # for each classifier
    matrices: tuple[ClassMatrix, ...]  # likewise
    likely_positive: int
    notices: tuple[Notice, ...]


def match_predictions(actual: Classes, *predicted: Classes) -> Predictions:
    """Count each column of predictions against `actual`, matching classes by `class_key`."""
    spellings: dict[str, str] = {}
    truth = _recode(actual, spellings)
    known = len(spellings)
    answers = [_recode(column, spellings) for column in predicted]
    levels = tuple(spellings.values())
    keep = np.logical_and.reduce([codes >= 0 for codes in (truth, *answers)])
    if not keep.any():
        raise InputError("No row has both an actual and a predicted class.")
    for column in predicted:
        _require_shared_class(actual, column)
    if len(levels) < 2:
        raise InputError("Only the class {name} occurs. A matrix needs two.", name=levels[0])
    positive = likely_positive(Classes(levels[: max(known, 2)], truth))
    rows, size = np.flatnonzero(keep), len(levels)
    truth, answers = truth[rows], [codes[rows] for codes in answers]
    matrices = tuple(
        ClassMatrix(levels, np.bincount(truth * size + codes, minlength=size**2).reshape(size, -1))
        for codes in answers
    )
    notices = (*left_out(keep), *_level_notices((actual, *predicted), spellings, known))
    return Predictions(levels, rows, truth, tuple(answers), matrices, positive, notices)


def _recode(column: Classes, spellings: dict[str, str]) -> IntArray:
    """Codes as places in `spellings`, which gains the classes that it lacks."""
    keys = [class_key(level) for level in column.levels]
    for key, level in zip(keys, column.levels, strict=True):
        if key:
            spellings.setdefault(key, " ".join(level.split()))
    places = {key: place for place, key in enumerate(spellings)}
    # The code −1 of a missing cell picks the last entry.
    return np.array([*(places.get(key, -1) for key in keys), -1])[column.codes]


def _require_shared_class(actual: Classes, predicted: Classes) -> None:
    if not (set(map(class_key, actual.levels)) & set(map(class_key, predicted.levels))) - {""}:
        raise InputError(
            "The two columns have no class in common: the actual one holds {actual}, and the "
            "predicted one {predicted}. Choose columns that name the classes alike.",
            actual=listed(actual.levels),
            predicted=listed(predicted.levels),
        )


def _level_notices(
    columns: tuple[Classes, ...], spellings: dict[str, str], known: int
) -> list[Notice]:
    notices = []
    respelled = {
        level: spellings[key]
        for column in columns
        for level in column.levels
        if (key := class_key(level)) and level.strip() != spellings[key]
    }
    if respelled:
        notices.append(
            Notice(
                "Spellings that differ only in case, spaces or a final .0 are one class: {pairs}.",
                pairs=listed(tuple(f"{level} = {name}" for level, name in respelled.items())),
            )
        )
    if extra := tuple(spellings.values())[known:]:
        notices.append(
            Notice("Predicted, but never the actual class: {names}.", names=listed(extra))
        )
    return notices


def cell_rows(found: Predictions, row: int, column: int, *, positive: int | None) -> IntArray:
    """The table's rows in one cell of the first classifier's matrix.

    With `positive`, the matrix is that class (0) against the rest (1).
    """
    actual, predicted = found.actual, found.predicted[0]
    if positive is not None:
        actual, predicted = actual != positive, predicted != positive
    return found.rows[(actual == row) & (predicted == column)]


@dataclass(frozen=True)
class PairedTest:
    only_first: int  # rows that the first classifier gets right and the second wrong
    only_second: int
    p_value: float  # McNemar's exact test, two-sided


def paired_test(found: Predictions, positive: int) -> PairedTest:
    """Whether two classifiers differ in accuracy on the same rows, one class against the rest."""
    truth = found.actual == positive
    first, second = ((codes == positive) == truth for codes in found.predicted)
    wins, losses = int((first & ~second).sum()), int((second & ~first).sum())
    return PairedTest(wins, losses, binomtest(wins, wins + losses).pvalue if wins + losses else 1.0)
