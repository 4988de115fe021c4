"""The sweep through a 2 × 2 matrix's three moves: by its SVD, beside those by its eigenvectors."""

import numpy as np

from core.arrays import FloatArray
from core.decomposition.svd_plane import Lack, Moves, eigen_moves, singular_moves, turn_of
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

STAGES = np.arange(61) / 20
_AROUND = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.array([np.cos(_AROUND), np.sin(_AROUND)])
# A letter F, which shows both a turn and a mirror image.
_LETTER = (
    np.array([[-3, -3, 4, 4, -1, -1, 2, 2, -1, -1, -3], [-6, 6, 6, 4, 4, 1, 1, -1, -1, -6, -6]])
    / 10
)


def moves_scene(matrix: FloatArray) -> Scene:
    singular, eigen = singular_moves(matrix), eigen_moves(matrix)
    left = _plane(tr("SVD: A = U Σ Vᵀ"), matrix, singular, "v")
    right = _plane(tr("Eigendecomposition: A = P D P⁻¹"), matrix, eigen, "p")
    sizes, mirrors = np.abs(singular.stretch), singular.stretch[1] < 0
    turns = [f"{formats.fixed(turn_of(move), 0)}°" for move in (singular.first, singular.last)]
    if isinstance(eigen, Moves):
        note = tr("eigenvectors {angle}° apart", angle=formats.fixed(eigen.between, 0))
        beside = Readout(tr("Eigenvalues, D"), _pair(eigen.stretch), note=note)
    else:
        note = tr("no real eigenvalues") if eigen == "none kept" else tr("too few eigenvectors")
        beside = Readout(tr("Eigendecomposition"), formats.number(None), note=note)
    stretch_note = tr("and a mirror image") if mirrors else tr("the singular values")
    readouts = [
        Readout(tr("1. Rotate by Vᵀ"), turns[0], note=tr("anticlockwise")),
        Readout(tr("2. Stretch by Σ"), _pair(sizes), note=stretch_note),
        Readout(tr("3. Rotate by U"), turns[1], note=tr("anticlockwise")),
        beside,
    ]
    verdicts = [
        tr(
            "A turns the circle into the dashed ellipse. Play to see it done in three simple moves."
        ),
        tr("First Vᵀ rotates the plane, until the directions v₁ and v₂ lie along the axes."),
        tr("Then Σ stretches each axis by its singular value. Only this move changes the shape."),
        formats.sentences(tr("Last, U rotates the ellipse into place."), _contrast(eigen)),
    ]
    return Scene(
        [left, right],
        Sweep("stage", tr("Moves made"), STAGES, [f"{stage:g}" for stage in STAGES]),
        readouts=readouts,
        verdict=[verdicts[int(np.ceil(stage))] for stage in STAGES],
        caption=tr(
            "On the right, P⁻¹ lays the eigenvectors p₁ and p₂ on the axes, D stretches them, and "
            "P puts them back on their own dotted lines."
        )
        if isinstance(eigen, Moves)
        else _contrast(eigen),
    )


def _pair(values: FloatArray) -> str:
    return " | ".join(formats.numbers(values))


def _contrast(eigen: Moves | Lack) -> str:
    if not isinstance(eigen, Moves):
        if eigen == "none kept":
            return tr(
                "A turns every direction, so it has no real eigenvector. The SVD still works."
            )
        return tr("A keeps only one direction, and P would need two. The SVD still works.")
    if round(eigen.between) == 90:
        return tr("Here the eigenvectors are at right angles, so P is a rotation too.")
    return tr("The eigenvectors get there too, but are not at right angles: P has to skew.")


def _plane(title: str, matrix: FloatArray, moves: Moves | Lack, letter: str) -> Panel:
    """Without moves, only where the matrix starts and ends."""
    path = np.array([moves.at(s) for s in STAGES] if isinstance(moves, Moves) else [matrix])
    ends = span(path @ _CIRCLE, _CIRCLE, margin=0.08)
    panel = Panel(title, Axis("x", ends), Axis("y", ends), equal=True)
    panel.line(*_CIRCLE, color=palette.GREY, width=1)
    panel.line(*matrix @ _CIRCLE, color=palette.GREY, width=1.5, dash="dash")
    if not isinstance(moves, Moves):
        panel.title = tr("No real eigendecomposition")
        panel.line(*matrix @ _LETTER, color=palette.GREY, width=1.5, dash="dash")
        return panel
    panel.line(*_moving(path @ _CIRCLE), color=palette.FIT)
    x, y = _moving(path @ _LETTER)
    panel.trace(x=x, y=y, mode="none", fill="toself", fillcolor=palette.tint(palette.FIT, 0.25))
    for direction, color, number in zip(moves.directions.T, palette.SERIES, "₁₂", strict=False):
        panel.line(*np.outer(direction, ends) * 1.5, color=color, width=1, dash="dot")
        panel.line(*_moving(path @ np.outer(direction, [0, 1])), color=color, width=3.5)
        tips = _moving(path @ direction[:, None])
        panel.points(*tips, color=color, size=22)
        panel.labels(*tips, [letter + number], color=palette.PAPER)
    return panel


def _moving(shapes: FloatArray) -> tuple[Each, Each]:
    return Each(shapes[:, 0]), Each(shapes[:, 1])
