"""The first view: the coefficient paths, the cross-validation curve and the current fit."""

from dataclasses import replace

import numpy as np

from core.listings.regularization import Estimator, equivalent_estimator
from core.regression.penalty_study import PenaltyStudy, including, recovery
from pages.regularization import parts
from ui import formats, palette
from ui.language import tr
from ui.player.axes import span, spread_out, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_NAMES_LISTED = 7
_DEEP_VALLEY = 15  # an error that falls more times than this is drawn on a log scale
_LABEL_GAP = 0.048  # of the panel's height
_PATHS_PIXELS = 280  # about the width of the paths on a projector


def path_scene(study: PenaltyStudy, exact: float | None = None) -> Scene:
    study = including(study, exact)
    path = study.path
    estimators = [
        equivalent_estimator(value, l1_share=path.l1_share, rows=path.problem.rows)
        for value in path.lambdas
    ]
    return Scene(
        [_paths(study), _errors(study), _bars(study)],
        parts.lambda_sweep(study, study.simplest),
        readouts=_readouts(study, estimators[::-1]),
        verdict=_verdicts(study)[::-1],
        tone=["good" if d == "about right" else "bad" for d in study.diagnoses[::-1]],
        caption=_captions(study, estimators)[::-1],
    )


def kept_readout(study: PenaltyStudy) -> Readout:
    total, notes = len(study.split.features), [tr("coefficient not zero")] * len(study.cv_mse)
    if counts := recovery(study):
        notes = [
            tr("{found} of {real} real, {false} noise", found=found, real=counts[2], false=false)
            for found, false in zip(*counts[:2], strict=True)
        ]
    texts = [tr("{kept} of {total}", kept=kept, total=total) for kept in study.path.kept]
    return Readout(tr("Features kept"), texts[::-1], note=notes[::-1])


def _readouts(study: PenaltyStudy, estimators: list[Estimator]) -> list[Readout]:
    return [
        kept_readout(study),
        Readout(
            tr("Training error"),
            formats.numbers(study.path.train_mse[::-1]),
            palette.TRAIN,
            tr("mean squared error"),
        ),
        Readout(
            tr("Cross-validation error"),
            formats.numbers(study.cv_mse[::-1]),
            palette.VALIDATION,
            [tr("standard error {se}", se=se) for se in formats.numbers(study.cv_se[::-1])],
        ),
        Readout(
            tr("▼ Lowest error"),
            f"λ = {parts.lambda_text(study.best)}",
            note=tr("the weakest λ tried")
            if study.best == study.path.lambdas[-1]
            else tr("error {error}", error=formats.number(study.lowest)),
        ),
        Readout(
            tr("◆ Simplest good fit"),
            f"λ = {parts.lambda_text(study.simplest)}",
            note=tr("within 1 standard error"),
        ),
        Readout(
            tr("scikit-learn's alpha"),
            [formats.number(model.alpha) for model in estimators],
            note=f"= {estimators[0].formula}",
        ),
    ]


def _verdicts(study: PenaltyStudy) -> list[str]:
    path, kept, verdicts = study.path, study.path.kept, []
    for stop, diagnosis in enumerate(study.diagnoses):
        # With very many rows, a clear difference may lie beyond the third digit.
        close = formats.number(study.cv_mse[stop]) == formats.number(study.lowest)
        digits = 5 if close else 3
        values = {
            "value": parts.lambda_text(path.lambdas[stop]),
            "error": formats.number(study.cv_mse[stop], digits),
            "lowest": formats.number(study.lowest, digits),
            "best": parts.lambda_text(study.best),
            "kept": kept[stop],
            "total": len(study.split.features),
        }
        if diagnosis == "too weak":
            verdict = tr(
                "λ = {value} is too weak, and the fit copies noise: cross-validation error is "
                "{error}, against {lowest} at λ = {best}.",
                **values,
            )
        elif diagnosis == "too strong":
            verdict = tr(
                "λ = {value} is too strong, and the fit misses some of the pattern: "
                "cross-validation error is {error}, against {lowest} at λ = {best}.",
                **values,
            )
        elif study.simplest >= path.lambdas[0]:
            verdict = tr(
                "No λ predicts clearly better than the mean of y alone. λ = {value} keeps {kept} "
                "of {total} features.",
                **values,
            )
        else:
            verdict = tr(
                "λ = {value} is about right: it keeps {kept} of {total} features, and no other λ "
                "predicts clearly better.",
                **values,
            )
        verdicts.append(verdict)
    return verdicts


def _captions(study: PenaltyStudy, estimators: list[Estimator]) -> list[str]:
    path, captions = study.path, []
    names = [parts.feature_name(feature, 22) for feature in study.split.features]
    for largest, kept, model in zip(
        path.largest(_NAMES_LISTED), path.kept, estimators, strict=True
    ):
        listed = ", ".join([names[j] for j in largest] + ["…"] * int(kept > len(largest)))
        lines = [
            tr("Kept, largest first: {names}", names=listed) if kept else tr("No feature is kept."),
            tr("In scikit-learn: {call}", call=model.call(standardize=study.split.standardize)),
        ]
        captions.append("\n".join(lines))
    return captions


def _paths(study: PenaltyStudy) -> Panel:
    lambdas, values = study.path.lambdas, study.path.standardised
    colours, truth = parts.feature_colours(study), study.split.standardised_truth
    names = [parts.feature_name(study.split.features[j], 15) for j in colours]
    x = parts.lambda_axis(lambdas)
    low, high = x.range
    room = min((text_width(names) + 6) / _PATHS_PIXELS, 0.5)
    x = replace(x, range=(low * (low / high) ** (room / (1 - room)), high))
    y = parts.value_axis(tr("Standardised coefficient"), parts.bar_limits(study, values))
    panel = Panel(tr("Coefficient paths"), x, y, size=1.25)
    others = [j for j in np.flatnonzero(values.any(axis=0)) if j not in colours]
    if others:
        # One line with gaps. Among many, every other λ is enough and halves the scene.
        stops = np.r_[0 : len(lambdas) - 1 : 1 + (len(others) > 60), -1]
        joined = np.vstack([values[np.ix_(stops, others)], np.full(len(others), np.nan)])
        panel.line(
            np.tile(np.append(lambdas[stops], np.nan), len(others)),
            joined.T.ravel(),
            color=parts.FAINT,
            width=1,
            name=tr("Other features") if truth is None else tr("Noise features"),
        )
    if truth is not None:
        true = truth[truth != 0]
        style = {"color": palette.TRUTH, "dash": "dash", "width": 1.2}
        panel.segments(lambdas[-1], true, lambdas[0], true, **style, name=tr("Truth"))
    gap = _LABEL_GAP * (y.range[1] - y.range[0])
    heights = spread_out(values[-1, list(colours)], gap, y.range)
    for (j, colour), name, height in zip(colours.items(), names, heights, strict=True):
        full_name = parts.feature_name(study.split.features[j])
        panel.line(lambdas, values[:, j], color=colour, hover=full_name)
        panel.labels([low], [height], [name], color=colour, size=12, at="middle left")
    panel.cursor(x=Each(lambdas[::-1]))
    return panel


def _errors(study: PenaltyStudy) -> Panel:
    lambdas, mse, se = study.path.lambdas, study.cv_mse, study.cv_se
    # An overfitted end can be far worse than no model, and would flatten the valley.
    tops = np.minimum(mse + se, 2.5 * mse[0])
    y_axis = parts.value_axis(tr("Mean squared error"), (0, span([0], tops)[1]))
    if 0 < _DEEP_VALLEY * study.lowest < mse[0]:
        limits = span([study.lowest / 2], tops, log=True)
        y_axis = replace(y_axis, title=tr("Mean squared error (log scale)"), range=limits, log=True)
    panel = Panel(tr("Error by λ"), parts.lambda_axis(lambdas), y_axis, size=1.1)
    chosen = [study.stop(study.best), study.stop(study.simplest)]
    bars = np.arange(chosen[0] % 3, len(lambdas), 3)
    faint = palette.tint(palette.VALIDATION, 0.5)
    panel.segments(
        lambdas[bars], (mse - se)[bars], lambdas[bars], (mse + se)[bars], color=faint, width=1.5
    )
    panel.cursor(y=study.limit, color=palette.GREY, dash="dot", width=1)
    panel.line(lambdas, mse, color=palette.VALIDATION, name=tr("Cross-validation"))
    panel.line(lambdas, study.path.train_mse, color=palette.TRAIN, dash="dash", name=tr("Train"))
    panel.points(
        lambdas[chosen],
        mse[chosen],
        color=palette.INK,
        symbol=["triangle-down", "diamond"],
        size=11,
        outline=1,
        hover=[tr("▼ Lowest error"), tr("◆ Simplest good fit")],
    )
    panel.cursor(x=Each(lambdas[::-1]))
    return panel


def _bars(study: PenaltyStudy) -> Panel:
    features, values = np.sort(study.leading(parts.MOST_BARS)), study.path.standardised
    panel = parts.coefficient_bars(
        parts.shown_of(len(features), study, tr("Coefficients now")),
        study,
        features,
        values[::-1, features],
        limits=parts.bar_limits(study, values[:, features]),
        colours=parts.feature_colours(study),
        size=1 if study.split.truth is not None else 1.2,
    )
    parts.mark_truth(panel, study, features)
    return panel
