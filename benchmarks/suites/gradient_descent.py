"""The race and the sweep over the rate, beside taking each step in the usual way."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import SGDRegressor

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.regression.cost_bowl import START, Bowl
from core.regression.descent_race import PASSES, Race, run_race
from core.regression.descent_rates import PERCENTS, STEPS, study_rates
from core.regression.gradient_descent import gradient
from core.regression.observations import simulate_houses


def rows() -> Iterator[Row]:
    yield _race()
    yield _rates(100_000)


def _race() -> Row:
    bowl = Bowl(simulate_houses(), scaled=True)
    X, y, rng = bowl.design(), bowl.data.y, np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(y)) for _ in range(PASSES)])

    def ours() -> Race:
        return run_race(bowl, START, percent=10, batch=5, seed=0)

    race = ours()

    def usual() -> FloatArray:
        rate = bowl.rate(10) * len(y)
        model = SGDRegressor(
            alpha=0, learning_rate="constant", eta0=rate, shuffle=False, fit_intercept=False
        )
        model.coef_, model.intercept_ = bowl.points(START) * [1, bowl.unit], np.zeros(1)
        parts = np.split(order, race.read[1:-1])
        return np.array([model.partial_fit(X[part], y[part]).coef_.copy() for part in parts])

    np.testing.assert_allclose(bowl.points(race.runners[2].now[1:]), usual() / [1, bowl.unit])
    job = f"Three descents, {len(race.read)} stops, {len(y)} rows"
    way = "`SGDRegressor.partial_fit` at each stop, for one of the three"
    return Row(job, milliseconds(ours), milliseconds(usual), way)


def _rates(size: int) -> Row:
    bowl = Bowl(simulate_houses(size=size), scaled=True)
    X, y = bowl.design(), bowl.data.y

    def ours() -> FloatArray:
        return bowl.points(study_rates(bowl, START).paths[:, -1])

    def usual() -> FloatArray:
        thetas = np.tile(bowl.points(START) * [1, bowl.unit], (len(PERCENTS), 1))
        for theta, percent in zip(thetas, PERCENTS, strict=True):
            for _ in range(STEPS):
                theta -= bowl.rate(percent) * gradient(X, y, theta)
        return thetas / [1, bowl.unit]

    np.testing.assert_allclose(ours(), usual(), rtol=1e-6)
    job = f"{STEPS} batch steps at {len(PERCENTS)} rates, {size:,} rows"
    return Row(job, milliseconds(ours), milliseconds(usual, repeats=3), "each step in NumPy")
