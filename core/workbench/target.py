"""The column to predict: classes or numbers, and the rows that have it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray, require_squarable
from ..data import columns
from ..data.dataset import MOST_CLASSES, Dataset, Kind
from ..data.preparing import rules
from ..errors import InputError, Notice, listed, phrase
from .lineage import Lineage
from .plan import Plan, Task

LEAST_ROWS = 15
_MOST_CODED_CLASSES = 10  # whole numbers with more values are a quantity
_CHANGES: dict[object, str] = {
    rules.log: "ln",
    rules.standardise: "z",
    rules.rescale: "minmax",
    rules.clip: "clip",
    rules.cut: "bin",
}


@dataclass(frozen=True)
class Act:
    """Something that the workbench did on its own, and the change of plan that reverses it."""

    notice: Notice
    action: str = ""  # an English phrase that names the change
    change: tuple[str, object] | None = None  # a field of `Plan`, and its value


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    label: str  # the name, inside any steps that changed its values: ln(price)
    rows: IntArray  # the rows of the table that have it
    values: FloatArray | IntArray  # for those rows; classes as places in `classes`
    classes: np.ndarray | None  # sorted, as scikit-learn has them; None for numbers
    positive: int = 0  # of two classes, the one that precision and recall are about
    acts: tuple[Act, ...] = ()

    @property
    def task(self) -> Task:
        return "regression" if self.classes is None else "classification"

    @property
    def units(self) -> tuple[Notice, ...]:
        """The notice that predictions are not in the file's units, if they are not."""
        notice = Notice(
            "Your steps turn {name} into {label}. Scores and predictions are of that.",
            level="warning",
            name=self.name,
            label=self.label,
        )
        return (notice,) * (self.label != self.name)

    @property
    def levels(self) -> tuple[str, ...]:
        return () if self.classes is None else tuple(map(str, self.classes))

    @property
    def width(self) -> int:
        """How many numbers a model gives for a row."""
        return len(self.levels) or 1

    @property
    def class_list(self) -> list[object]:
        return [] if self.classes is None else self.classes.tolist()

    def labels(self, values: np.ndarray) -> np.ndarray:
        return values if self.classes is None else self.classes[values]


def target_columns(data: Dataset) -> list[str]:
    """The columns that can be chosen, though some will be refused with a reason."""
    names = [name for name, kind in data.kinds.items() if kind is not Kind.DATE]
    if not names:
        raise InputError("The table has only dates. A model predicts numbers or classes.")
    return names


def likely_target(data: Dataset) -> str:
    return columns.likely_predicted(data, columns.predictable_columns(data) or target_columns(data))


def likely_task(data: Dataset, name: str) -> Task:
    if data.kinds[name] is not Kind.NUMBER or data.levels[name] == 2:
        return "classification"
    few = data.levels[name] <= min(_MOST_CODED_CLASSES, len(data.frame) // 10)
    return "classification" if few and (data.frame[name].dropna() % 1 == 0).all() else "regression"


def take_target(lineage: Lineage, plan: Plan) -> Target:
    data, name = lineage.table, plan.target
    column, kind = data.frame[name], data.kinds[name]
    task = plan.task or likely_task(data, name)
    if kind is Kind.DATE or (task == "regression" and column.dtype.kind not in "iuf"):
        raise InputError("{name} does not hold numbers, so it has no regression.", name=name)
    # A filled-in target is made up, so the cells that it came from decide.
    given = lineage.inputs[lineage.needed_for([name])[0]].notna().all(axis=1)
    given = (given & column.notna() & ~column.isin([np.inf, -np.inf])).to_numpy()
    acts = []
    if blanks := int((~given).sum()):
        acts.append(_blanks(blanks, name, task, plan))
    if task == "regression":
        rows = np.flatnonzero(given)
        _require_enough(len(rows), name)
        values = column.to_numpy(float)[rows]
        require_squarable(values)
        if values.min() == values.max():
            raise InputError(
                "{name} has one value only, so there is nothing to predict.", name=name
            )
        return Target(name, _label(lineage, name), rows, values, None, acts=tuple(acts))
    labels = _as_labels(column[given])
    if plan.blank_is_class and blanks:
        labels = labels.astype("str").reindex(column.index, fill_value="?")
    return _classes(labels, _label(lineage, name), plan, acts)


def _label(lineage: Lineage, name: str) -> str:
    label = name
    for formula in (f for step in lineage.needed_for([name])[1] for f in step if f.inputs == name):
        if formula.name == name and formula.learn in _CHANGES:
            plus_one = formula.learn is rules.log and formula.settings[0]
            label = f"{_CHANGES[formula.learn]}({'1 + ' if plus_one else ''}{label})"
    return label


def _blanks(count: int, name: str, task: Task, plan: Plan) -> Act:
    if task == "classification" and plan.blank_is_class:
        notice = Notice("Rows without {name} are the class “?”: {count:,}.", name=name, count=count)
        return Act(notice, phrase("Set them aside"), ("blank_is_class", False))
    notice = Notice("Rows without {name} are set aside: {count:,}.", name=name, count=count)
    if task == "regression":
        return Act(notice)
    return Act(notice, phrase("Make them a class"), ("blank_is_class", True))


def _as_labels(column: pd.Series) -> pd.Series:
    """Whole numbers stay numbers. scikit-learn takes any other class as text only."""
    whole = column.dtype.kind in "iuf" and ((column % 1 == 0) & (column.abs() < 2**62)).all()
    return column.astype("int64" if whole else "str")


def _classes(labels: pd.Series, label: str, plan: Plan, acts: list[Act]) -> Target:
    name = plan.target
    _require_enough(len(labels), name)
    counts = labels.value_counts()
    if len(counts) == 1:
        raise InputError(
            "{name} has only the class {level}. A model needs two to tell apart.",
            name=name,
            level=str(counts.index[0]),
        )
    least = plan.folds + 1  # one for each fold, and one for the test
    rare = counts[counts < least]
    values = {"name": name, "least": least, "levels": listed(list(map(str, rare.index)))}
    if (
        len(counts) - len(rare) * (not plan.keep_rare and rare.sum() < len(labels) / 5)
        > MOST_CLASSES
    ):
        raise InputError(
            "{name} has {count:,} different values, and a classifier takes at most {most} classes. "
            "Choose another column, or regression if these are amounts.",
            name=name,
            count=len(counts),
            most=MOST_CLASSES,
        )
    if len(counts) - len(rare) < 2:
        raise InputError(
            "{name} needs two classes of at least {least} rows. These have fewer: {levels}.",
            **values,
        )
    if len(rare) and plan.keep_rare:
        notice = Notice(
            "These classes of {name} have fewer than {least} rows, so some folds lack them: "
            "{levels}.",
            level="warning",
            **values,
        )
        acts.append(Act(notice, phrase("Set them aside"), ("keep_rare", False)))
    elif len(rare):
        notice = Notice(
            "These classes of {name} have fewer than {least} rows, too few to learn and score, and "
            "are set aside: {levels}. Rows: {count:,}.",
            level="warning",
            count=int(rare.sum()),
            **values,
        )
        acts.append(Act(notice, phrase("Keep these rows"), ("keep_rare", True)))
        labels = labels[~labels.isin(rare.index)]
        _require_enough(len(labels), name)
    codes, classes = pd.factorize(labels, sort=True)
    positive = columns.likely_positive(columns.Classes(tuple(map(str, classes)), codes))
    return Target(
        name, label, labels.index.to_numpy(), codes, classes.to_numpy(), positive, tuple(acts)
    )


def _require_enough(rows: int, name: str) -> None:
    if rows < LEAST_ROWS:
        raise InputError(
            "A comparison needs at least {least} rows that have {name}, and there are {rows}.",
            least=LEAST_ROWS,
            name=name,
            rows=rows,
        )
