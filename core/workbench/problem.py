"""From a table and a plan to everything that is settled before a model is fitted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import IntArray, sample_rows
from ..data.columns import likely_group
from ..data.dataset import Dataset, Kind
from ..data.preparing.steps import Stage
from ..errors import InputError, Notice, listed, phrase
from . import pipelines, splits
from .lineage import Lineage, Steps, trace_back
from .models import Model, models_for
from .pipelines import Columns
from .plan import Plan
from .screening import REASONS, screen
from .selection import without_skew
from .target import Act, Target, take_target

MOST_FEATURES = 3_000
MOST_TERMS = 500
_LEAST_GROUPS = 20  # an ID with fewer values is a category, such as a shop
_MOST_COMPARED_CELLS = 5_000_000
_MOST_FITTED_CELLS = 150_000_000


@dataclass(frozen=True, eq=False)
class Survey:
    """A table seen with one column as its target."""

    lineage: Lineage
    target: Target
    reasons: dict[str, str]  # for leaving columns out: see `screening`
    group: str | None
    acts: tuple[Act, ...]

    def features(self, plan: Plan) -> list[str]:
        unwanted = {self.target.name, *plan.drop, *(self.reasons.keys() - plan.keep)}
        return [name for name in self.lineage.table.kinds if name not in unwanted]


@dataclass(frozen=True, eq=False)
class Problem:
    """Its rows are those that have the target, numbered afresh."""

    plan: Plan
    survey: Survey
    rows: IntArray  # each one's number in the table
    inputs: pd.DataFrame  # what a pipeline takes
    truth: np.ndarray  # as in `Target.values`
    steps: Steps
    columns: Columns  # after the steps
    groups: IntArray  # shared by rows that no split parts
    parts: IntArray  # each row's fold, `splits.TEST` or `splits.SPARE`
    models: dict[str, Model]
    acts: tuple[Act, ...]

    @property
    def target(self) -> Target:
        return self.survey.target

    @cached_property
    def folds(self) -> list[tuple[IntArray, IntArray]]:
        return folds_of(self.parts, timed=self.plan.time is not None)

    @cached_property
    def seen(self) -> dict[str, pd.Series]:
        """By input: the least and the greatest value, or each class from the commonest."""
        return {
            name: column.agg(["min", "max"])
            if column.dtype.kind in "fM"
            else column.value_counts().index.to_series(index=None).reset_index(drop=True)
            for name, column in self.inputs.items()
        }

    @property
    def scored_rows(self) -> IntArray:
        """The validation rows, fold after fold."""
        return np.concatenate([held for _, held in self.folds])

    @property
    def ranking(self) -> str:
        """The score that suits the task best: accuracy would flatter a rare class's absence."""
        return {1: "rmse", 2: "roc_auc"}.get(self.target.width, "balanced_accuracy")

    def degree(self, model: Model) -> int:
        return self.plan.degree if model.linear else 1


def folds_of(parts: IntArray, *, timed: bool) -> list[tuple[IntArray, IntArray]]:
    """Each fold's training and validation rows. In time, a fold trains on earlier parts only."""
    folds = []
    for fold in range(int(timed), parts.max() + 1):
        train = (parts >= 0) & (parts < fold if timed else parts != fold)
        folds.append((np.flatnonzero(train), np.flatnonzero(parts == fold)))
    return folds


def survey_table(read: Dataset, stages: Sequence[Stage], plan: Plan) -> Survey:
    lineage = trace_back(read, stages)
    for name in (plan.target, plan.group, plan.time, *plan.keep, *plan.drop):
        if name is not None and name not in lineage.table.kinds:
            raise InputError("The table has no column {name}.", name=name)
    lineage, acts = without_skew(lineage, stages, plan)
    target, group = take_target(lineage, plan), plan.group
    if not (group or plan.time):
        group = _repeating_id(lineage.table, plan, acts)
        acts += _time_hint(lineage.table)
    reasons = screen(lineage, target, replace(plan, group=group))
    return Survey(lineage, target, reasons, group, tuple(acts))


def _repeating_id(table: Dataset, plan: Plan, acts: list[Act]) -> str | None:
    name = likely_group(table, plan.target, least=_LEAST_GROUPS)
    if name and plan.ids_together:
        notice = Notice(
            "{name} repeats, so its rows stay together: the scores are for ones not seen before.",
            name=name,
        )
        acts.append(Act(notice, phrase("Let them part"), ("ids_together", False)))
    elif name:
        notice = Notice("Rows with the same {name} may be on both sides of a split.", name=name)
        acts.append(Act(notice, phrase("Keep them together"), ("ids_together", True)))
    return name if plan.ids_together else None


def _time_hint(table: Dataset) -> list[Act]:
    return [
        Act(
            Notice("{name} holds dates. To predict later rows, shuffled folds flatter.", name=name),
            phrase("Split by time"),
            ("time", name),
        )
        for name in table.names(Kind.DATE)[:1]
    ]


def left_out(survey: Survey, plan: Plan) -> list[Act]:
    acts = []
    for reason, template in REASONS.items():
        names = [n for n, why in survey.reasons.items() if why == reason and n not in plan.keep]
        if names:
            serious = reason in ("restates", "related", "extreme")
            notice = Notice(template, level="warning" if serious else "info", names=listed(names))
            undo = (phrase("Use it anyway"), ("keep", (*plan.keep, *names)))
            acts.append(Act(notice) if reason == "extreme" else Act(notice, *undo))
    if risky := [
        n for n in plan.keep if survey.reasons.get(n) not in (None, "constant", "extreme")
    ]:
        notice = Notice(
            "Used at your wish, though it may make the scores look too good: {names}.",
            level="warning",
            names=listed(risky),
        )
        acts.append(Act(notice, phrase("Leave it out"), ("keep", ())))
    return acts


def pose(survey: Survey, plan: Plan) -> Problem:
    lineage, target, table = survey.lineage, survey.target, survey.lineage.table
    features = survey.features(plan)
    if not features:
        raise InputError("No column is left to predict {name} from.", name=target.name)
    columns = _by_kind(table, features)
    width = _width(table, columns, plan)
    acts = [*map(Act, target.units), *survey.acts, *target.acts]
    kept = _usable_rows(survey, plan, width, acts)
    rows, truth = target.rows[kept], target.values[kept]
    names, steps = lineage.needed_for(features)
    inputs = as_inputs(lineage.inputs[names].iloc[rows])
    groups = _groups(survey, plan, rows, inputs, truth, acts)
    sample = min(plan.sample, _MOST_COMPARED_CELLS // width)
    sizes = {"folds": plan.folds, "sample": sample, "seed": plan.seed}
    if plan.time:
        parts = splits.timed_parts(table.frame[plan.time].iloc[rows], groups, **sizes)
    else:
        strata = truth.astype(int) if target.levels else np.zeros(len(rows), int)
        parts = splits.shuffled_parts(strata, groups, **sizes)
    if (parts == splits.SPARE).any():
        notice = Notice(
            "The models are compared on a random sample of {used:,} rows. The chosen one is then "
            "fitted on all {rows:,}.",
            used=int((parts >= 0).sum()),
            rows=len(rows),
        )
        acts.append(Act(notice))
    least = min(len(train) for train, _ in folds_of(parts, timed=plan.time is not None))
    models = models_for(target.task, classes=target.width, rows=least, seed=plan.seed)
    return Problem(
        plan, survey, rows, inputs, truth, steps, columns, groups, parts, models, tuple(acts)
    )


def as_inputs(frame: pd.DataFrame) -> pd.DataFrame:
    """Numbers as finite floats, dates, and all else as text."""

    def plain(column: pd.Series) -> pd.Series:
        if column.dtype.kind in "iuf":
            return column.astype(float).where(np.isfinite(column))
        return column if column.dtype.kind == "M" else column.astype("str")

    return pd.DataFrame({name: plain(column).array for name, column in frame.items()})


def _by_kind(table: Dataset, names: Sequence[str]) -> Columns:
    columns: Columns = {kind.value: [] for kind in Kind if kind is not Kind.IDENTIFIER}
    for name in names:
        kind = table.kinds[name]
        if kind is Kind.IDENTIFIER:
            kind = Kind.NUMBER if table.frame[name].dtype.kind in "iuf" else Kind.CATEGORY
        columns[kind].append(name)
    return columns


def _width(table: Dataset, columns: Columns, plan: Plan) -> int:
    """About how many numbers a prepared row has."""
    terms = math.comb(len(columns["number"]) + plan.degree, plan.degree) - 1
    if plan.degree > 1 and terms > MOST_TERMS:
        raise InputError(
            "Degree {degree} would make {count:,} polynomial terms, and the limit is {most}. Lower "
            "it, or use fewer columns.",
            degree=plan.degree,
            count=terms,
            most=MOST_TERMS,
        )
    width = (
        terms
        + sum(table.gaps[name] > 0 for name in columns["number"])
        + sum(min(table.levels[name] + 1, pipelines.MOST_LEVELS) for name in columns["category"])
        + len(pipelines.DATE_PARTS) * len(columns["date"])
        + pipelines.MOST_WORDS * len(columns["text"])
    )
    if width > MOST_FEATURES:
        raise InputError(
            "These columns would become about {count:,} numbers a row, and the limit is {most:,}. "
            "Use fewer columns.",
            count=width,
            most=MOST_FEATURES,
        )
    return width


def _usable_rows(survey: Survey, plan: Plan, width: int, acts: list[Act]) -> IntArray:
    """Places among the target's rows."""
    kept = np.arange(len(survey.target.rows))
    if plan.time:
        times = survey.lineage.table.frame[plan.time].iloc[survey.target.rows]
        if times.dtype.kind not in "iufM" or plan.time == plan.target:
            raise InputError("{name} cannot put the rows in order of time.", name=plan.time)
        kept = np.flatnonzero(times.notna())
        if count := len(times) - len(kept):
            notice = Notice(
                "Rows without {name} are set aside: {count:,}.", name=plan.time, count=count
            )
            acts.append(Act(notice))
    if len(kept) > (most := _MOST_FITTED_CELLS // width):
        notice = Notice(
            "With {count:,} numbers a row, memory allows a random {used:,} of the {rows:,} rows.",
            count=width,
            used=most,
            rows=len(kept),
        )
        acts.append(Act(notice))
        kept = kept[sample_rows(len(kept), most, seed=plan.seed)]
    return kept


def _groups(
    survey: Survey,
    plan: Plan,
    rows: IntArray,
    inputs: pd.DataFrame,
    truth: np.ndarray,
    acts: list[Act],
) -> IntArray:
    """A number for each row, shared by rows that no split may part."""
    lineage, ties = survey.lineage, []
    if survey.group:
        ties.append(pd.factorize(lineage.table.frame[survey.group].iloc[rows])[0])
    for file in {source.file for source in lineage.sources[plan.target]} & lineage.origins.keys():
        ties.append(lineage.origins[file][rows])
        if pd.Series(ties[-1]).duplicated().any():
            notice = Notice("Rows to which a join gave one and the same target stay together.")
            acts.append(Act(notice))
    same = splits.same_rows(inputs)
    if not survey.target.levels and splits.are_replicates(same, truth):  # some may yet be copies
        same = splits.same_rows(pd.DataFrame({"inputs": same, "target": truth}))
    if copies := len(same) - int(same.max()) - 1:
        natural = plan.copies_together is None and (
            plan.time or splits.are_replicates(same, truth) or splits.repeats_by_chance(inputs)
        )
        if natural or plan.copies_together is False:
            notice = Notice(
                "Rows that repeat another count as separate cases: {count:,}.", count=copies
            )
            acts.append(Act(notice, phrase("Keep them together"), ("copies_together", True)))
        else:
            ties.append(same)
            notice = Notice(
                "Rows that repeat another stay on its side of every split: {count:,}.", count=copies
            )
            acts.append(Act(notice, phrase("Let them part"), ("copies_together", False)))
    return splits.tied_together(len(rows), ties)
