"""A 2 × 2 matrix as three moves of the plane: by its SVD, and by its eigenvectors."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray
from .svd import decompose

# Why a matrix has no real eigendecomposition: it keeps no direction, or only one.
Lack = Literal["none kept", "one kept"]

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Moves:
    """The matrix is `last @ diag(stretch) @ first`. Neither outer move mirrors or changes areas."""

    first: FloatArray  # (2, 2)
    stretch: FloatArray  # (2,): a negative one mirrors
    last: FloatArray  # (2, 2)

    @property
    def directions(self) -> FloatArray:
        """The two unit vectors, as columns, that the first move lays on the axes."""
        vectors = np.linalg.inv(self.first)
        return vectors / np.linalg.norm(vectors, axis=0)

    @property
    def between(self) -> float:
        """The angle between their lines, up to 90 degrees."""
        return float(np.degrees(np.arccos(min(1, abs(self.directions.prod(axis=1).sum())))))

    def at(self, stage: float) -> FloatArray:
        """The matrix so far. At stage 1.5 the first move is done, and half of the stretch."""
        one, two, three = np.clip(stage - np.arange(3), 0, 1)
        stretched = np.diag(1 + two * (self.stretch - 1))
        return _partly(self.last, three) @ stretched @ _partly(self.first, one)


def turn_of(move: FloatArray) -> float:
    """The anticlockwise angle, in degrees, of the rotation nearest to `move`."""
    return float(np.degrees(np.arctan2(move[1, 0] - move[0, 1], np.trace(move))))


def _rotation(degrees: float) -> FloatArray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _partly(move: FloatArray, share: float) -> FloatArray:
    """Part of its rotation and part of its skew: a straight blend would crush the plane midway."""
    turn = turn_of(move)
    skew = _rotation(-turn) @ move
    return _rotation(share * turn) @ ((1 - share) * np.eye(2) + share * skew)


def singular_moves(matrix: FloatArray) -> Moves:
    """Vᵀ, Σ and U as true rotations, so a matrix that mirrors does it in its second stretch."""
    svd = decompose(matrix)
    first, last = svd.right.copy(), svd.left.copy()
    mirrors = np.sign([np.linalg.det(first), np.linalg.det(last)])
    first[1] *= mirrors[0]
    last[:, 1] *= mirrors[1]
    shorter = np.copysign(1, np.trace(first))  # of two turns that differ by 180°
    return Moves(shorter * first, svd.values * [1, mirrors.prod()], shorter * last)


def eigen_moves(matrix: FloatArray) -> Moves | Lack:
    """P⁻¹, D and P, with the eigenvalue of the larger size first."""
    # Decided by the discriminant: `eig` would give a shear two vectors that differ by rounding.
    rest = matrix - np.trace(matrix) / 2 * np.eye(2)
    size, gap = (rest**2).sum(), -np.linalg.det(rest)
    if size <= _ROUNDING**2 * (matrix**2).sum():
        return Moves(np.eye(2), matrix.diagonal(), np.eye(2))
    if gap <= _ROUNDING * size:
        return "none kept" if gap < -_ROUNDING * size else "one kept"
    values, vectors = (part.real for part in np.linalg.eig(matrix))
    order = np.argsort(-np.abs(values), kind="stable")
    values, vectors = values[order], vectors[:, order]
    area = np.linalg.det(vectors)
    vectors = vectors * [1, np.sign(area)] / np.sqrt(abs(area))
    vectors *= np.copysign(1, np.trace(vectors))
    values = np.where(np.abs(values) > _ROUNDING * abs(values[0]), values, 0)
    return Moves(np.linalg.inv(vectors), values, vectors)
