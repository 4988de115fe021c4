"""Points lifted into 3-D, the plane that parts them, and what that plane is on the floor."""

import numpy as np

from core.arrays import sample_rows
from core.classification.plane import Plane
from core.features.lifting import BENDS, LIFTS, Decisions, Lift, cut_box, lift_points
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import MOST_DRAWN, PlaneFrame, draw_class, draw_map, draw_plane, plane_caption
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Json, Panel
from ui.player.scene import Readout, Scene, Sweep, Tone


def accuracy_readouts(decided: Decisions) -> list[Readout]:
    guess = tr("always guessing one class: {guess}", guess=formats.percent(decided.guess))
    train, test = ([formats.percent(a) for a in each] for each in (decided.train, decided.test))
    return [
        Readout(tr("Training points right"), train),
        Readout(tr("Test points right"), test, note=guess),
    ]


def lift_scene(plane: Plane, frame: PlaneFrame) -> Scene:
    grid = frame.grid()
    lift = lift_points(plane, grid)
    floor = frame.panel(tr("The same cut, seen on the floor"))
    draw_map(floor, grid, lift.decided.shares)
    draw_plane(floor, plane)
    verdicts, tones = zip(*(_verdict(lift, stop) for stop in range(len(LIFTS))), strict=True)
    height = Readout(
        tr("The new feature: height"),
        [f"{a:.1f} × x₁² + {b:.1f} × x₂²" for a, b in BENDS],
        note=tr("x₁ and x₂ in standard deviations from their means"),
    )
    return Scene(
        [_space(plane, frame, lift), floor],
        Sweep("lift", tr("Amount of lift"), LIFTS, [f"{t:.1f}" for t in LIFTS], len(LIFTS) - 1),
        readouts=[height, *accuracy_readouts(lift.decided)],
        verdict=verdicts,
        tone=tones,
        caption=formats.sentences(tr("Drag the 3-D picture to turn it."), plane_caption(plane)),
    )


def _space(plane: Plane, frame: PlaneFrame, lift: Lift) -> Panel:
    drawn = sample_rows(len(plane.points), MOST_DRAWN)
    drawn = drawn[~plane.is_test[drawn]]
    box = frame.x_range, frame.y_range, span(lift.heights[:, drawn])
    names = shortened(frame.x, 22), shortened(frame.y, 22), tr("New height")
    x, y, z = map(Axis, names, box)
    title = tr("Training points, lifted, and a flat cut")
    panel = Panel(title, x, y, z, size=1.25, eye=(-0.5, -1.6, 0.3))
    for place in (0, 1):
        rows = drawn[plane.classes[drawn] == place]
        across, up = plane.points[rows].T
        draw_class(panel, across, up, place, z=Each(lift.heights[:, rows]), size=4 - place)
    corners = np.array([cut_box(weights, box) for weights in lift.weights])
    fan: Json = {"i": [0, 0, 0, 0], "j": [1, 2, 3, 4], "k": [2, 3, 4, 5]}
    fan |= {key: Each(corners[..., at]) for at, key in enumerate("xyz")}
    flat = {"ambient": 1, "diffuse": 0, "specular": 0}
    panel.trace(type="mesh3d", color=palette.FIT, opacity=0.35, lighting=flat, **fan)
    return panel


def _verdict(lift: Lift, stop: int) -> tuple[str, Tone]:
    right = formats.percent(lift.decided.train[stop])
    if lift.decided.train[0] == 1:
        return tr(
            "A straight line already parts these training points: they need no lift."
        ), "plain"
    if lift.decided.train[stop] == 1:
        return tr(
            "Lifted, the training points are parted by a flat plane. Back on the floor, that same "
            "plane is a curved boundary."
        ), "good"
    if stop == 0:
        return tr(
            "On the flat floor a plane can only draw a straight line, and this one gets {right} "
            "of the training points right.",
            right=right,
        ), "bad"
    return tr(
        "At this lift the plane does not part the classes: it gets {right} of the training points "
        "right, against {flat} on the flat floor.",
        right=right,
        flat=formats.percent(lift.decided.train[0]),
    ), "plain"
