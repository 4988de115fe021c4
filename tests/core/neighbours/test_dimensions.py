import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

from core.data.dataset import Dataset, Kind
from core.errors import InputError
from core.neighbours.dimensions import MOST_POINTS, random_cloud, study_dimensions, table_cloud


def table(rows, width=3, **more):
    values = np.random.default_rng(0).normal(5, 9, (rows, width))
    frame = pd.DataFrame(values).add_prefix("x").assign(**more)
    kinds = {name: Kind.IDENTIFIER if name == "id" else Kind.NUMBER for name in frame}
    return Dataset(frame, kinds)


def test_the_saving_vanishes_as_the_distances_grow_alike():
    cloud = random_cloud(400, seed=0)
    study = study_dimensions(cloud, k=3)
    assert study.work[1] < 0.1
    assert study.measured[-1] == 400
    assert study.spread.sum(axis=1) == pytest.approx(1)
    for at in (0, 9, -1):
        count = study.dimensions[at]
        every = NearestNeighbors(n_neighbors=400).fit(cloud.points[:, :count])
        distances = every.kneighbors(cloud.queries[:, :count])[0]
        assert study.nearest[at] == pytest.approx(np.mean(distances[:, 0] / distances[:, -1]))


def test_a_table_gives_its_well_filled_columns_standardised_and_no_query_is_a_point():
    cloud = table_cloud(table(100, id=range(100), rare=[1, 2] + [np.nan] * 98), seed=0)
    assert cloud.names == ("x0", "x1", "x2")
    assert [str(notice) for notice in cloud.notices] == [
        "Columns left out for their many gaps: rare."
    ]
    assert (len(cloud.points), len(cloud.queries)) == (75, 25)
    assert cloud.points.std(axis=0, ddof=1) == pytest.approx(1)
    assert not np.isin(cloud.queries, cloud.points).any()


def test_a_long_wide_table_is_cut_down_and_says_so():
    cloud = table_cloud(table(6000, 60), seed=0)
    assert cloud.points.shape == (MOST_POINTS, 50)
    assert "first 50 of 60" in str(cloud.notices[0])
    assert "5,050 of the 6,000" in str(cloud.notices[1])


def test_too_little_to_search_is_refused():
    with pytest.raises(InputError, match="at least 16 complete rows"):
        table_cloud(table(15), seed=0)
    with pytest.raises(InputError, match="fewer than two columns"):
        table_cloud(table(20, 0, a=[np.nan, *range(19)], b=[1] + [0] * 19), seed=0)
