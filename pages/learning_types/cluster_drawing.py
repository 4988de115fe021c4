"""The picture of points, clusters and centres that both k-means views show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray, IntArray, sample_rows
from core.unsupervised.cluster_table import Cloud
from ui import formats, palette
from ui.language import tr
from ui.plane_panels import PlaneFrame
from ui.player.axes import span
from ui.player.motion import Each
from ui.player.panel import Panel

_MOST_DRAWN = 400  # each changes colour during a sweep
_COLORS = (palette.GREY, *palette.SERIES)
# Plotly's numbers for the shapes of `ui.plane_panels`, after a circle for no cluster. With
# numbers for colours too, a point costs a few bytes at each stop.
_SYMBOLS = np.array([0, 0, 2, 1, 5, 17, 14, 3, 4])


@dataclass(frozen=True, eq=False)
class Picture:
    cloud: Cloud
    frame: PlaneFrame
    drawn: IntArray  # places in the cloud's points

    def panel(self, title: str, **options: Any) -> Panel:
        units = self.cloud.pca.scale if len(self.cloud.pca.scale) == 2 else np.ones(2)
        return self.frame.true_panel(title, units, size=1.5, **options)

    def draw_points(self, panel: Panel, clusters: IntArray) -> None:
        """`clusters` is (stop, point), with -1 for none."""
        x, y = self.cloud.flat(self.cloud.points[self.drawn]).T
        places, top = clusters[:, self.drawn] + 1, len(_COLORS) - 1
        scale = [[at / top, color] for at, color in enumerate(_COLORS)]
        marker = {"color": Each(places), "colorscale": scale, "cmin": 0, "cmax": top}
        shape = {"symbol": Each(_SYMBOLS[places]), "size": 7, "opacity": 0.85}
        panel.trace(x=x, y=y, mode="markers", marker=marker | shape)

    def draw_centres(self, panel: Panel, centres: Sequence[FloatArray]) -> None:
        """`centres` has an array (k, n_columns) for each stop."""
        flat = [self.cloud.flat(stop) for stop in centres]
        x, y = (Each([stop[:, axis] for stop in flat]) for axis in (0, 1))
        panel.points(x, y, color=palette.INK, size=22, outline=1.5)
        panel.labels(x, y, [str(at + 1) for at in range(len(flat[-1]))], color=palette.PAPER)

    @property
    def sample_note(self) -> str:
        return formats.sample_note(len(self.drawn), len(self.cloud.points))


def picture_cloud(cloud: Cloud) -> Picture:
    x, y = cloud.flat(cloud.points).T
    across, up, *others = cloud.numbers.names
    if others:
        across, up = tr("First principal component"), tr("Second principal component")
    frame = PlaneFrame(across, up, span(x), span(y))
    return Picture(cloud, frame, sample_rows(len(x), _MOST_DRAWN))
