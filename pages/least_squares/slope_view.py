"""The sweep over the slope: the squares shrink as the likelihood rises."""

import numpy as np

from core.arrays import FloatArray
from core.regression.coefficient_profile import Profile
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named, draw_line, equation
from ui.player.axes import Axis, span
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def slope_scene(rows: Named, profile: Profile, exact: float | None = None) -> Scene:
    slopes, label = profile.stops(exact), tr("Slope θ₁")
    thetas = profile.thetas(slopes)
    squares = drawing.squares_panel(
        tr("A square on each miss"),
        rows,
        thetas,
        color=palette.FIT,
        name=tr("Your line"),
        aspect=1.7,
    )
    squares.size = 1.45
    best = {"color": palette.GREY, "dash": "dash", "width": 2, "name": tr("Least-squares line")}
    draw_line(squares, profile.fit.theta, **best)
    pivot = tr("The line turns about the mean point, which is the best intercept for any slope.")
    return Scene(
        [squares, [drawing.rss_panel(profile, slopes, label), _bell(profile, slopes, label)]],
        drawing.sweep("slope", label, slopes, profile.telling(), typed=True),
        readouts=[
            Readout(
                tr("Your line"),
                [equation(theta) for theta in thetas],
                note=tr("least squares: {value}", value=equation(profile.fit.theta)),
            ),
            Readout(
                tr("RSS: total area of the squares"),
                formats.numbers(profile.rss(slopes)),
                palette.FIT,
                tr("least squares: {value}", value=formats.number(profile.fit.rss)),
            ),
            _log_likelihood(profile, slopes),
        ],
        verdict=_verdicts(profile, slopes),
        tone=["good" if best else "plain" for best in profile.is_best(slopes)],
        caption=formats.sentences(pivot, drawing.misses_note(rows)),
    )


def _bell(profile: Profile, slopes: FloatArray, label: str) -> Panel:
    x, y = Axis(label, span(slopes, margin=0.01)), Axis(tr("Share of the peak"), (-0.08, 1.1))
    panel = Panel(tr("Likelihood: how probable the line makes the data"), x, y)
    fine = profile.around_peak()
    curve, heights = profile.likelihood(fine), profile.likelihood(slopes)
    if curve is None or heights is None:
        panel.labels([profile.best], [0.5], [tr("undefined: the points have no noise")])
        return panel
    panel.line(fine, curve, color=palette.GREEN)
    drawing.mark_sweep(panel, profile, slopes, heights, palette.GREEN)
    return panel


def _log_likelihood(profile: Profile, slopes: FloatArray) -> Readout:
    label, values = tr("Log of the likelihood"), profile.log_likelihood(slopes)
    if values is None:
        return Readout(label, tr("undefined"), palette.GREEN, tr("the points have no noise"))
    peak = tr("least squares: {value}", value=formats.number(np.max(values), 4))
    return Readout(label, [formats.number(value, 4) for value in values], palette.GREEN, peak)


def _verdicts(profile: Profile, slopes: FloatArray) -> list[str]:
    best, at_best = formats.number(profile.best), profile.is_best(slopes)
    excesses, likelihoods = profile.excess(slopes), profile.likelihood(slopes)
    if excesses is None or likelihoods is None:
        perfect = tr("At slope {best} the line passes through every point.", best=best)
        return [perfect] * len(slopes)
    verdicts = []
    for is_best, excess, likelihood in zip(at_best, excesses, likelihoods, strict=True):
        values = {"best": best, "more": formats.number(100 * excess, 2)}
        if is_best:
            verdict = tr(
                "Slope {best} is the least-squares line: the squares are at their smallest and "
                "the likelihood is at its peak, both at once.",
                **values,
            )
        elif likelihood < 1e-6:
            verdict = tr(
                "The squares cover {more}% more than at slope {best}, and the data are over a "
                "million times less likely.",
                **values,
            )
        else:
            verdict = tr(
                "The squares cover {more}% more than at slope {best}, and the likelihood is "
                "{share}% of its peak there.",
                share=formats.number(100 * likelihood, 2),
                **values,
            )
        verdicts.append(verdict)
    return verdicts
