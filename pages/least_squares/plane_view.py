"""A second feature makes the line a plane."""

import numpy as np

from core.arrays import FloatArray
from core.regression.coefficient_profile import Profile
from core.regression.least_squares import predict
from pages.least_squares import drawing
from ui import formats, palette
from ui.language import tr
from ui.line_source import Named
from ui.player.axes import shortened
from ui.player.motion import Each, outlines
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene


def plane_scene(rows: Named, profile: Profile, exact: float | None = None) -> Scene:
    values, names = profile.stops(exact), [shortened(name, 24) for name in rows.names]
    thetas, label = profile.thetas(values), tr("Second slope θ₂")
    alone = int(np.argmin(np.abs(values)))

    def readout(label: str, numbers: FloatArray, color: str | None = None) -> Readout:
        note = tr("with θ₂ = 0: {value}", value=formats.number(numbers[alone]))
        return Readout(label, formats.numbers(numbers), color, note)

    refitted = tr("At each θ₂, the intercept θ₀ and the first slope θ₁ take their best values.")
    return Scene(
        [_space(rows, profile, thetas), drawing.rss_panel(profile, values, label)],
        drawing.sweep("second", label, values, profile.best, typed=True),
        readouts=[
            readout(tr("Intercept θ₀"), thetas[:, 0]),
            readout(f"θ₁: {names[0]}", thetas[:, 1]),
            Readout(f"θ₂: {names[1]}", formats.numbers(values)),
            readout("RSS", profile.rss(values), palette.FIT),
            Readout("R²", [formats.fixed(r2) for r2 in profile.r2(values)]),
        ],
        verdict=_verdicts(profile, values, names),
        tone=["good" if best else "plain" for best in profile.is_best(values)],
        caption=formats.sentences(refitted, drawing.misses_note(rows)),
    )


def _space(rows: Named, profile: Profile, thetas: FloatArray) -> Panel:
    x, y = rows.axis(0, most=24), rows.axis(1, most=24)
    corners = np.array([[x.range[i], y.range[j]] for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))])
    z = rows.axis(-1, predict(profile.fit.theta, corners), most=24)
    panel = Panel(tr("The plane and its misses: drag to turn"), x, y, z, size=1.6)
    panel.eye = (-0.9, -1.5, 0.45)
    panel.trace(
        type="mesh3d",
        x=corners[:, 0],
        y=corners[:, 1],
        z=Each(predict(thetas, corners)),
        i=[0, 0],
        j=[1, 2],
        k=[2, 3],
        color=palette.FIT,
        opacity=0.3,
    )
    some = rows.drawn(drawing.MOST_MISSES)
    ends = (some[:, 2], Each(predict(thetas, some[:, :2])))
    sticks = outlines((some[:, 0],) * 2, (some[:, 1],) * 2, ends)
    panel.line(*sticks[:2], z=sticks[2], color=palette.FIT, width=4)
    first, second, target = rows.drawn().T
    panel.points(first, second, z=target, color=palette.TRAIN, size=4 if len(first) <= 100 else 2)
    return panel


def _verdicts(profile: Profile, values: FloatArray, names: list[str]) -> list[str]:
    words = {
        "first": names[0],
        "second": names[1],
        "best": formats.number(profile.best),
        "least": formats.number(profile.fit.rss),
        "alone": formats.number(profile.without.rss),
        "before": formats.number(profile.without.coefficients[0]),
        "after": formats.number(profile.fit.coefficients[0]),
    }
    best = tr(
        "The best plane: adding “{second}” takes the RSS from {alone} to {least}, and the slope "
        "of “{first}” from {before} to {after}.",
        **words,
    )
    alone = tr(
        "At θ₂ = 0 the plane ignores “{second}”: it is the line of “{first}” alone.", **words
    )
    other = tr("Tilt the plane towards θ₂ = {best}, where the RSS falls to {least}.", **words)
    return [
        best if is_best else other if value else alone
        for value, is_best in zip(values, profile.is_best(values), strict=True)
    ]
