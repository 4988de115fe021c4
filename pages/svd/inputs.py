"""The controls that give a matrix: a picture or a table, four numbers, or ratings."""

from contextlib import AbstractContextManager

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.arrays import FloatArray
from core.data.dataset import Dataset
from core.decomposition import pca_table, svd_pictures, svd_ratings, svd_table
from core.decomposition.svd_table import Matrix
from pages.svd import upload
from ui import settings
from ui.column_choice import choose_columns
from ui.controls import Controls
from ui.language import tr
from ui.lesson import Lesson

_SLOW_CELLS = 1_000_000
_RANKS = ("rank", "kept", "component")


def waiting(lesson: Lesson, cells: int) -> AbstractContextManager[object]:
    return lesson.waiting(tr("Taking the matrix apart…"), slow=cells >= _SLOW_CELLS)


def matrix(lesson: Lesson) -> Matrix | None:
    """The chosen picture or table, or None while the visitor has yet to bring a picture."""
    made = {"photo": tr("A photograph"), "cloth": tr("Checked cloth"), "picture": tr("My picture")}
    data = lesson.data(made, ["wine", "cancer", "digits"])
    chosen: Matrix | None
    if isinstance(data, Dataset):
        chosen = _table(lesson, data)
    elif data == "picture":
        chosen = upload.my_picture(lesson)
    elif data == "cloth":
        tilt = lesson.side.slider("tilt", tr("Tilt of the cloth, °"), 0, 45, default=0)
        chosen = lesson.cached(svd_pictures.cloth, tilt)
    else:
        lesson.credit(
            tr("Photograph by danielbuechele, CC BY 2.0; scikit-learn's copy, made small and grey.")
        )
        chosen = lesson.cached(svd_pictures.photograph)
    lesson.report(chosen.notices if chosen else ())
    return chosen


def _table(lesson: Lesson, data: Dataset) -> Matrix:
    plan = lesson.cached(pca_table.plan_columns, data)
    likely = [name for name in plan.numbers if name not in plan.left_out]
    used = choose_columns(
        lesson, data, plan, default=likely, most=svd_table.MOST_COLUMNS, resets=_RANKS
    )
    with waiting(lesson, len(data.frame) * len(used)):
        return lesson.cached(svd_table.table_matrix, data, used)


def two_by_two(lesson: Lesson) -> FloatArray:
    examples = {
        "general": (tr("An everyday matrix"), (1.5, 1.0, 0.2, 0.7)),
        "symmetric": (tr("A symmetric matrix"), (1.5, 0.5, 0.5, 1.0)),
        "shear": (tr("A shear"), (1.0, 1.0, 0.0, 1.0)),
        "turning": (tr("A turn with a stretch"), (0.5, -1.5, 1.0, 0.5)),
        "mirror": (tr("A mirror with a stretch"), (0.5, 1.5, 1.0, 0.0)),
        "flat": (tr("A matrix of rank 1"), (1.0, 1.0, 0.5, 0.5)),
    }
    labels = {name: label for name, (label, _) in examples.items()}
    chosen = lesson.side.choice("matrix", tr("Start from"), labels, resets=list("abcd"))
    lesson.side.place.caption(tr("The matrix A sends (x, y) to (ax + by, cx + dy)."))
    places = [*lesson.side.place.columns(2), *lesson.side.place.columns(2)]
    cells = [
        Controls(place).number(name, name, -5.0, 5.0, default=start, step=0.1)
        for name, place, start in zip("abcd", places, examples[chosen][1], strict=True)
    ]
    return np.reshape(cells, (2, 2)).round(6)


def ratings(lesson: Lesson, place: DeltaGenerator) -> tuple[FloatArray, list[str], list[str]]:
    """The table to type in, with the names of its viewers and its films."""
    low, high = svd_ratings.LOWEST, svd_ratings.HIGHEST
    cells = svd_ratings.ratings_from(settings.numbers("ratings", 0, high))
    viewers = [tr("Viewer {n}", n=at + 1) for at in range(len(cells))]
    films = [tr("Mars"), tr("Robot"), tr("Alien"), tr("Roses"), tr("Cupid"), tr("Waltz")]

    def typed(edited: pd.DataFrame) -> dict[str, object]:
        stars = [0 if pd.isna(cell) else round(cell) for cell in edited.to_numpy().flat]
        return {"ratings": stars, "round": None}

    place.markdown(tr("**Stars given to six films**"))
    column = st.column_config.NumberColumn(min_value=low, max_value=high, step=1, width=66)
    config = dict.fromkeys(films, column) | {"_index": st.column_config.Column("", width=72)}
    Controls(place).editor(
        "ratings",
        pd.DataFrame(cells, viewers, films),
        typed,
        column_config=config,
        disabled=["_index"],
        placeholder="?",
    )
    place.caption(tr("Type 1 to 5 in any cell, or press Delete to make a gap."))
    lesson.side.button(tr("Restore the ratings"), {"ratings": None, "round": None})
    return cells, viewers, films
