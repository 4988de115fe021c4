import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression, SGDRegressor

from core.regression.cost_bowl import ARRIVED, START, Bowl, step_stops
from core.regression.descent_race import PASSES, run_race
from core.regression.descent_rates import PERCENTS, study_rates
from core.regression.gradient_descent import descend, gradient
from core.regression.observations import observe, simulate_houses

seeds = st.integers(0, 10_000)
HOUSES = simulate_houses()
MODEL = LinearRegression().fit(HOUSES.X, HOUSES.y)
ANSWER = [MODEL.intercept_, *MODEL.coef_]


def mild(seed):
    """Rows on which descent gets somewhere even without scaling."""
    rng = np.random.default_rng(seed)
    x = rng.normal(1, 2, size=12)
    return observe(np.column_stack([x, 3 - x + rng.normal(size=12)]))


def stepped(bowl, percent, steps):
    """Batch descent's offsets, by really taking the steps."""
    y, units = bowl.data.y, [1, bowl.unit]
    options = {"rate": bowl.rate(percent), "batch": len(y), "passes": steps}
    thetas = descend(bowl.design(), y, bowl.points(START) * units, **options).thetas
    return bowl.offsets(thetas / units)


@given(seeds)
def test_the_gradient_equals_finite_differences(seed):
    rng = np.random.default_rng(seed)
    X, y, theta = rng.normal(size=(9, 3)), rng.normal(size=9), rng.normal(size=3)
    expected = approx_fprime(theta, lambda t: ((X @ t - y) ** 2).sum() / 2)
    np.testing.assert_allclose(gradient(X, y, theta), expected, atol=1e-5)


def test_a_stochastic_pass_equals_scikit_learns_on_the_same_order():
    X, y = Bowl(HOUSES, True).design(), HOUSES.y
    ours = descend(X, y, np.zeros(2), rate=0.1 / len(y), batch=1, passes=1, seed=3)
    model = SGDRegressor(alpha=0, learning_rate="constant", eta0=0.1, shuffle=False)
    order = np.random.default_rng(3).permutation(len(y))
    model.partial_fit(X[order, 1:], y[order])
    np.testing.assert_allclose(ours.thetas[-1], [*model.intercept_, *model.coef_])


@pytest.mark.parametrize(
    ("batch", "passes", "tolerance"), [(30, 150, 1e-10), (7, 400, 3e-3), (1, 400, 3e-3)]
)
def test_each_descent_ends_at_scikit_learns_line(batch, passes, tolerance):
    bowl = Bowl(HOUSES, True)
    options = {"rate": bowl.rate(20), "batch": batch, "passes": passes, "shrink": batch < 30}
    end = descend(bowl.design(), HOUSES.y, np.zeros(2), **options).thetas[-1]
    np.testing.assert_allclose(bowl.thetas(bowl.offsets(end / [1, bowl.unit])), ANSWER, tolerance)


@given(seeds, st.booleans())
def test_descent_converges_just_under_the_limit_and_diverges_just_over(seed, scaled):
    bowl = Bowl(mild(seed), scaled)
    X = bowl.design()
    eigenvalues = np.linalg.eigvalsh(X.T @ X)
    assert bowl.limit == pytest.approx(2 / eigenvalues[-1])
    assert bowl.narrowness == pytest.approx(np.sqrt(eigenvalues[-1] / eigenvalues[0]))
    under, over = (bowl.excess(stepped(bowl, percent, 150)) for percent in (99, 101))
    assert (np.diff(under) < 0).all()
    assert over[-1] > over[-2]


@given(seeds, st.booleans(), st.sampled_from(PERCENTS))
def test_the_closed_form_equals_the_steps(seed, scaled, percent):
    bowl = Bowl(mild(seed), scaled)
    path = study_rates(bowl, START).paths[PERCENTS.index(percent)]
    np.testing.assert_allclose(path, stepped(bowl, percent, len(path) - 1), atol=1e-8)


@pytest.mark.parametrize("scaled", [False, True])
def test_the_steps_needed_are_those_that_descent_takes(scaled):
    bowl = Bowl(mild(0), scaled)
    needed = bowl.steps_needed(START, 10)
    assert needed == np.argmax(np.hypot(*stepped(bowl, 10, 500).T) <= ARRIVED)
    assert needed in step_stops([needed, None])
    assert bowl.steps_needed(START, 100) is None


def test_unscaled_descent_ends_at_the_same_line():
    bowl = Bowl(HOUSES, False)
    np.testing.assert_allclose(bowl.thetas(bowl.batch_path(START, 50, [10**8]))[0], ANSWER)


@given(seeds, st.booleans())
def test_costs_and_contours_are_those_of_the_lines_in_the_datas_units(seed, scaled):
    bowl = Bowl(data := simulate_houses(seed=seed), scaled)
    heights, slopes = np.moveaxis(contours := bowl.contours(bowl.window(START)), -1, 0)
    h = heights[..., None] + slopes[..., None] * (data.x - bowl.origin)
    costs = ((h - data.y) ** 2).sum(axis=-1) / 2
    np.testing.assert_allclose(costs / costs[:, :1], 1)
    np.testing.assert_allclose(bowl.cost(bowl.offsets(contours)), costs)
    np.testing.assert_allclose(
        bowl.thetas(bowl.offsets(contours))[..., 0], h[..., 0] - slopes * data.x[0], atol=1e-6
    )


@pytest.mark.parametrize("scaled", [False, True])
def test_a_click_keeps_the_window_and_a_far_start_widens_it(scaled):
    bowl = Bowl(HOUSES, scaled)
    low, high = window = bowl.window(START)
    clicked = bowl.start_at(*(low + [0.9, 0.95] * (high - low)))
    np.testing.assert_array_equal(bowl.window(clicked), window)
    assert bowl.window((50, 0))[1, 0] == bowl.points((50, 0))[0]


@settings(max_examples=10)
@given(st.integers(2, 29), st.booleans())
def test_at_each_stop_the_runners_have_read_equally_many_rows(batch, scaled):
    bowl = Bowl(HOUSES, scaled)
    race = run_race(bowl, START, percent=10, batch=batch, seed=0)
    assert (race.read[0], race.read[-1]) == (0, PASSES * 30)
    passes, rest = np.divmod(race.read, 30)
    for runner, size in zip(race.runners, (30, batch, 1), strict=True):
        np.testing.assert_array_equal(runner.steps, passes * np.ceil(30 / size) + rest // size)
        np.testing.assert_allclose(runner.now[0], START)
    np.testing.assert_allclose(race.runners[0].now, bowl.batch_path(START, 10, passes), atol=1e-9)
    assert race.crawling[-1] != scaled


def test_a_mini_batch_of_all_the_rows_is_cut_with_a_notice():
    race = run_race(Bowl(HOUSES, True), START, percent=10, batch=50, seed=0)
    assert race.runners[1].steps[-1] == 2 * PASSES
    assert "29 rows" in str(race.notices[0])


def test_a_diverging_runner_is_halted_before_it_overflows():
    race = run_race(Bowl(simulate_houses(size=500), True), START, percent=120, batch=5, seed=0)
    for runner in race.runners:
        assert runner.lost[-1]
        assert np.isfinite(runner.path).all()
        assert len(set(runner.steps[runner.lost])) == 1


def test_a_long_path_is_thinned_but_holds_every_stop():
    bowl = Bowl(data := simulate_houses(size=200), True)
    runner = run_race(bowl, START, percent=10, batch=5, seed=1).runners[2]
    start, options = bowl.points(START) * [1, bowl.unit], {"batch": 1, "passes": PASSES, "seed": 1}
    thetas = descend(bowl.design(), data.y, start, rate=bowl.rate(10), **options).thetas
    assert len(runner.path) < 2000
    np.testing.assert_allclose(bowl.points(runner.now) * [1, bowl.unit], thetas[runner.steps])
