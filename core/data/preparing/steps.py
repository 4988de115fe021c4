"""What a step is, and the two shapes that most steps have.

A step returns a `Dataset` whose `refit` replays it on top of the previous table's `refit`. Which
rows a step keeps, pairs or groups is settled once, on the whole table; what it learns about a
column's values is learned again from the training rows.
"""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd

from ...arrays import BoolArray, IntArray, require_squarable
from ...errors import InputError, Notice
from .. import limits
from ..dataset import Dataset, Kind
from . import rules
from .rules import Rule

MOST_STEPS = 30
_LEARNING = (rules.fill, rules.clip, rules.standardise, rules.rescale, rules.cut)


class Formula(NamedTuple):
    """The column `name` is `inputs` put through `learn(their training rows, *settings)`."""

    name: str
    inputs: str | list[str]
    learn: Callable[..., Rule]
    settings: tuple[object, ...] = ()

    @property
    def needs(self) -> list[str]:
        return [self.inputs] if isinstance(self.inputs, str) else self.inputs

    def require_values(self, frame: pd.DataFrame, train: BoolArray) -> None:
        if self.learn in _LEARNING:
            if (usable := rules.known(frame[self.inputs][train])).empty:
                raise InputError("{name} has no value to learn from.", name=self.inputs)
            if usable.dtype.kind == "f":
                require_squarable(usable.to_numpy())

    def values(self, frame: pd.DataFrame, train: BoolArray) -> pd.Series:
        column = frame[self.inputs]
        # Bins may merge, and a refitted column may leave the range that was checked.
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),
            np.errstate(all="ignore"),
        ):
            for call in self.learn(column[train], *self.settings):
                column = call(column)
        return column


@dataclass(frozen=True, eq=False)
class Outcome:
    data: Dataset
    touched: tuple[str, ...] = ()  # the columns, before or after, that show the change best
    notices: tuple[Notice, ...] = ()
    formulas: tuple[Formula, ...] = ()  # of the columns that it computed
    rows: IntArray | None = None  # each row's number before the step, if it chose rows


class Step(Protocol):
    def apply(self, data: Dataset) -> Outcome: ...

    def describe(self) -> Notice: ...


@dataclass(frozen=True, eq=False)
class Stage:
    """One step in its place. If it fails it is skipped, and `outcome` passes `before` on."""

    step: Step
    before: Dataset
    outcome: Outcome
    error: InputError | None = None


def prepare(table: Dataset, steps: Sequence[Step], done: Sequence[Stage] = ()) -> list[Stage]:
    """Apply `steps` in order. The leading stages of `done` that still hold are not run again."""
    stages: list[Stage] = []
    data = table
    for at, step in enumerate(steps):
        if at < len(done) and done[at].step is step and done[at].before is data:
            stages.append(done[at])
        else:
            try:
                stages.append(Stage(step, data, step.apply(data)))
            except InputError as error:
                stages.append(Stage(step, data, Outcome(data), error.with_traceback(None)))
        data = stages[-1].outcome.data
    return stages


def require_columns(data: Dataset, names: Sequence[str], *kinds: Kind) -> None:
    """Refuse an empty choice, an unknown name, or a column that is of none of `kinds`."""
    if not names:
        raise InputError("Choose at least one column.")
    for name in names:
        if name not in data.kinds:
            raise InputError("The table has no column {name} at this step.", name=name)
        if kinds and data.kinds[name] not in kinds:
            raise InputError("This step does not work on the kind of column {name}.", name=name)


def with_columns(
    data: Dataset,
    make: Callable[[pd.DataFrame, BoolArray], pd.DataFrame],
    kinds: Mapping[str, Kind],
    *,
    learned: Iterable[str],
) -> Dataset:
    """The same rows, with the columns of `make(frame, train)`. `kinds` are the new ones'."""
    frame = make(data.frame, np.ones(len(data.frame), dtype=bool))
    limits.require_shape(*frame.shape)
    now_learned = data.learned.union(learned).intersection(frame.columns)
    return Dataset(
        frame,
        {name: kinds.get(name) or data.kinds[name] for name in frame.columns},
        learned=now_learned,
        refit=(lambda train: make(data.refitted(train), train)) if now_learned else None,
    )


def computed(data: Dataset, formulas: Sequence[Formula], *, drop: Sequence[str] = ()) -> Outcome:
    """The table with these columns replaced or added. Added ones are numbers."""

    def make(frame: pd.DataFrame, train: BoolArray) -> pd.DataFrame:
        for formula in formulas:
            formula.require_values(frame, train)
        made = {formula.name: formula.values(frame, train) for formula in formulas}
        return pd.DataFrame(dict(frame.drop(columns=list(drop)).items()) | made, copy=False)

    learned = [
        formula.name
        for formula in formulas
        if formula.learn in (*_LEARNING, rules.indicate) or data.learned.intersection(formula.needs)
    ]
    kinds = {formula.name: data.kinds.get(formula.name, Kind.NUMBER) for formula in formulas}
    touched = dict.fromkeys([*(name for formula in formulas for name in formula.needs), *kinds])
    after = with_columns(data, make, kinds, learned=learned)
    return Outcome(after, tuple(touched), formulas=tuple(formulas))


def with_rows(data: Dataset, rows: IntArray, touched: Sequence[str] = ()) -> Outcome:
    """These rows of the table, in this order. A row may come more than once."""
    if len(rows) == 0:
        raise InputError("This step would leave no rows.")

    def refit(train: BoolArray) -> pd.DataFrame:
        return data.refitted(rows[train]).iloc[rows].reset_index(drop=True)

    frame = data.frame.iloc[rows].reset_index(drop=True)
    for name in (name for name, kind in data.kinds.items() if kind is Kind.CATEGORY):
        frame[name] = frame[name].cat.remove_unused_categories()
    after = Dataset(frame, data.kinds, learned=data.learned, refit=refit if data.learned else None)
    return Outcome(after, tuple(touched), rows=rows)
