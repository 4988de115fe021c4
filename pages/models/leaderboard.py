"""Every model's scores, and what they show."""

import numpy as np
import pandas as pd
import streamlit as st

from core.workbench.compare import Comparison
from core.workbench.models import BASELINE
from core.workbench.scoring import SCORES
from core.workbench.splits import TEST
from core.workbench.verdict import Verdict, judge
from pages.models import words
from pages.models.bench import Chosen
from ui import formats, palette
from ui.grids import show_grid
from ui.language import tr
from ui.player.axes import STILL, Axis, span, text_width
from ui.player.mount import Pointer
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Tone


def show(chosen: Chosen) -> None:
    comparison, ranked = chosen.comparison, chosen.comparison.ranked(chosen.score)

    def choose(pointer: Pointer) -> dict[str, object]:
        return {"model": ranked[int(np.clip(round(pointer.y), 0, len(ranked) - 1))]}

    chosen.lesson.play(ranking_scene, comparison, chosen.score, chosen.name, on_pointer=choose)


def show_table_of(chosen: Chosen) -> None:
    st.subheader(tr("Every score"), anchor=False)
    table = chosen.lesson.cached(_table, chosen.comparison, chosen.score)
    show_grid(table, hide_index=True, height="content", row_height=28)
    note = tr(
        "Each is the mean over the folds, ± their standard deviation. A score that would divide "
        "by zero in a fold leaves that fold out."
    )
    st.text(formats.sentences(note, words.counted_classes(chosen.problem)))


def _table(comparison: Comparison, score: str) -> pd.DataFrame:
    rows = []
    for name in comparison.ranked(score):
        result, title = comparison.results[name], tr(comparison.problem.models[name].name)
        for model, part, folds in [
            (title, tr("Validation"), result.validation),
            ("", tr("Train"), result.train),
        ]:
            scores = {tr(SCORES[s].name): words.with_spread(s, folds[s]) for s in folds.columns}
            rows.append({tr("Model"): model, tr("Rows"): part, **scores})
    return pd.DataFrame(rows)


def ranking_scene(comparison: Comparison, score: str, chosen: str) -> Scene:
    problem, verdict = comparison.problem, judge(comparison, score)
    results, name = comparison.results, tr(SCORES[score].name)
    readouts = [
        Readout(
            tr(problem.models[model].name),
            words.with_spread(score, results[model].validation[score]),
            color,
            name,
        )
        for model, color in {verdict.best: palette.VALIDATION, BASELINE: palette.TRUTH}.items()
        if model in results
    ]
    folds = tr("in {count} folds", count=len(problem.folds))
    readouts += [
        Readout(tr("Rows compared on"), f"{(problem.parts >= 0).sum():,}", note=folds),
        Readout(
            tr("Rows kept for the test"),
            f"{(problem.parts == TEST).sum():,}",
            palette.TEST,
            tr("not used here"),
        ),
    ]
    text, tone = _verdict(comparison, verdict, score)
    caption = tr(
        "{score}: {meaning} Click a model to look into it.",
        score=name,
        meaning=tr(SCORES[score].meaning),
    )
    panel = _dots(comparison, score, chosen)
    return Scene([panel], readouts=readouts, verdict=text, tone=tone, caption=caption, height=350)


def _dots(comparison: Comparison, score: str, chosen: str) -> Panel:
    ranked, about = comparison.ranked(score), SCORES[score]
    held = pd.DataFrame([comparison.results[name].validation[score] for name in ranked])
    train = np.array([comparison.results[name].train[score].mean() for name in ranked])
    means, rows = held.mean(axis=1).to_numpy(), np.arange(len(ranked))
    guess = means[ranked.index(BASELINE)] if BASELINE in ranked else np.nan
    shown = np.concatenate([held.to_numpy().ravel(), train])
    # A model that has gone wild would squeeze the others into one dot.
    if np.isfinite(guess) and not about.share:
        reach = 3 * max(abs(guess), float(about.higher_is_better))
        shown = np.clip(shown, guess - reach, guess + reach)
    low, high = span(shown)
    titles = [tr(comparison.problem.models[name].name) for name in ranked]
    way = tr("higher is better") if about.higher_is_better else tr("lower is better")
    marks = {"tickformat": ".0%"} if about.share else {}
    x = Axis(f"{tr(about.name)} ({way})", (low, high), extra={"fixedrange": True, **marks})
    ends, ticks = (max(len(ranked), 5) - 0.5, -0.5), dict(zip(rows.tolist(), titles, strict=True))
    y = Axis("", ends, ticks=ticks, room=text_width(titles) + 14, extra=STILL)
    panel = Panel("", x, y, clicks="model")
    if chosen in ranked:
        at = ranked.index(chosen)
        panel.boxes(low, at - 0.48, high, at + 0.48, color=palette.tint(palette.VALIDATION, 0.13))
    panel.cursor(x=guess, color=palette.TRUTH, dash="dash", name=tr("Guessing"))
    green = palette.VALIDATION
    panel.segments(held.min(axis=1), rows, held.max(axis=1), rows, color=green, width=1)
    each = np.repeat(rows, held.shape[1])
    panel.points(held.to_numpy().ravel(), each, color=green, size=5, name=tr("One fold"))
    inside = np.clip(means, low, high)
    panel.points(inside, rows, color=green, size=13, outline=1, name=tr("Validation mean"))
    panel.points(train, rows, color=palette.TRAIN, size=10, symbol="diamond-open", name=tr("Train"))
    texts = [words.score(score, mean) for mean in means]
    panel.layout["margin"] = {"l": y.room, "r": text_width(texts) + 16, "t": 28, "b": 42}
    edge = np.full(len(rows), high)
    panel.labels(edge, rows, [f" {text}" for text in texts], at="middle right", cliponaxis=False)
    return panel


def _verdict(comparison: Comparison, verdict: Verdict, score: str) -> tuple[str, Tone]:
    models, means = comparison.problem.models, comparison.scores[score]
    if verdict.best == BASELINE or BASELINE not in means:
        return tr(
            "The baseline guesses without looking at any column. Models must beat it."
        ), "plain"
    values = {
        "model": tr(models[verdict.best].name),
        "score": tr(SCORES[score].name),
        "value": words.score(score, means[verdict.best]),
        "guess": words.score(score, means[BASELINE]),
    }
    if verdict.strength == "guessing":
        return tr(
            "These models are no better than guessing. {model} has {score} {value} against the "
            "baseline's {guess}, and luck can explain that.",
            **values,
        ), "bad"
    if verdict.strength == "unsure":
        return tr(
            "{model} leads with {score} {value} against the baseline's {guess}, but the folds "
            "disagree too much to be sure that it beats guessing. More rows would tell.",
            **values,
        ), "plain"
    if not verdict.gains:
        return tr(
            "The models have learned something, but {score} does not show it: {value}, where "
            "guessing gets {guess}. Rank by another score.",
            **values,
        ), "plain"
    text = tr("{model} does best: {score} {value}, where guessing gets {guess}.", **values)
    if verdict.too_good:
        doubt = tr("That is all but perfect: check that no columns add up to the answer.")
        return formats.sentences(text, doubt), "plain"
    if verdict.simpler:
        simpler = tr(models[verdict.simpler].name)
        text = formats.sentences(text, tr("{model} is simpler, and about as good.", model=simpler))
    return text, "good"
