"""Random leaves as columns, in which a straight cut parts the classes."""

import numpy as np

from core.arrays import sample_rows
from core.classification.maps import Grid
from core.trees.embedding import TREES, Embedding
from ui import formats, palette, plane_panels, tree_panels
from ui.language import tr
from ui.plane_source import PlaneSource
from ui.player import pictures
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_MOST_MOVING = 200
_LEAF_INKS = [(palette.GREY, opacity) for opacity in (0.04, 0.4, 0.16, 0.52, 0.28)]


def embedding_scene(source: PlaneSource, grid: Grid, embedding: Embedding) -> Scene:
    plane, frame, counts = source.plane, source.frame, range(TREES + 1)
    leaves = frame.panel(tr("The newest random tree's leaves"))
    inks = np.insert(embedding.leaves, 0, 0, axis=0) % len(_LEAF_INKS)
    leaves.backdrop(pictures.indexed(inks.reshape(-1, grid.side, grid.side), _LEAF_INKS))
    plane_panels.draw_plane(leaves, plane, tests=False)
    back = frame.panel(tr("The same cut, back in the plane"))
    plane_panels.draw_map(back, grid, embedding.cells)
    plane_panels.draw_plane(back, plane)
    errors = tree_panels.train_errors(embedding.train_error)
    return Scene(
        [leaves, _straight(source, embedding), back],
        tree_panels.counting("random-trees", tr("Random trees"), counts, TREES // 2),
        readouts=[
            Readout(
                tr("Columns that the classifier sees"),
                [f"{count:,}" for count in embedding.columns],
                note=[tr("the original two"), *[tr("one for each leaf")] * TREES],
            ),
            errors.readout(),
            tree_panels.test_errors(embedding.test_error).readout(),
        ],
        verdict=[_verdict(embedding, count) for count in counts],
        tone=["plain" if error else "good" for error in embedding.train_error],
        caption=formats.sentences(
            tr("The trees never see the classes."),
            plane_panels.plane_caption(plane),
            tr("The middle picture shows {drawn} of the training points.", drawn=_MOST_MOVING)
            * (embedding.lead.shape[1] > _MOST_MOVING),
        ),
    )


def _straight(source: PlaneSource, embedding: Embedding) -> Panel:
    (points, classes), frame = source.plane.train, source.frame
    drawn = sample_rows(len(points), _MOST_MOVING)
    name = shortened(source.plane.levels[embedding.commonest], 10)
    title = tr("Lead of {name} in the linear scores", name=name)
    x = Axis(title, span(embedding.lead[:, drawn], [-1, 1]))
    panel = Panel(
        tr("A straight cut in the new columns"), x, Axis(shortened(frame.y, 40), frame.y_range)
    )
    for place in np.unique(classes[drawn]):
        rows = drawn[classes[drawn] == place]
        plane_panels.draw_class(
            panel, Each(embedding.lead[:, rows]), points[rows, 1], place, size=7
        )
    panel.cursor(x=0, name=tr("The cut"))
    return panel


def _verdict(embedding: Embedding, count: int) -> str:
    values = {
        "columns": embedding.columns[count],
        "error": formats.percent(embedding.train_error[count]),
        "before": formats.percent(embedding.train_error[0]),
    }
    if count == 0:
        return tr(
            "On the original two columns, a linear classifier gets {error} of the training "
            "points wrong.",
            **values,
        )
    if embedding.train_error[count] == 0:
        return tr(
            "In {columns} leaf columns the classes are linearly separable: no training point is "
            "wrong, against {before} on the original two.",
            **values,
        )
    return tr(
        "On {columns} leaf columns, a linear classifier gets {error} of the training points "
        "wrong, against {before} on the original two.",
        **values,
    )
