"""The sweep through the rules, each beside the baskets that it is about."""

import numpy as np

from core.unsupervised.baskets import Baskets
from core.unsupervised.rules import Rules
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, Range, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

_MOST_RULES = 200
_TONES: dict[int, Tone] = {1: "good", 0: "plain", -1: "bad"}


def swept_rules(ranked: Rules) -> Rules:
    return ranked.take(np.arange(min(len(ranked.ifs), _MOST_RULES)))


def rule_near(rules: Rules, x: float, y: float) -> int:
    """The number of the rule that is drawn nearest to a click."""
    width, height = np.ptp(_ranges(rules), axis=1)
    return 1 + int(
        np.hypot((100 * rules.confidence - x) / width, (rules.lift - y) / height).argmin()
    )


def rules_scene(baskets: Baskets, rules: Rules, found: int) -> Scene:
    """`rules` are the first of those `found`."""
    ifs = [" + ".join(shortened(baskets.items[item], 40) for item in items) for items in rules.ifs]
    thens = [shortened(baskets.items[item], 40) for item in rules.thens]
    names = [f"{given} → {then}" for given, then in zip(ifs, thens, strict=True)]
    support, confidence, base = (
        [formats.percent(share) for share in shares]
        for shares in (rules.support, rules.confidence, rules.base_rate)
    )
    lift, leaning = [formats.fixed(value, 2) for value in rules.lift], rules.leaning
    numbers = range(1, len(names) + 1)
    with_both, with_if = rules.with_both.tolist(), rules.with_if.tolist()
    return Scene(
        [_baskets_panel(rules, ifs, thens), _rules_panel(rules, names)],
        Sweep("rule", tr("Rule"), numbers, [str(number) for number in numbers]),
        readouts=[
            Readout(
                tr("Support"),
                support,
                note=[
                    tr("{both:,} of all {count:,} baskets", both=both, count=rules.baskets)
                    for both in with_both
                ],
            ),
            Readout(
                tr("Confidence"),
                confidence,
                palette.BLUE,
                [
                    tr("{both:,} of the {count:,} with A", both=both, count=count)
                    for both, count in zip(with_both, with_if, strict=True)
                ],
            ),
            Readout(
                tr("Lift"), lift, note=[f"{c} ÷ {b}" for c, b in zip(confidence, base, strict=True)]
            ),
            Readout(
                tr("Rules found"),
                f"{found:,}",
                note=tr("the first {count} are shown", count=len(names)) * (found > len(names)),
            ),
        ],
        verdict=[
            _verdict(leaning[at], rule=name, confidence=confidence[at], base=base[at])
            for at, name in enumerate(names)
        ],
        tone=[_TONES[lean] for lean in leaning],
        caption=tr(
            "A rule A → B says that baskets with A also hold B. Click a rule on the right to open "
            "it. Its rows are listed below."
        ),
    )


def _baskets_panel(rules: Rules, ifs: list[str], thens: list[str]) -> Panel:
    """Area stands for baskets, so the deep block's is the support and its height the confidence."""
    x = Axis(tr("Share of all baskets, %"), (0, 100), extra={"showgrid": False})
    y = Axis(tr("Share that holds B, %"), (0, 122), ticks={at: str(at) for at in range(0, 101, 25)})
    panel = Panel(tr("Does A make B more likely?"), x, y, size=1.25)
    edge, base = Each(100 * rules.with_if / rules.baskets), Each(100 * rules.base_rate)
    inside, outside = Each(100 * rules.confidence), Each(100 * np.nan_to_num(rules.otherwise))
    panel.boxes(0, 0, edge, 100, color=palette.tint(palette.BLUE, 0.15))
    panel.boxes(edge, 0, 100, 100, color=palette.tint(palette.GREY, 0.12))
    panel.boxes(0, 0, edge, inside, color=palette.BLUE, name=tr("A and B"))
    panel.boxes(
        edge, 0, 100, outside, color=palette.tint(palette.GREY, 0.6), name=tr("B without A")
    )
    panel.cursor(y=base, dash="dash", width=2, name=tr("B in all baskets"))
    words = [[f"A: {shortened(a, 70)}", f"B: {b}"] for a, b in zip(ifs, thens, strict=True)]
    panel.labels([1, 1], [116, 106], Each(words), at="middle right", size=15)
    return panel


def _ranges(rules: Rules) -> tuple[Range, Range]:
    return span(100 * rules.confidence, [50, 100]), span(rules.lift, [0.8, 1.2], margin=0.08)


def _rules_panel(rules: Rules, names: list[str]) -> Panel:
    across, up = _ranges(rules)
    axes = Axis(tr("Confidence, %"), across), Axis(tr("Lift"), up)
    panel = Panel(tr("The rules"), *axes, clicks="rule")
    panel.cursor(y=1, dash="dash")
    x, y, leaning = 100 * rules.confidence, rules.lift, rules.leaning
    for lean, name, color, symbol in (
        (1, tr("More likely"), palette.GREEN, "triangle-up"),
        (0, tr("Could be chance"), palette.GREY, "circle"),
        (-1, tr("Less likely"), palette.RED, "triangle-down"),
    ):
        at = np.flatnonzero(leaning == lean)
        hover = [names[place] for place in at]
        panel.points(x[at], y[at], color=color, symbol=symbol, size=10, name=name, hover=hover)
    here = Each(x[:, None]), Each(y[:, None])
    panel.points(*here, color=palette.INK, symbol="circle-open", size=22)
    return panel


def _verdict(leaning: int, **values: str) -> str:
    if leaning > 0:
        return tr(
            "{rule} holds {confidence} of the time, against {base} for any basket: they go "
            "together.",
            **values,
        )
    if leaning < 0:
        return tr(
            "{rule} misleads: it holds {confidence} of the time, but any basket reaches {base}. "
            "A lift under 1 means less likely, not more.",
            **values,
        )
    return tr(
        "{rule} holds {confidence} of the time, and any basket reaches {base}: the difference "
        "could be chance.",
        **values,
    )
