"""Three kinds of descent, after reading equally many rows."""

from typing import Any

import numpy as np

from core.regression.cost_bowl import Bowl, Offset
from core.regression.descent_race import Race
from pages.gradient_descent import drawing
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named, draw_line, draw_rows
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_OPENING_PASSES = 3
# Colour, dash, symbol and width.
_STYLES = (
    (palette.FIT, "solid", "circle", 3.5),
    (palette.GREEN, "dash", "square", 2.0),
    (palette.ORANGE, "solid", "diamond", 1.3),
)


def race_scene(rows: Named, bowl: Bowl, start: Offset, race: Race, percent: int) -> Scene:
    names = [tr("Batch descent"), tr("Mini-batch descent"), tr("Stochastic descent")]
    short = [tr("Batch"), tr("Mini-batch"), tr("Stochastic")]
    label = tr("Rows read by each")
    contours = drawing.contour_panel(tr("Contours of the cost J"), bowl, start, size=1.35)
    lines = Panel(
        tr("Their lines now, and the exact one (dotted)"),
        rows.axis(0),
        rows.axis(-1, margin=0.3, most=20),
    )
    draw_rows(lines, rows, size=5)
    draw_line(lines, bowl.data.fit.theta, color=palette.INK, width=1.5, dash="dot")
    excesses = [bowl.excess(runner.now) for runner in race.runners]
    costs = Panel(
        tr("Cost J above its minimum"),
        Axis(label, span(race.read, margin=0.01)),
        drawing.excess_axis(bowl, start, excesses),
    )
    readouts: list[Readout] = []
    # The noisiest goes underneath.
    for at, runner in reversed(list(enumerate(race.runners))):
        color, dash, symbol, width = _STYLES[at]
        style: dict[str, Any] = {"color": color, "dash": dash, "width": width}
        trail: dict[str, Any] = {**style, "symbol": symbol, "name": short[at], "legendrank": at}
        drawing.draw_trail(contours, bowl.points(runner.path), runner.places, **trail)
        draw_line(lines, bowl.thetas(runner.now), **style)
        costs.line(race.read, excesses[at], **style)
        texts = np.where(runner.lost, tr("diverged"), formats.numbers(bowl.cost(runner.now)))
        notes = np.where(runner.lost, tr("halted"), drawing.line_notes(bowl, runner.now))
        cost = tr("{method}: cost J", method=names[at])
        readouts.insert(0, Readout(cost, texts.tolist(), color, notes.tolist()))
    drawing.mark_ends(contours, bowl, start)
    costs.cursor(x=Each(race.read))
    opening = int(np.searchsorted(race.read, _OPENING_PASSES * len(bowl.data.y)))
    verdicts = [_verdict(race, stop, percent, names) for stop in range(len(race.read))]
    return Scene(
        [contours, [lines, costs]],
        Sweep("read", label, race.read.tolist(), list(map(formats.count, race.read)), opening),
        readouts=[
            *readouts,
            drawing.exact_readout(bowl),
            drawing.rate_readout(bowl, formats.number(bowl.rate(percent))),
        ],
        verdict=[text for text, _ in verdicts],
        tone=[tone for _, tone in verdicts],
        caption=formats.sentences(
            drawing.start_hint(),
            tr("One pass reads all {rows:,} rows.", rows=len(bowl.data.y)),
        ),
    )


def _verdict(race: Race, stop: int, percent: int, names: list[str]) -> tuple[str, Tone]:
    if stop == 0:
        return tr("All three start from the same line. Press play."), "plain"
    if percent >= 100:
        return tr(
            "The learning rate is {percent}% of its limit: each batch step jumps over the lowest "
            "point and lands at least as high on the other side. Lower the rate.",
            percent=percent,
        ), "bad"
    for name, runner in zip(names, race.runners, strict=True):
        if runner.lost[stop]:
            return tr(
                "{method} has diverged. The limit holds for the sum of all rows; a few rows can "
                "be much steeper, and then a step overshoots. Lower the rate.",
                method=name,
            ), "bad"
    if race.crawling[stop]:
        return tr(
            "All are far from the answer. Unscaled, the cost is a narrow valley, and a rate "
            "that is safe on its walls barely moves along its floor."
        ), "bad"
    leader = int(race.leader[stop])
    batch, mini, stochastic = (int(runner.steps[stop]) for runner in race.runners)
    ahead = tr(
        "{method} is ahead. For the same work, steps taken: batch {batch:,}, mini-batch {mini:,}, "
        "stochastic {stochastic:,}.",
        method=names[leader],
        batch=batch,
        mini=mini,
        stochastic=stochastic,
    )
    if not batch:
        return formats.sentences(
            ahead, tr("Batch descent is still reading its first pass.")
        ), "plain"
    why = (
        tr("Many rough steps beat a few exact ones.")
        if leader
        else tr("Noise holds the others back.")
    )
    return formats.sentences(ahead, why), "plain"
