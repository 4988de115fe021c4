"""Every k from one neighbour query, beside a scikit-learn model fitted for each stop."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Row, milliseconds
from core.classification.plane import simulate_plane
from core.neighbours.query import k_stops
from core.neighbours.study import KStudy, study_classes, study_curve
from core.regression.points import simulate_points
from pages.neighbours.drawing import GRID_SIDE
from ui.curve_panels import grid
from ui.plane_panels import frame_plane

TARGET = 5
WEIGHTS = {False: "uniform", True: "distance"}

Stop = tuple[np.ndarray, float, float]  # the picture's values, training error and test error


def rows() -> Iterator[Row]:
    yield _map(200, weighted=False)
    yield _map(200, weighted=True)
    yield _map(7500, weighted=False)
    yield _curve(50)
    yield _curve(7500)


def _map(size: int, *, weighted: bool) -> Row:
    plane = simulate_plane("moons", size=size, noise=0.35, seed=0)
    cells = frame_plane(plane, "", "").grid(GRID_SIDE).centres
    scale = StandardScaler().fit(plane.train[0]).transform
    train, test = ((scale(points), classes) for points, classes in (plane.train, plane.test))
    places = scale(cells)

    def refit(k: int) -> Stop:
        model = KNeighborsClassifier(k, weights=WEIGHTS[weighted]).fit(*train)
        return model.predict_proba(places), 1 - model.score(*train), 1 - model.score(*test)

    ours = partial(study_classes, plane, cells, k_stops(size), weighted=weighted, scaled=True)
    return _row(f"{'Weighted' if weighted else 'Plain'} decision map", size, ours, refit)


def _curve(size: int) -> Row:
    points = simulate_points("wave", size=size, noise=0.3, seed=0)
    places = grid(points, 500)
    train, test = ((x[:, None], y) for x, y in (points.train, points.test))

    def refit(k: int) -> Stop:
        model = KNeighborsRegressor(k).fit(*train)
        errors = [np.mean((model.predict(x) - y) ** 2) for x, y in (train, test)]
        return model.predict(places[:, None]), errors[0], errors[1]

    ours = partial(study_curve, points, places, k_stops(size), weighted=False)
    return _row("Regression curve", size, ours, refit)


def _row(picture: str, size: int, ours: Callable[[], KStudy], refit: Callable[[int], Stop]) -> Row:
    study, runs = ours(), []
    usual = milliseconds(lambda: runs.append([refit(k) for k in study.ks]), repeats=3)
    found = (study.predictions, study.train_error, study.test_error)
    for values, expected in zip(found, zip(*runs[0], strict=True), strict=True):
        np.testing.assert_allclose(values, expected, atol=1e-9)
    job = f"{picture} and errors, {len(study.ks)} values of k, {size:,} training rows"
    return Row(job, milliseconds(ours), usual, "scikit-learn, refitted for each k", TARGET)
