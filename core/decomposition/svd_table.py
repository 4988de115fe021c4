"""A table as a matrix, and the SVD of a matrix beside its PCA."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, sample_rows
from ..data.dataset import Dataset
from ..errors import InputError, Notice
from .pca import fit_pca
from .pca_table import study_columns

MOST_COLUMNS, MOST_CELLS = 200, 2_000_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """A picture's greys from 0 to 1, or a table's standardised columns."""

    values: FloatArray  # (n_rows, n_columns)
    names: tuple[str, ...] = ()  # of a table's columns; none for a picture
    centre: FloatArray | float = 0.0  # what has been subtracted from each column
    notices: tuple[Notice, ...] = ()


def table_matrix(data: Dataset, names: Sequence[str]) -> Matrix:
    """The complete rows of these columns, or a seeded sample if they hold over `MOST_CELLS`."""
    if not 2 <= len(names) <= MOST_COLUMNS:
        raise InputError("Choose 2 to {most} columns to make a matrix.", most=MOST_COLUMNS)
    study = study_columns(data, names, standardize=True)
    pca, notices = study.pca, study.notices
    rows = sample_rows(pca.rows, MOST_CELLS // len(names))
    if len(rows) < pca.rows:
        notice = Notice(
            "The matrix is a random sample of {used:,} of the {rows:,} complete rows.",
            used=len(rows),
            rows=pca.rows,
        )
        notices += (notice,)
    return Matrix(pca.prepare(study.values[rows]), study.names, pca.mean / pca.scale, notices)


@dataclass(frozen=True, eq=False)
class BesidePCA:
    """An entry for each principal component that varies."""

    singular: FloatArray  # σ, by the SVD of the rows
    eigenvalues: FloatArray  # λ, by the eigendecomposition of their covariance
    rows: int

    @property
    def squared(self) -> FloatArray:
        return self.singular**2 / (self.rows - 1)

    def agrees(self, component: int) -> bool:
        gap = abs(self.squared[component] - self.eigenvalues[component])
        return bool(gap <= 1e-6 * self.eigenvalues[component] + 1e-12 * self.eigenvalues[0])


def beside_pca(matrix: Matrix, *, centred: bool) -> BesidePCA:
    """PCA always centres the columns. The SVD takes them as it is given them."""
    pca = fit_pca(matrix.values, standardize=False)
    given = matrix.values - pca.mean if centred else matrix.values + matrix.centre
    singular = np.linalg.svd(given, compute_uv=False).astype(float)
    return BesidePCA(singular[: pca.rank], pca.eigenvalues[: pca.rank], pca.rows)
