"""Factor analysis beside scikit-learn's, run until it has converged."""

from collections.abc import Iterator

import numpy as np
from sklearn.decomposition import FactorAnalysis
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Row, milliseconds
from core.decomposition.factors import fit_factors


def rows() -> Iterator[Row]:
    yield _compare(1000, 8, 2)
    yield _compare(100_000, 20, 3)


def _compare(count: int, columns: int, factors: int) -> Row:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(count, factors)) @ rng.normal(size=(factors, columns))
    X += rng.normal(size=X.shape)

    def usual() -> FactorAnalysis:
        model = FactorAnalysis(factors, tol=1e-8 * count, svd_method="lapack")
        return model.fit(StandardScaler().fit_transform(X))

    ours = fit_factors(X, n_factors=factors)
    np.testing.assert_allclose(ours.uniquenesses, usual().noise_variance_, atol=2e-3)
    return Row(
        f"{factors} factors of {count:,} × {columns}",
        milliseconds(lambda: fit_factors(X, n_factors=factors)),
        milliseconds(usual),
        "`StandardScaler` and `FactorAnalysis`",
        target=1,
    )
