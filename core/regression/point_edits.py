"""Training points that a visitor has added, moved or removed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import IntArray
from ..errors import Notice
from .points import Points

MOST_EDITS = 60
LEAST_TRAINING_POINTS = 3

Range = tuple[float, float]


@dataclass(frozen=True)
class Edits:
    """Changes to `size` training points, within a box.

    Each point has a slot: the first `size` are the original points', and added points take later
    ones. A moved point keeps its slot, and so its place in the order while it is dragged.
    """

    size: int
    x_range: Range
    y_range: Range
    placed: tuple[tuple[int, float, float], ...] = ()  # slot, x, y
    removed: tuple[int, ...] = ()

    @property
    def count(self) -> int:
        return len(self.placed) + len(self.removed)

    @property
    def slots(self) -> IntArray:
        """The slot of each training point that is there now."""
        used = np.union1d(np.arange(self.size), [slot for slot, _, _ in self.placed])
        return np.setdiff1d(used, self.removed).astype(np.intp)

    @property
    def flat(self) -> list[float]:
        """`placed` as one list, which `restored` reads."""
        return [value for point in self.placed for value in point]

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.count < MOST_EDITS:
            return ()
        full = Notice(
            "A link holds at most {most} changed points. Restore the points to start again.",
            level="warning",
            most=MOST_EDITS,
        )
        return (full,)

    def restored(self, placed: Sequence[float], removed: Sequence[float]) -> "Edits":
        """The edits that a link lists, or none if the lists make no sense for these points."""
        slots = [*placed[::3], *removed]
        if (
            len(placed) % 3
            or len(slots) > MOST_EDITS
            or len(set(slots)) < len(slots)
            or not all(slot % 1 == 0 and 0 <= slot < self.size + MOST_EDITS for slot in slots)
        ):
            return self
        triples = zip(placed[::3], placed[1::3], placed[2::3], strict=True)
        points = tuple(self._point(int(slot), x, y) for slot, x, y in triples)
        return self._if_allowed(points, tuple(map(int, removed)))

    def add(self, x: float, y: float) -> "Edits":
        free = np.setdiff1d(np.arange(self.size, self.size + MOST_EDITS + 1), self.slots)
        return self._if_allowed((*self.placed, self._point(int(free[0]), x, y)), self.removed)

    def move(self, index: int, x: float, y: float) -> "Edits":
        """Move the training point that is now at `index` in the order."""
        if not 0 <= index < len(self.slots):
            return self
        slot = int(self.slots[index])
        return self._if_allowed((*self._others(slot), self._point(slot, x, y)), self.removed)

    def remove(self, index: int) -> "Edits":
        if not 0 <= index < len(self.slots):
            return self
        slot = int(self.slots[index])
        removed = (*self.removed, slot) if slot < self.size else self.removed
        return self._if_allowed(self._others(slot), removed)

    def _others(self, slot: int) -> tuple[tuple[int, float, float], ...]:
        return tuple(point for point in self.placed if point[0] != slot)

    def _point(self, slot: int, x: float, y: float) -> tuple[int, float, float]:
        return slot, _to_pixel(x, self.x_range), _to_pixel(y, self.y_range)

    def _if_allowed(
        self, placed: tuple[tuple[int, float, float], ...], removed: tuple[int, ...]
    ) -> "Edits":
        edits = replace(self, placed=placed, removed=removed)
        allowed = edits.count <= MOST_EDITS and len(edits.slots) >= LEAST_TRAINING_POINTS
        return edits if allowed else self


def _to_pixel(value: float, ends: Range) -> float:
    """`value` inside the box, with the few digits that a pointer can mean."""
    low, high = ends
    return round(min(max(value, low), high), 3 - math.floor(math.log10(2 * (high - low))))


def edit_points(points: Points, edits: Edits) -> Points:
    """The test points as they were, then the edited training points."""
    if not edits.count:
        return points
    table = np.zeros((edits.size + MOST_EDITS, 2))
    table[: edits.size] = np.column_stack(points.train)
    for slot, *place in edits.placed:
        table[slot] = place
    x, y = np.vstack([np.column_stack(points.test), table[edits.slots]]).T
    return Points(x, y, np.arange(len(x)) < points.is_test.sum(), points.truth, points.noise)
