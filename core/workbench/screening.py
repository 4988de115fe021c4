"""Which columns would mislead a comparison, or cannot help it."""

import re

import numpy as np
import pandas as pd

from ..arrays import LARGEST, SMALLEST, sample_rows
from ..data.dataset import Dataset, Kind
from ..errors import phrase
from .lineage import Lineage
from .plan import Plan
from .target import Target

REASONS = {
    "identifier": phrase("Left out, as it only names a row: {names}."),
    "counter": phrase("Left out, as it only counts the rows: {names}."),
    "constant": phrase("Left out, as it never varies: {names}."),
    "restates": phrase("Left out, as it gives the target away: {names}."),
    "related": phrase("Left out, as a step ties it to the target: {names}."),
    "group": phrase("Left out, as it names the groups: {names}."),
    "extreme": phrase("Left out, as its numbers are too large or too small to square: {names}."),
}
_ROWS_TO_JUDGE_FROM = 5000
_MANY = 50  # rows: fewer may well be a designed series, or ages that all differ
_NUMBERING = re.compile(
    r"(^|[^a-z])(no|nr|num|number|sample|serial|record|case|order|code|row)($|[^a-z])|号",
    re.IGNORECASE,
)
_SLIPS = 0.02  # a column gives the target away if it errs this rarely, as a share of guessing


def screen(lineage: Lineage, target: Target, plan: Plan) -> dict[str, str]:
    """The columns to leave out, each with its id in `REASONS`."""
    data = lineage.table
    some = np.random.default_rng(0).permutation(sample_rows(len(target.rows), _ROWS_TO_JUDGE_FROM))
    frame, truth = data.frame.iloc[target.rows[some]], target.values[some]
    # Copies of a row agree with each other in every column, which says nothing of any.
    first = ~frame[
        [n for n, kind in data.kinds.items() if kind is not Kind.IDENTIFIER]
    ].duplicated()
    if first.sum() > len(first) / 4:
        frame, truth = frame[first], truth[first]

    def reason(name: str) -> str | None:
        made_from = [(lineage.files[s.file], s.name) for s in lineage.sources[name]]
        if name == plan.group:
            return "group"
        if any(table.kinds[n] is Kind.IDENTIFIER for table, n in [(data, name), *made_from]):
            return "identifier"
        if _is_constant(frame[name]) and _is_constant(data.frame[name].iloc[target.rows]):
            return "constant"
        if lineage.sources[name] & lineage.sources[target.name]:
            return "related"
        if name != plan.time and any(_counts_rows(table, n) for table, n in made_from):
            return "counter"
        if _is_extreme(data.frame[name]):
            return "extreme"
        gives_away = _fixes_number if target.classes is None else _fixes_class
        return "restates" if gives_away(frame[name], truth) else None

    reasons = {name: reason(name) for name in data.kinds if name != target.name}
    return {name: why for name, why in reasons.items() if why}


def _is_constant(column: pd.Series) -> bool:
    return column.nunique(dropna=False) < 2


def _is_extreme(column: pd.Series) -> bool:
    size = column[np.isfinite(column)].abs().max() if column.dtype.kind == "f" else 1
    return bool(size > LARGEST or 0 < size < SMALLEST)


def _counts_rows(data: Dataset, name: str) -> bool:
    """Whole numbers that never repeat, and rise as a count does, or are too dense to be luck."""
    column = data.frame[name]
    if column.dtype.kind not in "iuf" or not column.iloc[:_ROWS_TO_JUDGE_FROM].is_unique:
        return False
    steps = np.diff(np.sort(column.to_numpy(float)[np.isfinite(column)]))
    if len(steps) <= len(column) / 2 or steps.min() <= 0 or (steps % 1).any():
        return False
    named = _NUMBERING.search(name) is not None
    if column.is_monotonic_increasing:
        even = np.ptp(steps) == 0 and (steps[0] == 1 or len(steps) >= _MANY)
        if named or even or len(steps) >= 4 * _MANY:
            return True
    return bool((named or len(steps) >= _MANY) and np.median(steps) == 1 and steps.mean() < 3)


def _fixes_class(column: pd.Series, classes: np.ndarray) -> bool:
    """Whether rows that are alike in this column all but never differ in class."""
    shares = np.bincount(classes) / len(classes)
    ordered = column.dtype.kind in "iufM"
    for key, is_scale in ((column, ordered), (column.isna(), False)):
        codes = pd.factorize(key, sort=True, use_na_sentinel=False)[0]
        order = np.argsort(codes, kind="stable")
        alike = np.diff(codes[order]) == 0
        changes = np.diff(classes[order]) != 0
        # Along a scale, the classes must take turns: once for each is no slip.
        slips = (
            changes.sum() - (np.count_nonzero(shares) - 1) if is_scale else (changes & alike).sum()
        )
        pairs = len(alike) if is_scale else alike.sum()
        by_chance = pairs * (1 - shares @ shares)
        if pairs > len(classes) / 2 and by_chance >= 5 and slips <= _SLIPS * by_chance:
            return True
    return False


def _fixes_number(column: pd.Series, values: np.ndarray) -> bool:
    """Whether the target only ever rises, or falls, from one value of this column to the next."""
    ends = pd.Series(values, column.index).groupby(column).agg(["min", "max", "size"])
    rows = ends["size"].sum()
    if rows - ends["size"].max() < 5 or rows < len(values) / 2:
        return False
    # Bands that were cut from the target touch each other. A strong cause leaves them apart.
    widths = (ends["max"] - ends["min"]).sum()
    if len(ends) <= 10 and 0 < widths < 0.6 * (ends["max"].max() - ends["min"].min()):
        return False
    orders = [ends, ends[::-1]]
    if column.dtype.kind not in "iufM":
        orders = [ends.sort_values(["min", "max"])] * int(rows >= 3 * len(ends))
    return any(
        np.mean(each["min"].to_numpy()[1:] < each["max"].to_numpy()[:-1]) <= _SLIPS / 2
        and each["min"].iloc[0] < each["min"].iloc[-1]
        for each in orders
    )
