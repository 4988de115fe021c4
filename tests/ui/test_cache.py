import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from ui.cache import Cache


@pytest.mark.parametrize("rows", [10, 500_000])
@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
def test_tables_that_differ_in_one_cell_are_never_confused(rows, wrap):
    def total(table):
        return np.asarray(table).sum()

    cache = Cache(megabytes=1)
    for value in range(20):  # each table is dropped here, so that its address could be reused
        values = np.zeros(rows)
        values[rows // 3] = value
        assert cache(total, wrap(values)) == value


def test_a_result_is_recalled_until_the_budget_pushes_it_out():
    cache = Cache(megabytes=1)
    first = cache(np.full, 40_000, 1.0)
    assert cache(np.full, 40_000, 1.0) is first
    assert cache(np.full, 40_000, True).dtype == bool
    for value in (2.0, 3.0, 4.0):
        cache(np.full, 40_000, value)
    assert cache(np.full, 40_000, 1.0) is not first


def test_visitors_who_ask_together_share_one_computation():
    cache, calls, release = Cache(megabytes=1), [], threading.Event()

    def slow(name):
        calls.append(name)
        release.wait(60)
        return [name]

    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(cache, slow, "view") for _ in range(4)]
        assert cache(str.upper, "another") == "ANOTHER"  # it does not wait for them
        release.set()
    assert calls == ["view"]
    assert len({id(future.result()) for future in asked}) == 1


def test_a_whole_class_of_small_results_fits_in_the_shared_cache():
    cache = Cache(megabytes=256)
    first = cache(np.zeros, 1)
    for size in range(2, 2000):
        cache(np.zeros, size)
    assert cache(np.zeros, 1) is first
