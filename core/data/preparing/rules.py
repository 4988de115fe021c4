"""What each column step does to values.

A function here takes the training rows' values, and returns a rule: a chain of plain pandas and
NumPy calls with what it learned filled in. So the same rule prepares a table, stands in a saved
pipeline that loads without this project, and is printed into a take-home script. With no value to
learn from, it changes nothing.
"""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import KBinsDiscretizer, StandardScaler

Rule = list[Callable[[Any], Any]]


def known(column: pd.Series) -> pd.Series:
    return column[column.notna() & ~column.isin([np.inf, -np.inf])]


def fill(column: pd.Series, strategy: str) -> Rule:
    if (values := known(column)).empty:
        return []
    value = values.mode().iloc[0] if strategy == "most_frequent" else values.agg(strategy)
    return [methodcaller("fillna", value)]


def fences(column: pd.Series, reach: float) -> tuple[float, float]:
    """Tukey's fences. Where the quartiles coincide, nothing is an outlier."""
    low, high = known(column).quantile([0.25, 0.75])
    if not low < high:
        return -np.inf, np.inf
    return low - reach * (high - low), high + reach * (high - low)


def clip(column: pd.Series, reach: float) -> Rule:
    return [methodcaller("astype", float), methodcaller("clip", *fences(column, reach))]


def standardise(column: pd.Series) -> Rule:
    if known(column).empty:
        return []
    scaler = StandardScaler().fit(known(column).to_numpy()[:, None])
    return [methodcaller("sub", scaler.mean_[0]), methodcaller("div", scaler.scale_[0])]


def rescale(column: pd.Series) -> Rule:
    if known(column).empty:
        return []
    low, high = known(column).astype(float).agg(["min", "max"])
    return [methodcaller("sub", low), methodcaller("div", high - low or 1.0)]


def cut(column: pd.Series, bins: int, strategy: str) -> Rule:
    if known(column).empty:
        return []
    values = known(column).to_numpy(float)[:, None]
    # scikit-learn drops bins narrower than 1e-8 in any unit, so the unit is taken out first.
    unit = 2.0 ** np.floor(np.log2(np.ptp(values) or 1.0))
    binner = KBinsDiscretizer(bins, encode="ordinal", strategy=strategy, subsample=None)
    edges = [-np.inf, *unit * binner.fit(values / unit).bin_edges_[0][1:-1], np.inf]
    place = partial(pd.cut, bins=edges, right=False, labels=False)
    return [methodcaller("clip", values.min(), values.max()), place, methodcaller("add", 1.0)]


def indicate(column: pd.Series, level: str) -> Rule:
    """1 where the class is `level`, if the training rows have it."""
    return [
        methodcaller("isin", [level] * int(column.eq(level).any())),
        methodcaller("astype", "i1"),
    ]


def log(column: pd.Series, plus_one: bool) -> Rule:
    return [methodcaller("astype", float), np.log1p if plus_one else np.log]


def combine(columns: pd.DataFrame, operation: str, number: float | None) -> Rule:
    """Two columns, or one and a number. Date − date is in days."""
    rule: Rule = [methodcaller("set_axis", ["a", "b"][: columns.shape[1]], axis=1)]
    if columns.dtypes.iloc[0].kind == "M":
        return [*rule, methodcaller("eval", "a - b"), methodcaller("div", pd.Timedelta(days=1))]
    rule += [methodcaller("assign", b=number)] * (number is not None)
    result = methodcaller("eval", f"(a {operation} b) + 0 * a + 0 * b")  # a gap stays one in a⁰
    finite = methodcaller("replace", [np.inf, -np.inf], np.nan)
    return [*rule, methodcaller("astype", float), result, finite]


def copy(column: pd.Series) -> Rule:
    return []
