"""Each model's error along the setting that was tuned."""

from typing import Any

import numpy as np
import streamlit as st

from core.workbench.compare import Comparison, Result
from core.workbench.models import Model
from pages.models.bench import Chosen
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.panel import Panel
from ui.player.scene import Scene


def show(chosen: Chosen) -> None:
    if any(chosen.problem.models[name].setting for name in chosen.comparison.results):
        chosen.lesson.play(tuning_scene, chosen.comparison, chosen.name)
    elif not (chosen.study.job and chosen.study.job.running):
        st.info(tr("None of these models has a setting to tune."))


def tuning_scene(comparison: Comparison, chosen: str) -> Scene:
    models, results = comparison.problem.models, comparison.results
    tuned = [name for name in results if models[name].setting]
    means = np.concatenate([results[name].curve.mean(axis=0) for name in tuned])
    top = 1.08 * min(means.max(), 4 * np.median(means)) or 1.0
    title = tr("Brier score") if comparison.problem.target.levels else tr("MSE")
    panels = [
        _curve(models[name], results[name], Axis(title, (0, top), extra={"automargin": True}))
        for name in tuned
    ]
    across = -(-len(panels) // 2) if len(panels) > 3 else len(panels)
    name = chosen if chosen in tuned else tuned[-1]
    model, best = models[name], results[name].best
    verdict = tr(
        "{model} does best with “{setting}” at {value}. Towards the right, each model fits its "
        "training rows more closely. The validation error tells when to stop.",
        model=tr(model.name),
        setting=tr(model.axis),
        value=f"{model.grid[best]:g}",
    )
    caption = tr(
        "Solid: validation error, with the range of the folds. Dashed: training error. The ring "
        "marks the chosen setting. In the comparison, each fold is scored at the setting that the "
        "other folds prefer, so that tuning flatters no model."
    )
    return Scene([panels[at::across] for at in range(across)], verdict=verdict, caption=caption)


def _curve(model: Model, result: Result, y: Axis) -> Panel:
    places, means = np.arange(len(model.grid)), result.curve.mean(axis=0)
    labels = [
        f"{value:g}" if 0.001 <= value <= 1000 else f"1e{np.log10(value):.0f}"
        for value in model.grid
    ]
    ticks = dict(zip(places.tolist(), labels, strict=True))
    style = {"tickangle": -45 * (max(map(len, labels)) > 3), "tickfont": {"size": 10}}
    x = Axis(tr(model.axis), span(places), ticks=ticks, room=52, extra=style)
    panel = Panel(tr(model.name), x, y)
    band = np.concatenate([result.curve.min(axis=0), result.curve.max(axis=0)[::-1]])
    shade: dict[str, Any] = {
        "fill": "toself",
        "fillcolor": palette.tint(palette.VALIDATION, 0.15),
        "width": 0,
    }
    panel.line(np.concatenate([places, places[::-1]]), band, color=palette.VALIDATION, **shade)
    panel.line(places, result.train_curve.mean(axis=0), color=palette.TRAIN, dash="dash", width=2)
    panel.line(places, means, color=palette.VALIDATION, hover=formats.numbers(means))
    best = [result.best]
    panel.points(best, means[best], color=palette.INK, size=12, symbol="circle-open")
    return panel
