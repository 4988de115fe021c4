"""Labelled scores from a table, and which of its columns to start with."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import sample_rows
from ..data import columns
from ..data.columns import Classes
from ..data.dataset import Dataset
from ..errors import InputError
from .roc import ScoreAnalysis, analyse_together

# A picture's axis needs room to spare around its scores.
LARGEST_SCORE = 1e304

_SCORE_NAME = re.compile(r"score|proba|prob(?![a-z])|^p(_|$)|分数|得分|评分|概率", re.IGNORECASE)
_OUTPUT_NAME = re.compile(r"pred(?!ator)|logit|confidence|[y_]hat$|预测|置信", re.IGNORECASE)
_ROWS_OF_A_CLASS = 1000  # enough to guess from


def likely_label(data: Dataset, names: Sequence[str]) -> str:
    """The one of `names` that holds the truth: no model's output, and two classes if in doubt."""
    plain = [n for n in names if not (_SCORE_NAME.search(n) or _OUTPUT_NAME.search(n))] or names
    binary = [name for name in plain if data.levels[name] == 2]
    # A telling name wins, the earliest first; failing that, the last in the list.
    return columns.likely_target(data, [*binary, *plain, *binary])


def other_numbers(data: Dataset, label: str) -> list[str]:
    """The columns that could hold scores for the classes in `label`."""
    names = [name for name in columns.number_columns(data) if name != label]
    if not names:
        raise InputError("This lesson needs a column of numbers, the scores, beside the classes.")
    return names


def likely_scores(data: Dataset, label: str, classes: Classes, positive: int) -> list[str]:
    """The number columns other than `label`, the likeliest score first.

    Those named like a score lead, and those with two values or mostly empty trail. Among
    equals, the higher AUC comes first, so a column that runs the wrong way is a last resort.
    """
    names = other_numbers(data, label)
    if len(classes.levels) == 2 and not any(map(_SCORE_NAME.search, names)):
        positive = columns.likely_positive(classes)  # swapping the classes keeps the column
    is_positive = classes.codes == positive
    sides = np.flatnonzero(is_positive), np.flatnonzero(~is_positive & (classes.codes >= 0))
    rows = np.concatenate([side[sample_rows(len(side), _ROWS_OF_A_CLASS)] for side in sides])
    ranks = data.frame.iloc[rows][names].rank().astype(float)
    # This is (AUC - 0.5) times the pairs that a column has, so missing cells count against it.
    lead, filled = (ranks - ranks.mean())[is_positive[rows]].sum(), ranks.notna().mean()

    def order(name: str) -> tuple[bool, bool, bool, bool, float]:
        named, output = _SCORE_NAME.search(name), _OUTPUT_NAME.search(name)
        return filled[name] < 0.5, not named, data.levels[name] == 2, not output, -lead[name]

    return sorted(names, key=order)


def likely_rivals(names: Sequence[str], score: str) -> list[str]:
    """Of the result of `likely_scores`, what to compare `score` with: two other scores, or one."""
    others = [name for name in names if name != score]
    return [name for name in others[:2] if _SCORE_NAME.search(name)] or others[:1]


def analyse_columns(
    data: Dataset, names: Sequence[str], classes: Classes, positive: int
) -> tuple[ScoreAnalysis, ...]:
    """The class at place `positive` against the rest, on the rows that have every value."""
    labels = np.where(classes.codes < 0, np.nan, classes.codes)
    values = [columns.column_values(data, name) for name in names]
    analyses = analyse_together(labels, values, positive=positive)
    if max(map(abs, analyses[0].extent)) > LARGEST_SCORE:
        raise InputError(
            "Scores beyond {most:g} are too large to draw. Change their units.", most=LARGEST_SCORE
        )
    return analyses
