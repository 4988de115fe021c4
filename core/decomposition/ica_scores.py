"""Matching outputs to known sources, and scoring them."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..arrays import FloatArray, IntArray
from ..sound.mixture import Truth

CLEAR_DB = 15.0  # an output counts as separated from here: 97% of its power is one source's
_LEAST_POWER = 1e-10


@dataclass(frozen=True, eq=False)
class Score:
    """Leading axes are those of the weights that were scored."""

    sources: IntArray  # (n_outputs,): the source that each output stands for
    shares: FloatArray  # (..., n_outputs, n_sources): of each output's power; the rest is hiss
    clarity: FloatArray  # (..., n_outputs): its own source's power over all the rest, in dB
    amari: FloatArray | None  # (...); None unless there is an output for each source

    @property
    def worst(self) -> FloatArray:
        return self.clarity.min(axis=-1)

    @property
    def foreign(self) -> FloatArray:
        """The share of the worst output's power that is not its own source's."""
        return 1 / (1 + 10 ** (self.worst / 10))


def amari_index(gains: FloatArray) -> FloatArray:
    """0 when each row and column of `gains[..., output, source]` has one entry, 1 when all tie.

    >>> amari_index(np.array([[[0, -3], [2, 0]], [[1, 1], [1, -1]]])).tolist()
    [0.0, 1.0]
    """
    sizes, count = np.abs(gains), gains.shape[-1]
    spill = [(sizes.sum(axis) / sizes.max(axis) - 1).sum(axis=-1) for axis in (-1, -2)]
    return (spill[0] + spill[1]) / (2 * count * (count - 1))


def match(weights: FloatArray, truth: Truth) -> tuple[IntArray, FloatArray, IntArray]:
    """Pair outputs with sources, in the sources' order: the outputs, their signs, the sources."""
    powers = truth.powers(weights)
    sources, outputs = linear_sum_assignment(powers.T / powers.sum(axis=1), maximize=True)
    agreement = (weights @ truth.covariance)[outputs, sources]
    return outputs, np.where(agreement < 0, -1.0, 1.0), sources


def score(weights: FloatArray, truth: Truth, sources: IntArray) -> Score:
    """Score the outputs of `weights[..., output, channel]` as estimates of these `sources`."""
    powers = np.maximum(truth.powers(weights), _LEAST_POWER)
    total = powers.sum(axis=-1) + truth.hiss**2 * np.vecdot(weights, weights)
    own = powers[..., np.arange(len(sources)), sources]
    shares = powers / total[..., None]
    amari = amari_index(np.sqrt(shares)) if len(sources) == powers.shape[-1] else None
    return Score(sources, shares, 10 * np.log10(own / (total - own)), amari)
