"""The sweep over the ways to number a category, beside one-of-k."""

from collections.abc import Sequence

import numpy as np

from core.arrays import sample_rows
from core.features.categories import Encodings, Groups
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import draw_class
from ui.player.axes import STILL, Axis, shortened, span, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_MOST_DRAWN = 160  # each of them moves
_WEAK, _NEARLY = 0.02, 0.85  # an R², and a share of one-of-k's


def category_scene(
    groups: Groups, fits: Encodings, levels: Sequence[str], category: str, target: str
) -> Scene:
    drawn = sample_rows(len(groups.y), _MOST_DRAWN)
    codes, y = groups.codes[drawn], groups.y[drawn]
    count, jitter = len(levels), 0.2 * np.sin(2.4 * np.arange(len(drawn)))
    places, ends = np.arange(1, count + 1), (0.5, count + 0.5)
    names = [shortened(level, max(44 // count, 9)) for level in levels]
    up = Axis(shortened(target, 40), span(y, fits.means, margin=0.13))
    numbers = Axis(tr("The number given"), ends, extra={"dtick": 1, "showgrid": False})
    numbered = Panel(tr("Numbered: one slope for all"), numbers, up)
    ticks = {at + 1.0: name for at, name in enumerate(names)}
    slant = {"showgrid": False, "automargin": True, "tickangle": -40 if count > 4 else 0}
    across = Axis(shortened(category, 40), ends, ticks=ticks, extra=slant)
    spread = Panel(tr("One-of-k: a weight for each"), across, up)
    for at in np.unique(codes):
        own = codes == at
        draw_class(numbered, Each(fits.numberings[:, [at]] + jitter[own]), y[own], at, opacity=0.75)
        draw_class(spread, at + 1 + jitter[own], y[own], at, opacity=0.75)
    moved, heights = Each(fits.numberings), fits.predict(places)
    misses = Each(np.take_along_axis(heights, fits.numberings - 1, axis=1))
    numbered.segments(moved, fits.means, moved, misses, color=palette.GREY, width=1.5, dash="dot")
    numbered.line(ends, Each(fits.predict(np.array(ends))), color=palette.FIT, width=3)
    spread.segments(places - 0.4, fits.means, places + 0.4, fits.means, color=palette.FIT, width=3)
    if count <= 5:
        numbered.labels(
            moved, [up.range[1]] * count, names, size=12, at="bottom center", cliponaxis=False
        )

    stops = range(1, len(fits.r2) + 1)
    verdicts, tones = zip(*(_verdict(fits, stop - 1) for stop in stops), strict=True)
    explained = tr("share of the variance explained")
    return Scene(
        [_code_panel(levels, fits), numbered, spread],
        Sweep("numbering", tr("Numbering"), stops, [str(s) for s in stops], fits.listed),
        readouts=[
            Readout(tr("R² when numbered"), [formats.fixed(r) for r in fits.r2], note=explained),
            Readout(
                tr("The line's slope"),
                formats.numbers(fits.slopes),
                palette.FIT,
                tr("for each step from one number to the next"),
            ),
            Readout(
                tr("R² with one-of-k"),
                formats.fixed(fits.one_of_k_r2),
                note=tr("the same in any order"),
            ),
        ],
        verdict=verdicts,
        tone=tones,
        caption=formats.sentences(
            tr(
                "{count} ways to number the categories, from the worst fit to the best. R² is "
                "measured on the rows that were fitted.",
                count=len(stops),
            ),
            formats.sample_note(len(drawn), len(groups.y)),
        ),
    )


def _code_panel(levels: Sequence[str], fits: Encodings) -> Panel:
    """Each category's row of numbers, under both encodings."""
    count, rows = len(levels), np.arange(len(levels))
    ticks = {float(at): shortened(level, 12) for at, level in enumerate(levels)}
    plain, first = STILL, -0.3 * count - 0.3
    heads = {first: tr("Number given"), (count - 1) / 2: tr("One-of-k")}
    x = Axis("", (2 * first + 0.5, count - 0.4), ticks=heads, extra=plain | {"tickangle": 0})
    y = Axis(
        "", (count - 0.5, -0.5), ticks=ticks, room=text_width(ticks.values()) + 12, extra=plain
    )
    panel = Panel(tr("What the model is given"), x, y, size=0.8)
    for at in rows:
        left, right = [first - 0.45, at - 0.45], [first + 0.45, at + 0.45]
        panel.boxes(left, at - 0.3, right, at + 0.3, color=palette.tint(palette.SERIES[at], 0.3))
    panel.labels([first] * count, rows, Each(fits.numberings.astype(str)), size=17)
    down, across = np.indices((count, count)).reshape(2, -1)
    panel.labels(across, down, np.where(down == across, "1", "0"), size=15)
    return panel


def _verdict(fits: Encodings, stop: int) -> tuple[str, Tone]:
    r2, full = fits.r2[stop], fits.one_of_k_r2
    shares = {"numbered": formats.percent(r2), "full": formats.percent(full)}
    if len(fits.means) == 2:
        return tr(
            "With two categories numbering does no harm: a line passes through both means, and "
            "explains {full} of the variance, just as one-of-k does.",
            **shares,
        ), "plain"
    if full < _WEAK:
        return tr(
            "This category says little about y in any form: one-of-k explains {full} of the "
            "variance, and this numbering {numbered}.",
            **shares,
        ), "plain"
    if r2 >= _NEARLY * full:
        return tr(
            "This numbering happens to follow the means, so the line explains {numbered} of the "
            "variance. One-of-k explains {full}, and needs no such luck.",
            **shares,
        ), "good"
    return tr(
        "Numbering invents an order and equal steps. In this order the line explains {numbered} "
        "of the variance, where one-of-k explains {full}.",
        **shares,
    ), "bad"
