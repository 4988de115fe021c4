"""The sweep over the components: what each is made of."""

import numpy as np

from core.decomposition.pca_table import Study, component_names
from pages.pca.pictures import Pictures
from ui import formats, palette
from ui.language import tr
from ui.places import names_axis
from ui.player.axes import STILL, Axis, shortened
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_COMPONENTS, MOST_COLUMNS, GRID_COMPONENTS = 64, 15, 6
SHADES = 7  # of each sign


def loadings_scene(study: Study, pictures: Pictures | None) -> Scene:
    pca = study.pca
    count = min(pca.rank, MOST_COMPONENTS)
    stops = range(1, count + 1)
    readouts = [
        Readout(tr("Share of variance"), [formats.percent(v) for v in pca.shares[:count]]),
        Readout(tr("Eigenvalue"), [formats.number(v) for v in pca.eigenvalues[:count]]),
        Readout(tr("Running total"), [formats.percent(pca.kept[stop]) for stop in stops]),
    ]
    other = pictures.component(study, count) if pictures else _grid(study, count)
    return Scene(
        [_bars(study, count), other],
        Sweep("component", tr("Principal component"), stops, [str(stop) for stop in stops]),
        readouts=readouts,
        verdict=[_verdict(study, at) for at in range(count)],
        caption=tr(
            "A score is the sum of each prepared column times its loading. Red adds to it, and "
            "blue takes away."
        ),
    )


def _verdict(study: Study, at: int) -> str:
    loadings = study.pca.components[at]
    first, second = (
        f"{shortened(study.names[column], 30)} ({formats.fixed(loadings[column], 2)})"
        for column in study.pca.heaviest([at], 2)
    )
    return tr(
        "PC{number} holds {share} of the variance. Its largest loadings: {first}, {second}.",
        number=at + 1,
        share=formats.percent(study.pca.shares[at]),
        first=first,
        second=second,
    )


def _bars(study: Study, count: int) -> Panel:
    columns = np.array([study.pca.heaviest([at], MOST_COLUMNS) for at in range(count)])
    loadings = np.take_along_axis(study.pca.components[:count], columns, axis=1)
    places, reach = np.arange(columns.shape[1]), 1.05 * float(np.abs(loadings).max())
    title = tr("Its loadings, largest first")
    if len(study.names) > MOST_COLUMNS:
        title = tr("Its {count} largest loadings", count=MOST_COLUMNS)
    y = Axis("", (len(places) - 0.5, -0.5), visible=False)
    panel = Panel(title, Axis(tr("Loading"), (-reach, reach)), y)
    for color, ends in ((palette.POSITIVE, np.maximum), (palette.NEGATIVE, np.minimum)):
        panel.boxes(0, places - 0.35, Each(ends(loadings, 0)), places + 0.35, color=color)
    panel.cursor(x=0, width=1)
    # Each name stands across the axis from its bar.
    names = [[shortened(study.names[column], 34) for column in stop] for stop in columns]
    sides = np.where(loadings >= 0, "middle left", "middle right").tolist()
    beside = np.where(loadings >= 0, -reach, reach) / 60
    panel.labels(Each(beside), places, Each(names), at=Each(sides))
    return panel


def _grid(study: Study, count: int) -> Panel:
    across = min(count, GRID_COMPONENTS)
    columns = np.sort(study.pca.heaviest(range(across), MOST_COLUMNS))
    loadings = study.pca.components[:across, columns].T
    ticks = {float(at): name for at, name in enumerate(component_names(across))}
    x = Axis("", (-0.5, across - 0.5), ticks=ticks, extra=STILL)
    title = tr("The first components side by side")
    if len(study.names) > MOST_COLUMNS:
        title = tr("The first components, on their {count} main columns", count=MOST_COLUMNS)
    panel = Panel(title, x, names_axis([study.names[column] for column in columns]))
    down, along = np.indices(loadings.shape).reshape(2, -1)
    # Boxes, because a panel with a heat map has to be redrawn at each stop.
    shades = np.round(SHADES * loadings.ravel() / np.abs(loadings).max())
    for shade in np.unique(shades[shades != 0]):
        color = palette.POSITIVE if shade > 0 else palette.NEGATIVE
        column, row = along[shades == shade], down[shades == shade]
        tint = palette.tint(color, 0.75 * abs(shade) / SHADES)
        panel.boxes(column - 0.49, row - 0.48, column + 0.49, row + 0.48, color=tint)
    panel.labels(along, down, [formats.fixed(value, 2) for value in loadings.ravel()], size=12)
    frame = np.arange(count)[:, None] + np.array([-0.49, 0.49, 0.49, -0.49, -0.49])
    top, bottom = -0.48, len(columns) - 0.52
    panel.line(Each(frame), [top, top, bottom, bottom, top], color=palette.INK, width=2)
    return panel
