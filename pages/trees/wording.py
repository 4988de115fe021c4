"""A tree's questions as text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ui import formats
from ui.plane_panels import PlaneFrame
from ui.player.axes import Range, shortened


@dataclass(frozen=True)
class Column:
    name: str
    range: Range
    dates: bool = False

    def text(self, value: float, more_digits: int = 0) -> str:
        """With digits enough to place `value` in the range, however far from zero that is."""
        if self.dates:
            return str(np.datetime64(math.floor(value), "D"))
        finest = (self.range[1] - self.range[0]) / 300
        first, last = (math.floor(math.log10(size)) for size in (abs(value) or finest, finest))
        text = formats.number(value, max(3, first - last + 1) + more_digits)
        return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text

    def question(self, threshold: float, most_letters: int = 18) -> str:
        return f"{shortened(self.name, most_letters)} ≤ {self.text(threshold)}"

    def compared(self, value: float, threshold: float) -> tuple[str, str]:
        """Both as text, with digits enough to show that `value` is the larger, if it is."""
        pairs = [(self.text(value, more), self.text(threshold, more)) for more in range(14)]
        return next((pair for pair in pairs if value <= threshold or len(set(pair)) > 1), pairs[0])


def plane_columns(frame: PlaneFrame) -> Sequence[Column]:
    return Column(frame.x, frame.x_range), Column(frame.y, frame.y_range)
