"""The sweep over the degree."""

import numpy as np

from core.regression.degrees import DegreeStudy
from core.regression.diagnosis import NEGLIGIBLE, Finding
from core.regression.points import Points
from pages.overfitting import drawing
from ui import curve_panels, formats
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.scene import Readout, Scene, Tone

_TONES: dict[Finding, Tone] = {"fits": "good", "underfits": "bad", "overfits": "bad"}


def degree_scene(points: Points, study: DegreeStudy, frame: Frame) -> Scene:
    fits, top = study.fits, study.fits.max_degree
    errors, flat = [fits.train_mse, study.test_mse, study.cv_mse], fits.train_mse[0]
    curve, x = curve_panels.points_panel(points, frame), curve_panels.grid(points)
    curve_panels.draw_fit(curve, x, fits.predict(x))
    axis, degrees = drawing.degree_axis(tr("Degree"), top), np.arange(top + 1)
    by_degree = drawing.error_panel(
        tr("Error by degree"), axis, degrees, errors, flat=flat, tall=1.35
    )
    picks = Readout(tr("Cross-validation picks"), tr("degree {d}", d=study.chosen))
    tests = int(points.is_test.sum())
    return Scene(
        [curve, [by_degree, drawing.coefficient_panel(fits.scaled_coefficients(), flat=flat)]],
        drawing.degree_sweep(top, drawing.OPENING_DEGREE if points.truth else study.chosen),
        readouts=[*drawing.error_readouts(errors), picks],
        verdict=[_verdict(study, degree, tests) for degree in range(top + 1)],
        tone=[_TONES.get(diagnosis.finding, "plain") for diagnosis in study.diagnoses],
        caption=curve_panels.points_caption(points, frame),
    )


def _verdict(study: DegreeStudy, degree: int, tests: int) -> str:
    diagnosis = study.diagnoses[degree]
    test, train = float(study.test_mse[degree]), float(study.fits.train_mse[degree])
    values = {
        "d": degree,
        "rival": diagnosis.rival,
        "test": formats.number(test),
        "lower": formats.number(study.test_mse[diagnosis.rival]),
    }
    match diagnosis.finding:
        case "fits" if diagnosis.rival < degree:
            return tr(
                "Degree {d} fits well, but the simpler degree {rival} does about as well.", **values
            )
        case "fits":
            return tr(
                "Degree {d} fits well: no other degree has a much lower test error.", **values
            )
        case "underfits":
            return tr(
                "Degree {d} underfits: its test error is {test}, and degree {rival} "
                "reaches {lower}.",
                **values,
            )
        case "no pattern":
            return tr(
                "No degree clearly beats degree 0, the plain average of y: these points show no "
                "pattern to fit."
            )
        case "unclear":
            return tr(
                "Too close to call: degree {rival} has a lower test error than degree {d}, but "
                "that may be luck. Test points: {tests:,}.",
                tests=tests,
                **values,
            )
        case "stiff":
            return tr(
                "Degree {d} may underfit: the test points do not show it, but cross-validation "
                "clearly prefers degree {rival}.",
                **values,
            )
        case "unstable":
            return tr(
                "Degree {d} is risky: the test points do not show it, but its "
                "cross-validation error is over twice that of degree {rival}.",
                **values,
            )
    if not np.isfinite(test):
        return tr(
            "Degree {d} overfits: at a far test point its curve is too large to compute.", **values
        )
    # The ratio tells the story only if it is large, not shared by the rival, and not 1 / rounding.
    wide = test > 1.5 * max(train, study.test_mse[diagnosis.rival])
    if wide and train > NEGLIGIBLE * study.fits.train_mse[0]:
        ratio = formats.number(test / train, 2)
        return tr(
            "Degree {d} overfits: its test error is {ratio} times its training error.",
            d=degree,
            ratio=ratio,
        )
    return tr(
        "Degree {d} overfits: its test error is {test}, and degree {rival} reaches {lower}.",
        **values,
    )
