"""Try models on a table: compare them, look into one, use it, and take it home."""

from collections.abc import Callable, Sequence

import streamlit as st

from core.data.dataset import Dataset
from core.errors import InputError, Notice
from core.workbench import problem as problems
from core.workbench.compare import Comparison, Failure
from core.workbench.target import target_columns
from core.workbench.verdict import judge
from pages.models import (
    choices,
    diagram,
    leaderboard,
    mistakes,
    restore,
    take_home,
    trial,
    tuning,
    use,
    weights,
)
from pages.models.bench import Chosen, Study, bench
from ui import my_data, settings
from ui.jobs import show_progress
from ui.language import tr
from ui.lesson import Lesson
from ui.prose import Prose
from ui.site import Links

SAMPLES = ["penguins", "cancer", "diabetes", "wine", "iris", "digits"]


def require_columns(data: Dataset) -> None:
    target_columns(data)
    if sum(count > 1 for count in data.levels.values()) < 2:
        raise InputError("A comparison needs a column to predict, and another that varies.")


def show(prose: Prose, links: Links) -> None:
    Lesson(prose, links).run(_show, {})


def _show(lesson: Lesson) -> None:
    if restore.awaits_data(lesson):
        return
    table = lesson.data({}, SAMPLES)
    assert isinstance(table, Dataset)
    require_columns(table)
    mine = my_data.mine()
    read, stages = (mine.read, mine.stages) if mine.read and table is mine.table else (table, [])
    views: dict[str, tuple[str, Callable[[Chosen], None]]] = {
        "compare": (tr("Compare"), leaderboard.show),
        "tuning": (tr("Tuning"), tuning.show),
        "mistakes": (tr("Mistakes"), mistakes.show),
        "columns": (tr("What matters"), weights.show),
        "pipeline": (tr("Pipeline"), diagram.show),
        "test": (tr("Final test"), trial.show),
        "predict": (tr("Predict new rows"), use.show),
        "home": (tr("Take it home"), take_home.show),
    }
    view, show_view = lesson.open_view(views)
    above, body, acts = (lesson.stage.container(gap="xsmall") for _ in range(3))
    survey, plan = choices.choose_plan(lesson, table, read, stages)
    listed = problems.left_out(survey, plan)
    try:
        with lesson.waiting(tr("Looking at every row…"), slow=choices.is_large(table)):
            study = bench().study(table, plan, lambda: problems.pose(survey, plan))
    except InputError:
        with acts:
            choices.show_acts(table, listed)
        raise
    if view == "compare":
        with acts:
            choices.show_acts(table, [*listed, *study.problem.acts])
    names = choices.choose_models(lesson, study.problem)
    score = choices.choose_score(lesson, study.problem)
    comparison = study.compare(names)
    with above:
        busy = _show_work(study, comparison, names)
    lesson.report(_troubles(comparison))
    if not comparison.results:
        return
    titles = {name: tr(study.problem.models[name].name) for name in names}
    best = lesson.cached(judge, comparison, score).best
    name = lesson.side.choice("model", tr("Model to look into"), titles, default=best)
    settled = name in comparison.results and (not busy or settings.text("model") == name)
    if view in ("compare", "tuning") or settled:
        below, lesson.stage = lesson.stage, body
        chosen = Chosen(lesson, table, study, comparison, name, score)
        with body:
            show_view(chosen)
        lesson.stage = below
        if view == "compare":
            with below:
                leaderboard.show_table_of(chosen)
    elif not busy:
        raise InputError("{model} has no result. Choose another model.", model=titles[name])


def _show_work(study: Study, comparison: Comparison, names: Sequence[str]) -> bool:
    """The comparison's progress. True while it runs."""
    job, missing = study.job, [name for name in names if name not in comparison.outcomes]
    if job is None or not missing:
        return False
    if job.error:
        study.pause()
        raise job.error
    if job.stopped:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(tr("Stopped. Models still to compare: {count}.", count=len(missing)))
            st.button(tr("Continue"), on_click=study.pause)
        return False
    text = tr("Cross-validating {model}…", model=tr(study.problem.models[missing[0]].name))
    tasks = len(study.problem.folds) * (len(study.asked) + 1)
    show_progress(job, text, tasks=tasks, news=len(study.asked) - len(missing))
    return True


def _troubles(comparison: Comparison) -> list[Notice]:
    notices = []
    for name, outcome in comparison.outcomes.items():
        model = tr(comparison.problem.models[name].name)
        if isinstance(outcome, Failure):
            values = {"model": model, "cause": outcome.cause}
            notices.append(Notice("{model} failed: {cause}", level="warning", **values))
        elif not outcome.converged:
            notices.append(Notice("{model} stopped before its fit had quite settled.", model=model))
    return notices
