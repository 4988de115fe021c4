"""One wild point parts the squared and the absolute fit."""

import numpy as np

from core.regression.outlier_pull import OutlierStudy, study_outlier
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named, draw_line, draw_rows
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def outlier_scene(rows: Named, across: float) -> Scene:
    study = study_outlier(rows.data, across=across)
    heights, label = study.heights, tr("The outlier's y")
    y = rows.axis(-1, heights, margin=0.03)
    points = Panel(tr("Drag the outlier"), rows.axis(0), y, size=1.6, clicks="outlier")
    slopes = Panel(
        tr("How each slope responds"),
        Axis(label, span(heights, margin=0.01)),
        Axis(tr("Slope θ₁"), span([0], study.squared.thetas[:, 1], study.absolute.thetas[:, 1])),
    )
    draw_rows(points, rows)
    plain = {"color": palette.GREY, "dash": "dot", "width": 1.5}
    draw_line(points, study.squared.plain, name=tr("Squared, no outlier"), **plain)
    readouts = []
    for fit, name, color, dash in (
        (study.squared, tr("Squared loss"), palette.FIT, "solid"),
        (study.absolute, tr("Absolute loss"), palette.GREEN, "dash"),
    ):
        draw_line(points, fit.thetas, color=color, dash=dash, width=3, name=name)
        slopes.line(heights, fit.thetas[:, 1], color=color, dash=dash, name=name)
        note = tr("without the outlier: {value}", value=formats.number(fit.plain[1]))
        texts = formats.numbers(fit.thetas[:, 1])
        readouts.append(Readout(tr("{loss}: slope", loss=name), texts, color, note))
    slopes.cursor(x=Each(heights))
    points.points(
        np.array([study.place]),
        Each(heights[:, None]),
        color=palette.RED,
        symbol="diamond",
        size=18,
        outline=1.5,
        handle="outlier",
    )
    return Scene(
        [points, slopes],
        drawing.sweep("height", label, heights, heights[-len(heights) // 8]),
        readouts=readouts,
        verdict=[_verdict(study, stop) for stop in range(len(heights))],
        caption=tr("The diamond is an added point. Drag it, or click where it should go."),
    )


def _verdict(study: OutlierStudy, stop: int) -> str:
    squared, absolute = study.squared.moved[stop], study.absolute.moved[stop]
    moved = tr(
        "At its own x, the outlier moves the squared fit by {squared} and the absolute fit by "
        "{absolute}.",
        squared=formats.number(squared),
        absolute=formats.number(absolute),
    )
    why = tr("Squaring gives a far point a loud voice.") if squared > 2 * absolute else ""
    return formats.sentences(moved, why)
