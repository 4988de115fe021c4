"""The model read forwards: how one hidden number makes two columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .factors import Factors
from .pca import PCA

STAGES = 4  # draw z, map it by Λ, shift by μ, add ε


@dataclass(frozen=True, eq=False)
class Story:
    """Made-up rows, in the units of the two columns."""

    z: FloatArray  # (n_rows,)
    loading: FloatArray  # (2,): Λ
    mean: FloatArray  # (2,): μ
    noise_size: FloatArray  # (2,): the standard deviations of ε
    noise: FloatArray  # (n_rows, 2): ε
    correlation: float  # of the two columns, as the model has it

    def places(self, stages: FloatArray) -> FloatArray:
        """(n_stops, n_rows, 2). At stage 2.5, Λ has done its work and μ half of its own."""
        parts = np.broadcast_arrays(np.outer(self.z, self.loading), self.mean, self.noise)
        return np.tensordot(np.clip(stages[:, None] - [1, 2, 3], 0, 1), parts, axes=1)

    @property
    def example(self) -> int:
        """A row to follow: well out along the line, and visibly off it."""
        off = np.abs(np.abs(self.noise / self.noise_size) - 1.2).sum(axis=1)
        return int(np.argmin(np.abs(self.z - 1.3) + off))


def tell_story(pca: PCA, model: Factors, pair: Sequence[int], *, rows: int, seed: int) -> Story:
    """Run the first factor of `model` forwards, for two of the columns that `pca` has measured."""
    at = list(pair)
    loading, size = model.loadings[at, 0], pca.deviation[at]
    noise_size = np.sqrt(model.uniquenesses[at]) * size
    draws = np.random.default_rng([seed, 1]).normal(size=(rows, 3))
    noise = draws[:, 1:] * noise_size
    return Story(draws[:, 0], loading * size, pca.mean[at], noise_size, noise, loading.prod())
