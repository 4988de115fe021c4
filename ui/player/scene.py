"""A scene: everything that the player needs to show each stop of a sweep without Python."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
import orjson

from core.arrays import FloatArray
from ui import formats
from ui.language import tr
from ui.player.axes import Range
from ui.player.panel import Json, Panel

MOST_STOPS = 250

Text = str | Sequence[str]  # the same at every stop, or one for each
Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True)
class Sweep:
    setting: str  # its id in the URL
    label: str
    values: Sequence[float] | FloatArray  # one for each stop, in the slider's order
    texts: Sequence[str]  # each value as shown in the box where another can be typed
    start: int = 0  # the stop to show when the URL names none
    _: KW_ONLY
    # A value in this range that is no stop becomes one: the scene's function is called again
    # with `exact=value`. Without a range, the nearest stop is taken.
    typed: Range | None = None

    @property
    def ends(self) -> Range:
        return self.typed or (min(self.values), max(self.values))


@dataclass(frozen=True)
class Readout:
    label: str
    text: Text
    color: str | None = None  # of the line or points that it measures
    note: Text = ""  # small print: a unit, an interval, or why it is undefined


@dataclass(frozen=True)
class Scene:
    panels: Sequence[Panel | Sequence[Panel]]  # side by side; an inner list is a stack
    sweep: Sweep | None = None
    _: KW_ONLY
    readouts: Sequence[Readout] = ()
    verdict: Text = ""
    tone: Tone | Sequence[Tone] = "plain"
    caption: Text = ""  # under the slider: a formula, or that the points drawn are a sample
    height: int | None = None  # in pixels; by default, what the first screen has room for

    def to_json(self) -> str:
        stacks = [[item] if isinstance(item, Panel) else item for item in self.panels]
        low, high = map(formats.number, self.sweep.ends if self.sweep else (0, 0))
        scene: Json = {
            "stacks": [[panel.to_json() for panel in stack] for stack in stacks],
            "sweep": self.sweep,
            "readouts": self.readouts,
            "verdict": self.verdict,
            "tone": self.tone,
            "caption": self.caption,
            "height": self.height,
            "words": {
                "play": tr("Play"),
                "pause": tr("Pause"),
                "back": tr("One step back"),
                "next": tr("One step on"),
                "type": tr("Type an exact value"),
                "range": tr("Type a number from {low} to {high}.", low=low, high=high),
                "save": tr("Save this chart as"),
                "failed": tr("The chart library did not load. Reload the page."),
            },
        }
        return orjson.dumps(scene, default=_listed, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _listed(value: Any) -> Any:
    """What orjson cannot write directly: ranges, and arrays that are strided or hold text."""
    return np.asarray(value).tolist()
