"""Steps that work within each row, and so learn nothing."""

import operator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import BoolArray
from ...errors import InputError, Notice, listed
from ..dataset import Dataset, Kind
from .steps import Outcome, require_columns, with_columns

OPERATIONS = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.truediv,
    "^": operator.pow,
}


@dataclass(frozen=True)
class DropColumns:
    columns: tuple[str, ...]

    def describe(self) -> Notice:
        return Notice("Drop the columns {names}", names=listed(self.columns))

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns)
        if set(self.columns) == set(data.kinds):
            raise InputError("This step would leave no columns.")
        names = list(self.columns)
        return Outcome(
            with_columns(data, lambda frame, _: frame.drop(columns=names), {}, learned=())
        )


@dataclass(frozen=True)
class Log:
    columns: tuple[str, ...]
    plus_one: bool = False

    def describe(self) -> Notice:
        formula = "ln(1 + x)" if self.plus_one else "ln(x)"
        return Notice("Replace {names} by {formula}", names=listed(self.columns), formula=formula)

    def apply(self, data: Dataset) -> Outcome:
        require_columns(data, self.columns, Kind.NUMBER)
        for name in self.columns:
            if (lowest := data.frame[name].min()) <= -self.plus_one:
                raise InputError(
                    "{name} goes down to {lowest:g}, which has no logarithm. ln(x) needs values "
                    "above 0, and ln(1 + x) above −1.",
                    name=name,
                    lowest=float(lowest),
                )

        def make(frame: pd.DataFrame, train: BoolArray) -> pd.DataFrame:
            frame, names = frame.copy(deep=False), list(self.columns)
            with np.errstate(all="ignore"):  # a refitted column can leave the range checked above
                frame[names] = (np.log1p if self.plus_one else np.log)(frame[names].astype(float))
            return frame

        return Outcome(with_columns(data, make, {}, learned=()), self.columns)


@dataclass(frozen=True)
class Derive:
    """A new column: `left`, an operation, and a column or a number. Date − date is in days."""

    name: str
    left: str
    operation: str
    right: str | float

    @property
    def formula(self) -> str:
        right = self.right if isinstance(self.right, str) else f"{self.right:.15g}"
        return f"{self.left} {self.operation} {right}"

    def describe(self) -> Notice:
        formula = f"{self.name} = {self.formula}" if self.name else self.formula
        return Notice("Add the column {formula}", formula=formula)

    def apply(self, data: Dataset) -> Outcome:
        inputs = [self.left, *([self.right] if isinstance(self.right, str) else [])]
        require_columns(data, inputs, Kind.NUMBER, Kind.DATE)
        dates = [data.kinds[name] is Kind.DATE for name in inputs]
        if any(dates) and (dates != [True, True] or self.operation != "−"):
            raise InputError("Dates can only be subtracted from dates, which gives days.")
        name = self.name or self.formula
        if name in data.kinds:
            raise InputError("The table already has a column {name}.", name=name)

        def make(frame: pd.DataFrame, train: BoolArray) -> pd.DataFrame:
            left = frame[self.left]
            right = frame[self.right] if isinstance(self.right, str) else self.right
            if any(dates):
                values = (left - right) / pd.Timedelta(days=1)
            else:
                values = OPERATIONS[self.operation](left.astype(float), right)
            # x⁰ and 1ˣ are 1 even where x is missing.
            known = np.isfinite(values) & frame[inputs].notna().all(axis=1)
            return pd.concat([frame, values.where(known).rename(name)], axis=1)

        learned = [name] if data.learned.intersection(inputs) else []
        after = with_columns(data, make, {name: Kind.NUMBER}, learned=learned)
        lost = int(data.frame[inputs].notna().all(axis=1).sum() - after.frame[name].count())
        notice = Notice(
            "Undefined results, as of a division by 0, are missing: {count:,}.",
            level="warning",
            count=lost,
        )
        return Outcome(after, (*inputs, name), (notice,) if lost else ())
