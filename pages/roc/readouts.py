"""The numbers that several of the lesson's views show."""

from core.arrays import FloatArray
from core.errors import phrase
from core.evaluation.counts import Counts
from core.evaluation.roc import ScoreAnalysis
from ui import formats, palette
from ui.language import tr
from ui.player.scene import Readout


def rate_readouts(counts: Counts) -> list[Readout]:
    """Recall, the false positive rate and precision, each with the counts that make it."""
    tp, fp = counts.tp, counts.fp
    caught = _notes(phrase("{part} of {whole} positives"), tp, tp + counts.fn)
    alarms = _notes(phrase("{part} of {whole} negatives"), fp, fp + counts.tn)
    right = _notes(phrase("{part} of {whole} flagged"), tp, tp + fp)
    return [
        Readout(label, [formats.percent(rate) for rate in rates], note=notes)
        for label, rates, notes in [
            (tr("Recall"), counts.recall, caught),
            (tr("False positive rate"), counts.fpr, alarms),
            (tr("Precision"), counts.precision, right),
        ]
    ]


def _notes(template: str, parts: FloatArray, wholes: FloatArray) -> list[str]:
    return [
        tr(template, part=formats.count(part), whole=formats.count(whole))
        if whole
        else tr("nothing is flagged")
        for part, whole in zip(parts, wholes, strict=True)
    ]


def auc_readout(analysis: ScoreAnalysis) -> Readout:
    note = tr("worse than guessing") if analysis.auc < 0.5 else interval_note(analysis)
    return Readout(tr("AUC (area under ROC)"), formats.fixed(analysis.auc), palette.FIT, note)


def interval_note(analysis: ScoreAnalysis) -> str:
    if analysis.auc_interval is None:
        return tr("no interval: a class of one")
    low, high = analysis.auc_interval
    if low == high:
        return tr("no interval: all pairs alike")
    return tr("95% interval {low} to {high}", low=formats.fixed(low), high=formats.fixed(high))
