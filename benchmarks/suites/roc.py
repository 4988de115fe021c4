"""ROC, PR, AUC and average precision of a million scores, beside scikit-learn's four calls."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray, IntArray
from core.evaluation.roc import analyse_scores

SCORES = 1_000_000


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    labels = (rng.uniform(size=SCORES) < 0.3).astype(np.intp)
    distinct = rng.normal(size=SCORES) + labels
    for kind, scores in [("all different", distinct), ("with ties", distinct.round(3))]:
        ours, usual = partial(_ours, labels, scores), partial(_usual, labels, scores)
        for mine, theirs in zip(ours(), usual(), strict=True):
            np.testing.assert_allclose(mine, theirs, rtol=1e-10)
        yield Row(
            f"ROC, PR, AUC and AP of {SCORES:,} scores, {kind}",
            milliseconds(ours),
            milliseconds(usual),
            "scikit-learn's four calls",
            target=5,
        )


def _ours(labels: IntArray, scores: FloatArray) -> tuple[Any, ...]:
    found = analyse_scores(labels, scores, positive=1)
    pr = found.precision[1:], found.tpr[1:]
    return found.fpr, found.tpr, found.thresholds, *pr, found.auc, found.average_precision


def _usual(labels: IntArray, scores: FloatArray) -> tuple[Any, ...]:
    precision, recall, _ = metrics.precision_recall_curve(labels, scores)
    return (
        *metrics.roc_curve(labels, scores, drop_intermediate=False),
        precision[-2::-1],
        recall[-2::-1],
        metrics.roc_auc_score(labels, scores),
        metrics.average_precision_score(labels, scores),
    )
