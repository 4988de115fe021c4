"""The controls of the two k-means views."""

import numpy as np
import streamlit as st

from core.arrays import FloatArray
from core.data import columns
from core.data.dataset import Dataset
from core.unsupervised import cluster_table, kmeans
from core.unsupervised.cluster_table import Cloud
from pages.learning_types import cluster_drawing, elbow_view, steps_view
from ui import plane_source, settings
from ui.code_box import show_code
from ui.controls import MOST_SEED
from ui.grids import show_grid
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_source import pick_axes
from ui.player.mount import Pointer

_PLACED = ["centres"]
_SLOW_CELLS = 5000


def show_steps(lesson: Lesson, data: Dataset | None) -> None:
    table = data or _simulated(lesson)
    cloud = _cloud(lesson, table, _two_columns(lesson, data) if data else None)
    picture = lesson.cached(cluster_drawing.picture_cloud, cloud)
    k = lesson.side.slider(
        "k", tr("Clusters, k"), 1, kmeans.MOST_CLUSTERS, default=3, resets=[*_PLACED, "step"]
    )
    draw = int(settings.number("start", 0, MOST_SEED) or 0)
    again = {"start": (draw + 1) % MOST_SEED, "centres": None}
    lesson.side.button(tr("Start from other points"), again, icon=":material/shuffle:")
    start = lesson.cached(kmeans.random_start, cloud.points, k, seed=draw)
    # The URL holds shares of the axes, which tell nothing of a visitor's file.
    if len(placed := settings.numbers("centres", 0, 1) or []) == 2 * k:
        start = cloud.pca.prepare(picture.frame.grid().from_shares(placed))

    def place(pointer: Pointer) -> dict[str, object]:
        centres, at = list(cloud.flat(start)), np.array([pointer.x, pointer.y])
        if pointer.index is None:
            centres = [*centres, at][: kmeans.MOST_CLUSTERS]
        elif pointer.index in range(k) and pointer.dragged:
            centres[pointer.index] = at
        elif pointer.index in range(k) and k > 1:
            del centres[pointer.index]
        return {"k": len(centres), "centres": picture.frame.grid().to_shares(centres)}

    steps = lesson.cached(kmeans.run_kmeans, cloud.points, start)
    best = lesson.cached(kmeans.best_clustering, cloud.points, k)
    lesson.play(steps_view.steps_scene, picture, steps, best.inertia, on_pointer=place)
    _download(lesson, tr("Download each row's final cluster"), table, cloud, steps.centres[-1])
    show_code(lesson, kmeans.run_kmeans, kmeans.nearest)


def show_elbow(lesson: Lesson, data: Dataset | None) -> None:
    table = data or _simulated(lesson)
    cloud = _cloud(lesson, table, _many_columns(lesson, data) if data else None)
    picture = lesson.cached(cluster_drawing.picture_cloud, cloud)
    with lesson.waiting(
        tr("Trying each number of clusters…"), slow=cloud.points.size > _SLOW_CELLS
    ):
        elbow = lesson.cached(kmeans.find_elbow, cloud.points)
    k = int(lesson.play(elbow_view.elbow_scene, picture, elbow) or 1)
    fit, headings = elbow.fits[k - 1], [tr("Cluster"), tr("Points in it")]
    _download(lesson, tr("Download each row's cluster at k = {k}", k=k), table, cloud, fit.centres)
    with lesson.stage:
        st.caption(tr("Each cluster's centre, in the columns' own units:"))
        show_grid(lesson.cached(cluster_table.centres_table, cloud, fit, headings), hide_index=True)


def _simulated(lesson: Lesson) -> Dataset:
    source = plane_source.simulated(lesson, shape="three", noise=0.25, resets=_PLACED)
    names = [source.frame.x, source.frame.y]
    return lesson.cached(cluster_table.without_labels, source.plane, names)


def _two_columns(lesson: Lesson, data: Dataset) -> list[str]:
    likely = lesson.cached(cluster_table.likely_features, data)
    return pick_axes(lesson, data, likely, resets=_PLACED)


def _many_columns(lesson: Lesson, data: Dataset) -> list[str]:
    return lesson.side.picks(
        "columns",
        tr("Columns to cluster by"),
        list(data.frame.columns),
        default=lesson.cached(cluster_table.likely_features, data),
        among=columns.number_columns(data),
        most=cluster_table.MOST_COLUMNS,
        resets=["clusters"],
    )


def _cloud(lesson: Lesson, table: Dataset, names: list[str] | None) -> Cloud:
    """Without `names`, every column as it is: simulated ones share a unit."""
    standardize = names is not None and lesson.side.toggle(
        "standardize",
        tr("Standardise the columns"),
        default=True,
        help=tr("Divide each column by its standard deviation, so that its unit does not count."),
    )
    names = list(table.frame.columns) if names is None else names
    cloud = lesson.cached(cluster_table.take_cloud, table, names, standardize=standardize)
    lesson.report(cloud.notices)
    return cloud


def _download(
    lesson: Lesson, label: str, table: Dataset, cloud: Cloud, centres: FloatArray
) -> None:
    lesson.download(
        label,
        "clusters.csv",
        lambda: cluster_table.clustered_table(table, cloud, centres, tr("Cluster")),
    )
