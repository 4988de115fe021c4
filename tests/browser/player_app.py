"""A page that uses each ability of the player, for its browser tests."""

import numpy as np
import streamlit as st

from ui import palette, server, settings
from ui.cache import SHARED
from ui.controls import Controls
from ui.player import mount, pictures
from ui.player.axes import Axis
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

TEN = (0, 10)


def scene(handle, size, exact=None):
    stops = np.unique([*range(11), *([] if exact is None else [exact])])
    flat = Panel("Flat", Axis("<b>x</b>", TEN), Axis("y", TEN), clicks="floor")
    flat.line(*[Part(stops, end=np.arange(len(stops)) + 1)] * 2, color=palette.INK)
    flat.points([handle[0]], [handle[1]], color=palette.FIT, size=size, handle="dot")
    deep = Panel("Deep", Axis("x", TEN), Axis("y", TEN), Axis("z", TEN))
    deep.points([1, 9], [1, 9], z=Each([[stop, 5] for stop in stops]), color=palette.FIT, size=size)
    still = Panel("Still", Axis("x", TEN), Axis("y", TEN))
    still.cursor(x=Each(stops), width=size)
    still.backdrop(pictures.greys(np.eye(2) * stops[:, None, None] / 10), pixelated=True)
    texts = [f"{stop:g}" for stop in stops]
    return Scene(
        [flat, deep, still],
        Sweep("at", "At", stops, texts, 5, typed=TEN),
        readouts=[Readout("<i>At</i>", texts)],
    )


def dated():
    panel = Panel("Dates", Axis("day", (19_753, 19_754), dates=True), Axis("y", TEN))
    panel.points([19_753.5, np.nan], [1, 2], color=palette.FIT)
    return Scene([panel])


def on_pointer(event):
    return {event.name: [round(event.x), round(event.y)], "dragged": event.dragged}


def main():
    settings.begin_run()
    st.set_page_config(layout="wide")
    st.title("Player")
    controls = Controls(st.sidebar)
    size = 16 if controls.toggle("big", "Big") else 8
    view, body = Controls(st.container()).tabs("view", {"first": "First", "second": "Second"})
    if view == "first":
        with body:
            handle = settings.numbers("dot") or [2, 8]
            mount.play(SHARED, scene, handle, size, on_pointer=on_pointer)
    else:
        with body:
            mount.play(SHARED, dated)


app = st.App(main, routes=server.routes([]))
