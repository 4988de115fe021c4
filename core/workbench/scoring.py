"""Scoring predictions. The take-home script holds these very functions.

A prediction is a row of class probabilities, or of one number. Classes are numbered from 0.
"""

from dataclasses import dataclass

import numpy as np
from sklearn import metrics

from ..arrays import FloatArray, IntArray
from ..errors import phrase
from .plan import Task

MOST_TRAIN_ROWS_SCORED = 1000


@dataclass(frozen=True)
class Score:
    name: str
    meaning: str
    higher_is_better: bool = True
    share: bool = False


SCORES = {
    "accuracy": Score(
        phrase("Accuracy"), phrase("The share of rows that it gets right."), share=True
    ),
    "balanced_accuracy": Score(
        phrase("Balanced accuracy"),
        phrase("The share that it gets right in each class, averaged over the classes."),
        share=True,
    ),
    "precision": Score(
        phrase("Precision"),
        phrase("Of the rows given a class, the share that have it."),
        share=True,
    ),
    "recall": Score(
        phrase("Recall"), phrase("Of the rows that have a class, the share found."), share=True
    ),
    "f1": Score(phrase("F1"), phrase("The harmonic mean of precision and recall."), share=True),
    "roc_auc": Score(
        phrase("AUC"), phrase("How often a row of a class is ranked above one outside it.")
    ),
    "log_loss": Score(
        phrase("Log loss"), phrase("How surprised it is by the true class. Lower is better."), False
    ),
    "rmse": Score(
        phrase("RMSE"), phrase("The typical error, with large ones counting more."), False
    ),
    "mse": Score(phrase("MSE"), phrase("The mean squared error."), False),
    "mae": Score(phrase("MAE"), phrase("The mean size of an error."), False),
    "median_error": Score(phrase("Median error"), phrase("Half of the errors are smaller."), False),
    "explained_variance": Score(
        phrase("Explained variance"), phrase("Like R², but a constant offset costs nothing.")
    ),
    "r2": Score(
        phrase("R²"), phrase("The share of the squared error of the mean that it removes.")
    ),
}


def score_ids(task: Task) -> list[str]:
    first_of_numbers = list(SCORES).index("rmse")
    return list(SCORES)[
        slice(first_of_numbers, None) if task == "regression" else slice(first_of_numbers)
    ]


def squared_error(actual: np.ndarray, predicted: FloatArray) -> float:
    """What settings are tuned by. For classes it is the Brier score."""
    width = predicted.shape[1]
    truth = np.eye(width)[actual] if width > 1 else actual[:, None]
    return float(np.mean(np.sum((predicted - truth) ** 2, axis=1)))


def class_scores(actual: IntArray, shares: FloatArray, positive: int) -> dict[str, float]:
    """Of two classes, for the positive one; of more, the mean over classes. NaN is undefined."""
    every, guessed = np.arange(shares.shape[1]), shares.argmax(axis=1)
    counted = [positive] if len(every) == 2 else every
    precision, recall, f1, sizes = metrics.precision_recall_fscore_support(
        actual, guessed, labels=every, zero_division=np.nan
    )
    ranked = [c for c in counted if 0 < sizes[c] < len(actual)]
    aucs = np.array([metrics.roc_auc_score(actual == c, shares[:, c]) for c in ranked])
    by_class = {
        "accuracy": guessed == actual,
        "balanced_accuracy": recall,
        "precision": precision[counted],
        "recall": recall[counted],
        "f1": f1[counted],
        "roc_auc": aucs,
        "log_loss": -np.log(
            np.maximum(shares[np.arange(len(actual)), actual], np.finfo(float).eps)
        ),
    }
    defined = {name: values[~np.isnan(values)] for name, values in by_class.items()}
    return {name: values.mean() if len(values) else np.nan for name, values in defined.items()}


def number_scores(actual: FloatArray, predicted: FloatArray) -> dict[str, float]:
    """NaN is undefined."""
    errors = predicted[:, 0] - actual
    mse, variance = np.mean(errors**2), actual.var() if np.ptp(actual) else np.nan
    return {
        "rmse": np.sqrt(mse),
        "mse": mse,
        "mae": np.mean(np.abs(errors)),
        "median_error": np.median(np.abs(errors)),
        "explained_variance": 1 - errors.var() / variance,
        "r2": 1 - mse / variance,
    }


def fair_picks(errors: FloatArray) -> IntArray:
    """For errors (fold, setting): the setting that the other folds prefer, for each fold.

    The best setting's own score would flatter it, as it was chosen for that score.
    """
    others = [np.delete(errors, fold, axis=0).sum(axis=0) for fold in range(len(errors))]
    return np.array([np.argmax(sums <= sums.min() * (1 + 1e-9)) for sums in others])


def some_of(train: IntArray) -> IntArray:
    """The training rows that the training score is taken on."""
    return train[:: -(-len(train) // MOST_TRAIN_ROWS_SCORED)]
