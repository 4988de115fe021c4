"""The sweep over the half-steps of k-means. Stop 0 is the start, before any assignment."""

import numpy as np

from core.unsupervised import kmeans
from core.unsupervised.kmeans import Steps
from pages.learning_types.cluster_drawing import Picture
from ui import formats, palette
from ui.language import tr
from ui.player import pictures
from ui.player.axes import Axis, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_SIDE = 160


def steps_scene(picture: Picture, steps: Steps, best: float) -> Scene:
    stops = np.arange(len(steps.inertias) + 1)
    last = int(stops[-1])
    end: Tone = "bad" if steps.is_stuck(best) else "good" if steps.converged else "plain"
    tones: list[Tone] = ["plain"] * last
    hint = tr("Drag a ring to move a starting centre. Click to add one, or on a ring to remove it.")
    unassigned = tr("no point has a centre yet")
    return Scene(
        [_points_panel(picture, steps), _inertia_panel(steps, best)],
        Sweep("step", tr("Half-step"), stops.tolist(), [str(stop) for stop in stops], last),
        readouts=[
            Readout(tr("Round of two half-steps"), [str((stop + 1) // 2) for stop in stops]),
            Readout(
                tr("Points that changed cluster"), [f"{count:,}" for count in [0, *steps.switched]]
            ),
            Readout(
                tr("Inertia"),
                formats.numbers([np.nan, *steps.inertias]),
                palette.FIT,
                [unassigned] + [tr("sum of squared distances to the centres")] * last,
            ),
            Readout(
                tr("Best inertia found"),
                formats.number(min(best, steps.inertias[-1])),
                palette.GREY,
                tr("from this start and {count} others", count=kmeans.STARTS),
            ),
        ],
        verdict=[*_running_verdicts(steps)[:last], _last_verdict(steps, best)],
        tone=[*tones, end],
        caption=formats.sentences(hint, picture.sample_note),
    )


def _points_panel(picture: Picture, steps: Steps) -> Panel:
    cloud, panel = picture.cloud, picture.panel(tr("Points and centres"), clicks="centre")
    cells = cloud.pca.prepare(picture.frame.grid(_SIDE).centres)
    regions = np.array([kmeans.nearest(cells, centres) + 1 for centres in steps.centres[::2]])
    inks = [(palette.GREY, 0.0), *((color, 0.13) for color in palette.SERIES)]
    blank, *rounds = pictures.indexed(
        np.vstack([0 * regions[0], regions]).reshape(-1, _SIDE, _SIDE), inks
    )
    # While the centres move, the regions stay those of the last assignment.
    panel.backdrop([blank, *(rounds[at // 2] for at in range(len(steps.centres)))])
    picture.draw_points(panel, np.insert(steps.clusters, 0, -1, axis=0))

    paths, passed = cloud.flat(steps.centres[::2]), np.arange(len(steps.centres) + 1) // 2 + 1
    for x, y in paths.transpose(1, 2, 0):
        panel.line(Part(x, end=passed), Part(y, end=passed), color=palette.INK, width=1.5)
    picture.draw_centres(panel, [steps.centres[0], *steps.centres])
    x, y = paths[0].T
    ring = {"color": palette.INK, "size": 18, "symbol": "circle-open", "line": {"width": 2}}
    name, meta = tr("Starting centre"), {"handle": "centre"}
    panel.trace(x=x, y=y, mode="markers", marker=ring, name=name, meta=meta, cliponaxis=False)
    return panel


def _inertia_panel(steps: Steps, best: float) -> Panel:
    values, stops = steps.inertias, np.arange(len(steps.inertias) + 1)
    x = Axis(tr("Half-step"), span(stops), extra={"dtick": 1 + len(stops) // 10})
    panel = Panel(
        tr("Neither half-step can raise the inertia"),
        x,
        Axis(tr("Inertia"), span(values, [0, best])),
    )
    panel.cursor(y=min(best, values[-1]), color=palette.GREY, dash="dash", name=tr("Best found"))
    panel.line(stops[1:], values, color=palette.FIT, width=2)
    panel.points(stops[1::2], values[::2], color=palette.FIT, name=tr("Assign"))
    panel.points(stops[2::2], values[1::2], color=palette.INK, symbol="square", name=tr("Move"))
    panel.cursor(x=Each(stops))
    return panel


def _running_verdicts(steps: Steps) -> list[str]:
    verdicts = [
        tr("The centres stand where they were placed. Step on, and each point will join one.")
    ]
    for at, (switched, empty) in enumerate(zip(steps.switched, steps.empty, strict=True)):
        if at % 2:
            before, after = formats.numbers(steps.inertias[at - 1 : at + 1])
            text = tr(
                "Move: each centre goes to the mean of its points, and the inertia goes from "
                "{before} to {after}.",
                before=before,
                after=after,
            )
        else:
            text = tr(
                "Assign: each point joins its nearest centre. Points with a new one: {count:,}.",
                count=int(switched),
            )
        idle = tr("A centre with no points stays where it is.") if empty else ""
        verdicts.append(formats.sentences(text, idle))
    return verdicts


def _last_verdict(steps: Steps, best: float) -> str:
    values = {"inertia": formats.number(steps.inertias[-1]), "best": formats.number(best)}
    if not steps.converged:
        return tr(
            "Stopped after {rounds} rounds at an inertia of {inertia}, with points still changing "
            "cluster. The best of the other starts reaches {best}.",
            rounds=kmeans.MOST_ROUNDS,
            **values,
        )
    if steps.is_stuck(best):
        return tr(
            "Stuck: no point changes cluster, yet the inertia is {inertia} and another start "
            "reaches {best}. Place the centres elsewhere.",
            **values,
        )
    return tr(
        "Settled: no point changes cluster, and no other start clearly beats this inertia of "
        "{inertia}. Press play to see how it got here.",
        **values,
    )
