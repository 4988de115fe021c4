"""The sweep over the number of clusters."""

import numpy as np

from core.unsupervised import kmeans
from core.unsupervised.kmeans import Elbow
from pages.learning_types.cluster_drawing import Picture
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, span
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep


def elbow_scene(picture: Picture, elbow: Elbow) -> Scene:
    fits, ks = elbow.fits, range(1, len(elbow.fits) + 1)
    points = picture.panel(tr("Points and centres"))
    picture.draw_points(points, np.array([fit.clusters for fit in fits]))
    picture.draw_centres(points, [fit.centres for fit in fits])

    inertias = [fit.inertia for fit in fits]
    x = Axis(tr("Clusters, k"), span(ks), extra={"dtick": 1})
    curve = Panel(tr("The elbow plot"), x, Axis(tr("Inertia"), span(inertias, [0])))
    curve.line(ks, inertias, color=palette.FIT, mode="lines+markers")
    bend = tr("elbow") if elbow.sharp else tr("slight bend")
    curve.labels([elbow.k], [inertias[elbow.k - 1]], [f"  {bend}"], at="top right", size=14)
    curve.cursor(x=Each(ks))

    caption = [tr("Each k shows the best of {count} starts.", count=kmeans.STARTS)]
    if (count := len(picture.cloud.numbers.names)) > 2:
        flattened = tr(
            "The clusters use all {count} columns, and the picture flattens them to two.",
            count=count,
        )
        caption.append(flattened)
    return Scene(
        [points, curve],
        Sweep("clusters", tr("Clusters, k"), ks, [str(k) for k in ks], elbow.k - 1),
        readouts=[
            Readout(
                tr("Inertia"),
                formats.numbers(inertias),
                palette.FIT,
                tr("sum of squared distances to the centres"),
            ),
            Readout(
                tr("Inertia left"),
                [formats.percent(share) for share in elbow.left],
                note=tr("of that with one cluster"),
            ),
            Readout(tr("Points in the smallest cluster"), [f"{fit.sizes.min():,}" for fit in fits]),
            Readout(tr("The curve bends most at"), f"k = {elbow.k}", note=bend),
        ],
        verdict=[_verdict(elbow, k) for k in ks],
        tone=["good" if elbow.sharp and k == elbow.k else "plain" for k in ks],
        caption=formats.sentences(*caption, picture.sample_note),
    )


def _verdict(elbow: Elbow, k: int) -> str:
    cuts = [formats.percent(cut, 0) for cut in elbow.cuts]  # of clusters 2, 3, …
    if k == 1:
        return tr(
            "One cluster holds every point. A second would cut the inertia by {cut}.", cut=cuts[0]
        )
    values = {"k": k, "elbow": elbow.k, "cut": cuts[k - 2]}
    if not elbow.sharp:
        return tr(
            "Cluster {k} cuts the inertia by {cut}. The curve has no sharp elbow, so it does "
            "not settle how many groups there are.",
            **values,
        )
    if k < elbow.k:
        return tr(
            "Before the elbow: cluster {k} cuts the inertia by {cut}, and large cuts go on until "
            "k = {elbow}.",
            **values,
        )
    if k > elbow.k:
        return tr(
            "Past the elbow at k = {elbow}: cluster {k} still cuts the inertia, by {cut}, but so "
            "does splitting any group.",
            **values,
        )
    return tr(
        "The elbow is at k = {k}: this cluster cuts the inertia by {cut}, and the next by only "
        "{next}.",
        next=[*cuts, "0%"][k - 1],
        **values,
    )
