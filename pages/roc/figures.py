"""The sweep over the threshold."""

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.evaluation.counts import Counts
from core.evaluation.roc import ScoreAnalysis
from core.evaluation.scores import Scored
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import matrix_panel, roc_space
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene, Sweep

MOST_SAMPLES = 300


def threshold_scene(
    scored: Scored, analysis: ScoreAnalysis, name: str, exact: float | None = None
) -> Scene:
    reach = span(scored.scores)
    spread = np.linspace(1, len(analysis.thresholds) - 1, MOST_STOPS - 2).round().astype(int)
    stops = [reach[1], *analysis.thresholds[spread], *([] if exact is None else [exact])]
    thresholds = np.unique(stops)
    entries = analysis.entry(thresholds)
    start = int(np.argmax((analysis.tpr - analysis.fpr)[entries]))
    texts = [f"{value:.6g}" for value in thresholds]
    tp, fp = analysis.tp[entries] * 1.0, analysis.fp[entries] * 1.0
    counts = Counts(tp, analysis.positives - tp, fp, analysis.negatives - fp)
    matrix = matrix_panel(tr("Confusion matrix"), counts)
    return Scene(
        [[_samples(scored, thresholds, Axis(name, reach)), matrix], _roc(analysis, entries)],
        Sweep("threshold", tr("Threshold"), thresholds, texts, start, typed=reach),
        readouts=[
            Readout(tr("Recall"), [formats.percent(v) for v in analysis.tpr[entries]]),
            Readout(tr("Precision"), [formats.percent(v) for v in analysis.precision[entries]]),
            Readout("AUC", formats.fixed(analysis.auc)),
            Readout(tr("Average precision"), formats.fixed(analysis.average_precision)),
        ],
        verdict=[
            tr(
                "Positives caught: {tp:,} of {p:,}. False alarms: {fp:,}.",
                tp=analysis.tp[at],
                p=analysis.positives,
                fp=analysis.fp[at],
            )
            for at in entries
        ],
    )


def _samples(scored: Scored, thresholds: FloatArray, x: Axis) -> Panel:
    y = Axis("", (-0.6, 1.6), ticks={0: tr("Negative"), 1: tr("Positive")}, room=70)
    panel = Panel(tr("The samples"), x, y)
    drawn = sample_rows(len(scored.scores), MOST_SAMPLES)
    for row, color in enumerate([palette.NEGATIVE, palette.POSITIVE]):
        values = np.sort(scored.scores[drawn][scored.is_positive[drawn] == row])
        heights = row + (np.arange(len(values)) * 0.618 % 1 - 0.5) * 0.6
        panel.points(values, heights, color=color, symbol="circle-open", size=11)
        first = np.searchsorted(values, thresholds)
        panel.points(Part(values, first), Part(heights, first), color=color, size=11)
    panel.cursor(x=Each(thresholds))
    return panel


def _roc(analysis: ScoreAnalysis, entries: IntArray) -> Panel:
    panel = roc_space(tr("ROC curve"))
    fpr, tpr = analysis.fpr[entries], analysis.tpr[entries]
    first = np.arange(len(entries))
    panel.line(Part(fpr, first), Part(tpr, first), color=palette.FIT)
    panel.points(Each(fpr[:, None]), Each(tpr[:, None]), color=palette.INK, size=11)
    return panel
