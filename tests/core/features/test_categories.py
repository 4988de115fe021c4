import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from core.data.samples import load_sample
from core.data.tables import read_table
from core.errors import InputError
from core.features import categories
from core.features.categories import Groups, compare_encodings, take_groups
from tests import tables


def table(**columns):
    return read_table(tables.csv(pd.DataFrame(columns)), "mine.csv")


@given(st.integers(2, 8), st.integers(0, 999), st.sampled_from([0, 1e6]))
def test_every_fit_equals_linear_regression_on_the_encoded_rows(levels, seed, offset):
    rng = np.random.default_rng(seed)
    codes = np.r_[np.arange(levels), rng.integers(levels, size=30)]
    y = offset + rng.normal(size=levels)[codes] + rng.normal(size=len(codes))
    fits = compare_encodings(Groups(tuple("abcdefgh"[:levels]), codes, y))
    for at in (0, fits.listed, -1):
        x = fits.numberings[at, codes][:, None]
        line = LinearRegression().fit(x, y)
        assert fits.r2[at] == pytest.approx(line.score(x, y), abs=1e-8)
        np.testing.assert_allclose(fits.predict(x[:, 0])[at], line.predict(x), atol=1e-7)
    columns = np.eye(levels)[codes]
    full = LinearRegression(fit_intercept=False).fit(columns, y)
    np.testing.assert_allclose(fits.means, full.coef_, atol=1e-7)
    assert fits.one_of_k_r2 == pytest.approx(full.score(columns, y), abs=1e-8)
    assert fits.numberings[fits.listed].tolist() == list(range(1, levels + 1))
    assert (np.diff([*fits.r2, fits.one_of_k_r2]) > -1e-10).all()
    assert (np.sort(fits.numberings) == np.arange(1, levels + 1)).all()


def test_incomplete_rows_and_rare_categories_are_left_out_and_reported():
    names = [f"c{at}" for at in range(10) for _ in range(3 + at)]
    y = np.arange(len(names), dtype=float)
    y[-1] = np.nan
    groups = take_groups(table(kind=names, y=y), "kind", "y")
    assert groups.levels == tuple(f"c{at}" for at in range(2, 10))
    assert [groups.levels[code] for code in groups.codes] == names[7:-1]
    np.testing.assert_array_equal(groups.y, y[7:-1])
    assert ["1 of 75" in str(groups.notices[0]), "8 commonest" in str(groups.notices[1])] == [1, 1]


def test_a_column_that_is_constant_in_the_complete_rows_is_named():
    data = table(kind=list("aaaaabb"), y=[1, 2, 3, 4, 5.5, None, None])
    with pytest.raises(InputError, match="kind has only one value"):
        take_groups(data, "kind", "y")


def test_the_default_category_has_several_levels_and_says_the_most():
    penguins = load_sample("penguins")
    among = categories.category_columns(penguins)
    assert categories.likely_pair(penguins, among) == ("species", "body_mass_g")


def test_a_coded_column_cannot_predict_itself():
    with pytest.raises(InputError, match="numbers beside"):
        categories.category_columns(table(grade=[1, 2, 3] * 5))
