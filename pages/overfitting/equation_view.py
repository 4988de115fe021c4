"""Each degree's equation, scores and residuals."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.regression.degrees import DegreeStudy
from core.regression.equation import Equation, write_equations
from core.regression.points import Points
from core.regression.polynomial_scores import Scores, residuals, score_degrees
from pages.overfitting import drawing
from ui import curve_panels, formats, palette
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_MOST_RESIDUALS = 200  # they move, and each is an SVG element
_HEIGHT = 310  # leaves the first screen room for an equation of 21 terms


@dataclass(frozen=True, eq=False)
class Report:
    equations: tuple[Equation | None, ...]
    train: Scores
    test: Scores


def report_degrees(points: Points, study: DegreeStudy, frame: Frame) -> Report:
    equations = write_equations(points, study.fits, dates=frame.dates)
    return Report(equations, *score_degrees(points, study.fits))


def equation_scene(points: Points, study: DegreeStudy, report: Report, frame: Frame) -> Scene:
    top = study.fits.max_degree
    curve, x = curve_panels.points_panel(points, frame), curve_panels.grid(points)
    curve_panels.draw_fit(curve, x, study.fits.predict(x))
    sampled = curve_panels.sample_caption(points)
    return Scene(
        [curve, _residuals(points, study, frame)],
        drawing.degree_sweep(top, study.chosen),
        readouts=_readouts(report),
        verdict=[_verdict(report.test, degree) for degree in range(top + 1)],
        caption=[
            f"{_written(equation, frame)}\n{sampled}".strip() for equation in report.equations
        ],
        height=_HEIGHT,
    )


def report_table(report: Report, frame: Frame) -> pd.DataFrame:
    table: dict[str, object] = {tr("Degree"): range(len(report.equations))}
    for rows, scores in ((tr("Train"), report.train), (tr("Test"), report.test)):
        named = {"MSE": scores.mse, "RMSE": scores.rmse, "MAE": scores.mae, "R²": scores.r2}
        table |= {f"{rows} {name}": values for name, values in named.items()}
    table[tr("Equation")] = [_written(e, frame).replace("\n", "; ") for e in report.equations]
    return pd.DataFrame(table)


def _written(equation: Equation | None, frame: Frame) -> str:
    if equation is None:
        return tr(
            "No equation is shown: x is so unevenly spread that 15 digits cannot reproduce this "
            "curve. Choose a lower degree."
        )
    variable = equation.variable
    meanings = [tr("y is {name}", name=frame.y)] if frame.y != "y" else []
    if variable.time:
        units = {
            "days": tr("t is {name}, in days since {date}", name=frame.x, date=variable.since),
            "hours": tr("t is {name}, in hours since {date}", name=frame.x, date=variable.since),
            "seconds": tr(
                "t is {name}, in seconds since {date}", name=frame.x, date=variable.since
            ),
        }
        meanings.append(units[variable.time])
    else:
        meanings += [tr("x is {name}", name=frame.x)] if frame.x != "x" else []
        meanings += [f"t = {variable.definition}"] if variable.symbol == "t" else []
    return f"y = {equation}\n{'; '.join(meanings)}".strip()


def _readouts(report: Report) -> list[Readout]:
    train, test = report.train, report.test
    scores = [
        (tr("Test MSE: mean squared miss"), train.mse, test.mse),
        (tr("Test RMSE: its square root"), train.rmse, test.rmse),
        (tr("Test MAE: mean absolute miss"), train.mae, test.mae),
        (tr("Test R²: variance explained"), train.r2, test.r2),
    ]
    readouts = []
    for label, trained, tested in scores:
        if tested is None:
            readouts.append(
                Readout(label, tr("undefined"), palette.TEST, tr("the test y never varies"))
            )
            continue
        beside = [tr("undefined")] * len(tested) if trained is None else formats.numbers(trained)
        notes = [
            tr("on training points: {score}", score=score)
            if np.isfinite(value)
            else tr("too large to compute")
            for score, value in zip(beside, tested, strict=True)
        ]
        readouts.append(Readout(label, formats.numbers(tested), palette.TEST, notes))
    return readouts


def _verdict(test: Scores, degree: int) -> str:
    values = {"d": degree, "mae": formats.number(test.mae[degree])}
    if not np.isfinite(test.mse[degree]):
        return tr(
            "Degree {d} overfits: at a far test point its curve is too large to compute.", **values
        )
    if test.r2 is None:
        return tr("Degree {d} misses a test point by {mae} on average.", **values)
    if test.r2[degree] < 0:
        return tr(
            "Degree {d} misses a test point by {mae} on average. R² is negative: the test points' "
            "own mean would predict them better.",
            **values,
        )
    return tr(
        "Degree {d} misses a test point by {mae} on average, and explains {share} of "
        "their variance.",
        share=formats.percent(test.r2[degree]),
        **values,
    )


def _residuals(points: Points, study: DegreeStudy, frame: Frame) -> Panel:
    train, test = curve_panels.drawn_rows(points, _MOST_RESIDUALS)
    title = tr("Residuals: what the curve misses")
    if len(points.x) > _MOST_RESIDUALS:
        title = tr("Residuals of a sample of {rows} points", rows=_MOST_RESIDUALS)
    reach = (frame.y_range[1] - frame.y_range[0]) / 2
    panel = Panel(title, frame.x_axis, Axis(tr("y minus the curve"), (-reach, reach)), size=1.1)
    panel.cursor(y=0, color=palette.FIT)
    for rows, draw in ((test, curve_panels.draw_test), (train, curve_panels.draw_train)):
        misses = residuals(study.fits, points.x[rows], points.y[rows])
        draw(panel, points.x[rows], Each(misses), many=True, size=6)
    return panel
