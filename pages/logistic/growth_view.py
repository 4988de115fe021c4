"""The sweep over Newton's steps, on classes that a line may separate."""

import numpy as np

from core.classification.logistic_growth import Growth
from core.classification.plane import Plane
from pages.logistic import drawing
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Scene, Tone


def growth_scene(plane: Plane, growth: Growth, frame: PlaneFrame) -> Scene:
    models, free = growth.models, growth.free.sizes
    steps, free_steps = (np.arange(1, len(sizes) + 1) for sizes in (models.sizes, free))
    x = Axis(tr("Newton step"), span([0], steps, free_steps))
    sizes = drawing.size_panel(x, steps, models, top=max(free.max(), models.sizes.max()))
    if growth.penalty:
        sizes.line(free_steps, free, color=palette.GREY, dash="dot", name=tr("No penalty"))
    verdicts, tones = zip(*(_verdict(growth, stop) for stop in range(len(steps))), strict=True)
    return Scene(
        [drawing.two_class_map(plane, frame, models), [_sigmoid(plane, growth), sizes]],
        drawing.step_sweep("newton", tr("Newton step"), steps),
        readouts=[
            drawing.size_readout(models),
            drawing.accuracy_readouts(models.train, models.test)[0],
            *drawing.loss_readouts(models.train, models.test),
        ],
        verdict=verdicts,
        tone=tones,
        caption=drawing.map_caption(plane),
    )


def _sigmoid(plane: Plane, growth: Growth) -> Panel:
    points, classes = drawing.moving_points(plane)
    x = Axis(tr("Distance from the boundary, in standard deviations"), (-2.5, 2.5))
    panel = drawing.sigmoid_panel(plane, x, growth.distances(points), classes)
    distances = np.linspace(*x.range, 251)
    panel.line(distances, Each(growth.chances(distances)), color=palette.FIT, width=3)
    return panel


def _verdict(growth: Growth, stop: int) -> tuple[str, Tone]:
    sizes = growth.models.sizes
    values = {"size": formats.number(sizes[stop]), "last": formats.number(sizes[-1])}
    if growth.separable and not growth.penalty:
        if growth.models.train.accuracy[stop] < 1:
            return tr(
                "A line can separate these classes, so the weights will never settle. Their size "
                "is {size} so far.",
                **values,
            ), "plain"
        return tr(
            "Every training point is already right, yet the weights have grown to {size} and "
            "will never stop: a steeper sigmoid always fits a little better.",
            **values,
        ), "bad"
    if values["size"] != values["last"]:
        return tr("The weights have a size of {size}, on their way to {last}.", **values), "plain"
    if growth.separable:
        return tr(
            "The penalty stops the weights at {size}. Without it they would grow for ever, "
            "because a line separates the classes.",
            **values,
        ), "good"
    return tr(
        "The weights settle at {size}. No line separates these classes, so more certainty would "
        "cost too much on the points that are wrong.",
        **values,
    ), "good"
