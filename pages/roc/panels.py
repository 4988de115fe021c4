"""The pictures that several of the lesson's views share."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.evaluation.roc import ScoreAnalysis
from core.evaluation.score_bars import score_bars
from core.evaluation.scores import MOST_LISTED
from core.evaluation.stops import Stops, threshold_at
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import UNIT
from ui.player.axes import Axis, Range, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Sweep

# Plotly's numbers for symbols, which are far shorter to send for every stop than their names.
_CIRCLE, _DIAMOND, _OPEN = 0, 2, 100


@dataclass(frozen=True)
class Source:
    analysis: ScoreAnalysis
    name: str
    editable: bool = False

    @property
    def dotted(self) -> bool:
        """Whether the samples are few enough to be drawn one by one."""
        return len(self.analysis.scores) <= MOST_LISTED

    @property
    def typed(self) -> Range:
        """The thresholds that a visitor may type."""
        ends = [self.analysis.extent[0], threshold_at(self.analysis, 0)]
        return span(ends, [0, 1] if self.analysis.could_be_probabilities else [])

    @property
    def shown(self) -> Range:
        """The range of an axis of scores."""
        if self.editable:
            return UNIT
        return span(self.analysis.extent if self.dotted else score_bars(self.analysis).extent)


def threshold_sweep(source: Source, stops: Stops, entry: int) -> Sweep:
    texts = [formats.exact(value) for value in stops.thresholds]
    start = stops.place(entry)
    return Sweep("threshold", tr("Threshold"), stops.thresholds, texts, start, typed=source.typed)


def is_positive_column(x: float) -> bool:
    """Whether this place in the samples' panel is on the positives' side."""
    return x < 0.5


def samples_panel(source: Source, lines: FloatArray, *, flags: bool, size: float) -> Panel:
    """Each class's scores, and a line at each stop. With `flags`, those below the line fade."""
    ticks = {0.0: tr("Positive"), 1.0: tr("Negative")}
    x = Axis(tr("True class"), (-0.5, 1.5), ticks=ticks, extra={"showgrid": False})
    y = Axis(shortened(source.name, 40), source.shown)
    panel = Panel(tr("Scored samples"), x, y, size=size)
    cuts = np.clip(lines, *y.range)
    if source.dotted:
        _dots(panel, source, lines if flags else None)
    else:
        _bars(panel, source.analysis, cuts if flags else None)
    panel.cursor(y=Each(cuts), width=2)
    return panel


def _dots(panel: Panel, source: Source, thresholds: FloatArray | None) -> None:
    is_positive, scores = source.analysis.is_positive, source.analysis.scores
    scatter = (np.arange(len(scores)) * 0.618 % 1 - 0.5) * 0.7
    shapes = np.where(is_positive, _CIRCLE, _DIAMOND)
    panel.cursor(x=0.5, color=palette.tint(palette.GREY, 0.4), width=1)
    panel.points(
        np.where(is_positive, 0, 1) + scatter,
        scores,
        color=np.where(is_positive, palette.POSITIVE, palette.NEGATIVE).tolist(),
        size=12 if len(scores) <= 40 else 8,
        symbol=shapes
        if thresholds is None
        else Each(shapes + _OPEN * (scores < thresholds[:, None])),
        handle="sample" if source.editable else None,
        hover=[f"{score:.6g}" for score in scores],
    )


def _bars(panel: Panel, analysis: ScoreAnalysis, thresholds: FloatArray | None) -> None:
    bars = score_bars(analysis)
    for column, color in enumerate([palette.POSITIVE, palette.NEGATIVE]):
        half = 0.45 * bars.lengths[column]
        panel.boxes(column - half, bars.low, column + half, bars.high, color=color)
    if thresholds is not None:
        veil(panel, -0.5, panel.y.range[0], 1.5, Each(thresholds))


def samples_caption(source: Source) -> str:
    if source.editable:
        return tr("Drag a sample up or down to change its score, or across to change its class.")
    if source.dotted:
        return ""
    caption = tr(
        "The bars count all {rows:,} rows, and each class has a scale of its own.",
        rows=len(source.analysis.scores),
    )
    gathered = score_bars(source.analysis).gathered
    return formats.sentences(caption, tr("The end bars also hold a few far scores.") * gathered)


def veil(panel: Panel, *corners: Any) -> None:
    """Fade what is under a box. One moving box is far cheaper than recolouring what it covers."""
    panel.boxes(*corners, color=palette.PAPER, opacity=0.68)


def pr_space(title: str, guessing: Any, *, size: float = 1, equal: bool = False) -> Panel:
    """Recall against precision, with the level of guessing."""
    x, y = Axis(tr("Recall"), UNIT), Axis(tr("Precision"), UNIT)
    panel = Panel(title, x, y, size=size, equal=equal)
    panel.segments(0, guessing, 1, guessing, color=palette.TRUTH, dash="dot", width=1.5)
    return panel


def area(panel: Panel, x: Any, y: Any, *, width: float = 2.5, **more: Any) -> None:
    """A curve, with the area under it shaded."""
    shade = palette.tint(palette.FIT, 0.13)
    panel.line(x, y, color=palette.FIT, width=width, fill="tozeroy", fillcolor=shade, **more)


def name_diagonal(panel: Panel) -> None:
    panel.labels([0.62], [0.6], [tr("guessing")], color=palette.TRUTH, at="bottom right", size=12)


def marker(panel: Panel, x: FloatArray, y: FloatArray) -> None:
    """The point that each stop has reached."""
    panel.points(Each(x[:, None]), Each(y[:, None]), color=palette.INK, size=12, outline=1.5)
