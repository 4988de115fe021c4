"""Polynomial overfitting: see it, take it apart, and cure it."""

from core.errors import InputError
from core.listings import overfitting as listings
from core.regression import bias_variance, degrees, learning_curve
from core.regression.degrees import DegreeStudy
from pages.overfitting import bias_view, degree_view, equation_view, learning_view, ridge_view
from pages.overfitting.drawing import OPENING_DEGREE
from ui import curve_source, settings
from ui.code_box import show_code
from ui.curve_source import Source, simulated, tabled
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "wiggle": {"degree": 20},
    "more-data": {"size": 1000, "degree": 20},
    "no-noise": {"noise": 0, "degree": 20},
    "average": {"view": "bias", "degree": 12},
    "stiff": {"view": "data", "degree": 1, "rows": 1000},
    "penalty": {"view": "ridge", "degree": 20},
}


require_columns = curve_source.require_columns


def show(lesson: Lesson) -> None:
    data = lesson.data({"simulated": tr("Simulated points")}, ["penguins", "diabetes", "cancer"])
    views = {
        "degree": (tr("Choose a degree"), _degree),
        "bias": (tr("Bias and variance"), _bias),
        "data": (tr("Cure: more data"), _more_data),
        "ridge": (tr("Cure: a penalty"), _ridge),
        "equation": (tr("Equation and scores"), _equation),
    }
    view, show_view = lesson.open_view(views)
    if isinstance(data, str):
        source = simulated(lesson, growing=view == "data", editable=view not in ("bias", "data"))
    else:
        source = tabled(lesson, data)
    with source.patience(lesson):
        show_view(lesson, source)


def _degree(lesson: Lesson, source: Source) -> None:
    study = _study(lesson, source, folds=_folds(lesson))
    degree = lesson.play(
        degree_view.degree_scene, source.points, study, source.frame, on_pointer=source.edit
    )
    show_code(
        lesson, script=lambda: listings.degree_script(_origin(source), study, int(degree or 0))
    )


def _bias(lesson: Lesson, source: Source) -> None:
    if source.recipe:
        bundle = lesson.cached(bias_variance.simulate_bundle, **source.recipe)
    else:
        top = _study(lesson, source).fits.max_degree
        bundle = lesson.cached(
            bias_variance.bootstrap_bundle, source.points, max_degree=top, seed=source.seed
        )
    lesson.report(bundle.notices)
    lesson.play(bias_view.bias_scene, source.points, bundle, source.frame)
    show_code(
        lesson, bias_variance.simulate_bundle if source.recipe else bias_variance.bootstrap_bundle
    )


def _more_data(lesson: Lesson, source: Source) -> None:
    study = _study(lesson, source)
    degree = _fixed_degree(lesson, study)
    growth = lesson.cached(learning_curve.grow_training_set, source.points, study, seed=source.seed)
    curve = lesson.cached(learning_curve.learning_curve, growth, study, degree)
    rows = lesson.play(
        learning_view.learning_scene, source.points, study, growth, curve, source.frame
    )
    size = int(rows or len(growth.order))
    show_code(
        lesson, script=lambda: listings.growth_script(_origin(source), growth.order, size, degree)
    )


def _ridge(lesson: Lesson, source: Source) -> None:
    study = _study(lesson, source, folds=_folds(lesson))
    degree = _fixed_degree(lesson, study)
    points, frame = source.points, source.frame
    split = lesson.cached(degrees.condense_split, points)
    penalty = lesson.play(
        ridge_view.ridge_scene, points, split, study, degree, frame, on_pointer=source.edit
    )
    show_code(
        lesson, script=lambda: listings.degree_script(_origin(source), study, degree, penalty or 0)
    )


def _equation(lesson: Lesson, source: Source) -> None:
    points, frame, study = source.points, source.frame, _study(lesson, source)
    report = lesson.cached(equation_view.report_degrees, points, study, frame)
    degree = lesson.play(
        equation_view.equation_scene, points, study, report, frame, on_pointer=source.edit
    )
    label = tr("Download every degree's equation and scores")
    lesson.download(label, "polynomials.csv", lambda: equation_view.report_table(report, frame))
    show_code(lesson, script=lambda: listings.scores_script(_origin(source), int(degree or 0)))


def _origin(source: Source) -> listings.Origin:
    edited = any(map(settings.text, curve_source.EDITS))
    return listings.Origin(source.points, source.seed, None if edited else source.recipe)


def _folds(lesson: Lesson) -> int:
    return lesson.more.slider("folds", tr("Cross-validation folds"), 2, 10, default=5)


def _study(lesson: Lesson, source: Source, *, folds: int = 5) -> DegreeStudy:
    study = lesson.cached(degrees.study_degrees, source.points, folds=folds, seed=source.seed)
    lesson.report(study.notices)
    return study


def _fixed_degree(lesson: Lesson, study: DegreeStudy) -> int:
    """The degree as a control, for the views that sweep something else."""
    top = study.fits.max_degree
    if top == 0:
        raise InputError("All the training points have the same x. Choose another column for x.")
    return lesson.side.slider("degree", tr("Degree"), 0, top, default=min(OPENING_DEGREE, top))
