"""The bundle of refitted curves, and the parts of their error."""

import numpy as np

from core.arrays import FloatArray
from core.regression.bias_variance import Bundle
from core.regression.points import Points
from pages.overfitting import drawing
from ui import curve_panels, formats, palette
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Text

_CURVES_DRAWN = 15
_OPENING_DEGREE = 12  # or the last one before it that is on the chart
_HEADROOM = 1.3  # the top of the chart, over the error of degree 0

Part = tuple[str, Text, FloatArray, str, str]  # label, note, values, colour, dash


def bias_scene(points: Points, bundle: Bundle, frame: Frame) -> Scene:
    top, parts = len(bundle.total) - 1, _parts(bundle)
    total = tr("Expected test error") if points.truth else tr("Average test error")
    readouts = [
        Readout(label, _shares(values, bundle), color, note)
        for label, note, values, color, _ in parts
    ]
    readouts.append(Readout(total, formats.numbers(bundle.total), palette.TEST, tr("their sum")))
    on_chart = np.flatnonzero(bundle.total <= _HEADROOM * bundle.total[0])
    counts = {"drawn": _CURVES_DRAWN, "all": len(bundle.fits)}
    if points.truth:
        caption = tr(
            "Each thin curve is fitted on a fresh sample. {drawn} are drawn; "
            "the numbers use {all}.",
            **counts,
        )
    else:
        caption = tr(
            "Each thin curve is fitted on a bootstrap sample: training rows drawn again, with "
            "repeats. {drawn} are drawn; the numbers use {all}.",
            **counts,
        )
    return Scene(
        [_curves(points, bundle, frame), _errors(bundle, parts, total)],
        drawing.degree_sweep(top, int(on_chart[on_chart <= _OPENING_DEGREE][-1])),
        readouts=readouts,
        verdict=[_verdict(bundle, degree) for degree in range(top + 1)],
        tone=["good" if near else "bad" for near in bundle.near_best],
        caption=f"{caption} {curve_panels.sample_caption(points)}".strip(),
    )


def _parts(bundle: Bundle) -> list[Part]:
    variance = (tr("Variance"), tr("how much the curves scatter"), bundle.variance)
    if bundle.noise is None:
        rest = (
            tr("Bias² + noise"),
            _bias_notes(bundle, tr("inseparable without the truth")),
            bundle.bias,
        )
        return [(*rest, palette.SKY, "dash"), (*variance, palette.FIT, "dashdot")]
    notes = _bias_notes(bundle, tr("average curve against the truth"))
    noise = np.full(len(bundle.total), bundle.noise)
    return [
        (tr("Noise"), tr("no curve can predict it"), noise, palette.GREY, "dot"),
        (tr("Bias²"), notes, bundle.bias, palette.SKY, "dash"),
        (*variance, palette.FIT, "dashdot"),
    ]


def _bias_notes(bundle: Bundle, usual: str) -> list[str]:
    return [
        tr("inflated by a few wild curves") if wild else usual for wild in bundle.bias_is_inflated
    ]


def _shares(values: FloatArray, bundle: Bundle) -> list[str]:
    """A part that vanishes beside the total reads better as "≈ 0" than as 1.69e−14."""
    slight = min(bundle.total.min(), 1) / 10_000
    return ["≈ 0" if 0 < value < slight else formats.number(value) for value in values]


def _verdict(bundle: Bundle, degree: int) -> str:
    values = {"d": degree, "best": bundle.best, "error": formats.number(bundle.total[degree])}
    values["lowest"] = formats.number(bundle.total[bundle.best])
    if bundle.near_best[degree]:
        return tr(
            "Degree {d} balances bias and variance: its error, {error}, is near the lowest.",
            **values,
        )
    if bundle.bias_is_to_blame[degree]:
        return tr(
            "Degree {d} suffers from bias: even the average curve misses the pattern. "
            "Its error is {error}, and degree {best} reaches {lowest}.",
            **values,
        )
    return tr(
        "Degree {d} suffers from variance: each sample gives a different curve. "
        "Its error is {error}, and degree {best} reaches {lowest}.",
        **values,
    )


def _curves(points: Points, bundle: Bundle, frame: Frame) -> Panel:
    panel = frame.panel(tr("One curve for each sample"))
    if not points.truth:
        _, test = curve_panels.drawn_rows(points)
        curve_panels.draw_test(panel, points.x[test], points.y[test], many=len(test) > 100)
    x = curve_panels.grid(points, 100)
    curves, average = bundle.curves(x)
    # One line with gaps moves faster than a line for each curve.
    gapped = np.pad(curves[:_CURVES_DRAWN], ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
    panel.line(
        np.tile(np.append(x, np.nan), _CURVES_DRAWN),
        Each(np.hstack(list(gapped))),
        color=palette.tint(palette.FIT, 0.5),
        width=1.2,
        name=tr("Fitted curves"),
    )
    panel.line(x, Each(average), color=palette.SKY, width=4, name=tr("Their average"))
    curve_panels.draw_truth(panel, points, palette.INK)
    return panel


def _errors(bundle: Bundle, parts: list[Part], total: str) -> Panel:
    degrees = np.arange(len(bundle.total))
    y = Axis(tr("Mean squared error"), (0, _HEADROOM * bundle.total[0] or 1.0))
    x = drawing.degree_axis(tr("Degree"), degrees[-1])
    panel = Panel(tr("The parts of the error, stacked at this degree"), x, y, size=1.25)
    half, below = (x.range[1] - x.range[0]) / 50, np.zeros(len(degrees))
    for label, _, values, color, dash in parts:
        sides = Each(degrees - half), Each(below), Each(degrees + half), Each(below + values)
        panel.boxes(*sides, color=palette.tint(color, 0.75))
        panel.line(degrees, values, color=color, dash=dash, name=label)
        below = below + values
    panel.line(degrees, bundle.total, color=palette.TEST, width=3.5, name=total)
    return panel
