import numpy as np
import pandas as pd
import pytest
from scipy.stats import zscore
from sklearn.ensemble import IsolationForest
from sklearn.tree import ExtraTreeRegressor

from core.data.columns import Numbers
from core.data.dataset import Dataset, Kind
from core.errors import InputError
from core.trees import isolation
from core.trees.isolation import find_unusual, isolate, likely_columns, rows_to_cut

LIMITS = [(-9, 9), (-9, 9)]


def cloud(rows, columns=2, seed=0):
    """Its last row is an outlier."""
    values = np.random.default_rng(seed).normal(size=(rows, columns))
    values[-1, -2:] = 7
    return values


def numbers(values):
    return Numbers(tuple("abcd"[: values.shape[1]]), values, np.arange(len(values)), ())


@pytest.mark.parametrize("unit", [1, 1e-12])
def test_the_top_rows_are_those_of_the_library_in_any_unit(unit):
    values = cloud(300, 4)
    found = find_unusual(numbers((values + 1e6) * unit), seed=1)
    scores = -IsolationForest(random_state=1).fit(values).score_samples(values)
    np.testing.assert_allclose(found.scores, np.sort(scores)[::-1][:30])
    np.testing.assert_allclose(found.deviations, zscore(values, ddof=1)[found.places], atol=1e-6)
    assert found.typical == pytest.approx(np.median(scores))
    assert (found.places[0], found.telling_columns.tolist()) == (299, [2, 3])


def test_a_long_table_is_screened_whole_and_its_outlier_is_among_the_points_to_cut(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_SCORED", 300)
    table = numbers(cloud(6000))
    found = find_unusual(table, seed=0)
    assert 5999 in found.places[:5]
    assert "All 6,000 rows" in str(found.notices[0])
    assert found.typical < 0.5
    points, oddest, crowded = rows_to_cut(table, found)
    assert len(points) <= isolation.MOST_CUT_ROWS + 1
    assert points[oddest].tolist() == table.values[found.places[0]].tolist()
    assert np.linalg.norm(points[crowded]) < 1


def test_too_few_rows_are_refused():
    with pytest.raises(InputError, match="at least 8"):
        find_unusual(numbers(cloud(7)), seed=0)


def test_the_mean_number_of_cuts_equals_the_depth_in_totally_random_trees():
    points = cloud(40)
    trees = [ExtraTreeRegressor(max_features=1, random_state=seed) for seed in range(200)]
    depths = np.array([t.fit(points, np.arange(40)).decision_path(points).sum(1).A1 for t in trees])
    for row in (0, 39):
        counts = [isolate(points, row, LIMITS, seed=seed).counts for seed in range(4)]
        assert np.mean(counts) == pytest.approx(depths[:, row].mean() - 1, rel=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_each_box_holds_the_row_and_its_company_and_copies_stay_together(seed):
    points = cloud(60, seed=seed).round()
    run = isolate(points, 0, LIMITS, seed=seed)
    inside = ((run.boxes[:, None, :, 0] < points) & (points <= run.boxes[:, None, :, 1])).all(2)
    assert inside[:, 0].all()
    assert run.company.tolist() == (inside.sum(axis=1) - 1).tolist()
    assert (np.diff(run.company) < 0).all()
    assert run.company[-1] == (points == points[0]).all(axis=1).sum() - 1
    assert len(run.cuts) == np.sort(run.counts)[50]


def test_the_likely_columns_pass_over_codes_gaps_and_identifiers():
    frame = pd.DataFrame(cloud(50, 4), columns=["id", "a", "gappy", "b"]).assign(flag=[0, 1] * 25)
    frame.loc[:20, "gappy"] = np.nan
    data = Dataset(frame, dict.fromkeys(frame, Kind.NUMBER) | {"id": Kind.IDENTIFIER})
    assert likely_columns(data) == ["a", "b"]
    assert likely_columns(data, besides="b") == ["a", "gappy"]
