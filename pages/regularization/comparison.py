"""Lasso, elastic net and ridge side by side, on one budget."""

import numpy as np

from core.regression.penalty_comparison import Comparison
from pages.regularization import parts
from ui import formats
from ui.language import tr
from ui.player.axes import text_width
from ui.player.scene import Readout, Scene, Sweep


def comparison_scene(comparison: Comparison) -> Scene:
    features, first = comparison.features, comparison.studies[0]
    pairs = list(zip(comparison.studies, comparison.stops, strict=True))
    values = [study.path.standardised[np.ix_(stops, features)] for study, stops in pairs]
    limits, colours = parts.bar_limits(first, *values), parts.feature_colours(first)
    panels, readouts, lowest = [], [], []
    for (study, stops), shown in zip(pairs, values, strict=True):
        name, named = parts.penalty_name(study.path.l1_share), study is first
        panel = parts.coefficient_bars(
            parts.shown_of(len(features), study, name),
            study,
            features,
            shown,
            limits=limits,
            colours=colours,
            named=named,
            size=1 + named * text_width(parts.bar_names(study, features)) / 300,
        )
        parts.mark_truth(panel, study, features)
        panel.layout["legend"] = {"x": 0, "y": 1, "yref": "container", "yanchor": "top"}
        panels.append(panel)
        total = len(study.split.features)
        notes = [
            tr(
                "λ = {value}, cross-validation error {error}",
                value=parts.lambda_text(study.path.lambdas[stop]),
                error=formats.number(study.cv_mse[stop]),
            )
            for stop in stops
        ]
        kept = [tr("{kept} of {total}", kept=k, total=total) for k in study.path.kept[stops]]
        readouts.append(Readout(tr("{penalty} keeps", penalty=name), kept, note=notes))
        lowest.append(f"{name} {formats.number(study.lowest)}")
    budgets = comparison.budgets
    return Scene(
        panels,
        Sweep(
            "budget", tr("Budget, %"), budgets, [*map(formats.exact, budgets)], comparison.chosen
        ),
        readouts=readouts,
        verdict=_verdicts(comparison),
        caption=tr(
            "Each penalty takes the λ at which its coefficients' sizes add up nearest to the "
            "budget. 100% is the lasso's largest total.\nLowest cross-validation error at any λ: "
            "{errors}",
            errors=", ".join(lowest),
        ),
    )


def _verdicts(comparison: Comparison) -> list[str]:
    if twins := comparison.twins:
        a, b = (parts.feature_name(comparison.studies[0].split.features[j]) for j in twins.features)
        return [
            tr(
                "{a} and {b} are near twins, with correlation {r}. Of the two, lasso keeps "
                "{lasso}, elastic net {elastic} and ridge {ridge}.",
                a=a,
                b=b,
                r=formats.fixed(twins.correlation),
                lasso=lasso,
                elastic=elastic,
                ridge=ridge,
            )
            for lasso, elastic, ridge in comparison.twins_kept(twins).T
        ]
    kept = (s.path.kept[at] for s, at in zip(comparison.studies, comparison.stops, strict=True))
    return [
        tr(
            "Features kept on the same budget: {lasso} by lasso, {elastic} by elastic net and "
            "{ridge} by ridge.",
            lasso=lasso,
            elastic=elastic,
            ridge=ridge,
        )
        for lasso, elastic, ridge in zip(*kept, strict=True)
    ]
