"""What the lesson's views share: scores as text, the prevalence slider and a table of text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.evaluation.counts import Counts
from core.evaluation.metrics import METRICS, Metric
from core.evaluation.prevalence import USUAL_STOPS, PrevalenceStudy
from ui import formats, palette
from ui.language import tr
from ui.player.axes import STILL, Axis, shortened
from ui.player.panel import Panel
from ui.player.scene import Sweep

SHARE_TICKS = {0.0: "0", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1.0: "100%"}
SMALL_LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}}
TYPED_PERCENTS = (0.0001, 99.9999)


def score_text(metric: Metric, value: float) -> str:
    return formats.fixed(value) if metric.signed else formats.percent(value)


def score_texts(values: FloatArray) -> list[list[str]]:
    """From (n_stops, n_metrics)."""
    return [list(map(score_text, METRICS.values(), stop)) for stop in values]


def interval_text(ends: FloatArray) -> str:
    """Empty for a score that has no interval."""
    return "" if np.isnan(ends[0]) else "–".join(map(formats.percent, ends)).replace("%", "", 1)


def interval_note(ends: FloatArray) -> str:
    text = interval_text(ends)
    return text and tr("95% interval: {ends}", ends=text)


def undefined_note(*counts: Counts) -> str:
    """Why each score is undefined that is so for one of these classifiers. Empty if none is."""
    reasons = [
        tr("{score} is undefined where {reason}.", score=tr(m.name), reason=tr(m.undefined))
        for m in METRICS.values()
        if any(np.isnan(m.value(each)).any() for each in counts)
    ]
    return " ".join(reasons)


def scope(levels: Sequence[str], positive: int) -> str:
    """What opens a verdict on one class of many, lest it be read as a verdict on them all."""
    if len(levels) == 2:
        return ""
    return tr("“{name}” against the rest.", name=shortened(levels[positive])) + " "


def majority_name(mostly_positive: bool) -> str:
    return tr("Always positive") if mostly_positive else tr("Always negative")


def matrix_title(has_rows: bool, chosen: object) -> str:
    if not has_rows:
        return tr("Confusion matrix")
    return tr("This cell's rows are listed below ↓") if chosen else tr("Click a cell for its rows")


def prevalence_sweep(study: PrevalenceStudy) -> Sweep | None:
    """None where a class has no case, so that there is nothing to re-weight."""
    if len(study.percents) == 1:
        return None
    own = float(study.percents[study.own])
    texts = [formats.exact(percent) for percent in study.percents]
    if float(short := f"{own:.4g}") not in (*USUAL_STOPS, 100):
        texts[study.own] = short
    typed = min(TYPED_PERCENTS[0], own), max(TYPED_PERCENTS[1], own)
    return Sweep("prevalence", tr("Positives, %"), study.percents, texts, study.own, typed=typed)


def reweighting_captions(study: PrevalenceStudy) -> list[str]:
    own = f"{study.percents[study.own]:.4g}"
    observed = tr("These are the observed counts. Drag to make positives rarer or commoner.")
    moved = tr(
        "Expected counts, not observed ones: same recall and false positive rate, but with "
        "another share of positives than the observed {own}%.",
        own=own,
    )
    return [observed if stop == study.own else moved for stop in range(len(study.percents))]


def roc_point(panel: Panel, study: PrevalenceStudy, **style: Any) -> None:
    hover = [f"({formats.fixed(study.fpr)}, {formats.fixed(study.tpr)})"]
    panel.points([study.fpr], [study.tpr], size=13, hover=hover, cliponaxis=False, **style)


def metric_names(beta: str) -> list[str]:
    """`beta` is what F-beta's name says of its β."""
    return [tr(m.name) + f" ({beta})" * (key == "f-beta") for key, m in METRICS.items()]


def metric_rows(beta: str) -> Axis:
    """A row for each score, from the top, under a row for headings at −1."""
    ticks = {float(row): name for row, name in enumerate(metric_names(beta))}
    return Axis("", (len(ticks) - 0.5, -1.5), ticks=ticks, room=158, extra=STILL)


def stripe_rows(panel: Panel) -> None:
    """Shade every other score's row, to lead the eye along it."""
    rows = np.arange(0, len(METRICS), 2)
    left, right = panel.x.range
    panel.boxes(left, rows - 0.5, right, rows + 0.5, color=palette.tint(palette.GREY, 0.1))
    panel.layout["plot_bgcolor"] = palette.tint(palette.GREY, 0)


def text_columns(
    panel: Panel, places: Sequence[float], columns: Sequence[tuple[str, Any]], colors: Sequence[str]
) -> None:
    """Write each column's heading and its text for every score, at its place on the x axis."""
    rows = np.arange(len(METRICS))
    for x, (heading, texts), color in zip(places, columns, colors, strict=True):
        panel.labels([x], [-1], [heading], color=color, size=12)
        panel.labels(np.full(len(rows), x), rows, texts, size=12.5)
