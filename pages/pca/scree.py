"""The sweep over k, the number of components kept."""

import numpy as np

from core.arrays import IntArray
from core.decomposition.pca import PCA
from core.decomposition.pca_table import Study
from pages.pca.pictures import Pictures
from pages.pca.space import error_units, share_axis
from ui import formats, palette
from ui.language import tr
from ui.places import count_axis, names_axis
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import MOST_STOPS, Readout, Scene, Sweep

MOST_COLUMNS = 20
_PALE = palette.tint(palette.GREY, 0.45)


def scree_scene(
    study: Study, target: int, pictures: Pictures | None, exact: float | None = None
) -> Scene:
    pca = study.pca
    count, needed = len(pca.eigenvalues), pca.needed(target / 100)
    ks = np.arange(1, count + 1)
    if count > MOST_STOPS:
        spaced = np.geomspace(1, count, MOST_STOPS - 2).round()
        ks = np.union1d(spaced, [needed, round(exact or needed)]).astype(int)
    readouts = [
        Readout(
            tr("Variance kept"),
            [formats.percent(pca.kept[k]) for k in ks],
            palette.FIT,
            [tr("by {k:,} of {count:,} components", k=k, count=count) for k in ks],
        ),
        Readout(
            tr("Reconstruction error of a cell"),
            [formats.number(pca.errors[k]) for k in ks],
            palette.GREY,
            error_units(study),
        ),
        Readout(
            tr("Components needed"),
            str(needed),
            palette.GREEN,
            tr("to keep {target}%", target=target),
        ),
    ]
    rebuilt = pictures.rebuilt(study, ks.tolist()) if pictures else _columns(study, ks)
    return Scene(
        [[_scree(pca, ks), _running(pca, ks, target)], rebuilt],
        Sweep(
            "k",
            tr("Components kept, k"),
            ks.tolist(),
            [str(k) for k in ks],
            int(np.searchsorted(ks, needed)),
            typed=(1, count) if count > MOST_STOPS else None,
        ),
        readouts=readouts,
        verdict=[_verdict(study, k, needed, target) for k in ks.tolist()],
        tone=["good" if k >= needed else "bad" for k in ks],
    )


def _verdict(study: Study, k: int, needed: int, target: int) -> str:
    values = {"k": k, "needed": needed, "target": target, "columns": len(study.names)}
    kept = formats.percent(study.pca.kept[k])
    if k < needed:
        return tr(
            "k = {k:,} keeps {kept} of the variance, and {target}% takes k = {needed:,}.",
            kept=kept,
            **values,
        )
    if k == needed:
        return tr(
            "k = {k:,} is the smallest to reach {target}%: it keeps {kept} of the variance of "
            "{columns:,} columns.",
            kept=kept,
            **values,
        )
    return tr(
        "k = {k:,} keeps {kept} of the variance. For {target}%, k = {needed:,} is enough.",
        kept=kept,
        **values,
    )


def _scree(pca: PCA, ks: IntArray) -> Panel:
    shares, count = 100 * pca.shares, len(pca.shares)
    x = count_axis(tr("Principal component"), count)
    panel = Panel(tr("Scree plot"), x, share_axis(tr("Variance"), shares[0]), size=1.15)
    # One outline around all the bars, of which the kept ones are a prefix.
    half = 0.4 if count <= 100 else 0.5
    across = (np.arange(1, count + 1)[:, None] + [-half, -half, half, half]).ravel()
    up = (shares[:, None] * [0, 1, 1, 0]).ravel()
    panel.line(across, up, color=palette.GREY, width=0, fill="toself", fillcolor=_PALE)
    kept = Part(across, end=4 * ks), Part(up, end=4 * ks)
    panel.line(*kept, color=palette.FIT, width=0, fill="toself", fillcolor=palette.FIT)
    return panel


def _running(pca: PCA, ks: IntArray, target: int) -> Panel:
    every = np.arange(1, len(pca.kept))
    x = count_axis(tr("Components kept, k"), len(every))
    y = share_axis(tr("Variance"))
    panel = Panel(tr("What k components keep, and what they lose"), x, y, tall=1.3)
    panel.cursor(y=target, color=palette.GREEN, dash="dash", name=tr("Variance target"))
    panel.line(every, 100 * pca.kept[1:], color=palette.FIT, name=tr("Variance kept"))
    lost = tr("Lost: the squared error")
    panel.line(every, 100 * pca.lost[1:], color=palette.GREY, dash="dot", name=lost)
    panel.cursor(x=Each(ks))
    return panel


def _columns(study: Study, ks: IntArray) -> Panel:
    shares = study.pca.column_shares(slice(MOST_COLUMNS))[ks - 1]
    places = np.arange(shares.shape[1])
    title = tr("How much of each column is rebuilt")
    if len(study.names) > MOST_COLUMNS:
        title = tr("How much of the first {count} columns is rebuilt", count=MOST_COLUMNS)
    x = share_axis(tr("Share of the column's variance"))
    panel = Panel(title, x, names_axis(study.names[:MOST_COLUMNS]))
    panel.boxes(0, places - 0.35, Each(100 * shares), places + 0.35, color=palette.FIT)
    if len(constant := places[np.isnan(shares[0])]):
        texts = [tr("undefined: it does not vary")] * len(constant)
        panel.labels(np.full(len(constant), 2), constant, texts, at="middle right", size=12)
    return panel
