"""The room from above, and the two matrices that follow from it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import FloatArray
from core.decomposition.ica_study import Study
from core.sound.room import DEPTH, WIDTH, Room
from pages.ica import words
from pages.ica.names import Names, numbered_outputs
from ui import formats, palette
from ui.language import tr
from ui.player.axes import STILL, Axis
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_HEIGHT = 415  # leaves room on the first screen for the listening buttons


def room_scene(room: Room, study: Study | None, names: Names) -> Scene:
    """`study` is None when the layout leaves nothing to separate."""
    texts = [[formats.fixed(gain, 2) for gain in row] for row in room.gains]
    title = tr("Mixing matrix A: 1 ÷ distance")
    gains = _matrix(title, names.channels, names.sources, room.gains / room.gains.max(), texts)
    caption = tr(
        "Circles are sources and squares are microphones. A thicker line is a louder path."
    )
    if study is None or study.outputs.score is None:
        return Scene(
            [_floor(room, names), gains],
            readouts=[Readout(tr("Amari index"), tr("undefined"), note=tr("nothing to separate"))],
            verdict=tr("All the microphones hear the same blend. Move things apart."),
            tone="bad",
            caption=caption,
            height=_HEIGHT,
        )
    shares = study.outputs.score.shares[-1]
    texts = [[formats.percent(share, 0) for share in row] for row in shares]
    title = tr("Each output's power, by source")
    found = _matrix(title, numbered_outputs(study.outputs), names.sources, shares, texts)
    verdict, tone = words.verdict(study, -1)
    return Scene(
        [_floor(room, names), gains, found],
        readouts=[replace(one, text=one.text[-1]) for one in words.readouts(study, names)],
        verdict=verdict,
        tone=tone,
        caption=caption,
        height=_HEIGHT,
    )


def _floor(room: Room, names: Names) -> Panel:
    x, y = (Axis(tr("Metres"), (-0.7, side + 0.7), extra={"dtick": 2}) for side in (WIDTH, DEPTH))
    panel = Panel(tr("The room from above: drag anything in it"), x, y, size=1.6, equal=True)
    panel.line([0, WIDTH, WIDTH, 0, 0], [0, 0, DEPTH, DEPTH, 0], color=palette.GREY, width=1.5)
    speakers, microphones = np.array(room.speakers).T, np.array(room.microphones).T
    colors = list(palette.SERIES[: len(room.speakers)])
    for (to_x, to_y), gains in zip(room.microphones, room.gains, strict=True):
        for (from_x, from_y), gain, color in zip(room.speakers, gains, colors, strict=True):
            faint = palette.tint(color, 0.45)
            panel.line([from_x, to_x], [from_y, to_y], color=faint, width=round(7 * gain, 1))
    for (across, up), labels in ((speakers, names.sources), (microphones, names.channels)):
        panel.labels(across, up + np.where(up < DEPTH / 2, -0.45, 0.45), list(labels), size=12)
    panel.points(*speakers, color=colors, size=22, outline=2, handle="speakers")
    panel.points(
        *microphones, color=palette.INK, size=16, symbol="square", outline=2, handle="mics"
    )
    return panel


def _matrix(
    title: str,
    rows: Sequence[str],
    sources: Sequence[str],
    strengths: FloatArray,
    texts: Sequence[Sequence[str]],
) -> Panel:
    """A column for each source, in its colour. `strengths` are from 0 to 1."""
    x = Axis(
        "",
        (-0.5, len(sources) - 0.5),
        ticks=dict(enumerate(sources)),
        extra=STILL | {"automargin": True},
    )
    y = Axis("", (len(rows) - 0.5, -0.5), ticks=dict(enumerate(rows)), room=62, extra=STILL)
    panel = Panel(title, x, y)
    for (row, column), strength in np.ndenumerate(strengths):
        color = palette.tint(palette.SERIES[column], round(0.05 + 0.65 * strength, 2))
        panel.boxes(column - 0.47, row - 0.47, column + 0.47, row + 0.47, color=color)
    down, across = np.indices(strengths.shape).reshape(2, -1)
    cells = [text for row in texts for text in row]
    panel.labels(across, down, cells, size=16 if len(sources) <= 4 else 9)
    return panel
