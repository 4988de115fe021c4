import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from core.classification.plane import take_plane
from core.classification.softmax import softmax_objective, train_softmax
from core.data.samples import load_sample

IRIS = take_plane(load_sample("iris"), ["petal width (cm)", "sepal width (cm)"], "species", seed=0)


@pytest.mark.parametrize("seed", range(6))
def test_the_gradient_equals_finite_differences_for_every_class(seed):
    """A gradient that moves only each row's own class still classifies well, but fails here."""
    rng, count = np.random.default_rng(seed), 2 + seed
    problem = rng.normal(size=(40, 3)), rng.integers(count, size=40), seed / 2
    weights = rng.normal(size=(count, 3))
    slope = approx_fprime(
        weights.ravel(), lambda w: softmax_objective(w.reshape(-1, 3), *problem)[0]
    )
    assert softmax_objective(weights, *problem)[1].ravel() == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize("penalty", [0.001, 1, 100])
def test_training_ends_at_scikit_learns_probabilities(penalty):
    training, (X, y) = train_softmax(IRIS, penalty=penalty), IRIS.train
    scaled = (IRIS.points - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    model = LogisticRegression(C=1 / (2 * penalty), solver="newton-cg", tol=1e-12)
    expected = model.fit(scaled[~IRIS.is_test], y).predict_proba(scaled)
    assert training.predict(IRIS.points)[1][-1] == pytest.approx(expected, abs=1e-3)
    loss = log_loss(IRIS.test[1], expected[IRIS.is_test])
    assert training.test.log_loss[-1] == pytest.approx(loss, abs=1e-3)
    assert training.test.accuracy[-1] == model.score(scaled[IRIS.is_test], IRIS.test[1])
    assert training.train.log_loss[0] == pytest.approx(np.log(3))
    assert training.notices == ()


@pytest.mark.parametrize(("point", "lowered"), [([1.5, 3], False), ([1e6, 3], True)])
def test_the_stages_lead_to_the_models_probabilities_without_overflow(point, lowered):
    training = train_softmax(IRIS, penalty=1)
    stages = training.stages(np.array(point))
    assert stages.lowered == lowered
    assert stages.exponentials == pytest.approx(np.exp(stages.scores))
    assert stages.probabilities == pytest.approx(training.predict(np.array([point]))[1][:, 0])
