"""The loadings and uniquenesses, and the sweep that turns the factors to varimax."""

from collections.abc import Sequence

import numpy as np

from core.arrays import FloatArray
from core.decomposition.factor_rotation import simplicity, turning, varimax
from core.decomposition.factor_table import factor_names, strongest
from core.decomposition.factors import Factors
from core.decomposition.pca_table import Study
from ui import formats, palette, places
from ui.language import tr
from ui.player.axes import STILL, Axis, shortened, spread_out
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_COLUMNS, MOST_FACTORS = 15, 6
TURNS = np.arange(0, 101, 4)


def loadings_scene(study: Study, unrotated: Factors) -> Scene:
    count = unrotated.loadings.shape[1]
    models = turning(unrotated, varimax(unrotated), TURNS / 100) if count > 1 else [unrotated]
    columns = np.sort(strongest(unrotated, MOST_COLUMNS))
    names = [study.names[column] for column in columns]
    loadings = np.array([model.loadings[columns, :MOST_FACTORS] for model in models])
    grid = _grid(names, loadings, unrotated.uniquenesses[columns])
    explained = formats.percent(unrotated.shares.sum())
    readouts = [Readout(tr("Variance the factors explain"), explained)]
    notes = [tr("A loading is a column's correlation with a factor. Uniqueness is its own noise.")]
    if len(study.names) > MOST_COLUMNS or count > MOST_FACTORS:
        notes.append(
            tr(
                "Drawn: at most {columns} columns, the best explained, and {factors} factors. The "
                "download has all.",
                columns=MOST_COLUMNS,
                factors=MOST_FACTORS,
            )
        )
    caption = formats.sentences(*notes)
    if count == 1:
        verdict = formats.sentences(
            _meanings(study, unrotated), tr("It takes two factors to have something to rotate.")
        )
        return Scene([grid], readouts=readouts, verdict=verdict, caption=caption)
    for at, name in enumerate(factor_names(min(count, 3))):
        shares = [formats.percent(model.shares[at]) for model in models]
        readouts.append(Readout(tr("Explained by {factor}", factor=name), shares))
    simple = [formats.fixed(simplicity(model.loadings), 2) for model in models]
    readouts.append(Readout(tr("Simplicity"), simple, palette.FIT, tr("what varimax maximises")))
    turned = tr(
        "Turning the factors changes the loadings, but no uniqueness: at every angle they explain "
        "{share} of the variance.",
        share=explained,
    )
    simplest = tr("Varimax ties each column to as few factors as it can.")
    return Scene(
        [_plane(names, loadings), grid],
        Sweep(
            "turn",
            tr("Turn to varimax, %"),
            TURNS.tolist(),
            [str(t) for t in TURNS],
            len(TURNS) - 1,
        ),
        readouts=readouts,
        verdict=[
            *[turned] * (len(TURNS) - 1),
            formats.sentences(simplest, _meanings(study, models[-1])),
        ],
        tone=["good" if turn == 100 else "plain" for turn in TURNS],
        caption=caption,
    )


def _meanings(study: Study, model: Factors) -> str:
    return formats.sentences(
        *(
            tr(
                "{factor} shows most in {name} ({loading}).",
                factor=factor,
                name=shortened(study.names[np.argmax(loadings)], 24),
                loading=formats.fixed(loadings.max(), 2),
            )
            for factor, loadings in zip(factor_names(2), model.loadings.T, strict=False)
        )
    )


def _plane(names: Sequence[str], loadings: FloatArray) -> Panel:
    x, y = (
        Axis(tr("Loading on {factor}", factor=factor), ends)
        for factor, ends in (("F1", (-1.05, 1.75)), ("F2", (-1.1, 1.1)))
    )
    panel = Panel(tr("Each column on the first two factors"), x, y, equal=True)
    panel.cursor(x=0, width=1)
    panel.segments(-1, 0, 1, 0, color=palette.INK, width=1)
    across, up = loadings[..., 0], loadings[..., 1]
    heights = np.array([spread_out(stop, 0.12, y.range) for stop in up])
    beside = np.full(len(names), 1.05)
    panel.segments(
        Each(across),
        Each(up),
        beside,
        Each(heights),
        color=palette.tint(palette.GREY, 0.5),
        width=1,
    )
    panel.points(Each(across), Each(up), color=palette.FIT, size=9, hover=list(names))
    short = [shortened(name, 14) for name in names]
    panel.labels(beside, Each(heights), short, at="middle right", size=12, cliponaxis=False)
    return panel


def _grid(names: Sequence[str], loadings: FloatArray, uniquenesses: FloatArray) -> Panel:
    """A cell for each loading and uniqueness, filled in proportion to its size."""
    count, rows = loadings.shape[2], np.arange(len(names))
    heads = {at + 0.47: head for at, head in enumerate([*factor_names(count), tr("Uniqueness")])}
    x = Axis("", (0, count + 1), ticks=heads, room=26, extra=STILL)
    panel = Panel(tr("Loadings and uniquenesses"), x, places.names_axis(names), size=1.1)
    down, left = np.indices(loadings.shape[1:]).reshape(2, -1)
    cells = loadings.reshape(len(loadings), -1)
    for color, sign in ((palette.POSITIVE, 1), (palette.NEGATIVE, -1)):
        right = Each(left + 0.94 * np.maximum(sign * cells, 0))
        panel.boxes(left, down - 0.42, right, down + 0.42, color=palette.tint(color, 0.45))
    grey = palette.tint(palette.GREY, 0.45)
    panel.boxes(count, rows - 0.42, count + 0.94 * uniquenesses, rows + 0.42, color=grey)
    texts = [[formats.fixed(value, 2) for value in stop] for stop in cells]
    panel.labels(left + 0.47, down, Each(texts), size=12)
    noises = [formats.fixed(value, 2) for value in uniquenesses]
    panel.labels(np.full(len(rows), count + 0.47), rows, noises, size=12)
    return panel
