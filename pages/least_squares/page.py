"""Least squares: why squares, how they are minimised, and what else could be."""

from dataclasses import replace

from core.data import columns
from core.data.dataset import Dataset
from core.regression import outlier_pull
from core.regression.coefficient_profile import Profile, profile_last
from core.regression.normal_equation import normal_equation
from core.regression.observations import at_most, simulate_houses
from pages.least_squares import (
    equation_view,
    loss_view,
    outlier_view,
    plane_view,
    scores_view,
    slope_view,
)
from ui import settings
from ui.language import tr
from ui.lesson import Lesson
from ui.line_source import Named, choose_data, choose_rows
from ui.player.mount import Pointer

EXPERIMENTS = {
    "peak": {"slope": profile_last(simulate_houses()).best},
    "rooms": {"view": "plane"},
    "twin": {"view": "equation", "twin": True},
    "shift": {"view": "scores", "shift": 130},
    "too-right": {"view": "losses", "f": 3},
    "outlier": {"view": "outlier"},
}
_IN_THE_DATAS_UNITS = ("slope", "second", "lambda", "shift", "height")
_OUTLIER_ACROSS = 0.05


def require_columns(data: Dataset) -> None:
    columns.number_columns(data, least=2)


def show(lesson: Lesson) -> None:
    views = {
        "slope": (tr("Squares and likelihood"), _slope),
        "plane": (tr("Two features"), _plane),
        "equation": (tr("Normal equation"), _equation),
        "scores": (tr("Scores of a fit"), _scores),
        "losses": (tr("Other losses"), _losses),
        "outlier": (tr("An outlier"), _outlier),
    }
    _, show_view = lesson.open_view(views)
    show_view(lesson)


def _slope(lesson: Lesson) -> None:
    rows = _rows(lesson, choose_data(lesson))
    lesson.play(slope_view.slope_scene, rows, _profile(lesson, rows, "slope"))


def _plane(lesson: Lesson) -> None:
    data = choose_data(lesson)
    if isinstance(data, Dataset):
        columns.number_columns(data, least=3)
    rows = _rows(lesson, data, two=True)
    lesson.play(plane_view.plane_scene, rows, _profile(lesson, rows, "second"))


def _equation(lesson: Lesson) -> None:
    data = choose_data(lesson)
    twin = lesson.side.toggle(
        "twin",
        tr("Add a collinear column, 2x₁"),
        help=tr("A column is collinear when it can be computed as a weighted sum of the others."),
    )
    rows = _rows(lesson, data, two=True)
    system = lesson.cached(normal_equation, rows.data, twin=twin)
    lesson.play(equation_view.equation_scene, system, rows.names, twin)


def _scores(lesson: Lesson) -> None:
    lesson.play(scores_view.scores_scene, _rows(lesson, choose_data(lesson)))


def _losses(lesson: Lesson) -> None:
    tolerance = lesson.side.slider("t", tr("Tolerance t"), 0.1, 2.0, default=0.5, step=0.1)
    lesson.play(loss_view.loss_scene, tolerance)


def _outlier(lesson: Lesson) -> None:
    rows = _rows(lesson, choose_data(lesson))
    few = lesson.cached(at_most, rows.data, outlier_pull.MOST_ROWS)
    lesson.report(few.notices)

    def place(pointer: Pointer) -> dict[str, object]:
        across, height = outlier_pull.place_outlier(few, pointer.x, pointer.y)
        return {"across": across, "height": height}

    given = settings.number("across", 0, 1)
    across = _OUTLIER_ACROSS if given is None else given
    lesson.play(outlier_view.outlier_scene, replace(rows, data=few), across, on_pointer=place)


def _rows(lesson: Lesson, data: str | Dataset, *, two: bool = False) -> Named:
    return choose_rows(lesson, data, two=two, resets=_IN_THE_DATAS_UNITS)


def _profile(lesson: Lesson, rows: Named, setting: str) -> Profile:
    profile = lesson.cached(profile_last, rows.data)
    lesson.side.button(tr("Go to the best fit"), {setting: profile.best}, icon=":material/target:")
    return profile
