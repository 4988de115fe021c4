"""Seven losses on one axis."""

import numpy as np

from core.regression.losses import PREDICTIONS, loss_curves, losses
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_OPENING = -0.75


def loss_scene(tolerance: float) -> Scene:
    # Where curves coincide, a thin dashed one lies on a wide solid one.
    styles = {
        "zero-one": (tr("0-1 loss"), tr("1 if yf ≤ 0"), palette.GREY, "solid", 7),
        "tolerance": (tr("0-1, tolerance t"), tr("1 if |f − y| > t"), palette.RED, "dot", 2.5),
        "perceptron": (tr("Perceptron loss"), "max(0, −yf)", palette.OLIVE, "dashdot", 2.5),
        "hinge": (tr("Hinge loss"), "max(0, 1 − yf)", palette.SKY, "solid", 5),
        "log": (tr("Logistic (log) loss"), "ln(1 + exp(−yf))", palette.BLUE, "longdash", 2.5),
        "squared": (tr("Squared loss"), "(f − y)²", palette.FIT, "solid", 2.5),
        "absolute": (tr("Absolute loss"), "|f − y|", palette.GREEN, "dash", 2.5),
    }
    charged = losses(PREDICTIONS, tolerance=tolerance)
    f, curves = loss_curves(tolerance=tolerance)
    x = Axis(tr("Prediction f, when the right answer is y = +1"), span(PREDICTIONS, margin=0.01))
    panel = Panel(tr("What each loss charges"), x, Axis(tr("Loss charged"), (-0.15, 4.2)))
    readouts = []
    for loss, (name, formula, color, dash, width) in styles.items():
        panel.line(f, curves[loss], color=color, dash=dash, width=width, name=name)
        texts = [formats.fixed(value, 2) for value in charged[loss]]
        readouts.append(Readout(name, texts, color, formula))
    panel.cursor(x=0, color=palette.GREY, width=1, dash="dot")
    panel.labels([-0.05], [3.9], [tr("← wrong class")], at="middle left")
    panel.labels([0.05], [3.9], [tr("right class →")], at="middle right")
    panel.cursor(x=Each(PREDICTIONS))
    panel.points(
        Each(np.repeat(PREDICTIONS[:, None], len(styles), axis=1)),
        Each(np.column_stack([charged[loss] for loss in styles])),
        color=[readout.color for readout in readouts],
        size=12,
        outline=1.5,
    )
    return Scene(
        [panel],
        drawing.sweep("f", tr("Prediction f"), PREDICTIONS, _OPENING),
        readouts=readouts,
        verdict=[_verdict(value) for value in PREDICTIONS],
        caption=tr(
            "Losses for classes read the sign of f as the class. Losses for numbers measure the "
            "distance from f to y. This view uses no data."
        ),
    )


def _verdict(f: float) -> str:
    if f < 0:
        return tr(
            "The wrong class. The 0-1 loss charges 1 however wrong f is, so it gives no hint "
            "which way to move. The sloping losses do."
        )
    if f == 0:
        return tr("On the fence: f names no class, yet the perceptron loss is already 0.")
    if f < 1:
        return tr(
            "The right class, narrowly. The perceptron loss is content, while the hinge and log "
            "losses ask for a wider margin."
        )
    if f == 1:
        return tr("Exactly right. Only the log loss still charges: it never quite reaches 0.")
    return tr(
        "The right class with room to spare, yet the squared and absolute losses rise again: "
        "they suit numbers, not classes."
    )
