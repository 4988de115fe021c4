"""What the views share: the names of the ways to split, and how a score is written."""

from core.arrays import FloatArray
from core.validation.task import Task
from ui import formats
from ui.language import tr
from ui.player.axes import Axis, span


def scheme_names() -> dict[str, str]:
    return {
        "holdout": tr("One hold-out"),
        "five": tr("5-fold"),
        "ten": tr("10-fold"),
        "stratified": tr("Stratified 5-fold"),
        "grouped": tr("Grouped 5-fold"),
    }


def score_name(task: Task) -> str:
    return tr("Accuracy on held-out rows") if task.levels else tr("Typical miss (RMSE)")


def score_text(task: Task, score: float | None) -> str:
    return formats.percent(score) if task.levels else formats.number(score)


def score_axis(task: Task, *scores: FloatArray | float, margin: float) -> Axis:
    limits = span(*scores, margin=margin)
    if not task.levels:
        return Axis(score_name(task), limits)
    if limits[1] < 1.01:
        return Axis(score_name(task), limits, extra={"tickformat": ".1~%"})
    # The margin reaches past 100%, where there must be no tick.
    step = next(step for step in (1, 2, 5, 10, 25) if step >= 16 * min(limits[1] - limits[0], 1.5))
    return Axis(score_name(task), limits, ticks={p / 100: f"{p}%" for p in range(0, 101, step)})
