"""The calibration plot, with a sweep that changes the scores and keeps their order."""

from core.evaluation.calibration import BOLDNESS, Calibration, calibrate
from pages.roc.panels import Source, marker
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import UNIT
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep


def calibration_scene(source: Source, groups: int, exact: float | None = None) -> Scene:
    study = calibrate(source.analysis, groups=groups, exact=exact)
    texts = [formats.exact(times) for times in study.boldness]
    ends = BOLDNESS[0], BOLDNESS[-1]
    return Scene(
        [_plot(study), _brier(study)],
        Sweep("boldness", tr("Boldness"), study.boldness, texts, texts.index("1"), typed=ends),
        readouts=[
            Readout(
                tr("Calibration gap"),
                [formats.number(gap, 2) for gap in study.gap],
                palette.FIT,
                tr("from the diagonal, per sample"),
            ),
            Readout(
                tr("Brier score"),
                [formats.number(brier) for brier in study.brier],
                palette.ORANGE,
                tr("mean squared error; lower is better"),
            ),
            Readout(
                tr("AUC (area under ROC)"),
                formats.fixed(source.analysis.auc),
                note=tr("the order of the scores does not change"),
            ),
        ],
        verdict=[_verdict(study, stop) for stop in range(len(texts))],
        tone=["plain" if group is None else "bad" for group in study.worst],
        caption=tr(
            "Each dot is a group of similar scores, with a 95% interval. Boldness 1 leaves the "
            "scores as given; more pushes them towards 0 and 1, and less towards 0.5."
        ),
    )


def _verdict(study: Calibration, stop: int) -> str:
    group = study.worst[stop]
    if group is None:
        return tr(
            "Read as probabilities, the scores are off by {gap} on average. With {rows:,} samples, "
            "chance alone could do that.",
            gap=formats.number(study.gap[stop], 2),
            rows=study.sizes.sum(),
        )
    return tr(
        "Read as probabilities, the scores are off: where they promise {claimed} positives, there "
        "are {observed}. Chance does not explain that.",
        claimed=formats.percent(study.claimed[stop, group]),
        observed=formats.percent(study.observed[group]),
    )


def _plot(study: Calibration) -> Panel:
    x, y = Axis(tr("Mean score of the group"), UNIT), Axis(tr("Share that is positive"), UNIT)
    panel = Panel(tr("Promised against observed"), x, y, equal=True)
    panel.line([0, 1], [0, 1], color=palette.TRUTH, dash="dot", name=tr("Perfectly calibrated"))
    claimed, (low, high) = Each(study.claimed), study.intervals.T
    panel.segments(claimed, low, claimed, high, color=palette.tint(palette.FIT, 0.45), width=2)
    panel.line(claimed, study.observed, color=palette.FIT, width=1.5)
    hover = [tr("samples in the group: {rows:,}", rows=size) for size in study.sizes]
    panel.points(claimed, study.observed, color=palette.FIT, size=10, hover=hover)
    return panel


def _brier(study: Calibration) -> Panel:
    ticks = {times: formats.exact(times) for times in (0.2, 0.5, 1.0, 2.0, 5.0)}
    x = Axis(tr("Boldness"), span(BOLDNESS, log=True), log=True, ticks=ticks)
    y = Axis(tr("Brier score"), span(study.brier, margin=0.1))
    panel = Panel(tr("From timid scores to bold ones"), x, y)
    panel.line(study.boldness, study.brier, color=palette.ORANGE)
    marker(panel, study.boldness, study.brier)
    return panel
