"""Two coefficients in a plane: an error contour touches the diamond or the circle."""

from dataclasses import replace

import numpy as np

from core.regression.penalty_shapes import Shapes, penalty_shapes, telling_lambda
from core.regression.penalty_study import PenaltyStudy, including
from pages.regularization import parts
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_COLOURS = (palette.ORANGE, palette.GREEN)


def shape_scene(study: PenaltyStudy, pair: tuple[int, int], exact: float | None = None) -> Scene:
    study = including(study, exact)
    shapes = penalty_shapes(study, pair)
    path, names = shapes.path, [parts.feature_name(study.split.features[j], 24) for j in pair]
    readouts = [
        Readout(tr("Coefficient of {name}", name=name), formats.numbers(weights[::-1]), colour)
        for name, weights, colour in zip(names, path.weights.T, _COLOURS, strict=True)
    ]
    readouts.append(
        Readout(tr("Training error"), formats.numbers(path.train_mse[::-1]), palette.TRAIN)
    )
    caption = tr(
        "A model of these two features alone. All points of one contour have the same training "
        "error, and all points on the edge of the budget have the same penalty."
    )
    return Scene(
        [_plane(shapes, names), _paths(shapes, names)],
        parts.lambda_sweep(study, telling_lambda(shapes)),
        readouts=readouts,
        verdict=[_verdict(shapes, stop, names) for stop in range(len(path.lambdas))][::-1],
        caption=" ".join([caption, *(tr(notice.template) for notice in path.notices)]),
    )


def _verdict(shapes: Shapes, stop: int, names: list[str]) -> str:
    weights, share = shapes.path.weights[stop], shapes.path.l1_share
    if not weights.any():
        return tr("The budget has shrunk to a point: both coefficients are exactly zero.")
    if not weights.all():
        return tr(
            "The contour touches the budget on an axis, so the coefficient of {name} is exactly "
            "zero.",
            name=names[int(weights[0] != 0)],
        )
    if share == 0:
        return tr(
            "The circle has no corner for the contour to catch on: both coefficients stay, "
            "however small."
        )
    return tr("The contour touches the budget between two corners, so both features stay.")


def _plane(shapes: Shapes, names: list[str]) -> Panel:
    weights, centre = shapes.path.weights, shapes.unpenalised
    reach = 0.85 * (np.abs(np.vstack([weights, centre])).max() or 1.0)
    x, y = (
        Axis(tr("Coefficient of {name}", name=name), span([-reach, reach, 1.5 * end]))
        for name, end in zip(names, centre, strict=True)
    )
    # Equal units keep the circle round. The axes grow to fill the panel.
    x, y = (
        replace(axis, extra={"zeroline": True, "zerolinecolor": parts.FAINT}) for axis in (x, y)
    )
    panel = Panel(tr("Where the error meets the budget"), x, y, size=1.7)
    panel.layout["yaxis"] = y.layout() | {"scaleanchor": "x"}
    for ring in shapes.rings:
        panel.line(*ring.T, color=palette.tint(palette.TRAIN, 0.22), width=1)
    panel.line(
        Each(shapes.budgets[::-1, :, 0]),
        Each(shapes.budgets[::-1, :, 1]),
        color=palette.FIT,
        fill="toself",
        fillcolor=palette.tint(palette.FIT, 0.18),
        name=tr("Budget"),
    )
    panel.line(
        Each(shapes.contours[::-1, :, 0]),
        Each(shapes.contours[::-1, :, 1]),
        color=palette.TRAIN,
        name=tr("Error contour"),
    )
    panel.line(*weights.T, color=palette.GREY, dash="dot", width=1.5)
    panel.points(*centre[:, None], color=palette.TRAIN, symbol="x", size=10, name=tr("No penalty"))
    here = Each(weights[::-1, :1]), Each(weights[::-1, 1:])
    panel.points(*here, color=palette.INK, size=12, outline=1.5, name=tr("Penalised fit"))
    return panel


def _paths(shapes: Shapes, names: list[str]) -> Panel:
    path = shapes.path
    y = Axis(tr("Coefficient θ"), span([0], path.weights))
    panel = Panel(tr("Coefficient paths"), parts.lambda_axis(path.lambdas), y)
    for at, name in enumerate(names):
        panel.line(
            path.lambdas,
            path.weights[:, at],
            color=_COLOURS[at],
            dash=palette.DASHES[at],
            name=name,
        )
    panel.cursor(x=Each(path.lambdas[::-1]))
    return panel
