"""What the views share: a space of two or three equal axes, and a coloured cloud in it."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray
from core.decomposition.pca_labels import Label
from core.decomposition.pca_table import Study
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, as_text, shortened, span
from ui.player.motion import Each, mapped, outlines
from ui.player.panel import Panel

Places = FloatArray | Each  # (n_points, n_axes), or that for each stop

# Plotly's 3-D markers come out larger for their size, and each symbol differently.
_DEEP_SIZES = {"circle": 0.58, "diamond": 0.46, "square": 0.5, "cross": 0.8, "x": 0.3}


class Space:
    """A panel that holds `extent`, where a unit is as long on every axis: right angles look it."""

    def __init__(
        self,
        title: str,
        names: Sequence[str],
        extent: FloatArray,
        *,
        size: float = 1,
        shape: float = 1,
    ) -> None:
        """A flat panel is widened until it is `shape` times as wide as it is tall."""
        reach = float(np.abs(extent).max()) or 1.0
        # A moving cloud is sent for every stop, so its numbers are kept to a few characters.
        power = 0 if 0.1 <= reach < 10_000 else 3 * math.floor(math.log10(reach) / 3)
        self.unit, self.deep = 10.0**power, len(names) == 3
        self.decimals = math.ceil(math.log10(600 * self.unit / reach))
        ranges = np.array([span(values / self.unit) for values in extent.T])
        widths = np.ptp(ranges, axis=1, keepdims=True)
        wanted = np.maximum(widths, 0.4 * widths.max())
        if not self.deep:
            wanted[0] = max(wanted[0, 0], shape * wanted[1, 0])
        ranges += (wanted - widths) * [-0.5, 0.5]
        suffix = f" (×1e{power})" if power else ""
        axes = [
            Axis(shortened(name, 22 if self.deep else 40) + suffix, (low, high))
            for name, (low, high) in zip(names, ranges.tolist(), strict=True)
        ]
        self.panel = Panel(title, *axes, equal=True, size=size)

    def at(self, places: Places) -> dict[str, Any]:
        """The coordinates of a trace."""
        sent = mapped(places, lambda values: np.round(values / self.unit, self.decimals))
        keys = "xyz" if self.deep else "xy"
        return {
            key: mapped(sent, partial(np.take, indices=at, axis=-1)) for at, key in enumerate(keys)
        }

    def sticks(self, start: Places, end: Places, *, width: float, **style: Any) -> None:
        first, last = self.at(start), self.at(end)
        lines = outlines(*((first[key], last[key]) for key in first))
        width *= 2 if self.deep else 1
        self.panel.line(**dict(zip(first, lines, strict=True)), width=width, **style)

    def rays(self, tips: FloatArray, names: Sequence[str], *, both_ways: bool = False) -> None:
        """A named line from the origin to each tip."""
        self.sticks(-tips * both_ways, tips, color=palette.INK, width=2.2)
        sides = ["top center" if tip[-1] >= 0 else "bottom center" for tip in tips]
        self.panel.labels(**self.at(tips), text=list(names), at=sides, size=14)

    def cloud(
        self,
        places: Places,
        rows: IntArray,
        label: Label | None,
        *,
        size: float = 7,
        legend: bool = True,
        hover: Sequence[str] | None = None,
    ) -> None:
        """The study's `rows` at `places`, coloured by the label."""

        def draw(chosen: Any, symbol: str, **style: Any) -> None:
            self.panel.points(
                **self.at(mapped(places, lambda values: values[..., chosen, :])),
                symbol=symbol,
                size=size * (_DEEP_SIZES.get(symbol, 0.58) if self.deep else 1),
                opacity=1 if self.deep else 0.8,
                hover=None if hover is None else np.array(hover)[chosen].tolist(),
                **style,
            )

        if label is None:
            return draw(slice(None), "circle", color=palette.BLUE)
        if label.levels is None and (known := ~np.isnan(label.values[rows])).any():
            draw(known, "circle", color=label.values[rows][known])
            title = {"text": as_text(shortened(label.name, 30)), "side": "right"}
            self.panel.traces[-1]["marker"] |= {
                "colorscale": [[0, palette.BLUE], [0.5, palette.GREY], [1, palette.ORANGE]],
                "showscale": legend,
                "colorbar": {"title": title, "thickness": 10, "outlinewidth": 0},
            }
        for at, (level, chosen) in enumerate(label.groups(rows)):
            name = tr("Other or missing") if level is None else shortened(level)
            # Where the colours start again, the symbols skip to ones that look very different.
            place = (at + 2 * (at // len(palette.SERIES))) % len(palette.SYMBOLS)
            symbol = "square-open" if level is None else palette.SYMBOLS[place]
            draw(chosen, symbol, color=group_color(at, level), name=name if legend else None)


def group_color(at: int, level: str | None) -> str:
    return palette.GREY if level is None else palette.SERIES[at % len(palette.SERIES)]


def with_preparation(title: str, study: Study) -> str:
    how = tr("standardised columns") if study.pca.standardized else tr("centred columns")
    return f"{title} · {how}"


def sample_note(drawn: IntArray, study: Study) -> str:
    return formats.sample_note(len(drawn), len(study.values))


def share_axis(title: str, top: float = 100) -> Axis:
    return Axis(title, (0, top * 1.04), extra={"ticksuffix": "%"})


def error_units(study: Study) -> str:
    if study.pca.standardized:
        return tr("root mean square, in standard deviations")
    return tr("root mean square, in the columns' units")
