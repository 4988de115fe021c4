"""The sweep over the bandwidth."""

import numpy as np

from core.regression.local_bandwidths import BandwidthStudy, Finding
from core.regression.local_lines import fit_lines
from core.regression.points import Points
from ui import curve_panels, formats, palette
from ui.curve_panels import Frame
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Text


def bandwidth_readout(text: Text, frame: Frame) -> Readout:
    unit = tr("in days") if frame.dates else tr("in the unit of x")
    return Readout(tr("Bandwidth τ"), text, note=unit)


def bandwidth_scene(points: Points, study: BandwidthStudy, frame: Frame) -> Scene:
    curve, x = curve_panels.points_panel(points, frame), curve_panels.grid(points)
    curve_panels.draw_fit(curve, x, fit_lines(study.train, x, study.bandwidths).heights)
    label, texts = tr("Bandwidth, % of x's range"), [formats.exact(p) for p in study.percents]
    errors = [
        (tr("Training error"), tr("Train"), study.train_mse, palette.TRAIN, "solid"),
        (tr("Test error"), tr("Test"), study.test_mse, palette.TEST, "dash"),
        (
            tr("Cross-validation error"),
            tr("Cross-validation"),
            study.cv_mse,
            palette.VALIDATION,
            "dot",
        ),
    ]
    across = Axis(label, span(study.percents, margin=0.02, log=True), log=True)
    by_bandwidth, readouts = Panel(tr("Error by bandwidth"), across, _error_axis(study)), []
    for title, name, mse, color, dash in errors:
        by_bandwidth.line(study.percents, mse, color=color, dash=dash, name=name)
        notes = [tr("mean square") if np.isfinite(v) else tr("too large to compute") for v in mse]
        readouts.append(Readout(title, formats.numbers(mse), color, notes))
    best = study.percents[[study.chosen]], study.cv_mse[[study.chosen]]
    by_bandwidth.points(*best, color=palette.VALIDATION, size=12, symbol="triangle-down")
    by_bandwidth.cursor(x=Each(study.percents))
    edge = {0: tr("the narrowest tried"), len(texts) - 1: tr("the widest tried")}
    picks = Readout(
        "▼ " + tr("Cross-validation picks"),
        texts[study.chosen] + "%",
        note=edge.get(study.chosen, f"τ = {formats.number(study.bandwidths[study.chosen])}"),
    )
    return Scene(
        [curve, by_bandwidth],
        Sweep("bandwidth", label, study.percents, texts, study.chosen),
        readouts=[bandwidth_readout(formats.numbers(study.bandwidths), frame), *readouts, picks],
        verdict=[_verdict(study, stop, found) for stop, found in enumerate(study.findings)],
        tone=["good" if found == "about right" else "bad" for found in study.findings],
        caption=curve_panels.points_caption(points, frame),
    )


def _error_axis(study: BandwidthStudy) -> Axis:
    """Without the wild errors of the narrowest bandwidths, which would flatten the valley."""
    valley = max(study.cv_mse.min(), 1e-12 * study.flat)
    shown = np.clip(
        [study.train_mse, study.test_mse, study.cv_mse], valley / 30, 10 * max(study.flat, valley)
    )
    return Axis(tr("Mean squared error"), span(shown, log=True), log=True)


def _verdict(study: BandwidthStudy, stop: int, finding: Finding) -> str:
    values = {
        "percent": formats.exact(study.percents[stop]),
        "best": formats.exact(study.percents[study.chosen]),
        "error": formats.number(study.cv_mse[stop]),
        "lowest": formats.number(study.cv_mse.min()),
    }
    if finding == "too narrow":
        return tr(
            "{percent}% is too narrow: the curve chases single points. Its cross-validation error "
            "is {error}, against {lowest} at {best}%.",
            **values,
        )
    if finding == "too wide":
        return tr(
            "{percent}% is too wide: the curve irons out real bends. Its cross-validation error "
            "is {error}, against {lowest} at {best}%.",
            **values,
        )
    if study.findings[-1] == "about right":
        return tr(
            "{percent}% is about right, but one straight line predicts almost as well.", **values
        )
    return tr(
        "{percent}% is about right: no other bandwidth has a much lower cross-validation error "
        "than its {error}.",
        **values,
    )
