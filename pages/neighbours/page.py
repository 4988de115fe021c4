"""Nearest neighbours: how many to ask, how to measure nearness, and how to find them."""

from core.arrays import FloatArray
from core.data.dataset import Dataset
from core.neighbours import dimensions, kd_tree, study, vote
from pages.neighbours import dimension_view, k_view, scaling_view, search_view, vote_view
from ui import curve_source, plane_source, settings
from ui.code_box import show_code
from ui.curve_source import EDITS
from ui.language import tr
from ui.lesson import Lesson
from ui.plane_panels import MOST_DRAWN
from ui.plane_source import PlaneSource
from ui.player.mount import PointerHandler

EXPERIMENTS = {
    "memory": {"k": 1},
    "everyone": {"k": 200},
    "weights": {"k": 200, "weighted": True},
    "units": {"view": "scaling", "factor": 100},
    "shortcut": {"view": "search", "size": 500},
    "curse": {"view": "dimensions", "dimensions": 20},
}
_SLOW_ROWS = 5000


def require_columns(data: Dataset) -> None:
    plane_source.require_plane(data)


def show(lesson: Lesson) -> None:
    data = lesson.data({"simulated": tr("Simulated points")}, ["penguins", "wine", "cancer"])
    views = {
        "map": (tr("Choose k"), _map),
        "vote": (tr("Watch a vote"), _vote),
        "curve": (tr("Predict a number"), _curve),
        "scaling": (tr("Units and scaling"), _scaling),
        "search": (tr("KD-tree search"), _search),
        "dimensions": (tr("Many dimensions"), _dimensions),
    }
    _, show_view = lesson.open_view(views)
    table = None if isinstance(data, str) else data
    slow = table is not None and len(table.frame) > _SLOW_ROWS
    with lesson.waiting(tr("Finding the neighbours…"), slow=slow):
        show_view(lesson, table)


def _map(lesson: Lesson, table: Dataset | None) -> None:
    source = _plane(lesson, table)
    weighted, scaled = _weighted(lesson), _scaled(lesson)
    lesson.play(k_view.map_scene, source.plane, source.frame, weighted=weighted, scaled=scaled)


def _vote(lesson: Lesson, table: Dataset | None) -> None:
    source = _plane(lesson, table, few=True)
    query, move = _query(source)
    lesson.play(
        vote_view.vote_scene,
        source.plane,
        source.frame,
        query,
        weighted=_weighted(lesson),
        scaled=_scaled(lesson),
        on_pointer=move,
    )
    show_code(lesson, vote.take_vote)


def _curve(lesson: Lesson, table: Dataset | None) -> None:
    source = (
        curve_source.tabled(lesson, table) if table else curve_source.simulated(lesson, size=50)
    )
    points, notices = lesson.cached(study.limit_points, source.points, seed=source.seed)
    lesson.report(notices)
    lesson.play(
        k_view.curve_scene, points, source.frame, weighted=_weighted(lesson), on_pointer=source.edit
    )


def _scaling(lesson: Lesson, table: Dataset | None) -> None:
    source = _plane(lesson, table)
    k = _count(lesson, "voters", len(source.plane.train[0]), most=25, default=7)
    lesson.play(
        scaling_view.scaling_scene, source.plane, source.frame, k=k, weighted=_weighted(lesson)
    )


def _search(lesson: Lesson, table: Dataset | None) -> None:
    source = _plane(lesson, table, few=True)
    query, move = _query(source)
    lesson.play(
        search_view.search_scene,
        source.plane,
        source.frame,
        query,
        k=_count(lesson, "find", len(source.plane.train[0])),
        scaled=_scaled(lesson),
        on_pointer=move,
    )
    show_code(lesson, kd_tree.search_tree, kd_tree.build_tree)


def _dimensions(lesson: Lesson, table: Dataset | None) -> None:
    side = lesson.side
    if table:
        seed = side.seed(tr("Split the rows again"), resets=EDITS)
        cloud = lesson.cached(dimensions.table_cloud, table, seed=seed)
    else:
        sizes = [100, 200, 500, 1000, 2000, dimensions.MOST_POINTS]
        size = side.steps("points", tr("Training points"), sizes, default=1000)
        seed = side.seed(tr("Draw new points"), resets=EDITS)
        cloud = lesson.cached(dimensions.random_cloud, size, seed=seed)
    lesson.report(cloud.notices)
    k = _count(lesson, "find", len(cloud.points))
    lesson.play(dimension_view.dimension_scene, cloud, k=k, seed=seed)


def _plane(lesson: Lesson, table: Dataset | None, *, few: bool = False) -> PlaneSource:
    """With `few`, every point is drawn, and one query's neighbours can be told apart."""
    size, most_rows = (50, MOST_DRAWN) if few else (200, study.MOST_ROWS)
    # The curve's points share `size` and `seed` with these, so its edits go when they change.
    if table:
        return plane_source.tabled(lesson, table, most_rows=most_rows, resets=EDITS)
    return plane_source.simulated(lesson, size=size, noise=0.35, resets=EDITS)


def _query(source: PlaneSource) -> tuple[FloatArray, PointerHandler]:
    """Where the query stands, and the handler that moves it."""
    grid = source.frame.grid()
    query = vote.place_query(source.plane, grid, settings.numbers("query", 0, 1))
    return query, lambda pointer: {"query": grid.to_shares([pointer.x, pointer.y])}


def _count(lesson: Lesson, setting: str, rows: int, *, most: int = 10, default: int = 3) -> int:
    """k as a control, for the views that sweep something else."""
    top = min(most, rows)
    return lesson.side.slider(setting, tr("Neighbours, k"), 1, top, default=min(default, top))


def _weighted(lesson: Lesson) -> bool:
    about = tr("Each neighbour counts in proportion to 1 / its distance.")
    return lesson.side.toggle("weighted", tr("Weight by distance"), help=about)


def _scaled(lesson: Lesson) -> bool:
    about = tr("Divide each column by its standard deviation, so that its unit does not matter.")
    return lesson.side.toggle("scaled", tr("Standardise both columns"), default=True, help=about)
