"""Rows whose columns are the pixels of a small square picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import FloatArray
from core.decomposition.pca_table import Study
from ui import palette
from ui.language import tr
from ui.player.axes import STILL, Axis
from ui.player.motion import Each
from ui.player.panel import Panel

SIDE, DARKEST = 8, 16
ACROSS, BANDS = 5, 2


@dataclass(frozen=True)
class Pictures:
    pixels: tuple[str, ...]  # every pixel's column, row by row, whether PCA used it or not

    def rebuilt(self, study: Study, ks: Sequence[int]) -> Panel:
        """The first rows as they are, and under each its rebuilding from k components."""
        rows = study.values[: ACROSS * BANDS]
        originals = self._squares(study, rows)
        sheets = [_sheet(originals, self._squares(study, study.pca.rebuild(rows, k))) for k in ks]
        names = [tr("Real digit"), tr("Rebuilt digit")] * BANDS
        ticks = {at * (SIDE + 1) + SIDE / 2: name for at, name in enumerate(names)}
        panel = _canvas(tr("Digits rebuilt from k numbers each"), sheets[0].shape, ticks)
        ink = [[0, palette.tint(palette.BLUE, 0.06)], [1, palette.tint(palette.BLUE, 1)]]
        z = Each(np.clip(sheets, 0, DARKEST).round(1))
        panel.trace(type="heatmap", z=z, zmin=0, zmax=DARKEST, colorscale=ink, showscale=False)
        return panel

    def component(self, study: Study, count: int) -> Panel:
        """The loadings of each of the first `count` components, each at full contrast."""
        squares = self._squares(study, study.pca.components[:count])
        panel = _canvas(tr("Its loadings as a picture"), (SIDE, SIDE), None)
        peaks = np.abs(squares).max(axis=(1, 2), keepdims=True)
        low, high = palette.NEGATIVE, palette.POSITIVE
        stops = [(0, low, 0.8), (0.499, low, 0), (0.501, high, 0), (1, high, 0.8)]
        scale = [[place, palette.tint(color, opacity)] for place, color, opacity in stops]
        z = Each((squares / peaks).round(2))
        panel.trace(type="heatmap", z=z, zmin=-1, zmax=1, colorscale=scale, showscale=False)
        return panel

    def _squares(self, study: Study, rows: FloatArray) -> FloatArray:
        flat = np.zeros((len(rows), SIDE * SIDE))
        flat[:, [self.pixels.index(name) for name in study.names]] = rows
        return flat.reshape(-1, SIDE, SIDE)


def _sheet(originals: FloatArray, rebuilt: FloatArray) -> FloatArray:
    pairs = np.stack([originals, rebuilt]).reshape(2, BANDS, ACROSS, SIDE, SIDE)
    apart = np.pad(pairs, [(0, 0)] * 3 + [(0, 1)] * 2, constant_values=np.nan)
    return apart.transpose(1, 0, 3, 2, 4).reshape(2 * BANDS * (SIDE + 1), -1)[:-1, :-1]


def _canvas(title: str, shape: tuple[int, ...], ticks: dict[float, str] | None) -> Panel:
    x = Axis("", (-0.5, shape[1] - 0.5), visible=False, extra=STILL)
    y = Axis(
        "",
        (shape[0] - 0.5, -0.5),
        ticks=ticks,
        visible=bool(ticks),
        room=80 if ticks else None,
        extra=STILL,
    )
    return Panel(title, x, y, equal=True)
