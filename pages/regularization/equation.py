"""Every feature at once, and the fit in the data's own units."""

import numpy as np
import pandas as pd

from core.regression.penalty_study import PenaltyStudy, including
from pages.regularization import parts
from pages.regularization.paths import kept_readout
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_TERMS_WRITTEN = 5
_MOST_NAMED = 40
_AXIS_PIXELS = 850


def equation_scene(study: PenaltyStudy, target: str, exact: float | None = None) -> Scene:
    study = including(study, exact)
    path = study.path
    coefficients, intercepts, kept = path.coefficients, path.intercepts, path.kept
    equations = []
    for stop, largest in enumerate(path.largest(_TERMS_WRITTEN)):
        terms = [f"{target} ≈ {formats.number(intercepts[stop], 4)}"]
        for j in largest:
            feature, value = study.split.features[j], coefficients[stop, j]
            name = parts.feature_name(feature, 24)
            name = f"[{name}]" if feature.of_category else name
            terms.append(f"{'−' if value < 0 else '+'} {formats.number(abs(value), 4)} × {name}")
        if more := kept[stop] - len(largest):
            terms.append(tr("+ {more} more", more=more))
        equations.append(tr("The fit predicts {equation}", equation=" ".join(terms)))
    caption = [tr("The equation is in the data's own units, with the largest effects first.")]
    if any(feature.of_category for feature in study.split.features):
        caption.append(tr("A term in [brackets] is 1 where it holds, and 0 elsewhere."))
    if any(feature.kind == "date" for feature in study.split.features):
        caption.append(tr("A date counts as days since 1970."))
    return Scene(
        [_columns(study)],
        parts.lambda_sweep(study, study.simplest),
        readouts=[
            kept_readout(study),
            Readout(
                tr("Intercept θ₀"),
                [formats.number(value, 4) for value in intercepts[::-1]],
                note=tr("never penalised"),
            ),
            Readout(
                tr("Cross-validation error"),
                formats.numbers(study.cv_mse[::-1]),
                palette.VALIDATION,
                tr("mean squared error"),
            ),
        ],
        verdict=equations[::-1],
        caption=" ".join(caption),
    )


def coefficient_table(study: PenaltyStudy, value: float) -> pd.DataFrame:
    """The intercept and every feature at one of the study's λ, the largest effects first."""
    path, stop, truth = study.path, study.stop(value), study.split.truth
    order = np.argsort(-np.abs(path.standardised[stop]), kind="stable")
    names = [parts.feature_name(study.split.features[j]) for j in order]
    table = {
        tr("Term of the equation"): [tr("Intercept θ₀"), *names],
        tr("In the data's units"): [path.intercepts[stop], *path.coefficients[stop, order]],
        # About the features' means, the intercept is the mean of y.
        tr("Standardised coefficient"): [path.problem.y_mean, *path.standardised[stop, order]],
    }
    if truth is not None:
        table[tr("True, in the data's units")] = [0.0, *truth[order]]
    return pd.DataFrame(table)


def _feature_axis(study: PenaltyStudy) -> Axis:
    """Names as many features as there is room for, the leading ones first."""
    features, names = study.split.features, dict[float, str]()
    apart = len(features) / _MOST_NAMED
    for j in study.leading(_MOST_NAMED):
        if all(abs(j + 1 - place) >= apart for place in names):
            names[j + 1] = parts.feature_name(features[j], 20)
    widest = text_width(list(names.values()))
    slanted = widest * min(len(features), _MOST_NAMED) > _AXIS_PIXELS
    return Axis(
        tr("All the features (point at one for its name)"),
        span([0.5, len(features) + 0.5], margin=0.01),
        ticks=names,
        room=42 + slanted * int(0.6 * widest),
        extra={"tickangle": -40 * slanted, "automargin": True},
    )


def _columns(study: PenaltyStudy) -> Panel:
    values, features = study.path.standardised, study.split.features
    places = np.arange(1, len(features) + 1)
    y = Axis(tr("Standardised coefficient"), parts.bar_limits(study, values))
    panel = Panel(tr("Every coefficient"), _feature_axis(study), y)
    # One stepped line draws all the columns: 300 separate shapes would be slow to move.
    edges = np.add.outer(places, [-0.35, 0.35]).ravel()
    tops = np.stack([values[::-1], np.zeros_like(values)], axis=-1).reshape(len(values), -1)
    panel.trace(
        x=edges,
        y=Each(tops),
        mode="lines",
        line={"shape": "hv", "width": 0},
        fill="tozeroy",
        fillcolor=palette.FIT,
    )
    full_names = [parts.feature_name(feature) for feature in features]
    panel.line(places, np.zeros(len(places)), color=parts.FAINT, width=1, hover=full_names)
    panel.layout["hovermode"] = "x"
    parts.mark_truth(panel, study, np.arange(len(features)), upright=True)
    return panel
