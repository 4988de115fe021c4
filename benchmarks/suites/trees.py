"""The errors of every depth from one tree, beside a tree refitted for each depth."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.classification.plane import simulate_plane
from core.regression.points import simulate_points
from core.trees.depths import DepthStudy, study_classes, study_curve

Part = tuple[FloatArray, NDArray]


def rows() -> Iterator[Row]:
    yield _classes(500)
    yield _classes(50_000)
    points = simulate_points("wave", size=50_000, noise=0.3, seed=0)
    parts = [(x[:, None], y) for x, y in (points.train, points.test)]
    yield _row("Regression tree", lambda: study_curve(points), DecisionTreeRegressor, parts)


def _classes(size: int) -> Row:
    plane = simulate_plane("moons", size=size, noise=0.5, seed=0)
    parts = [plane.train, plane.test]
    return _row("Classification tree", lambda: study_classes(plane), DecisionTreeClassifier, parts)


def _row(job: str, ours: Callable[[], DepthStudy], model: type, parts: list[Part]) -> Row:
    study = ours()
    deepest = study.tree.deepest

    def usual() -> list[list[float]]:
        trees = (model(max_depth=d, random_state=0).fit(*parts[0]) for d in range(1, deepest + 1))
        # With two classes, the squared error is the share of wrong answers.
        return [[np.mean((tree.predict(x) - y) ** 2) for x, y in parts] for tree in trees]

    # Where two cuts tie, each fit takes one at random, which moves a few of the 200 test rows.
    train, test = np.transpose(usual())
    np.testing.assert_allclose(study.train_error[1:], train, atol=0.004)
    np.testing.assert_allclose(study.test_error[1:], test, atol=0.021)
    job = f"{job}, depths 1-{deepest}, {len(parts[0][0]):,} rows"
    return Row(job, milliseconds(ours), milliseconds(usual, repeats=3), "a fit for each depth", 5)
