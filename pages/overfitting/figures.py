"""The sweep over the degree."""

from dataclasses import dataclass

import numpy as np

from core.arrays import sample_rows
from core.regression.degrees import DegreeStudy
from core.regression.points import Points
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import MOST_POINTS, Panel
from ui.player.scene import Readout, Scene, Sweep

OPENING_DEGREE = 15  # simulated points open on a curve that visibly chases the noise


@dataclass(frozen=True)
class Names:
    x: str
    y: str
    dates: bool = False


def degree_scene(points: Points, study: DegreeStudy, names: Names) -> Scene:
    degrees = range(study.fits.max_degree + 1)
    start = min(OPENING_DEGREE, degrees[-1]) if points.truth else study.chosen
    errors = [
        (tr("Training error"), study.fits.train_mse, palette.TRAIN),
        (tr("Test error"), study.test_mse, palette.TEST),
        (tr("Cross-validation error"), study.cv_mse, palette.VALIDATION),
    ]
    readouts = [
        Readout(
            label,
            [formats.number(value) for value in mse],
            color,
            [tr("a fold has too few points") if np.isnan(v) else tr("mean square") for v in mse],
        )
        for label, mse, color in errors
    ]
    readouts.append(Readout(tr("Cross-validation picks"), tr("degree {d}", d=study.chosen)))
    sampled = tr(
        "The picture shows a sample of {drawn:,} rows. The numbers use all {rows:,}.",
        drawn=MOST_POINTS,
        rows=len(points.x),
    )
    return Scene(
        [_curve(points, study, names), [_errors(study), _coefficients(study)]],
        Sweep("degree", tr("Degree"), degrees, [str(d) for d in degrees], start),
        readouts=readouts,
        verdict=[_verdict(study, degree) for degree in degrees],
        tone=["good" if diagnosis == "fits" else "bad" for diagnosis in study.diagnoses],
        caption=sampled if len(points.x) > MOST_POINTS else "",
    )


def _verdict(study: DegreeStudy, degree: int) -> str:
    test, train = study.test_mse[degree], study.fits.train_mse[degree]
    best = int(np.argmin(study.test_mse))
    values = {"d": degree, "best": best, "test": formats.number(test)}
    values["lowest"] = formats.number(study.test_mse[best])
    if study.diagnoses[degree] == "fits":
        return tr("Degree {d} fits well: no other degree has a much lower test error.", **values)
    if study.diagnoses[degree] == "underfits":
        return tr(
            "Degree {d} underfits: its test error is {test}, and degree {best} reaches {lowest}.",
            **values,
        )
    if train < 1e-12 * test or test < 1.5 * train:
        return tr(
            "Degree {d} overfits: its test error is {test}, and degree {best} reaches {lowest}.",
            **values,
        )
    return tr(
        "Degree {d} overfits: its test error is {ratio} times its training error.",
        d=degree,
        ratio=formats.number(test / train, 2),
    )


def _curve(points: Points, study: DegreeStudy, names: Names) -> Panel:
    x = Axis(names.x, span(points.x, margin=0.02), dates=names.dates)
    y = Axis(names.y, span(points.y, margin=0.2))
    panel = Panel(tr("Points and curve"), x, y, size=1.45)
    drawn = sample_rows(len(points.x), MOST_POINTS)
    test, train = drawn[points.is_test[drawn]], drawn[~points.is_test[drawn]]
    size = 9 if len(train) <= 100 else 5
    panel.points(
        points.x[test],
        points.y[test],
        color=palette.TEST,
        symbol="diamond-open",
        size=min(size, 6),
        opacity=0.8,
        name=tr("Test"),
    )
    panel.points(points.x[train], points.y[train], color=palette.TRAIN, size=size, name=tr("Train"))
    grid = np.linspace(points.x.min(), points.x.max(), 300)
    if points.truth:
        panel.line(grid, points.truth(grid), color=palette.TRUTH, dash="dash", name=tr("Truth"))
    panel.line(
        grid, Each(study.fits.predict(grid)), color=palette.FIT, width=3, name=tr("Fitted curve")
    )
    return panel


def _errors(study: DegreeStudy) -> Panel:
    train, degrees = study.fits.train_mse, np.arange(study.fits.max_degree + 1)
    # The far ends run over many powers of ten, and would flatten the valley that matters.
    shown = np.clip([train, study.test_mse], study.test_mse.min() / 30, train[0] * 30)
    x = Axis(tr("Degree"), span(degrees))
    y = Axis(tr("Mean squared error"), span(shown, log=True), log=True)
    panel = Panel(tr("Error by degree"), x, y, tall=1.35)
    panel.line(degrees, train, color=palette.TRAIN, name=tr("Train"))
    panel.line(degrees, study.test_mse, color=palette.TEST, dash="dash", name=tr("Test"))
    panel.line(
        degrees, study.cv_mse, color=palette.VALIDATION, dash="dot", name=tr("Cross-validation")
    )
    panel.cursor(x=Each(degrees))
    return panel


def _coefficients(study: DegreeStudy) -> Panel:
    sizes = np.abs(study.fits.scaled_coefficients())
    powers = np.arange(len(sizes))
    floor = np.sqrt(study.fits.train_mse[0]) / 100 or 1.0
    y = Axis(tr("Size"), (floor, max(sizes.max() * 2, floor * 100)), log=True)
    panel = Panel(tr("Coefficient sizes"), Axis(tr("Power of x, scaled to ±1"), span(powers)), y)
    tops = Each(np.maximum(sizes, floor))
    panel.boxes(powers - 0.38, floor, powers + 0.38, tops, color=palette.FIT)
    return panel
