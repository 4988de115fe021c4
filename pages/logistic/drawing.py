"""The panels and readouts that the views share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.classification.logistic_models import Marks, Models, both_classes
from core.classification.plane import Plane
from ui import formats, palette, plane_panels
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Sweep

_MOST_MOVING = 150  # points beside a sigmoid


def step_sweep(setting: str, label: str, steps: IntArray) -> Sweep:
    """It opens at the last step."""
    return Sweep(setting, label, steps.tolist(), [f"{step:,}" for step in steps], len(steps) - 1)


def map_panel(
    plane: Plane,
    frame: PlaneFrame,
    predict: Callable[[FloatArray], tuple[FloatArray, FloatArray]],
    **options: Any,
) -> Panel:
    """`predict` gives scores and probabilities, each (stop, point, class)."""
    panel, grid = frame.panel(tr("Probability map"), **options), frame.grid()
    scores, shares = predict(grid.centres)
    plane_panels.draw_map(panel, grid, shares, boundary=False)
    plane_panels.draw_plane(panel, plane)
    # Traced on steep probabilities, the boundary would follow the edges of the cells.
    plane_panels.draw_boundary(panel, grid, scores, width=1.8)
    return panel


def two_class_map(plane: Plane, frame: PlaneFrame, models: Models) -> Panel:
    return map_panel(plane, frame, lambda points: both_classes(models.scores(points)), size=1.3)


def map_caption(plane: Plane) -> str:
    shades = tr("The deeper the colour, the surer the model.")
    return formats.sentences(shades, plane_panels.plane_caption(plane))


def moving_points(plane: Plane) -> tuple[FloatArray, IntArray]:
    """The training points to draw beside a sigmoid, and their classes."""
    points, classes = plane.train
    rows = sample_rows(len(points), _MOST_MOVING)
    return points[rows], classes[rows]


def sigmoid_panel(plane: Plane, x: Axis, places: FloatArray, classes: IntArray) -> Panel:
    """Points at the height of their class, ready for the curve. `places` is (stop, point)."""
    title = tr("Sigmoid: the probability of {name}", name=shortened(plane.levels[1]))
    panel = Panel(title, x, Axis(tr("Probability"), (-0.1, 1.1), extra={"dtick": 0.5}))
    panel.cursor(x=0, color=palette.GREY, dash="dot")
    for place in np.unique(classes):
        own = places[:, classes == place]
        plane_panels.draw_class(panel, Each(own), [place] * own.shape[1], place, opacity=0.5)
    return panel


def draw_scores(panel: Panel, x: Any, train: FloatArray, test: FloatArray) -> None:
    panel.line(x, train, color=palette.TRAIN, name=tr("Train"))
    panel.line(x, test, color=palette.TEST, dash="dash", name=tr("Test"))
    panel.cursor(x=Each(x))


def size_panel(x: Axis, stops: Any, models: Models, *, top: float) -> Panel:
    panel = Panel(tr("How large the weights are"), x, Axis(tr("Size of weights"), span([0, top])))
    panel.line(stops, models.sizes, color=palette.FIT)
    panel.cursor(x=Each(stops))
    return panel


def size_readout(models: Models) -> Readout:
    note = tr("√Σθ², on standardised terms")
    return Readout(tr("Size of weights"), formats.numbers(models.sizes), palette.FIT, note)


def loss_readouts(train: Marks, test: Marks) -> list[Readout]:
    note = tr("mean per point; 0 is perfect")
    return [
        Readout(tr("Training log loss"), formats.numbers(train.log_loss), palette.TRAIN, note),
        Readout(tr("Test log loss"), formats.numbers(test.log_loss), palette.TEST, note),
    ]


def accuracy_readouts(train: Marks, test: Marks) -> list[Readout]:
    roles = [(tr("Training accuracy"), train), (tr("Test accuracy"), test)]
    return [Readout(label, list(map(formats.percent, marks.accuracy))) for label, marks in roles]
