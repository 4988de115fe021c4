"""Choosing a threshold by a rule."""

import numpy as np

from core.arrays import FloatArray
from core.evaluation.curves import roc_curve
from core.evaluation.stops import Stops, choose_stops, threshold_at
from core.evaluation.threshold_rules import Rule, choose_entry, level_line
from pages.roc import panels
from pages.roc.readouts import rate_readouts
from ui import formats, palette
from ui.language import tr
from ui.outcome_panels import matrix_panel, roc_space
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene


def rule_names() -> dict[str, str]:
    return {
        "youden": tr("Highest Youden's J"),
        "f1": tr("Highest F1"),
        "corner": tr("Nearest the corner"),
        "accuracy": tr("Highest accuracy"),
        "cost": tr("Lowest cost of errors"),
        "recall": tr("A required recall"),
    }


def _measure(rule: Rule) -> tuple[str, str]:
    """The name of what the rule judges by, and what it means."""
    costs = {"miss": formats.exact(rule.miss_cost), "alarm": formats.exact(rule.alarm_cost)}
    return {
        "youden": (tr("Youden's J"), tr("recall − false positive rate")),
        "f1": ("F1", tr("balances precision and recall")),
        "corner": (tr("Distance to the corner"), tr("to ROC's perfect point, (0, 1)")),
        "accuracy": (tr("Accuracy"), tr("share of right decisions")),
        "cost": (tr("Total cost"), tr("{miss} × misses + {alarm} × false alarms", **costs)),
        "recall": (tr("Recall"), tr("at least {share}", share=formats.percent(rule.recall, 0))),
    }[rule.name]


def _text(rule: Rule, value: float) -> str:
    if rule.name == "cost":
        return f"{value:,.3f}".rstrip("0").removesuffix(".")
    return formats.percent(value) if rule.name in ("accuracy", "recall") else formats.fixed(value)


def choice_scene(source: panels.Source, rule: Rule, exact: float | None = None) -> Scene:
    analysis, entry = source.analysis, choose_entry(source.analysis, rule)
    stops = choose_stops(analysis, most=MOST_STOPS, keep=[entry], exact=exact)
    counts, best = analysis.counts(stops.entries), stops.place(entry)
    values, (name, meaning) = rule.measure(counts), _measure(rule)
    sweep = panels.threshold_sweep(source, stops, entry)

    roc, curve = roc_space(tr("ROC curve")), roc_curve(analysis, stops.entries)
    roc.line(curve.x, curve.y, color=palette.FIT)
    level = tr("Required level") if rule.name == "recall" else tr("Equally good")
    roc.line(*level_line(analysis, rule, entry), color=palette.GREEN, dash="dash", name=level)
    _star(roc, counts.fpr[best], counts.recall[best], name=tr("The rule's choice"))
    panels.marker(roc, counts.fpr, counts.recall)

    texts = [_text(rule, value) for value in values]
    chosen = formats.exact(threshold_at(analysis, entry))
    as_good = rule.best(counts)
    verdicts = []
    for stop, here in enumerate(stops.entries):
        fields = {"chosen": chosen, "name": name, "best": texts[best], "value": texts[stop]}
        fields |= {"fn": f"{counts.fn[best]:,.0f}", "fp": f"{counts.fp[best]:,.0f}"}
        fields["threshold"] = sweep.texts[stop]
        verdicts.append(_verdict(rule, fields, chosen=here == entry, as_good=as_good[stop]))
    rates = rate_readouts(counts)
    return Scene(
        [
            [
                _by_threshold(source, rule, stops, values, best),
                matrix_panel(tr("Confusion matrix"), counts),
            ],
            roc,
        ],
        sweep,
        readouts=[
            Readout(tr("The rule's choice"), chosen, palette.GREEN, rule_names()[rule.name]),
            *([] if rule.name == "recall" else [Readout(name, texts, palette.FIT, meaning)]),
            *rates,
        ],
        verdict=verdicts,
        tone=["good" if here == entry else "plain" for here in stops.entries],
        caption=tr(
            "The rule tries every score. A threshold looks best on the samples that chose it, so "
            "check it on new ones."
        ),
    )


def _verdict(rule: Rule, fields: dict[str, str], *, chosen: bool, as_good: bool) -> str:
    if chosen:
        return tr(
            "The rule chooses threshold {chosen}. {name}: {best}. Misses: {fn}. "
            "False alarms: {fp}.",
            **fields,
        )
    if not as_good:
        return tr(
            "Threshold {threshold} does worse by this rule. {name}: {value} here, and {best} at "
            "{chosen}.",
            **fields,
        )
    if rule.name == "recall":
        return tr(
            "Threshold {threshold} has enough recall too, but {chosen} is the highest that has.",
            **fields,
        )
    return tr(
        "Threshold {threshold} is just as good by this rule. Of equals it takes the highest, "
        "{chosen}.",
        **fields,
    )


def _by_threshold(
    source: panels.Source, rule: Rule, stops: Stops, values: FloatArray, best: int
) -> Panel:
    (low, high), (name, meaning) = source.shown, _measure(rule)
    x = Axis(tr("Threshold, falling"), (high, low))
    y = Axis("", span(values, margin=0.15))
    panel = Panel(tr("{name}: {meaning}", name=name, meaning=meaning), x, y)
    places = np.clip(stops.thresholds, low, high)
    # A value holds from its own score down to the next one.
    line = {"color": palette.FIT, "width": 2.5, "shape": "hv"}
    panel.trace(x=places, y=values, mode="lines", line=line)
    if rule.name == "recall":
        panel.cursor(y=rule.recall, color=palette.GREEN, dash="dash")
    panel.cursor(x=Each(places))
    _star(panel, places[best], values[best])
    return panel


def _star(panel: Panel, x: float, y: float, name: str | None = None) -> None:
    panel.points([x], [y], color=palette.GREEN, symbol="star", size=24 if name else 16, name=name)
