"""The rows for lessons that fit a line or a plane to all of them, and their picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import FloatArray, sample_rows
from core.data import columns
from core.data.dataset import Dataset
from core.regression.least_squares import predict
from core.regression.observations import (
    HOUSE_NOISE,
    HOUSES,
    Observations,
    observe,
    simulate_houses,
)
from core.regression.points import likely_x, likely_y
from ui import formats, palette
from ui.language import tr
from ui.lesson import Lesson
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each
from ui.player.panel import Panel

_SIZES = [10, 20, HOUSES, 50, 100, 200, 500]
_MOST_DRAWN = 600  # a moving line repaints every point


@dataclass(frozen=True)
class Named:
    data: Observations
    names: tuple[str, ...]  # of the features, then of y

    def axis(self, column: int, *more: Any, margin: float = 0.05, most: int = 40) -> Axis:
        """An axis that holds a column's drawn values, and `more`."""
        values = self.drawn()[:, column]
        return Axis(shortened(self.names[column], most), span(values, *more, margin=margin))

    def drawn(self, most: int = _MOST_DRAWN) -> FloatArray:
        """Rows to draw. Those of a smaller `most` are among those of the default."""
        values = self.data.values[sample_rows(len(self.data.y), _MOST_DRAWN)]
        return values[sample_rows(len(values), most)]

    @property
    def sample_note(self) -> str:
        return formats.sample_note(_MOST_DRAWN, len(self.data.y))


def choose_data(lesson: Lesson) -> str | Dataset:
    return lesson.data({"houses": tr("Simulated houses")}, ["penguins", "diabetes"])


def choose_rows(
    lesson: Lesson, data: str | Dataset, *, two: bool = False, resets: Sequence[str] = ()
) -> Named:
    """One feature and y. With `two`, a second feature if there is one."""
    side = lesson.side
    if isinstance(data, str):
        size = side.steps("size", tr("Number of houses"), _SIZES, default=HOUSES)
        noise = side.slider("noise", tr("Noise in the price"), 0, 100, default=HOUSE_NOISE, step=5)
        seed = side.seed(tr("Simulate other houses"))
        houses = lesson.cached(simulate_houses, size=size, noise=noise, seed=seed, rooms=two)
        return Named(houses, (tr("Area, m²"), *[tr("Rooms")] * two, tr("Price, thousands")))

    def pick(setting: str, label: str, among: list[str], default: str) -> str:
        names = list(data.frame.columns)
        return side.pick(setting, label, names, among=among, default=default, resets=resets)

    left = columns.number_columns(data, least=2)
    chosen = [pick("y", tr("Predict (y)"), left, lesson.cached(likely_y, data, left))]
    for setting, label in [("x", tr("From (x)")), ("x2", tr("And from (x₂)"))][: 1 + two]:
        if left := [name for name in left if name not in chosen]:
            likely = lesson.cached(likely_x, data, chosen[0], left)
            chosen.append(pick(setting, label, left, likely))
    numbers = lesson.cached(columns.take_numbers, data, [*chosen[1:], chosen[0]])
    lesson.report(numbers.notices)
    return Named(lesson.cached(_observe, numbers), numbers.names)


def _observe(numbers: columns.Numbers) -> Observations:
    return observe(numbers.values)


def draw_rows(panel: Panel, rows: Named, size: float = 8) -> None:
    x, y = rows.drawn().T
    many = len(x) > 100
    panel.points(x, y, color=palette.TRAIN, size=4 if many else size, opacity=0.6 if many else 1)


def draw_line(panel: Panel, thetas: FloatArray, **style: Any) -> None:
    """The line of one (intercept, slope), or a moving line from one for each stop."""
    x = np.array(panel.x.range)
    y = predict(thetas, x[:, None])
    panel.line(x, Each(y) if y.ndim > 1 else y, **style)


def equation(theta: FloatArray, symbols: Sequence[str] = ("x",)) -> str:
    """
    >>> equation(np.array([12.34, -0.5]))
    '12.3 − 0.500 x'
    """
    terms = [
        f"{'−' if value < 0 else '+'} {formats.number(abs(value))} {symbol}"
        for value, symbol in zip(theta[1:], symbols, strict=True)
    ]
    return " ".join([formats.number(theta[0]), *terms])
