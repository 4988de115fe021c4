"""The sweep over the threshold: samples flip, the matrix changes, and both curves grow."""

import pandas as pd

from core.evaluation.curves import Curve, pr_curve, roc_curve
from core.evaluation.roc import ScoreAnalysis
from core.evaluation.stops import Stops, choose_stops, threshold_at
from core.evaluation.threshold_rules import opening_entry
from pages.roc import panels
from pages.roc.readouts import auc_readout, rate_readouts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import matrix_panel, roc_space
from ui.player.motion import Part
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene

MOST_DOTS_ON_A_CURVE = 45


def threshold_scene(source: panels.Source, exact: float | None = None) -> Scene:
    analysis, opening = source.analysis, opening_entry(source.analysis)
    stops = choose_stops(analysis, most=MOST_STOPS, keep=[opening], exact=exact)
    counts = analysis.counts(stops.entries)
    roc = roc_space(tr("ROC curve"), size=1.05)
    pr = panels.pr_space(tr("Precision-recall (PR) curve"), analysis.share)
    panels.name_diagonal(roc)
    for panel, curve, x, y in [
        (roc, roc_curve(analysis, stops.entries), counts.fpr, counts.recall),
        (pr, pr_curve(analysis, stops.entries), counts.recall, counts.precision),
    ]:
        _grow(panel, curve)
        if len(x) <= MOST_DOTS_ON_A_CURVE:
            reached = range(1, len(x) + 1)
            panel.points(Part(x, end=reached), Part(y, end=reached), color=palette.FIT, size=7)
        panels.marker(panel, x, y)
    samples = panels.samples_panel(source, stops.thresholds, flags=True, size=0.72)
    guessing = tr("guessing gets {share}", share=formats.fixed(analysis.share))
    average = formats.fixed(analysis.average_precision)
    return Scene(
        [samples, roc, [pr, matrix_panel(tr("Confusion matrix"), counts)]],
        panels.threshold_sweep(source, stops, opening),
        readouts=[
            *rate_readouts(counts),
            auc_readout(analysis),
            Readout(tr("Average precision"), average, palette.FIT, guessing),
        ],
        verdict=[_verdict(analysis, stops, stop) for stop in range(len(stops.entries))],
        tone="bad" if analysis.auc < 0.5 else "plain",
        caption=formats.sentences(
            tr("Samples on or above the line are flagged as positive."),
            panels.samples_caption(source),
        ),
    )


def _grow(panel: Panel, curve: Curve) -> None:
    panels.area(panel, curve.x, curve.y, width=0)
    x, y = Part(curve.x, end=curve.ends), Part(curve.y, end=curve.ends)
    panel.line(x, y, color=palette.FIT, width=3)


def _verdict(analysis: ScoreAnalysis, stops: Stops, stop: int) -> str:
    entry, threshold = stops.entries[stop], formats.exact(stops.thresholds[stop])
    if entry == 0:
        return tr(
            "Threshold {threshold} is above every score, so nothing is flagged. Move the slider "
            "right to lower it.",
            threshold=threshold,
        )
    outcome = tr(
        "Threshold {threshold} catches {tp:,} of {positives:,} positives and wrongly flags "
        "{fp:,} of {negatives:,} negatives.",
        threshold=threshold,
        tp=analysis.tp[entry],
        fp=analysis.fp[entry],
        positives=analysis.positives,
        negatives=analysis.negatives,
    )
    if analysis.auc < 0.5:
        return formats.sentences(outcome, tr("AUC is under 0.5: check which class is positive."))
    if stops.entries[stop - 1] != entry - 1 or len(analysis.tp) >= MOST_STOPS:
        return outcome
    if analysis.fp[entry] == analysis.fp[entry - 1]:
        return formats.sentences(outcome, tr("Passing a positive moves ROC up."))
    if analysis.tp[entry] == analysis.tp[entry - 1]:
        return formats.sentences(outcome, tr("Passing a negative moves ROC right."))
    return formats.sentences(outcome, tr("Both classes tie here, so ROC takes one diagonal step."))


def table(analysis: ScoreAnalysis) -> pd.DataFrame:
    """A row for every distinct score, after one that flags nothing. Undefined cells are empty."""
    counts, thresholds = analysis.counts(), analysis.thresholds.copy()
    thresholds[0] = threshold_at(analysis, 0)
    cells = {"TP": counts.tp, "FN": counts.fn, "FP": counts.fp, "TN": counts.tn}
    return pd.DataFrame(
        {
            tr("Threshold"): thresholds,
            **{name: values.astype(int) for name, values in cells.items()},
            tr("Recall"): counts.recall,
            tr("False positive rate"): counts.fpr,
            tr("Precision"): counts.precision,
            tr("Accuracy"): counts.accuracy,
            "F1": counts.f1,
        }
    )
