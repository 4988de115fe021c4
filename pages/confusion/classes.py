"""A matrix of any number of classes, each class's scores, and their means."""

import numpy as np

from core.evaluation.class_matrix import ClassMatrix
from core.evaluation.metrics import METRICS, Metric
from pages.confusion import parts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import MOST_LABELLED, class_axis, class_grid, frame_cell
from ui.player.axes import Axis, shortened
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

SCORES = ("precision", "recall", "f1")
_MEANS = {
    "macro": (palette.PINK, "solid"),
    "weighted": (palette.BLUE, "dash"),
    "micro": (palette.OLIVE, "dot"),
}


def classes_scene(
    matrix: ClassMatrix, cells: str, score: str, *, has_rows: bool, chosen: tuple[int, int] | None
) -> Scene:
    metric, size = METRICS[score], len(matrix.levels)
    grid = class_grid(matrix, cells, parts.matrix_title(has_rows, chosen))
    grid.clicks = "cell" if has_rows else None
    if chosen:
        frame_cell(grid, *chosen)
    means = matrix.means(metric)
    captions = {
        "counts": tr("Green cells, on the diagonal, are right answers. Orange ones are mistakes."),
        "rows": tr("Each row adds up to 100%, so the diagonal is each class's recall."),
        "columns": tr("Each column adds up to 100%, so the diagonal is each class's precision."),
    }
    interval = parts.interval_text(matrix.accuracy_interval)
    caption = [captions[cells], tr("The accuracy's 95% interval is {ends}.", ends=interval)]
    if cells != "counts" and np.isnan(matrix.shares(axis=int(cells == "rows"))).any():
        caption.append(tr("Shares of an empty row or column are undefined."))
    if means.defined < size:
        caption.append(
            tr(
                "{score} is undefined for {count} of the classes ({reason}). The macro and "
                "weighted means leave those out.",
                score=tr(metric.name),
                count=size - means.defined,
                reason=_why_undefined(score),
            )
        )
    panels = [grid, _bars(matrix, metric)]
    for panel in panels:  # the same margins keep each class's bar level with its row
        panel.layout["margin"] = {"l": grid.y.room, "r": 8, "t": 38, "b": grid.x.room}
    return Scene(
        panels,
        readouts=_readouts(matrix, metric),
        verdict=_verdict(matrix, metric),
        caption=" ".join(caption),
        height=None if size <= MOST_LABELLED else 12 * size + 250,
    )


def _why_undefined(score: str) -> str:
    reasons = {"precision": tr("never predicted"), "recall": tr("never the actual class")}
    return reasons.get(score, tr("neither actual nor predicted"))


def mean_names() -> dict[str, str]:
    return {"macro": tr("Macro mean"), "weighted": tr("Weighted mean"), "micro": tr("Micro mean")}


def _readouts(matrix: ClassMatrix, metric: Metric) -> list[Readout]:
    means, baselines = matrix.means(metric), matrix.majority.means(metric)

    def beside(baseline: float) -> str:
        return tr("majority baseline: {score}", score=formats.percent(baseline))

    readouts = [
        Readout(
            tr("Accuracy"), formats.percent(matrix.accuracy), note=beside(matrix.majority.accuracy)
        )
    ]
    for mean, name in mean_names().items():
        label = tr("{name}: {score}", name=name, score=tr(metric.name))
        text, note = formats.percent(getattr(means, mean)), beside(getattr(baselines, mean))
        readouts.append(Readout(label, text, _MEANS[mean][0], note))
    for key, value, why in [
        ("kappa", matrix.kappa, tr("only one class occurs")),
        ("mcc", matrix.mcc, tr("one side never varies")),
    ]:
        note = why if np.isnan(value) else tr("guessing scores 0")
        readouts.append(Readout(tr(METRICS[key].name), formats.fixed(value), note=note))
    return readouts


def _verdict(matrix: ClassMatrix, metric: Metric) -> str:
    if (mistake := matrix.commonest_mistake) is None:
        return tr("Every answer is right: all the cases are on the diagonal.")
    weakest = matrix.weakest(metric)
    return tr(
        "{score} is lowest for “{weakest}”, at {value}. The commonest mistake is to take "
        "“{actual}” for “{predicted}”: {count:,} of {mistakes:,} mistakes.",
        weakest=shortened(matrix.levels[weakest], 30),
        score=tr(metric.name),
        value=formats.percent(metric.value(matrix.by_class)[weakest]),
        actual=shortened(matrix.levels[mistake[0]], 30),
        predicted=shortened(matrix.levels[mistake[1]], 30),
        count=matrix.counts[mistake],
        mistakes=int(matrix.by_class.fn.sum()),
    )


def _bars(matrix: ClassMatrix, metric: Metric) -> Panel:
    each, rows = matrix.by_class, np.arange(len(matrix.levels))
    values, (lows, highs) = metric.value(each), metric.interval(each).T
    name = tr(metric.name)
    x = Axis(name, (0, 1.27), ticks=parts.SHARE_TICKS, extra={"fixedrange": True})
    title = tr("{score} by class, with 95% intervals", score=name)
    if not metric.is_rate:
        title = tr("{score} by class", score=name)
    panel = Panel(title, x, class_axis(tr("Class"), matrix, upright=True))
    bars = palette.tint(palette.GREY, 0.45)
    panel.boxes(0, rows - 0.32, np.nan_to_num(values), rows + 0.32, color=bars)
    if metric.is_rate:
        panel.segments(lows, rows, highs, rows, color=palette.INK, width=1.5)
    texts = [formats.percent(value) for value in values]
    panel.labels(np.full(len(rows), 1.26), rows, texts, size=12, at="middle left")
    means = matrix.means(metric)
    labels = {"macro": tr("macro"), "weighted": tr("weighted"), "micro": tr("micro")}
    for mean, (color, dash) in _MEANS.items():
        panel.cursor(x=getattr(means, mean), color=color, dash=dash, width=2, name=labels[mean])
    panel.layout["legend"] = parts.SMALL_LEGEND
    return panel
