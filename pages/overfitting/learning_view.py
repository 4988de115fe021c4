"""The sweep over the number of training points."""

import numpy as np

from core.arrays import sample_rows
from core.regression.degrees import DegreeStudy
from core.regression.learning_curve import Growth, LearningCurve, Stage
from core.regression.points import Points
from pages.overfitting import drawing
from ui import curve_panels, formats
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_MOST_DRAWN = 300  # of each kind; the training points move, and each is an SVG element
_OPENING_SIZE = 25
_TONES: dict[Stage, Tone] = {"overfits": "bad", "underfits": "bad", "settled": "good"}


def learning_scene(
    points: Points, study: DegreeStudy, growth: Growth, curve: LearningCurve, frame: Frame
) -> Scene:
    sizes, errors = curve.sizes.tolist(), [curve.train_mse, curve.test_mse]
    x = Axis(tr("Training points"), span(sizes, log=True), log=True)
    title, flat = tr("Learning curves"), study.fits.train_mse[0]
    learning = drawing.error_panel(title, x, sizes, errors, flat=flat, noise=points.noise, size=1.1)
    final = Readout(
        tr("Test error with all {rows:,}", rows=sizes[-1]),
        formats.number(curve.test_mse[-1]),
        note=tr("degree {d}", d=curve.degree),
    )
    on_chart = (curve.sizes >= _OPENING_SIZE) & (curve.test_mse < drawing.OFF_THE_CHART * flat)
    start = int(np.argmax(on_chart)) if on_chart.any() else len(sizes) - 1
    caption = tr(
        "The picture shows at most {most} training and {most} test points. The numbers use all.",
        most=_MOST_DRAWN,
    )
    return Scene(
        [_curve(points, growth, curve, frame), learning],
        Sweep("rows", tr("Training points"), sizes, [str(size) for size in sizes], start),
        readouts=[*drawing.error_readouts(errors), final],
        verdict=[_verdict(study, curve, stop) for stop in range(len(sizes))],
        tone=[_TONES.get(stage, "plain") for stage in curve.stages],
        caption=caption if sizes[-1] > _MOST_DRAWN else "",
    )


def _verdict(study: DegreeStudy, curve: LearningCurve, stop: int) -> str:
    rival = study.diagnoses[curve.degree].rival
    values = {
        "d": curve.degree,
        "rows": int(curve.sizes[stop]),
        "train": formats.number(curve.train_mse[stop]),
        "test": formats.number(curve.test_mse[stop]),
    }
    match curve.stages[stop]:
        case "overfits":
            return tr(
                "With {rows:,} points, degree {d} overfits: its training error is {train} and its "
                "test error {test}. More data narrows such a gap.",
                **values,
            )
        case "underfits":
            return tr(
                "More data cannot cure degree {d}: it is too stiff. Its test error stays near "
                "{test}, while degree {rival} reaches {lower}.",
                rival=rival,
                lower=formats.number(study.test_mse[rival]),
                **values,
            )
        case "improving":
            return tr(
                "With {rows:,} points the test error is {test}. More data still helps: with all "
                "of it, the error is {final}.",
                final=formats.number(curve.test_mse[-1]),
                **values,
            )
    return tr(
        "With {rows:,} points, degree {d} has settled: its training error is {train} and its "
        "test error {test}.",
        **values,
    )


def _curve(points: Points, growth: Growth, curve: LearningCurve, frame: Frame) -> Panel:
    panel = frame.panel(tr("Points and curve"))
    test_x, test_y = points.test
    test = sample_rows(len(test_x), _MOST_DRAWN)
    curve_panels.draw_test(panel, test_x[test], test_y[test], many=True, opacity=0.5)
    train = growth.order[:_MOST_DRAWN]
    ends = np.minimum(curve.sizes, _MOST_DRAWN)
    so_far = (Part(values[train], end=ends) for values in (points.x, points.y))
    curve_panels.draw_train(panel, *so_far, many=True, size=7)
    curve_panels.draw_truth(panel, points)
    x = curve_panels.grid(points)
    curve_panels.draw_fit(panel, x, curve.predict(x))
    return panel
