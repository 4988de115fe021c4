"""Factor analysis of a table: which columns it can use, and its results as tables again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray
from ..data.dataset import Dataset, Kind, distinct_names
from ..errors import InputError, Notice, listed
from . import factors
from .factor_rotation import varimax
from .factors import Factors
from .pca_table import Plan, Study, study_columns

MOST_FACTORS = 12
_REDUNDANT = 1e-4  # of a column's variance: so little is the rounding of a total or an average


def likely_columns(data: Dataset, plan: Plan) -> list[str]:
    """The columns that PCA would start with, as far as there are three rows for each."""
    names = [name for name in plan.numbers if name not in plan.left_out]
    if len(names) < factors.LEAST_COLUMNS:
        names = plan.numbers
    return names[: np.clip(len(data.frame) // 3, factors.LEAST_COLUMNS, factors.MOST_COLUMNS)]


def study_table(data: Dataset, names: Sequence[str]) -> Study:
    """The complete rows of these columns, less any column that says nothing new."""
    factors.require_shape(len(data.frame), len(names))
    study = study_columns(data, names, standardize=True)
    factors.require_shape(len(study.values), len(names))
    spare = [names[at] for at in _redundant(factors.correlations(study.pca))]
    if not spare:
        return study
    if len(names) - len(spare) < factors.LEAST_COLUMNS:
        raise InputError(
            "Too few columns say something of their own. These only repeat or add up others, or "
            "never vary: {names}.",
            names=listed(spare),
        )
    notice = Notice(
        "Columns left out because others predict them almost exactly, or they never vary: {names}.",
        names=listed(spare),
    )
    study = study_table(data, [name for name in names if name not in spare])
    return replace(study, notices=(*study.notices, notice))


def _redundant(correlation: FloatArray) -> list[int]:
    """The columns that earlier ones predict. A factor would be spent on copying each."""
    rest, spare = correlation.copy(), []
    for at in range(len(rest)):
        if rest[at, at] < _REDUNDANT:
            spare.append(at)
        else:
            rest -= np.outer(rest[at], rest[at]) / rest[at, at]
    return spare


def offered_factors(study: Study) -> int:
    return min(factors.most_factors(len(study.names)), MOST_FACTORS)


def fit_study(study: Study, n_factors: int) -> Factors:
    """Unrotated factors. With none, every column is noise."""
    correlation = factors.correlations(study.pca)
    if n_factors == 0:
        return Factors(correlation, correlation[:, :0], np.ones(len(correlation)))
    model = factors.fit_correlations(correlation, n_factors)
    floored = np.flatnonzero(model.uniquenesses < 1.01 * factors.LEAST_UNIQUENESS)
    if len(floored) == 0:
        return model
    notice = Notice(
        "The model leaves almost no noise in {names}, so a factor is little more than a copy (a "
        "Heywood case). Columns may be near twins, or there may be too many factors or too few "
        "rows.",
        level="warning",
        names=listed([study.names[at] for at in floored]),
    )
    return replace(model, notices=(*model.notices, notice))


def strongest(model: Factors, count: int) -> IntArray:
    """The `count` columns that the factors explain best, best first."""
    return np.argsort(model.uniquenesses.round(6), kind="stable")[:count]


def factor_names(count: int) -> list[str]:
    return [f"F{number}" for number in range(1, count + 1)]


@dataclass(frozen=True, eq=False)
class Ranking:
    factor: int
    scores: FloatArray  # (n_rows, n_factors), for the rows of a study
    order: IntArray  # those rows from the highest score on `factor` to the lowest
    ranks: IntArray  # (n_rows,) from 1. Rows that tie share the best of their ranks.
    margin: float  # under the model, 95% of rows have their z within this of their score


def rank_rows(study: Study, model: Factors, factor: int) -> Ranking:
    scores = study.pca.prepare(study.values) @ model.weights
    falling = -scores[:, factor].round(12)  # or rounding error would part identical rows
    order = np.argsort(falling, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.searchsorted(falling[order], falling[order]) + 1
    return Ranking(factor, scores, order, ranks, 1.96 * np.sqrt(model.doubt[factor, factor]))


def contributions(study: Study, model: Factors, factor: int, rows: IntArray) -> FloatArray:
    """(n_chosen, n_columns): the parts that add up to these rows' scores."""
    return study.pca.prepare(study.values[rows]) * model.weights[:, factor]


def ranking_table(
    data: Dataset, study: Study, ranking: Ranking, most: int | None = None
) -> pd.DataFrame:
    """Rank, row number and scores, then the table's columns with any ID first. Best first."""
    order = ranking.order[:most]
    scores = dict(zip(factor_names(ranking.scores.shape[1]), ranking.scores[order].T, strict=True))
    results = pd.DataFrame({"rank": ranking.ranks[order], "row": study.rows[order] + 1, **scores})
    names = sorted(data.frame.columns, key=lambda name: data.kinds[name] is not Kind.IDENTIFIER)
    rows = data.frame.iloc[study.rows[order]][names].reset_index(drop=True)
    return pd.concat([results.set_axis(distinct_names(list(results), names), axis=1), rows], axis=1)


def loadings_table(study: Study, unrotated: Factors) -> pd.DataFrame:
    """A row for each column: its uniqueness, then its loadings after and before varimax."""
    table = pd.DataFrame({"column": study.names, "uniqueness": unrotated.uniquenesses})
    names = factor_names(unrotated.loadings.shape[1])
    table[names] = varimax(unrotated).loadings
    if len(names) > 1:
        table[[f"{name} unrotated" for name in names]] = unrotated.loadings
    return table
