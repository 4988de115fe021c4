"""The normal equation in numbers, singular and repaired."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.regression.least_squares import LinearFit
from core.regression.normal_equation import NormalEquation
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, shortened
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_THETAS = ("θ₀", "θ₁", "θ₂", "θ₃")
_HEIGHT = 390  # a taller screen would only pull the numbers apart


def equation_scene(
    system: NormalEquation, names: Sequence[str], twin: bool, exact: float | None = None
) -> Scene:
    penalties, size = system.penalties(exact), len(system.gram)
    fits = [system.solve(penalty) for penalty in penalties]
    symbols = ["1", *("x₁", "x₂")[: len(names) - 1], *["2x₁"] * twin, "y"]
    meanings = zip([*symbols[1 : len(names)], "y"], names, strict=True)
    key = " · ".join(f"{symbol} = {shortened(name, 40)}" for symbol, name in meanings)
    sums = tr(
        "Each entry on the right sums, over all {rows:,} rows, the product of two columns. "
        "2λ is added to the shaded cells; the intercept is not penalised.",
        rows=system.reduced.rows,
    )
    return Scene(
        [_table(system, symbols), _equation(system, symbols, penalties, fits)],
        drawing.sweep("lambda", tr("Penalty λ"), penalties, 0, typed=True),
        readouts=[
            Readout(
                tr("Rank: independent columns"),
                [tr("{kept} of {total}", kept=fit.rank, total=size) for fit in fits],
                note=[tr("singular: no inverse") if f.singular else tr("invertible") for f in fits],
            ),
            Readout(tr("Added to the diagonal, 2λ"), _cells(2 * penalties), palette.ORANGE),
            Readout(
                "RSS",
                formats.numbers(fit.rss for fit in fits),
                palette.FIT,
                tr("least squares: {value}", value=formats.number(fits[0].rss)),
            ),
        ],
        verdict=[_verdict(*stop, fits[0], twin) for stop in zip(penalties, fits, strict=True)],
        tone=["bad" if fit.singular else "plain" for fit in fits],
        caption=f"{key}\n{sums}",
        height=_HEIGHT,
    )


def _verdict(penalty: float, fit: LinearFit, plain: LinearFit, twin: bool) -> str:
    if fit.singular:
        cause = (
            tr("XᵀX is singular: its last row is twice its second, and says nothing new.")
            if twin
            else tr("XᵀX is singular: one column of X follows from the others.")
        )
        return formats.sentences(cause, tr("Endlessly many θ fit equally well. Raise λ."))
    if not penalty:
        return tr(
            "{count} equations in {count} unknowns have one solution: the least-squares fit, with "
            "no search.",
            count=fit.rank,
        )
    values = {"rss": formats.number(fit.rss), "least": formats.number(plain.rss)}
    if plain.singular:
        return tr(
            "Repaired: with 2λ on the diagonal there is exactly one solution. Its RSS is {rss}, "
            "against {least} at best.",
            **values,
        )
    return tr(
        "This matrix needs no repair. λ only shrinks the slopes, and the RSS is {rss}, against "
        "{least} at best.",
        **values,
    )


def _table(system: NormalEquation, symbols: list[str]) -> Panel:
    rows = [_cells(row) for row in system.first_rows]
    rows += [["⋮"] * len(symbols)] * (system.reduced.rows > len(rows))
    features = len(symbols) - 1
    panel = _sheet(tr("The first rows of the data"), features + 1.4, len(rows), size=1)
    _matrix(panel, 0, "X", symbols[:-1], [row[:-1] for row in rows])
    _matrix(panel, features + 0.4, "y", [""], [row[-1:] for row in rows])
    return panel


def _equation(
    system: NormalEquation, symbols: list[str], penalties: FloatArray, fits: list[LinearFit]
) -> Panel:
    size = len(system.gram)
    panel = _sheet(tr("The normal equation"), size + 3.1, size, size=2)
    diagonal = np.arange(1, size)
    shade = palette.tint(palette.ORANGE, 0.22)
    panel.boxes(diagonal + 0.06, diagonal + 0.2, diagonal + 0.94, diagonal + 0.8, color=shade)
    cells = [[_cells(row) for row in system.matrix(penalty)] for penalty in penalties]
    _matrix(panel, 0, "XᵀX + 2λI", symbols[:-1], Each(cells))
    thetas = [
        [
            [f"{name} = {'?' if fit.singular else formats.number(value, 4)}"]
            for name, value in zip(_THETAS, fit.theta, strict=False)
        ]
        for fit in fits
    ]
    _matrix(panel, size + 0.4, "θ", [""], Each(thetas), wide=1.3, color=palette.FIT)
    _matrix(panel, size + 2.1, "Xᵀy", [""], [[cell] for cell in _cells(system.pull)])
    panel.labels([size + 0.2, size + 1.9], [size / 2] * 2, ["×", "="], size=22)
    return panel


def _sheet(title: str, width: float, height: int, *, size: float) -> Panel:
    """A blank panel in which a cell is one unit, and rows count downwards."""
    x = Axis("", (-0.05, width + 0.05), visible=False)
    return Panel(title, x, Axis("", (1.04 * height, -0.3 * height), visible=False), size=size)


def _matrix(
    panel: Panel,
    left: float,
    name: str,
    headings: Sequence[str],
    cells: Any,
    *,
    wide: float = 1,
    color: str = palette.INK,
) -> None:
    """Rows of text, or `Each` of them, between brackets."""
    moving = isinstance(cells, Each)
    texts = np.array(cells.values if moving else [cells])
    height, width = texts.shape[1:]
    right, flat = left + wide * width, texts.reshape(len(texts), -1).tolist()
    y, x = np.indices((height, width)).reshape(2, -1) + 0.5
    panel.labels(left + wide * x, y, Each(flat) if moving else flat[0], size=14, color=color)
    panel.labels(left + x[:width], [-0.06 * height] * width, headings, color=palette.GREY, size=14)
    panel.labels([(left + right) / 2], [-0.2 * height], [name], size=19, color=color)
    for edge, tip in ((left, left + 0.08), (right, right - 0.08)):
        panel.line([tip, edge, edge, tip], [0, 0, height, height], color=color, width=1.5)


def _cells(values: FloatArray) -> list[str]:
    """Up to six digits, so that a small 2λ shows, and no zeros that say nothing."""
    return [
        f"{value:z,.6g}".replace("-", "−")
        if 0.01 <= abs(value) < 999_999
        else formats.number(value)
        for value in values
    ]
