from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn.dummy import DummyClassifier
from sklearn.metrics import mean_squared_error
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.classification.plane import simulate_plane
from core.errors import InputError
from core.neighbours.query import k_stops
from core.neighbours.scaling import FACTORS, study_units
from core.neighbours.study import MOST_ROWS, clearly_worse, limit_points, study_classes, study_curve
from core.regression.points import simulate_points

PLANE = simulate_plane("three", size=50, noise=0.5, seed=1)
PLACES = np.random.default_rng(0).normal(size=(30, 2))
WEIGHTS = {False: "uniform", True: "distance"}


def classifier(k, weighted, scaled):
    voter = KNeighborsClassifier(k, weights=WEIGHTS[weighted], algorithm="ball_tree")
    return make_pipeline(StandardScaler(with_std=scaled), voter)


@pytest.mark.parametrize("weighted", WEIGHTS)
@pytest.mark.parametrize("scaled", [False, True])
def test_errors_and_map_equal_a_pipeline_fitted_on_the_training_rows(weighted, scaled):
    # Far test points would change the scaling, if they could leak into it.
    plane = replace(PLANE, points=PLANE.points * np.where(PLANE.is_test[:, None], [3, 1], [1, 4]))
    ks = np.array([1, 2, 6, 25, 50])
    study = study_classes(plane, PLACES, ks, weighted=weighted, scaled=scaled)
    for at, k in enumerate(ks):
        model = classifier(k, weighted, scaled).fit(*plane.train)
        assert study.train_error[at] == pytest.approx(1 - model.score(*plane.train))
        assert study.test_error[at] == pytest.approx(1 - model.score(*plane.test))
        assert study.predictions[at] == pytest.approx(model.predict_proba(PLACES))
    guess = DummyClassifier().fit(*plane.train)
    assert study.baseline == pytest.approx(1 - guess.score(*plane.test))


@pytest.mark.parametrize("weighted", WEIGHTS)
def test_the_curve_and_its_errors_equal_scikit_learns(weighted):
    points, places = simulate_points("wave", size=30, noise=0.3, seed=0), np.linspace(0, 1, 9)
    study = study_curve(points, places, k_stops(30), weighted=weighted)
    for at, k in enumerate(study.ks):
        model = KNeighborsRegressor(k, weights=WEIGHTS[weighted], algorithm="ball_tree")
        model.fit(points.train[0][:, None], points.train[1])
        assert study.predictions[at] == pytest.approx(model.predict(places[:, None]))
        for (x, y), error in ((points.train, study.train_error), (points.test, study.test_error)):
            assert error[at] == pytest.approx(mean_squared_error(y, model.predict(x[:, None])))


@pytest.mark.parametrize("unit", [1, 1e99, 1e-99])
def test_small_k_overfits_and_large_k_underfits_in_any_unit(unit):
    points = simulate_points("wave", size=100, noise=0.4, seed=0, tests=500)
    points = replace(points, y=points.y * unit)
    study = study_curve(points, np.zeros(1), k_stops(100), weighted=False)
    findings = [study.findings[at] for at in (0, study.best, -1)]
    assert findings == ["overfits", "fits", "underfits"]
    assert study.test_error[-1] / study.baseline == pytest.approx(1)


def test_shuffled_classes_rarely_pass_for_a_pattern():
    def praised(seed):
        plane = replace(PLANE, classes=np.random.default_rng(seed).permutation(PLANE.classes))
        study = study_classes(plane, PLACES, k_stops(50), weighted=False, scaled=True)
        return "fits" in study.findings

    assert sum(map(praised, range(60))) <= 9


@pytest.mark.parametrize("rows", [3, 10, 200])
def test_clearly_worse_is_a_paired_t_test(rows):
    rng = np.random.default_rng(rows)
    losses, rival = rng.normal(2 / rows**0.5, size=(200, rows)), rng.normal(size=rows) / 10
    expected = ttest_rel(losses, rival[None], axis=1, alternative="greater").pvalue < 0.025
    assert 0 < expected.sum() < 200
    assert clearly_worse(losses, rival).tolist() == expected.tolist()


def test_one_test_row_or_no_gap_proves_nothing():
    assert not clearly_worse(np.ones(1), np.zeros(1))
    assert not clearly_worse(np.ones(9), np.ones(9))


def test_many_points_become_a_stated_sample_that_keeps_each_rows_role():
    points = simulate_points("line", size=MOST_ROWS, noise=0.1, seed=0, tests=1000)
    sample, (notice,) = limit_points(points, seed=0)
    assert "10,000 of the 11,000" in str(notice)
    assert len(sample.x) == MOST_ROWS
    assert np.isin(sample.x, points.test[0]).tolist() == sample.is_test.tolist()
    assert limit_points(sample, seed=0) == (sample, ())


@pytest.mark.parametrize("weighted", WEIGHTS)
def test_each_factor_equals_refitting_on_the_multiplied_column(weighted):
    study = study_units(PLANE, PLACES, k=5, weighted=weighted)
    for at, factor in enumerate(FACTORS):
        plane = replace(PLANE, points=PLANE.points * [1, factor])
        for scaled, shares, error in (
            (False, study.shares[at], study.errors[at]),
            (True, study.scaled_shares, study.scaled_error),
        ):
            model = classifier(5, weighted, scaled).fit(*plane.train)
            assert shares == pytest.approx(model.predict_proba(PLACES * [1, factor]))
            assert error == pytest.approx(1 - model.score(*plane.test))
        squares = ((plane.train[0][:, None] - plane.train[0]) ** 2).sum(axis=(0, 1))
        assert study.say[at] == pytest.approx(squares / squares.sum())


def test_columns_that_are_lopsided_as_given_need_no_factor():
    lopsided = replace(PLANE, points=PLANE.points * [500, 1])
    studies = [study_units(plane, PLACES, k=3, weighted=False) for plane in (lopsided, PLANE)]
    assert [FACTORS[study.telling] for study in studies] == [1, 100]


def test_a_constant_column_has_no_unit_to_change():
    with pytest.raises(InputError, match="same in every training row"):
        study_units(replace(PLANE, points=PLANE.points * [1, 0] + 0.1), PLACES, k=3, weighted=False)
