"""Steps that learn from the data: from the training rows alone, wherever a model is scored."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval

from ...errors import InputError, Notice, listed
from .. import limits
from ..dataset import Dataset, Kind, distinct_names
from . import rules
from .steps import Formula, Outcome, computed, require_columns

MOST_ENCODED_LEVELS = 200

Reach = Annotated[float, Interval(gt=0, le=100)]  # interquartile ranges beyond the quartiles


def _each(
    data: Dataset, names: tuple[str, ...], learn: Callable[..., rules.Rule], *settings: object
) -> Outcome:
    require_columns(data, names, Kind.NUMBER)
    return computed(data, [Formula(name, name, learn, settings) for name in names])


@dataclass(frozen=True)
class Fill:
    """Categories always take their commonest class."""

    columns: tuple[str, ...]
    strategy: Literal["median", "mean", "most_frequent"] = "median"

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
        classes = [name for name in self.columns if data.kinds[name] is Kind.CATEGORY]
        ways = dict.fromkeys(self.columns, self.strategy) | dict.fromkeys(classes, "most_frequent")
        outcome = computed(data, [Formula(n, n, rules.fill, (way,)) for n, way in ways.items()])
        if not classes or self.strategy == "most_frequent":
            return outcome
        notice = Notice(
            "Classes have no average: {names} took the commonest.", names=listed(classes)
        )
        return replace(outcome, notices=(notice,))


@dataclass(frozen=True)
class Clip:
    columns: tuple[str, ...]
    reach: Reach = 1.5

    def describe(self) -> Notice:
        return Notice(
            "Clip outliers in {names} ({reach:g} × IQR)",
            names=listed(self.columns),
            reach=self.reach,
        )

    def apply(self, data: Dataset) -> Outcome:
        return _each(data, self.columns, rules.clip, self.reach)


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
        return _each(data, self.columns, rules.rescale if self.to_unit_range else rules.standardise)


@dataclass(frozen=True)
class Bin:
    """Replaces values by their bin's number, from 1. Tied values can leave fewer bins."""

    columns: tuple[str, ...]
    bins: Annotated[int, Interval(ge=2, le=100)] = 4
    equal_counts: bool = True

    def describe(self) -> Notice:
        names, bins = listed(self.columns), self.bins
        if self.equal_counts:
            return Notice("Cut {names} into {bins} bins of equal count", names=names, bins=bins)
        return Notice("Cut {names} into {bins} bins of equal width", names=names, bins=bins)

    def apply(self, data: Dataset) -> Outcome:
        strategy = "quantile" if self.equal_counts else "uniform"
        outcome = _each(data, self.columns, rules.cut, self.bins, strategy)
        made = {name: outcome.data.levels[name] for name in self.columns}
        for name in (name for name in made if made[name] < min(2, data.levels[name])):
            raise InputError(
                "Most of {name} is one value, so all of it would land in one bin. Choose bins of "
                "equal width.",
                name=name,
            )
        fewer = [name for name, count in made.items() if count < self.bins]
        notice = Notice("Ties or gaps leave fewer bins in {names}.", names=listed(fewer))
        return replace(outcome, notices=(notice,) * bool(fewer))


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
        pairs = [(name, level) for name in levels for level in levels[name]]
        limits.require_shape(len(data.frame), len(data.kinds) - len(levels) + len(pairs))
        names = distinct_names([f"{name} = {level}" for name, level in pairs], taken=data.kinds)
        formulas = [
            Formula(new, name, rules.indicate, (level,))
            for new, (name, level) in zip(names, pairs, strict=True)
        ]
        return computed(data, formulas, drop=self.columns)
