"""What the lessons on trees and on forests both draw: errors along a sweep, cuts and boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout, Sweep, Text


@dataclass(frozen=True)
class Errors:
    """An error for each stop, as a line and as a readout."""

    name: str  # in the legend
    label: str  # of the readout
    values: FloatArray
    color: str
    dash: str = "solid"

    def readout(self, note: Text = "") -> Readout:
        return Readout(self.label, [formats.percent(v) for v in self.values], self.color, note)


def train_errors(values: FloatArray) -> Errors:
    return Errors(tr("Train"), tr("Training error"), values, palette.TRAIN)


def test_errors(values: FloatArray) -> Errors:
    return Errors(tr("Test"), tr("Test error"), values, palette.TEST, "dash")


def counting(setting: str, label: str, counts: Sequence[int], start: int) -> Sweep:
    """A sweep over whole numbers, which opens at the one nearest to `start`."""
    opening = int(np.abs(np.asarray(counts) - start).argmin())
    return Sweep(setting, label, counts, [f"{count:,}" for count in counts], opening)


def share_axis(*errors: FloatArray) -> Axis:
    """From no error to the highest of these."""
    ends = span([0, 0.05], *errors, margin=0.04)
    return Axis(tr("Points misclassified"), ends, extra={"tickformat": ".3~%"})


def error_panel(
    title: str, x: Axis, y: Axis, stops: Any, lines: Sequence[Errors], **options: Any
) -> Panel:
    panel = Panel(title, x, y, **options)
    for line in lines:
        panel.line(stops, line.values, color=line.color, dash=line.dash, name=line.name)
    panel.cursor(x=Each(stops))
    return panel


def cut_lines(cuts: FloatArray) -> list[Any]:
    """The x and the y of `cuts` (cut, column, start and end), after a gap.

    The gap keeps a trace without cuts from being empty, which would redraw its whole panel.
    """
    return [np.r_[np.nan, line] for line in outlines(list(cuts[:, 0].T), list(cuts[:, 1].T))]


def draw_cuts(panel: Panel, cuts: FloatArray, counts: Any) -> None:
    """At each stop, the first `counts[stop]` of `cuts`."""
    x, y = (Part(line, end=1 + 3 * np.asarray(counts)) for line in cut_lines(cuts))
    panel.line(x, y, color=palette.INK, width=1.2)


def draw_box(panel: Panel, boxes: FloatArray) -> None:
    """A frame around `boxes[stop]`, which is (column, low and high)."""
    x, y = boxes[:, 0, [0, 1, 1, 0, 0]], boxes[:, 1, [0, 0, 1, 1, 0]]
    panel.line(Each(x), Each(y), color=palette.FIT, width=4)


def draw_ring(panel: Panel, x: Any, y: Any, **more: Any) -> None:
    """Marks the points that the words are about."""
    marker = {"color": palette.INK, "size": 17, "symbol": "circle-open", "line": {"width": 2.5}}
    panel.trace(x=x, y=y, mode="markers", marker=marker, **more)
