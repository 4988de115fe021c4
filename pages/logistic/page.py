"""Logistic regression: train it, widen it to many classes, bend it, and meet its family."""

from core.classification import glm
from core.classification.glm_study import study_links
from core.classification.logistic_growth import grow_weights
from core.classification.logistic_penalty import MAX_DEGREE
from core.classification.logistic_training import batch_steps, stochastic_steps, train_logistic
from core.classification.softmax import softmax_objective, train_softmax
from core.data.dataset import Dataset
from pages.logistic import (
    curved_view,
    family_view,
    growth_view,
    softmax_view,
    sources,
    training_view,
)
from ui import settings
from ui.code_box import show_code
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_source import require_plane
from ui.player.mount import Pointer

EXPERIMENTS = {
    "one-point": {"method": "stochastic", "step": 100},
    "rings": {"view": "curved", "shape": "rings", "noise": 0.2, "degree": 2},
    "endless": {"view": "separable"},
}
_RATES = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0]
_PENALTIES = [0.001, 0.01, 0.1, 1.0, 10.0, 100.0]
_SLOW_ROWS = 5000


def require_columns(data: Dataset) -> None:
    require_plane(data)


def show(lesson: Lesson) -> None:
    views = {
        "training": (tr("Train a boundary"), _training),
        "softmax": (tr("Many classes: softmax"), _softmax),
        "curved": (tr("Curved boundaries"), _curved),
        "separable": (tr("Separable classes"), _separable),
        "family": (tr("One family of models"), _family),
    }
    view, show_view = lesson.open_view(views)
    made = {} if view == "softmax" else {"simulated": tr("Simulated points")}  # it opens on iris
    data = lesson.data(made, ["iris", "penguins", "wine", "cancer"])
    slow = not isinstance(data, str) and len(data.frame) > _SLOW_ROWS
    with lesson.waiting(tr("Training the model…"), slow=slow):
        show_view(lesson, data)


def _training(lesson: Lesson, data: str | Dataset) -> None:
    method = lesson.side.choice(
        "method",
        tr("Each step learns from"),
        {"batch": tr("All points"), "stochastic": tr("One point")},
        buttons=True,
        resets=["step"],
        help=tr("A batch step reads all the training points. A stochastic step reads one."),
    )
    source = sources.two_classes(lesson, data, shape="clouds", noise=0.35)
    rate = lesson.more.steps("rate", tr("Learning rate α"), _RATES, default=1.0, resets=["step"])
    training = lesson.cached(
        train_logistic, source.plane, stochastic=method == "stochastic", rate=rate, seed=source.seed
    )
    lesson.report(training.best.notices)
    lesson.play(training_view.training_scene, source.plane, training, source.frame)
    show_code(lesson, stochastic_steps if method == "stochastic" else batch_steps, glm.gradient)


def _softmax(lesson: Lesson, data: str | Dataset) -> None:
    source = sources.classes(lesson, data)
    penalty = lesson.more.steps(
        "shrink", tr("Penalty λ"), _PENALTIES, default=1.0, resets=["round"]
    )
    training = lesson.cached(train_softmax, source.plane, penalty=penalty)
    lesson.report(training.notices)

    def ask(pointer: Pointer) -> dict[str, object]:
        return {"star": source.frame.grid().to_shares([pointer.x, pointer.y])}

    place = settings.numbers("star", 0, 1)
    lesson.play(
        softmax_view.softmax_scene, source.plane, training, source.frame, place, on_pointer=ask
    )
    show_code(lesson, softmax_objective, train_softmax)


def _curved(lesson: Lesson, data: str | Dataset) -> None:
    degree = lesson.side.slider("degree", tr("Degree"), 1, MAX_DEGREE, default=6)
    source = sources.two_classes(lesson, data, shape="moons")
    lesson.play(curved_view.curved_scene, source.plane, degree, source.frame)


def _separable(lesson: Lesson, data: str | Dataset) -> None:
    penalty = lesson.side.steps(
        "penalty", tr("Penalty λ"), [0.0, *_PENALTIES], default=0.0, resets=["newton"]
    )
    source = sources.two_classes(lesson, data, shape="clouds", size=30, noise=0.25)
    growth = lesson.cached(grow_weights, source.plane, penalty=penalty)
    lesson.play(growth_view.growth_scene, source.plane, growth, source.frame)
    show_code(lesson, glm.newton)


def _family(lesson: Lesson, data: str | Dataset) -> None:
    outcomes, x, names = sources.outcomes(lesson, data)
    study = lesson.cached(study_links, outcomes)
    lesson.report(study.notices)
    lesson.play(family_view.family_scene, outcomes, study, x, names)
