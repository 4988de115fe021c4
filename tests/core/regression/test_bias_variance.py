import numpy as np
import pytest

from core.regression.bias_variance import bootstrap_bundle, simulate_bundle
from core.regression.points import TRUTHS, Points


def line_table(rows):
    rng = np.random.default_rng(0)
    x = rng.uniform(size=rows)
    return Points(x, 3 * x + rng.normal(size=rows), np.arange(rows) % 4 == 0)


@pytest.mark.parametrize("truth", TRUTHS)
def test_the_parts_add_up_to_the_curves_expected_error(truth):
    bundle = simulate_bundle(truth, size=30, noise=0.3, seed=0)
    assert bundle.bias + bundle.variance + bundle.noise == pytest.approx(bundle.total, rel=1e-10)
    x = (np.arange(200) + 0.5) / 200
    errors = ((bundle.curves(x)[0] - TRUTHS[truth](x)) ** 2).mean(axis=(0, 2))
    assert bundle.total == pytest.approx(errors + 0.09, rel=1e-9)


def test_bias_and_variance_match_the_theory():
    bundle = simulate_bundle("wave", size=500, noise=0.5, seed=0)
    assert bundle.bias[:2] == pytest.approx([0.5, 0.5 - 3 / np.pi**2], rel=1e-3)
    assert bundle.variance[[5, 12]] == pytest.approx(0.25 * np.array([6, 13]) / 500, rel=0.2)


def test_a_degree_that_contains_the_truth_has_no_bias_however_wild_its_curves():
    bundle = simulate_bundle("parabola", size=30, noise=0.3, seed=0)
    assert bundle.bias[2:].max() < 1e-12 < 1 < bundle.variance[20]
    assert bundle.best == 2
    assert bundle.bias_is_to_blame == [True] * 2 + [False] * 19


@pytest.mark.parametrize("rows", [400, 14_000], ids=["rows drawn", "groups drawn"])
def test_the_bootstrap_adds_up_and_finds_the_variance_of_a_line(rows):
    points = line_table(rows)
    bundle = bootstrap_bundle(points, max_degree=6, seed=0)
    (curves, _), y = bundle.curves(points.test[0]), points.test[1]
    assert bundle.noise is None
    assert bundle.total == pytest.approx(((curves - y) ** 2).mean(axis=(0, 2)), rel=1e-9)
    assert bundle.variance == pytest.approx(curves.var(axis=0).mean(axis=1), rel=1e-7)
    assert bundle.bias + bundle.variance == pytest.approx(bundle.total, rel=1e-10)
    assert bundle.variance[1] == pytest.approx(2 / (0.75 * rows), rel=0.3)


def test_only_degrees_that_every_bootstrap_sample_supports_are_offered():
    bundle = bootstrap_bundle(line_table(16), max_degree=11, seed=0)
    top = min(fits.max_degree for fits in bundle.fits)
    assert len(bundle.total) - 1 == top < 8
    assert f"stops at {top}" in str(bundle.notices[0])


def test_a_bias_that_wild_curves_drive_back_up_is_marked():
    bundle = bootstrap_bundle(line_table(60), max_degree=14, seed=0)
    assert bundle.bias[14] > bundle.bias[0]
    assert bundle.bias_is_inflated[14]
    assert not any(bundle.bias_is_inflated[:5])
