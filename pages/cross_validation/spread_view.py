"""The sweep over fresh shuffles of the same rows."""

import numpy as np

from core.validation.spread import Spread
from core.validation.task import Task
from pages.cross_validation.words import scheme_names, score_axis, score_text
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, text_width
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep


def spread_scene(task: Task, spread: Spread) -> Scene:
    names = [scheme_names()[scheme] for scheme in spread.schemes]
    counts = np.arange(1, spread.scores.shape[1] + 1)
    down = Axis(
        "",
        (len(names) - 0.5, -0.5),
        ticks=dict(enumerate(names)),
        room=text_width(names) + 14,
        extra={"showgrid": False, "ticklabelstandoff": 4},
    )
    across = score_axis(task, spread.scores, margin=0.05)
    panel, readouts = Panel(tr("One dot for each shuffle of the same rows"), across, down), []
    for at, (scheme, scores) in enumerate(zip(spread.schemes, spread.scores, strict=True)):
        color = {"holdout": palette.TEST, "grouped": palette.SKY}.get(scheme, palette.VALIDATION)
        low, high = (Each(end.accumulate(scores)) for end in (np.minimum, np.maximum))
        panel.boxes(low, at - 0.36, high, at + 0.36, color=palette.tint(color, 0.15))
        heights = at + np.linspace(-0.28, 0.28, len(counts))
        panel.points(Part(scores, end=counts), Part(heights, end=counts), color=color, opacity=0.8)
        means = [score_text(task, spread.so_far(scheme, count).mean()) for count in counts]
        notes = [_deviation(task, spread.deviation(scheme, count)) for count in counts]
        readouts.append(Readout(tr("{scheme}: mean", scheme=names[at]), means, color, notes))
    return Scene(
        [panel],
        Sweep(
            "shuffles",
            tr("Shuffles so far"),
            counts.tolist(),
            list(map(str, counts)),
            len(counts) - 1,
        ),
        readouts=readouts,
        verdict=[_verdict(task, spread, count) for count in counts],
        tone=["bad" if spread.flatters(count) else "plain" for count in counts],
        caption=formats.sentences(
            tr("Only the split changes. A fresh set of rows would move all of these scores too."),
            "" if task.levels else tr("A lower miss is better."),
        ),
    )


def _deviation(task: Task, deviation: float | None) -> str:
    if deviation is None:
        return tr("one score has no spread")
    return tr("standard deviation {spread}", spread=score_text(task, deviation))


def _verdict(task: Task, spread: Spread, count: int) -> str:
    once, five = spread.so_far("holdout", count), spread.so_far("five", count)
    if spread.flatters(count):
        return tr(
            "Plain folds flatter: they score {plain} with groups on both sides of the split, "
            "but on groups that it never met the model scores {grouped}.",
            plain=score_text(task, five.mean()),
            grouped=score_text(task, spread.so_far("grouped", count).mean()),
        )
    ends = {"low": once.min(), "high": once.max(), "least": five.min(), "most": five.max()}
    values = {name: score_text(task, score) for name, score in ends.items()}
    if count == 1:
        return tr("One hold-out scores {low}, and 5-fold {least}. Now shuffle again.", **values)
    return tr(
        "Over {count} shuffles, one hold-out scores anything from {low} to {high}. 5-fold "
        "cross-validation stays between {least} and {most}.",
        count=count,
        **values,
    )
