"""PCA of a table: which columns to start with, the fit, and its results as tables again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import FloatArray, IntArray, require_rows
from ..data import columns
from ..data.dataset import Dataset, Kind
from ..errors import InputError, Notice
from .pca import PCA, fit_pca

MOST_GROUPS = 10  # colours and symbols that can be told apart
_LEAST_ROWS_KEPT = 0.75


@dataclass(frozen=True, eq=False)
class Plan:
    """What a table offers, and where to start."""

    numbers: list[str]  # every number column that varies
    classes: list[str]  # every column that can hold classes
    label: str | None  # the column to colour by
    left_out: list[str]  # of `numbers`: a label written as numbers, and the `gappy` ones
    gappy: list[str]  # so empty that they would cost many rows
    three: list[str]  # for the 3-D picture; two if there are no more
    constant: int  # how many number columns do not vary

    def notices(self, used: Sequence[str]) -> list[Notice]:
        """Why columns are missing from those `used`."""
        notices, unused = [], set(self.numbers) - set(used)
        if gappy := [name for name in self.gappy if name in unused]:
            notices.append(
                Notice(
                    "Columns left out because their gaps would remove many rows: {count:,}, such "
                    "as {name}.",
                    count=len(gappy),
                    name=gappy[-1],
                )
            )
        if self.label in unused and self.label in self.left_out and self.label not in gappy:
            notices.append(Notice("{name} looks like a label, so it is left out.", name=self.label))
        if self.constant:
            notices.append(
                Notice("Columns left out because they never vary: {count:,}.", count=self.constant)
            )
        return notices


def plan_columns(data: Dataset) -> Plan:
    numbers = columns.number_columns(data, least=2)
    classes = columns.class_columns(data, least=0)
    few = [n for n in classes if data.kinds[n] is Kind.CATEGORY and data.levels[n] <= MOST_GROUPS]
    # With no column known or named as the target, the last name is taken.
    label = columns.likely_target(data, [*classes, few[0] if few else ""]) or None
    features = [name for name in numbers if name != label or len(numbers) <= 3]
    gappy = _gappy(data, features)
    used = set(features) - set(gappy)
    # Measurements make a cloud; columns of a few codes only make stripes.
    richest = sorted((n for n in numbers if n in used), key=lambda n: -min(data.levels[n], 20))
    constant = sum(kind is Kind.NUMBER for kind in data.kinds.values()) - len(numbers)
    left_out = [name for name in numbers if name not in used]
    return Plan(numbers, classes, label, left_out, gappy, richest[:3], constant)


def _gappy(data: Dataset, names: Sequence[str]) -> list[str]:
    """Take columns from the fullest on, and refuse those that would leave too few rows."""
    present = {name: np.isfinite(columns.column_values(data, name)) for name in names}
    first, second, *others = sorted(names, key=lambda name: -np.count_nonzero(present[name]))
    complete, refused = present[first] & present[second], []
    least = _LEAST_ROWS_KEPT * np.count_nonzero(complete)
    for name in others:
        if np.count_nonzero(narrower := complete & present[name]) >= least:
            complete = narrower
        else:
            refused.append(name)
    return refused


@dataclass(frozen=True, eq=False)
class Study:
    names: tuple[str, ...]
    values: FloatArray  # (n_rows, n_columns) in the table's units
    rows: IntArray  # each row's place in the table
    pca: PCA
    notices: tuple[Notice, ...]


def study_columns(data: Dataset, names: Sequence[str], *, standardize: bool) -> Study:
    """PCA of the rows that are complete in these number columns."""
    if len(names) < 2:
        raise InputError("PCA combines columns. Choose at least two.")
    numbers = columns.take_numbers(data, names)
    require_rows(len(numbers.values), least=3)
    pca = fit_pca(numbers.values, standardize=standardize)
    notices = numbers.notices + pca.notices
    variances = (pca.deviation / pca.scale) ** 2
    widest = int(np.argmax(variances))
    if not standardize and (share := variances[widest] / variances.sum()) > 0.9:
        notices += (
            Notice(
                "The column {name} alone holds {share:.1%} of the variance, so PC1 is little else. "
                "If the columns are in different units, standardise them.",
                level="warning",
                name=numbers.names[widest],
                share=share,
            ),
        )
    return Study(numbers.names, numbers.values, numbers.rows, pca, notices)


def component_names(count: int) -> list[str]:
    return [f"PC{number}" for number in range(1, count + 1)]


def scores_table(data: Dataset, study: Study, k: int) -> pd.DataFrame:
    """Each used row's first k scores, after the table's columns that PCA did not use."""
    scores = pd.DataFrame(study.pca.scores(study.values, k), columns=component_names(k))
    return _beside_the_rest(data, study, scores)


def rebuilt_table(data: Dataset, study: Study, k: int) -> pd.DataFrame:
    """The used rows, with the used columns rebuilt from k scores."""
    rebuilt = pd.DataFrame(study.pca.rebuild(study.values, k), columns=study.names)
    return _beside_the_rest(data, study, rebuilt)[data.frame.columns]


def loadings_table(study: Study) -> pd.DataFrame:
    """A row for each component that varies: its eigenvalue, its share and its loadings."""
    pca = study.pca
    about = {
        "component": component_names(len(pca.shares)),
        "eigenvalue": pca.eigenvalues,
        "share": pca.shares,
    }
    loadings = pd.DataFrame(pca.components, columns=study.names)
    return _joined(pd.DataFrame(about), loadings).head(pca.rank)


def _beside_the_rest(data: Dataset, study: Study, results: pd.DataFrame) -> pd.DataFrame:
    rest = data.frame.drop(columns=list(study.names)).iloc[study.rows].reset_index(drop=True)
    return _joined(rest, results)


def _joined(left: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
    """Side by side. A name on the left that is taken gains underscores until it is free."""
    taken, names = {*left.columns, *right.columns}, []
    for name in left.columns:
        if name in right.columns:
            while name in taken:
                name += "_"
            taken.add(name)
        names.append(name)
    return pd.concat([left.set_axis(names, axis=1), right], axis=1)
