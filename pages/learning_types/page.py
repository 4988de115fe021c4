"""Kinds of learning: fewer and fewer labels, clusters, rules, and the map of the field."""

from contextlib import suppress

from core.data.dataset import Dataset
from core.errors import InputError
from core.unsupervised import basket_layouts, cluster_table, label_shares
from pages.learning_types import clustering, field_map, labels_view, mining
from ui import plane_source, settings
from ui.language import tr
from ui.lesson import Lesson

EXPERIMENTS = {
    "two-labels": {"shape": "rings", "share": 0.67},
    "gaps": {"shape": "corners", "share": 0.67},
    "stuck": {
        "view": "steps",
        "shape": "corners",
        "k": 4,
        "centres": [0.1, 0.9, 0.3, 0.7, 0.9, 0.5, 0.3, 0.3],
    },
    "tea": {"view": "rules", "order": "lowest"},
}
_NEEDS = {
    "labels": plane_source.require_plane,
    "steps": cluster_table.likely_features,
    "rules": basket_layouts.find_layouts,
}


def require_columns(data: Dataset) -> None:
    _opening_view(data)


def _opening_view(data: Dataset) -> str:
    """The first view that the table suits. A list of baskets has no points to label."""
    for view, require in _NEEDS.items():
        with suppress(InputError):
            require(data)
            return view
    raise InputError(
        "This lesson needs two columns of numbers, two columns of classes, or a column of items "
        "such as “tea, jam”."
    )


def show(lesson: Lesson) -> None:
    data, asked = _data(lesson), settings.text("view")
    if asked is None and isinstance(data, Dataset):
        opening = lesson.cached(_opening_view, data)
        settings.write({"view": None if opening == "labels" else opening})
    views = {
        "labels": tr("From all labels to none"),
        "steps": tr("k-means step by step"),
        "elbow": tr("How many clusters?"),
        "rules": tr("Association rules"),
        "map": tr("Map of the field"),
    }
    match lesson.tabs(views):
        case "labels":
            _labels(lesson, data)
        case "steps":
            clustering.show_steps(lesson, data)
        case "elbow":
            clustering.show_elbow(lesson, data)
        case "rules":
            mining.show_rules(lesson, data)
        case "map":
            field_map.show_map(lesson, views)


def _data(lesson: Lesson) -> Dataset | None:
    """The table, or None for simulated data and for the map, which needs none."""
    match settings.text("view"):
        case "map":
            return None
        case "rules":
            data = lesson.data({"simulated": tr("Simulated baskets")}, ["penguins"])
        case _:
            data = lesson.data({"simulated": tr("Simulated points")}, ["penguins", "iris", "wine"])
    return None if isinstance(data, str) else data


def _labels(lesson: Lesson, data: Dataset | None) -> None:
    if data:
        source = plane_source.tabled(lesson, data, most_rows=label_shares.MOST_ROWS)
    else:
        source = plane_source.simulated(lesson, size=300, noise=0.1)
    links = lesson.more.slider(
        "links",
        tr("Neighbours that each point links to"),
        2,
        30,
        default=label_shares.LINKS,
        help=tr("Labels spread along these links."),
    )
    plane, frame = source.plane, source.frame
    grid = frame.grid(labels_view.SIDE)
    study = lesson.cached(label_shares.study_labels, plane, grid, links=links, seed=source.seed)
    lesson.play(labels_view.labels_scene, plane, study, frame)
