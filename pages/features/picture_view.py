"""A digit's pixels, laid out in one row."""

import numpy as np

from core.arrays import FloatArray
from core.features.pixels import DARKEST, SIDE, Digit
from ui import formats, palette
from ui.language import tr
from ui.player import pictures
from ui.player.axes import STILL, Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_PIXELS, _OPENING = SIDE * SIDE, 36
_PLACES = np.arange(1, _PIXELS + 1)
_INKS = [(palette.BLUE, 0.05 + 0.8 * ink / DARKEST) for ink in range(DARKEST + 1)]


def picture_scene(digit: Digit, shift: bool) -> Scene:
    row = digit.moved if shift else digit.row
    lines, columns = np.indices((SIDE, SIDE)).reshape(2, -1) + 1
    spots = [
        {"line": line, "column": column, "place": place, "ink": int(ink), "pixels": _PIXELS}
        for line, column, place, ink in zip(lines, columns, _PLACES, row, strict=True)
    ]
    readouts = [
        Readout(
            tr("This pixel"),
            [tr("line {line}, column {column}", **spot) for spot in spots],
            palette.FIT,
        ),
        Readout(
            tr("Its ink"), [tr("feature {place} = {ink}", **spot) for spot in spots], palette.BLUE
        ),
    ]
    verdict: str | list[str] = [
        tr(
            "A picture is {pixels} numbers, read line by line. The pixel in line {line}, column "
            "{column} becomes feature {place}, and the row forgets which pixels were neighbours.",
            **spot,
        )
        for spot in spots
    ]
    if shift:
        moved, rival = map(formats.number, (digit.moved_distance, digit.rival_distance))
        readouts += [
            Readout(tr("Distance to itself, moved"), moved, palette.ORANGE),
            Readout(tr("Distance to the nearest other digit"), rival),
        ]
        verdict = tr(
            "To you it is the same digit. As a row it has moved by {moved}, while a picture of a "
            "{other} is {rival} away from the original.",
            moved=moved,
            rival=rival,
            other=digit.rival,
        )
    square = _square(row)
    square.points(
        Each(columns[:, None]),
        Each(lines[:, None]),
        color=palette.FIT,
        size=34,
        symbol="square-open",
    )
    square.traces[-1]["marker"]["line"] = {"width": 3}
    return Scene(
        [square, [_strip(row), _bars(row, digit.row if shift else None)]],
        Sweep("laid", tr("Pixels laid out"), _PLACES.tolist(), [str(p) for p in _PLACES], _OPENING),
        readouts=readouts,
        verdict=verdict,
        caption=tr("Ink runs from 0, blank paper, to {most}.", most=DARKEST),
    )


def _square(row: FloatArray) -> Panel:
    ticks = STILL | {"dtick": 1}
    x = Axis(tr("Column of the picture"), (0.5, SIDE + 0.5), extra=ticks)
    y = Axis(tr("Line of the picture"), (SIDE + 0.5, 0.5), extra=ticks)
    panel = Panel(tr("The digit and its ink"), x, y, equal=True)
    panel.backdrop(pictures.indexed(row.reshape(1, SIDE, SIDE).astype(int), _INKS), pixelated=True)
    down, across = np.indices((SIDE, SIDE)).reshape(2, -1) + 1
    panel.labels(across, down, [formats.count(ink) for ink in row], size=12)
    return panel


def _along(title: str) -> Axis:
    ticks = {float(place): str(place) for place in [*_PLACES[::SIDE], _PIXELS]}
    return Axis(title, (0.5, _PIXELS + 0.5), ticks=ticks, extra=STILL)


def _strip(row: FloatArray) -> Panel:
    y = Axis("", (0, 1), visible=False, room=58)
    panel = Panel(tr("The same pixels in one row"), _along(""), y, size=1.6, tall=0.4)
    frames = np.where(np.tri(_PIXELS, dtype=bool), row, len(_INKS)).astype(int)[:, None]
    panel.backdrop(pictures.indexed(frames, [*_INKS, (palette.BLUE, 0)]), pixelated=True)
    panel.cursor(x=Each(_PLACES + 0.5), color=palette.FIT, width=3)
    return panel


def _bars(row: FloatArray, before: FloatArray | None) -> Panel:
    y = Axis(tr("Ink"), (0, DARKEST + 0.5), extra={"dtick": 4})
    panel = Panel(tr("The row as numbers"), _along(tr("Place in the row")), y)
    edges = np.repeat(np.arange(_PIXELS + 1) + 0.5, 2)
    laid = np.pad(np.repeat(np.tri(_PIXELS) * row, 2, axis=1), [(0, 0), (1, 1)])
    fill = {"fill": "tozeroy", "fillcolor": palette.tint(palette.BLUE, 0.45)}
    name = None if before is None else tr("After the move")
    panel.line(edges, Each(laid), color=palette.BLUE, width=1, name=name, **fill)
    if before is not None:
        outline = np.pad(np.repeat(before, 2), 1)
        panel.line(edges, outline, color=palette.ORANGE, width=2, name=tr("Before the move"))
    panel.cursor(x=Each(_PLACES + 0.5), color=palette.FIT, width=3)
    return panel
