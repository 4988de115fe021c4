"""The sweep over the share of points that have a label."""

import numpy as np

from core.arrays import FloatArray, IntArray
from core.classification.plane import Plane
from core.unsupervised.label_shares import LabelStudy
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame, draw_class
from ui.player import pictures
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep, Tone

SIDE = 128
_MOST_DRAWN = 500
_TONES: dict[int, Tone] = {1: "good", 0: "plain", -1: "bad"}


def labels_scene(plane: Plane, study: LabelStudy, frame: PlaneFrame) -> Scene:
    counts, rows, kinds = np.append(study.counts, 0), len(study.points), len(plane.levels)
    shares = counts / rows
    texts = [formats.percent(share, 1 if 0 < share < 0.1 else 0) for share in shares]
    start = len(study.counts) - 1  # one label of each class
    sweep = Sweep("share", tr("Share with a label"), (100 * shares).round(2), texts, start)

    # Clusters are not classes, so they take the colours that come after those of the classes.
    clusters = (study.clustering.maps + kinds) % len(palette.SERIES)
    every = frame.panel(tr("Learning from every point"), size=1.35)
    _draw_maps(every, np.vstack([study.spreading.maps, clusters]))
    x, y = study.points[:_MOST_DRAWN].T
    every.points(x, y, color=palette.GREY, size=5, name=tr("No label"))
    _draw_labelled(every, plane, study, counts, size=14, legend=True)
    names = [tr("Cluster {number}", number=at + 1) for at in range(len(study.centres))]
    shown = Each([[""] * len(names)] * len(study.counts) + [names])
    every.labels(study.centres[:, 0], study.centres[:, 1], shown, size=16)

    only = frame.panel(tr("Learning from the labelled points alone"))
    _draw_maps(only, np.vstack([study.supervised.maps, np.full_like(clusters, -1)]))
    _draw_labelled(only, plane, study, counts, size=10, legend=False)

    caption = tr(
        "A shade is the answer that a new point would get there. Accuracy is measured on {tests:,} "
        "other points.",
        tests=int(plane.is_test.sum()),
    )
    return Scene(
        [every, [only, _accuracy_panel(study, texts)]],
        sweep,
        readouts=_readouts(study),
        verdict=[_verdict(study, stop) for stop in range(len(counts))],
        tone=[_TONES[lead] for lead in [*study.lead, 0]],
        caption=formats.sentences(caption, formats.sample_note(_MOST_DRAWN, rows)),
    )


def _draw_maps(panel: Panel, maps: IntArray) -> None:
    """A cell of -1 stays blank."""
    inks = [(palette.GREY, 0.0), *((color, 0.2) for color in palette.SERIES)]
    panel.backdrop(pictures.indexed(maps.reshape(-1, SIDE, SIDE) + 1, inks))


def _draw_labelled(
    panel: Panel, plane: Plane, study: LabelStudy, counts: IntArray, *, size: int, legend: bool
) -> None:
    sizes = Each(np.where(counts > 40, 0.6 * size, size).round())
    for place, level in enumerate(plane.levels):
        rows = np.flatnonzero(study.classes[:_MOST_DRAWN] == place)
        # A first point that is not drawn keeps the class in the legend when it has no label left.
        x, y = np.vstack([[np.nan, np.nan], study.points[rows]]).T
        end = np.searchsorted(rows, counts) + 1
        name = shortened(level) if legend else None
        draw_class(
            panel, Part(x, end=end), Part(y, end=end), place, size=sizes, outline=1, name=name
        )


def _accuracy_panel(study: LabelStudy, texts: list[str]) -> Panel:
    stops = np.arange(len(texts))
    ticks = {float(stop): texts[stop] for stop in np.linspace(0, stops[-1], 6).astype(int)}
    only, spread, none = (
        100 * learner.accuracy for learner in (study.supervised, study.spreading, study.clustering)
    )
    x = Axis(tr("Share with a label"), span(stops), ticks=ticks)
    y = Axis(tr("Accuracy, %"), span(only, spread, none, [100], margin=0.1))
    panel = Panel(tr("Accuracy as the labels run out"), x, y, tall=0.95)
    panel.line(stops[:-1], only, color=palette.INK, width=2, dash="dot", name=tr("Supervised"))
    panel.line(stops[:-1], spread, color=palette.FIT, name=tr("Semi-supervised"))
    panel.points(stops[-1:], none, color=palette.GREEN, size=10, name=tr("Unsupervised"))
    panel.cursor(x=Each(stops))
    return panel


def _readouts(study: LabelStudy) -> list[Readout]:
    def scored(label: str, accuracy: FloatArray, color: str, note: str) -> Readout:
        notes = [note] * len(accuracy) + [tr("no label to learn from")]
        return Readout(label, [formats.percent(a) for a in [*accuracy, None]], color, notes)

    only, spread = study.supervised.accuracy, study.spreading.accuracy
    return [
        Readout(
            tr("Labelled points"),
            [f"{count:,}" for count in [*study.counts, 0]],
            note=tr("of {rows:,} training points", rows=len(study.points)),
        ),
        scored(tr("Supervised"), only, palette.INK, tr("accuracy of the nearest label")),
        scored(tr("Semi-supervised"), spread, palette.FIT, tr("accuracy of label spreading")),
        Readout(
            tr("Unsupervised"),
            formats.percent(study.clustering.accuracy[0]),
            palette.GREEN,
            tr("k-means clusters, best matched to classes"),
        ),
    ]


def _verdict(study: LabelStudy, stop: int) -> str:
    if stop == len(study.counts):
        return tr(
            "Unsupervised: with no labels, k-means can find groups but cannot name them. Matched "
            "to the classes afterwards, they get {accuracy} right.",
            accuracy=formats.percent(study.clustering.accuracy[0]),
        )
    values = {
        "count": int(study.counts[stop]),
        "only": formats.percent(study.supervised.accuracy[stop]),
        "spread": formats.percent(study.spreading.accuracy[stop]),
    }
    if stop == 0:
        return tr(
            "Supervised: all {count:,} points have a label, and copying the nearest one gets "
            "{only} of new points right.",
            **values,
        )
    if study.lead[stop] > 0:
        return tr(
            "Semi-supervised: {count:,} labels alone get {only} right. Spread along the unlabelled "
            "points, they get {spread}.",
            **values,
        )
    if study.lead[stop] < 0:
        return tr(
            "Semi-supervised, but misled: {count:,} labels alone get {only} right, and spreading "
            "them only {spread}. They leak into another class.",
            **values,
        )
    return tr(
        "Semi-supervised, with no clear gain: {count:,} labels alone get {only} right, and "
        "spreading them gets {spread}.",
        **values,
    )
