"""A separation made ready to watch: gradual, in a meaningful order, scored and diagnosed."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import Notice
from ..sound.mixture import RATE, Mixture
from .ica import Separation, separate
from .ica_scores import CLEAR_DB, Score, match, score
from .ica_shape import Shape, lagged_correlation
from .ica_solvers import SOLVERS

_STOPS = 36  # shared out by how far each iteration moves
_CUTS = np.array([1, 2, 4, 5, 10, 20, 25])  # pieces of an iteration that have short decimals
_ALWAYS_SHOWN = 8
_ECHO_LAGS, _ECHO_CORRELATION = RATE // 40, 0.15  # in 25 ms, sound crosses a room


@dataclass(frozen=True, eq=False)
class Outputs:
    """Blends of the channels with variance 1, at each stop of a sweep.

    Their order and signs suit the last stop: they follow the true sources, or if there are none,
    the most peaked comes first and each has its largest effect on a channel positive.
    """

    weights: FloatArray  # (n_stops, n_outputs, n_channels)
    shape: Shape
    score: Score | None


@dataclass(frozen=True, eq=False)
class Study:
    mixture: Mixture
    separation: Separation
    iterations: FloatArray  # (n_stops,): 1.25 is a quarter of the way from iteration 1 to 2
    outputs: Outputs
    echoes: bool  # of a ready recording: one output holds a delayed copy of another

    @property
    def failure(self) -> str | None:
        """Why the result is not the sources: too-few, delays, hiss, mixed, or one of `DOUBTS`."""
        truth, marks, doubts = self.mixture.truth, self.outputs.score, self.separation.doubts
        if truth is None or marks is None:
            return "delays" if self.echoes else next(iter(doubts), None)
        if marks.amari is None:
            return "too-few"
        if marks.worst[-1] >= CLEAR_DB:
            return "gaussian" if "gaussian" in doubts else None  # then it was luck
        if truth.delayed:
            return "delays"
        if 1 - marks.shares[-1].sum(axis=1).min() > marks.foreign[-1] / 2:
            return "hiss"
        return next(iter(doubts), "mixed")

    @property
    def notices(self) -> tuple[Notice, ...]:
        """The solver's own doubts matter only where no truth can settle them."""
        if self.mixture.truth and self.separation.converged and self.failure is None:
            return self.separation.whitening.notices
        return self.separation.notices

    def weights_at(self, iteration: float | None) -> FloatArray:
        """The weights at one of `iterations`, or with None at the last."""
        stop = -1 if iteration is None else int(np.abs(self.iterations - iteration).argmin())
        return self.outputs.weights[stop]


def study_unmixing(mixture: Mixture, *, method: str, seed: int | None) -> Study:
    most = mixture.truth.sources.shape[1] if mixture.truth else None
    found = separate(mixture.channels, method=method, seed=seed, most=most)
    iterations = _stops(found.steps @ found.whitening.colouring)
    before = np.minimum(iterations.astype(int), found.iterations - 1)
    part = (iterations - before)[:, None, None]
    weights = (1 - part) * found.steps[before] + part * found.steps[before + 1]
    echoes = (
        mixture.audible
        and mixture.truth is None
        and lagged_correlation(found.sources, lags=_ECHO_LAGS) > _ECHO_CORRELATION
    )
    return Study(mixture, found, iterations, _arrange(weights, mixture, found), echoes)


def _stops(path: FloatArray) -> FloatArray:
    """Iterations, cut up where they move far and skipped where they hardly move."""
    moves = np.linalg.norm(np.diff(path, axis=0), axis=(1, 2))
    earned = _STOPS * moves / (moves.sum() or 1)
    stops, owed = [0.0], 0.0
    for done, share in enumerate(earned):
        owed += share
        if owed >= 1 or done < _ALWAYS_SHOWN or done == len(earned) - 1:
            pieces = _CUTS[np.abs(_CUTS - share).argmin()]
            stops.extend(done + np.arange(1, pieces + 1) / pieces)
            owed = 0
    return np.round(stops, 2)


def _arrange(weights: FloatArray, mixture: Mixture, found: Separation) -> Outputs:
    whitening = found.whitening
    weights = whitening.levelled(weights)
    if mixture.truth:
        order, signs, sources = match(weights[-1], mixture.truth)
    else:
        order = np.argsort(-found.describe(weights[-1]).kurtosis, kind="stable")
        effects = weights[-1, order] @ whitening.colouring @ whitening.colouring.T
        effects /= whitening.spread
        signs = np.sign(effects.max(axis=1) + effects.min(axis=1) + 1e-12)
    weights = weights[:, order] * signs[:, None]
    marks = score(weights, mixture.truth, sources) if mixture.truth else None
    return Outputs(weights, found.describe(weights), marks)


@dataclass(frozen=True, eq=False)
class Comparison:
    studies: dict[str, Study]  # by solver
    outputs: dict[str, Outputs]  # of the untouched "channels", of "pca", and of each solver


def compare_solvers(mixture: Mixture, *, seed: int | None) -> Comparison:
    studies = {method: study_unmixing(mixture, method=method, seed=seed) for method in SOLVERS}
    found = studies["fastica"].separation
    plain = {"channels": np.eye(mixture.channels.shape[1]), "pca": found.whitening.matrix}
    outputs = {name: _arrange(weights[None], mixture, found) for name, weights in plain.items()}
    return Comparison(studies, outputs | {name: study.outputs for name, study in studies.items()})
