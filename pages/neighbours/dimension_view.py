"""The sweep over the number of columns: the tree's work, and how alike the distances become."""

from core.neighbours.dimensions import EDGES, Cloud, DimensionStudy, random_cloud, study_dimensions
from pages.neighbours import drawing
from ui import formats, palette
from ui.language import tr
from ui.player.axes import shortened
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

OPENING_DIMENSIONS = 10
_LITTLE_WORK, _NEARLY_ALL = 0.25, 0.8


def dimension_scene(cloud: Cloud, *, k: int, seed: int) -> Scene:
    study, (size, width) = study_dimensions(cloud, k=k), cloud.points.shape
    counts, title = study.dimensions, tr("Dimensions (columns)")
    y = drawing.share_axis(tr("Share of all distances computed"))
    work = Panel(tr("Work for one query"), drawing.count_axis(title, counts), y)
    work.cursor(y=1, color=palette.GREY, dash="dot", name=tr("Brute force"))
    work.line(counts, study.work, color=palette.BLUE, name=tr("KD-tree"))
    if cloud.names:
        even = study_dimensions(random_cloud(size, seed=seed, dimensions=width), k=k)
        name = tr("On random points")
        work.line(counts, even.work, color=palette.ORANGE, dash="dash", name=name)
    work.cursor(x=Each(counts))
    start = min(OPENING_DIMENSIONS, width) - 1
    verdicts, tones = zip(*(_verdict(study, at) for at in range(len(counts))), strict=True)
    measured = [formats.count(count) for count in study.measured]
    nearest = [formats.percent(ratio, 0) for ratio in study.nearest]
    queries = tr("mean of {count} queries", count=len(cloud.queries))
    return Scene(
        [work, _distance_panel(study)],
        Sweep("dimensions", title, counts.tolist(), [str(count) for count in counts], start),
        readouts=[
            Readout(tr("Distances computed"), measured, palette.BLUE, queries),
            Readout(tr("Brute force"), formats.count(size), palette.GREY, tr("every point")),
            Readout(tr("Nearest point"), nearest, palette.RED, tr("of the farthest's distance")),
        ],
        verdict=verdicts,
        tone=tones,
        caption=[_caption(cloud, count) for count in counts],
    )


def _distance_panel(study: DimensionStudy) -> Panel:
    x = drawing.share_axis(tr("Distance from the query, as a share of the farthest"), margin=0.02)
    y = drawing.share_axis(tr("Share of the points"), study.spread.max())
    panel = Panel(tr("How far away the points are"), x, y)
    panel.boxes(EDGES[:-1], 0, EDGES[1:], Each(study.spread), color=palette.tint(palette.GREY, 0.6))
    panel.cursor(x=Each(study.nearest), color=palette.RED, width=2.5, name=tr("Nearest point"))
    return panel


def _caption(cloud: Cloud, count: int) -> str:
    if not cloud.names:
        return tr("The points lie at random in a cube, with one column for each dimension.")
    return tr(
        "The table's columns of numbers join one by one, standardised. The latest is {name}.",
        name=shortened(cloud.names[count - 1], 40),
    )


def _verdict(study: DimensionStudy, at: int) -> tuple[str, Tone]:
    work = study.work[at]
    values = {"d": study.dimensions[at], "work": formats.percent(work)}
    if work <= _LITTLE_WORK:
        return tr(
            "In {d}-D the tree rules out most points: it computes only {work} of the distances.",
            **values,
        ), "good"
    if work < _NEARLY_ALL:
        return tr(
            "In {d}-D the saving is modest: the tree computes {work} of the distances.", **values
        ), "plain"
    return tr(
        "In {d}-D the saving is all but gone: the circle reaches into nearly every box, and the "
        "tree computes {work} of the distances.",
        **values,
    ), "bad"
