"""Linear, logistic and Poisson regression side by side, swept along x."""

from collections.abc import Mapping

import numpy as np

from core.arrays import sample_rows
from core.classification.glm_study import PERCENTS, LinkStudy, Outcomes
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_MOST_DRAWN = 300
_LONGEST_BAR = 0.25  # of the range of x


def family_scene(outcomes: Outcomes, study: LinkStudy, x: str, names: Mapping[str, str]) -> Scene:
    """`names` has the name of each family's y."""
    words = {
        "linear": (tr("Linear: h = z"), tr("Expected amount")),
        "logistic": (tr("Logistic: h = 1 / (1 + exp(−z))"), tr("Probability of 1")),
        "poisson": (tr("Poisson: h = exp(z)"), tr("Expected count")),
    }
    panels, readouts = [], [Readout(shortened(x, 30), formats.numbers(study.x))]
    for family, fit in study.fits.items():
        title, label = words[family]
        panels.append(_panel(title, outcomes, study, family, x, names[family]))
        notes = [tr("from the score z = {z}", z=formats.number(z)) for z in fit.scores]
        readouts.append(Readout(label, formats.numbers(fit.means), palette.FIT, notes))
    effects = [_effect(study, family, shortened(x, 30)) for family in study.fits]
    return Scene(
        panels,
        Sweep("along", tr("Place along x"), PERCENTS.tolist(), [f"{p}%" for p in PERCENTS], 35),
        readouts=readouts,
        verdict=formats.sentences(tr("The same kind of score, through different links."), *effects),
        caption=formats.sentences(
            tr("The curve is the prediction h. The bell and the bars show which y are likely."),
            formats.sample_note(_MOST_DRAWN, len(outcomes.x)),
        ),
    )


def _panel(
    title: str, outcomes: Outcomes, study: LinkStudy, family: str, x_name: str, y_name: str
) -> Panel:
    fit, rows = study.fits[family], sample_rows(len(outcomes.x), _MOST_DRAWN)
    y, here = outcomes.ys[family][rows], study.x[:, None]
    tips = here + _LONGEST_BAR * np.ptp(study.x) * fit.chances
    panel = Panel(
        title,
        Axis(shortened(x_name, 36), span(study.x, tips, margin=0.03)),
        Axis(shortened(y_name, 40), span(y, fit.means, fit.values[fit.chances > 0.05])),
    )
    panel.points(outcomes.x[rows], y, color=palette.TRAIN, size=6, opacity=0.45)
    panel.line(study.x, fit.means, color=palette.FIT, width=3)
    panel.cursor(x=Each(study.x), color=palette.GREY, width=1)
    values = Each(fit.values)
    if family == "linear":
        fill = palette.tint(palette.GREEN, 0.3)
        panel.line(Each(tips), values, color=palette.GREEN, fill="toself", fillcolor=fill)
    else:
        width = 12 if family == "logistic" else 6
        panel.segments(Each(here), values, Each(tips), values, color=palette.GREEN, width=width)
    panel.points(Each(here), Each(fit.means[:, None]), color=palette.FIT, size=13, outline=1.5)
    return panel


def _effect(study: LinkStudy, family: str, x: str) -> str:
    effect = study.fits[family].effect
    size = formats.number(effect)
    if family == "linear":
        unit = formats.exact(study.unit)
        return tr("Raising {x} by {unit} adds {size} to the amount.", x=x, unit=unit, size=size)
    if family == "logistic":
        if effect is None:
            return tr("The odds have no factor, because x separates the classes.")
        return tr("It multiplies the odds by {size}.", size=size)
    if effect is None:
        return tr("The count has no factor, because it is 0 except at one end.")
    return tr("It multiplies the count by {size}.", size=size)
