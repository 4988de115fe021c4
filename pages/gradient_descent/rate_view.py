"""The sweep over the learning rate, across its limit."""

import numpy as np

from core.regression.cost_bowl import Bowl, Offset
from core.regression.descent_rates import PERCENTS, STEPS, study_rates
from pages.gradient_descent import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_OPENING = 90
_UNSAFE = palette.tint(palette.RED, 0.14)


def rate_scene(bowl: Bowl, start: Offset) -> Scene:
    study, label = study_rates(bowl, start), tr("Rate, % of its limit")
    title = tr("{steps} steps of batch descent", steps=STEPS)
    contours = drawing.contour_panel(title, bowl, start, size=1.35, wider=1.8)  # room to overshoot
    x, y = (Each(values.T) for values in bowl.points(study.paths).T)
    contours.line(x, y, color=palette.FIT, width=1.5)
    contours.points(x, y, color=palette.FIT, size=7)
    drawing.mark_ends(contours, bowl, start)

    excesses, ends = bowl.excess(study.paths), study.paths[:, -1]
    excess, steps = drawing.excess_axis(bowl, start, excesses), np.arange(STEPS + 1)
    by_step = Panel(tr("Cost J above its minimum"), Axis(tr("Steps taken"), span(steps)), excess)
    by_step.line(steps, Each(excesses), color=palette.FIT)
    after = tr("After {steps} steps, at every rate", steps=STEPS)
    by_rate = Panel(after, Axis(label, span([0], PERCENTS, margin=0.01)), excess)
    by_rate.boxes(100, excess.range[0], by_rate.x.range[1], excess.range[1], color=_UNSAFE)
    by_rate.labels([110], [excess.range[0]], [tr("diverges")], at="top center", size=12)
    by_rate.line(PERCENTS, excesses[:, -1], color=palette.FIT)
    by_rate.cursor(x=Each(PERCENTS))
    stuck = tr("But along the narrow valley's floor it hardly moves.")
    return Scene(
        [contours, [by_step, by_rate]],
        Sweep("rate", label, PERCENTS, list(map(str, PERCENTS)), PERCENTS.index(_OPENING)),
        readouts=[
            drawing.rate_readout(bowl, formats.numbers(study.rates)),
            Readout(
                tr("A step multiplies the miss by"),
                [formats.fixed(factor, 2) for factor in study.factors],
                note=tr("in the steepest direction"),
            ),
            Readout(
                tr("Cost J after {steps} steps", steps=STEPS),
                formats.numbers(bowl.cost(ends)),
                palette.FIT,
                drawing.line_notes(bowl, ends),
            ),
            drawing.exact_readout(bowl),
        ],
        verdict=[
            formats.sentences(_verdict(factor, bowl.scaled), stuck * bool(crawls and factor > -1))
            for factor, crawls in zip(study.factors, bowl.crawls(ends), strict=True)
        ],
        tone=["bad" if percent >= 100 else "plain" for percent in PERCENTS],
        caption=formats.sentences(
            drawing.start_hint(), tr("The limit is 2 ÷ the largest eigenvalue of XᵀX.")
        ),
    )


def _verdict(factor: float, scaled: bool) -> str:
    if factor == 0 and scaled:
        return tr("The bowl is round, so half the limit lands on the exact answer in one step.")
    if factor >= 0:
        return tr(
            "Safe: each step covers {share} of the way to the bottom, in the steepest direction.",
            share=formats.percent(1 - factor, 0),
        )
    if factor > -1:
        return tr(
            "Each step overshoots the bottom, but lands lower than before: it still converges."
        )
    if factor == -1:
        return tr("At the limit, each step lands just as high on the other side, for ever.")
    return tr(
        "Divergence: each step overshoots and lands {times} times as far away, where the slope "
        "is steeper, so the next step is longer still.",
        times=formats.fixed(-factor, 2),
    )
