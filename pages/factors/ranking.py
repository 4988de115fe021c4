"""The sweep down the ranking: each row's score, and where it comes from."""

import numpy as np

from core.arrays import FloatArray, IntArray
from core.decomposition.factor_table import Ranking, contributions, factor_names
from core.decomposition.factors import Factors
from core.decomposition.pca_table import Study
from ui import formats, palette, places
from ui.language import tr
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene, Sweep

MOST_COLUMNS = 15


def ranking_scene(
    study: Study, model: Factors, ranking: Ranking, exact: float | None = None
) -> Scene:
    count, factor = len(ranking.order), ranking.factor
    spaced = np.linspace(1, count, min(count, MOST_STOPS)).round()
    stops = np.union1d(spaced, [round(exact or 1)]).astype(int)
    rows = ranking.order[stops - 1]
    scores, parts = ranking.scores[rows, factor], contributions(study, model, factor, rows)
    numbers, ranks = (study.rows[rows] + 1).tolist(), ranking.ranks[rows].tolist()
    name = factor_names(factor + 1)[-1]
    weights = model.weights[:, factor]
    verdicts = [
        tr(
            "Row {row:,} scores {score} on {factor} and ranks {rank:,} of {count:,}. Most of all, "
            "that is due to {name}.",
            row=number,
            score=formats.fixed(score, 2),
            factor=name,
            rank=rank,
            count=count,
            name=shortened(study.names[np.argmax(part * np.sign(score))], 30),
        )
        for number, score, rank, part in zip(numbers, scores, ranks, parts, strict=True)
    ]
    return Scene(
        [_ladder(stops, scores, ranking.margin, name), _parts(study, rows, parts, weights)],
        Sweep(
            "place",
            tr("Place in the ranking"),
            stops.tolist(),
            [str(stop) for stop in stops],
            typed=(1, count) if count > MOST_STOPS else None,
        ),
        readouts=[
            Readout(tr("Row of the table"), [f"{number:,}" for number in numbers]),
            Readout(
                tr("Factor score"),
                [formats.fixed(score, 2) for score in scores],
                palette.FIT,
                tr("0 is the average row"),
            ),
            Readout(
                tr("Give or take"),
                formats.fixed(ranking.margin, 2),
                palette.tint(palette.FIT, 0.3),
                tr("for 95% of rows, if the model holds"),
            ),
        ],
        verdict=verdicts,
        caption=tr(
            "A score adds up the standardised columns, each times its weight. A noisy column gets "
            "little weight. Rows with close scores could truly be in either order."
        ),
    )


def _ladder(stops: IntArray, scores: FloatArray, margin: float, name: str) -> Panel:
    band = np.r_[scores + margin, scores[::-1] - margin]
    x = Axis(tr("Place in the ranking"), span(stops, margin=0.03))
    panel = Panel(
        tr("The ranking by {factor}", factor=name), x, Axis(tr("Factor score"), span(band))
    )
    shade = {"fill": "toself", "fillcolor": palette.tint(palette.FIT, 0.18)}
    name = tr("Where the hidden z may lie")
    panel.trace(x=np.r_[stops, stops[::-1]], y=band, mode="none", name=name, **shade)
    panel.line(stops, scores, color=palette.FIT, name=tr("Factor score"))
    panel.points(Each(stops[:, None]), Each(scores[:, None]), color=palette.INK, size=12)
    return panel


def _parts(study: Study, rows: IntArray, parts: FloatArray, weights: FloatArray) -> Panel:
    columns = np.argsort(-np.abs(weights), kind="stable")[:MOST_COLUMNS]
    parts, at = parts[:, columns], np.arange(len(columns))
    x = Axis(tr("Part of the score"), span(parts, -parts, margin=0.3))
    title = tr("This row's values, and what each adds")
    if len(study.names) > MOST_COLUMNS:
        title = tr("What its {count} most weighted columns add", count=MOST_COLUMNS)
    panel = Panel(title, x, places.names_axis([study.names[column] for column in columns]))
    for color, ends in ((palette.POSITIVE, np.maximum), (palette.NEGATIVE, np.minimum)):
        panel.boxes(0, at - 0.35, Each(ends(parts, 0)), at + 0.35, color=palette.tint(color, 0.7))
    panel.cursor(x=0, width=1)
    cells = [[f" {value:.6g}" for value in row] for row in study.values[rows][:, columns]]
    panel.labels(np.full(len(at), x.range[0]), at, Each(cells), at="middle right", size=12)
    weighed = [tr("weight {weight}", weight=formats.fixed(w, 2)) for w in weights[columns]]
    panel.labels(np.full(len(at), x.range[1]), at, weighed, at="middle left", size=12)
    return panel
