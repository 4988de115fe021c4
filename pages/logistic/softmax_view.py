"""One point's scores, exponentials and probabilities, as softmax regression trains."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import FloatArray
from core.classification.plane import Plane
from core.classification.softmax import SoftmaxTraining, Stages
from pages.logistic import drawing
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, Range, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def softmax_scene(
    plane: Plane, training: SoftmaxTraining, frame: PlaneFrame, place: Sequence[float] | None
) -> Scene:
    point = training.example
    if place and len(place) == 2:
        point = frame.grid().from_shares(place)[0]
    stages, names = training.stages(point), [shortened(level, 14) for level in plane.levels]
    chart = drawing.map_panel(plane, frame, training.predict, size=2.7, clicks="ask")
    x, y = point[:, None]
    chart.points(x, y, color=palette.INK, symbol="star", size=19, outline=1.5, handle="ask")

    def bars(
        title: str, axis: str, values: FloatArray, text: Callable[[float], str], ends: Range
    ) -> Panel:
        rows = np.arange(len(names))
        y = Axis("", (max(len(names), 3) - 0.5, -0.6), visible=False)
        panel = Panel(title, Axis(axis, ends, extra={"nticks": 4, "tickangle": 0}), y)
        for row, value in enumerate(values.T):
            panel.boxes(0, row - 0.05, Each(value), row + 0.33, color=palette.SERIES[row])
        labels = [[f" {n}: {text(v)}" for n, v in zip(names, stop, strict=True)] for stop in values]
        panel.labels([ends[0]] * len(rows), rows - 0.26, Each(labels), at="middle right")
        return panel

    scores, powers = stages.scores, stages.exponentials
    panels = [
        bars(tr("1. Scores"), "z", scores, lambda z: formats.fixed(z, 2), span(scores, [0])),
        bars(tr("2. Exponentials"), "exp(z)", powers, formats.number, (0, 1.05 * powers.max())),
        bars(
            tr("3. Probabilities"),
            tr("exp(z) / their sum"),
            stages.probabilities,
            formats.percent,
            (0, 1.05),
        ),
    ]
    lowered = tr("Huge scores are all lowered by one amount, which changes no probability.")
    return Scene(
        [chart, *panels],
        drawing.step_sweep("round", tr("Training step"), training.steps),
        readouts=[
            Readout(tr("The starred point"), ", ".join(formats.numbers(point))),
            Readout(tr("Sum of exponentials"), formats.numbers(stages.totals)),
            drawing.loss_readouts(training.train, training.test)[0],
            drawing.accuracy_readouts(training.train, training.test)[1],
        ],
        verdict=[_verdict(names, stages, stop) for stop in range(len(scores))],
        caption=formats.sentences(
            tr("Click the map, or drag the star, to ask about another point."),
            drawing.map_caption(plane),
            lowered * stages.lowered,
        ),
    )


def _verdict(names: Sequence[str], stages: Stages, stop: int) -> str:
    best = int(np.argmax(stages.scores[stop]))
    share = formats.percent(stages.probabilities[stop, best])
    if np.ptp(stages.scores[stop]) == 0:
        return tr("All the scores are equal, so every class gets {share}.", share=share)
    return tr(
        "At the star, “{name}” has the highest score, {score}. Its exponential is {power} out of "
        "a sum of {total}, so its probability is {share}.",
        name=names[best],
        score=formats.fixed(stages.scores[stop, best], 2),
        power=formats.number(stages.exponentials[stop, best]),
        total=formats.number(stages.totals[stop]),
        share=share,
    )
