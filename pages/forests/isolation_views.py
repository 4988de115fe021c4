"""The few cuts that isolate an outlier, and the most unusual rows of a table."""

import numpy as np
import pandas as pd

from core.arrays import FloatArray, sample_rows
from core.data.columns import Numbers
from core.data.dataset import distinct_names
from core.trees.isolation import TREES, Isolation, Unusual
from ui import formats, palette, tree_panels
from ui.language import tr
from ui.plane_panels import MOST_DRAWN, PlaneFrame
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

_MOST_BARS = 8


def frame_of(points: FloatArray, x: str, y: str) -> PlaneFrame:
    return PlaneFrame(x, y, span(points[:, 0]), span(points[:, 1]))


def cuts_scene(
    points: FloatArray,
    frame: PlaneFrame,
    rows: tuple[int, int],
    runs: tuple[Isolation, Isolation],
    table_rows: int,
) -> Scene:
    """`rows` and `runs` are of the visitor's point, then of a point in a crowd."""
    names = tr("The chosen point"), tr("A point in a crowd")
    made = np.arange(max(len(run.cuts) for run in runs) + 1)
    panels, now, means = [], [], []
    for name, row, run, clicks in zip(names, rows, runs, ("point", None), strict=True):
        panel, stops = frame.panel(name, clicks=clicks), np.minimum(made, len(run.cuts))
        panel.points(*points.T, color=palette.TRAIN, size=6, opacity=0.7)
        tree_panels.draw_cuts(panel, run.cuts, stops)
        tree_panels.draw_box(panel, run.boxes[stops])
        tree_panels.draw_ring(panel, *points[[row]].T)
        panels.append(panel)
        others = [f"{count:,}" for count in run.company[stops]]
        now.append(Readout(tr("Others in the box"), others, palette.FIT, name))
        mean = formats.fixed(run.counts.mean(), 1)
        means.append(Readout(tr("Mean cuts in {runs} runs", runs=TREES), mean, note=name))
    sample = tr(
        "The cuts are made on {used} of the {rows:,} rows.", used=len(points), rows=table_rows
    )
    return Scene(
        [*panels, _counts(runs)],
        tree_panels.counting("cuts", tr("Random cuts"), made.tolist(), len(runs[0].cuts)),
        readouts=[now[0], means[0], now[1], means[1]],
        verdict=[_cuts_verdict(runs, count) for count in made.tolist()],
        caption=formats.sentences(
            tr(
                "Click a point on the left to choose it. Each picture shows a run of median length."
            ),
            sample * (table_rows > len(points)),
        ),
    )


def _counts(runs: tuple[Isolation, Isolation]) -> Panel:
    counts = np.arange(max(run.counts.max() for run in runs) + 2)
    tallies = [np.bincount(run.counts, minlength=len(counts)) for run in runs]
    x, y = Axis(tr("Cuts to isolate it"), span(counts)), Axis(tr("Number of runs"), span(*tallies))
    panel = Panel(tr("In {runs} runs", runs=TREES), x, y, size=0.75)
    styles = (tr("Chosen point"), palette.RED, "solid"), (tr("In a crowd"), palette.GREY, "dot")
    for tally, (name, color, dash) in zip(tallies, styles, strict=True):
        line = {"color": color, "dash": dash, "shape": "hvh", "width": 2}
        fill = {"fill": "tozeroy", "fillcolor": palette.tint(color, 0.25)}
        panel.trace(x=counts, y=tally, mode="lines", line=line, name=name, **fill)
    return panel


def _cuts_verdict(runs: tuple[Isolation, Isolation], made: int) -> str:
    ours, theirs = (len(run.cuts) for run in runs)
    if made < ours:
        others = runs[0].company[made]
        return tr(
            "Not isolated yet. Other points in the chosen point's box: {others}.", others=others
        )
    copies = tr("Exact copies stay together.") if any(run.company[-1] for run in runs) else ""
    values = {"ours": ours, "theirs": theirs}
    if 3 * runs[0].counts.mean() < 2 * runs[1].counts.mean():
        verdict = tr(
            "The chosen point stands out. Random cuts to isolate it: {ours}, against {theirs} "
            "for a point in a crowd.",
            **values,
        )
    else:
        verdict = tr(
            "The chosen point does not stand out. Random cuts to isolate it: {ours}, against "
            "{theirs} for a point in a crowd.",
            **values,
        )
    return formats.sentences(verdict, copies)


def unusual_scene(numbers: Numbers, unusual: Unusual) -> Scene:
    ranks, pair = range(1, len(unusual.places) + 1), unusual.telling_columns
    listed = numbers.values[unusual.places][:, pair]
    others = numbers.values[sample_rows(len(numbers.values), MOST_DRAWN)][:, pair]
    frame = frame_of(np.vstack([listed, others]), *(numbers.names[at] for at in pair))
    cloud = frame.panel(tr("Where they lie"), size=1.2)
    cloud.points(*others.T, color=palette.TRAIN, size=5, opacity=0.5, name=tr("Other rows"))
    so_far = (Part(values, end=ranks) for values in listed.T)
    cloud.points(*so_far, color=palette.RED, symbol="diamond", size=9, name=tr("Most unusual"))
    tree_panels.draw_ring(cloud, Each(listed[:, :1]), Each(listed[:, 1:]))
    order = np.argsort(-np.abs(unusual.deviations), axis=1, kind="stable")[:, :_MOST_BARS]
    deviations = np.take_along_axis(unusual.deviations, order, axis=1)
    rows = numbers.rows[unusual.places] + 1
    verdicts = [
        tr(
            "Row {row:,} is number {rank} among the unusual. It stands out most in {name}: "
            "{value}, which is {away} standard deviations from the mean.",
            row=row,
            rank=rank,
            name=shortened(numbers.names[columns[0]], 30),
            value=formats.number(numbers.values[place, columns[0]], 4),
            away=formats.fixed(abs(away), 1),
        )
        for rank, row, place, columns, away in zip(
            ranks, rows, unusual.places, order, deviations[:, 0], strict=True
        )
    ]
    names = np.array([shortened(name, 22) for name in numbers.names])[order]
    return Scene(
        [cloud, _bars(names.tolist(), deviations)],
        tree_panels.counting("rank", tr("Place in the list"), ranks, 1),
        readouts=[
            Readout(tr("Row number"), [f"{row:,}" for row in rows]),
            Readout(
                tr("Isolation score"),
                [formats.fixed(score) for score in unusual.scores],
                palette.RED,
                tr("near 1 is very unusual"),
            ),
            Readout(tr("A typical row's score"), formats.fixed(unusual.typical), palette.TRAIN),
            Readout(tr("Columns scored"), str(len(numbers.names))),
        ],
        verdict=verdicts,
        caption=formats.sentences(
            tr("Unusual does not mean wrong, and every table has a most unusual row."),
            formats.sample_note(MOST_DRAWN, len(numbers.values)),
        ),
    )


def _bars(names: list[list[str]], deviations: FloatArray) -> Panel:
    """Each name stands across the zero line from its bar."""
    places, reach = np.arange(deviations.shape[1]), 1.05 * max(np.abs(deviations).max(), 1)
    x = Axis(tr("Standard deviations from the mean"), (-reach, reach))
    y = Axis("", (max(len(places), 4) - 0.4, -0.6), visible=False, room=8)
    panel = Panel(tr("Where this row differs most"), x, y)
    panel.boxes(0, places - 0.35, Each(deviations), places + 0.35, color=palette.RED)
    sides = np.where(deviations > 0, "middle left", "middle right")
    panel.labels(Each(-0.03 * reach * np.sign(deviations)), places, Each(names), at=Each(sides))
    panel.cursor(x=0)
    return panel


def unusual_table(numbers: Numbers, unusual: Unusual, frame: pd.DataFrame | None) -> pd.DataFrame:
    """The listed rows, with all their cells if they come from the table `frame`."""
    rows = numbers.rows[unusual.places]
    if frame is None:
        frame = pd.DataFrame(numbers.values.round(3), columns=numbers.names)
    row, score = distinct_names([tr("Row number"), tr("Isolation score")], frame.columns)
    first = pd.DataFrame({row: rows + 1, score: unusual.scores.round(3)})
    return first.join(frame.iloc[rows].reset_index(drop=True))
