"""The sweep from the cloud to the plane to the line."""

import math

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.decomposition import projections
from core.decomposition.pca_labels import Label
from core.decomposition.pca_table import Study, component_names
from core.decomposition.projections import Flattening
from pages.pca.space import Space, error_units, sample_note, with_preparation
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Json, Panel
from ui.player.scene import Readout, Scene, Sweep

MOVING_POINTS = 200
STOPS_PER_DIMENSION = 20
AXIS_DEVIATIONS = 2.5


def flatten_scene(study: Study, label: Label | None, exact: float | None = None) -> Scene:
    count = len(study.names)
    stops = np.linspace(1, count, (count - 1) * STOPS_PER_DIMENSION + 1).round(2)
    stops = np.union1d(stops, [] if exact is None else [exact])[::-1]
    drawn = sample_rows(len(study.values), MOVING_POINTS)
    flat = projections.flatten(study.pca, study.pca.prepare(study.values[drawn]), stops)
    readouts = [
        Readout(
            tr("Variance kept"),
            [formats.percent(kept) for kept in flat.kept],
            palette.FIT,
            tr("the share of the spread that is left"),
        ),
        Readout(
            tr("Stick length"),
            [formats.number(stick) for stick in flat.stick],
            palette.GREY,
            error_units(study),
        ),
        Readout(
            tr("Numbers per point"),
            [str(math.ceil(stop)) for stop in stops],
            note=[", ".join(component_names(math.ceil(stop))) for stop in stops],
        ),
    ]
    scree = _scree(flat)
    side = [scree, _face_on(flat, drawn, label)] if count == 3 else [scree]
    return Scene(
        [_cloud(study, flat, drawn, label), side],
        Sweep(
            "dimensions",
            tr("3-D → plane → line") if count == 3 else tr("Plane → line"),
            stops,
            [formats.exact(stop) for stop in stops],
            int(np.argmax(stops == count - 1)),
            typed=(1, count),
        ),
        readouts=readouts,
        verdict=[_verdict(study, *stop) for stop in zip(stops, flat.kept, strict=True)],
        caption=sample_note(drawn, study),
    )


def _verdict(study: Study, dimensions: float, kept: float) -> str:
    values = {"kept": formats.percent(kept), "lost": formats.percent(1 - kept)}
    if dimensions == len(study.names):
        return tr(
            "The whole cloud. It is widest along PC1, which holds {share} of the variance.",
            share=formats.percent(study.pca.shares[0]),
        )
    if dimensions == 2:
        return tr(
            "Flat on the plane of PC1 and PC2, the cloud keeps {kept} of its variance. The sticks "
            "are the {lost} that is lost.",
            **values,
        )
    if dimensions == 1:
        return tr(
            "On the line of PC1, one number per point keeps {kept} of the variance. The sticks "
            "are the {lost} that is lost.",
            **values,
        )
    return tr(
        "On the way: PC{number} is squeezed to {size} of its width, and the points keep {kept} of "
        "the variance.",
        number=math.ceil(dimensions),
        size=formats.percent(dimensions % 1, 0),
        **values,
    )


def _cloud(study: Study, flat: Flattening, drawn: IntArray, label: Label | None) -> Panel:
    pca, start = study.pca, flat.points[0]
    tips = projections.principal_axes(pca, AXIS_DEVIATIONS)
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) @ tips[:2]
    deep = len(study.names) == 3
    title = tr("Drag to turn the cloud") if deep else tr("The cloud")
    extent = np.vstack([*flat.points, tips, -tips, corners * deep])
    space = Space(with_preparation(title, study), study.names, extent, size=1.9)
    if deep:
        eye = projections.viewpoint(pca)
        space.panel.eye = eye.tolist()
        tips *= np.where(tips @ eye < 0, -1, 1)[:, None]  # far ends would put their names together
        _plane(space, corners)
    space.sticks(start, Each(flat.points), color=palette.GREY, width=1)
    space.panel.points(**space.at(start), color=palette.GREY, size=1.8 if deep else 3)
    space.cloud(Each(flat.points), drawn, label)
    space.rays(tips[: pca.rank], component_names(pca.rank), both_ways=True)
    return space.panel


def _plane(space: Space, corners: FloatArray) -> None:
    triangles: Json = {"i": [0, 0], "j": [1, 2], "k": [2, 3]}
    unlit = {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0}
    look: Json = {"color": palette.FIT, "opacity": 0.2, "lighting": unlit}
    space.panel.trace(type="mesh3d", **space.at(corners), **triangles, **look)
    space.sticks(corners, np.roll(corners, 1, axis=0), color=palette.FIT, width=1.5)


def _scree(flat: Flattening) -> Panel:
    shares = 100 * flat.shares
    places = np.arange(shares.shape[1], dtype=float)
    ticks = dict(zip(places.tolist(), component_names(len(places)), strict=True))
    x = Axis("", (-0.6, len(places) - 0.4), ticks=ticks, room=22, extra={"showgrid": False})
    y = Axis(tr("Variance"), (0, 1.25 * shares.max()), extra={"ticksuffix": "%"})
    panel = Panel(tr("Scree plot: variance along each axis"), x, y, tall=0.8)
    panel.boxes(places - 0.35, 0, places + 0.35, shares[0], color=palette.tint(palette.GREY, 0.3))
    panel.boxes(places - 0.35, 0, places + 0.35, Each(shares), color=palette.FIT)
    wholes = [formats.percent(share) for share in flat.shares[0]]
    texts = [list(map(_change, map(formats.percent, stop), wholes)) for stop in flat.shares]
    panel.labels(places, shares[0], Each(texts), at="top center", size=12)
    return panel


def _change(left: str, whole: str) -> str:
    return left if left == whole else f"{whole} → {left}"


def _face_on(flat: Flattening, drawn: IntArray, label: Label | None) -> Panel:
    space = Space(tr("The plane, seen face on"), component_names(2), flat.scores[0, :, :2], shape=2)
    space.cloud(Each(flat.scores[..., :2]), drawn, label, size=5, legend=False)
    return space.panel
