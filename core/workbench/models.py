"""The models on offer, from the simplest, each with the setting that is tuned."""

from dataclasses import dataclass
from typing import Any

from sklearn import dummy, ensemble, linear_model, neighbors, tree
from sklearn.base import BaseEstimator, clone

from ..errors import phrase
from .plan import Task

BASELINE = "baseline"


@dataclass(frozen=True)
class Model:
    name: str
    estimator: BaseEstimator  # not fitted
    setting: str | None = None
    grid: tuple[Any, ...] = (None,)  # from the stiffest fit to the most flexible
    axis: str = ""  # the setting in words
    linear: bool = False  # it has coefficients, and takes polynomial terms

    def at(self, value: Any) -> BaseEstimator:
        return clone(self.estimator).set_params(**({self.setting: value} if self.setting else {}))


def models_for(task: Task, *, classes: int, rows: int, seed: int) -> dict[str, Model]:
    """`rows` is the size of the smallest training set."""
    classify = task == "classification"

    def of(module: Any, stem: str, **options: Any) -> BaseEstimator:
        return getattr(module, stem + ("Classifier" if classify else "Regressor"))(**options)

    penalty = phrase("Penalty (alpha)")
    if classify:
        baseline = phrase("Baseline: the majority")
        linear = {
            "logistic": Model(
                phrase("Logistic regression") if classes == 2 else phrase("Softmax regression"),
                linear_model.LogisticRegression(max_iter=500),
                "C",
                (0.001, 0.01, 0.1, 1.0, 10.0, 100.0),
                phrase("Weakness of the penalty (C)"),
                True,
            )
        }
    else:
        baseline = phrase("Baseline: the mean")
        alphas = (1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0001)
        lasso, net = linear_model.Lasso(precompute=True), linear_model.ElasticNet(precompute=True)
        ridges = (1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.1, 0.01)
        # The default `tol` would drop a column that nearly repeats another.
        plain = linear_model.LinearRegression(tol=1e-10)
        linear = {
            "linear": Model(phrase("Linear regression"), plain, linear=True),
            "ridge": Model(phrase("Ridge"), linear_model.Ridge(), "alpha", ridges, penalty, True),
            "lasso": Model(phrase("Lasso"), lasso, "alpha", alphas, penalty, True),
            "net": Model(phrase("Elastic net"), net, "alpha", alphas, penalty, True),
        }
    # A leaf's least share of the rows is one row up to 5,000, and bounds a forest's size beyond.
    forest = {
        "max_features": "sqrt" if classify else 0.5,
        "min_samples_leaf": 0.0002,
        "random_state": seed,
    }
    sizes, trees = (5, 10, 20, 40, 70, 100), phrase("Number of trees")
    leaf = min(20, max(1, rows // 10))
    boosting = {"early_stopping": False, "max_leaf_nodes": 15, "min_samples_leaf": leaf}
    return {
        BASELINE: Model(baseline, of(dummy, "Dummy")),
        **linear,
        "neighbours": Model(
            phrase("Nearest neighbours"),
            of(neighbors, "KNeighbors", algorithm="brute"),
            "n_neighbors",
            tuple(k for k in (51, 31, 21, 15, 9, 5, 3, 1) if k < max(rows, 2)),
            phrase("Neighbours (k)"),
        ),
        "tree": Model(
            phrase("Decision tree"),
            of(tree, "DecisionTree", min_samples_leaf=max(1, leaf // 4), random_state=seed),
            "max_depth",
            (1, 2, 3, 4, 6, 9, 14),
            phrase("Greatest depth"),
        ),
        "forest": Model(
            phrase("Random forest"),
            of(ensemble, "RandomForest", **forest),
            "n_estimators",
            sizes,
            trees,
        ),
        "extra": Model(
            phrase("Extra trees"),
            of(ensemble, "ExtraTrees", **forest),
            "n_estimators",
            sizes,
            trees,
        ),
        "boosting": Model(
            phrase("Gradient boosting"),
            of(ensemble, "HistGradientBoosting", **boosting, random_state=seed),
            "max_iter",
            (5, 10, 20, 35, 50, 75, 100, 150),
            phrase("Rounds of boosting"),
        ),
    }
