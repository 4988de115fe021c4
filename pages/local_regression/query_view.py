"""The sweep of the query point across x."""

import numpy as np

from core.regression.local_bandwidths import BandwidthStudy
from core.regression.local_trace import STOPS, Trace, trace_curve
from core.regression.points import Points
from pages.local_regression.bandwidth_view import bandwidth_readout
from ui import curve_panels, formats, palette
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_WEIGHT = palette.GREEN
_MOST_WEIGHED = 120  # each point whose weight is drawn is a moving marker
_OPENING_STOP = 70


def query_scene(points: Points, study: BandwidthStudy, stop: int, frame: Frame) -> Scene:
    ends = {"low": points.x.min(), "high": points.x.max()}
    trace = trace_curve(study.train, study.bandwidths[stop], **ends)
    x, y = points.train
    train = Points(x, y, np.zeros(len(x), dtype=bool), points.truth)
    curve, bell = curve_panels.points_panel(train, frame), _bell_panel(trace, frame)
    curve.tall, curve.x = 2.1, Axis("", frame.x_range, dates=frame.dates, room=20)
    if trace.rows <= _MOST_WEIGHED:
        weights = trace.weights(x)
        sizes = Each((26 * np.sqrt(weights)).round(1))
        curve.points(x, y, color=_WEIGHT, size=sizes, opacity=0.3)
        bell.points(x, Each(weights), color=palette.TRAIN, size=6)
    _draw_trace(curve, trace)
    places = _places(trace, frame)
    return Scene(
        [[curve, bell]],
        Sweep(
            "query",
            tr("Query point, % across"),
            range(STOPS),
            [str(percent) for percent in range(STOPS)],
            _OPENING_STOP,
        ),
        readouts=[
            Readout(tr("Query point"), places, note=tr("the x to predict at")),
            Readout(
                tr("Prediction there"),
                formats.numbers(trace.heights),
                palette.FIT,
                tr("height of the local line"),
            ),
            Readout(
                tr("Local slope"),
                formats.numbers(trace.slopes),
                note=tr("change in y per day") if frame.dates else tr("change in y per unit of x"),
            ),
            Readout(
                tr("Sum of the weights"),
                [formats.count(total) for total in trace.total_weights],
                _WEIGHT,
                tr("training points: {rows:,}", rows=trace.rows),
            ),
            bandwidth_readout(formats.number(trace.bandwidth), frame),
        ],
        verdict=_verdicts(trace, places),
        tone=["bad" if support == "thin" else "plain" for support in trace.supports],
        caption=curve_panels.points_caption(train, frame),
    )


def _draw_trace(panel: Panel, trace: Trace) -> None:
    left, right = trace.around(1).T
    bottom, top = panel.y.range
    panel.boxes(Each(left), bottom, Each(right), top, color=palette.tint(_WEIGHT, 0.1))
    traced = (Part(values, end=trace.reached) for values in (trace.x, trace.y))
    panel.line(*traced, color=palette.FIT, width=3, name=tr("Curve so far"))
    x = trace.around(2.5)
    panel.line(Each(x), Each(trace.line(x)), color=palette.INK, name=tr("Local line"))
    tip = Each(trace.queries[:, None]), Each(trace.heights[:, None])
    panel.points(*tip, color=palette.FIT, size=18, symbol="star", outline=1)


def _bell_panel(trace: Trace, frame: Frame) -> Panel:
    y = Axis(tr("Its weight"), (-0.08, 1.12), ticks={0: "0", 1: "1"})
    panel = Panel(tr("How much each training point counts"), frame.x_axis, y)
    x = trace.around(4, 49)
    shade = palette.tint(_WEIGHT, 0.2)
    panel.line(Each(x), Each(trace.weights(x)), color=_WEIGHT, fill="tozeroy", fillcolor=shade)
    panel.cursor(x=Each(trace.queries))
    return panel


def _places(trace: Trace, frame: Frame) -> list[str]:
    """Each query as text, with enough digits to tell it from the next."""
    if frame.dates:
        length = 10 if np.ptp(trace.queries) >= STOPS else 16
        moments = frame.x_axis.place(trace.queries)
        return [moment[:length].replace("T", " ") for moment in moments]
    places = max(0, -int(np.floor(np.log10(np.ptp(trace.queries) / 50))))
    if places > 9 or np.abs(trace.queries).max() > 1e12:
        return [formats.number(query, 4) for query in trace.queries]
    return [formats.fixed(query, places) for query in trace.queries]


def _verdicts(trace: Trace, places: list[str]) -> list[str]:
    verdicts = []
    for stop, support in enumerate(trace.supports):
        values = {
            "x": places[stop],
            "y": formats.number(trace.heights[stop]),
            "total": formats.count(trace.total_weights[stop]),
            "rows": trace.rows,
        }
        match support:
            case "thin":
                verdict = tr(
                    "Hardly any point is near {x}: the weights add up to {total}, so the "
                    "prediction {y} rests on the nearest two or three.",
                    **values,
                )
            case "even":
                verdict = tr(
                    "Every point counts almost fully, even far from {x}, so the local line is "
                    "close to the ordinary straight fit. It predicts {y}.",
                    **values,
                )
            case "local":
                verdict = tr(
                    "At {x}, the nearby points weigh as much as {total} of all {rows:,}. Their "
                    "line predicts {y}, and that one value joins the curve.",
                    **values,
                )
        verdicts.append(verdict)
    return verdicts
