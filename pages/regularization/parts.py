"""What the views share: names, colours, the sweep over λ, and the bars of coefficients.

A path's λ fall and the slider's rise, so whatever moves with it is read backwards: `[::-1]`.
"""

from collections.abc import Mapping

import numpy as np

from core.arrays import FloatArray, IntArray
from core.regression.design import Feature
from core.regression.penalty_study import PenaltyStudy, allowed_lambdas
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, Range, shortened, span, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Sweep

MOST_BARS = 20
COLOURS = tuple(colour for colour in palette.SERIES if colour != palette.TRUTH)
FAINT = palette.tint(palette.GREY, 0.55)


def penalty_name(l1_share: float) -> str:
    return {0.0: tr("Ridge"), 1.0: tr("Lasso")}.get(l1_share, tr("Elastic net"))


def feature_name(feature: Feature, most: int | None = None) -> str:
    """With `most`, a name of about that many letters which still shows a category's value."""
    if not feature.of_category:
        return shortened(feature.column, most) if most else feature.column
    level = {"rare": tr("(rare values)"), "missing": tr("(not given)")}.get(
        feature.kind, feature.level
    )
    if most is None:
        return f"{feature.column} = {level}"
    level = shortened(level, most - 1 - min(len(feature.column), 5))
    return f"{shortened(feature.column, most - 1 - len(level))}={level}"


def feature_colours(study: PenaltyStudy) -> dict[int, str]:
    """A colour for each of the leading features. Those known to be noise get none."""
    truth = study.split.truth
    leading = [int(j) for j in study.leading(len(COLOURS)) if truth is None or truth[j]]
    return dict(zip(sorted(leading), COLOURS, strict=False))


def lambda_text(value: float) -> str:
    """
    >>> [lambda_text(value) for value in (0.25, 140.0, 1.2e9, 3e-7)]
    ['0.25', '140', '1.2e9', '3e-7']
    """
    if 1e-4 <= value < 1e6:
        return formats.exact(value)
    return np.format_float_scientific(value, trim="-", exp_digits=1).replace("+", "")


def lambda_sweep(study: PenaltyStudy, start: float) -> Sweep:
    lambdas = study.path.lambdas[::-1].tolist()
    texts = [lambda_text(value) for value in lambdas]
    return Sweep(
        "lambda",
        tr("Penalty λ"),
        lambdas,
        texts,
        lambdas.index(start),
        typed=allowed_lambdas(study),
    )


def lambda_axis(lambdas: FloatArray) -> Axis:
    return Axis(tr("Penalty λ (log scale)"), span(lambdas, margin=0.02, log=True), log=True)


def value_axis(title: str, limits: Range) -> Axis:
    """An upright axis that makes room for long numbers."""
    return Axis(title, limits, room=50, extra={"automargin": True})


def bar_names(study: PenaltyStudy, features: IntArray) -> list[str]:
    return [feature_name(study.split.features[j], 20) for j in features]


def coefficient_bars(
    title: str,
    study: PenaltyStudy,
    features: IntArray,
    values: FloatArray,
    *,
    limits: Range,
    colours: Mapping[int, str],
    named: bool = True,
    size: float = 1,
) -> Panel:
    """A row for each of `features`, with its bar and its number. `values` is (stop, row)."""
    rows = np.arange(len(features))
    names = bar_names(study, features)
    low, high = limits
    x = Axis(tr("Standardised coefficient"), (low, high + 0.36 * (high - low)))
    y = Axis(
        "",
        (len(rows) - 0.4, -0.6),
        ticks=dict(enumerate(names)),
        room=text_width(names) + 10 if named else 2,
        extra={"showticklabels": named, "ticklabelstandoff": 3},
    )
    panel = Panel(title, x, y, size=size)
    panel.cursor(x=0, color=FAINT, width=1)
    paints, half = np.array([colours.get(j, FAINT) for j in features]), min(0.36, len(rows) / 24)
    for paint in dict.fromkeys(paints.tolist()):
        at = rows[paints == paint]
        panel.boxes(0, at - half, Each(values[:, at]), at + half, color=paint)
    texts = Each([formats.numbers(stop) for stop in values])
    panel.labels(np.full(len(rows), x.range[1]), rows, texts, size=12, at="middle left")
    return panel


def mark_truth(
    panel: Panel, study: PenaltyStudy, features: IntArray, *, upright: bool = False
) -> None:
    """Where they are known, mark the true coefficients of `features` that are not zero."""
    if (truth := study.split.standardised_truth) is None:
        return
    places = np.flatnonzero(truth[features])
    values = truth[features[places]]
    x, y = (places + 1, values) if upright else (values, places)
    panel.points(x, y, color=palette.INK, symbol="diamond-open", name=tr("True coefficient"))


def bar_limits(study: PenaltyStudy, *values: FloatArray) -> Range:
    """A range for zero, these coefficients, and the true ones where they are known."""
    truth = study.split.standardised_truth
    return span([0], *values, [] if truth is None else truth)


def shown_of(shown: int, study: PenaltyStudy, title: str) -> str:
    """`title`, saying so if only some features are shown."""
    total = len(study.split.features)
    if shown == total:
        return title
    return tr("{title} (top {shown} of {total})", title=title, shown=shown, total=total)
