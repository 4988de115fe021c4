"""Coordinate descent, step by step."""

import numpy as np

from core.regression.coordinate_descent import Descent
from core.regression.penalty_study import PenaltyStudy
from pages.regularization import parts
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep


def descent_scene(study: PenaltyStudy, descent: Descent) -> Scene:
    steps, count = range(1, len(descent.turns) + 1), len(descent.features)
    names = [parts.feature_name(study.split.features[j]) for j in descent.features[descent.turns]]
    lines = [
        tr("Within 0.1% of the exact answer after pass {passes}.", passes=descent.passes[-1])
        if descent.settled
        else tr(
            "Still moving after pass {passes}: correlated features make these steps small.",
            passes=descent.passes[-1],
        )
    ]
    if count < len(study.split.features):
        lines.append(tr("Only the {count} leading features take part here.", count=count))
    return Scene(
        [_bars(study, descent), _rule(descent), _costs(descent)],
        Sweep("step", tr("Solver step"), steps, [*map(str, steps)]),
        readouts=[
            Readout(tr("Pass through the features"), [*map(str, descent.passes)]),
            Readout(tr("Feature in turn"), names),
            Readout(tr("Best value, no penalty"), formats.numbers(descent.wishes)),
            Readout(tr("New coefficient"), formats.numbers(descent.results), palette.FIT),
            Readout(tr("Cost J"), [formats.number(j, 5) for j in descent.costs], palette.TRAIN),
        ],
        verdict=[_verdict(descent, step, name) for step, name in enumerate(names)],
        caption=" ".join(lines),
    )


def _verdict(descent: Descent, step: int, name: str) -> str:
    values = {"name": name, "wish": formats.number(descent.wishes[step])}
    if descent.results[step] == 0:
        return tr(
            "With the others held still, {name} would take {wish}. That is within the threshold "
            "±{threshold}, so it gets exactly 0.",
            threshold=formats.number(descent.thresholds[descent.turns[step]]),
            **values,
        )
    return tr(
        "With the others held still, {name} would take {wish}. The penalty shrinks that to "
        "{result}.",
        result=formats.number(descent.results[step]),
        **values,
    )


def _bars(study: PenaltyStudy, descent: Descent) -> Panel:
    panel = parts.coefficient_bars(
        parts.shown_of(len(descent.features), study, tr("Coefficients now")),
        study,
        descent.features,
        descent.weights,
        limits=span([0], descent.weights, descent.exact),
        colours=parts.feature_colours(study),
        size=1.3,
    )
    left, right = panel.x.range
    band = palette.tint(palette.FIT, 0.16)
    panel.boxes(left, Each(descent.turns - 0.5), right, Each(descent.turns + 0.5), color=band)
    rows = np.arange(len(descent.features))
    panel.points(
        descent.exact, rows, color=palette.INK, symbol="circle-open", name=tr("Exact answer")
    )
    return panel


def _rule(descent: Descent) -> Panel:
    reach = 1.15 * (np.abs(descent.wishes).max() or 1.0)
    x = Axis(tr("Best value, no penalty"), (-reach, reach))
    panel = Panel(tr("The rule of each step"), x, Axis(tr("New coefficient"), x.range))
    panel.line(x.range, x.range, color=palette.GREY, dash="dash", width=1.5, name=tr("No penalty"))
    wishes, results = descent.rule(reach)
    panel.line(Each(wishes), Each(results), color=palette.FIT, name=tr("With the penalty"))
    here = Each(descent.wishes[:, None]), Each(descent.results[:, None])
    panel.points(*here, color=palette.INK, size=12, outline=1.5)
    return panel


def _costs(descent: Descent) -> Panel:
    excess = descent.excess
    steps = np.arange(len(excess))
    y = Axis(tr("Cost J above its minimum"), span(excess, log=True), log=True)
    panel = Panel(tr("The cost never rises"), Axis(tr("Solver step"), span(steps)), y)
    faint = palette.tint(palette.TRAIN, 0.35)
    panel.line(steps, excess, color=faint, width=1.5, name=tr("Steps to come"))
    ends = steps[1:] + 1
    panel.line(Part(steps, end=ends), Part(excess, end=ends), color=palette.TRAIN)
    panel.points(Each(steps[1:, None]), Each(excess[1:, None]), color=palette.TRAIN, size=10)
    return panel
