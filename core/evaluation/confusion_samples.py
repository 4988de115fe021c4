"""Worked examples of confusion matrices, and real tables with a stock model's predictions."""

from dataclasses import dataclass

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..data.dataset import Dataset, Kind
from ..errors import phrase
from .counts import Cells

FOLDS = 5


@dataclass(frozen=True)
class Classifier:
    name: str
    cells: Cells


@dataclass(frozen=True)
class Preset:
    title: str
    story: str
    classifier: Classifier
    rival: Classifier  # on the same cases


_CAST = Classifier(phrase("One cast"), (700, 700, 300, 300))
_WHOLE_POND = Classifier(phrase("The whole pond"), (1400, 0, 600, 0))
_C1, _C2 = Classifier("C1", (90, 0, 10, 0)), Classifier("C2", (70, 20, 5, 5))

PRESETS = {
    "eighty": Preset(
        phrase("80 positives, 20 negatives"),
        phrase("A classifier that is right on 80 of 100 cases."),
        Classifier(phrase("The classifier"), (75, 5, 15, 5)),
        Classifier(phrase("Always positive"), (80, 0, 20, 0)),
    ),
    "screening": Preset(
        phrase("Screening for a rare disease"),
        phrase("A made-up test of 10,000 people, of whom 100 are ill (positive)."),
        Classifier(phrase("Screening test"), (90, 10, 495, 9405)),
        Classifier(phrase("Stricter test"), (60, 40, 33, 9867)),
    ),
    "pond": Preset(
        phrase("Pond: one cast of the net"),
        phrase(
            "A pond holds 1,400 carp (positive), 300 shrimp and 300 turtles. One cast takes 700, "
            "200 and 100 of them."
        ),
        _CAST,
        _WHOLE_POND,
    ),
    "whole-pond": Preset(
        phrase("Pond: take everything"),
        phrase("The net takes all 1,400 carp (positive), with all 300 shrimp and 300 turtles."),
        _WHOLE_POND,
        _CAST,
    ),
    "c1": Preset(
        phrase("90 to 10: classifier C1"),
        phrase("90 positives and 10 negatives. C1 calls them all positive."),
        _C1,
        _C2,
    ),
    "c2": Preset(
        phrase("90 to 10: classifier C2"),
        phrase("90 positives and 10 negatives. C2 tells some of them apart."),
        _C2,
        _C1,
    ),
}

# Three classes, row by row. The rare one is mostly missed, which sets the three means apart.
THREE_CLASSES = (170, 8, 2, 10, 38, 2, 7, 2, 1)


def with_predictions(data: Dataset, *, bayes: str, logistic: str, seed: int = 0) -> Dataset:
    """A sample of complete numbers, plus two models' predictions of its target under these names.

    Each row is predicted by a model that was fitted, scaling included, on the other folds alone.
    """
    features, target = data.frame.drop(columns=data.target), data.frame[data.target]
    models = {
        bayes: GaussianNB(),
        logistic: make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    }
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    predicted = {
        name: pd.Categorical.from_codes(
            cross_val_predict(model, features.to_numpy(), target.cat.codes, cv=folds),
            dtype=target.dtype,
        )
        for name, model in models.items()
    }
    kinds = {**data.kinds, **dict.fromkeys(predicted, Kind.CATEGORY)}
    return Dataset(data.frame.assign(**predicted), kinds, target=data.target)
