"""The test error and the map of every size from one forest, beside a forest for each size."""

from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.classification.maps import Grid
from core.classification.plane import simulate_plane
from core.trees.forest import SIZES, count_votes, grow_forest
from core.trees.scaling import fit_scaling


def rows() -> Iterator[Row]:
    yield _sizes(150)
    yield _sizes(3000)


def _sizes(size: int) -> Row:
    plane = simulate_plane("moons", size=size, noise=0.3, seed=0)
    cells = Grid((-2.5, 2.5), (-2, 2)).centres

    def ours() -> tuple[FloatArray, FloatArray]:
        vote = count_votes(plane, grow_forest(plane, method="random", seed=0))
        return vote.test_error, vote.maps(cells)[0]

    def usual() -> tuple[FloatArray, FloatArray]:
        (known, classes), (unknown, truth) = plane.train, plane.test
        points, tests, asked = map(fit_scaling(known), (known, unknown, cells))
        models = [RandomForestClassifier(n, random_state=0).fit(points, classes) for n in SIZES]
        errors = [1 - model.score(tests, truth) for model in models]
        return np.array(errors), np.array([model.predict_proba(asked) for model in models])

    for found, expected in zip(ours(), usual(), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-12)
    job = f"Random forest, {len(SIZES)} sizes up to {SIZES[-1]} trees, {size:,} rows"
    return Row(job, milliseconds(ours), milliseconds(usual, repeats=3), "a fit for each size", 5)
