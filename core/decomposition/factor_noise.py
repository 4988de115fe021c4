"""One factor beside one principal component, as noise drowns one column."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, sample_rows
from .factors import correlations, fit_correlations
from .pca_table import Study

AMOUNTS = np.arange(21) / 4  # standard deviations of the noise, in those of the column
DRAWN_ROWS = 150


@dataclass(frozen=True, eq=False)
class Summary:
    """One number for each row, by one method. Arrays have a row for each of `AMOUNTS`."""

    loadings: FloatArray  # (n_amounts, n_columns), in the clean columns' standard deviations
    agreement: FloatArray  # (n_amounts,): its scores' correlation with those before the noise


@dataclass(frozen=True, eq=False)
class Drowning:
    column: int
    partner: int  # the column most correlated with it
    factor: Summary
    component: Summary
    clean: FloatArray  # (n_drawn,): some rows' standardised values in `partner`
    noisy: FloatArray  # (n_amounts, n_drawn): and in `column`


def drown(study: Study, column: int, *, restandardize: bool, seed: int) -> Drowning:
    """Add noise to one standardised column. With `restandardize`, PCA shrinks it back to size."""
    pca, count = study.pca, len(study.names)
    clean, standard = correlations(pca), pca.prepare(study.values)
    noise = np.random.default_rng([seed, 2]).normal(size=pca.rows)
    noise = (noise - noise.mean()) / noise.std(ddof=1)
    # Every noisy table is a mix of the clean columns and the noise, so one pass serves them all.
    overlap = noise @ standard / (pca.rows - 1)
    joint = np.block([[clean, overlap[:, None]], [overlap, np.ones(1)]])
    factor, component = [], []
    for amount in AMOUNTS:
        mix = np.eye(count + 1, count)
        mix[count, column] = amount
        covariance = mix.T @ joint @ mix
        size = np.sqrt(covariance.diagonal())
        model = fit_correlations(covariance / np.outer(size, size), 1, starts=1)
        factor.append((model.loadings[:, 0] * size, mix @ (model.weights[:, 0] / size)))
        unit = size if restandardize else np.ones(count)
        values, vectors = np.linalg.eigh(covariance / np.outer(unit, unit))
        first = vectors[:, -1]
        component.append((first * np.sqrt(values[-1]) * unit, mix @ (first / unit)))
    partner = int(np.argmax(np.where(np.arange(count) == column, -1, np.abs(clean[column]))))
    drawn = sample_rows(pca.rows, DRAWN_ROWS)
    return Drowning(
        column,
        partner,
        _summary(factor, joint, pca.components[0]),
        _summary(component, joint, pca.components[0]),
        standard[drawn, partner],
        standard[drawn, column] + np.outer(AMOUNTS, noise[drawn]),
    )


def _summary(
    fits: list[tuple[FloatArray, FloatArray]], joint: FloatArray, facing: FloatArray
) -> Summary:
    """Each fit is loadings, and the weights of its scores on what `joint` is the covariance of."""
    loadings, weights = map(np.array, zip(*fits, strict=True))
    products = weights @ joint @ weights.T
    spreads = np.sqrt(products.diagonal() * products[0, 0])
    agreement = np.abs(products[0]) / np.where(spreads > 0, spreads, np.nan)
    return Summary(loadings * np.copysign(1, loadings @ facing)[:, None], agreement)
