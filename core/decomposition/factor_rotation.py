"""Turning the factors, which changes what each one means and nothing that the model predicts."""

from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.linalg import polar

from ..arrays import FloatArray
from .factors import Factors
from .pca import oriented

_MOST_ROUNDS = 500


def simplicity(loadings: FloatArray) -> float:
    """What varimax maximises, scaled to be 1 for equal groups of columns with one factor each."""
    factors = loadings.shape[1]
    return float((_directions(loadings) ** 2).var(axis=0).sum() * factors / (factors - 1))


def varimax(model: Factors) -> Factors:
    """Kaiser-normalised varimax, with the largest factor first and its largest loading positive."""
    directions, loadings = _directions(model.loadings), model.loadings.copy()
    for _ in range(_MOST_ROUNDS):
        largest = 0.0
        for pair in map(list, combinations(range(loadings.shape[1]), 2)):
            # With each column as a complex number, the best turn of two factors has a formula.
            squares = (directions[:, pair] @ [1, 1j]) ** 2
            angle = float(np.angle(np.mean((squares - squares.mean()) ** 2))) / 4
            turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
            directions[:, pair] @= turn
            loadings[:, pair] @= turn
            largest = max(largest, abs(angle))
        if largest < 1e-8:
            break
    loadings = loadings[:, np.argsort(-(loadings**2).sum(axis=0), kind="stable")]
    return replace(model, loadings=oriented(loadings.T).T)


def turning(start: Factors, end: Factors, shares: FloatArray) -> list[Factors]:
    """The models at these shares of the way from `start` to `end`, which is a rotation of it."""
    back = polar(end.loadings.T @ start.loadings)[0]
    # No turn makes a mirror image, but a factor's sign is arbitrary: give up the last one's.
    back[:, -1] *= np.sign(np.linalg.det(back))
    turns = [polar(share * np.eye(len(back)) + (1 - share) * back)[0] for share in shares]
    return [replace(end, loadings=end.loadings @ turn) for turn in turns]


def _directions(loadings: FloatArray) -> FloatArray:
    """Kaiser's normalisation: every column gets the same say, however noisy it is."""
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    return loadings / np.where(lengths > 1e-8, lengths, np.inf)
