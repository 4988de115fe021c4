"""Labelled scores for the tests of the ROC lesson."""

import numpy as np
from hypothesis import strategies as st

from core.evaluation.roc import analyse_scores
from core.evaluation.scores import TWENTY


def twenty():
    return analyse_scores(TWENTY.labels, TWENTY.scores, positive=True)


def bells(rows, positives, *, gap=1.5, decimals=None, seed=0):
    labels = np.arange(rows) < positives
    scores = np.random.default_rng(seed).normal(size=rows) + gap * labels
    scores = scores if decimals is None else scores.round(decimals)
    return analyse_scores(labels, scores, positive=True)


@st.composite
def small(draw):
    """Two or more rows of each class in any order, scored in tenths, so that ties are common."""
    tenths = st.lists(st.integers(0, 10), min_size=2, max_size=15)
    rows = [(label, tenth / 10) for label in (True, False) for tenth in draw(tenths)]
    return analyse_scores(*zip(*draw(st.permutations(rows)), strict=True), positive=True)


def wins(is_positive, scores):
    """[positive, negative]: every pair, compared the slow way."""
    pairs = np.subtract.outer(scores[is_positive], scores[~is_positive])
    return (pairs > 0) + (pairs == 0) / 2
