"""Simulated marks in eight exams, driven by hidden abilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray
from ..data.dataset import Dataset, Kind

MEANS = np.array([58.0, 55, 60, 62, 60, 57, 61, 56])
NOISES = np.array([4.0, 5, 6, 7, 7, 8, 9, 14])
# Marks gained for one standard deviation of each ability, by the number of abilities.
LOADINGS = {
    0: np.zeros((0, 8)),
    1: np.array([[12.0, 11, 10, 9, 8, 7, 6, 3]]),
    2: np.array([[12.0, 11, 10, 9, 2, 1, 3, 1], [1, 2, 2, 4, 11, 11, 9, 8]]),
}


@dataclass(frozen=True, eq=False)
class Exams:
    data: Dataset
    ability: FloatArray | None  # (n_students,), if there is exactly one


def simulate_exams(subjects: Sequence[str], *, abilities: int, students: int, seed: int) -> Exams:
    """Whole marks out of 100 in eight `subjects`."""
    rng = np.random.default_rng(seed)
    noise, hidden = rng.normal(size=(students, 8)), rng.normal(size=(students, abilities))
    marks = MEANS + hidden @ LOADINGS[abilities] + noise * NOISES
    frame = pd.DataFrame(marks.round().clip(0, 100), columns=list(subjects))
    data = Dataset(frame, dict.fromkeys(subjects, Kind.NUMBER))
    return Exams(data, hidden[:, 0] if abilities == 1 else None)
