"""Where the chosen model goes wrong, on rows that it had not seen."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.arrays import sample_rows
from core.data.dataset import Dataset, distinct_names
from core.workbench.compare import Comparison
from core.workbench.mistakes import Mistakes, find_mistakes, prediction_table
from core.workbench.problem import Problem
from pages.models.bench import Chosen
from ui import formats, my_data, palette
from ui.grids import show_table
from ui.language import tr
from ui.lesson import PREDICTED
from ui.outcome_panels import MOST_LABELLED, class_grid
from ui.player.axes import Axis, shortened, span
from ui.player.panel import MOST_POINTS, Panel
from ui.player.scene import Scene

_HEIGHT = 360


def show(chosen: Chosen) -> None:
    lesson, problem = chosen.lesson, chosen.problem
    found = lesson.cached(find_mistakes, problem, chosen.result)
    lesson.play(matrix_scene if found.matrix else residual_scene, problem, found, chosen.title)
    with st.container(key="suited", horizontal=True, vertical_alignment="center"):
        if found.matrix:
            _offer_lessons(chosen)
    st.subheader(tr("The worst-predicted rows"), anchor=False)
    show_table(_rows(problem, found, found.worst), hide_index=True)
    label = tr("Download every out-of-fold prediction")
    lesson.download(label, "out-of-fold.csv", lambda: _rows(problem, found, np.argsort(found.rows)))


def _offer_lessons(chosen: Chosen) -> None:
    table = chosen.lesson.cached(_predictions, chosen.comparison, chosen.name, chosen.score)
    my_data.mine().predictions = table
    target, first_score = chosen.problem.target, len(chosen.comparison.results) + 1
    confusion = {"data": PREDICTED, "actual": "0", "predicted": "1"}
    roc = {"data": PREDICTED, "label": "0"}
    if target.width == 2:
        roc |= {"positive": str(target.positive), "score": str(first_score)}
    st.markdown(tr("Open these predictions in:"))
    st.page_link(chosen.lesson.page("confusion"), query_params=confusion)
    st.page_link(chosen.lesson.page("roc"), query_params=roc)


def _predictions(comparison: Comparison, chosen: str, score: str) -> Dataset:
    problem, order = comparison.problem, dict.fromkeys([chosen, *comparison.ranked(score)])
    fields = {"model": "{model}", "level": "{level}"}
    return prediction_table(
        problem,
        {tr(problem.models[name].name): comparison.results[name] for name in order},
        actual=tr("Actual"),
        predicted=tr("{model}: prediction", **fields),
        chance=tr("{model}: probability of {level}", **fields),
    )


def _rows(problem: Problem, found: Mistakes, places: np.ndarray) -> pd.DataFrame:
    target, rows = problem.target, found.rows[places]
    front = {
        tr("Row"): rows + 1,
        tr("Actual"): target.labels(found.actual[places]),
        tr("Predicted"): target.labels(found.predicted[places]),
    }
    if found.chance is None:
        front[tr("Actual − predicted")] = found.residuals[places]
    else:
        front[tr("Probability of the actual class")] = found.chance[places].round(4)
    rest = problem.survey.lineage.table.frame.iloc[rows].drop(columns=target.name)
    names = distinct_names(list(front), taken=rest.columns)
    return pd.concat([pd.DataFrame(front, rest.index).set_axis(names, axis=1), rest], axis=1)


def matrix_scene(problem: Problem, found: Mistakes, model: str) -> Scene:
    matrix = found.matrix
    assert matrix is not None
    assert found.chance is not None
    counts, edges = np.histogram(found.chance, 20, (0, 1))
    x = Axis(tr("Probability of the actual class"), (-0.02, 1.02))
    sureness = Panel(tr("How sure it was"), x, Axis(tr("Rows"), (0, 1.05 * counts.max())))
    sureness.boxes(edges[:-1] + 0.003, 0, edges[1:] - 0.003, counts, color=palette.VALIDATION)
    verdict = tr("{model} gets every validation row right.", model=model)
    if mistake := matrix.commonest_mistake:
        verdict = tr(
            "{model} is right on {share} of the rows. Its commonest mistake is to take “{actual}” "
            "for “{predicted}”: {count:,} of them.",
            model=model,
            share=formats.percent(matrix.accuracy),
            actual=shortened(matrix.levels[mistake[0]], 30),
            predicted=shortened(matrix.levels[mistake[1]], 30),
            count=matrix.counts[mistake],
        )
    size = len(matrix.levels)
    return Scene(
        [class_grid(matrix, "counts", tr("Confusion matrix")), sureness],
        verdict=verdict,
        caption=tr("Each row's prediction comes from a model that never saw it."),
        height=_HEIGHT if size <= MOST_LABELLED else 12 * size + 250,
    )


def residual_scene(problem: Problem, found: Mistakes, model: str) -> Scene:
    drawn, name = sample_rows(len(found.rows), MOST_POINTS), shortened(problem.target.label, 30)
    actual, predicted, residuals = (
        v[drawn] for v in (found.actual, found.predicted, found.residuals)
    )
    ends = span(actual, predicted)
    x = Axis(tr("Predicted {name}", name=name), ends)
    both = Panel(tr("Actual against predicted"), x, Axis(name, ends))
    left = Panel(tr("Residuals"), x, Axis(tr("Actual − predicted"), span(residuals, -residuals)))
    hover = [tr("Row {row}", row=row + 1) for row in found.rows[drawn]]
    style: dict[str, Any] = {"color": palette.VALIDATION, "size": 5, "opacity": 0.6, "hover": hover}
    both.line(ends, ends, color=palette.TRUTH, dash="dash", width=1.5)
    both.points(predicted, actual, **style)
    left.cursor(y=0, color=palette.TRUTH, dash="dash")
    left.points(predicted, residuals, **style)
    half, most = found.typical_errors
    verdict = tr(
        "{model} is within {half} on half of the rows, and within {most} on nine in ten. A bend "
        "or a fan in the residuals would mean a pattern that it misses.",
        model=model,
        half=formats.number(half),
        most=formats.number(most),
    )
    caption = formats.sentences(
        tr("Each row's prediction comes from a model that never saw it."),
        formats.sample_note(len(drawn), len(found.rows)),
    )
    return Scene([both, left], verdict=verdict, caption=caption, height=_HEIGHT)
