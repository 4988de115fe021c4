"""Centre, whiten and rotate two channels, a little at a time."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..sound.mixture import Mixture, mix
from ..sound.traces import telling_samples
from .ica_shape import Shape, collect_moments
from .ica_solvers import nearest_rotation
from .whitening import whiten

STAGES = np.arange(49) / 16  # centred at 1, white at 2, rotated at 3
_FARTHEST = 3.0  # standard deviations from the origin at which a cloud is drawn
_PAIR_GAINS, _PAIR_OFFSETS = np.array([[1.0, -0.15], [0.9, 0.5]]), np.array([2.0, 1.5])


@dataclass(frozen=True, eq=False)
class Steps:
    """Everything is at each of `STAGES`, in standard deviations of the channels."""

    samples: IntArray  # those that are drawn
    points: FloatArray  # (n_stages, 2, n_drawn)
    centre: FloatArray  # (n_stages, 2): as drawn
    distance: FloatArray  # (n_stages,): of the true centre from the origin
    shape: Shape
    turned: FloatArray  # (n_stages,): degrees
    angles: FloatArray  # every rotation of the white cloud, from −45 to 45 degrees
    non_gaussianity: FloatArray  # at each of `angles`

    @property
    def drawn_nearer(self) -> bool:
        return bool(self.distance[0] > np.linalg.norm(self.centre[0]) * 1.001)


def first_pair(mixture: Mixture) -> Mixture:
    """Two channels that a flat picture can unmix.

    Known sources: the first two, blended afresh and moved off centre. Else the first channels.
    """
    if mixture.truth is None:
        return Mixture(mixture.channels[:, :2], mixture.rate)
    pair = mix(mixture.truth.sources[:, :2], _PAIR_GAINS, rate=mixture.rate)
    return Mixture(pair.channels + _PAIR_OFFSETS, pair.rate, pair.truth)


def take_steps(pair: Mixture) -> Steps:
    """The steps for a mixture of two channels."""
    whitening, white = whiten(pair.channels)
    moments = collect_moments(white)
    standard = whitening.colouring / whitening.spread[:, None]
    unturned = nearest_rotation(standard)  # the whitening that only stretches
    angles = np.linspace(-45, 45, 361)
    curve = moments.describe(_rotations(angles) @ unturned).non_gaussianity
    centred, whitened, rotated = (np.clip(STAGES - stage, 0, 1) for stage in range(3))
    turned = rotated * angles[curve.argmax()]
    blends = _rotations(turned) @ (standard + whitened[:, None, None] * (unturned - standard))
    offset = whitening.mean / whitening.spread
    distance = float(np.linalg.norm(offset))
    centre = np.outer(1 - centred, offset * _FARTHEST / max(distance, _FARTHEST))
    samples = telling_samples(pair, whitening.matrix)
    points = blends @ white[:, samples] + centre[:, :, None]
    shape = moments.describe(blends)
    return Steps(samples, points, centre, (1 - centred) * distance, shape, turned, angles, curve)


def _rotations(degrees: FloatArray) -> FloatArray:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.moveaxis(np.array([[cos, -sin], [sin, cos]]), -1, 0)
