"""The rows on two or three components, with the columns as arrows: a biplot."""

from collections.abc import Sequence

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.decomposition.pca_labels import Label
from core.decomposition.pca_table import Study, component_names
from pages.pca.space import Space, sample_note, share_axis, with_preparation
from ui import formats, palette
from ui.language import tr
from ui.places import count_axis
from ui.player.axes import shortened, spread_out
from ui.player.panel import MOST_POINTS, Json, Panel
from ui.player.scene import Readout, Scene

MOST_COMPONENTS, MOST_ARROWS = 10, 8
SLIGHT = 0.1


def scores_scene(
    study: Study,
    axes: Sequence[int],
    label: Label | None,
    explained: FloatArray | None,
    *,
    arrows: bool,
) -> Scene:
    """`explained` is the share of each of the first components that `label` accounts for."""
    pca, names = study.pca, component_names(MOST_COMPONENTS)
    drawn = sample_rows(len(study.values), MOST_POINTS)
    shown = formats.percent(pca.shares[list(axes)].sum())
    readouts = [Readout(tr("Variance shown"), shown, note=" + ".join(names[at] for at in axes))]
    for at in axes:
        note = ""
        if label and explained is not None:
            values = {"name": shortened(label.name), "share": formats.percent(explained[at])}
            note = tr("explained by {name}: {share}", **values)
        readouts.append(Readout(names[at], formats.percent(pca.shares[at]), palette.FIT, note))
    notes = [sample_note(drawn, study)]
    if arrows:
        notes.append(tr("An arrow points where its column grows; all are stretched alike."))
        if len(study.names) > MOST_ARROWS:
            notes.append(tr("Only the {count} longest are drawn.", count=MOST_ARROWS))
        if len(axes) == 3:
            numbered = enumerate(pca.heaviest(axes, MOST_ARROWS), 1)
            notes.append(
                "\n" + " · ".join(f"{n} {shortened(study.names[at], 30)}" for n, at in numbered)
            )
    verdict = tr(
        "This map shows {shown} of the variance of {columns:,} columns.",
        shown=shown,
        columns=len(study.names),
    )
    return Scene(
        [_map(study, axes, drawn, label, arrows=arrows), _bars(study, label, explained)],
        readouts=readouts,
        verdict=f"{verdict} {_finding(label, explained)}".strip(),
        caption=" ".join(notes).strip(),
    )


def _finding(label: Label | None, explained: FloatArray | None) -> str:
    if label is None or explained is None:
        return ""
    name = shortened(label.name, 30)
    if np.isnan(explained).all():
        return tr("What {name} explains is undefined: it does not vary here.", name=name)
    best = int(np.nanargmax(explained))
    values = {"name": name, "number": best + 1, "share": formats.percent(explained[best])}
    if explained[best] < SLIGHT:
        return tr("The column {name} hardly shows: it explains {share} at most.", **values)
    if best == 0:
        return tr("The column {name} shows most in PC1, and explains {share} of it.", **values)
    return tr(
        "The column {name} explains {share} of PC{number}, against {first} of PC1.",
        first=formats.percent(explained[0]),
        **values,
    )


def _map(
    study: Study, axes: Sequence[int], drawn: IntArray, label: Label | None, *, arrows: bool
) -> Panel:
    pca = study.pca
    points = pca.scores(study.values[drawn], max(axes) + 1)[:, axes]
    columns = pca.heaviest(axes, MOST_ARROWS * arrows)
    tips = pca.components[list(axes)][:, columns].T
    if arrows:
        tips *= 0.8 * np.quantile(np.linalg.norm(points, axis=1), 0.99) / np.linalg.norm(tips[0])
    titles = [f"PC{at + 1} ({formats.percent(pca.shares[at])})" for at in axes]
    title = with_preparation(tr("Biplot") if arrows else tr("Scores of the rows"), study)
    space = Space(title, titles, np.vstack([points, 1.15 * tips]), size=2.1, shape=1.8)
    hover = [tr("Row {row:,}", row=row + 1) for row in study.rows[drawn]]
    space.cloud(points, drawn, label, size=7 if len(drawn) <= 700 else 5, hover=hover)
    if arrows and space.deep:  # names would pile up as the picture turns: the caption has them
        space.rays(tips, [str(at + 1) for at in range(len(tips))])
    elif arrows:
        _arrows(space, tips / space.unit, [shortened(study.names[at], 24) for at in columns])
    return space.panel


def _arrows(space: Space, tips: FloatArray, names: Sequence[str]) -> None:
    """Arrows from the origin, with names that step aside from one another."""
    panel = space.panel
    head = {"symbol": "arrow", "angleref": "previous", "color": palette.INK, "size": [0, 10]}
    for x, y in tips:
        line = {"color": palette.INK, "width": 1.2}
        panel.trace(x=[0, x], y=[0, y], mode="lines+markers", line=line, marker=head)
    gap, heights = (panel.y.range[1] - panel.y.range[0]) / 22, tips[:, 1].copy()
    for side in (np.flatnonzero(tips[:, 0] >= 0), np.flatnonzero(tips[:, 0] < 0)):
        if len(side):
            heights[side] = spread_out(heights[side], gap)
    sides = ["middle right" if x >= 0 else "middle left" for x in tips[:, 0]]
    beside = tips[:, 0] + np.copysign(gap / 3, tips[:, 0])
    panel.segments(tips[:, 0], tips[:, 1], beside, heights, color=palette.GREY, width=1, dash="dot")
    panel.labels(beside, heights, names, at=sides, cliponaxis=False)


def _bars(study: Study, label: Label | None, explained: FloatArray | None) -> Panel:
    shares = 100 * study.pca.shares[: min(study.pca.rank, MOST_COMPONENTS)]
    places = np.arange(1, len(shares) + 1)
    x = count_axis(tr("Principal component"), len(shares))
    title = tr("Is the widest the most telling?") if label else tr("Scree plot")
    panel = Panel(title, x, share_axis(tr("Variance")))
    name = tr("Its share of all the variance")
    panel.boxes(places - 0.35, 0, places + 0.35, shares, color=palette.FIT, name=name)
    if label and explained is not None:
        name = tr("How much of it {name} explains", name=shortened(label.name))
        look: Json = {"color": palette.INK, "symbol": "diamond", "size": 11, "outline": 1}
        panel.points(places, 100 * explained, name=name, cliponaxis=False, **look)
    return panel
