"""One chart of a scene, built as plain Plotly JSON: `plotly.graph_objects` is far slower.

Titles, names, labels and hover text are always shown literally. Any coordinate, colour, size
or text can be an `Each` or a `Part`.
"""

import html
import itertools
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from core.arrays import FloatArray
from ui import formats
from ui.language import tr
from ui.palette import GREY, INK, PAPER, tint
from ui.player.axes import Axis, as_text
from ui.player.motion import Each, Part, mapped, outlines

MOST_POINTS = 2000
_CAMERA_DISTANCE = 3.0
_FIELD = 0.385  # the tangent of half of Plotly's view from top to bottom, less room for labels

Json = dict[str, Any]


@dataclass
class Panel:
    title: str
    x: Axis
    y: Axis
    z: Axis | None = None
    _: KW_ONLY
    size: float = 1  # its share of the row's width; a stack is as wide as its first panel
    tall: float = 1  # its share of its stack's height
    equal: bool = False  # one unit is as long on every axis
    # 3-D only: the side from which the camera first looks. A visitor's own turn outlasts it.
    eye: Sequence[float] = (0.6, -1.5, 0.8)
    clicks: str | None = None  # report clicks to Python under this name
    layout: Json = field(default_factory=dict)  # more of Plotly's layout; `scene` is merged
    traces: list[Json] = field(default_factory=list)
    _backdrop: Json | None = field(default=None, init=False)

    def line(
        self,
        x: Any,
        y: Any,
        *,
        color: Any,
        width: float = 2.5,
        dash: str = "solid",
        **more: Any,
    ) -> None:
        line = {"color": color, "width": width, "dash": dash}
        self.trace(**{"x": x, "y": y, "mode": "lines", "line": line, **more})

    def points(
        self,
        x: Any,
        y: Any,
        *,
        color: Any,
        size: Any = 8,
        symbol: Any = "circle",
        opacity: Any = 1,
        outline: float = 0,
        handle: str | None = None,
        **more: Any,
    ) -> None:
        """With `handle`, the points can be dragged, and Python hears of it under that name."""
        marker = {"color": color, "size": size, "symbol": symbol, "opacity": opacity}
        if outline:
            marker["line"] = {"color": PAPER, "width": outline}
        if handle:
            more["meta"] = {"handle": handle}
        self.trace(**{"x": x, "y": y, "mode": "markers", "marker": marker, **more})

    def labels(
        self,
        x: Any,
        y: Any,
        text: Any,
        *,
        color: Any = INK,
        size: float = 13,
        at: Any = "middle center",
        **more: Any,
    ) -> None:
        font = {"color": color, "size": size}
        self.trace(x=x, y=y, mode="text", text=text, textfont=font, textposition=at, **more)

    def segments(self, x0: Any, y0: Any, x1: Any, y1: Any, **style: Any) -> None:
        """Separate straight lines, styled as by `line`."""
        x, y = outlines((x0, x1), (y0, y1))
        self.line(x, y, **style)

    def boxes(self, x0: Any, y0: Any, x1: Any, y1: Any, *, color: Any, **more: Any) -> None:
        """Filled rectangles: the bars and cells that can move within one display frame."""
        x, y = outlines((x0, x1, x1, x0), (y0, y0, y1, y1))
        shape = {"mode": "lines", "fill": "toself", "fillcolor": color, "line": {"width": 0}}
        self.trace(**{"x": x, "y": y, **shape, **more})

    def cursor(self, *, x: Any = None, y: Any = None, **style: Any) -> None:
        """A line across the whole panel at `x`, or at `y`."""
        style = {"color": INK, "width": 1.5, **style}
        if x is None:
            self.segments(self.x.range[0], y, self.x.range[1], y, **style)
        else:
            self.segments(x, self.y.range[0], x, self.y.range[1], **style)

    def backdrop(self, pictures: Sequence[str], *, pixelated: bool = False) -> None:
        """Fill the axes' ranges with a picture from `ui.player.pictures`: one, or one a stop."""
        self._backdrop = {"pictures": pictures, "pixelated": pixelated}
        (left, right), (bottom, top) = self.x.range, self.y.range
        box = {"x": left, "y": top, "sizex": abs(right - left), "sizey": abs(top - bottom)}
        place = {"xref": "x", "yref": "y", "sizing": "stretch", "layer": "below"}
        self.layout = self.layout | {"images": [box | place]}

    def trace(self, *, name: str | None = None, hover: Any = None, **attributes: Any) -> None:
        """Any Plotly trace. A `name` puts it in the legend; `hover` is text for each point."""
        trace = {
            "type": "scatter3d" if self.z else "scatter",
            "hoverinfo": "skip" if hover is None else "text",
            **attributes,
        }
        if trace["type"] not in ("heatmap", "image"):
            trace.setdefault("showlegend", name is not None)
        if hover is not None:
            trace["hovertext"] = hover
        if name is not None:
            trace["name"] = name
        for key in {"name", "text", "hovertext"} & set(trace):
            trace[key] = mapped(trace[key], as_text)
        for key, axis in (("x", self.x), ("y", self.y), ("z", self.z)):
            if axis and key in trace:
                trace[key] = mapped(trace[key], axis.place)
        self.traces.append(trace)

    def to_json(self) -> Json:
        moves: list[Json] = []
        data = [_still(trace, at, (), moves) for at, trace in enumerate(self.traces)]
        return {
            "title": self.title,
            "heading": as_text(self.title),  # for a saved picture
            "description": self._description(),
            "size": self.size,
            "tall": self.tall,
            "clicks": self.clicks,
            "data": data,
            "layout": self._layout(),
            "moves": moves,
            "backdrop": self._backdrop,
            # Plotly moves flat scatter traces in place, but drops any other trace as it does.
            "redraw": any(trace["type"] != "scatter" for trace in data),
        }

    def _description(self) -> str:
        """The chart in words, for those who cannot see it. The verdict says what it shows now."""
        axes = [axis for axis in (self.x, self.y, self.z) if axis and axis.visible and axis.title]
        names = [html.unescape(t["name"]) for t in self.traces if isinstance(t.get("name"), str)]
        return formats.sentences(
            tr("A chart: {title}.", title=self.title) if self.title else tr("A chart."),
            tr("Its axes: {names}.", names="; ".join(axis.title for axis in axes)) * bool(axes),
            tr("It draws: {names}.", names="; ".join(names)) * bool(names),
        )

    def _layout(self) -> Json:
        legend = any(trace.get("showlegend") for trace in self.traces)
        layout: Json = {
            "font": {"color": INK, "size": 12},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": tint(GREY, 0.06 * self.x.visible),
            "showlegend": legend,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
        }
        top = 30 if legend else 6
        if self.z:
            layout |= {"margin": {"l": 0, "r": 0, "t": top, "b": 0}, "uirevision": "camera"}
            layout["legend"]["itemsizing"] = "constant"
            return layout | self.layout | {"scene": self._scene(self.z)}
        layout["xaxis"], layout["yaxis"] = self.x.layout(), self.y.layout()
        if self.equal:
            layout["xaxis"]["constrain"] = "domain"
            layout["yaxis"] |= {"scaleanchor": "x", "constrain": "domain"}
        if self.clicks or any("meta" in trace for trace in self.traces):
            layout["dragmode"] = False
        left, bottom = self.y.room or 58 * self.y.visible, self.x.room or 42 * self.x.visible
        layout["margin"] = {"l": left, "r": 8, "t": top, "b": bottom}
        # A zoom lasts until the axes come to show something else.
        layout["uirevision"] = as_text(f"{self.x.title}|{self.y.title}")
        return layout | self.layout

    def _scene(self, z: Axis) -> Json:
        axes = {"xaxis": self.x, "yaxis": self.y, "zaxis": z}
        widths = [abs(axis.range[1] - axis.range[0]) for axis in axes.values()]
        eye = _CAMERA_DISTANCE * np.array(self.eye) / np.linalg.norm(self.eye)
        sides = _fitted(np.array(widths) / max(widths) if self.equal else np.ones(3), eye)
        return {
            **{key: axis.wall() for key, axis in axes.items()},
            "aspectmode": "manual",
            "aspectratio": dict(zip("xyz", sides.tolist(), strict=True)),
            "camera": {
                "eye": dict(zip("xyz", eye.tolist(), strict=True)),
                "center": {"x": 0, "y": 0, "z": -0.25},  # room below for the axes' labels
            },
            **self.layout.get("scene", {}),
        }


def _fitted(sides: FloatArray, eye: FloatArray) -> FloatArray:
    """A box in these proportions, as large as fits a landscape panel when seen from `eye`."""
    corners = np.array(list(itertools.product((-0.5, 0.5), repeat=3))) * sides
    near = eye / _CAMERA_DISTANCE
    turn = np.arctan2(eye[1], eye[0])
    right = np.array([-np.sin(turn), np.cos(turn), 0])
    reach = np.maximum(np.abs(corners @ np.cross(near, right)), np.abs(corners @ right) / 1.55)
    return sides * _CAMERA_DISTANCE / np.max(reach / _FIELD + corners @ near)


def _still(attributes: Json, trace: int, path: tuple[str, ...], moves: list[Json]) -> Json:
    """A copy of `attributes` without the moving ones, which go into `moves`."""
    still = {}
    for key, value in attributes.items():
        place = {"trace": trace, "path": ".".join((*path, key))}
        if isinstance(value, Each):
            moves.append(place | {"each": value.values})
        elif isinstance(value, Part):
            moves.append(place | {"all": value.values, "start": value.start, "end": value.end})
        elif isinstance(value, dict):
            still[key] = _still(value, trace, (*path, key), moves)
        else:
            still[key] = value
    return still
