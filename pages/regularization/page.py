"""Ridge, lasso and elastic net: sweep λ."""

from contextlib import AbstractContextManager

from streamlit.column_config import NumberColumn

from core.data import columns
from core.data.dataset import Dataset
from core.listings.regularization import Origin, penalty_script
from core.regression import design as designs
from core.regression import penalty_study as studies
from core.regression.coordinate_descent import descend, record_descent, shrink
from core.regression.design import Design
from core.regression.penalty_comparison import compare_penalties
from core.regression.penalty_shapes import likely_pair, penalty_shapes
from core.regression.penalty_study import PenaltyStudy, Split
from core.regression.sparse_truth import simulate_design
from pages.regularization import comparison, descent, equation, parts, paths, shapes
from ui import settings
from ui.code_box import show_code
from ui.controls import Controls
from ui.grids import show_grid
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "weak": {"lambda": 0.1},
    "ridge": {"penalty": "ridge", "lambda": 1000},
    "corner": {"view": "shapes"},
    "twins": {"data": "twins", "view": "compare"},
    "wide": {"data": "wide"},
    "units": {"data": "diabetes", "standardize": False, "lambda": 2000},
}

# Rows, features and noise.
_SIMULATED = {"sparse": (30, 20, 1.5), "twins": (60, 8, 1.5), "wide": (50, 200, 1.0)}
_OF_THE_FEATURES = ["lambda", "first", "second", "step"]
_MUCH_WORK = 2_500_000


def require_columns(data: Dataset) -> None:
    designs.usable_columns(data, columns.number_columns(data)[0])


def show(lesson: Lesson) -> None:
    made = {
        "sparse": tr("Few features matter"),
        "twins": tr("Correlated twins"),
        "wide": tr("More features than rows"),
    }
    data = lesson.data(made, ["diabetes", "penguins", "cancer"])
    view = lesson.tabs(
        {
            "paths": tr("Choose λ"),
            "shapes": tr("Diamond and circle"),
            "compare": tr("Three penalties"),
            "descent": tr("Coordinate descent"),
            "equation": tr("The equation"),
        }
    )
    shares = _shares(lesson, every=view == "compare")
    own = Controls(lesson.side.place.container())  # the open view's, above those of the data
    validates = view not in ("shapes", "descent")
    if isinstance(data, str):
        origin = _simulated(lesson, data)
    else:
        origin = _from_table(lesson, data, validates=validates)
    design = origin.design
    # One pass over the rows, and then the solver, whose work grows with the features alone.
    with _patience(lesson, len(design.y) * len(design.features) + len(design.features) ** 3 // 4):
        split = _split(lesson, design, origin.seed, validates=validates)
        found = [lesson.cached(studies.study_penalty, split, l1_share=share) for share in shares]
    study = found[0]
    lesson.report(design.notices)
    if view == "compare":
        lesson.report(notice for each in found for notice in each.notices)
        matched = lesson.cached(compare_penalties, found, most_features=parts.MOST_BARS)
        lesson.play(comparison.comparison_scene, matched)
        show_code(lesson, compare_penalties)
    elif view == "shapes":
        lesson.play(shapes.shape_scene, study, _pair(lesson, own, study))
        show_code(lesson, penalty_shapes)
    elif view == "descent":
        _descend(lesson, own, study)
    elif view == "equation":
        _equation(lesson, study, origin)
    else:
        value = lesson.play(paths.path_scene, study)
        lesson.report(_including(lesson, study, value).notices)
        _show_script(lesson, origin, study, value or study.simplest)


def _patience(lesson: Lesson, work: int) -> AbstractContextManager[object]:
    return lesson.waiting(tr("Fitting every λ on every fold…"), slow=work >= _MUCH_WORK)


def _shares(lesson: Lesson, *, every: bool) -> list[float]:
    """The lasso's share of the chosen penalty, or of all three."""
    if not every:
        names = {"ridge": tr("Ridge"), "lasso": tr("Lasso"), "elastic": tr("Elastic net")}
        chosen = lesson.side.choice(
            "penalty",
            tr("Kind of penalty"),
            names,
            default="lasso",
            buttons=True,
            resets=["lambda", "step"],
        )
        if chosen != "elastic":
            return [float(chosen == "lasso")]
    share = lesson.side.slider(
        "share",
        tr("Lasso's share in the elastic net, p"),
        0.05,
        0.95,
        default=0.5,
        step=0.05,
    )
    return [1.0, share, 0.0] if every else [share]


def _simulated(lesson: Lesson, sample: str) -> Origin:
    side, (rows, features, noise) = lesson.side, _SIMULATED[sample]
    rows = side.steps(
        "rows", tr("Number of rows"), [10, 20, 30, 50, 60, 100, 200, 1000], default=rows
    )
    counts = [2, 5, 8, 12, 20, 50, 100, 200]
    features = side.steps(
        "features", tr("Number of features"), counts, default=features, resets=["first", "second"]
    )
    twins = None
    if sample == "twins":
        levels = [0, 0.5, 0.8, 0.9, 0.99, 0.999, 1]
        twins = side.steps("twins", tr("Correlation of x1 and x2"), levels, default=0.999)
    noise = side.slider("noise", tr("Noise"), 0.0, 5.0, default=noise, step=0.25)
    relevant = lesson.more.slider("real", tr("Features that matter"), 1, 20, default=4)
    seed = side.seed(tr("Draw new rows"))
    design = lesson.cached(
        simulate_design,
        rows=rows,
        features=features,
        relevant=relevant,
        noise=noise,
        twins=twins,
        seed=seed,
    )
    return Origin(design, "y", seed, noise, twins)


def _from_table(lesson: Lesson, data: Dataset, *, validates: bool) -> Origin:
    names, outputs = list(data.frame.columns), columns.number_columns(data)
    target = lesson.side.pick(
        "y",
        tr("Predict (y)"),
        names,
        among=outputs,
        default=columns.likely_target(data, outputs),
        resets=["x", *_OF_THE_FEATURES],
    )
    usable = designs.usable_columns(data, target)
    chosen = lesson.more.picks(
        "x",
        tr("Columns to predict from"),
        names,
        among=usable,
        default=lesson.cached(designs.likely_columns, data, target),
        resets=_OF_THE_FEATURES,
    )
    lesson.side.place.caption(
        tr(
            "Predicting from {chosen} of {usable} columns. Choose them under More settings.",
            chosen=len(chosen),
            usable=len(usable),
        )
    )
    seed = lesson.side.seed(tr("Shuffle the folds")) if validates else 0
    with _patience(lesson, len(data.frame) * len(chosen)):
        return Origin(lesson.cached(designs.table_design, data, target, chosen), target, seed)


def _split(lesson: Lesson, design: Design, seed: int, *, validates: bool) -> Split:
    folds = 5
    if validates:
        folds = lesson.more.slider("folds", tr("Cross-validation folds"), 2, 10, default=folds)
    standardize = lesson.more.toggle(
        "standardize",
        tr("Standardise before penalising"),
        default=True,
        resets=["lambda"],
        help=tr("Without this, a feature's units decide how hard it is penalised."),
    )
    return lesson.cached(
        studies.split_design, design, folds=folds, seed=seed, standardize=standardize
    )


def _including(lesson: Lesson, study: PenaltyStudy, value: float | None) -> PenaltyStudy:
    """Only a typed λ is worth a place in the cache."""
    return study if value in study.path.lambdas else lesson.cached(studies.including, study, value)


def _pair(lesson: Lesson, own: Controls, study: PenaltyStudy) -> tuple[int, int]:
    names = {str(j): parts.feature_name(f) for j, f in enumerate(study.split.features)}
    likely = [str(j) for j in lesson.cached(likely_pair, study)]
    first = own.choice("first", tr("Feature across"), names, default=likely[0])
    others = {j: name for j, name in names.items() if j != first}
    other = next(j for j in reversed(likely) if j != first)
    second = own.choice("second", tr("Feature upwards"), others, default=other)
    return int(first), int(second)


def _descend(lesson: Lesson, own: Controls, study: PenaltyStudy) -> None:
    typed = settings.number("lambda", *studies.allowed_lambdas(study))
    values = sorted({*study.path.lambdas.tolist(), typed or study.simplest})
    value = own.steps("lambda", tr("Penalty λ"), values, default=study.simplest, resets=["step"])
    steps = lesson.cached(
        record_descent,
        study.path.problem,
        study.leading(parts.MOST_BARS),
        l1_share=study.path.l1_share,
        value=value,
    )
    lesson.report(steps.notices)
    lesson.play(descent.descent_scene, study, steps)
    show_code(lesson, descend, shrink)


def _equation(lesson: Lesson, study: PenaltyStudy, origin: Origin) -> None:
    value = lesson.play(equation.equation_scene, study, origin.target) or study.simplest
    study = _including(lesson, study, value)
    lesson.report(study.notices)
    table = equation.coefficient_table(study, value)
    digits = dict.fromkeys(table.columns[1:], NumberColumn(format="%.6g"))
    with lesson.stage:
        show_grid(table, hide_index=True, column_config=digits)
    lesson.download(tr("Download the coefficients"), "coefficients.csv", lambda: table)
    _show_script(lesson, origin, study, value)


def _show_script(lesson: Lesson, origin: Origin, study: PenaltyStudy, value: float) -> None:
    names = map(parts.feature_name, study.split.features)
    show_code(lesson, script=lambda: penalty_script(origin, study, value, list(names)))
