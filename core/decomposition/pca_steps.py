"""The working of a small PCA, and the same result by the singular value decomposition."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from .pca import oriented
from .pca_table import Study

SHOWN_ROWS = 5


@dataclass(frozen=True, eq=False)
class Working:
    """Matrices with a row for each of the table's hold only the first `SHOWN_ROWS`."""

    raw: FloatArray  # X
    prepared: FloatArray  # Z
    products: FloatArray  # ZᵀZ
    covariance: FloatArray  # C = ZᵀZ / (m − 1)
    stretched: FloatArray  # C times the first component
    scores: FloatArray  # ZV
    # Z = U diag(σ) Vᵀ, computed from Z without the covariance. U is NaN where σ is 0.
    left: FloatArray
    singular: FloatArray
    right: FloatArray  # a component in each row
    variances: FloatArray  # σ² / (m − 1)
    agreement: int  # to how many of the largest eigenvalue's digits these equal the eigenvalues


def work_through(study: Study) -> Working:
    """The numbers between a table, with at least as many rows as columns, and its PCA."""
    X, pca = study.values, study.pca
    Z = pca.prepare(X)
    products = Z.T @ Z
    covariance = products / (len(Z) - 1)
    # Z = QR has the singular values and right vectors of the small R.
    _, singular, right = np.linalg.svd(np.linalg.qr(Z, mode="r"))
    singular[pca.rank :] = 0
    right, first = oriented(right), Z[:SHOWN_ROWS].copy()
    variances = singular**2 / (len(Z) - 1)
    gap = np.abs(variances - pca.eigenvalues).max() / pca.eigenvalues[0]
    return Working(
        raw=X[:SHOWN_ROWS].copy(),
        prepared=first,
        products=products,
        covariance=covariance,
        stretched=covariance @ pca.components[0],
        scores=first @ pca.components.T,
        left=first @ right.T / np.where(singular > 0, singular, np.nan),
        singular=singular,
        right=right,
        variances=variances,
        agreement=int(-np.log10(max(gap, np.finfo(float).eps))),
    )
