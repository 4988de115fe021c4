"""Which columns the chosen model leans on, and a linear model's coefficients."""

import numpy as np
import pandas as pd
import streamlit as st

from core.data.dataset import distinct_names
from core.workbench.anatomy import Coefficients, Feature, coefficients_of
from core.workbench.importance import importances
from core.workbench.models import BASELINE
from core.workbench.problem import Problem
from pages.models import words
from pages.models.bench import Chosen
from ui import formats, palette
from ui.grids import show_grid
from ui.language import tr
from ui.player.axes import STILL, Axis, shortened, span, text_width
from ui.player.panel import Panel
from ui.player.scene import Scene

_MOST_BARS = 15


def show(chosen: Chosen) -> None:
    lesson, problem, name, result = chosen.lesson, chosen.problem, chosen.name, chosen.result
    baseline = chosen.comparison.results[BASELINE]
    with st.container():
        rises = chosen.study.follow_up(
            ("importance", name),
            tr("Shuffling each column in turn…"),
            lambda job: importances(problem, name, result, baseline, job.run),
            tasks=len(problem.folds),
            long=False,
        )
    if rises is not None:
        lesson.play(importance_scene, rises, chosen.title)
    st.subheader(tr("Coefficients"), anchor=False)
    if not problem.models[name].linear:
        st.caption(tr("{model} has none. Choose a linear model to see them.", model=chosen.title))
    elif model := chosen.fitted():
        found = lesson.cached(coefficients_of, problem, model)
        table = lesson.cached(_table, problem, found)
        st.text(_meaning(problem))
        numbers = st.column_config.NumberColumn(format="%.5g")
        config = dict.fromkeys(table.columns[2:], numbers)
        show_grid(table, hide_index=True, column_config=config)
        lesson.download(tr("Download the coefficients"), "coefficients.csv", lambda: table)


def importance_scene(rises: pd.DataFrame, model: str) -> Scene:
    top = 100 * rises.iloc[:, :_MOST_BARS]
    names, rows, means = [shortened(n, 28) for n in top], np.arange(top.shape[1]), top.mean()
    x = Axis(tr("Rise in squared error, % of the baseline's"), span(top, [0]))
    ticks = dict(zip(rows.tolist(), names, strict=True))
    y = Axis(
        "", (max(len(rows), 5) - 0.5, -0.5), ticks=ticks, room=text_width(names) + 14, extra=STILL
    )
    panel = Panel(tr("Permutation importance"), x, y)
    panel.boxes(0, rows - 0.33, means, rows + 0.33, color=palette.tint(palette.VALIDATION, 0.55))
    panel.segments(top.min(), rows, top.max(), rows, color=palette.INK, width=1.2)
    panel.cursor(x=0, color=palette.TRUTH, width=1)
    verdict = tr("No single column matters to {model} in every fold.", model=model)
    if top.iloc[:, 0].min() > 0:
        verdict = tr(
            "{model} leans most on {name}: with that column shuffled, its error grows the most.",
            model=model,
            name=shortened(top.columns[0], 40),
        )
    caption = tr(
        "Bars are means, and lines the range of the folds. Columns that say the same thing cover "
        "for each other, so each can look unimportant. Important does not mean a cause."
    )
    if rises.shape[1] > _MOST_BARS:
        rest = tr(
            "Columns that matter less are not shown: {count:,}.", count=rises.shape[1] - _MOST_BARS
        )
        caption = formats.sentences(caption, rest)
    return Scene([panel], verdict=verdict, caption=caption, height=max(250, 80 + 22 * len(rows)))


def _meaning(problem: Problem) -> str:
    target = problem.target
    if target.width > 2:
        return tr("Each adds to a class's score. Softmax turns the scores into probabilities.")
    if target.levels:
        level = target.levels[target.positive]
        return tr("Each adds to the log odds of “{level}”, other things being equal.", level=level)
    return tr("Each adds to the predicted {name}, other things being equal.", name=target.label)


def _table(problem: Problem, found: Coefficients) -> pd.DataFrame:
    order = np.argsort(-np.abs(found.effects).max(axis=0), kind="stable")
    features = [found.features[at] for at in order]

    def unit(feature: Feature) -> str:
        if reference := found.references.get(feature.column):
            return tr("compared with {level}", level=words.feature(reference))
        return {"gap": tr("if so"), "word": tr("per unit of TF-IDF")}.get(
            feature.kind, tr("per unit")
        )

    front = {
        tr("Term"): [tr("Intercept"), *map(words.feature, features)],
        tr("Counted"): ["", *map(unit, features)],
    }
    outputs = problem.target.levels if problem.target.width > 2 else [tr("Coefficient")]
    values = np.column_stack([found.intercepts, found.values[:, order]])
    columns = dict(zip(distinct_names(outputs, taken=front), values, strict=True))
    if len(outputs) == 1:
        scaled = [f.kind in ("number", "term", "date") for f in features]
        per_deviation = np.where(scaled, found.effects[0, order], np.nan)
        columns[tr("Per standard deviation")] = np.append(np.nan, per_deviation)
    return pd.DataFrame(front | columns)
