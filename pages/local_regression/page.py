"""Locally weighted regression: a new line for every query point."""

from core.regression.local_bandwidths import study_bandwidths
from core.regression.local_lines import fit_lines, weigh
from pages.local_regression import bandwidth_view, query_view
from ui import curve_source
from ui.code_box import show_code
from ui.curve_source import simulated, tabled
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "narrow": {"view": "bandwidth", "bandwidth": 0.5},
    "wide": {"bandwidth": 200, "query": 100},
    "more-data": {"view": "bandwidth", "size": 1000},
}


require_columns = curve_source.require_columns


def show(lesson: Lesson) -> None:
    data = lesson.data({"simulated": tr("Simulated points")}, ["penguins", "diabetes"])
    view = lesson.tabs({"query": tr("Trace the curve"), "bandwidth": tr("Choose a bandwidth")})
    source = simulated(lesson, size=50) if isinstance(data, str) else tabled(lesson, data)
    points, frame = source.points, source.frame
    folds = lesson.more.slider("folds", tr("Cross-validation folds"), 2, 10, default=5)
    with source.patience(lesson):
        study = lesson.cached(study_bandwidths, points, folds=folds, seed=source.seed)
    lesson.report(study.notices)
    if view == "bandwidth":
        lesson.play(bandwidth_view.bandwidth_scene, points, study, frame, on_pointer=source.edit)
        return
    percents = study.percents.tolist()
    percent = lesson.side.steps(
        "bandwidth",
        tr("Bandwidth, % of x's range"),
        percents,
        default=percents[study.chosen],
        help=tr("How far the weights reach. It starts at cross-validation's choice."),
    )
    stop = percents.index(percent)
    lesson.play(query_view.query_scene, points, study, stop, frame, on_pointer=source.edit)
    show_code(lesson, fit_lines, weigh)
