"""Steps that work within each row, and so learn nothing."""

from dataclasses import dataclass, replace
from typing import Literal

from ...errors import InputError, Notice, listed
from ..dataset import Dataset, Kind
from . import rules
from .steps import Formula, Outcome, computed, require_columns, with_columns

OPERATIONS = {"+": "+", "−": "-", "×": "*", "÷": "/", "^": "**"}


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
        return computed(data, [Formula(n, n, rules.log, (self.plus_one,)) for n in self.columns])


@dataclass(frozen=True)
class Derive:
    """A new column: `left`, an operation, and a column or a number. Date − date is in days."""

    name: str
    left: str
    operation: Literal["+", "−", "×", "÷", "^"]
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
        number = None if isinstance(self.right, str) else self.right
        settings = (OPERATIONS[self.operation], number)
        outcome = computed(data, [Formula(name, inputs, rules.combine, settings)])
        after = outcome.data
        lost = int(data.frame[inputs].notna().all(axis=1).sum() - after.frame[name].count())
        notice = Notice(
            "Undefined results, as of a division by 0, are missing: {count:,}.",
            level="warning",
            count=lost,
        )
        return replace(outcome, notices=(notice,) if lost else ())
