"""The sweep over the number of factors, with parallel analysis."""

from collections.abc import Sequence

import numpy as np

from core.decomposition.factor_count import PERCENTILE, RANDOM_TABLES, Parallel
from core.decomposition.factors import Factors, most_factors
from core.decomposition.pca_table import Study
from ui import formats, palette, places
from ui.language import tr
from ui.player import pictures
from ui.player.axes import STILL, Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MOST_EIGENVALUES, MOST_NAMED, MOST_WRITTEN, SHADES = 20, 20, 9, 20


def count_scene(study: Study, parallel: Parallel, models: Sequence[Factors]) -> Scene:
    counts, suggested = range(len(models)), parallel.suggested
    start = min(suggested, counts[-1])
    readouts = [
        Readout(
            tr("Parallel analysis suggests"),
            str(suggested),
            palette.FIT,
            tr("eigenvalues over 1: {count}", count=parallel.over_one),
        ),
        Readout(
            tr("Variance the factors explain"), [formats.percent(m.shares.sum()) for m in models]
        ),
        Readout(
            tr("Correlation left over"),
            [formats.fixed(model.typical_leftover) for model in models],
            note=tr("root mean square, over pairs of columns"),
        ),
        Readout(
            tr("Most that can be identified"),
            str(most_factors(len(study.names))),
            note=tr("from {count} columns", count=len(study.names)),
        ),
    ]
    return Scene(
        [_scree(parallel, counts), _leftover(study, models)],
        Sweep("factors", tr("Number of factors"), counts, [str(k) for k in counts], start),
        readouts=readouts,
        verdict=[_verdict(count, suggested, counts[-1]) for count in counts],
        tone=["good" if count == suggested else "plain" for count in counts],
        caption=tr(
            "Chance is what {percentile}% of {tables} tables of pure noise, of the same size, stay "
            "under. Red is a positive correlation, and blue a negative one.",
            percentile=PERCENTILE,
            tables=RANDOM_TABLES,
        ),
    )


def _verdict(count: int, suggested: int, offered: int) -> str:
    if suggested == 0:
        return tr("Not even the largest eigenvalue beats chance: there is no sign of a factor.")
    if count == suggested:
        return tr(
            "Keep {count}: no further eigenvalue stands above what pure noise gives.", count=count
        )
    if count > suggested:
        return tr(
            "Probably too many. More factors always fit better, but the number that beats chance "
            "is {suggested}.",
            suggested=suggested,
        )
    if count == offered:
        return tr(
            "No more can be fitted here, though the number that beats chance is {suggested}.",
            suggested=suggested,
        )
    return tr(
        "Too few: a pattern is left in the correlations. The number that beats chance is "
        "{suggested}.",
        suggested=suggested,
    )


def _scree(parallel: Parallel, counts: range) -> Panel:
    values, chance = parallel.eigenvalues[:MOST_EIGENVALUES], parallel.chance[:MOST_EIGENVALUES]
    at, x = np.arange(1, len(values) + 1), places.count_axis(tr("Largest first"), len(values))
    y = Axis(tr("Eigenvalue of the correlations"), (0, span(values, chance)[1]))
    panel = Panel(tr("Parallel analysis"), x, y)
    kept = Each(np.array(counts) + 0.5)
    panel.boxes(0, 0, kept, y.range[1], color=palette.tint(palette.FIT, 0.12))
    panel.line(at, chance, color=palette.GREY, dash="dash", name=tr("By chance"))
    panel.line(at, values, color=palette.FIT, width=1.5)
    panel.points(at, values, color=palette.FIT, size=9, name=tr("This table"))
    return panel


def _leftover(study: Study, models: Sequence[Factors]) -> Panel:
    count, leftovers = len(study.names), np.array([model.leftover for model in models])
    title = tr("Columns, in the same order")
    x = Axis(title, (-0.5, count - 0.5), ticks={}, extra=STILL)
    y = Axis(title, (count - 0.5, -0.5), ticks={}, extra=STILL)
    if count <= MOST_NAMED:
        y = places.names_axis(study.names)
    panel = Panel(tr("Correlations that the factors leave unexplained"), x, y)
    inks = [
        (palette.POSITIVE if shade > 0 else palette.NEGATIVE, 0.85 * abs(shade) / SHADES)
        for shade in range(-SHADES, SHADES + 1)
    ]
    shades = np.round(SHADES * (1 + leftovers.clip(-1, 1))).astype(int)
    panel.backdrop(pictures.indexed(shades, inks), pixelated=True)
    if count <= MOST_WRITTEN:
        down, across = np.tril_indices(count, -1)
        texts = [[formats.fixed(value, 2) for value in left[down, across]] for left in leftovers]
        panel.labels(across, down, Each(texts), size=12)
    return panel
