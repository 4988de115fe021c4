"""The sweep over the components: singular values, squared, beside PCA's eigenvalues."""

import numpy as np

from core.arrays import FloatArray
from core.decomposition.svd_table import BesidePCA, Matrix
from ui import formats, palette, places
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_COMPONENTS, DIGITS = 14, 6


def pca_scene(matrix: Matrix, both: BesidePCA) -> Scene:
    stops = range(min(len(both.singular), MOST_COMPONENTS))
    singular, squared, eigenvalues = (
        values[stops] for values in (both.singular, both.squared, both.eigenvalues)
    )
    sigma, formula, lam = tr("Singular value σ"), "σ² / (m − 1)", tr("PCA's eigenvalue λ")
    readouts = [
        Readout(label, [formats.number(value, DIGITS) for value in values], color, note)
        for label, values, color, note in (
            (sigma, singular, palette.BLUE, tr("from the matrix itself")),
            (formula, squared, palette.INK, tr("with m = {rows:,} rows", rows=both.rows)),
            (lam, eigenvalues, palette.FIT, tr("from the covariance of its columns")),
        )
    ]
    left = _bars(tr("By the SVD"), sigma, singular, singular.max(), palette.BLUE)
    right = _bars(tr("By PCA"), lam, eigenvalues, squared.max(), palette.FIT)
    at = np.arange(1, len(stops) + 1)
    right.points(at, squared, color=palette.INK, symbol="diamond", size=10, name=formula)
    caption = tr("Each column of the table is divided by its standard deviation.")
    if not matrix.names:
        caption = tr("The picture is read as a table, with a row for each row of pixels.")
    return Scene(
        [left, right],
        Sweep("component", tr("Principal component"), at.tolist(), [str(n) for n in at]),
        readouts=readouts,
        verdict=[_verdict(both, stop) for stop in stops],
        tone=["good" if both.agrees(stop) else "bad" for stop in stops],
        caption=caption,
    )


def _verdict(both: BesidePCA, at: int) -> str:
    if both.agrees(at):
        return tr(
            "Singular value {n}, squared and divided by m − 1, is the variance along PC{n}. PCA is "
            "the SVD of the centred table.",
            n=at + 1,
        )
    return tr(
        "They differ: {squared} against {eigenvalue}. Without centring, the SVD also has to "
        "describe the columns' means.",
        squared=formats.number(both.squared[at], DIGITS),
        eigenvalue=formats.number(both.eigenvalues[at], DIGITS),
    )


def _bars(title: str, name: str, values: FloatArray, top: float, color: str) -> Panel:
    at = np.arange(1, len(values) + 1)
    x = places.count_axis(tr("Largest first"), len(values))
    panel = Panel(title, x, Axis(name, (0, 1.06 * top)))
    panel.boxes(at - 0.4, 0, at + 0.4, values, color=palette.tint(color, 0.35), name=name)
    panel.boxes(Each(at - 0.4), 0, Each(at + 0.4), Each(values), color=color)
    return panel
