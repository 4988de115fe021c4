"""The test set: closed until the visitor opens it for one model."""

import math

import pandas as pd
import streamlit as st

from core.data.dataset import Dataset
from core.data.tables import Table
from core.workbench.final import Trial, open_test
from core.workbench.plan import Plan
from core.workbench.problem import Problem
from core.workbench.scoring import SCORES
from core.workbench.splits import TEST
from pages.models import words
from pages.models.bench import Chosen
from ui import formats
from ui.grids import show_grid
from ui.language import tr


def openings(problem: Problem) -> list[tuple[int, Plan, str]]:
    """Each table, plan and model that has met a test set of this file and target."""
    file = problem.survey.lineage.files[0]
    key = file.name if isinstance(file, Table) else id(file), problem.target.name
    return st.session_state.setdefault("tested", {}).setdefault(key, [])


def opening(table: Dataset, problem: Problem, name: str) -> tuple[int, Plan, str]:
    return id(table), problem.plan, name


def tested_models(chosen: Chosen) -> list[str]:
    problem, opened = chosen.problem, openings(chosen.problem)
    return [name for name in problem.models if opening(chosen.table, problem, name) in opened]


def show(chosen: Chosen) -> None:
    problem, name, best = chosen.problem, chosen.name, chosen.result.best
    opened, this = openings(problem), opening(chosen.table, problem, name)
    if any(other != this for other in opened):
        st.warning(
            tr(
                "You have seen a test score for another model or other settings. Whatever you "
                "choose because of it will score a little too well here."
            ),
            icon=":material/warning:",
        )
    if this not in opened:
        st.markdown(
            tr(
                "**{rows:,} rows** have taken no part in fitting, tuning or ranking. Settle on a "
                "model first, then open them once: they tell how it will do on new rows.",
                rows=int((problem.parts == TEST).sum()),
            )
        )
        label = tr("Open the test set for {model}", model=chosen.title)
        st.button(
            label, type="primary", icon=":material/lock_open:", on_click=opened.append, args=(this,)
        )
        return
    trial = chosen.study.follow_up(
        ("test", name),
        tr("Testing {model}…", model=chosen.title),
        lambda job: open_test(problem, name, best, job.run),
        tasks=3,
    )
    if trial:
        st.success(
            tr(
                "On {rows:,} unseen rows, {model} has {score} {value}. Guessing gets {guess}.",
                rows=trial.rows,
                model=chosen.title,
                score=tr(SCORES[chosen.score].name),
                value=words.score(chosen.score, trial.scores[chosen.score]),
                guess=words.score(chosen.score, trial.baseline[chosen.score]),
            ),
            icon=":material/lock_open:",
        )
        show_grid(_table(chosen, trial), hide_index=True)
        note = tr(
            "The model was fitted on all the other rows. An interval is from resampling the test "
            "rows. A score is undefined where it would divide by zero."
        )
        st.text(formats.sentences(note, words.counted_classes(problem)))


def _table(chosen: Chosen, trial: Trial) -> pd.DataFrame:
    def interval(score: str) -> str:
        low, high = trial.intervals[score]
        ends = f"{words.score(score, low)} … {words.score(score, high)}"
        return ends if math.isfinite(low + high) and low < high else tr("too few rows to tell")

    return pd.DataFrame(
        {
            tr("Measure"): tr(SCORES[score].name),
            tr("Test"): words.score(score, value),
            tr("95% interval"): interval(score),
            tr("Cross-validation"): words.with_spread(score, chosen.result.validation[score]),
            tr("Guessing"): words.score(score, trial.baseline[score]),
        }
        for score, value in trial.scores.items()
    )
