"""One descent on x as it is, and on x standardised."""

import numpy as np

from core.regression.cost_bowl import MOST_STEPS, Bowl, Offset, step_stops
from pages.gradient_descent import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.scene import Readout, Scene, Sweep


def scaling_scene(raw: Bowl, scaled: Bowl, start: Offset, percent: int) -> Scene:
    needed = [bowl.steps_needed(start, percent) for bowl in (raw, scaled)]
    steps, panels, readouts = step_stops(needed), [], []
    sides = [
        (raw, tr("x as it is"), palette.ORANGE, "diamond"),
        (scaled, tr("x standardised"), palette.FIT, "circle"),
    ]
    for (bowl, name, color, symbol), count in zip(sides, needed, strict=True):
        ratio = formats.number(bowl.narrowness, 2)
        title = tr("{version}: length ÷ width of a contour = {ratio}", version=name, ratio=ratio)
        panel = drawing.contour_panel(title, bowl, start)
        path = bowl.batch_path(start, percent, steps)
        drawing.draw_trail(
            panel, bowl.points(path), np.arange(len(steps)), color=color, symbol=symbol
        )
        drawing.mark_ends(panel, bowl, start)
        panels.append(panel)
        cost, notes = formats.numbers(bowl.cost(path)), drawing.line_notes(bowl, path)
        rate = tr("at α = {rate}", rate=formats.number(bowl.rate(percent)))
        readouts += [
            Readout(tr("{method}: cost J", method=name), cost, color, notes),
            Readout(tr("Steps to arrive"), _steps(count), color, rate),
        ]
    opening = int(np.searchsorted(steps, needed[1] or 0))
    return Scene(
        panels,
        Sweep("steps", tr("Steps taken"), steps.tolist(), list(map(formats.count, steps)), opening),
        readouts=readouts,
        verdict=[_verdict(step, *needed) for step in steps],
        caption=tr(
            "Batch descent from the same line, each at the same share of its own limit. The left "
            "map is stretched to fill its panel. Click either map to start elsewhere."
        ),
    )


def _steps(count: int | None) -> str:
    return f"> {MOST_STEPS:,}" if count is None else f"{count:,}"


def _verdict(step: int, raw: int | None, scaled: int | None) -> str:
    there = [count is not None and step >= count for count in (raw, scaled)]
    if all(there):
        return tr(
            "Both have arrived, at the same line in the data's units. Scaling changes the way "
            "there, not the answer."
        )
    if there[1]:
        return tr(
            "Standardised, descent has arrived. With x as it is, it is still on its way. Steps "
            "it needs: {steps}.",
            steps=_steps(raw),
        )
    return tr(
        "Descent follows the steepest way down. Only where the contours are round does that "
        "point at the exact answer."
    )
