"""Steps that learn from the data: from the training rows alone, wherever a model is scored."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OneHotEncoder, StandardScaler

from ...arrays import BoolArray, FloatArray, require_squarable
from ...errors import InputError, Notice, listed
from .. import limits
from ..dataset import Dataset, Kind, distinct_names
from .steps import Outcome, require_columns, with_columns

MOST_ENCODED_LEVELS = 200


def _column_by_column(
    data: Dataset,
    names: tuple[str, ...],
    change: Callable[[pd.Series, pd.Series], object],
) -> Outcome:
    """Replace each column by `change(its usable training values, all of it)`."""

    def make(frame: pd.DataFrame, train: BoolArray) -> pd.DataFrame:
        frame = frame.copy(deep=False)
        for name in names:
            column = frame[name]
            if column.dtype.kind in "iuf":
                column = column.astype(float)
            known = column[train & column.notna() & ~column.isin([np.inf, -np.inf])]
            if known.empty:
                raise InputError("{name} has no value to learn from.", name=name)
            if known.dtype.kind == "f":
                require_squarable(known.to_numpy())
            frame[name] = change(known, column)
        return frame

    return Outcome(with_columns(data, make, {}, learned=names), names)


def _transformed(transformer: TransformerMixin, known: pd.Series, column: pd.Series) -> FloatArray:
    """A fitted transformer's view of the finite cells. The others stay as they are."""
    values = column.to_numpy(copy=True)
    finite = np.isfinite(values)
    fitted = transformer.fit(known.to_numpy()[:, None])
    values[finite] = fitted.transform(values[finite, None])[:, 0]
    return values


@dataclass(frozen=True)
class Fill:
    """`strategy` is "median", "mean" or "most_frequent". Categories always take the last."""

    columns: tuple[str, ...]
    strategy: str = "median"

    def describe(self) -> Notice:
        names = listed(self.columns)
        return {
            "median": Notice("Fill missing cells of {names} with the median", names=names),
            "mean": Notice("Fill missing cells of {names} with the mean", names=names),
            "most_frequent": Notice(
                "Fill missing cells of {names} with the commonest value", names=names
            ),
        }[self.strategy]

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER, Kind.CATEGORY)
        outcome = _column_by_column(data, self.columns, self._fill)
        classes = [name for name in self.columns if data.kinds[name] is Kind.CATEGORY]
        if not classes or self.strategy == "most_frequent":
            return outcome
        notice = Notice(
            "Classes have no average: {names} took the commonest.", names=listed(classes)
        )
        return Outcome(outcome.data, self.columns, (notice,))

    def _fill(self, known: pd.Series, column: pd.Series) -> pd.Series:
        if column.dtype != "category":
            return column.fillna(
                SimpleImputer(strategy=self.strategy).fit(known.to_frame()).statistics_[0]
            )
        imputer = SimpleImputer(strategy="most_frequent").fit(known.cat.codes.to_frame())
        return column.fillna(column.cat.categories[int(imputer.statistics_[0])])


def fences(values: FloatArray, reach: float) -> tuple[float, float]:
    """Tukey's fences: `reach` interquartile ranges beyond the quartiles.

    Where the quartiles coincide, as in a column that is mostly 0, nothing is an outlier.
    """
    finite = values[np.isfinite(values)]
    low, high = np.percentile(finite, [25, 75]) if len(finite) else (0, 0)
    if low == high:
        return -np.inf, np.inf
    return float(low - reach * (high - low)), float(high + reach * (high - low))


@dataclass(frozen=True)
class Clip:
    columns: tuple[str, ...]
    reach: float = 1.5

    def describe(self) -> Notice:
        return Notice(
            "Clip outliers in {names} ({reach:g} × IQR)",
            names=listed(self.columns),
            reach=self.reach,
        )

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER)
        return _column_by_column(
            data,
            self.columns,
            lambda known, whole: whole.clip(*fences(known.to_numpy(), self.reach)),
        )


@dataclass(frozen=True)
class Scale:
    columns: tuple[str, ...]
    to_unit_range: bool = False

    def describe(self) -> Notice:
        names = listed(self.columns)
        if self.to_unit_range:
            return Notice("Rescale {names} to run from 0 to 1", names=names)
        return Notice("Standardise {names} to mean 0 and standard deviation 1", names=names)

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER)
        scaler = MinMaxScaler if self.to_unit_range else StandardScaler
        return _column_by_column(data, self.columns, lambda *both: _transformed(scaler(), *both))


@dataclass(frozen=True)
class Bin:
    """Replaces values by their bin's number, from 1. Tied values can leave fewer bins."""

    columns: tuple[str, ...]
    bins: int = 4
    equal_counts: bool = True

    def describe(self) -> Notice:
        names, bins = listed(self.columns), self.bins
        if self.equal_counts:
            return Notice("Cut {names} into {bins} bins of equal count", names=names, bins=bins)
        return Notice("Cut {names} into {bins} bins of equal width", names=names, bins=bins)

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER)
        after = _column_by_column(data, self.columns, self._bin).data
        made = {name: after.levels[name] for name in self.columns}
        for name in (name for name in made if made[name] < min(2, data.levels[name])):
            raise InputError(
                "Most of {name} is one value, so all of it would land in one bin. Choose bins of "
                "equal width.",
                name=name,
            )
        fewer = [name for name, count in made.items() if count < self.bins]
        notice = Notice("Ties or gaps leave fewer bins in {names}.", names=listed(fewer))
        return Outcome(after, self.columns, (notice,) * bool(fewer))

    def _bin(self, known: pd.Series, column: pd.Series) -> FloatArray:
        strategy = "quantile" if self.equal_counts else "uniform"
        binner = KBinsDiscretizer(self.bins, encode="ordinal", strategy=strategy, subsample=None)
        # scikit-learn drops bins narrower than 1e-8 in any unit, so the unit is taken out first.
        size = 2.0 ** np.floor(np.log2(np.ptp(known) or 1.0))
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of merged bins
            return 1 + _transformed(binner, known / size, column / size)


@dataclass(frozen=True)
class OneHot:
    """A 0/1 column for each class. A missing cell, or a class unseen in training, is all zeros."""

    columns: tuple[str, ...]

    def describe(self) -> Notice:
        return Notice("One-hot encode {names}", names=listed(self.columns))

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.CATEGORY)
        levels = {name: data.frame[name].cat.categories for name in self.columns}
        for name, classes in levels.items():
            if not 0 < len(classes) <= MOST_ENCODED_LEVELS:
                raise InputError(
                    "{name} has {count:,} classes. One-hot encoding takes 1 to {most}.",
                    name=name,
                    count=len(classes),
                    most=MOST_ENCODED_LEVELS,
                )
        wanted = [f"{name} = {level}" for name in levels for level in levels[name]]
        limits.require_shape(len(data.frame), len(data.kinds) - len(levels) + len(wanted))
        names = distinct_names(wanted, taken=data.kinds)

        def make(frame: pd.DataFrame, train: BoolArray) -> pd.DataFrame:
            blocks = [_indicators(frame[name], levels[name], train) for name in levels]
            encoded = pd.DataFrame(np.hstack(blocks), columns=names)
            return pd.concat([frame.drop(columns=list(levels)), encoded], axis=1)

        kinds = dict.fromkeys(names, Kind.NUMBER)
        return Outcome(with_columns(data, make, kinds, learned=names), (*self.columns, *names))


def _indicators(column: pd.Series, levels: pd.Index, train: BoolArray) -> np.ndarray:
    codes = column.cat.set_categories(levels).cat.codes.to_numpy()[:, None]
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.int8)
    seen = encoder.fit(codes[train]).categories_[0]
    indicators = np.zeros((len(codes), len(levels)), dtype=np.int8)
    indicators[:, seen[seen >= 0]] = encoder.transform(codes)[:, seen >= 0]
    return indicators
