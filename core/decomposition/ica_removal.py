"""Take some outputs away, and mix the rest back into the channels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError
from .ica_study import Study

PERCENTS = np.arange(0.0, 101.0, 4.0)


@dataclass(frozen=True, eq=False)
class Removal:
    """Everything is at each of `PERCENTS` of the chosen outputs taken away."""

    removed: tuple[int, ...]
    weights: FloatArray  # (n_stops, n_channels, n_channels): centred channels to cleaned ones
    kept: FloatArray  # (n_stops, n_channels): the share of each channel's variance
    # Shares of power, over all channels. None without a truth, or with no source of that kind.
    left: FloatArray | None  # of the sources that the removed outputs stand for
    damage: FloatArray | None  # the change in the other sources

    def weights_at(self, percent: float | None) -> FloatArray:
        """The weights at one of `PERCENTS`, or with None at the last."""
        return self.weights[-1 if percent is None else int(np.searchsorted(PERCENTS, percent))]


def remove_outputs(study: Study, removed: Sequence[int]) -> Removal:
    if not removed:
        raise InputError("Choose at least one output to remove.")
    whitening, unmixing, chosen = study.separation.whitening, study.weights_at(None), list(removed)
    mixing = whitening.colouring @ np.linalg.pinv(unmixing @ whitening.colouring)
    taken = PERCENTS[:, None, None] / 100 * (mixing[:, chosen] @ unmixing[chosen])
    weights = np.eye(len(mixing)) - taken
    covariance = np.cov(study.mixture.channels.T)
    kept = np.maximum(np.vecdot(weights @ covariance, weights), 0) / np.diag(covariance)
    left = damage = None
    if (truth := study.mixture.truth) and (marks := study.outputs.score):
        after, change = truth.powers(weights).sum(axis=1), truth.powers(taken).sum(axis=1)
        unwanted = np.isin(np.arange(after.shape[1]), marks.sources[chosen])
        left = after[:, unwanted].sum(axis=1) / after[0, unwanted].sum()
        if not unwanted.all():
            damage = change[:, ~unwanted].sum(axis=1) / after[0, ~unwanted].sum()
    return Removal(tuple(removed), weights, kept, left, damage)
