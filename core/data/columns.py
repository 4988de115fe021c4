"""Finding the columns that suit a lesson, and taking their values out of a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import BoolArray, FloatArray, IntArray, complete_rows, sample_rows
from ..errors import InputError, Notice
from .dataset import MOST_CLASSES, Dataset, Kind
from .reading.words import is_named_as_id

_TARGET_NAME = re.compile(
    r"(^|[^a-z])(y|target|label|class|outcome|actual|truth|true|response|diagnosis|churn|price"
    r"|salary|quality|species|survived)($|[^a-z])|标签|类别|目标|结果|实际|真实|价",
    re.IGNORECASE,
)
_POSITIVE_LEVEL = re.compile(
    r"1|true|t|yes|y|pos(itive)?|p|malignant|fraud|spam|sick|ill|poor|是|有|真|正|正类|阳性",
    re.IGNORECASE,
)
_ROWS_TO_GUESS_FROM = 2000


def number_columns(data: Dataset, *, least: int = 1, dates: bool = False) -> list[str]:
    """The number columns that vary, and with `dates` the date columns too."""
    names = data.names(Kind.NUMBER, Kind.DATE) if dates else data.names(Kind.NUMBER)
    if len(names) < least:
        raise InputError(
            "This lesson needs columns of numbers that vary: {least} or more, and the table has "
            "{found}.",
            least=least,
            found=len(names),
        )
    return names


def class_columns(data: Dataset, *, least: int = 1) -> list[str]:
    """The columns that can hold classes: categories, or whole numbers with few values."""
    names = [
        name
        for name in data.names(Kind.CATEGORY, Kind.NUMBER)
        if data.levels[name] <= MOST_CLASSES
        and (data.kinds[name] is Kind.CATEGORY or _looks_coded(data, name))
    ]
    if len(names) < least:
        raise InputError(
            "This lesson needs columns of classes, such as yes and no, with 2 to {most} different "
            "values: {least} or more, and the table has {found}.",
            most=MOST_CLASSES,
            least=least,
            found=len(names),
        )
    return names


def _looks_coded(data: Dataset, name: str) -> bool:
    column = data.frame[name]
    repeats = data.levels[name] <= max(2, len(column) // 2)
    return repeats and bool((column.iloc[:_ROWS_TO_GUESS_FROM].dropna() % 1 == 0).all())


def likely_target(data: Dataset, names: Sequence[str]) -> str:
    """The one of `names` that people would predict: one known or named so, or else the last."""
    if data.target in names:
        return str(data.target)
    return next((name for name in names if _TARGET_NAME.search(name)), names[-1])


def predictable_columns(data: Dataset) -> list[str]:
    """The number columns that vary, and the categories with few enough classes."""
    names = data.names(Kind.NUMBER, Kind.CATEGORY)
    return [n for n in names if data.kinds[n] is Kind.NUMBER or data.levels[n] <= MOST_CLASSES]


def likely_predicted(data: Dataset, names: Sequence[str]) -> str:
    """Like `likely_target`, but passing over columns that are mostly empty."""
    return likely_target(data, [name for name in names if data.gaps[name] <= 0.5] or names)


def likely_group(data: Dataset, target: str, *, least: int = 5) -> str | None:
    """An identifier whose values repeat, such as a patient's number on each of their visits."""
    for name, kind in data.kinds.items():
        identifies = name != target and (kind is Kind.IDENTIFIER or is_named_as_id(name))
        enough = data.levels[name] >= least and data.gaps[name] <= 0.5
        if identifies and enough and not data.frame[name].dropna().is_unique:
            return name
    return None


def most_related(data: Dataset, target: FloatArray, names: Sequence[str]) -> str:
    """The one of `names` whose ranks follow `target` most closely, in either direction."""
    rows = sample_rows(len(target), _ROWS_TO_GUESS_FROM)
    ranks = pd.DataFrame(_values(data.frame.iloc[rows], names)).rank()
    wanted = pd.Series(target[rows]).rank()
    # A missing cell takes the middle rank, so that a nearly empty column cannot win by luck.
    centred = (ranks - ranks.mean()).fillna(0).to_numpy()
    overlap = np.abs((wanted - wanted.mean()).fillna(0).to_numpy() @ centred)
    spread = np.maximum(np.linalg.norm(centred, axis=0), np.sqrt(len(rows) ** 3 / 48))
    return names[int(np.argmax(overlap / spread))]


def column_values(data: Dataset, name: str) -> FloatArray:
    """One number or date column, NaN where missing. Dates are days since 1970-01-01."""
    return _values(data.frame, [name])[:, 0]


def _values(frame: pd.DataFrame, names: Sequence[str]) -> FloatArray:
    values = np.empty((len(frame), len(names)), order="F")
    for at, name in enumerate(names):
        column = frame[name]
        if column.dtype.kind == "M":
            column = (column - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1)
        values[:, at] = column.to_numpy(dtype=float, na_value=np.nan)
    return values


def require_defined(refitted: FloatArray) -> None:
    if not np.isfinite(refitted).all():
        raise InputError(
            "Refitted on the training rows, the preparation steps leave some values "
            "undefined. Remove the step that takes a log or a ratio of a rescaled column."
        )


@dataclass(frozen=True, eq=False)
class Numbers:
    names: tuple[str, ...]
    values: FloatArray  # (n_rows, n_columns), all finite
    rows: IntArray  # each row's number in the table
    notices: tuple[Notice, ...]
    # `values` again, with the table's learned steps fitted on the marked rows alone.
    # None when no chosen column depends on such a step.
    refit: Callable[[BoolArray], FloatArray] | None = None


def take_numbers(data: Dataset, names: Sequence[str]) -> Numbers:
    """The rows that are complete in these number or date columns."""
    values = _values(data.frame, names)
    keep, notices = complete_rows(values)
    rows = np.flatnonzero(keep)
    kept = values[rows] if notices else values

    def refit(train: BoolArray) -> FloatArray:
        again = _values(data.refitted(rows[train]), names)[rows]
        require_defined(again)
        return again

    return Numbers(tuple(names), kept, rows, notices, refit if data.learned & set(names) else None)


@dataclass(frozen=True, eq=False)
class Classes:
    levels: tuple[str, ...]  # in sorted order
    codes: IntArray  # (n_rows,): a place in `levels`, or -1 where missing


def take_classes(data: Dataset, name: str) -> Classes:
    """One class column, with its values as text: the number 1.0 is the class "1"."""
    codes, levels = pd.factorize(data.frame[name], sort=True)
    return Classes(tuple(str(v).removesuffix(".0" * isinstance(v, float)) for v in levels), codes)


def likely_positive(classes: Classes) -> int:
    """The place of the class that people would call positive: one named so, or the rarest."""
    for at, level in enumerate(classes.levels):
        if _POSITIVE_LEVEL.fullmatch(level):
            return at
    counts = np.bincount(classes.codes[classes.codes >= 0], minlength=len(classes.levels))
    if len(counts) > 2:  # among many, a class of a few rows would show nothing
        counts = np.where(counts >= min(counts.sum() / 10, counts.max()), counts, counts.sum())
    return len(counts) - 1 - int(np.argmin(counts[::-1]))
