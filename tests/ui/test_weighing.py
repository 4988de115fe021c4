import pickle

import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor

from benchmarks.tables import customers
from core.data.tables import read_table
from tests import tables
from ui.weighing import weigh


def test_a_table_weighs_what_pandas_says_and_shared_columns_count_once():
    table = read_table(tables.csv(customers(20_000).assign(note=lambda t: t.id.map(hex))), "a.csv")
    assert weigh(table) == pytest.approx(table.frame.memory_usage(deep=True).sum(), rel=0.1)
    wider = table.frame.assign(twice=table.frame["age"] * 2)
    assert weigh(wider, beside=table) == pytest.approx(8 * 20_000, rel=0.15)


def test_python_objects_in_a_column_count():
    column = pd.Series([f"{n:0200}" for n in range(5000)], dtype=object)
    assert weigh(column) == pytest.approx(column.memory_usage(deep=True), rel=0.05)


def test_a_fitted_forest_weighs_about_as_much_as_its_pickle():
    table = tables.everyday(3000)
    forest = RandomForestRegressor(5, random_state=0).fit(table[["area", "age"]], table["price"])
    assert weigh(forest) == pytest.approx(len(pickle.dumps(forest)), rel=0.1)
