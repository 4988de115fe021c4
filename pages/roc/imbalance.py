"""The sweep over how common negatives are: ROC holds still while PR collapses."""

import numpy as np

from core.evaluation.curves import roc_curve
from core.evaluation.imbalance import COPIES, Imbalance, multiply_negatives
from core.evaluation.roc import ScoreAnalysis
from core.evaluation.stops import thin_entries
from pages.roc import panels
from pages.roc.readouts import rate_readouts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import roc_space
from ui.player.motion import Each
from ui.player.scene import MOST_STOPS, Readout, Scene, Sweep

OPENING_COPIES = 10


def imbalance_scene(source: panels.Source, threshold: float, exact: float | None = None) -> Scene:
    analysis = source.analysis
    entries = thin_entries(analysis, most=MOST_STOPS, keep=analysis.entry([threshold]).tolist())
    study = multiply_negatives(analysis, entries, threshold=threshold, exact=exact)
    counts, first = study.counts, study.curves[0]

    roc, curve = roc_space(tr("ROC holds still")), roc_curve(analysis, entries)
    panels.area(roc, curve.x, curve.y, name=tr("At any number of copies"))
    panels.name_diagonal(roc)
    roc.points(counts.fpr[:1], counts.recall[:1], color=palette.INK, size=12, outline=1.5)
    pr = panels.pr_space(tr("PR sinks"), Each(study.shares), equal=True)
    pr.line(first.x, first.y, color=palette.TRUTH, width=1.5, name=tr("As given"))
    heights = Each(np.array([curve.y for curve in study.curves]))
    panels.area(pr, first.x, heights, name=tr("With the copies"))
    panels.marker(pr, counts.recall, counts.precision)

    texts = [formats.exact(copies) for copies in study.copies]
    start, ends = COPIES.index(OPENING_COPIES), (COPIES[0], COPIES[-1])
    guessing = [tr("guessing gets {share}", share=formats.fixed(v)) for v in study.shares]
    averages = [formats.fixed(value) for value in study.average_precision]
    auc = formats.fixed(analysis.auc)
    return Scene(
        [roc, pr],
        Sweep("copies", tr("Copies of each negative"), study.copies, texts, start, typed=ends),
        readouts=[
            *rate_readouts(counts),
            Readout(tr("AUC (area under ROC)"), auc, palette.FIT, tr("does not change")),
            Readout(tr("Average precision"), averages, palette.FIT, guessing),
        ],
        verdict=[_verdict(analysis, study, stop) for stop in range(len(texts))],
        caption=tr(
            "The dots and the three rates are at threshold {threshold}, set in the first tab. "
            "Dotted lines show guessing.",
            threshold=formats.exact(threshold),
        ),
    )


def _verdict(analysis: ScoreAnalysis, study: Imbalance, stop: int) -> str:
    values = {
        "copies": formats.exact(study.copies[stop]),
        "share": formats.number(100 * study.shares[stop], 2),
        "auc": formats.fixed(analysis.auc),
        "before": formats.fixed(analysis.average_precision),
        "after": formats.fixed(study.average_precision[stop]),
    }
    if stop == 0:
        return tr(
            "As given, {share}% of the samples are positive: AUC is {auc} and average precision "
            "{before}. Now add negatives.",
            **values,
        )
    if analysis.auc == 1:
        return tr("Every positive outscores every negative, so no number of copies hurts.")
    return tr(
        "With {copies} times the negatives, {share}% of the samples are positive. AUC stays "
        "{auc}, while average precision goes from {before} to {after}.",
        **values,
    )
