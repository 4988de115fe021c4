"""The controls that make a plan, and the settings that stand for one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

import streamlit as st

from core.data.dataset import Dataset, Kind
from core.data.preparing.steps import Stage
from core.errors import InputError
from core.workbench import target as targets
from core.workbench.models import BASELINE
from core.workbench.plan import SAMPLE_SIZES, Plan
from core.workbench.problem import Problem, Survey, survey_table
from core.workbench.scoring import SCORES, score_ids
from core.workbench.target import Act
from ui import settings
from ui.language import tr
from ui.lesson import Lesson
from ui.messages import marked

_SWITCHES = {
    "copies_together": "copies",
    "ids_together": "ids",
    "skewing_steps": "skew",
    "keep_rare": "rare",
    "blank_is_class": "blank",
}
_OF_TASK = ["models", "model", "score", "rare", "blank"]
_SLOW_CELLS = 1_000_000


def is_large(table: Dataset) -> bool:
    return table.frame.size > _SLOW_CELLS or len(table.kinds) > 200


def choose_plan(
    lesson: Lesson, table: Dataset, read: Dataset, stages: Sequence[Stage]
) -> tuple[Survey, Plan]:
    side, names = lesson.side, list(table.kinds)
    target = side.pick(
        "target",
        tr("Predict"),
        names,
        among=targets.target_columns(table),
        default=lesson.cached(targets.likely_target, table),
        resets=[*_OF_TASK, "task", "keep", "drop", "copies", "by", "skew"],
    )
    tasks = {"classification": tr("Classification"), "regression": tr("Regression")}
    likely = lesson.cached(targets.likely_task, table, target)
    task = side.choice("task", tr("Task"), tasks, default=likely, buttons=True, resets=_OF_TASK)
    fields: dict[str, Any] = {"task": task, **_splitting(lesson, table, target)}
    for field, setting in _SWITCHES.items():
        fields[field] = {"0": False, "1": True}.get(
            settings.text(setting) or "", getattr(Plan, field)
        )
    plan = Plan(target, **fields)
    with lesson.waiting(tr("Looking at every row…"), slow=is_large(table)):
        survey = lesson.cached(survey_table, read, stages, plan)
    more, doubtful = lesson.more, [n for n, why in survey.reasons.items() if why != "extreme"]
    others = [name for name in names if name != target and name not in survey.reasons]
    fields["drop"] = tuple(more.picks("drop", tr("Leave out"), names, among=others, default=[]))
    if doubtful:
        label = tr("Use though left out")
        fields["keep"] = tuple(more.picks("keep", label, names, among=doubtful, default=[]))
    label = tr("Polynomial degree of the linear models")
    fields["degree"] = more.slider("degree", label, 1, 3, default=1)
    if len(table.frame) > SAMPLE_SIZES[0]:
        label = tr("Most rows to compare on")
        fields["sample"] = more.steps("sample", label, SAMPLE_SIZES, default=Plan.sample)
    fields["seed"] = more.seed(tr("Split the rows again"))
    return survey, replace(plan, **fields)


def _splitting(lesson: Lesson, table: Dataset, target: str) -> dict[str, object]:
    more, names = lesson.more, list(table.kinds)
    ways = {"shuffled": tr("Shuffled"), "group": tr("By group"), "time": tr("By time")}
    meaning = tr(
        "By group, when one person or shop has many rows. By time, to predict later rows from "
        "earlier ones."
    )
    way = more.choice("split", tr("Split the rows"), ways, resets=["by"], help=meaning)
    fields: dict[str, object] = {}
    if way != "shuffled":
        kinds = [Kind.DATE, Kind.NUMBER]
        if way == "group":
            kinds = [Kind.IDENTIFIER, Kind.CATEGORY, Kind.TEXT, *kinds]
        among = [name for kind in kinds for name in table.names(kind) if name != target]
        if way == "group":
            among = lesson.cached(_repeating, table, among)
        if not among:
            raise InputError("No other column suits this way of splitting. Choose another way.")
        label = tr("Column of groups") if way == "group" else tr("Column of times")
        fields[way] = more.pick("by", label, names, among=among, default=among[0])
    folds = more.choice("folds", tr("Cross-validation folds"), {"5": "5", "10": "10"}, buttons=True)
    return fields | {"folds": int(folds)}


def _repeating(table: Dataset, names: Sequence[str]) -> list[str]:
    return [name for name in names if not table.frame[name].dropna().is_unique]


def choose_models(lesson: Lesson, problem: Problem) -> list[str]:
    """Their ids, from the simplest. The baseline always takes part."""
    ids = {tr(model.name): name for name, model in problem.models.items() if name != BASELINE}
    titles = lesson.more.picks("models", tr("Models to compare"), list(ids), default=list(ids))
    return [BASELINE, *(name for title, name in ids.items() if title in titles)]


def choose_score(lesson: Lesson, problem: Problem) -> str:
    scores = {name: tr(SCORES[name].name) for name in score_ids(problem.target.task)}
    return lesson.side.choice("score", tr("Rank by"), scores, default=problem.ranking)


def as_settings(table: Dataset, fields: dict[str, object]) -> dict[str, object]:
    """The settings that stand for these fields of a plan."""
    places = {name: place for place, name in enumerate(table.kinds)}
    found: dict[str, object] = {}
    for field, value in fields.items():
        if field in ("group", "time"):
            found |= {"split": field, "by": places[str(value)]} if value is not None else {}
        elif field in ("keep", "drop"):
            found[field] = [places[name] for name in cast(Iterable[str], value)] or None
        else:
            found[_SWITCHES.get(field, field)] = places[str(value)] if field == "target" else value
    return found


def show_acts(table: Dataset, acts: Sequence[Act]) -> None:
    """What the workbench did on its own, warnings first, each with the way to reverse it."""
    for at, act in enumerate(sorted(acts, key=lambda act: act.notice.level != "warning")):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(marked(act.notice), width="stretch")
            if act.change:
                changes = as_settings(table, dict([act.change]))
                st.button(
                    tr(act.action), key=f"act-{at}", on_click=settings.change, args=(changes,)
                )
