"""Axes that hold still during a sweep."""

import html
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray
from ui.palette import GREY, tint

Range = tuple[float, float]

STILL: dict[str, Any] = {"showgrid": False, "fixedrange": True}  # an axis with no grid or zoom


def as_text(text: Any) -> Any:
    """Text, or nested lists of it, with nothing that Plotly would read as markup."""
    if isinstance(text, str):
        return html.escape(text, quote=False).replace("\n", "<br>")
    return [as_text(item) for item in text]


def shortened(name: str, most: int = 18) -> str:
    """
    >>> shortened("od280/od315_of_diluted_wines")
    'od280/od315_of_di…'
    """
    return name if len(name) <= most else name[: most - 1] + "…"


def text_width(texts: Iterable[str]) -> int:
    """About how many pixels the longest of these labels needs. A Chinese letter counts twice."""
    return round(6.6 * max(len(text) + sum(c > "\u2e80" for c in text) for text in texts))


def spread_out(heights: FloatArray, gap: float, limits: Range = (-np.inf, np.inf)) -> FloatArray:
    """Heights near these, in the same order, at least `gap` apart: for labels.

    >>> spread_out(np.array([5.0, 0.0, 0.0]), 1).tolist()
    [5.0, -0.5, 0.5]
    """
    order, steps = np.argsort(heights, kind="stable"), gap * np.arange(len(heights))
    slack = heights[order] - steps
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    placed = np.clip(even, limits[0] + gap / 2, limits[1] - gap / 2 - steps[-1]) + steps
    return placed[np.argsort(order)]


def _log_ticks(ends: Range) -> dict[float, str]:
    """Round ticks for a log axis. Plotly's own are too few over a short range, or crowd."""
    low, high = np.log10(ends)
    powers = range(math.floor(low) - 3, math.ceil(high) + 1)
    ticks = [float(f"{step}e{power}") for power in powers for step in (1, 2, 5)]
    if high - low > 2.3:
        every = math.ceil((high - low) / 5)
        ticks = [float(f"1e{power}") for power in powers if power % every == 0]
    elif high - low < 0.8:
        gap = next(tick for tick in ticks if tick >= (ends[1] - ends[0]) / 5)
        ticks = (gap * np.arange(np.ceil(ends[0] / gap), ends[1] / gap)).tolist()
    return {tick: re.sub(r"e\+?(-?)0?", r"e\1", f"{tick:.4g}") for tick in ticks}


def span(*values: ArrayLike, margin: float = 0.05, log: bool = False) -> Range:
    """A range that holds every finite value, with a margin at both ends.

    >>> span([0, 10], [4])
    (-0.5, 10.5)
    """
    joined = np.concatenate([np.ravel(np.asarray(v, float)) for v in values])
    if log:
        low, high = span(np.log10(joined[joined > 0]), margin=margin)
        return 10**low, 10**high
    finite = joined[np.isfinite(joined)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    pad = margin * (high - low) if high > low else abs(low) / 10 or 1.0
    return low - pad, high + pad


def _glass(color: str, opacity: float) -> str:
    """`tint` for 3-D axes. WebGL takes their colours as already multiplied by the opacity."""
    dimmed = bytes(round(part * opacity) for part in bytes.fromhex(color.removeprefix("#")))
    return tint(dimmed.hex(), opacity)


@dataclass(frozen=True)
class Axis:
    title: str
    range: Range  # in data units, also on a log axis; falling to reverse the axis
    log: bool = False
    dates: bool = False  # values are days since 1970-01-01
    ticks: Mapping[Any, str] | None = None  # these labels and no others
    visible: bool = True
    room: int | None = None  # pixels for the labels and title, if not the usual
    extra: Mapping[str, Any] = field(default_factory=dict)  # more of Plotly's axis attributes

    def layout(self) -> dict[str, Any]:
        ends = [math.log10(end) for end in self.range] if self.log else self.place(self.range)
        layout: dict[str, Any] = {
            "title": {"text": as_text(self.title), "font": {"size": 13}},
            "type": "log" if self.log else "date" if self.dates else "linear",
            "range": np.asarray(ends).tolist(),
            "visible": self.visible,
            "gridcolor": tint(GREY, 0.18),
            "zeroline": False,
            "exponentformat": "e",
            "minexponent": 4 if self.log else 5,
        }
        ticks = _log_ticks(self.range) if self.log and self.ticks is None else self.ticks
        if ticks is not None:
            layout["tickvals"] = list(map(float, ticks))
            layout["ticktext"] = as_text(ticks.values())
        return layout | dict(self.extra)

    def wall(self) -> dict[str, Any]:
        """The layout of this axis in 3-D: quiet, so that the points stand out."""
        quiet = {
            "showspikes": False,
            "showbackground": True,
            "backgroundcolor": _glass(GREY, 0.07),
            "gridcolor": _glass(GREY, 0.3),
            "nticks": 5,
            "tickangle": 0,
            "tickfont": {"size": 11},
        }
        return self.layout() | quiet | dict(self.extra)

    def place(self, values: Any) -> Any:
        """Coordinates as they are sent: rounded far below a pixel, which keeps a scene small."""
        if not isinstance(values, np.ndarray) and len(values) and np.ndim(values[0]):
            return [self.place(row) for row in values]
        values = np.asarray(values, float)
        if self.log:
            return np.clip(values, 1e-37, 1e37).astype(np.float32) if self._mild else values
        low, high = sorted(self.range)
        # Browsers draw a line towards a point that is very far outside the panel wrongly.
        values = np.clip(values, low - 1000 * (high - low), high + 1000 * (high - low))
        if self.dates:
            # As text: Plotly would show a number in the browser's time zone.
            moments = (np.clip(values, -719_000, 2_900_000) * 86_400_000).round().astype("M8[ms]")
            return np.where(np.isnat(moments), "", np.datetime_as_string(moments, "auto"))
        return np.round(values, min(4 - math.floor(math.log10(high - low)), 300))

    @property
    def _mild(self) -> bool:
        return all(1e-30 < end < 1e30 for end in self.range)
