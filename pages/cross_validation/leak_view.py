"""The sweep over how many columns of noise are kept."""

import numpy as np

from core.validation.leak import NEW_ROWS, Leak, Votes
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_OPENING_KEPT = 20


def leak_scene(leak: Leak) -> Scene:
    kept, label = range(1, len(leak.before.accuracy) + 1), tr("Columns kept")
    wrong, right = tr("Wrong: choose, then split"), tr("Right: split, then choose")
    ways = [
        (wrong, tr("every row helped to choose"), leak.before, palette.RED, "solid"),
        (right, tr("only training rows choose"), leak.inside, palette.VALIDATION, "dash"),
        (
            tr("On {rows:,} new rows", rows=NEW_ROWS),
            tr("what the model is really worth"),
            leak.new,
            palette.TEST,
            "dot",
        ),
    ]
    up = Axis(tr("Accuracy on held-out rows"), (0, 1.03), extra={"tickformat": ".0%"})
    curves = Panel(tr("Accuracy by columns kept"), Axis(label, span(kept, margin=0.02)), up)
    (left, end), (low, high) = curves.x.range, leak.luck
    curves.boxes(left, low, end, high, color=palette.tint(palette.GREY, 0.2))
    readouts = []
    for name, note, votes, color, dash in ways:
        curves.line(kept, votes.accuracy, color=color, dash=dash, name=name)
        readouts.append(Readout(name, [formats.percent(a) for a in votes.accuracy], color, note))
    curves.cursor(x=Each(kept))
    curves.layout["legend"] = {"x": 0.98, "xanchor": "right", "y": 0.02, "yanchor": "bottom"}
    fooled = leak.before.accuracy > high
    return Scene(
        [[_votes(wrong, leak, leak.before), _votes(right, leak, leak.inside)], curves],
        Sweep("kept", label, kept, [str(k) for k in kept], min(_OPENING_KEPT, len(kept)) - 1),
        readouts=readouts,
        verdict=[_verdict(leak, stop, fooled=bool(fooled[stop])) for stop in range(len(kept))],
        tone=["bad" if each else "plain" for each in fooled],
        caption=tr(
            "Each dot is a row while it is held out. Blind guessing ends in the grey band 19 "
            "times out of 20."
        ),
    )


def _votes(title: str, leak: Leak, votes: Votes) -> Panel:
    reach = 1.05 * max(np.abs(each.margins).max() for each in (leak.before, leak.inside))
    names: dict[float, str] = {0: tr("Tails"), 1: tr("Heads")}
    across = Axis(
        tr("← the model says tails · it says heads →"), (-reach, reach), ticks={}, room=26
    )
    room, plain = text_width(names.values()) + 14, {"showgrid": False, "ticklabelstandoff": 4}
    panel = Panel(title, across, Axis("", (-0.55, 1.55), ticks=names, room=room, extra=plain))
    panel.cursor(x=0, color=palette.GREY)
    for side, color in enumerate((palette.NEGATIVE, palette.POSITIVE)):
        x = votes.margins[:, leak.heads == side]
        y = side + np.linspace(-0.35, 0.35, x.shape[1])
        panel.points(Each(x), y, color=color, symbol=palette.SYMBOLS[side], size=7, opacity=0.85)
    return panel


def _verdict(leak: Leak, stop: int, *, fooled: bool) -> str:
    values = {
        "kept": stop + 1,
        "columns": leak.columns,
        "before": formats.percent(leak.before.accuracy[stop], 0),
        "inside": formats.percent(leak.inside.accuracy[stop], 0),
    }
    if fooled:
        return tr(
            "Pure noise scores {before} when the best {kept} of {columns:,} columns are chosen "
            "before splitting. Chosen inside each fold, they score {inside}.",
            **values,
        )
    return tr(
        "With {kept} of {columns:,} columns, the leak is too small to tell from luck: {before} "
        "when they are chosen before splitting, and {inside} inside each fold.",
        **values,
    )
