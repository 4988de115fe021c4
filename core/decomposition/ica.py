"""Independent component analysis: recover sources from blends of them."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import FloatArray, as_floats
from ..errors import InputError, Notice
from .ica_shape import Moments, Shape, collect_moments
from .ica_solvers import SOLVERS, nearest_rotation
from .whitening import Whitening, whiten

MOST_ITERATIONS = 100


@dataclass(frozen=True, eq=False)
class Separation:
    """`sources` is `(mixtures − whitening.mean) @ unmixing.T`. Order and signs are arbitrary."""

    sources: FloatArray  # (n_samples, n_sources), each with mean 0 and variance 1
    steps: FloatArray  # (n_iterations + 1, n_sources, n_channels): from the first guess on
    whitening: Whitening
    moments: Moments
    converged: bool
    doubts: tuple[str, ...]  # keys of `DOUBTS`, the gravest first

    @property
    def unmixing(self) -> FloatArray:
        return self.steps[-1]

    @property
    def iterations(self) -> int:
        return len(self.steps) - 1

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.whitening.notices, *(DOUBTS[doubt] for doubt in self.doubts))

    def describe(self, weights: FloatArray) -> Shape:
        """The shape of the outputs of any `weights[..., output, channel]`."""
        return self.moments.describe(weights @ self.whitening.colouring)


DOUBTS = {
    "flat": Notice(
        "An output is flatter than a bell curve, and the sigmoid rule suits only peaked sources. "
        "Try extended Infomax or FastICA.",
        level="warning",
    ),
    "gaussian": Notice(
        "Two or more outputs cannot be told from a bell curve. Any rotation of those fits as "
        "well, so do not read them as sources.",
        level="warning",
    ),
    "unsettled": Notice(
        "The solver had not converged after {most} iterations. Try another solver or fewer "
        "channels.",
        level="warning",
        most=MOST_ITERATIONS,
    ),
    "dependent": Notice(
        "The outputs still swell and fade together, so they are not independent. There may be "
        "more sources than channels, delays, or no independent sources at all.",
        level="warning",
    ),
}


def separate(
    mixtures: ArrayLike, *, method: str, seed: int | None, most: int | None = None
) -> Separation:
    """Unmix `mixtures[sample, channel]` by `fastica`, `extended` Infomax or the `sigmoid` rule.

    The first guess is a random rotation, or with `seed=None` the channels themselves. There is a
    source for each channel that adds something, up to `most`.
    """
    if method not in SOLVERS:
        raise InputError(
            "There is no solver {method}. Choose from {known}.",
            method=method,
            known=", ".join(SOLVERS),
        )
    whitening, white = whiten(as_floats(mixtures), most=most)
    count = len(white)
    if seed is None:
        guess = (whitening.colouring / whitening.spread[:, None])[:count]
    else:
        guess = nearest_rotation(np.random.default_rng(seed).normal(size=(count, count)))
    path, converged = [guess], False
    for step, converged in islice(SOLVERS[method](white, nearest_rotation(guess)), MOST_ITERATIONS):
        # FastICA flips signs as it goes, which means nothing.
        path.append(np.where(np.vecdot(step, path[-1])[:, None] < 0, -step, step))
        if converged:
            break
    steps = np.array(path) / np.linalg.norm(path, axis=-1, keepdims=True)
    moments = collect_moments(white)
    shape = moments.describe(steps[-1])
    found = {
        "flat": method == "sigmoid" and shape.flat.any(),
        "gaussian": shape.gaussian.sum() > 1,
        "unsettled": not converged,
        "dependent": shape.dependent,
    }
    doubts = tuple(doubt for doubt in DOUBTS if found[doubt])
    sources = (steps[-1] @ white).T
    return Separation(sources, steps @ whitening.matrix, whitening, moments, converged, doubts)
