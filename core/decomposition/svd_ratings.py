"""Filling the gaps of a small table of ratings from a low-rank fit. A gap is NaN."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError

LOWEST, HIGHEST, LEAST_RATINGS = 1, 5, 3
# Taken off each singular value. Without it, a guess at a gap can grow without end.
SHRINKAGE = 0.5
_MOST_ROUNDS, _SETTLED = 1000, 1e-4

# Viewers by films, with 0 for a gap: three films of space, then three of love.
EXAMPLE = np.array(
    [
        [5, 0, 4, 1, 2, 0],
        [4, 5, 0, 2, 0, 1],
        [0, 5, 5, 1, 1, 2],
        [4, 4, 5, 0, 3, 3],
        [2, 1, 0, 5, 4, 5],
        [1, 0, 2, 4, 0, 5],
        [0, 2, 1, 0, 5, 4],
    ]
)


def ratings_from(cells: Sequence[float] | None) -> FloatArray:
    """These cells, row by row and with 0 for a gap; or the example if they do not fit it."""
    fits = cells is not None and len(cells) == EXAMPLE.size
    table = np.reshape(cells, EXAMPLE.shape).round() if cells and fits else EXAMPLE
    return np.where(table > 0, table, np.nan)


@dataclass(frozen=True, eq=False)
class Filling:
    ratings: FloatArray  # (n_viewers, n_films)
    # (n_rounds + 1, n_viewers, n_films), from the mean rating on, and within the scale.
    # NaN for a viewer or a film with no rating, of whom nothing can be known.
    fits: FloatArray
    settled: bool
    # Root mean square errors on each rating when it is hidden: of the fit, and of the others' mean.
    hidden_error: float
    mean_error: float

    @property
    def known_errors(self) -> FloatArray:
        """(n_rounds + 1,): the root mean square error on the ratings that were given."""
        return np.sqrt(np.nanmean((self.fits - self.ratings) ** 2, axis=(1, 2)))


def fill_ratings(ratings: FloatArray, *, rank: int) -> Filling:
    known = ~np.isnan(ratings)
    if known.sum() < LEAST_RATINGS:
        raise InputError("Type at least {least} ratings in the table.", least=LEAST_RATINGS)
    fits = np.array(list(fit_rounds(ratings, rank))).clip(LOWEST, HIGHEST)
    fits[:, ~np.outer(known.any(axis=1), known.any(axis=0))] = np.nan
    # A copy of the table for each rating, with that one hidden. They are all fitted together.
    each = (np.arange(known.sum()), *np.nonzero(known))
    copies = np.repeat(ratings[None], known.sum(), axis=0)
    copies[each] = np.nan
    means, *_, guesses = (fit[each].clip(LOWEST, HIGHEST) for fit in fit_rounds(copies, rank))
    errors = np.sqrt(np.mean((np.array([guesses, means]) - ratings[known]) ** 2, axis=1))
    return Filling(ratings, fits, len(fits) <= _MOST_ROUNDS, *errors.tolist())


def fit_rounds(ratings: FloatArray, rank: int) -> Iterator[FloatArray]:
    """Fill the gaps from the last fit, and fit again, until nothing moves. Takes stacks too."""
    mean = np.nanmean(ratings, axis=(-2, -1), keepdims=True)
    fit = np.broadcast_to(mean, ratings.shape)
    yield fit
    for _ in range(_MOST_ROUNDS):
        filled = np.where(np.isnan(ratings), fit, ratings)
        left, values, right = np.linalg.svd(filled - mean, full_matrices=False)
        kept = np.maximum(values[..., None, :rank] - SHRINKAGE, 0)
        before, fit = fit, mean + left[..., :rank] * kept @ right[..., :rank, :]
        yield fit
        if np.abs(fit - before).max() < _SETTLED:
            return
