"""The sweep of a line's angle, in search of the widest view."""

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.decomposition import projections
from core.decomposition.pca_labels import Label
from core.decomposition.pca_table import Study, component_names
from core.decomposition.projections import Turning
from pages.pca.space import Space, group_color, sample_note, share_axis, with_preparation
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

DRAWN_POINTS, SHADOWS, BINS = 600, 50, 21
OPENING_ANGLE = 100
FOUND = 0.9995  # a score that reads 100.0%


def best_angle(study: Study) -> float:
    """PC1's angle, as it is shown and typed."""
    return round(projections.line_angle(*study.pca.components[0]), 1)


def widest_scene(
    study: Study, label: Label | None, *, reveal: bool, exact: float | None = None
) -> Scene:
    angles = np.union1d(np.arange(181.0), [] if exact is None else [exact])
    drawn = sample_rows(len(study.values), DRAWN_POINTS)
    points = study.pca.prepare(study.values[drawn])
    turning = projections.turn(study.pca, points, angles)
    readouts = [
        Readout(
            tr("Variance kept"),
            [formats.percent(kept) for kept in turning.kept],
            palette.FIT,
            tr("by the shadows on your line"),
        ),
        Readout(
            tr("Best possible"),
            formats.percent(study.pca.shares[0]),
            palette.INK,
            tr("PC1, at {angle:g}°", angle=best_angle(study)) if reveal else tr("at which angle?"),
        ),
        Readout(tr("Your score"), [formats.percent(score) for score in turning.score]),
    ]
    notes = [sample_note(drawn, study)]
    if len(drawn) > SHADOWS:
        notes.append(tr("Sticks are drawn for {count} of the points.", count=SHADOWS))
    if study.pca.standardized and study.pca.deviation.all():
        notes.append(tr("Two standardised columns are always widest along a diagonal."))
    reach = float(np.hypot(*points.T).max()) or 1.0
    return Scene(
        [
            _cloud(study, label, drawn, turning, reach, reveal=reveal),
            [_shadows(label, drawn, turning, reach), _dial(study, angles, turning, reveal=reveal)],
        ],
        Sweep(
            "angle",
            tr("Angle, °"),
            angles,
            [formats.exact(angle) for angle in angles],
            int(np.searchsorted(angles, OPENING_ANGLE)),
            typed=(0, 180),
        ),
        readouts=readouts,
        verdict=[_verdict(study, turning, stop, reveal=reveal) for stop in range(len(angles))],
        tone=["good" if score >= FOUND else "plain" for score in turning.score],
        caption=" ".join(notes).strip(),
    )


def _verdict(study: Study, turning: Turning, stop: int, *, reveal: bool) -> str:
    score, kept = turning.score[stop], formats.percent(turning.kept[stop])
    if turning.score.min() >= FOUND:
        return tr("This cloud is equally wide in every direction: each keeps {kept}.", kept=kept)
    if score >= FOUND:
        return tr("You found PC1, the widest view. It keeps {kept} of the variance.", kept=kept)
    if reveal:
        return tr(
            "Your line keeps {kept} of the variance. PC1, at {angle:g}°, keeps {best}.",
            kept=kept,
            angle=best_angle(study),
            best=formats.percent(study.pca.shares[0]),
        )
    return tr(
        "Your line keeps {kept} of the variance. Turn it until the shadows spread widest and the "
        "sticks are shortest.",
        kept=kept,
    )


def _cloud(
    study: Study,
    label: Label | None,
    drawn: IntArray,
    turning: Turning,
    reach: float,
    *,
    reveal: bool,
) -> Panel:
    title = with_preparation(tr("Drag the handle to turn the line"), study)
    space = Space(title, study.names, np.array([[-reach, -reach], [reach, reach]]), size=1.1)
    points, few = study.pca.prepare(study.values[drawn]), sample_rows(len(drawn), SHADOWS)
    shadows, tips = Each(turning.shadows(few)), reach * turning.directions[:, None, :]
    space.cloud(points, drawn, label, size=6)
    space.sticks(points[few], shadows, color=palette.GREY, width=1)
    if reveal:
        axes = projections.principal_axes(study.pca, 1)[: study.pca.rank]
        axes *= 0.85 * reach / np.linalg.norm(axes[0])
        space.rays(axes, component_names(len(axes)), both_ways=True)
    space.sticks(Each(-tips), Each(tips), color=palette.FIT, width=2)
    space.panel.points(**space.at(shadows), color=palette.FIT, size=6)
    space.panel.points(**space.at(Each(tips)), color=palette.FIT, size=20, outline=2, handle="tip")
    return space.panel


def _shadows(label: Label | None, drawn: IntArray, turning: Turning, reach: float) -> Panel:
    edges = np.linspace(-reach, reach, BINS + 1)
    groups = label.groups(drawn) if label and label.levels else []
    parts = [(group_color(at, level), chosen) for at, (level, chosen) in enumerate(groups)]
    parts = parts or [(palette.FIT, np.ones(len(drawn), bool))]
    counts = [projections.histograms(turning.along[:, chosen], edges) for _, chosen in parts]
    x = Axis(tr("Place on your line"), (-reach, reach))
    panel = Panel(tr("How the shadows spread"), x, Axis(tr("Shadows"), (0, 1.05 * np.max(counts))))
    for at, ((color, _), heights) in enumerate(zip(parts, counts, strict=True)):
        dash = palette.DASHES[at % len(palette.DASHES)]
        panel.trace(
            x=edges,
            y=Each(np.pad(heights, ((0, 0), (0, 1)))),
            mode="lines",
            line={"color": color, "width": 1.5, "shape": "hv", "dash": dash},
            fill="tozeroy",
            fillcolor=palette.tint(color, 0.3),
        )
    return panel


def _dial(study: Study, angles: FloatArray, turning: Turning, *, reveal: bool) -> Panel:
    x = Axis(tr("Angle, °"), (-4, 184), extra={"dtick": 45})
    panel = Panel(tr("Variance kept, against the best possible"), x, share_axis(tr("Variance")))
    kept = 100 * turning.kept
    panel.cursor(y=100 * study.pca.shares[0], dash="dash")
    if reveal:
        panel.line(angles, kept, color=palette.FIT, width=1.5)
    panel.points(Each(angles[:, None]), Each(kept[:, None]), color=palette.FIT, size=12)
    return panel
