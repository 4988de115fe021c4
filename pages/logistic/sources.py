"""The controls that say what to predict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.classification import glm_study, logistic_models
from core.classification import plane as planes
from core.classification.glm_study import Outcomes
from core.data import columns
from core.data.dataset import Dataset
from core.regression.points import likely_y
from ui import plane_source
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_source import PlaneSource


def classes(lesson: Lesson, data: str | Dataset, **defaults: Any) -> PlaneSource:
    """`defaults` are for simulated points."""
    if isinstance(data, str):
        return plane_source.simulated(lesson, **defaults)
    return plane_source.tabled(lesson, data, most_rows=logistic_models.MOST_ROWS)


def two_classes(lesson: Lesson, data: str | Dataset, **defaults: Any) -> PlaneSource:
    source = classes(lesson, data, **defaults)
    plane = source.plane
    positive = _positive(
        lesson, plane.levels, lesson.cached(logistic_models.likely_positive, plane)
    )
    rest = tr("not {name}", name=positive)
    return replace(source, plane=lesson.cached(planes.one_against_rest, plane, positive, rest))


def outcomes(lesson: Lesson, data: str | Dataset) -> tuple[Outcomes, str, Mapping[str, str]]:
    """With the name of x, and that of each family's y."""
    side = lesson.side
    kinds = {"linear": tr("An amount"), "logistic": tr("Yes or no"), "poisson": tr("A count")}
    if isinstance(data, str):
        slope = side.slider(
            "slope", tr("True slope of the score"), -1.5, 1.5, default=1.0, step=0.1
        )
        seed = side.seed(tr("Draw new points"))
        return lesson.cached(glm_study.simulate_outcomes, slope=slope, seed=seed), "x", kinds

    def pick(setting: str, label: str, among: Sequence[str], default: str) -> str:
        return side.pick(setting, label, list(data.frame.columns), among=among, default=default)

    labels = lesson.cached(plane_source.require_plane, data)
    label = pick(
        "label", kinds["logistic"], labels, lesson.cached(planes.likely_label, data, labels)
    )
    numbers = [name for name in columns.number_columns(data) if name != label]
    x = pick(
        "x1", tr("From (x)"), numbers, lesson.cached(planes.likely_axes, data, label, numbers)[0]
    )
    numbers = [name for name in numbers if name != x]
    amount = pick("amount", kinds["linear"], numbers, lesson.cached(likely_y, data, numbers))
    names = {"linear": amount, "logistic": label}
    if counts := lesson.cached(glm_study.count_columns, data, numbers):
        names["poisson"] = pick("count", kinds["poisson"], counts, counts[0])
    found = lesson.cached(columns.take_classes, data, label)
    likely = found.levels[lesson.cached(columns.likely_positive, found)]
    positive = _positive(lesson, found.levels, likely)
    taken = lesson.cached(glm_study.take_outcomes, data, x, names, positive=positive)
    return taken, x, names | {"logistic": f"{label} = {positive}"}


def _positive(lesson: Lesson, levels: Sequence[str], likely: str) -> str:
    """Between two classes the choice only mirrors the picture, so it folds away."""
    controls = lesson.side if len(levels) > 2 else lesson.more
    return controls.pick("positive", tr("Positive class"), levels, default=likely)
