"""Measurements, and the rows that they make."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    job: str
    ours: float
    usual: float
    usual_way: str
    target: float | None = None  # for usual / ours
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.usual / self.ours
        missed = " **missed**" if self.target and ratio < self.target else ""
        cells = [
            self.job,
            f"{self.ours:,.0f} {self.unit}",
            f"{self.usual:,.0f} {self.unit}",
            self.usual_way,
            f"{ratio:.1f}x" if ratio >= 1 else f"{ratio:.2f}x",
            f"{self.target:.2g}x{missed}" if self.target else "",
        ]
        return f"| {' | '.join(cells)} |"


def milliseconds(job: Callable[[], object], *, repeats: int = 5) -> float:
    """The median time of `job`. Repeats stop once they have taken ten seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 10:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)
