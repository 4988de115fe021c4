"""A matrix of any number of classes, each class's scores, and their means."""

import numpy as np

from core.evaluation.class_matrix import ClassMatrix
from core.evaluation.counts import ratio
from core.evaluation.metrics import METRICS, Metric
from pages.confusion import parts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import STILL, frame_cell
from ui.player.axes import Axis, shortened, text_width
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

SCORES = ("precision", "recall", "f1")
MOST_LABELLED = 16  # classes; with more, a cell's number shows on hover
_MEANS = {
    "macro": (palette.PINK, "solid"),
    "weighted": (palette.BLUE, "dash"),
    "micro": (palette.OLIVE, "dot"),
}


def classes_scene(
    matrix: ClassMatrix, cells: str, score: str, *, has_rows: bool, chosen: tuple[int, int] | None
) -> Scene:
    metric, size = METRICS[score], len(matrix.levels)
    grid = _grid(matrix, cells, parts.matrix_title(has_rows, chosen))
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


def _class_axis(title: str, matrix: ClassMatrix, *, upright: bool) -> Axis:
    names = [shortened(level, 16) for level in matrix.levels]
    if len(set(names)) < len(names):  # they start alike, so show how they end
        names = [shortened(level[::-1], 16)[::-1] for level in matrix.levels]
    ticks = {float(at): name for at, name in enumerate(names)}
    ends = (-0.5, len(ticks) - 0.5)
    length = text_width(ticks.values())
    many = len(ticks) > MOST_LABELLED
    extra = STILL | {"ticks": "", "automargin": True, "tickfont": {"size": 9 if many else 12}}
    extra["title"] = {"text": title, "font": {"size": 13}, "standoff": 8}
    if upright:
        return Axis(title, ends[::-1], ticks=ticks, room=36 + length, extra=extra)
    slanted = length * len(ticks) > 400
    extra["tickangle"] = (-90 if many else -45) * slanted
    return Axis(title, ends, ticks=ticks, room=42 + round(0.6 * length) * slanted, extra=extra)


def _grid(matrix: ClassMatrix, cells: str, title: str) -> Panel:
    x = _class_axis(tr("Predicted"), matrix, upright=False)
    panel = Panel(title, x, _class_axis(tr("Actual"), matrix, upright=True), size=1.3)
    size, counts = len(matrix.levels), matrix.counts
    if cells == "counts":
        shares = ratio(counts, counts.max())
        texts = [[f"{count:,}" for count in row] for row in counts]
    else:
        shares = matrix.shares(axis=int(cells == "rows"))
        texts = [[formats.percent(share, int(size < 8)) for share in row] for row in shares]
    names = [shortened(level, 24) for level in matrix.levels]
    hover = [
        [
            f"{names[row]} → {names[column]}: {texts[row][column]}" if counts[row, column] else ""
            for column in range(size)
        ]
        for row in range(size)
    ]
    # The square root keeps a few mistakes visible beside a full diagonal.
    shades = np.sqrt(np.nan_to_num(shares)) * (2 * np.eye(size) - 1)
    scale = [(0, palette.ORANGE, 0.8), (0.5, palette.ORANGE, 0)]
    scale += [(0.5, palette.GREEN, 0), (1, palette.GREEN, 0.65)]
    panel.trace(
        type="heatmap",
        z=shades.round(3),
        zmin=-1,
        zmax=1,
        colorscale=[[at, palette.tint(color, opacity)] for at, color, opacity in scale],
        showscale=False,
        xgap=2,
        ygap=2,
        hover=hover,
    )
    if size <= MOST_LABELLED:
        rows, columns = np.indices(counts.shape).reshape(2, -1)
        flat, empty = np.ravel(texts), counts.ravel() == 0
        for these, color in ((empty, palette.GREY), (~empty, palette.INK)):
            longest = max(map(len, flat[these]), default=1)
            font = max(7, min(22, 130 / size + 2, 680 / size / longest))
            panel.labels(columns[these], rows[these], flat[these].tolist(), size=font, color=color)
    return panel


def _bars(matrix: ClassMatrix, metric: Metric) -> Panel:
    each, rows = matrix.by_class, np.arange(len(matrix.levels))
    values, (lows, highs) = metric.value(each), metric.interval(each).T
    name = tr(metric.name)
    x = Axis(name, (0, 1.27), ticks=parts.SHARE_TICKS, extra={"fixedrange": True})
    title = tr("{score} by class, with 95% intervals", score=name)
    if not metric.is_rate:
        title = tr("{score} by class", score=name)
    panel = Panel(title, x, _class_axis(tr("Class"), matrix, upright=True))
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
