"""Several columns of scores for the same samples, with DeLong's intervals and paired test."""

from collections.abc import Sequence

from core.evaluation.curves import pr_curve, roc_curve
from core.evaluation.roc import AucTest, Interval, paired_tests
from core.evaluation.stops import thin_entries
from pages.roc import panels
from pages.roc.readouts import interval_note
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import roc_space
from ui.player.axes import Axis, shortened, span
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

CORNERS = 130  # of each curve, so that five fit in a panel


def comparison_scene(sources: Sequence[panels.Source]) -> Scene:
    first, *rivals = sources
    tests = paired_tests([source.analysis for source in sources])
    roc = roc_space(tr("ROC curves"), size=0.78)
    pr = panels.pr_space(tr("PR curves"), first.analysis.share)
    panels.name_diagonal(roc)
    readouts, averages = [], []
    for source, color, dash in zip(sources, palette.SERIES, palette.DASHES, strict=False):
        analysis, name = source.analysis, shortened(source.name)
        entries = thin_entries(analysis, most=CORNERS)
        curve = roc_curve(analysis, entries)
        roc.line(curve.x, curve.y, color=color, dash=dash, name=name)
        curve = pr_curve(analysis, entries)
        pr.line(curve.x, curve.y, color=color, dash=dash, width=2)
        label = tr("AUC: {name}", name=source.name)
        readouts.append(Readout(label, formats.fixed(analysis.auc), color, interval_note(analysis)))
        averages.append(f"{formats.fixed(analysis.average_precision)} ({name})")
    roc.layout["legend"] = {"x": 0.96, "y": 0.04, "xanchor": "right", "yanchor": "bottom"}
    caption = tr("Average precision: {values}.", values=", ".join(averages))
    if not rivals:
        alone = tr("Choose a second column of scores to compare with {name}.", name=first.name)
        return Scene([roc, pr], readouts=readouts, verdict=alone, caption=caption)
    method = tr(
        "DeLong's paired test: p is how often equally good scores would differ this much by chance."
    )
    several = tr("Each p is for one comparison, not adjusted for making several.")
    return Scene(
        [roc, [_differences(first, rivals, tests), pr]],
        readouts=readouts,
        verdict=_verdict(first.name, rivals[0].name, tests[0]),
        caption=formats.sentences(caption, method, several * (len(rivals) > 1)),
    )


def _p(test: AucTest) -> str:
    if test.p_value is None:
        return tr("no p: too little spread")
    return "p < 0.001" if test.p_value < 0.001 else f"p = {formats.fixed(test.p_value)}"


def _verdict(first: str, second: str, test: AucTest) -> str:
    ahead, behind = (first, second) if test.difference > 0 else (second, first)
    values = {"ahead": ahead, "behind": behind, "p": _p(test)}
    values["gap"] = formats.number(abs(test.difference), 2)
    if test.difference == 0:
        return tr("“{first}” and “{second}” have exactly the same AUC.", first=first, second=second)
    if test.p_value is None:
        return tr(
            "“{ahead}” leads “{behind}” by {gap} in AUC. The samples are too few or too alike to "
            "test that.",
            **values,
        )
    if test.beyond_chance:
        return tr(
            "“{ahead}” leads “{behind}” by {gap} in AUC, more than chance explains ({p}).", **values
        )
    return tr(
        "“{ahead}” leads “{behind}” by {gap} in AUC, which could well be chance ({p}).", **values
    )


def _differences(
    first: panels.Source, rivals: Sequence[panels.Source], tests: Sequence[AucTest]
) -> Panel:
    bars: list[Interval] = [test.interval or (test.difference,) * 2 for test in tests]
    names = {
        float(row): f"{shortened(rival.name)}\n{_p(test)}"
        for row, (rival, test) in enumerate(zip(rivals, tests, strict=True))
    }
    x = Axis(tr("Lead in AUC, with its 95% interval"), span(bars, [0], margin=0.1))
    y = Axis("", (len(tests) - 0.5, -0.5), ticks=names, room=135)
    panel = Panel(tr("How far “{name}” leads", name=first.name), x, y, tall=0.4 + 0.2 * len(tests))
    panel.cursor(x=0, color=palette.TRUTH, dash="dot")
    for row, (test, bar) in enumerate(zip(tests, bars, strict=True)):
        color = palette.SERIES[row + 1]
        panel.line(bar, [row, row], color=color, width=3)
        panel.points([test.difference], [row], color=color, size=10)
    return panel
