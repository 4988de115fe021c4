"""Puts a scene on the page, and brings the player's reports back into the settings."""

import math
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from ui import settings, showing
from ui.cache import SHARED, Cache
from ui.player.scene import Scene, Sweep
from ui.server import PLOTLY_URL

_HERE = Path(__file__).parent
_component = st.components.v2.component(
    "player",
    html=(_HERE / "player.html").read_text("utf-8"),
    css=(_HERE / "player.css").read_text("utf-8"),
    js=(_HERE / "player.js").read_text("utf-8"),
    isolate_styles=False,  # Plotly puts its own styles in the document's head
)


@dataclass(frozen=True)
class Pointer:
    """A click or a drag, in data coordinates."""

    name: str  # the panel's `clicks`, or the dragged points' `handle`
    x: float
    y: float
    index: int | None = None  # which point of the handle; None for a click on the panel
    dragged: bool = False  # False when a handle's point was only clicked


# Returns the settings to change.
PointerHandler = Callable[[Pointer], Mapping[str, object]]


@dataclass(frozen=True)
class _Packed:
    json: str
    sweep: Sweep | None


@dataclass
class _Told:
    """What one player was last told, and where it has since said that it stands."""

    message: dict[str, Any]
    position: float | None
    answered: object = None


def play(
    cache: Cache,
    build: Callable[..., Scene],
    *args: object,
    on_pointer: PointerHandler | None = None,
    key: str = "",
    **kwargs: object,
) -> float | None:
    """Show the scene `build(*args, **kwargs)`, and return its sweep's value, if it has one.

    Only a page that shows two scenes of one function needs `key`.
    """
    packed = cache(_pack, build, args, kwargs)
    stop, position = 0, None
    if sweep := packed.sweep:
        wanted = settings.number(sweep.setting, *sweep.ends)
        if wanted is not None and sweep.typed and wanted not in sweep.values:
            packed = cache(_pack, build, args, {**kwargs, "exact": wanted})
            sweep = packed.sweep or sweep
        values = np.asarray(sweep.values, float)
        stop = sweep.start if wanted is None else int(np.argmin(np.abs(values - wanted)))
        position = float(values[stop])

    key = f"player-{build.__name__.strip('_')}{key}"
    last: _Told = st.session_state.setdefault(f"{key}-told", _Told({}, None))
    told, scenes = last.message, showing.current().scenes
    presented = settings.text("present") == "1" and not scenes
    scenes.append((packed.json, int(stop)))
    showing.current().private |= cache is not SHARED
    # An unchanged message is not sent again, so the release of the slider costs no traffic.
    if (
        told.get("scene") != packed.json
        or last.position != position
        or (told["answered"], told["presented"]) != (last.answered, presented)
    ):
        last.position = position
        last.message = {
            "id": secrets.token_hex(4),
            "scene": packed.json,
            "stop": int(stop),
            "answered": last.answered,
            "presented": presented,
            "plotly": PLOTLY_URL,
        }

    def moved() -> None:
        report = _fields(st.session_state[key].get("moved"))
        if sweep and (value := _finite(report.get("value"))) is not None:
            last.position = None if report.get("typed") else value
            settings.change({sweep.setting: value})

    def pointed() -> None:
        report = _fields(st.session_state[key].get("pointed"))
        last.answered = _finite(report.get("serial"))
        x, y, index = (_finite(report.get(field)) for field in ("x", "y", "index"))
        if on_pointer and x is not None and y is not None:
            point = None if index is None else int(index)
            event = Pointer(str(report.get("name")), x, y, point, bool(report.get("dragged")))
            settings.change(on_pointer(event))

    _component(key=key, data=last.message, on_moved_change=moved, on_pointed_change=pointed)
    return position


def _pack(build: Callable[..., Scene], args: tuple[object, ...], kwargs: dict[str, Any]) -> _Packed:
    scene = build(*args, **kwargs)
    return _Packed(scene.to_json(), scene.sweep)


def _fields(report: object) -> Mapping[str, object]:
    return report if isinstance(report, Mapping) else {}


def _finite(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < math.inf else None
