"""Polynomial overfitting: sweep the degree."""

from core.data import columns
from core.data.dataset import Dataset, Kind
from core.regression import degrees
from core.regression.points import Points, simulate_points, split_points
from pages.overfitting import figures
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "wiggle": {"degree": 20},
    "more-data": {"size": 1000, "degree": 20},
    "no-noise": {"noise": 0, "degree": 20},
}


def show(lesson: Lesson) -> None:
    data = lesson.data({"simulated": tr("Simulated points")}, ["penguins", "diabetes", "cancer"])
    if isinstance(data, str):
        points, axes, seed = _simulated(lesson)
    else:
        points, axes, seed = _from_table(lesson, data)
    folds = lesson.more.slider("folds", tr("Cross-validation folds"), 2, 10, default=5)
    study = lesson.cached(degrees.study_degrees, points, folds=folds, seed=seed)
    lesson.play(figures.degree_scene, points, study, axes)


def _simulated(lesson: Lesson) -> tuple[Points, figures.Names, int]:
    side = lesson.side
    truths = {
        "wave": tr("Sine wave"),
        "line": tr("Straight line"),
        "parabola": tr("Parabola"),
        "peak": tr("Sharp peak"),
        "step": tr("Step"),
    }
    truth = side.choice("truth", tr("True function"), truths)
    sizes = [8, 10, 15, 20, 30, 50, 100, 200, 500, 1000]
    size = side.steps("size", tr("Training points"), sizes, default=30)
    noise = side.slider("noise", tr("Noise"), 0.0, 1.0, default=0.3, step=0.05)
    seed = side.seed(tr("Draw new points"))
    points = lesson.cached(simulate_points, truth, size=size, noise=noise, seed=seed)
    return points, figures.Names("x", "y"), seed


def _from_table(lesson: Lesson, data: Dataset) -> tuple[Points, figures.Names, int]:
    side, names = lesson.side, list(data.frame.columns)
    inputs = columns.number_columns(data, least=2, dates=True)
    outputs = columns.number_columns(data)
    likely = columns.likely_target(data, outputs)
    y = side.pick("y", tr("Predict (y)"), names, among=outputs, default=likely)
    inputs = [name for name in inputs if name != y]
    likely = columns.most_related(data, lesson.cached(columns.column_values, data, y), inputs)
    x = side.pick("x", tr("From (x)"), names, among=inputs, default=likely)
    seed = side.seed(tr("Split the rows again"))
    numbers = lesson.cached(columns.take_numbers, data, [x, y])
    lesson.report(numbers.notices)
    points = lesson.cached(split_points, numbers, seed=seed)
    return points, figures.Names(x, y, dates=data.kinds[x] is Kind.DATE), seed
