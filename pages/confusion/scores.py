"""One score taken apart, beside all the others. Every count here is an observed one."""

import numpy as np
import pandas as pd

from core.arrays import FloatArray
from core.evaluation.counts import CELL_IDS, Cells, Counts
from core.evaluation.metrics import METRICS, Metric
from pages.confusion import parts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import matrix_panel
from ui.player.axes import STILL, Axis
from ui.player.motion import Each
from ui.player.mount import Pointer
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

BETA_RANGE, OPENING_BETA = (0.1, 10.0), 2.0
_BETAS = (*(np.arange(2, 20) / 20), *(np.arange(10, 30) / 10), *(np.arange(6, 21) / 2))


def scores_scene(
    cells: Cells, scope: str, key: str, beta: float | None, exact: float | None = None
) -> Scene:
    """With no `beta`, the scene sweeps it."""
    counts, metric = Counts.of(cells), METRICS[key]
    betas = np.array([beta]) if beta else np.unique([*_BETAS, exact or OPENING_BETA])
    texts = [formats.exact(value) for value in betas]
    start = int(np.searchsorted(betas, OPENING_BETA))
    sweep = None if beta else Sweep("beta", "β", betas, texts, start, typed=BETA_RANGE)
    values, baselines = (_by_stop(c, betas) for c in (counts, counts.majority))
    row, baseline = list(METRICS).index(key), parts.majority_name(counts.mostly_positive[0])
    interval = parts.interval_note(metric.interval(counts)[0])
    readouts = [
        _readout(tr(metric.name), metric, values[:, row], palette.FIT, interval),
        _readout(baseline, metric, baselines[:, row], palette.GREY, tr("the majority baseline")),
        Readout(tr("Cases counted"), f"{sum(cells):,}"),
        Readout(tr("Prevalence"), formats.percent(counts.prevalence[0]), note=tr("as observed")),
    ]
    rows = parts.metric_rows(f"β = {texts[0]}" if beta else "β")
    fraction = [
        matrix_panel(tr("Numerator: above the line"), counts, lit=metric.above, size=0.8),
        matrix_panel(tr("Denominator: below the line"), counts, lit=metric.below),
    ]
    dots, numbers = (
        _dots(counts, values, baselines, rows),
        _numbers(counts, values, baselines, rows),
    )
    for panel in (dots, numbers):
        left, right = panel.x.range
        panel.boxes(left, row - 0.5, right, row + 0.5, color=palette.tint(palette.FIT, 0.16))
    legend = tr(
        "● is the classifier, and the bar its 95% Wilson interval. ◇ is the baseline: always "
        "answering with the commoner class."
    )
    return Scene(
        [fraction, dots, numbers],
        sweep,
        readouts=readouts,
        verdict=[
            scope + _worked(metric, cells, *stop)
            for stop in zip(texts, values[:, row], strict=True)
        ],
        caption=f"{legend}\n{parts.undefined_note(counts, counts.majority)}",
    )


def clicked(pointer: Pointer) -> dict[str, object]:
    """A click on a score's row chooses it."""
    row = round(pointer.y)
    return {"metric": list(METRICS)[row]} if 0 <= row < len(METRICS) else {}


def table(cells: Cells, beta: float) -> pd.DataFrame:
    """Every score as a number, empty where undefined."""
    counts = Counts.of(cells)
    names = parts.metric_names(f"β = {formats.exact(beta)}")
    rows = [
        [name, *m.value(counts, beta), *m.interval(counts)[0], *m.value(counts.majority, beta)]
        for name, m in zip(names, METRICS.values(), strict=True)
    ]
    baseline = parts.majority_name(counts.mostly_positive[0])
    heads = [tr("Score"), tr("The classifier"), tr("95% low"), tr("95% high"), baseline]
    return pd.DataFrame(rows, columns=heads)


def _by_stop(counts: Counts, betas: FloatArray) -> FloatArray:
    """(n_stops, n_metrics)"""
    return np.column_stack(np.broadcast_arrays(*(m.value(counts, betas) for m in METRICS.values())))


def _readout(label: str, metric: Metric, values: FloatArray, color: str, note: str) -> Readout:
    texts = [parts.score_text(metric, value) for value in values]
    return Readout(label, texts, color, tr(metric.undefined) if np.isnan(values[0]) else note)


def _worked(metric: Metric, cells: Cells, beta: str, value: float) -> str:
    """What it asks, its formula in symbols, then in counts, then its value."""
    symbols = metric.formula.format(beta="β", **{cell: cell.upper() for cell in CELL_IDS})
    counts = {cell: f"{count:,}" for cell, count in zip(CELL_IDS, cells, strict=True)}
    result = parts.score_text(metric, value)
    if np.isnan(value):
        result = tr("undefined, because {reason}", reason=tr(metric.undefined))
    steps = [tr(metric.name), symbols, metric.formula.format(beta=beta, **counts), result]
    return f"{tr(metric.question)} {' = '.join(steps)}"


def _dots(counts: Counts, values: FloatArray, baselines: FloatArray, y: Axis) -> Panel:
    low = -1 if (values < 0).any() else 0
    x = Axis(tr("Score"), (low - 0.05, 1.05), extra={"fixedrange": True})
    panel = Panel(tr("Click a row to choose its score"), x, y, size=1.15, clicks="metric")
    parts.stripe_rows(panel)
    rows = np.arange(len(METRICS))
    lows, highs = np.concatenate([metric.interval(counts) for metric in METRICS.values()]).T
    panel.segments(lows, rows, highs, rows, color=palette.FIT, width=2.5)
    panel.points(Each(baselines), rows, color=palette.INK, symbol="diamond-open", size=10)
    panel.points(Each(values), rows, color=palette.FIT, size=10)
    return panel


def _numbers(counts: Counts, values: FloatArray, baselines: FloatArray, y: Axis) -> Panel:
    x = Axis("", (0, 1), visible=False, room=42, extra=STILL)
    bare = Axis("", y.range, visible=False, extra=STILL)
    panel = Panel(tr("All the scores"), x, bare, size=0.85, clicks="metric")
    parts.stripe_rows(panel)
    intervals = [parts.interval_text(metric.interval(counts)[0]) for metric in METRICS.values()]
    columns = [
        ("● " + tr("Score"), Each(parts.score_texts(values))),
        (tr("95% interval"), intervals),
        ("◇ " + tr("Baseline"), Each(parts.score_texts(baselines))),
    ]
    parts.text_columns(panel, [0.15, 0.49, 0.84], columns, [palette.FIT, palette.FIT, palette.INK])
    return panel
