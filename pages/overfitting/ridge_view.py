"""The sweep over a ridge penalty on one polynomial."""

from core.regression.degrees import DegreeStudy, Fold
from core.regression.points import Points
from core.regression.polynomial_ridge import Effect, RidgeStudy, study_ridge
from pages.overfitting import drawing
from ui import curve_panels, formats, palette
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.scene import Readout, Scene, Sweep, Tone

_TONES: dict[Effect, Tone] = {"too weak": "bad", "too strong": "bad", "cures": "good"}


def ridge_scene(
    points: Points,
    split: Fold,
    study: DegreeStudy,
    degree: int,
    frame: Frame,
    exact: float | None = None,
) -> Scene:
    ridge = study_ridge(split, study, degree, also=exact)
    lambdas, flat = ridge.lambdas, study.fits.train_mse[0]
    texts = [f"{value:.10g}" for value in lambdas]
    curve, x = curve_panels.points_panel(points, frame), curve_panels.grid(points, 200)
    plain, faint = study.fits.predict(x)[degree], palette.tint(palette.FIT, 0.6)
    curve.line(x, plain, color=faint, width=1.5, dash="dot", name=tr("No penalty"))
    curve_panels.draw_fit(curve, x, ridge.fits.predict(x))
    errors = [ridge.train_mse, ridge.test_mse, ridge.cv_mse]
    axis = Axis(tr("Penalty λ"), span(lambdas, margin=0.02, log=True), log=True)
    by_penalty = drawing.error_panel(
        tr("Error by penalty"), axis, lambdas, errors, flat=flat, tall=1.35
    )
    picks = Readout(tr("Cross-validation picks"), f"λ = {texts[ridge.chosen]}")
    ends = float(lambdas[0]), float(lambdas[-1])
    return Scene(
        [curve, [by_penalty, drawing.coefficient_panel(ridge.fits.coefficients, flat=flat)]],
        Sweep("lambda", tr("Penalty λ"), lambdas, texts, ridge.chosen, typed=ends),
        readouts=[*drawing.error_readouts(errors), picks],
        verdict=[_verdict(study, ridge, stop, text) for stop, text in enumerate(texts)],
        tone=[_TONES.get(effect, "plain") for effect in ridge.effects],
        caption=curve_panels.points_caption(points, frame),
    )


def _verdict(study: DegreeStudy, ridge: RidgeStudy, stop: int, penalty: str) -> str:
    values = {
        "d": ridge.degree,
        "penalty": penalty,
        "test": formats.number(ridge.test_mse[stop]),
        "plain": formats.number(study.test_mse[ridge.degree]),
        "lowest": formats.number(ridge.test_mse.min()),
    }
    match ridge.effects[stop]:
        case "too weak":
            return tr(
                "λ = {penalty} is too weak to tame degree {d}: the test error is {test}, and a "
                "stronger penalty reaches {lowest}.",
                **values,
            )
        case "too strong":
            return tr(
                "λ = {penalty} is too strong and flattens the curve: the test error is {test}, "
                "and a weaker penalty reaches {lowest}.",
                **values,
            )
        case "cures":
            return tr(
                "λ = {penalty} tames degree {d}: the test error falls from {plain} to {test}.",
                **values,
            )
    return tr(
        "λ = {penalty} gains little or nothing at degree {d}: the test error is {test}, against "
        "{plain} with no penalty.",
        **values,
    )
