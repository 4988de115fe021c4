"""Axes and stops that count things: columns, components, or the steps of a long search."""

from collections.abc import Sequence

import numpy as np

from ui.player.axes import STILL, Axis, shortened, text_width


def names_axis(names: Sequence[str]) -> Axis:
    """A place for each name, from the top down."""
    ticks = {float(at): shortened(name, 24) for at, name in enumerate(names)}
    room = text_width(ticks.values()) + 14
    return Axis("", (len(names) - 0.5, -0.5), ticks=ticks, room=room, extra=STILL)


def count_axis(title: str, count: int) -> Axis:
    """Whole numbers from 1 to `count`."""
    return Axis(title, (0.4, count + 0.6), extra={"dtick": 1} if count <= 14 else {})


def thinning(last: int, most: int) -> list[int]:
    """At most `most` numbers from 1 to `last`: every one at first, then ever fewer.

    >>> thinning(4, 6), thinning(1000, 6)
    ([1, 2, 3, 4], [1, 4, 16, 63, 251, 1000])
    """
    if last <= most:
        return list(range(1, last + 1))
    spaced = np.geomspace(1, last, most).round().astype(int)
    return np.maximum(spaced, np.arange(1, most + 1)).tolist()


def stops_axis(title: str, stops: Sequence[int]) -> Axis:
    """An equal step for each of these uneven `stops`, which are drawn at 0, 1, 2, …"""
    marked = np.linspace(0, len(stops) - 1, 6).round().astype(int)
    return Axis(title, (-0.5, len(stops) - 0.5), ticks={at: f"{stops[at]:,}" for at in marked})
