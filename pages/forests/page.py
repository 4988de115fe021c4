"""Forests: many trees vote, make new columns, and find unusual rows."""

from core.classification.plane import Plane, likely_label, take_plane
from core.data import columns
from core.data.columns import Numbers
from core.data.dataset import Dataset
from core.trees import embedding, forest, isolation, routes
from core.trees.forest import Vote
from pages.forests import embedding_view, isolation_views, vote_views
from ui import plane_source, settings
from ui.grids import show_table
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_source import PlaneSource
from ui.player.mount import Pointer

EXPERIMENTS = {
    "many": {"trees": 100},
    "alike": {"view": "kinds", "data": "cancer", "wide": True, "trees": 100},
    "weights": {"view": "weights", "trees": 100},
    "rings": {"view": "embedding"},
    "outlier": {"view": "isolate"},
}
_SLOW_CELLS = 5000
_OF_THE_POINTS = ("point", "cuts")


def require_columns(data: Dataset) -> None:
    plane_source.require_plane(data)


def show(lesson: Lesson) -> None:
    samples = ["penguins", "iris", "wine", "cancer"]
    data = lesson.data({"simulated": tr("Simulated points")}, samples)
    views = {
        "forest": (tr("Grow a forest"), _grow),
        "kinds": (tr("Three kinds of forest"), _kinds),
        "weights": (tr("Weighted votes"), _weights),
        "embedding": (tr("Leaves as columns"), _embedding),
        "isolate": (tr("Isolate a point"), _isolate),
        "unusual": (tr("Unusual rows"), _unusual),
    }
    _, show_view = lesson.open_view(views)
    slow = isinstance(data, Dataset) and data.frame.size > _SLOW_CELLS
    with lesson.waiting(tr("Growing trees…"), slow=slow):
        show_view(lesson, data)


def _grow(lesson: Lesson, data: str | Dataset) -> None:
    source, method, depth = _plane(lesson, data), _method(lesson), _depth(lesson)
    vote = _vote(lesson, source.plane, method, depth, source.seed, weighted=_weighted(lesson))
    lesson.play(vote_views.forest_scene, source, vote)


def _kinds(lesson: Lesson, data: str | Dataset) -> None:
    if isinstance(data, Dataset) and lesson.side.toggle("wide", tr("Use more than two columns")):
        (plane, seed), frame = _wide(lesson, data), None
    else:
        source = _plane(lesson, data)
        plane, seed, frame = source.plane, source.seed, source.frame
    weighted, depth = _weighted(lesson), _depth(lesson)
    votes = {
        method: _vote(lesson, plane, method, depth, seed, weighted=weighted)
        for method in forest.METHODS
    }
    lesson.play(vote_views.kinds_scene, votes, frame)


def _weights(lesson: Lesson, data: str | Dataset) -> None:
    source, method, depth = _plane(lesson, data), _method(lesson), _depth(lesson)
    plain, weighted = (
        _vote(lesson, source.plane, method, depth, source.seed, weighted=weighted)
        for weighted in (False, True)
    )
    lesson.play(vote_views.weights_scene, plain, weighted)


def _embedding(lesson: Lesson, data: str | Dataset) -> None:
    if isinstance(data, str):
        source = plane_source.simulated(lesson, shape="rings", noise=0.15, resets=_OF_THE_POINTS)
    else:
        source = _plane(lesson, data)
    grid = source.frame.grid()
    embedded = lesson.cached(embedding.embed, source.plane, grid, seed=source.seed)
    lesson.play(embedding_view.embedding_scene, source, grid, embedded)


def _isolate(lesson: Lesson, data: str | Dataset) -> None:
    numbers, seed = _numbers(lesson, data, pair=True)
    unusual = lesson.cached(isolation.find_unusual, numbers, seed=seed)
    points, oddest, crowded = lesson.cached(isolation.rows_to_cut, numbers, unusual)
    lesson.report(unusual.notices)
    frame = isolation_views.frame_of(points, *numbers.names)
    asked, limits = settings.number("point", 0, len(points) - 1), (frame.x_range, frame.y_range)
    rows = oddest if asked is None else int(asked), crowded
    runs = tuple(lesson.cached(isolation.isolate, points, row, limits, seed=seed) for row in rows)

    def pick(pointer: Pointer) -> dict[str, int | None]:
        return {"point": routes.nearest(points, [pointer.x, pointer.y], limits), "cuts": None}

    total = len(numbers.rows)
    lesson.play(isolation_views.cuts_scene, points, frame, rows, runs, total, on_pointer=pick)


def _unusual(lesson: Lesson, data: str | Dataset) -> None:
    numbers, seed = _numbers(lesson, data, pair=False)
    unusual = lesson.cached(isolation.find_unusual, numbers, seed=seed)
    lesson.report(unusual.notices)
    lesson.play(isolation_views.unusual_scene, numbers, unusual)
    frame = data.frame if isinstance(data, Dataset) else None
    table = lesson.cached(isolation_views.unusual_table, numbers, unusual, frame)
    with lesson.stage:
        show_table(table, hide_index=True)
    lesson.download(tr("Download the unusual rows"), "unusual-rows.csv", lambda: table)


def _plane(lesson: Lesson, data: str | Dataset) -> PlaneSource:
    if isinstance(data, str):
        return plane_source.simulated(lesson, resets=_OF_THE_POINTS)
    return plane_source.tabled(lesson, data, most_rows=forest.MOST_ROWS, resets=_OF_THE_POINTS)


def _wide(lesson: Lesson, data: Dataset) -> tuple[Plane, int]:
    """Classes and any number of columns, and the seed."""
    labels, names = lesson.cached(plane_source.require_plane, data), list(data.frame.columns)
    likely = lesson.cached(likely_label, data, labels)
    label = lesson.side.pick("label", tr("Classes"), names, among=labels, default=likely)
    chosen, seed = _columns(lesson, data, label), lesson.side.seed(tr("Split the rows again"))
    most = forest.MOST_ROWS_OF_MANY_COLUMNS
    plane = lesson.cached(take_plane, data, chosen, label, seed=seed, most_rows=most)
    lesson.report(plane.notices)
    return plane, seed


def _numbers(lesson: Lesson, data: str | Dataset, *, pair: bool) -> tuple[Numbers, int]:
    """Rows without classes, in two columns or in any number, and the seed."""
    if isinstance(data, str):
        source = _plane(lesson, data)
        names = source.frame.x, source.frame.y
        return lesson.cached(isolation.unlabelled, source.plane, names), source.seed
    chosen = _pair(lesson, data) if pair else _columns(lesson, data)
    seed = lesson.side.seed(tr("Draw new cuts"), resets=_OF_THE_POINTS)
    return lesson.cached(columns.take_numbers, data, chosen), seed


def _pair(lesson: Lesson, data: Dataset) -> list[str]:
    likely = lesson.cached(isolation.likely_columns, data)
    return plane_source.pick_axes(lesson, data, likely, resets=_OF_THE_POINTS)


def _columns(lesson: Lesson, data: Dataset, label: str | None = None) -> list[str]:
    names = lesson.more.picks(
        "columns",
        tr("Columns to use"),
        list(data.frame.columns),
        among=[name for name in columns.number_columns(data) if name != label],
        default=isolation.likely_columns(data, besides=label),
        most=isolation.MOST_COLUMNS,
    )
    isolation.require_two(names)
    return names


def _method(lesson: Lesson) -> str:
    return lesson.side.choice(
        "method", tr("Kind of forest"), vote_views.method_names(), default="random"
    )


def _weighted(lesson: Lesson) -> bool:
    return lesson.side.toggle("weighted", tr("Weight votes by error"))


def _depth(lesson: Lesson) -> int | None:
    limits = {"none": tr("No limit")} | {str(depth): str(depth) for depth in (1, 2, 3, 5, 8)}
    chosen = lesson.more.choice("depth", tr("Tree depth"), limits)
    return None if chosen == "none" else int(chosen)


def _vote(
    lesson: Lesson, plane: Plane, method: str, depth: int | None, seed: int, *, weighted: bool
) -> Vote:
    grown = lesson.cached(forest.grow_forest, plane, method=method, max_depth=depth, seed=seed)
    return lesson.cached(forest.count_votes, plane, grown, weighted=weighted)
