"""The controls that say which scores the lesson looks at."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from core.data import columns
from core.data.dataset import Dataset
from core.evaluation import score_columns, scores
from pages.roc.panels import Source, is_positive_column
from ui import settings
from ui.controls import Controls
from ui.language import tr
from ui.lesson import Lesson
from ui.player.mount import Pointer

MOST_RIVALS = 4


def read(lesson: Lesson, data: str | Dataset, *, rivals: bool) -> tuple[Source, ...]:
    """The scores, and with `rivals` those to compare them with, all on the same rows."""
    if isinstance(data, Dataset):
        return _from_table(lesson, data, rivals)
    found = _listed(lesson) if data == "twenty" else _simulated(lesson, rivals)
    return found if rivals else found[:1]


def drag(event: Pointer) -> Mapping[str, object]:
    """The settings that put a listed sample where it was dragged."""
    if not event.dragged or event.index is None:
        return {}
    side = is_positive_column(event.x)
    return _settings(_list().moved(event.index, score=event.y, is_positive=side))


def _list() -> scores.Listed:
    return scores.listed_or_twenty(settings.numbers("scores", 0, 1), settings.numbers("labels"))


def _settings(listed: scores.Listed) -> dict[str, object]:
    return {
        "scores": None if listed.scores == scores.TWENTY.scores else listed.scores,
        "labels": None if listed.labels == scores.TWENTY.labels else listed.labels,
    }


def _typed(table: pd.DataFrame) -> Mapping[str, object]:
    table = table.dropna(subset="score")
    labels = table["positive"].isin([True])
    return _settings(scores.Listed(tuple(map(float, table["score"])), tuple(labels)))


def _listed(lesson: Lesson) -> tuple[Source, ...]:
    listed, side = _list(), lesson.side
    lesson.credit(tr("From Fawcett 2006. A high score says “probably positive”."))
    config = {
        "score": st.column_config.NumberColumn(
            tr("Its score"), width=96, min_value=0.0, max_value=1.0, default=0.5, format="plain"
        ),
        "positive": st.column_config.CheckboxColumn(tr("Positive"), width=92, default=False),
    }
    Controls(side.place.expander(tr("Type the samples"), type="compact")).editor(
        "samples",
        pd.DataFrame({"score": listed.scores, "positive": listed.labels}),
        _typed,
        column_config=config,
        num_rows="dynamic",
        hide_index=True,
    )
    if listed != scores.TWENTY:
        side.button(tr("Restore the twenty"), _settings(scores.TWENTY), icon=":material/undo:")
    names = tr("Model's score"), tr("Rounded to 0.1"), tr("Score squared")
    analyses = lesson.cached(scores.analyse_listed, listed)
    return tuple(Source(*pair, editable=True) for pair in zip(analyses, names, strict=True))


def _simulated(lesson: Lesson, rivals: bool) -> tuple[Source, ...]:
    side, resets = lesson.side, ["threshold", "counted"]
    meaning = tr("How far apart the model sees the two classes, in standard deviations.")
    label = tr("Class separation")
    gaps = [
        side.slider(
            "separation", label, 0.0, 5.0, default=1.5, step=0.1, resets=resets, help=meaning
        )
    ]
    if rivals:
        label = tr("Class separation for model B")
        gaps.append(side.slider("rival", label, 0.0, 5.0, default=1.2, step=0.1, help=meaning))
    shares, sizes = [1, 2, 5, 10, 20, 30, 50, 70, 90], [20, 50, 100, 200, 1000, 10_000]
    share = side.steps("share", tr("Positives, %"), shares, default=30, resets=resets)
    size = side.steps("size", tr("Number of samples"), sizes, default=1000, resets=resets)
    seed = side.seed(tr("Draw new scores"))
    analyses = lesson.cached(scores.simulate_scores, gaps, share=share / 100, size=size, seed=seed)
    names = [tr("Model A"), tr("Model B")] if rivals else [tr("Model's score")]
    return tuple(map(Source, analyses, names))


def _from_table(lesson: Lesson, data: Dataset, rivals: bool) -> tuple[Source, ...]:
    side, names, resets = lesson.side, list(data.frame.columns), ["threshold", "counted"]
    labels = lesson.cached(columns.class_columns, data)
    label = side.pick(
        "label",
        tr("True class"),
        names,
        among=labels,
        default=score_columns.likely_label(data, labels),
        resets=["positive", *resets],
    )
    classes = lesson.cached(columns.take_classes, data, label)
    likely = classes.levels[lesson.cached(columns.likely_positive, classes)]
    level = side.pick(
        "positive", tr("Positive class"), classes.levels, default=likely, resets=resets
    )
    if len(classes.levels) > 2:
        others = len(classes.levels) - 1
        side.place.caption(tr("The other {count} classes count as negative.", count=others))
    positive = classes.levels.index(level)
    ranked = lesson.cached(score_columns.likely_scores, data, label, classes, positive)
    chosen = [
        side.pick(
            "score", tr("Score column"), names, among=ranked, default=ranked[0], resets=resets
        )
    ]
    if rivals:
        chosen += side.picks(
            "rivals",
            tr("Compare it with"),
            names,
            among=[name for name in ranked if name not in chosen],
            default=score_columns.likely_rivals(ranked, chosen[0]),
            most=MOST_RIVALS,
        )
    analyses = lesson.cached(score_columns.analyse_columns, data, chosen, classes, positive)
    return tuple(map(Source, analyses, chosen))
