"""PCA beside scikit-learn's."""

from collections.abc import Iterator

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Row, milliseconds
from core.decomposition.pca import fit_pca


def rows() -> Iterator[Row]:
    yield _compare(100_000, 50, standardize=True)
    yield _compare(1_000_000, 50, standardize=False)
    yield _compare(200, 5000, standardize=True)


def _compare(count: int, columns: int, *, standardize: bool) -> Row:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(count, 5)) @ rng.normal(size=(5, columns))
    X += rng.normal(size=X.shape)

    def usual() -> PCA:
        return PCA().fit(StandardScaler().fit_transform(X) if standardize else X)

    ours, theirs = fit_pca(X, standardize=standardize), usual()
    # The scaler divides by m and not by m − 1, so compare shares of the variance.
    np.testing.assert_allclose(ours.shares, theirs.explained_variance_ratio_[: ours.rank])
    np.testing.assert_allclose(ours.components[:5], theirs.components_[:5], atol=1e-8)
    return Row(
        f"PCA of {count:,} × {columns:,}, {'standardised' if standardize else 'centred'}",
        milliseconds(lambda: fit_pca(X, standardize=standardize)),
        milliseconds(usual),
        "`StandardScaler` and `PCA`" if standardize else "`PCA`",
        target=1,
    )
