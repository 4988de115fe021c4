"""One query's neighbours and their vote, as k grows."""

import numpy as np

from core.arrays import FloatArray
from core.classification.plane import Plane
from core.neighbours.query import k_stops
from core.neighbours.vote import Vote, take_vote
from pages.neighbours import drawing
from ui import formats, palette, plane_panels
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import Axis, shortened, text_width
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene

OPENING_K = 9


def vote_scene(
    plane: Plane,
    frame: PlaneFrame,
    query: FloatArray,
    *,
    weighted: bool,
    scaled: bool,
    exact: float | None = None,
) -> Scene:
    ks = k_stops(len(plane.train[0]), exact)
    vote = take_vote(plane, query, ks, weighted=weighted, scaled=scaled)
    names = [shortened(level) for level in plane.levels]
    panel = drawing.query_panel(tr("The query and its k nearest points"), frame, vote.units)
    _draw_spokes(panel, vote, query)
    plane_panels.draw_plane(panel, plane, tests=False)
    drawing.draw_query(panel, query, vote.radii, vote.units)
    won = [formats.percent(shares.max(), 0) for shares in vote.shares]
    return Scene(
        [panel, [_tally_panel(vote, names), _share_panel(vote)]],
        drawing.k_sweep(ks, OPENING_K),
        readouts=[
            Readout(tr("The vote goes to"), [names[winner] for winner in vote.winners]),
            Readout(tr("Its share of the vote"), won),
            drawing.radius_readout(vote.radii, scaled=scaled),
        ],
        verdict=[_verdict(vote, at, names, won[at], weighted=weighted) for at in range(len(ks))],
        caption=drawing.query_caption(panel),
    )


def _draw_spokes(panel: Panel, vote: Vote, query: FloatArray) -> None:
    """For each class, one line that goes out to each neighbour and back: a single moving path."""
    for place, counts in enumerate(vote.counts.T):
        path = np.tile(query, (2 * counts[-1] + 1, 1))
        path[1::2] = vote.points[vote.classes == place]
        x, y = (Part(values, end=2 * counts + 1) for values in path.T)
        color = palette.tint(palette.SERIES[place], 0.7)
        panel.trace(x=x, y=y, mode="lines", line={"color": color, "width": 1.5, "simplify": False})


def _tally_panel(vote: Vote, names: list[str]) -> Panel:
    places = np.arange(len(names))
    ticks: dict[float, str] = dict(enumerate(names))
    y = Axis("", (len(names) - 0.5, -0.5), ticks=ticks, room=max(58, text_width(names) + 12))
    x = Axis(tr("Share of the vote"), (0, 1.3), ticks={0: "0%", 0.5: "50%", 1: "100%"})
    panel = Panel(tr("The tally"), x, y, tall=0.6 + 0.12 * len(names))
    for place, shares in enumerate(vote.shares.T):
        panel.boxes(0, place - 0.35, Each(shares), place + 0.35, color=palette.SERIES[place])
    texts = [
        [tr("{count} of {k}", count=count, k=k) for count in counts]
        for k, counts in zip(vote.ks, vote.counts, strict=True)
    ]
    panel.labels(Each(vote.shares + 0.02), places, Each(texts), at="middle right", size=12)
    return panel


def _share_panel(vote: Vote) -> Panel:
    x = drawing.count_axis(tr("Neighbours, k"), vote.ks)
    panel = Panel(tr("The vote by k"), x, drawing.share_axis(tr("Share of the vote")), tall=1.2)
    for place, shares in enumerate(vote.shares.T):
        panel.line(vote.ks, shares, color=palette.SERIES[place], width=1.5)
        plane_panels.draw_class(panel, vote.ks, shares, place, size=5)
    panel.cursor(x=Each(vote.ks))
    return panel


def _verdict(vote: Vote, at: int, names: list[str], share: str, *, weighted: bool) -> str:
    winner, counts = vote.winners[at], vote.counts[at]
    values = {"name": names[winner], "count": counts[winner], "k": vote.ks[at], "share": share}
    if vote.tied[at]:
        return tr(
            "A tie at k = {k}. It goes to “{name}” only because that class is listed first.",
            **values,
        )
    if vote.ks[at] == 1:
        return tr("The nearest point decides alone: the query is “{name}”.", **values)
    if not weighted:
        return tr("“{name}” wins, with {count} of the {k} nearest points.", **values)
    if counts[winner] < counts.max():
        return tr(
            "“{name}” has only {count} of the {k} nearest points, but they are closer: it wins "
            "with {share} of the weight.",
            **values,
        )
    return tr(
        "“{name}” wins, with {count} of the {k} nearest points and {share} of the weight.", **values
    )
