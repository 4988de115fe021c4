import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.data import limits
from core.data.columns import take_numbers
from core.data.preparing.effects import effect_of
from core.data.preparing.formulas import Derive, DropColumns, Log
from core.data.preparing.learned import Bin, Clip, Fill, OneHot, Scale
from core.data.preparing.reshaping import Group, Join
from core.data.preparing.rows import DropDuplicates, DropMissing, DropOutliers, KeepRows
from core.data.preparing.steps import prepare
from core.data.tables import read_table
from core.errors import InputError

NAN = np.nan
FLATS = read_table(
    b"""town,area,price,listed,sold
Oslo,50,1,2024-01-01,2024-01-11
Rome,,2,2024-01-02 09:00,2024-01-03 21:00
Oslo,70,3,2024-01-03,
,60,4,2024-01-04,
Oslo,900,0,2024-01-05,
""",
    "flats.csv",
)
TOWNS = read_table(b"name,price,sea\nOSLO,9,yes\nParis,8,no\n,7,no\n", "towns.csv")


def after(*steps, table=FLATS):
    stages = prepare(table, steps)
    for stage in stages:
        if stage.error:
            raise stage.error
    return stages[-1].outcome.data


@pytest.mark.parametrize(
    ("step", "prices"),
    [
        (KeepRows("area", "≥", "60"), [3, 4, 0]),
        (KeepRows("area", "<", "60,5"), [1, 4]),
        (KeepRows("town", "=", " oslo"), [1, 3, 0]),
        (KeepRows("town", "≠", "Oslo"), [2, 4]),
        (KeepRows("town", "contains", "OM"), [2]),
        (KeepRows("listed", "≤", "2 Jan 2024"), [1, 2]),
        (DropMissing(("town", "area")), [1, 3, 0]),
        (DropDuplicates(("town",)), [1, 2, 4]),
        (DropOutliers(("area",)), [1, 2, 3, 4]),
    ],
)
def test_row_steps(step, prices):
    assert after(step).frame["price"].tolist() == prices


@pytest.mark.parametrize(
    ("step", "name", "values"),
    [
        (Fill(("area",)), "area", [50, 65, 70, 60, 900]),
        (Fill(("area",), "mean"), "area", [50, 270, 70, 60, 900]),
        (Clip(("area",)), "area", [50, NAN, 70, 60, 277.5 + 1.5 * 220]),
        (Scale(("price",)), "price", np.array([-1, 0, 1, 2, -2]) / np.sqrt(2)),
        (Scale(("area",), to_unit_range=True), "area", np.array([0, NAN, 20, 10, 850]) / 850),
        (Bin(("area",), 2), "area", [1, NAN, 2, 1, 2]),
        (Bin(("area",), 2, equal_counts=False), "area", [1, NAN, 1, 1, 2]),
        (Log(("price",), plus_one=True), "price", np.log([2, 3, 4, 5, 1])),
        (OneHot(("town",)), "town = Oslo", [1, 0, 1, 0, 1]),
        (Derive("", "area", "÷", "price"), "area ÷ price", [50, NAN, 70 / 3, 15, NAN]),
        (Derive("one", "area", "^", 0), "one", [1, NAN, 1, 1, 1]),
        (Derive("days", "sold", "−", "listed"), "days", [10, 1.5, NAN, NAN, NAN]),
        (Group(("town",), ("area",), "sum"), "sum(area)", [1020, NAN, 60]),
        (Group(("town",), ()), "rows", [3, 1, 1]),
        (Join(TOWNS, "town", "name"), "price (2)", [9, NAN, 9, NAN, 9]),
        (Join(TOWNS, "town", "name", keep_unmatched=False), "price", [1, 3, 0]),
    ],
)
def test_column_steps(step, name, values):
    before = FLATS.frame.copy()
    np.testing.assert_allclose(after(step).frame[name], values)
    pd.testing.assert_frame_equal(FLATS.frame, before)


def test_a_category_is_filled_with_its_commonest_class():
    assert after(Fill(("town",))).frame["town"][3] == "Oslo"


def test_bins_that_would_all_be_one_are_refused():
    with pytest.raises(InputError, match="one bin"):
        after(Bin(("a",)), table=read_table(b"a,b\n" + b"0,1\n" * 9 + b"5,1\n", ""))


def test_a_column_that_is_mostly_zero_has_no_outliers():
    table = read_table(b"a,b\n" + b"0,1\n" * 9 + b"5,1\n", "")
    assert after(Clip(("a",)), DropOutliers(("a",)), table=table).frame["a"].sum() == 5


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (KeepRows("area", ">", "9999"), "no rows"),
        (KeepRows("area", ">", "big"), "big is not a number"),
        (KeepRows("area", ">", "1,234"), "ambiguous"),
        (KeepRows("listed", ">", "01/02/2024"), "not clear as a date"),
        (KeepRows("town", ">", "a"), "no order"),
        (KeepRows("area", ">", "2.000"), "ambiguous"),
        (KeepRows("area", ">", "1k"), "not a number"),
        (KeepRows("listed", "=", "2024-01"), "not clear as a date"),
        (KeepRows("area", "contains", "0"), "kind of column area"),
        (Fill(()), "at least one column"),
        (Scale(("town",)), "kind of column town"),
        (Log(("price",)), "price goes down to 0"),
        (Derive("area", "area", "+", 1), "already has a column area"),
        (Derive("", "sold", "+", 1), "Dates can only"),
        (DropColumns(tuple(FLATS.kinds)), "no columns"),
        (Join(TOWNS, "area", "name"), "No value of area"),
    ],
)
def test_a_step_that_cannot_work_names_the_cause(step, cause):
    with pytest.raises(InputError, match=cause):
        after(step)


def test_a_join_past_the_limits_is_refused_before_it_is_made():
    table = read_table(b"key,n\n" + b"a,1\n" * 100_000, "")
    with pytest.raises(InputError, match=f"10,000,000,000 rows .* {limits.MOST_ROWS:,}"):
        after(Join(table, "key", "key"), table=table)


def test_undoing_a_step_skips_what_needed_it_and_reuses_what_came_before():
    steps = [Fill(("area",)), Derive("twice", "area", "×", 2), Log(("twice",))]
    done = prepare(FLATS, steps)
    undone = prepare(FLATS, [steps[0], steps[2]], done)
    assert undone[0] is done[0]
    assert "no column twice" in str(undone[1].error)
    assert undone[1].outcome.data is done[0].outcome.data


def test_the_effect_shows_the_rows_that_changed():
    effect = effect_of(prepare(FLATS, [Fill(("area",))])[0])
    assert (effect.changed_rows, effect.after["area"].to_dict()) == (1, {2: 65})


def noisy(rng, rows=60):
    values = rng.standard_t(2, size=rows).round(3)
    return pd.DataFrame(
        {
            "x": np.where(rng.uniform(size=rows) < 0.2, NAN, values),
            "class": rng.choice(["a", "b", "c", ""], rows),
            "town": rng.choice(["Oslo", "Paris"], rows),
            "pair": np.arange(rows) // 2,
        }
    )


def opened(frame):
    return read_table(frame.to_csv(index=False).encode(), "")


def test_refit_equals_a_scikit_learn_pipeline_fitted_on_the_training_rows():
    frame = noisy(np.random.default_rng(0))
    numbers = take_numbers(after(Fill(("x",)), Scale(("x",)), table=opened(frame)), ["x"])
    train = np.arange(60) % 3 > 0
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    expected = pipeline.fit(frame[["x"]][train]).transform(frame[["x"]])
    np.testing.assert_allclose(numbers.refit(train), expected)


STEPS = [
    Fill(("x", "class")),
    Clip(("x",)),
    Scale(("x",)),
    Scale(("x",), to_unit_range=True),
    Bin(("x",)),
    Derive("double", "x", "×", 2),
    KeepRows("pair", "≥", "3"),
    Join(TOWNS, "town", "name"),
]


@given(st.integers(0, 1000), st.lists(st.sampled_from(STEPS), unique=True), st.booleans())
def test_test_rows_cannot_change_what_training_rows_become(seed, steps, grouped):
    rng = np.random.default_rng(seed)
    frame = noisy(rng)
    held = frame["pair"] % 3 == 0
    other = frame.assign(x=frame["x"].mask(held, 1000 * frame["x"] + 77))
    other.loc[held & (frame["pair"] > 3), "class"] = "c"
    steps = [*steps, Fill(("x",)), Group(("pair",), ("x",)) if grouped else OneHot(("class",))]
    results = []
    for version in (frame, other):
        data = after(*steps, table=opened(version))
        train = (data.frame["pair"] % 3 > 0).to_numpy()
        results.append(data.refit(train)[train])
        assert results[-1].columns.equals(data.frame.columns)
        if not any(isinstance(step, KeepRows) for step in steps):  # dropped rows never train
            pd.testing.assert_frame_equal(data.refit(np.ones(len(train), bool)), data.frame)
    pd.testing.assert_frame_equal(*results)


def test_only_columns_that_depend_on_a_learning_step_are_refitted():
    data = after(Fill(("area",)), Derive("twice", "area", "×", 2), Derive("more", "price", "+", 1))
    assert data.learned == {"area", "twice"}
    assert take_numbers(data, ["price", "more"]).refit is None
