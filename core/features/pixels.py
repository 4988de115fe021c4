"""A small picture as a row of numbers, and what a shift does to that row."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..data.samples import load_sample

SIDE, DARKEST = 8, 16


@dataclass(frozen=True, eq=False)
class Digit:
    row: FloatArray  # (SIDE²,): the picture, line after line from the top left
    moved: FloatArray  # the same, one pixel to the right
    moved_distance: float  # Euclidean, from `row`
    rival: int  # the digit, other than this one, whose picture is nearest to `row`
    rival_distance: float


def take_digit(digit: int) -> Digit:
    """The first picture of this digit among the handwritten ones."""
    frame = load_sample("digits").frame
    labels, rows = frame["digit"].to_numpy(int), frame.drop(columns="digit").to_numpy(float)
    row = rows[np.argmax(labels == digit)]
    moved = np.pad(row.reshape(SIDE, SIDE), [(0, 0), (1, 0)])[:, :SIDE].ravel()
    distances = np.where(labels == digit, np.inf, np.linalg.norm(rows - row, axis=1))
    rival = int(labels[distances.argmin()])
    return Digit(row, moved, float(np.linalg.norm(moved - row)), rival, float(distances.min()))
