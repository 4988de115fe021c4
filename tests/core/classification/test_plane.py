import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from core.classification import maps
from core.classification.plane import SHAPES, likely_axes, simulate_plane, take_plane
from core.data.preparing.learned import Scale
from core.data.samples import load_sample
from core.data.tables import read_table
from core.errors import InputError
from tests import tables


def table(frame):
    return read_table(tables.csv(frame), "a.csv")


@pytest.mark.parametrize("shape", SHAPES)
def test_with_little_noise_each_shape_can_be_learned(shape):
    plane = simulate_plane(shape, size=300, noise=0.05, seed=1)
    assert KNeighborsClassifier(1).fit(*plane.train).score(*plane.test) > 0.97
    assert np.ptp(np.bincount(plane.train[1])) == 0
    assert np.array_equal(simulate_plane(shape, size=12, noise=0.05, seed=1).test[0], plane.test[0])


def test_a_quarter_of_each_class_is_held_out_and_rows_keep_their_numbers():
    data = load_sample("penguins")
    plane = take_plane(data, ["bill_length_mm", "body_mass_g"], "sex", seed=0)
    assert np.array_equal(np.bincount(plane.test[1]), np.bincount(plane.classes) // 4)
    rows = data.frame.iloc[plane.rows]
    assert np.array_equal(rows["body_mass_g"], plane.points[:, 1])
    assert rows["sex"].tolist() == [plane.levels[code] for code in plane.classes]
    assert plane.notices[0].values == {"count": 11, "rows": 344}


def test_a_learned_step_sees_no_test_row():
    data = Scale(("area",)).apply(table(tables.everyday())).data
    plane = take_plane(data, ["area", "age"], "actual", seed=0)
    assert plane.train[0][:, 0].mean() == pytest.approx(0, abs=1e-12)


def test_many_classes_and_many_rows_are_cut_down_with_a_notice():
    plane = take_plane(
        load_sample("digits"), ["pixel_3_3", "pixel_4_4"], "digit", seed=0, most_rows=500
    )
    assert plane.levels == tuple("01345679")
    assert (len(plane.points), len(plane.notices)) == (500, 2)


def test_one_class_among_the_complete_rows_is_refused():
    frame = tables.everyday()
    frame.loc[frame["actual"] == "yes", "area"] = np.nan
    with pytest.raises(InputError, match="actual needs two classes"):
        take_plane(table(frame), ["area", "age"], "actual", seed=0)


def test_the_second_axis_is_not_a_copy_of_the_first():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 500))
    frame = pd.DataFrame({"a": a, "twin": a + d / 99, "b": b, "c": c, "y": 2 * a + b > 0})
    first, second = likely_axes(table(frame), "y", ["a", "twin", "b", "c"])
    assert first in ("a", "twin")
    assert second == "b"


def test_leaders_agree_with_sorting():
    shares = np.random.default_rng(0).dirichlet(np.ones(4), (3, 50))
    best, lead = maps.leaders(shares)
    assert np.array_equal(best, shares.argmax(axis=-1))
    assert np.allclose(lead, np.diff(np.sort(shares))[..., -1])


def test_the_boundary_of_a_disc_is_its_circle():
    grid = maps.Grid((-2, 3), (-3, 2))
    inside = 1 / (1 + (grid.centres**2).sum(axis=1))
    line = maps.boundary(grid, np.column_stack([inside, 1 - inside]))
    radii = np.hypot(*line[np.isfinite(line[:, 0])].T)
    assert len(radii) > 100
    assert np.allclose(radii, 1, atol=2e-3)
    assert grid.centres[0] == pytest.approx([-2 + 2.5 / 96, 2 - 2.5 / 96])
