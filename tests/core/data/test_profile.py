import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import columns, profile
from core.data.dataset import Dataset, Kind
from core.data.samples import SAMPLES, load_sample
from core.data.tables import read_table


def numbers(values):
    frame = pd.DataFrame(values).add_prefix("x")
    return Dataset(frame, dict.fromkeys(frame.columns, Kind.NUMBER))


@given(st.integers(0, 1000))
def test_duplicates_equal_pandas(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.choice([0.5, 1, np.nan], (40, 3))).assign(w=rng.choice(["a", "b"], 40))
    np.testing.assert_array_equal(profile.duplicate_rows(frame), frame.duplicated())


@given(st.integers(0, 1000), st.sampled_from([1, 1e-300, 1e300]))
def test_correlations_equal_pandas_on_pairwise_complete_rows(seed, unit):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(30, 4)).cumsum(axis=1) + np.array([0, 1e6, 0, 0])
    values[rng.uniform(size=values.shape) < 0.2], values[:, 3] = np.nan, 0.1
    expected = pd.DataFrame(values).corr().to_numpy(copy=True)
    expected[3], expected[:, 3] = np.nan, np.nan
    data = numbers(values * unit)
    np.testing.assert_allclose(profile.correlations(data, list(data.kinds)), expected, atol=1e-8)


def test_a_profile_counts_like_numpy():
    values = np.append(np.random.default_rng(0).normal(size=99), np.nan)
    column = profile.profile_column(numbers(values), "x0")
    np.testing.assert_array_equal(column.bars, np.histogram(values[:99], profile.BARS)[0])
    assert (column.missing, column.low, column.high) == (0.01, min(values[:99]), max(values[:99]))


def test_default_columns_pass_over_identifiers_constants_and_nearly_empty_columns():
    rng = np.random.default_rng(0)
    price = rng.normal(size=200)
    frame = pd.DataFrame(
        {
            "id": price.argsort().argsort(),
            "price": price,
            "one": 1,
            "rare": np.where(np.arange(200) < 3, price, np.nan),
            "noise": rng.normal(size=200),
            "area": -price + rng.normal(size=200),
            "ok": rng.choice(["no", "yes"], 200, p=[0.2, 0.8]),
        }
    )
    table = read_table(frame.to_csv(index=False).encode(), "")
    names = columns.number_columns(table)
    assert names == ["price", "rare", "noise", "area"]
    assert columns.likely_target(table, names) == "price"
    assert columns.most_related(table, price, names[1:]) == "area"
    classes = columns.take_classes(table, "ok")
    assert classes.levels[columns.likely_positive(classes)] == "yes"


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("penguins", (344, 8)),
        ("iris", (150, 5)),
        ("wine", (178, 14)),
        ("cancer", (569, 31)),
        ("diabetes", (442, 11)),
        ("digits", (1797, 65)),
    ],
)
def test_each_sample_is_whole_and_credited(name, shape):
    assert load_sample(name).frame.shape == shape
    assert SAMPLES[name].credit.startswith(f"{shape[0]:,} ")
