"""How many factors? Horn's parallel analysis: those that stand out from tables of pure noise."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import wishart

from ..arrays import FloatArray
from .pca import PCA

RANDOM_TABLES, PERCENTILE = 200, 95


@dataclass(frozen=True, eq=False)
class Parallel:
    eigenvalues: FloatArray  # of the correlations, falling
    chance: FloatArray  # for each place, what `PERCENTILE` % of the random tables stay under

    @property
    def suggested(self) -> int:
        """How many eigenvalues beat chance before the first that does not."""
        return int(np.cumprod(self.eigenvalues > self.chance).sum())

    @property
    def over_one(self) -> int:
        """What the older rule of thumb would keep."""
        return int((self.eigenvalues > 1).sum())


def parallel_analysis(pca: PCA, *, seed: int) -> Parallel:
    """For a PCA of standardised columns, with more rows than columns."""
    # The covariance of independent Gaussian columns can be drawn without drawing their rows.
    noise = wishart(pca.rows - 1, np.eye(len(pca.mean)))
    products = noise.rvs(RANDOM_TABLES, random_state=np.random.default_rng(seed))
    spreads = np.sqrt(products.diagonal(axis1=1, axis2=2))
    eigenvalues = np.linalg.eigvalsh(products / spreads[:, :, None] / spreads[:, None, :])
    return Parallel(pca.eigenvalues, np.percentile(eigenvalues, PERCENTILE, axis=0)[::-1])
